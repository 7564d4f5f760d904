import { createHash } from 'node:crypto';
import { readChunks } from './chunks.ts';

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
  for await (const chunk of readChunks(path)) hash.update(chunk);
  return hash.digest('hex');
}

export async function digestFiles(root: string, files: string[]): Promise<Record<string, string>> {
  const digests: [string, string][] = [];
  for (const file of files) digests.push([file, await digestFile(`${root}/${file}`)]);
  return Object.fromEntries(digests);
}
