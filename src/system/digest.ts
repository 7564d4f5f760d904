import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The digest of a JSON value, whatever the order of its keys. */
export function digestJson(value: unknown): string {
  const sortKeys = (_key: string, item: unknown): unknown =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item;
  return sha256(JSON.stringify(value, sortKeys));
}

export async function digestFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

export async function digestFiles(root: string, files: string[]): Promise<Record<string, string>> {
  const digests: [string, string][] = [];
  for (const file of files) digests.push([file, await digestFile(join(root, file))]);
  return Object.fromEntries(digests);
}

export interface Tree {
  files: string[];
  /** Symbolic links, devices and the like. They are never followed. */
  others: string[];
}

/** Everything under `root`, as sorted relative paths with forward slashes. */
export async function listTree(root: string): Promise<Tree> {
  const tree: Tree = { files: [], others: [] };
  const walk = async (prefix: string): Promise<void> => {
    for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
      if (entry.isDirectory()) await walk(`${prefix}${entry.name}/`);
      else (entry.isFile() ? tree.files : tree.others).push(prefix + entry.name);
    }
  };
  await walk('');
  tree.files.sort();
  return tree;
}
