import fc from 'fast-check';
import { expect, test } from 'vitest';
import { narrow, passesNeeded } from '../../src/qualification/bisection.ts';

test('the two that are found enclose the change, with only skipped ones between them', async () => {
  const history = fc.tuple(
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: 1, max: 40 }),
    fc.uniqueArray(fc.nat(80)),
  );
  const holds = fc.asyncProperty(history, async ([good, bad, broken]) => {
    const items = Array.from({ length: good + bad }, (_, index) => index);
    const [last, first] = await narrow(items, async (item) =>
      broken.includes(item) ? 'skipped' : item < good ? 'good' : 'bad',
    );
    expect(last < good && good <= first).toBe(true);
    expect(broken).toEqual(expect.arrayContaining(items.slice(last + 1, first)));
  });
  await fc.assert(holds, { seed: 1 });
});

test('the rarer a failure, the more often a version must pass', () => {
  expect([passesNeeded(4, 4), passesNeeded(1, 4), passesNeeded(1, 20)]).toEqual([3, 21, 95]);
});
