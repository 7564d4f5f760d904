import { abort, begin, begun, commit, committed, failure, place, seen, transform } from '../stories/transaction.ts';
import { ANY, ERROR, story } from '../story.ts';

const DOUBT = [{ terminal: 'possibly_sent' }, {}, { may_fail: 'any' }];
const doomed = () => begun({ capabilities: ['transactions.doomed_by_failure'] });
const rival = (tale, transactional_id = 'tx') => tale.producer({ as: 'q', transactional_id });
const replacedAndRefused = (kind) =>
  begin(rival(begun()), 'q').send('a', { terminal: 'possibly_sent', error: { kind, message: 'no' } }, {}, ANY);
const reading = () =>
  begun({ partitions: 2 })
    .consumer({ isolation: 'read_committed' })
    .event('assigned', { handle: 'c', partitions: [place, { ...place, partition: 1 }] })
    .write('a')
    .deliver('a');
const offsets = (tale, result, given) =>
  tale.call('transaction.offsets', { on: 'p', consumer: 'c', offsets: given }, { result });
const upTo = (offset, more) => ({ offsets: [{ ...place, offset }], ...more });
const group = (...ids) => ({
  kind: 'group',
  group: 'group',
  protocol: 'classic',
  state: 'Stable',
  members: ids.map((member_id) => ({ member_id, client_id: 'c', instance_id: null, epoch: null, partitions: [] })),
});

export default {
  'a record of a transaction that never ended': ['TXN-002', () => begun().send('a').store('a')],
  'a committed record that is there twice': ['TXN-002', () => commit(begun().send('a').store('a').store('a'))],
  'an uncertain send that was committed': [
    'passes',
    () =>
      commit(
        begun()
          .send('a', ...DOUBT)
          .store('a'),
      ),
  ],
  'an uncertain send that was left out': ['passes', () => commit(begun().send('a', ...DOUBT))],
  'an uncertain send that was committed twice': [
    'TXN-002',
    () =>
      commit(
        begun()
          .send('a', ...DOUBT)
          .store('a')
          .store('a'),
      ),
  ],
  'a commit that fails, and then an abort': ['TXN-002', () => abort(commit(begun().send('a').store('a'), failure))],
  'an abort that fails': [
    'TXN-002',
    () => begun().send('a').store('a').call('transaction.abort', { on: 'p' }, failure),
  ],
  'a commit that fails, and then one that succeeds': ['TXN-002', () => commit(commit(begun().send('a'), failure))],
  'a commit in doubt that left nothing': [
    'passes',
    () => commit(begun().send('a').send('b').store('a', seen(false)), failure),
  ],
  'a commit in doubt that lacks an uncertain send': [
    'passes',
    () =>
      commit(
        begun()
          .send('a')
          .store('a')
          .send('b', ...DOUBT),
        failure,
      ),
  ],
  'a commit in doubt that has a record twice': [
    'TXN-102',
    () => commit(begun().send('a').store('a').store('a'), failure),
  ],
  'a commit in doubt that lost a record': ['TXN-102', () => commit(begun().send('a').send('b').store('b'), failure)],
  'a commit after a rejected send': [
    'passes',
    () =>
      commit(
        doomed().also((tale) => {
          const id = tale.start('producer.send', { on: 'p', as: 'a', topic: 't' }, { terminal: 'failed' });
          tale.event('rejected', { operation: 'a', error: ERROR }).complete(id);
        }),
      ),
  ],
  'a commit beside a send that never ends': ['TXN-004', () => commit(doomed().send('a', null))],
  'a failed commit of sends that all succeeded': ['passes', () => commit(doomed().send('a'), failure)],
  'an abort after a failed send': ['passes', () => abort(doomed().send('a', ...DOUBT))],
  'a failed commit and an abort after a failed send': [
    'passes',
    () => abort(commit(doomed().send('a', ...DOUBT), failure)),
  ],
  'a redundant begin starts nothing': ['TXN-002', () => commit(begin(begun().send('a')))],
  'a begin after a failed commit starts another': [
    'passes',
    () =>
      commit(
        begin(commit(begun().send('a').store('a', seen(false)).marker('abort'), failure))
          .send('b')
          .store('b'),
      ),
  ],
  'a send after the end is in no transaction': ['PROD-003', () => commit(begun()).send('a')],
  'calls with no transaction': [
    'passes',
    () => offsets(abort(story().producer({ transactional_id: 'tx' }).consumer()), { offsets: [] }),
  ],

  'a producer with another ID fences nobody': [
    'passes',
    () => commit(begin(rival(begun().send('a').store('a'), 'other'), 'q')),
  ],
  'a successor that began after the commit': ['passes', () => begin(commit(rival(begun().send('a').store('a'))), 'q')],
  'a successor that failed to begin': [
    'passes',
    () => commit(rival(begun().send('a').store('a')).call('transaction.begin', { on: 'q' }, failure)),
  ],
  'a replaced transaction whose only send was reported as fenced': [
    'passes',
    () => commit(replacedAndRefused('fenced')),
  ],
  'a replaced transaction whose only send timed out': ['TXN-003', () => commit(replacedAndRefused('timeout'))],
  'a replaced transaction whose only send timed out before it left the client': [
    'passes',
    () => commit(replacedAndRefused('timeout').served('p', 'Metadata')),
  ],
  'a replaced transaction whose only send timed out after the broker had heard of it': [
    'TXN-003',
    () => commit(replacedAndRefused('timeout').served('p', 'AddPartitionsToTxn')),
  ],
  'an empty transaction that was replaced': ['passes', () => commit(begin(rival(begun()), 'q'))],
  'a replaced transaction that never ended': ['TXN-003', () => begin(rival(begun().send('a').store('a')), 'q')],
  'markers on both sides, and none between': [
    'TXN-006',
    () =>
      commit(
        begin(commit(begun().marker('abort').send('a').store('a')))
          .send('b')
          .store('b')
          .marker('commit'),
      ),
  ],

  'offsets that step over an aborted record': [
    'passes',
    () => offsets(reading().write('b', { visibility: 'aborted' }), upTo('2')),
  ],
  'offsets that step over a record': ['TXN-007', () => offsets(reading().write('b'), upTo('2'))],
  'offsets that leave a partition out': [
    'TXN-007',
    () => offsets(reading().write('b', { partition: 1 }).deliver('b'), upTo('1')),
  ],
  'offsets from before a later delivery': ['passes', () => offsets(reading().write('b'), upTo('1')).deliver('b')],
  'offsets that the scenario chose': ['passes', () => offsets(reading(), upTo('0'), { ...place, offset: 0 })],
  'offsets of a live member': [
    'passes',
    () => offsets(reading(), upTo('1', { member_id: 'm', epoch: 1 })).state(group('other', 'm')),
  ],
  'offsets of a member that is gone': [
    'TXN-007',
    () => offsets(reading(), upTo('1', { member_id: 'm', epoch: 1 })).state(group('other')),
  ],
  'offsets at no epoch': [
    'TXN-007',
    () => offsets(reading(), upTo('1', { member_id: 'm', epoch: 0 })).state(group('m')),
  ],
  'offsets with no word of the member': ['passes', () => offsets(reading(), upTo('1')).state(group())],
  'a committed offset that the transaction did not send': [
    'passes',
    () =>
      commit(transform('1'))
        .state(committed('1'))
        .state({ ...committed('7'), partition: 1 }),
  ],
  'an offset that an aborted transaction did not send': [
    'passes',
    () =>
      abort(transform('1'))
        .state(committed(null))
        .state({ ...committed('7'), partition: 1 }),
  ],
  'a commit after offsets that failed': [
    'passes',
    () => commit(reading().call('transaction.offsets', { on: 'p', consumer: 'c' }, failure)).state(committed(null)),
  ],
  'a record that is read before its commit': [
    'CONS-103',
    () =>
      commit(
        reading()
          .send('b')
          .store('b', { batch: { transactional: true } })
          .deliver('b'),
      ),
  ],
  'a record that is read while its transaction never ends': [
    'TXN-002 CONS-103',
    () =>
      reading()
        .send('b')
        .store('b', { batch: { transactional: true } })
        .deliver('b'),
  ],
};
