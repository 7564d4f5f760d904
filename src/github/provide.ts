import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as core from '@actions/core';
import { loadPin, previousVersion } from '../catalog/pins.ts';
import { fetchKafka } from '../environment/drivers/installation.ts';
import { prepareEnvironment, prepareWitnesses } from '../environment/start.ts';
import { messageOf } from '../formats/errors.ts';
import type { Cell, Job } from '../formats/qualification.ts';
import { plain } from '../report/text.ts';
import { installSubject } from '../subject/install.ts';
import { type ResolvedSubject, resolveSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { digestFile } from '../system/digest.ts';
import { jarFile } from '../system/maven.ts';
import { MissingToolError } from '../system/missing.ts';
import { runTool } from '../system/tool.ts';
import { type CacheUnit, seedActionsCache, withActionsCache } from './cache.ts';
import { type Inputs, loadClient } from './inputs.ts';
import { withoutSecrets } from './secrets.ts';

/** The headers that librdkafka needs, as the witness or in node-rdkafka, and that a runner may lack, with their Debian packages. */
const HEADERS = new Map([
  ['zlib.h', 'zlib1g-dev'],
  ['zstd.h', 'libzstd-dev'],
  ['openssl/ssl.h', 'libssl-dev'],
]);

/** Packs the candidate, or fetches the registry's package. */
export function provideSubject(inputs: Inputs, task: Task): Promise<ResolvedSubject> {
  const spec = loadClient(inputs);
  const { package: client, candidate } = spec.manifest;
  const resolve = (task: Task): Promise<ResolvedSubject> =>
    withoutSecrets(inputs.buildEnv, () => resolveSubject(spec, task));
  if (!client || candidate !== undefined) return resolve(task);
  return withActionsCache({ name: `package-${client.name}-${client.version}`, key: client }, inputs, task, resolve);
}

/** Gives a function that puts what a cell needs into the cache. What it has provided once, it doesn't fetch again. */
export function cellProvider(resolved: ResolvedSubject, inputs: Inputs, task: Task): (cell: Cell) => Promise<void> {
  const provided = new Map<string, Promise<unknown>>();
  const provide = (unit: CacheUnit, work: (task: Task) => Promise<unknown>): Promise<unknown> => {
    const done =
      provided.get(unit.name) ??
      withActionsCache(unit, inputs, task, (task) => withoutSecrets(inputs.buildEnv, () => work(task)));
    provided.set(unit.name, done);
    return done;
  };
  const { id, package: client, sources } = resolved.subject;
  return async (cell) => {
    const { environment, witnesses } = cell;
    task.signal.throwIfAborted();
    if (witnesses.includes('librdkafka') && environment.driver !== 'model') {
      const unit = { name: 'librdkafka-witness', key: process.versions.modules };
      await provide(unit, (task) => withHeaders(() => prepareWitnesses(environment, witnesses, task), task));
    }
    for (const kafka of nativeVersionsOf(cell, inputs))
      await provide(kafkaUnit(kafka), (task) => prepareEnvironment({ ...environment, kafka }, task));
    if (client)
      await provide({ name: `client-${id}`, key: [client, sources] }, (task) =>
        withHeaders(() => installSubject(resolved, task), task),
      );
  };
}

/**
 * Puts the jars of each Kafka version that several jobs need into GitHub's cache. Those jobs start together, and would
 * otherwise all ask Maven Central at once. If this fails, each of them still fetches for itself.
 */
export async function provideSharedKafka(cells: Cell[], jobs: Job[], inputs: Inputs, task: Task): Promise<void> {
  const needs = jobs.flatMap((job) => {
    const own = cells.filter(({ id }) => job.cells.includes(id));
    return [...new Set(own.flatMap((cell) => nativeVersionsOf(cell, inputs)))];
  });
  const shared = new Set(needs.filter((version, index) => needs.indexOf(version) < index));
  try {
    for (const version of shared) {
      const fetch = (): Promise<string> => withoutSecrets(inputs.buildEnv, () => fetchKafka(loadPin(version), task));
      await seedActionsCache(kafkaUnit(version), inputs, fetch);
    }
  } catch (error) {
    task.signal.throwIfAborted();
    core.warning(plain(`Each job will fetch Kafka for itself, as the plan job could not: ${messageOf(error)}`));
  }
}

/** The versions whose jars a cell needs: its own, and the one before if a scenario upgrades from that. */
function nativeVersionsOf(
  { id, environment: { driver, kafka }, scenarios }: Cell,
  { qualification }: Inputs,
): string[] {
  if (driver !== 'native' || kafka === null) return [];
  const listed = qualification.cells.find((cell) => cell.id === id)?.scenarios ?? [];
  const upgrades = listed.some((scenario) => scenario.cluster?.kafka && scenarios.includes(scenario.id));
  const previous = upgrades ? previousVersion(kafka) : undefined;
  return previous === undefined ? [kafka] : [kafka, previous];
}

/**
 * Describes Kafka's cache unit. An entry's own digest shows only damage, so restored jars are also checked against the
 * pin, which no earlier run can have changed.
 */
function kafkaUnit(version: string): CacheUnit {
  const { jars } = loadPin(version);
  const isUsable = async (directory: string): Promise<boolean> => {
    if (basename(directory).replace(/-[0-9a-f]+$/, '') !== `kafka-${version}`) return true;
    for (const [coordinates, pinned] of Object.entries(jars)) {
      const file = join(directory, jarFile(coordinates));
      if (!existsSync(file) || (await digestFile(file)) !== pinned) return false;
    }
    return true;
  };
  return { name: `kafka-${version}`, key: jars, isUsable };
}

/** A hosted runner is thrown away after the job, so there the missing headers are installed. Elsewhere the error names them. */
export async function withHeaders<T>(build: () => Promise<T>, { signal, progress }: Task): Promise<T> {
  try {
    return await build();
  } catch (error) {
    const { RUNNER_ENVIRONMENT, RUNNER_OS } = process.env;
    const tools = error instanceof MissingToolError ? error.tools : [];
    const isHosted = RUNNER_ENVIRONMENT === 'github-hosted' && RUNNER_OS === 'Linux';
    if (!isHosted || tools.length === 0 || !tools.every((tool) => HEADERS.has(tool))) throw error;
    const packages = tools.flatMap((tool) => HEADERS.get(tool) ?? []);
    progress(`Installing ${packages.join(' and ')} to compile librdkafka`);
    for (const command of [['update'], ['install', '--yes', ...packages]])
      await runTool('sudo', ['-n', 'apt-get', ...command], { purpose: `install ${packages.join(' and ')}`, signal });
    return build();
  }
}
