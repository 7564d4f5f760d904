import { assign, at, commit, committed, direct, member, two } from '../stories/consumer.ts';
import * as transaction from '../stories/transaction.ts';
import { story } from '../story.ts';

const revoke = (tale, event = 'revoked') => tale.event(event, { handle: 'c', partitions: [at(0)] });
const regain = (tale) => assign(tale, 'c', 0);
const read = () => two().deliver('a');

/** The topic is deleted and made again, and the environment writes these records to the new log. */
function recreate(tale, ...values) {
  const old = tale.records;
  const range = { kind: 'range', witness: 'wire', ...at(0), low: '0' };
  const rangeOf = (generation, { length }) => ({
    ...range,
    generation,
    high: String(length),
    last_stable: String(length),
  });
  tale.add('environment', 'deleted', { topics: ['t'] }).records = [];
  for (const value of values) tale.write(value, { generation: 1 });
  const ranges = [rangeOf(0, old), rangeOf(1, tale.records)];
  tale.records.unshift(...old);
  const { end } = tale;
  tale.end = (ending) => {
    end.call(tale, ending).observations.splice(0, 1, ...ranges);
    tale.history.at(-1).observations++;
    return tale;
  };
  return tale;
}
const five = (tale) => [...'abcde'].reduce((told, value) => told.write(value).deliver(value), tale);

/** A member with the transactional ID `own` has read two records, and then a transaction of the ID `tx` is aborted. */
function aborted(own) {
  const tale = assign(story().write('a').write('b').write('x').consumer({ transactional_id: own }), 'c', 0);
  return transaction.abort(transaction.begin(tale.producer({ transactional_id: 'tx' }).deliver('a').deliver('b')));
}

/** A member has read two records, and then commits a transaction of its own. */
function ended(how) {
  const tale = assign(story().write('a').write('b').write('x').consumer({ transactional_id: 'tx' }), 'c', 0);
  return transaction.commit(
    transaction.begin(tale.producer({ transactional_id: 'tx' }).deliver('a').deliver('b')),
    how,
  );
}

export default {
  'a member starts over once its own transaction is aborted': ['passes', () => aborted('tx').deliver('a')],
  'a member goes on though its own transaction was aborted': ['CONS-101', () => aborted('tx').deliver('x')],
  'a member goes on though its own transaction was aborted, and commits the next': [
    'CONS-101',
    () => transaction.commit(transaction.begin(aborted('tx').deliver('x'))),
  ],
  "a member goes on once another's transaction is aborted": ['passes', () => aborted(null).deliver('x')],
  "a member starts over as another's transaction is aborted": ['CONS-101', () => aborted(null).deliver('a')],
  'a member that gets a partition straight back keeps its position': [
    'passes',
    () => regain(revoke(read())).deliver('b'),
  ],
  'a member that had lost it keeps its position': ['passes', () => regain(revoke(read(), 'lost')).deliver('b')],
  'a member that gets it straight back starts over': ['passes', () => regain(revoke(read())).deliver('a')],
  'a position that is kept through two rebalances': [
    'passes',
    () => regain(revoke(regain(revoke(read())))).deliver('b'),
  ],
  'a kept position excuses no skip': ['CONS-101', () => regain(revoke(read().write('x'))).deliver('x')],
  'a position that is kept though another member had the partition': [
    'CONS-101',
    () => regain(assign(revoke(read()).consumer({ as: 'd' }), 'd', 0)).deliver('b'),
  ],
  'a position that is kept while another member had another partition': [
    'passes',
    () => regain(assign(revoke(read()).consumer({ as: 'd' }), 'd', 1)).deliver('b'),
  ],
  'a position that is kept while another group had the partition': [
    'passes',
    () => regain(assign(revoke(read()).consumer({ as: 'd', group: 'other' }), 'd', 0)).deliver('b'),
  ],
  'a position that is kept, where another member had the partition long before': [
    'passes',
    () =>
      regain(
        revoke(
          regain(assign(story().consumer({ as: 'd' }), 'd', 0).consumer())
            .write('a')
            .write('b')
            .deliver('a'),
        ),
      ).deliver('b'),
  ],
  'a position that is kept though an offset was committed in between': [
    'CONS-101',
    () =>
      regain(
        revoke(read())
          .control('broker.commit', { offsets: { ...at(0), offset: 0 } })
          .state(committed('0')),
      ).deliver('b'),
  ],
  'a position that is kept past an earlier commit': [
    'passes',
    () => regain(revoke(commit(read(), '0', { ...at(0), offset: 0 }))).deliver('b'),
  ],

  'a direct consumer starts over in a topic that is made again': [
    'passes',
    () => recreate(five(direct('earliest')), 'x').deliver('x'),
  ],
  'a member starts over in a topic that is made again': [
    'passes',
    () => recreate(five(member()), 'x', 'y').deliver('x').deliver('y'),
  ],
  'it starts over only once': ['CONS-101', () => recreate(five(member()), 'x').deliver('x').deliver('x')],
  'it skips a record of the new log': ['CONS-101', () => recreate(five(member()), 'x', 'y').deliver('y')],
  'it starts at the end of the new log, as its policy says': [
    'passes',
    () => recreate(five(member({ reset: 'latest' })), 'x', 'y').deliver('y'),
  ],
  'it goes on at its old offset, since it cannot know': ['passes', () => recreate(read(), 'x', 'y').deliver('y')],
  'it delivers a record of the old log that it still held': [
    'passes',
    () => recreate(read(), 'x', 'y').deliver('b').deliver('x'),
  ],
  'it delivers what neither log has': ['CONS-012', () => recreate(read(), 'x').deliver('x', { value: 'invented' })],
  'it commits its old position into the new log': ['passes', () => commit(recreate(five(member()), 'x'), '5')],
  'it commits its old position after it has read the new log': [
    'CONS-102',
    () => commit(recreate(five(member()), 'x').deliver('x'), '5'),
  ],
  'a new member is not held to an offset of the old log': [
    'passes',
    () => assign(recreate(commit(read(), '1'), 'x', 'y').consumer({ as: 'd' }), 'd', 0).deliver('x', { handle: 'd' }),
  ],

  'a member goes on once its own transaction has committed': ['passes', () => ended().deliver('x')],
  'a member starts over though its own transaction has committed': ['CONS-101', () => ended().deliver('a')],
  'a member starts over once the commit of its own transaction has failed': [
    'passes',
    () => ended(transaction.failure).deliver('a'),
  ],
  'a member goes on once the commit of its own transaction has failed, since that may have been stored': [
    'passes',
    () => ended(transaction.failure).deliver('x'),
  ],
  "an heir starts after a member's own transaction": [
    'passes',
    () => assign(ended().consumer({ as: 'd' }), 'd', 0).deliver('x', { handle: 'd' }),
  ],
  "an heir starts after a member's own transaction that was aborted": [
    'CONS-101',
    () => assign(aborted('tx').consumer({ as: 'd' }), 'd', 0).deliver('x', { handle: 'd' }),
  ],
  'a position that is kept, where another member has the partition later': [
    'passes',
    () => assign(revoke(regain(revoke(read())).deliver('b')).consumer({ as: 'd' }), 'd', 0),
  ],
  'a position that is kept, and committed later': ['passes', () => commit(regain(revoke(read())).deliver('b'), '2')],
  'a member that keeps one partition through a rebalance goes on in it': [
    'passes',
    () => {
      const tale = member({}, { partitions: 2 }).write('a').write('b').deliver('a');
      return assign(tale.event('revoked', { handle: 'c', partitions: [at(1)] }), 'c', 0, 1).deliver('b');
    },
  ],
};
