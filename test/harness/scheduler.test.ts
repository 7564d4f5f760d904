import { availableParallelism } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { capacityFor } from '../../src/harness/capacity.ts';
import { Pacer, URGENT } from '../../src/harness/pacer.ts';
import { clustersFor } from '../../src/harness/scheduler.ts';

test.each([
  ['a few runs share one', 15, 8, 1],
  ['a whole family gets two', 20, 4, 2],
  ['the machine limits them', 200, 3, 3],
])('clusters for runs that stop brokers: %s', (_, runs, room, expected) => {
  expect(clustersFor(runs, room)).toBe(expected);
});

test('a number of jobs is kept to exactly, and without one more runs may begin while the CPU is idle', () => {
  expect(capacityFor({ jobs: 1 })).toEqual({ least: 1, most: 1, clusters: 1 });
  expect(capacityFor({ jobs: 3 })).toEqual({ least: 3, most: 3, clusters: 1 });
  const isolated = capacityFor({ isolate: true });
  expect(isolated.most).toBe(isolated.least);
  expect(capacityFor({}).most).toBe(16 * availableParallelism());
});

test('turns go to the lowest rank, and among equal ones to the first that asked', async () => {
  const pacer = new Pacer(1, 1);
  onTestFinished(() => pacer.stop());
  const endFirst = await pacer.take();
  const order = [];
  const ranks = { late: 7, early: 2, 'early too': 2, urgent: URGENT };
  const waiting = Object.entries(ranks).map(async ([name, rank]) => {
    const endTurn = await pacer.take(rank);
    order.push(name);
    endTurn();
  });
  endFirst();
  await Promise.all(waiting);
  expect(order).toEqual(['urgent', 'early', 'early too', 'late']);
});
