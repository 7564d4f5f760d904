import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadPin } from '../catalog/pins.ts';
import { prepareEnvironment, prepareWitnesses } from '../environment/start.ts';
import type { Cell } from '../formats/qualification.ts';
import { installSubject } from '../subject/install.ts';
import { type ResolvedSubject, resolveSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { digestFile } from '../system/digest.ts';
import { jarFile } from '../system/maven.ts';
import { MissingToolError } from '../system/missing.ts';
import { runTool } from '../system/tool.ts';
import { type CacheUnit, withActionsCache } from './cache.ts';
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
  return async ({ environment, witnesses }) => {
    task.signal.throwIfAborted();
    if (witnesses.includes('librdkafka') && environment.driver !== 'model') {
      const unit = { name: 'librdkafka-witness', key: process.versions.modules };
      await provide(unit, (task) => withHeaders(() => prepareWitnesses(environment, witnesses, task), task));
    }
    if (environment.driver === 'native' && environment.kafka !== null)
      await provide(kafkaUnit(environment.kafka), (task) => prepareEnvironment(environment, task));
    if (client)
      await provide({ name: `client-${id}`, key: [client, sources] }, (task) =>
        withHeaders(() => installSubject(resolved, task), task),
      );
  };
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
