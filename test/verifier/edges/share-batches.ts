import { acquire, decide, holding, member, open, PLACE, poll } from '../stories/share.ts';
import { ANY, ERROR, story } from '../story.ts';

const SECOND = { ...PLACE, partition: 1 };
const UNSENT = { error: { ...ERROR, unsent: true }, expect: ANY };
const SECOND_FAILS = { result: { partitions: [PLACE, { ...SECOND, error: ERROR }] }, expect: ANY };

const both = () => poll(member(), ['a', 'b']);
const spread = () =>
  poll(open(story({ partitions: 2 }).write('a').write('b', { partition: 1 }).write('c'), 'm'), ['a', 'b']);

/** The member accepts the records with these values. */
function accept(tale, values, how = { result: { partitions: [PLACE] } }) {
  tale.call('share.acknowledge', { on: 'm', decision: 'accept' }, how);
  tale.history.at(-2).command.decisions = values.map((value) => {
    const { topic, partition, offset } = tale.delivery(value);
    return { topic, partition, offset, decision: 'accept' };
  });
  return tale;
}

/** The broker holds the records up to the offset `last` as accepted, or none if that is null. */
const acceptedTo = (tale, last, place = PLACE) =>
  tale.state({
    kind: 'share',
    group: 'group',
    ...place,
    start: '0',
    settled: last === null ? [] : [{ first: '0', last, state: 'accepted' }],
  });

export default {
  'both records of a batch are stored as accepted': ['passes', () => acceptedTo(accept(both(), ['a', 'b']), '1')],
  'only the first record of a batch is stored as accepted': [
    'SHARE-008',
    () => acceptedTo(accept(both(), ['a', 'b']), '0'),
  ],
  'an unsent accept of two records that is stored for one': [
    'SHARE-008',
    () => acceptedTo(accept(both(), ['a', 'b'], UNSENT), '0'),
  ],
  'an accept is not stored in the one partition in which it failed': [
    'passes',
    () => acceptedTo(acceptedTo(accept(spread(), ['a', 'b'], SECOND_FAILS), '0'), null, SECOND),
  ],
  'an accept is not stored in the one partition in which it succeeded': [
    'SHARE-008',
    () => acceptedTo(acceptedTo(accept(spread(), ['a', 'b'], SECOND_FAILS), null), '0', SECOND),
  ],
  'only the record whose accept failed returns': [
    'passes',
    () => poll(accept(spread(), ['a', 'b'], SECOND_FAILS), 'b', { count: 2 }),
  ],
  'two batches that are accepted together stay away': [
    'passes',
    () => poll(accept(poll(poll(member().write('c'), 'a'), 'b'), ['a', 'b']), 'c'),
  ],
  'an accept that fails at first, and is made again': [
    'passes',
    () => {
      const tale = decide(holding(), 'accept', { error: ERROR, expect: { may_fail_first: 'any' } });
      const { step, command } = tale.history.at(-2);
      const { id: _, ...again } = command;
      return tale.complete(tale.issue(again, step), { partitions: [PLACE] });
    },
  ],

  'the harness decides on none of the records that are held': ['HARNESS-001', () => accept(both(), [])],
  'the harness decides on records that are not held': ['HARNESS-001', () => accept(member(), ['a', 'b'])],

  'a record that returns after a failed accept, where the step expects another': [
    'SHARE-007',
    () => acquire(poll(decide(holding(), 'accept', { error: ERROR, expect: ANY }), ['a', 'b']), 'b'),
  ],
  'a record that was fetched ahead, where the step expects another': [
    'SHARE-007',
    () => acquire(poll(decide(holding({ lock_duration: 2000 }), 'accept').wait(2000), ['a', 'b']), 'b'),
  ],
  "an unexpected record is not held to the step's delivery count": [
    'SHARE-007',
    () => acquire(poll(holding(), 'b', { count: 2 }), 'b', { expect: { delivery_count: 2 } }),
  ],
};
