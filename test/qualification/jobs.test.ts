import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_CELLS } from '../../src/formats/qualification.ts';
import { matrixOf, packCells } from '../../src/qualification/jobs.ts';

const cell = (id, more) => ({
  id,
  gating: true,
  attempts: 1,
  budget: null,
  scenarios: ['a'],
  environment: { brokers: 1 },
  ...more,
});
const idsOf = (jobs) => jobs.map(({ cells }) => cells.join());

test('the longest comes first, and a cell without a record goes at the pace of the others', () => {
  const cells = [cell('quick'), cell('new', { attempts: 3 }), cell('slow')];
  expect(idsOf(packCells(cells))).toEqual(['new', 'quick', 'slow']);
  const durations = new Map(Object.entries({ quick: 100, slow: 900, gone: 5000 }));
  expect(idsOf(packCells([...cells, cell('slower')], { durations: durations.set('slower', 3000) }))).toEqual([
    'slower',
    'new',
    'slow',
    'quick',
  ]);
});

test('under a cap, the jobs are evened out', () => {
  const durations = new Map(Object.entries({ a: 10, b: 60, c: 30, d: 20 }));
  const cells = [...durations.keys()].map((id) => cell(id));
  expect(idsOf(packCells(cells, { maxJobs: 2, durations }))).toEqual(['b', 'c,d,a']);
});

test("a job's time-out is above its budget, and within GitHub's six hours", () => {
  const timeouts = (cells, packing) => matrixOf(packCells(cells, packing)).include.map(({ timeout }) => timeout);
  expect(timeouts([cell('a'), cell('b', { budget: 60_000 })])).toEqual([120, 21]);
  expect(
    timeouts(
      [...'abcde'].map((id) => cell(id)),
      { maxJobs: 1 },
    ),
  ).toEqual([360]);
  expect(timeouts([cell('a')], { budget: 45 * 60_000 })).toEqual([65]);
});

test('every cell is in one job, of its own kind, and all jobs are used', () => {
  const kinds = fc.array(fc.record({ gating: fc.boolean(), attempts: fc.integer({ min: 1, max: 100 }) }), {
    maxLength: 40,
  });
  fc.assert(
    fc.property(kinds, fc.integer({ min: 2, max: 50 }), (others, maxJobs) => {
      const cells = [cell('first'), ...others.map((more, index) => cell(`c${index}`, more))];
      const jobs = packCells(cells, { maxJobs });
      const placed = jobs.flatMap(({ cells, gating }) => cells.map((id) => `${id} ${gating}`));
      expect(placed.sort()).toEqual(cells.map(({ id, gating }) => `${id} ${gating}`).sort());
      expect(jobs.filter((job) => job.cells.length > 0)).toHaveLength(Math.min(maxJobs, cells.length));
    }),
    { seed: 1 },
  );
});

test('the most cells with the longest IDs fit the limits of a matrix, and no two jobs have one name', () => {
  const cells = Array.from({ length: MAX_CELLS }, (_, index) => cell(String(index).padStart(200, 'x')));
  const matrix = matrixOf(packCells(cells));
  expect(new Set(matrix.include.map(({ name }) => name)).size).toBe(256);
  expect(2 * JSON.stringify(matrix).length).toBeLessThan(1_000_000);
  expect(() => packCells(cells, { maxJobs: 3 })).toThrow('These cells need 4 jobs, and the limit is 3');
});

test('one job cannot hold both kinds', () => {
  expect(() => packCells([cell('a'), cell('b', { gating: false })], { maxJobs: 1 })).toThrow('need 2 jobs');
});

test('each kind of cell gets jobs by its share of the time, and the longest job comes first', () => {
  const cells = [...'abcd'].map((id) => cell(id)).concat([...'wxyz'].map((id) => cell(id, { gating: false })));
  const pack = (gating, other) => {
    const durations = new Map(cells.map((each) => [each.id, each.gating ? gating : other]));
    return idsOf(packCells(cells, { maxJobs: 4, durations }));
  };
  expect(pack(30, 10)).toEqual(['a,d', 'w,x,y,z', 'b', 'c']);
  expect(pack(10, 30)).toEqual(['w,z', 'a,b,c,d', 'x', 'y']);
});

test('more brokers take longer', () => {
  expect(idsOf(packCells([cell('one'), cell('three', { environment: { brokers: 3 } })]))).toEqual(['three', 'one']);
});

test('a job is named after its first cell, and one with a long ID by its number too', () => {
  const [fits, long] = ['x'.repeat(60), 'y'.repeat(61)];
  const cells = [cell(fits, { attempts: 9 }), cell(long, { attempts: 8 }), cell('a'), cell('b')];
  expect(matrixOf(packCells(cells, { maxJobs: 3 })).include.map(({ name, cell }) => [name, cell])).toEqual([
    [fits, fits],
    [`${long.slice(0, 60)} #2`, long],
    ['a and 1 more', 'a,b'],
  ]);
});

test('no job takes more cells than it may have artifacts, however quick they are', () => {
  const cells = Array.from({ length: 502 }, (_, index) => cell(`c${index}`));
  const durations = new Map(cells.map(({ id }) => [id, id === 'c0' ? 1e9 : 1]));
  expect(packCells(cells, { maxJobs: 2, durations }).map((job) => job.cells.length)).toEqual([2, 500]);
});

test('a cell that explores weighs as much as a run for each second of its budget', () => {
  const exploring = cell('explore', { scenarios: [], explore: { budget: 60_000 } });
  const cells = [cell('short', { attempts: 30 }), exploring, cell('long', { attempts: 90 })];
  expect(idsOf(packCells(cells))).toEqual(['long', 'explore', 'short']);
});
