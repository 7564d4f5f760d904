import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findLatestIn } from '../../src/evidence/latest.ts';
import { beginEvidence, checkSeal, digestEvidence, newEvidenceId, seal } from '../../src/evidence/seal.ts';
import { sha256 } from '../../src/system/digest.ts';
import { IGNORE_EVERYTHING } from '../../src/system/evidence-folder.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { readJsonAt, refusalOf } from './forge.ts';

const partial = () => join(scratch({ 'e.partial/a': '1', 'e.partial/b': '2', 'e.partial/in/c': '3' }), 'e.partial');
const DIGESTS = { a: sha256('1'), b: sha256('2'), 'in/c': sha256('3') };

test('an ID starts with the time, keeps its label within bounds, and is never given twice', () => {
  expect(newEvidenceId('run')).toMatch(/^\d{8}T\d{6}Z-run-[0-9a-f]{6}$/);
  expect(newEvidenceId('x'.repeat(500))).toMatch(/Z-x{120}-/);
  expect(newEvidenceId('run')).not.toBe(newEvidenceId('run'));
});

test('evidence begins in a directory of its own', async () => {
  const directory = join(scratch(), 'a/b/e');
  expect(await beginEvidence(directory)).toBe(`${directory}.partial`);
  expect(readdirSync(`${directory}.partial`)).toEqual([]);
  await expect(beginEvidence(directory)).rejects.toThrow('EEXIST');
});

test('a seal lists every file, and takes the place of the partial directory', async () => {
  const before = partial();
  const directory = await seal(before);
  expect([`${directory}.partial`, existsSync(before)]).toEqual([before, false]);
  expect(readJsonAt(directory, 'digests.json')).toEqual({ schema: 1, files: DIGESTS });
  expect(await checkSeal(directory)).toEqual(DIGESTS);
  expect(await digestEvidence(directory)).toBe(sha256(`${JSON.stringify({ schema: 1, files: DIGESTS }, null, 2)}\n`));
});

test("a bundle's seal takes each run as that was sealed, so a run that changed since does not verify", async () => {
  const names = ['cells/c/r.partial/z', 'cells/c/r.partial/a', 'cells/c/lost.partial/a', 'cells.txt'];
  const root = join(scratch(Object.fromEntries(names.map((name) => [`e.partial/${name}`, '1']))), 'e.partial');
  const run = await seal(join(root, 'cells/c/r.partial'));
  writeFileSync(join(run, 'a'), '2');
  const directory = await seal(root);
  expect(await refusalOf(checkSeal(directory))).toBe('InvalidError: cells/c/r/a was altered');
  writeFileSync(join(directory, 'cells/c/r/a'), '1');
  expect(Object.keys(await checkSeal(directory))).toHaveLength(5);
});

test.each(['.gitignore', 'superseded/shard/.gitignore'])(
  "Testlab's own %s is outside the seal, so a copy may lack it",
  async (name) => {
    const before = partial();
    writeFiles(before, { [name]: IGNORE_EVERYTHING });
    const directory = await seal(before);
    expect(await checkSeal(directory)).toEqual(DIGESTS);
    rmSync(join(directory, name));
    expect(await checkSeal(directory)).toEqual(DIGESTS);
  },
);

test.each([
  ['other rules', '.gitignore', '*.log\n'],
  ['another place', 'in/.gitignore', IGNORE_EVERYTHING],
  ['another name', '.gitignore.old', IGNORE_EVERYTHING],
])('a `.gitignore` with %s is a file like any other', async (_name, name, text) => {
  const directory = await seal(partial());
  writeFiles(directory, { [name]: text });
  expect(await refusalOf(checkSeal(directory))).toBe(`InvalidError: ${name} is not in the seal`);
});

test('a seal does not vouch for what a link leads to', async () => {
  const before = partial();
  symlinkSync('a', join(before, 'link'));
  expect(readJsonAt(await seal(before), 'digests.json').files).toEqual(DIGESTS);
});

test.each([0, 300])('the seal of %i files with long names is whole', async (count) => {
  const before = await beginEvidence(join(scratch(), 'e'));
  mkdirSync(join(before, 'in'));
  for (let index = 0; index < count; index++) writeFileSync(join(before, 'in', String(index).padEnd(200, 'x')), '');
  expect(Object.keys(await checkSeal(await seal(before)))).toHaveLength(count);
});

test("a directory's own files and its seal are on the disk, and closed, before it gets its name", async () => {
  const before = partial();
  const handle = await open(join(before, 'a'));
  await handle.close();
  const synced = [];
  const sync = vi.spyOn(Object.getPrototypeOf(handle), 'sync').mockImplementation(async function () {
    synced.push({ file: this, isPartial: existsSync(before), size: (await this.stat()).size });
  });
  onTestFinished(() => sync.mockRestore());
  await seal(before);
  expect(synced.map(({ file, isPartial, size }) => `${file.fd} ${isPartial} ${size > 1}`).sort()).toEqual([
    '-1 true false',
    '-1 true false',
    '-1 true true',
  ]);
});

test.each([
  ['a changed file', (at) => writeFileSync(at('in/c'), '4'), 'in/c was altered'],
  ['a missing file', (at) => rmSync(at('a')), 'a is missing'],
  ['a further file', (at) => writeFileSync(at('z'), ''), 'z is not in the seal'],
  ['a seal in other bytes', (at) => appendFileSync(at('digests.json'), ' '), 'digests.json was altered'],
  ['no seal', (at) => rmSync(at('digests.json')), 'digests.json is missing'],
  ['two faults', (at) => [rmSync(at('a')), writeFileSync(at('b'), '')], 'b was altered\na is missing'],
  [
    'links',
    (at) => [symlinkSync('a', at('l')), symlinkSync('a', at('m'))],
    'l is a link or another special file\nm is a link or another special file',
  ],
])('%s is refused by name', async (_name, spoil, message) => {
  const directory = await seal(partial());
  spoil((name) => join(directory, name));
  expect(await refusalOf(checkSeal(directory))).toBe(`InvalidError: ${message}`);
});

test.each(['', '/', '//'])('a partial directory is refused, whole or not, with "%s" after its name', async (end) => {
  const before = partial();
  renameSync(await seal(before), before);
  expect(await refusalOf(checkSeal(before + end))).toBe(
    'InvalidError: it is partial: whatever was writing it never finished',
  );
});

test('the latest evidence is the one that was sealed last, whatever its name', () => {
  const ages = { a: 30, b: 10, c: 20, d: 40, 'e.partial': 1 };
  const root = scratch(Object.fromEntries(Object.keys(ages).map((name) => [`${name}/digests.json`, ''])));
  for (const [name, age] of Object.entries(ages)) utimesSync(join(root, name, 'digests.json'), 100 - age, 100 - age);
  mkdirSync(join(root, 'unsealed'));
  expect(findLatestIn(root)).toBe(join(root, 'b'));

  for (const name of ['unsealed', 'absent', 'a/digests.json']) expect(findLatestIn(join(root, name))).toBeUndefined();
  writeFileSync(join(root, 'manifest.json'), '');
  expect(findLatestIn(root)).toBeUndefined();
});
