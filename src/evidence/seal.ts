import { randomBytes } from 'node:crypto';
import { mkdir, open, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InvalidError } from '../formats/errors.ts';
import { Digests } from '../formats/evidence.ts';
import { digestFile, digestFiles, listTree, sha256 } from '../system/digest.ts';
import { readJson } from './read.ts';

export const PARTIAL = '.partial';
export const DIGESTS = 'digests.json';

/** A name that sorts by time, and that no other evidence has. */
export function newEvidenceId(label: string): string {
  return `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${label.slice(0, 120)}-${randomBytes(3).toString('hex')}`;
}

/** Creates `<directory>.partial`, and gives its path. It is never one that was there before. */
export async function beginEvidence(directory: string): Promise<string> {
  await mkdir(dirname(directory), { recursive: true });
  await mkdir(directory + PARTIAL);
  return directory + PARTIAL;
}

export function writeJson(file: string, value: unknown): Promise<void> {
  return writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Syncs and digests a partial directory, and only then gives it its own name. */
export async function seal(partial: string): Promise<string> {
  const { files } = await listTree(partial);
  await writeJson(join(partial, DIGESTS), { schema: 1, files: await digestFiles(partial, files) });
  // What is below `cells` was synced as each run was sealed, or is a copy of evidence that still exists.
  await Promise.all([...files.filter((file) => !file.includes('/')), DIGESTS].map((file) => sync(join(partial, file))));
  const directory = partial.slice(0, -PARTIAL.length);
  await rename(partial, directory);
  return directory;
}

async function sync(file: string): Promise<void> {
  const handle = await open(file);
  await handle.sync().finally(() => handle.close());
}

/** One digest that stands for all of a sealed directory. */
export function digestEvidence(directory: string): Promise<string> {
  return digestFile(join(directory, DIGESTS));
}

/** Checks a directory against its seal, and gives the digest of each file. Every difference is in the one error. */
export async function checkSeal(directory: string): Promise<Record<string, string>> {
  if (directory.replace(/\/+$/, '').endsWith(PARTIAL))
    throw new InvalidError('it is partial: whatever was writing it never finished');
  const { files, others } = await listTree(directory);
  if (others.length > 0)
    throw new InvalidError(others.map((path) => `${path} is a link or another special file`).join('\n'));
  const actual = await digestFiles(
    directory,
    files.filter((file) => file !== DIGESTS),
  );
  await compareSeal(directory, actual);
  return actual;
}

/** Like `checkSeal`, where the digests of the directory's files are known already. */
export async function compareSeal(directory: string, actual: Record<string, string>): Promise<void> {
  const sealed = new Map(Object.entries((await readJson(directory, DIGESTS, Digests)).files));
  const problems = Object.entries(actual).flatMap(([file, digest]) => {
    const expected = sealed.get(file);
    sealed.delete(file);
    return expected === digest ? [] : [expected === undefined ? `${file} is not in the seal` : `${file} was altered`];
  });
  problems.push(...[...sealed.keys()].map((file) => `${file} is missing`));
  // The seal can't cover itself, so its own bytes are held to the one way in which it is written.
  const isAsWritten =
    (await digestEvidence(directory)) === sha256(`${JSON.stringify({ schema: 1, files: actual }, null, 2)}\n`);
  if (problems.length === 0 && !isAsWritten) problems.push(`${DIGESTS} was altered`);
  if (problems.length > 0) throw new InvalidError(problems.join('\n'));
}
