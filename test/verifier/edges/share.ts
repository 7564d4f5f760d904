import { story as faultStory, story as faulty } from '../stories/faults.ts';
import { acquire, close, decide, group, holding, member, never, open, PLACE, passOn, poll } from '../stories/share.ts';
import { ANY, ERROR, story } from '../story.ts';

const LOCK = { lock_duration: 2000 };
const again = (tale) => poll(tale, 'a', { count: 2 });
const held = (tale = faulty()) => poll(open(tale.write('a'), 'm'), 'a');
const pairOf = () => open(member(), 'n');
const FAILED = { partitions: [{ ...PLACE, error: ERROR }] };

const absentAfter = (fault) => {
  const tale = open(faultStory().write('a'), 'm').arm({ api: 'ShareGroupHeartbeat', ...fault });
  return acquire(poll(tale.request({ api: 'ShareGroupHeartbeat' }).release(), 'a'), 'a').state(group());
};
const absent = (tale) => acquire(poll(tale, 'a'), 'a').state(group());

export default {
  'one record of a batch without its count': [
    'PROTO-001',
    () =>
      poll(member(), ['a', 'b']).also(({ history }) =>
        Object.assign(history.at(-1).event.records[1], { delivery_count: null }),
      ),
  ],
  'a batch beyond a limit that is not strict': ['passes', () => poll(member({ max_records: 1 }), ['a', 'b'])],
  'a strict mode with no limit': ['passes', () => poll(member({ acquire_mode: 'record_limit' }), ['a', 'b'])],
  'a record twice in one batch': ['SHARE-007', () => poll(member(), ['a', 'a'])],
  'an offset with no record': ['SHARE-006', () => acquire(poll(member(), 'a', { offset: '9' }), [])],
  'a partition that was not read': ['SHARE-006', () => poll(member(), 'a', { partition: 5 })],
  'an aborted record for an uncommitted reader': [
    'passes',
    () => poll(open(story().write('a', { visibility: 'aborted' }), 'm'), 'a'),
  ],
  'a record whose transaction is open': [
    'CONS-103',
    () => poll(open(story().write('a', { transaction: 'x' }), 'm', { isolation: 'read_committed' }), 'a'),
  ],

  'an outcome for another partition': [
    'SHARE-008',
    () => decide(holding(), 'accept', { partitions: [{ ...PLACE, partition: 1 }] }),
  ],
  'a record may return after a decision that failed for its partition': [
    'passes',
    () => poll(decide(holding(), 'accept', { ...FAILED, expect: ANY }), 'a'),
  ],
  'a record may return after a decision that failed': [
    'passes',
    () => poll(decide(holding(), 'accept', { error: ERROR, expect: ANY }), 'a'),
  ],
  'a member that is allowed to fail': [
    'passes',
    () =>
      decide(
        poll(story().write('a').call('share.open', { as: 'm', topics: 't' }, { expect: ANY }), 'a'),
        'accept',
        FAILED,
      ),
  ],
  'a staged decision with no close': ['passes', () => passOn(decide(holding(), 'accept', { commit: false }), 1)],
  'a rejection that a close confirmed': [
    'SHARE-004',
    () => passOn(close(decide(holding(), 'reject', { commit: false })), 2),
  ],
  'a record that its holder acquires again': ['SHARE-003', () => again(holding())],
  'a record that passes on before its holder decides': ['SHARE-003', () => decide(passOn(holding(), 2), 'release')],
  'a record that another group acquires': [
    'passes',
    () => poll(open(holding(), 'n', { group: 'other' }), 'a', { handle: 'n' }),
  ],
  'a record that returns after the second decision': [
    'SHARE-009',
    () => poll(decide(again(decide(holding(), 'release')), 'accept'), 'a', { count: 3 }),
  ],
  'a lock that has just run out': [
    'passes',
    () => holding(LOCK).also((tale) => again(Object.assign(tale, { time: tale.history.at(-3).at + 2000 }))),
  ],
  'the shortest lock of a run counts': ['passes', () => again(open(holding(), 'n', LOCK).wait(2000))],
  'an accepted record that was fetched ahead under a lock that ran out': [
    'passes',
    () => again(decide(holding(LOCK), 'accept').wait(2000)),
  ],
  'an accepted record that goes to a later member': [
    'SHARE-009',
    () => poll(open(decide(holding(LOCK), 'accept'), 'n').wait(2000), 'a', { handle: 'n', count: 2 }),
  ],
  'an accepted record whose connection was cut': ['passes', () => again(decide(held().cut(), 'accept'))],
  'an accepted record after an earlier cut': ['SHARE-009', () => again(decide(held(faulty().cut()), 'accept'))],
  'an accepted record before a later cut': ['SHARE-009', () => again(decide(held(), 'accept').cut())],
  'an accepted record whose member fetched with no hit': [
    'SHARE-009',
    () =>
      again(decide(held(faulty().arm().request().release()).request({ api: 'ShareFetch', isHit: false }), 'accept')),
  ],

  'a wait that was called met too soon': ['SHARE-002', () => poll(acquire(member(), 'a'), 'a')],
  'a batch that was settled before the wait': ['SHARE-002', () => acquire(decide(holding(), 'release'), 'a')],
  "another member's batch": ['SHARE-002', () => acquire(poll(pairOf(), 'a', { handle: 'n' }), 'a')],
  'a batch that is settled as the wait begins': [
    'passes',
    () =>
      holding().control(
        'acquire',
        { on: 'm', records: 'a' },
        {
          during(tale, step) {
            const decisions = [{ ...PLACE, offset: '0', decision: 'accept' }];
            tale.complete(tale.issue({ command: 'share.acknowledge', handle: 'm', commit: true, decisions }, step), {
              partitions: [PLACE],
            });
          },
        },
      ),
  ],
  'a record that is owed twice': ['SHARE-002', () => acquire(holding(), 'a', { decide: { a: ['release', 'accept'] } })],
  'a record that came only after the wait': [
    'SHARE-002',
    () => poll(acquire(member(), 'a', { met: false }), 'a').end({ early: true }),
  ],
  'an uncertain send is not owed': [
    'passes',
    () => acquire(member().producer().send('x', { terminal: 'possibly_sent' }, {}, ANY).store('x'), 'x'),
  ],
  'a record that nobody wrote': ['PROTO-002 SHARE-007', () => acquire(poll(member().store('?'), '?'), [])],
  'an unexpected record is not also counted': [
    'SHARE-007',
    () => acquire(poll(member().write('c').write('d'), ['a', 'b', 'c']), ['a', 'b'], { also: 'd' }),
  ],
  'a hold asks only for some of the records': ['passes', () => acquire(holding(), ['a', 'b'], { hold: true })],
  'a hold by one member of two': [
    'SHARE-007',
    () => acquire(poll(pairOf(), 'a'), ['a', 'b'], { on: ['m', 'n'], hold: true }),
  ],
  'a hold by both members': [
    'passes',
    () => acquire(poll(poll(pairOf(), 'a'), 'b', { handle: 'n' }), ['a', 'b'], { on: ['m', 'n'], hold: true }),
  ],
  'batches of two members that are not as expected': [
    'SHARE-010',
    () =>
      acquire(poll(poll(pairOf(), 'b', { handle: 'n' }), 'a'), ['a', 'b'], {
        on: ['m', 'n'],
        expect: { batches: [2] },
      }),
  ],
  'a wait in vain is not judged by its batches or its group': [
    'SHARE-007',
    () =>
      acquire(holding(), ['a', 'b'], { met: false, expect: { batches: [2] } })
        .state(group())
        .end({ early: true }),
  ],
  'a wait that was called vain, though its record came': ['HARNESS-001', () => never(holding(), 'a')],
  'a member at no epoch': [
    'SHARE-005',
    () =>
      acquire(holding(), 'a')
        .state(group(1))
        .also(({ states }) => Object.assign(states[0].fact.members[0], { epoch: 0 })),
  ],
  'a group of another kind': ['SHARE-005', () => acquire(holding(), 'a').state({ ...group(1), protocol: 'consumer' })],
  'a member that a fault has evicted': ['passes', () => absentAfter({ fault: 'drop_reply' })],
  'a member that was told that it is evicted': ['SHARE-005', () => absentAfter({ fault: 'error', code: 25 })],
  "another group's members": ['passes', () => acquire(holding(), 'a').state({ ...group(), group: 'other' })],
  'a lock that has all but run out': [
    'SHARE-003',
    () => again(poll(open(story().write('a').wait(5000), 'm', LOCK), 'a').wait(1000)),
  ],
  'a record may return as it was after a close that failed': [
    'passes',
    () => passOn(close(holding(), { error: ERROR, expect: ANY }), 1),
  ],
  'a record may return after a decision that failed for its partition alone': [
    'passes',
    () =>
      poll(
        decide(holding(), 'accept', { partitions: [{ ...PLACE, partition: 1 }, ...FAILED.partitions], expect: ANY }),
        'a',
      ),
  ],
  'headers in another order, from a client that keeps their order': [
    'SHARE-006',
    () => {
      const headers = ['x', 'y'].map((key) => ({ key, value: '' }));
      const tale = story({ capabilities: ['headers.ordered'] }).write('a', { headers });
      return poll(open(tale, 'm'), 'a', { headers: headers.toReversed() });
    },
  ],

  'a member that is absent after its connections were cut': [
    'passes',
    () => absent(open(faulty().write('a'), 'm').cut()),
  ],
  'a member that is absent long after a fault': [
    'SHARE-005',
    () => absent(open(faulty().write('a'), 'm').arm().request().release().wait(60_000)),
  ],
  'a member that is absent before a fault': [
    'SHARE-005',
    () =>
      absent(open(faulty().write('a'), 'm'))
        .arm()
        .request()
        .release(),
  ],
};
