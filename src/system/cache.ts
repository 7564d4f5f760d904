import { mkdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf } from '../formats/errors.ts';
import { withDeadline } from './deadline.ts';
import { digestFiles, digestJson } from './digest.ts';
import { cacheRoot } from './paths.ts';
import { listTree } from './tree.ts';

/** What a long operation is given: a signal that cancels it, and a callback for its progress. */
export interface Task {
  signal: AbortSignal;
  progress(message: string): void;
  /** Called with each cache entry that the work uses, and whether it had to be filled. */
  onEntry?(directory: string, isNew: boolean): void;
}

export interface CacheEntry {
  /** A readable name. It starts the entry's directory name, and appears in progress lines. */
  name: string;
  /** Everything that goes into the entry. */
  key: unknown;
  /** Fills an empty directory, which is moved into place afterwards: nothing in it may hold its own path. */
  fill(directory: string, task: Task): Promise<void>;
}

/** This file holds the digest of an entry's others, and its time is that of the entry's last use. */
export const CONTENTS = '.contents';
/** This leaves time to fill an empty Maven repository, or for a native build, on a slow machine. */
const FILL_DEADLINE = 20 * 60_000;
/** A lock's holder refreshes it at half this age, so only a dead holder's lock gets this old. */
const STALE_LOCK = 30_000;

/** The directory of a cache entry, which is filled first if it is absent or damaged. Racing processes fill it once. */
export async function cached(entry: CacheEntry, task: Task): Promise<string> {
  const directory = directoryOf(entry);
  const isReady = await isIntact(directory);
  task.onEntry?.(directory, !isReady);
  if (isReady) {
    // A cache may be read-only, and then nothing prunes it either.
    await utimes(join(directory, CONTENTS), new Date(), new Date()).catch(() => {});
    return directory;
  }

  const signal = withDeadline(task.signal, FILL_DEADLINE);
  await mkdir(cacheRoot(), { recursive: true });
  const release = await acquireLock(directory, { ...task, signal });
  const partial = `${directory}.partial`;
  try {
    if (await isIntact(directory)) return directory;
    task.progress(`Preparing ${entry.name} in the cache`);
    for (const stale of [directory, partial]) await rm(stale, { recursive: true, force: true });
    await mkdir(partial);
    await entry.fill(partial, { ...task, signal });
    await writeFile(join(partial, CONTENTS), await digestContents(partial));
    await rename(partial, directory);
    return directory;
  } finally {
    await rm(partial, { recursive: true, force: true });
    await release();
  }
}

export function isCached(entry: CacheEntry): Promise<boolean> {
  return isIntact(directoryOf(entry));
}

function directoryOf({ name, key }: CacheEntry): string {
  return join(cacheRoot(), `${name.replace(/[^\w.-]/g, '_')}-${digestJson(key).slice(0, 16)}`);
}

async function digestContents(directory: string): Promise<string> {
  const { files } = await listTree(directory);
  return digestJson(
    await digestFiles(
      directory,
      files.filter((file) => file !== CONTENTS),
    ),
  );
}

async function isIntact(directory: string): Promise<boolean> {
  try {
    return (await readFile(join(directory, CONTENTS), 'utf8')) === (await digestContents(directory));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    throw error;
  }
}

export async function acquireLock(directory: string, task: Task): Promise<() => Promise<void>> {
  for (let tries = 0; ; tries++) {
    try {
      return await lock(directory, { realpath: false, stale: STALE_LOCK });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
      if (tries === 0) task.progress(`Waiting for another process to fill ${directory}`);
      await delay(200, undefined, { signal: task.signal });
    }
  }
}
