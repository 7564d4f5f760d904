// What the cache holds, and how to make room in it.
import { existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { acquireLock, CONTENTS, type Task } from './cache.ts';
import { cacheRoot } from './paths.ts';
import { listTree } from './tree.ts';

export interface StoredEntry {
  name: string;
  bytes: number;
  /** When a command last used it, in ISO 8601. */
  used: string;
}

/** Lists the entries, the most recently used first. Anything else in the folder is not Testlab's, and is left out. */
export async function listCache(): Promise<StoredEntry[]> {
  const root = cacheRoot();
  const names = existsSync(root) ? await readdir(root) : [];
  const entries: StoredEntry[] = [];
  for (const name of names.filter((each) => /-[0-9a-f]{16}$/.test(each) && existsSync(join(root, each, CONTENTS)))) {
    const { files } = await listTree(join(root, name));
    const sizes = await Promise.all(files.map(async (file) => (await stat(join(root, name, file))).size));
    const { mtime } = await stat(join(root, name, CONTENTS));
    entries.push({ name, bytes: sizes.reduce((sum, size) => sum + size, 0), used: mtime.toISOString() });
  }
  return entries.sort((a, b) => b.used.localeCompare(a.used));
}

/** Removes the entries that no command has used for this many days, and returns them. */
export async function pruneCache(days: number, task: Task): Promise<StoredEntry[]> {
  const limit = Date.now() - days * 24 * 60 * 60 * 1000;
  const unused = (await listCache()).filter(({ used }) => Date.parse(used) <= limit);
  for (const { name } of unused) {
    const directory = join(cacheRoot(), name);
    const release = await acquireLock(directory, task);
    await rm(directory, { recursive: true, force: true }).finally(release);
  }
  return unused;
}
