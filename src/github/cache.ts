import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isFeatureAvailable, restoreCache, saveCache } from '@actions/cache';
import * as core from '@actions/core';
import { z } from 'zod';
import { messageOf } from '../formats/errors.ts';
import { plain } from '../report/text.ts';
import type { Task } from '../system/cache.ts';
import { digestJson } from '../system/digest.ts';
import { cacheRoot } from '../system/paths.ts';
import { nativePlatform } from '../system/platform.ts';
import { makeScratch } from '../system/scratch.ts';
import type { Inputs } from './inputs.ts';

/** GitHub restores a cache only to the path that it was saved from, so all go through this folder of the workspace. */
const TRANSFER = '.testlab-transfer';
/** Kafka's class-data archive is good only for jars with the same times. */
const COPY = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };
const DURATIONS = 'durations.json';
const EXPLORED = 'explored.json';

/** Entries of Testlab's cache that are kept between runs as one. */
export interface CacheUnit {
  /** A readable name, for the cache key and for messages. */
  name: string;
  key?: unknown;
  /** An extra check on a restored entry, beyond the check for damage that every entry gets. */
  isUsable?(directory: string): Promise<boolean>;
}

/**
 * Restores a unit from GitHub's cache, and then runs work that uses Testlab's cache. Testlab hashes each entry when it
 * is used, and fills it again if it is damaged. If any entry had to be filled, all that were used are saved for later
 * runs.
 */
export async function withActionsCache<T>(
  unit: CacheUnit,
  inputs: Inputs,
  task: Task,
  work: (task: Task) => Promise<T>,
): Promise<T> {
  const isRestored = await restore(unit, inputs, async () => {
    for (const name of await readdir(TRANSFER)) await installEntry(join(TRANSFER, name), unit);
    return true;
  });
  const used = new Set<string>();
  let isChanged = !isRestored;
  const onEntry = (directory: string, isNew: boolean): void => {
    used.add(directory);
    isChanged ||= isNew;
  };
  const result = await work({ ...task, onEntry });
  if (isChanged && used.size > 0) {
    await save(unit, inputs, async () => {
      for (const directory of used) await stage(directory);
    });
  }
  return result;
}

/**
 * Saves one entry of a unit for the jobs that follow, unless GitHub's cache has that unit already. `fill` gives the entry's
 * directory. Its key is not the one that those jobs save under, so one of them can still save the whole unit.
 */
export async function seedActionsCache(unit: CacheUnit, inputs: Inputs, fill: () => Promise<string>): Promise<void> {
  const prefix = prefixOf(unit);
  const isAbsent = await transfer(
    `look for ${unit.name}`,
    inputs,
    async () => (await restoreCache([TRANSFER], prefix, [prefix], { lookupOnly: true })) === undefined,
  );
  if (!isAbsent) return;
  const directory = await fill();
  await save(unit, inputs, () => stage(directory), '-seed');
}

function stage(directory: string): Promise<void> {
  return cp(directory, join(TRANSFER, basename(directory)), COPY);
}

/** How long each cell took when it last ran. It only ever orders jobs, so it needn't be trusted. */
export async function restoreDurations(inputs: Inputs): Promise<Map<string, number>> {
  const read = async (): Promise<[string, number][]> =>
    z.array(z.tuple([z.string(), z.int().min(0)])).parse(JSON.parse(await readFile(join(TRANSFER, DURATIONS), 'utf8')));
  return new Map(await restore(durationsUnit(inputs), inputs, read));
}

export async function saveDurations(durations: Map<string, number>, inputs: Inputs): Promise<void> {
  if (durations.size === 0) return;
  await save(durationsUnit(inputs), inputs, () => writeFile(join(TRANSFER, DURATIONS), JSON.stringify([...durations])));
}

/** Runs an exploration with the file of what its cell has tried in earlier runs, and keeps that file for the next. */
export async function withExploredState<T>(
  cells: string[],
  inputs: Inputs,
  work: (stateOf?: (cell: string) => string) => Promise<T>,
): Promise<T> {
  if (cells.length === 0) return work();
  const scratch = await makeScratch('explored');
  const stateOf = (cell: string): string => join(scratch.path, `${cell}.json`);
  const unitOf = (cell: string): CacheUnit => ({
    name: `explored-${cell}`,
    key: [inputs.qualification.id, inputs.subject],
  });
  try {
    for (const cell of cells) await restore(unitOf(cell), inputs, () => cp(join(TRANSFER, EXPLORED), stateOf(cell)));
    const result = await work(stateOf);
    for (const cell of cells.filter((each) => existsSync(stateOf(each))))
      await save(unitOf(cell), inputs, () => cp(stateOf(cell), join(TRANSFER, EXPLORED)));
    return result;
  } finally {
    await scratch.remove();
  }
}

function durationsUnit({ qualification, subject }: Inputs): CacheUnit {
  return { name: 'durations', key: [qualification.id, subject] };
}

async function installEntry(entry: string, { isUsable }: CacheUnit): Promise<void> {
  const target = join(cacheRoot(), basename(entry));
  if (existsSync(target)) return;
  if (isUsable && !(await isUsable(entry))) {
    core.warning(`The restored ${plain(basename(entry))} doesn't have its pinned checksums, so it is not used.`);
    return;
  }
  const partial = `${target}.${randomUUID()}.partial`;
  try {
    await cp(entry, partial, COPY);
    await rename(partial, target);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

function prefixOf({ name, key }: CacheUnit): string {
  const digest = digestJson([name, key, nativePlatform()]).slice(0, 16);
  return `testlab-${name.replace(/[^\w.-]/g, '_').slice(0, 100)}-${digest}-`;
}

function restore<T>(unit: CacheUnit, inputs: Inputs, take: () => Promise<T>): Promise<T | undefined> {
  return transfer(`restore ${unit.name}`, inputs, async () =>
    (await restoreCache([TRANSFER], prefixOf(unit), [prefixOf(unit)])) === undefined ? undefined : take(),
  );
}

/**
 * Saves a unit. GitHub takes a key only once, so the jobs of one attempt share one copy, and a later run saves a newer
 * one.
 */
async function save(unit: CacheUnit, inputs: Inputs, fill: () => Promise<void>, suffix = ''): Promise<void> {
  await transfer(`save ${unit.name}`, inputs, async () => {
    await fill();
    await saveCache([TRANSFER], `${prefixOf(unit)}${inputs.run}-${inputs.attempt}${suffix}`);
  });
}

/** The cache only saves time, so trouble with it is a warning. */
async function transfer<T>(purpose: string, { cache }: Inputs, work: () => Promise<T>): Promise<T | undefined> {
  if (!cache || !isFeatureAvailable()) return undefined;
  const clear = (): Promise<void> => rm(TRANSFER, { recursive: true, force: true });
  try {
    await clear();
    await mkdir(TRANSFER);
    return await work();
  } catch (error) {
    core.warning(plain(`The cache could not ${purpose}: ${messageOf(error)}`));
    return undefined;
  } finally {
    await clear();
  }
}
