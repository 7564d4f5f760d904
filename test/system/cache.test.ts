import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { cached } from '../../src/system/cache.ts';
import { scratch } from '../support/scratch.ts';

const task = { signal: new AbortController().signal, progress() {} };
afterEach(() => vi.unstubAllEnvs());

function entry(write = (directory) => writeFileSync(join(directory, 'file'), 'content')) {
  const root = scratch();
  vi.stubEnv('TESTLAB_CACHE', root);
  return { root, name: 'thing', key: 1, fill: vi.fn(async (directory) => write(directory)) };
}

test('callers that race fill an entry once, and another key is another entry', async () => {
  const thing = entry();
  const directories = await Promise.all([cached(thing, task), cached(thing, task), cached({ ...thing, key: 2 }, task)]);
  expect([new Set(directories).size, thing.fill.mock.calls.length]).toEqual([2, 2]);
});

test('a damaged entry is filled again', async () => {
  const thing = entry();
  writeFileSync(join(await cached(thing, task), 'file'), 'damaged');
  expect(readFileSync(join(await cached(thing, task), 'file'), 'utf8')).toBe('content');
});

test('a fill that fails leaves nothing', async () => {
  const thing = entry(() => {
    throw new Error('no network');
  });
  await expect(cached(thing, task)).rejects.toThrow('no network');
  expect(readdirSync(thing.root)).toEqual([]);
});
