import { expect, test } from 'vitest';
import { clustersFor } from '../../src/harness/scheduler.ts';

test.each([
  ['a few runs share one', 15, 16, 8, 1],
  ['the whole family gets two on two cores', 20, 4, 2, 2],
  ['one job at a time means one', 20, 1, 2, 1],
  ['three jobs are too few for two', 20, 3, 2, 1],
  ['the machine limits them', 200, 64, 3, 3],
])('clusters for runs that stop brokers: %s', (_, runs, jobs, room, expected) => {
  expect(clustersFor(runs, jobs, room)).toBe(expected);
});
