import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadPack } from '../../src/catalog/packs.ts';
import { findLastFailures, orderJobs } from '../../src/qualification/order.ts';
import { groupCells } from '../../src/qualification/run-cells.ts';
import { scratch } from '../support/scratch.ts';

const job = (id, attempt = 1, parent = 'cell', { brokers = 1, known_failures = [] } = {}) => ({
  attempt,
  parent,
  inputs: { scenario: { id }, environment: { brokers }, subject: { known_failures } },
});
const idsOf = (jobs) => jobs.map(({ inputs, attempt }) => inputs.scenario.id + (attempt > 1 ? ' again' : ''));
const likeliest = () => loadPack('likeliest').map(({ id }) => id);

test('what failed last time comes first, then the likeliest, a small cell, each file in turn, and repetitions', () => {
  const [best, second] = likeliest();
  const many = Array.from({ length: 25 }, (_, index) => `own/many.${index}`);
  const large = ['own/a.x', 'own/a.y', 'own/b.x', 'own/b.y', second, best, ...many].map((id) => job(id));
  const small = ['own/small.x', 'own/small.y'].map((id) => job(id, 1, 'small'));
  expect(idsOf(orderJobs([job(best, 2), ...large, ...small], new Set(['own/b.y'])))).toEqual([
    ...['own/b.y', best, second, 'own/small.x', 'own/small.y'],
    ...['own/a.x', 'own/b.x', 'own/many.0', 'own/a.y', ...many.slice(1)],
    `${best} again`,
  ]);
});

test('a cell on several brokers goes early, and a known failure that is sure to come is in the first round', () => {
  const variants = (file) => Array.from({ length: 30 }, (_, index) => `own/${file}.${index}`);
  const known_failures = [{ scenario: ['own/a.29'] }, { scenario: ['own/a.28'], intermittent: true }];
  const one = variants('a').map((id) => job(id, 1, 'one', { known_failures }));
  const three = variants('b').map((id) => job(id, 1, 'three', { brokers: 3 }));
  expect(idsOf(orderJobs([...one, ...three], new Set())).slice(0, 33)).toEqual([
    ...variants('b'),
    ...['own/a.0', 'own/a.29', 'own/a.1'],
  ]);
});

test('ordering loses and repeats no job', () => {
  const id = fc.constantFrom(likeliest()[0], 'own/a.x', 'own/a.y', 'own/b');
  const jobs = fc.array(fc.tuple(id, fc.integer({ min: 1, max: 2 }), fc.constantFrom('one', 'two')));
  fc.assert(
    fc.property(jobs, fc.array(id), (fields, failed) => {
      const given = fields.map((each) => job(...each));
      const places = orderJobs(given, new Set(failed)).map((each) => given.indexOf(each));
      expect(places.toSorted((a, b) => a - b)).toEqual([...given.keys()]);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('only failures that closed the gate count as the last ones, and damaged evidence has none', async () => {
  const runs = [
    { scenario: 'new', violations: [{ known: 'Listed.' }, {}] },
    { scenario: 'known', violations: [{ known: 'Listed.' }] },
    { scenario: 'passed', violations: [] },
  ];
  const folderWith = (verdict) => scratch({ 'last/digests.json': '{}', 'last/verdict.json': verdict });
  expect([...(await findLastFailures(folderWith(JSON.stringify({ cells: [{ runs }] }))))]).toEqual(['new']);
  expect((await findLastFailures(folderWith('{"cells'))).size).toBe(0);
});

test('a cell with a budget, a soak or an exploration shares the machine with no other', () => {
  const cell = (id, fields) => ({ id, budget: null, scenarios: ['own/a'], ...fields });
  const cells = [
    cell('a'),
    cell('budget', { budget: 1000 }),
    cell('soak', { scenarios: ['soak/one'] }),
    cell('explore', { explore: {} }),
    cell('b'),
  ];
  expect(groupCells(cells).map((group) => group.map(({ id }) => id).join())).toEqual([
    'a,b',
    'budget',
    'soak',
    'explore',
  ]);
});
