import { assign, at, commit, committed, member, two } from '../stories/consumer.ts';
import { story as faultStory } from '../stories/faults.ts';
import { ANY, ERROR, FAILS, SLOW, story } from '../story.ts';

const four = (options, setting) => [...'abcd'].reduce((tale, name) => tale.write(name), member(options, setting));
const automatic = () => four({ auto_commit: 100 });
const underFault = () =>
  assign(faultStory().write('a').write('b').consumer({ auto_commit: 100 }), 'c', 0)
    .deliver('a')
    .arm()
    .request();
const to = (offset, partition = 0) => ({ ...at(partition), offset });
const start = (tale, offsets, how = SLOW) => tale.call('consumer.commit', { on: 'c', offsets }, how);
const seek = (tale, offset, partition) => tale.call('consumer.seek', { on: 'c', offsets: to(offset, partition) });
const close = (tale, offset) =>
  tale.event('stopped', { handle: 'c' }).call('close', { on: 'c' }).state(committed(offset));
const ends = (tale, offset) => tale.complete(tale.last).state(committed(offset));
const revoke = (tale) => tale.event('revoked', { handle: 'c', partitions: [at(0)] });
/** A second member takes the partition over, and starts at this record. */
const heir = (tale, value, options) =>
  assign(tale.consumer({ as: 'd', ...options }), 'd', 0).deliver(value, { handle: 'd' });
const overlapping = (offset) => {
  const tale = four();
  const ids = [1, 2].map((each) => start(tale, to(each)).last);
  for (const id of ids) tale.complete(id);
  return ids.reduce((told, about) => told.state(committed(offset), { about }), tale);
};
const awaited = (met) =>
  automatic()
    .deliver('a')
    .control('broker.await', { committed: 'c' }, { met })
    .state(committed(met ? '1' : null));
function inTransaction(consumers, how) {
  const tale = four().deliver('a').consumer({ as: 'other' }).producer({ transactional_id: 'tx' });
  tale.call('transaction.begin', { on: 'p' });
  for (const consumer of [consumers].flat())
    tale.call('transaction.offsets', { on: 'p', consumer }, { result: { offsets: [to('1')] } });
  return tale.call('transaction.commit', { on: 'p' }, how);
}
const wide = () => four({ auto_commit: 100 }, { partitions: 2 }).write('e', { partition: 1 });

export default {
  'of commits that overlap, the first may win': ['passes', () => overlapping('1')],
  'of commits that overlap, one must win': ['CONS-003', () => overlapping('3')],
  'an earlier commit may not win': ['CONS-003', () => commit(commit(four(), '1', to(1)), '1', to(2))],
  'a later commit may not win': ['CONS-003', () => commit(commit(four(), '2', to(1)), '2', to(2))],
  'an automatic commit may replace an explicit one': ['passes', () => commit(automatic().deliver('a'), '1', to(3))],
  'an automatic commit may replace an explicit one after a seek': [
    'passes',
    () => commit(seek(automatic(), 2), '2', to(3)),
  ],
  'an automatic commit explains only a position': ['CONS-003', () => commit(automatic().deliver('a'), '2', to(3))],
  'only an automatic commit explains a position': ['CONS-003', () => commit(four().deliver('a'), '1', to(3))],
  "another partition's offset": [
    'CONS-003',
    () => commit(four({}, { partitions: 2 }), '2', [to(1), to(2, 1)]).state(committed('2', 1)),
  ],
  'a commit may cover what came while it was in flight': [
    'passes',
    () => ends(start(four().deliver('a')).deliver('b').deliver('c'), '2'),
  ],
  'a commit need not cover a partition that went meanwhile': [
    'passes',
    () => ends(revoke(start(four().deliver('a'))), null),
  ],
  'a commit need not cover a partition that was assigned afresh meanwhile': [
    'passes',
    () => ends(assign(start(four().deliver('a')), 'c', 0), null),
  ],
  'a commit passes over nothing in a partition that was assigned afresh meanwhile': [
    'CONS-102',
    () => ends(assign(start(four().deliver('a')), 'c', 0), '3'),
  ],
  'a commit covers a partition that went later': ['CONS-003', () => revoke(commit(four().deliver('a'), null))],
  'a commit does not cover what came later': ['CONS-102', () => commit(four().deliver('a'), '2').deliver('b')],
  'a commit with nothing delivered may be of nothing': ['passes', () => commit(four(), null)],
  'a commit with nothing delivered may pass over nothing': ['CONS-102', () => commit(four(), '2')],
  'a commit after a seek may be of the new position': [
    'passes',
    () => commit(seek(four().deliver('a').deliver('b'), 0), '0'),
  ],
  'a commit after a seek may leave the old offset': [
    'passes',
    () => commit(seek(commit(four().deliver('a'), '1'), 0), '1'),
  ],
  'a commit after a rebalance may be of nothing': ['passes', () => commit(assign(four().deliver('a'), 'c', 0), null)],
  'a close that commits all that was delivered': ['passes', () => close(automatic().deliver('a'), '1')],
  'a close that commits too little': ['CONS-102', () => close(automatic().deliver('a').deliver('b'), '1')],
  'a close that commits too much': ['CONS-102', () => close(automatic().deliver('a'), '2')],
  'a close after its member gave up commits nothing': [
    'passes',
    () =>
      close(
        assign(
          story().call('consumer.open', { as: 'c', topics: 't', auto_commit: 100 }, { expect: { may_report: 'any' } }),
          'c',
          0,
        )
          .write('a')
          .deliver('a')
          .event('error', { handle: 'c', error: { ...ERROR, fatal: true } }),
        null,
      ),
  ],
  "a close may be read after its heir's commit": [
    'passes',
    () => close(heir(automatic().deliver('a'), 'b', { auto_commit: 100 }), '2'),
  ],
  'a close may not commit past its heir': [
    'CONS-102',
    () => close(heir(automatic().deliver('a'), 'b', { auto_commit: 100 }), '3'),
  ],
  'a close may not commit for an heir that never does': [
    'CONS-102',
    () => close(heir(automatic().deliver('a'), 'b'), '2'),
  ],
  'a close in the middle of a join may commit nothing': [
    'passes',
    () => close(automatic().deliver('a').served('c', 'SyncGroup'), null),
  ],
  'a close long after a join must commit': [
    'CONS-003',
    () => close(automatic().deliver('a').served('c', 'SyncGroup').wait(1000), null),
  ],
  'a close under a fault may commit nothing': ['passes', () => close(underFault(), null).release()],
  'a close under a fault may not commit too much': ['CONS-102', () => close(underFault(), '2').release()],
  'a close with nothing delivered': ['passes', () => close(automatic(), '3')],
  'a close without automatic commits': ['passes', () => close(four().deliver('a'), null)],
  'a close covers a partition that it gave up on its way': [
    'CONS-003',
    () =>
      ends(revoke(automatic().deliver('a').event('stopped', { handle: 'c' }).call('close', { on: 'c' }, SLOW)), null),
  ],
  'automatic commits that come': ['passes', () => awaited(true)],
  'automatic commits that never come': ['CONS-102', () => awaited(false).consumer({ as: 'd' }).end({ early: true })],

  'an heir starts at the latest commit': ['CONS-101', () => heir(commit(commit(four(), '1', to(1)), '2', to(2)), 'b')],
  'an heir starts at the latest commit, though it went back': [
    'passes',
    () => heir(commit(commit(four(), '2', to(2)), '1', to(1)), 'b'),
  ],
  'an heir may start at a commit that crossed its assignment': [
    'passes',
    () => commit(assign(four().consumer({ as: 'd' }), 'd', 0), '2', to(2)).deliver('c', { handle: 'd' }),
  ],
  'an heir may start before a commit that crossed its assignment': [
    'passes',
    () => commit(assign(four().consumer({ as: 'd' }), 'd', 0), '2', to(2)).deliver('a', { handle: 'd' }),
  ],
  'an heir may not start at a later commit': ['CONS-101', () => commit(heir(four(), 'c'), '2', to(2))],
  "an heir starts at the environment's commit": [
    'passes',
    () =>
      heir(
        story()
          .write('a')
          .write('b')
          .control('broker.commit', { offsets: to(1) })
          .state(committed('1')),
        'b',
      ),
  ],
  'an heir may not start at a later commit of the environment': [
    'CONS-101',
    () =>
      heir(two(), 'b')
        .control('broker.commit', { offsets: to(1) })
        .state(committed('1')),
  ],
  'a commit that was in range when it was made': [
    'CONS-101',
    () =>
      assign(commit(four().consumer({ as: 'd' }).write('e').write('f'), '5', to(5)), 'd', 0).deliver('a', {
        handle: 'd',
      }),
  ],
  'an heir may start at an automatic commit': ['passes', () => heir(automatic().deliver('a').deliver('b'), 'c')],
  'an heir may not start past an automatic commit': ['CONS-101', () => heir(automatic().deliver('a'), 'c')],
  'an heir may not start past what was delivered by then': [
    'CONS-101',
    () => heir(automatic().deliver('a'), 'c').deliver('b'),
  ],
  "an heir may not start at another group's automatic commit": [
    'CONS-101',
    () => heir(seek(automatic().deliver('a'), 1), 'b', { group: 'other' }),
  ],
  "an heir may not start at another partition's automatic commit": [
    'CONS-101',
    () =>
      heir(seek(four({ auto_commit: 100 }, { partitions: 2 }).write('e', { partition: 1 }).deliver('e'), 1, 1), 'b'),
  ],
  'an heir may start as far as was ever delivered': [
    'passes',
    () => heir(seek(automatic().deliver('a').deliver('b').deliver('c'), 0).deliver('a'), 'd'),
  ],
  'an heir may start where an automatic committer was sent': ['passes', () => heir(seek(automatic(), 2), 'c')],
  'an heir may not start where it was sent later': ['CONS-101', () => seek(heir(automatic(), 'c'), 2)],
  'an heir may not start where a member was only sent': ['CONS-101', () => heir(seek(four(), 2), 'c')],
  'an heir may not start at what was only delivered': ['CONS-101', () => heir(four().deliver('a'), 'b')],
  'an heir may start at a position whose commit failed': [
    'passes',
    () => heir(start(four().deliver('a'), null, FAILS), 'b'),
  ],
  'an heir may not start past a position whose commit failed': [
    'CONS-101',
    () => heir(start(four().deliver('a'), null, FAILS).deliver('b'), 'c'),
  ],
  'an heir may start at an offset whose commit failed': ['passes', () => heir(start(four(), to(2), FAILS), 'c')],
  'an heir may not start at an offset that was overwritten': [
    'CONS-101',
    () => heir(commit(start(four(), to(2), FAILS), '1', to(1)), 'c'),
  ],
  'a failed commit does not bring back an earlier one': [
    'CONS-101',
    () => heir(start(commit(commit(four(), '3', to(3)), '1', to(1)), to(2), FAILS), 'd'),
  ],
  'an heir may start at a commit that is still in flight': [
    'passes',
    () => {
      const tale = start(four().deliver('a'), null, { ...SLOW, expect: ANY });
      const id = tale.last;
      return heir(tale, 'b').event('failed', { id, error: ERROR });
    },
  ],
  'an heir may start at a transaction in doubt': ['passes', () => heir(inTransaction('c', FAILS), 'b')],
  "an heir may not start at another member's transaction in doubt": [
    'CONS-101',
    () => heir(inTransaction('other', FAILS), 'b'),
  ],
  'a close may cover what came before it gave its partition up': [
    'passes',
    () =>
      ends(
        revoke(automatic().deliver('a').call('close', { on: 'c' }, SLOW).deliver('b')).event('stopped', {
          handle: 'c',
        }),
        '2',
      ),
  ],
  "an heir may not start at another topic's automatic commit": [
    'CONS-101',
    () =>
      automatic()
        .producer()
        .send('e', {}, { topic: 'u' })
        .store('e', { topic: 'u', offset: '0' })
        .event('assigned', { handle: 'c', partitions: [{ topic: 'u', partition: 0 }] })
        .deliver('e')
        .also((tale) => heir(tale, 'b')),
  ],

  'an explicit commit that leaves no offset': ['CONS-003', () => commit(four(), null, to(1))],
  "another group's automatic commit explains nothing": [
    'CONS-003',
    () => commit(heir(four(), 'a', { group: 'other', auto_commit: 100 }), '1', to(3)),
  ],
  'a later delivery explains no automatic commit': ['CONS-003', () => commit(automatic(), '1', to(3)).deliver('a')],
  "another partition's delivery explains no automatic commit": [
    'CONS-003',
    () => commit(wide().deliver('e'), '1', to(3)),
  ],
  'a commit in the middle of a join may not report what it did not store': [
    'CONS-003',
    () => commit(four().deliver('a').served('c', 'SyncGroup'), null),
  ],
  'a close in the middle of a join may leave an older commit': [
    'passes',
    () => close(automatic().deliver('a').deliver('b').served('c', 'JoinGroup'), '1'),
  ],
  'a close before a fault must commit': [
    'CONS-003',
    () =>
      close(assign(faultStory().write('a').consumer({ auto_commit: 100 }), 'c', 0).deliver('a'), null)
        .wait(5000)
        .arm()
        .request()
        .release(),
  ],
  'a close that fails need not commit': [
    'passes',
    () =>
      automatic()
        .deliver('a')
        .event('stopped', { handle: 'c' })
        .call('close', { on: 'c' }, FAILS)
        .state(committed(null)),
  ],
  'a close is not excused by an error that comes after it has begun': [
    'CONS-003',
    () => {
      const tale = story().call(
        'consumer.open',
        { as: 'c', topics: 't', auto_commit: 100 },
        { expect: { may_report: 'any' } },
      );
      assign(tale, 'c', 0).write('a').deliver('a').call('close', { on: 'c' }, SLOW);
      return ends(tale.event('error', { handle: 'c', error: ERROR }).event('stopped', { handle: 'c' }), null);
    },
  ],
  'a close may not commit what its heir delivers only later': [
    'CONS-102',
    () => heir(close(automatic().deliver('a'), '2'), 'c', { auto_commit: 100 }),
  ],
  'a close may not leave the offset of the member before it': [
    'CONS-102',
    () => {
      const tale = heir(story().write('a').write('b'), 'a', { auto_commit: 100 }).consumer({ auto_commit: 100 });
      return close(assign(tale, 'c', 0).deliver('b'), '1');
    },
  ],
  "a close may not commit another member's position in another partition": [
    'CONS-102',
    () => {
      const tale = assign(wide().deliver('a').deliver('b').consumer({ as: 'd', auto_commit: 100 }), 'd', 1);
      return close(tale.deliver('e', { handle: 'd' }), '1');
    },
  ],
  'a commit of one partition, while another is assigned and delivers': [
    'passes',
    () => {
      const tale = assign(story({ partitions: 2 }).consumer().write('a').write('e', { partition: 1 }), 'c', 0);
      start(tale.deliver('a')).event('assigned', { handle: 'c', partitions: [at(1)] });
      return ends(tale.deliver('e'), '1');
    },
  ],
  'automatic commits that come in only one of two partitions': [
    'CONS-102',
    () =>
      wide()
        .deliver('a')
        .deliver('e')
        .control('broker.await', { committed: 'c' }, { met: false })
        .state(committed(null))
        .state(committed('1', 1))
        .end({ early: true }),
  ],
  "a wait for one member's commits says nothing of another's": [
    'passes',
    () =>
      heir(automatic().deliver('a'), 'a', { group: 'other' })
        .control('broker.await', { committed: 'c' })
        .state(committed('1')),
  ],

  'a close may not commit what its heir is sent back to deliver': [
    'CONS-102',
    () =>
      assign(close(automatic().deliver('a'), '2').consumer({ as: 'd', auto_commit: 100 }), 'd', 0)
        .call('consumer.seek', { on: 'd', offsets: to(1) })
        .deliver('b', { handle: 'd' }),
  ],
  'a commit after a seek may leave the old offset, though another commit has failed since': [
    'passes',
    () => commit(seek(start(commit(four().deliver('a'), '1'), to(0), FAILS), 0), '1'),
  ],
  "an heir may start at a transaction in doubt that has two members' offsets": [
    'passes',
    () => heir(inTransaction(['other', 'c'], FAILS), 'b'),
  ],
};
