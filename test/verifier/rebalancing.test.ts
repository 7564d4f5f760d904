import { expect, test } from 'vitest';
import { at, member } from './stories/consumer.ts';
import { judge } from './story.ts';

const turn = (tale, event) => tale.event(event, { handle: 'c', partitions: [at(0)] });

test.each([
  [[], undefined],
  [['revoked'], true],
  [['lost'], true],
  [['revoked', 'assigned'], undefined],
])('a wait that runs out after the events %j has rebalancing: %s', (events, rebalancing) => {
  const tale = events.reduce(turn, member().write('a')).control('receive', { on: 'c', records: 'a' }, { met: false });
  const [violation] = judge(tale.evidence()).violations;
  expect([violation.contract, violation.rebalancing]).toEqual(['CONS-001', rebalancing]);
  expect(violation.citations.at(-1).text.includes('no assignment since')).toBe(rebalancing === true);
});
