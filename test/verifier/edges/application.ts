import {
  addsOffsets,
  around,
  ask,
  commits,
  evicted,
  handedOver,
  lookUp,
  marks,
  shared,
  timed,
} from '../stories/application.ts';
import { assign, at, committed, group, receive } from '../stories/consumer.ts';
import { holding, member, release, settled, stopped, story } from '../stories/watch.ts';
import { ERROR } from '../story.ts';

const LONG = () => member({});
const commitPosition = (tale, offset) => tale.call('consumer.commit', { on: 'c' }).state(committed(offset));
const exit = { code: 0, signal: null, killed: false, orphans: false, stderr: '' };
const further = (changes) =>
  story()
    .producer()
    .add('harness', 'process', { name: 'app', change: 'ended', exit: { ...exit, ...changes } });

/** A member that commits as it is revoked has delivered the first of two records. */
const revoking = () =>
  assign(
    story().call('consumer.open', { as: 'c', topics: 't', commit_on_revoke: true }, { expect: { may_report: 'any' } }),
    'c',
    0,
  )
    .write('a')
    .write('b')
    .deliver('a');
const handOver = (tale) =>
  assign(tale.consumer({ as: 'd' }).event('revoked', { handle: 'c', partitions: [at(0)] }), 'd', 0, 1);
/** The member `d` joins, and settles as the only one of its group. */
const takeOver = (tale) => settled(assign(tale.consumer({ as: 'd' }), 'd', 0, 1), { d: [0, 1] });

/** The member says that it has committed offset 1, and the witness then reads `stored`. */
function claimCommit(tale, stored, meanwhile) {
  const id = tale.start('consumer.commit', { on: 'c', offsets: { ...at(0), offset: 1 } });
  meanwhile?.(tale);
  return tale.complete(id).state(committed(stored), { about: id });
}

const seekIn =
  (partition, offset, on = 'c') =>
  (tale) =>
    tale.call('consumer.seek', { on, offsets: { ...at(partition), offset } });

export default {
  'the next record, after a handler that returned': ['passes', () => release(holding(LONG())).deliver('c')],
  'the same record, after a handler that returned': ['CONS-101', () => release(holding(LONG())).deliver('b')],
  'an earlier record again, after a handler that threw': [
    'CONS-101',
    () => release(holding(LONG()), true).deliver('a'),
  ],
  'a seek past a record whose handler threw': [
    'passes',
    () =>
      release(holding(LONG()).call('consumer.seek', { on: 'c', offsets: { ...at(0), offset: 2 } }), true).deliver('c'),
  ],
  'a commit from inside a handler, without its record': ['passes', () => release(commitPosition(holding(LONG()), '1'))],
  'a commit from inside a handler, with its record': ['passes', () => release(commitPosition(holding(LONG()), '2'))],
  'a commit from inside a handler, past its record': ['CONS-102', () => release(commitPosition(holding(LONG()), '3'))],
  'a commit past a failed record, once it has come again': [
    'passes',
    () => commitPosition(release(holding(LONG()), true).deliver('b'), '2'),
  ],

  'a commit of a member that is still listed': ['passes', () => commits(LONG().write('a').deliver('a'))],
  'a commit of an evicted member, whose join was refused': [
    'CONS-107',
    () => commits(evicted().served('c', 'JoinGroup', { errors: [25] })),
  ],
  "an evicted member's offsets in a transaction, with no promise": ['passes', () => addsOffsets(evicted())],

  'a repeat after a revocation that followed a seek back': ['passes', () => handedOver('b', seekIn(0, 1))],
  'a repeat after a revocation that followed a seek in another partition': [
    'CONS-108',
    () => handedOver('b', seekIn(1, 0)),
  ],
  'a repeat after a revocation, and a seek only later': ['CONS-108', () => seekIn(0, 1, 'd')(handedOver('b'))],
  'a repeat after a revocation that followed an eviction': [
    'passes',
    () => handedOver('b', (tale) => tale.event('lost', { handle: 'c', partitions: [] })),
  ],

  'a committed offset that changed during the question': [
    'passes',
    () => around(ask(timed(), 'consumer.committed', { offset: '0' }), committed(null), committed('1')),
  ],
  'an end that grew during the question': [
    'passes',
    () => around(ask(timed(), 'consumer.list_offsets', { offset: '1' }), marks('0', '0', '0'), marks('0', '2', '2')),
  ],
  "the log's end, for a timestamp that no record has": ['passes', () => lookUp(timed(), 21, '2')],
  'no offset, for a timestamp that a record has': ['CONS-109', () => lookUp(timed(), 11, null)],

  'uneven shares, where the adapter chose the assignor': ['passes', () => shared({}, [0, 1], [])],
  'uneven shares under a cooperative assignor': ['CONS-110', () => shared({ cooperative: true }, [0, 1], [])],
  'uneven shares among members with different assignors': [
    'passes',
    () => shared({ assignor: 'range' }, [0, 1], [], { assignor: 'sticky' }),
  ],

  'a further process that the harness killed': [
    'passes',
    () => further({ code: null, signal: 'SIGKILL', killed: true }),
  ],
  'a further process that ended before its finish': ['HARNESS-001', () => further({})],
  'a further process that crashed': ['CLIENT-102', () => further({ code: null, signal: 'SIGSEGV' })],

  'a repeat after a revocation whose commit failed': [
    'passes',
    () => handOver(revoking().event('error', { handle: 'c', error: ERROR })).deliver('a', { handle: 'd' }),
  ],
  'a repeat after a revocation, which the heir asked for': [
    'passes',
    () =>
      handOver(revoking())
        .call('consumer.seek', { on: 'd', offsets: { ...at(0), offset: 0 } })
        .deliver('a', { handle: 'd' }),
  ],
  'a revocation after which nobody delivers': ['passes', () => handOver(revoking())],
  'an heir that begins with another partition': [
    'passes',
    () => handOver(revoking()).write('x', { partition: 1 }).deliver('x', { handle: 'd' }).deliver('b', { handle: 'd' }),
  ],
  'another group that starts over after a revocation': [
    'passes',
    () => assign(handOver(revoking()).consumer({ as: 'e', group: 'other' }), 'e', 0).deliver('a', { handle: 'e' }),
  ],

  'a commit of a member that was missing from its group only before it joined': [
    'passes',
    () => commits(member({}, takeOver(story())).write('a').deliver('a')),
  ],
  'a commit of a direct consumer, beside a group': [
    'passes',
    () => commits(takeOver(story().consumer({ protocol: 'direct' })).write('a')),
  ],
  'a commit of a member that another group does not list': [
    'passes',
    () =>
      commits(
        LONG()
          .write('a')
          .consumer({ as: 'd', group: 'other' })
          .control('receive', { on: 'd' })
          .state(group({ d: [] }, { group: 'other' })),
      ),
  ],
  'a commit to a group that has no members': [
    'passes',
    () => commits(receive(LONG().write('a'), []).state(group({}, { state: 'Empty' }))),
  ],
  'a commit of a member that left its group by unsubscribing': [
    'passes',
    () => commits(evicted().call('consumer.subscribe', { on: 'c', topics: [] })),
  ],
  'a commit of an evicted member, whose join may be among requests that were only counted': [
    'passes',
    () => commits(evicted().served('c', 'Heartbeat', { summarized: true })),
  ],
  'a commit of an evicted member that has joined again by a heartbeat': [
    'passes',
    () => commits(evicted().served('c', 'ConsumerGroupHeartbeat')),
  ],
  'a commit of an evicted member that joins again only afterwards': [
    'CONS-107',
    () => commits(evicted()).wait(100).served('c', 'JoinGroup'),
  ],
  'a commit of an evicted member that closes afterwards': ['CONS-107', () => stopped(commits(evicted()))],
  'an evicted member that pauses, and commits nothing': [
    'passes',
    () => evicted().call('consumer.pause', { on: 'c', partitions: at(0) }),
  ],
  'an evicted member that reports a commit which the broker refused': [
    'CONS-003',
    () => claimCommit(evicted(), null, (tale) => tale.served('c', 'OffsetCommit', { errors: [25] })),
  ],
  'an evicted member that sends nothing, as its offset is stored already': [
    'passes',
    () => claimCommit(takeOver(commits(LONG().write('a').deliver('a'))), '1'),
  ],
  'an evicted member that sends nothing, and commits once it has joined again': [
    'passes',
    () => commits(claimCommit(takeOver(commits(LONG().write('a').deliver('a'))), '1').served('c', 'JoinGroup')),
  ],
};
