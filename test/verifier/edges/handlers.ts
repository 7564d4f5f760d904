import { assign, at, committed } from '../stories/consumer.ts';
import { holding, member, release, stopped } from '../stories/watch.ts';

const AUTOMATIC = { auto_commit: 100 };
const to = (offset, partition = 0) => ({ ...at(partition), offset });
const three = () => member({}).write('a').write('b').write('c');
const hold = (tale, offset) => tale.call('consumer.hold', { on: 'c', ...to(offset) });
const commit = (tale, offset, offsets) => tale.call('consumer.commit', { on: 'c', offsets }).state(committed(offset));
const batch = (tale, ...values) =>
  tale.event('records', { handle: 'c', records: values.map((value) => tale.delivery(value)) });

/** The member's handler has thrown at `b`, the second of three records. */
const failed = (tale = member({})) => release(holding(tale), true);
function pass(tale, from, next) {
  return assign(tale.event('revoked', { handle: from, partitions: [at(0)] }), next, 0);
}
const inherited = () => pass(failed(member(AUTOMATIC).consumer({ as: 'd', ...AUTOMATIC })), 'c', 'd');
const stranger = () => assign(failed().consumer({ as: 'd', group: 'other' }), 'd', 0);

export default {
  'a record of another partition, before the failed one comes again': [
    'passes',
    () => {
      const tale = failed();
      for (const value of 'xyz') tale.write(value, { partition: 1 }).deliver(value);
      return tale.deliver('b');
    },
  ],
  'another group reads past a failed record': [
    'passes',
    () =>
      stranger()
        .call('consumer.seek', { on: 'd', offsets: to(2) })
        .deliver('c', { handle: 'd' })
        .deliver('b'),
  ],
  "another group's delivery does not make up for a failed record": [
    'CONS-106',
    () => stranger().deliver('a', { handle: 'd' }).deliver('b', { handle: 'd' }).deliver('c'),
  ],
  'an heir delivers the failed record, and hands the partition back': [
    'passes',
    () => pass(inherited().deliver('b', { handle: 'd' }), 'd', 'c').deliver('c'),
  ],
  'an heir starts past the failed record': ['CONS-106', () => inherited().deliver('c', { handle: 'd' })],
  'a seek before the failure excuses no skip': [
    'CONS-106',
    () => failed(member({}).call('consumer.seek', { on: 'c', offsets: to(0) })).deliver('c'),
  ],

  'a seek in another partition excuses no skip': [
    'CONS-106',
    () =>
      failed()
        .call('consumer.seek', { on: 'c', offsets: to(0, 1) })
        .deliver('c'),
  ],
  'a commit in another partition excuses no skip': [
    'CONS-106',
    () =>
      failed()
        .call('consumer.commit', { on: 'c', offsets: to(0, 1) })
        .state(committed('0', 1))
        .deliver('c'),
  ],

  'the application commits past its failed record': ['passes', () => commit(failed(), '2', to(2))],
  "the client's own position is past the failed record": ['CONS-106', () => commit(failed(), '2')],
  "the client's own position is at the failed record": ['passes', () => commit(failed(), '1')],
  'an offset past the failed record, which was committed before it came': [
    'passes',
    () => failed(commit(member({}), '2', to(2))).deliver('b'),
  ],
  'a close that commits nothing, after the first record failed': [
    'passes',
    () => stopped(release(hold(member(AUTOMATIC), 0).write('a').deliver('a'), true)).state(committed(null)),
  ],
  'a commit that goes further in another partition than the failed record': [
    'passes',
    () => {
      const tale = failed();
      for (const value of 'xy') tale.write(value, { partition: 1 }).deliver(value);
      return commit(tale, '1').state(committed('2', 1));
    },
  ],
  'another group commits past a failed record': [
    'passes',
    () =>
      stranger()
        .call('consumer.commit', { on: 'd', offsets: to(3) })
        .state({ ...committed('3'), group: 'other' }),
  ],

  'a handler that is never released': ['passes', () => commit(holding(member({})), '1')],
  'a handler throws at the last record of a batch, which is skipped': [
    'CONS-106',
    () => release(batch(hold(three(), 1), 'a', 'b'), true).deliver('c'),
  ],
  'a handler returns at one record and throws at the next, which comes again': [
    'passes',
    () => release(hold(release(holding(member({}))), 2).deliver('c'), true).deliver('c'),
  ],
  'a hold that is released before its record comes fails no record': [
    'passes',
    () => release(hold(three(), 1).deliver('a'), true).deliver('b').deliver('c'),
  ],
  'a hold at a record that has gone by fails no record': [
    'passes',
    () => release(hold(three().deliver('a'), 0).deliver('b'), true).deliver('c'),
  ],
  'a commit before the held record comes may not reach it': [
    'CONS-102',
    () => release(commit(hold(three(), 2).deliver('a'), '2').deliver('b').deliver('c')),
  ],
  'a commit after a handler has returned must cover its record': [
    'CONS-102',
    () => commit(release(holding(member({}))), '1'),
  ],
  'a failed record comes again only once': ['CONS-101', () => commit(failed().deliver('b'), '2').deliver('b')],
};
