import { abort, begin, begun, commit, committed, place, transform } from '../stories/transaction.ts';
import { ANY, ERROR, SLOW } from '../story.ts';

const TIMED_OUT = { terminal: 'possibly_sent', error: { kind: 'timeout', message: 'no' } };
const SECOND = { ...place, partition: 1 };
const replace = (tale) => begin(tale.producer({ as: 'q', transactional_id: 'tx' }), 'q');
const timesOut = (tale) => tale.send('a', TIMED_OUT, {}, ANY);
const ONGOING = { kind: 'transaction', transactional_id: 'tx', state: 'Ongoing' };

/** The member has both partitions, and has delivered `a` from the first. `b` comes after it. */
const reading = () =>
  begun({ partitions: 2 })
    .consumer()
    .event('assigned', { handle: 'c', partitions: [place, SECOND] })
    .write('a')
    .write('b')
    .deliver('a');
const carry = (tale, ...offsets) =>
  tale.call('transaction.offsets', { on: 'p', consumer: 'c' }, { result: { offsets } });
const seek = (tale) => tale.call('consumer.seek', { on: 'c', offsets: { ...place, offset: 0 } });

/** `during` happens while the call that adds this offset is in flight. */
function carryWhile(during, offset) {
  const tale = reading().call('transaction.offsets', { on: 'p', consumer: 'c' }, SLOW);
  const id = tale.last;
  return during(tale).complete(id, { offsets: [{ ...place, offset }] });
}
const turn = (event) => (tale) => tale.event(event, { handle: 'c', partitions: [place] });

export default {
  'a replaced transaction whose only send was rejected': [
    'passes',
    () => {
      const tale = replace(begun());
      const id = tale.start('producer.send', { on: 'p', as: 'a', topic: 't' }, ANY);
      return commit(tale.event('rejected', { operation: 'a', error: ERROR }).complete(id));
    },
  ],
  'a replaced transaction whose only send timed out after it was produced': [
    'TXN-003',
    () => commit(timesOut(replace(begun())).served('p', 'Produce')),
  ],
  'a replaced transaction of a producer that the broker heard of only in its last one': [
    'passes',
    () => commit(timesOut(replace(begin(commit(begun().served('p', 'AddPartitionsToTxn')))))),
  ],
  'a replaced transaction with an acknowledged send that the broker never heard of': [
    'TXN-003',
    () => commit(timesOut(replace(begun())).send('b').served('p', 'Metadata')),
  ],
  'a replaced transaction with a send that never ends': [
    'TXN-004 TXN-003',
    () => commit(replace(begun()).send('a', null).served('p', 'Metadata')),
  ],
  "a transaction that is still open, while another ID's has begun": [
    'TXN-001',
    () => {
      const tale = commit(begun().send('a').store('a'));
      const about = tale.last;
      return begin(tale.producer({ as: 'q', transactional_id: 'other' }), 'q').state(ONGOING, { about });
    },
  ],

  'offsets that include a record which came during the call': [
    'passes',
    () => carryWhile((tale) => tale.deliver('b'), '2'),
  ],
  'offsets that include a record which came after the call': [
    'TXN-007',
    () => carryWhile((tale) => tale, '2').deliver('b'),
  ],
  'offsets of a partition that was revoked during the call': ['passes', () => carryWhile(turn('revoked'), '1')],
  'offsets that leave out a partition which was lost': ['passes', () => carry(turn('lost')(reading()))],
  'offsets that leave out a partition which was assigned again': ['TXN-007', () => carry(turn('assigned')(reading()))],
  'offsets that leave out a partition which has delivered since a seek': [
    'TXN-007',
    () => carry(seek(reading()).deliver('a')),
  ],
  'offsets that leave out a partition which has delivered nothing since a seek': [
    'passes',
    () => carry(seek(reading())),
  ],
  'an abort leaves each of two partitions its own offset': [
    'passes',
    () => {
      const tale = reading().write('c', { partition: 1 }).deliver('c');
      const both = [committed(null), { ...committed('0'), partition: 1 }];
      carry(tale, { ...place, offset: '1' }, { ...SECOND, offset: '1' });
      for (const fact of both) tale.state(fact, { phase: 'before' });
      abort(tale);
      return both.reduce((told, fact) => told.state(fact), tale);
    },
  ],
  'an abort whose earlier offset was not read': [
    'passes',
    () => abort(Object.assign(transform('1'), { states: [] })).state(committed('1')),
  ],
};
