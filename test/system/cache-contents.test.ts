import { existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { CONTENTS, cached } from '../../src/system/cache.ts';
import { listCache, pruneCache } from '../../src/system/cache-contents.ts';
import { task } from '../support/clusters.ts';
import { scratch } from '../support/scratch.ts';
import { setVariables } from '../support/stand-ins.ts';

const use = (name) =>
  cached({ name, key: 1, fill: async (directory) => writeFileSync(join(directory, 'a'), 'x'.repeat(5000)) }, task);

test("pruning removes what was not used for that long, and nothing that isn't Testlab's", async () => {
  const root = scratch();
  setVariables({ TESTLAB_CACHE: root });
  const foreign = join(root, 'photos-0123456789abcdef');
  mkdirSync(foreign);
  const [stale, revived] = [await use('stale'), await use('revived')];
  for (const directory of [stale, revived]) utimesSync(join(directory, CONTENTS), 1, 1);
  await use('revived');

  const entries = await listCache();
  expect(entries.map(({ name }) => name)).toEqual([revived, stale].map((each) => basename(each)));
  expect(entries[0].bytes).toBeGreaterThan(5000);
  expect(await pruneCache(30, task)).toEqual([entries[1]]);
  expect([stale, revived, foreign].map(existsSync)).toEqual([false, true, true]);
});
