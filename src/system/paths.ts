import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where Testlab's scenarios, manifests and adapters are: the same from source, from `dist` and from a bundle. */
export const packageRoot: string = findRoot(dirname(fileURLToPath(import.meta.url)));

function findRoot(directory: string): string {
  if (existsSync(join(directory, 'manifests')) && existsSync(join(directory, 'package.json'))) return directory;
  if (dirname(directory) === directory) throw new Error('This installation of Testlab has no manifests folder.');
  return findRoot(dirname(directory));
}

export function cacheRoot(): string {
  const { TESTLAB_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(TESTLAB_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'testlab'));
}
