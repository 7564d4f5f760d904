import {
  assign,
  at,
  committed,
  direct,
  drain,
  group,
  member,
  pair,
  receive,
  settle,
  two,
} from '../stories/consumer.ts';
import { ANY, ERROR, story } from '../story.ts';

const erring = () => assign(story().call('consumer.open', { as: 'c', topics: 't' }, { expect: ANY }), 'c', 0);
const error = (tale, fatal) => tale.event('error', { handle: 'c', error: { ...ERROR, fatal } });
const waitFor = (tale, fields, how) => tale.control('receive', { on: 'c', ...fields }, how);
const sent = (terminal, fields) => member().producer().send('a', terminal, fields, ANY);
const both = () => pair().write('a').write('b', { partition: 1 });
const together = (tale, records, how) => tale.control('receive', { on: ['c', 'd'], records }, how);
const wide = () => member({}, { partitions: 2 });
const ends = (tale, range, partition = 0) => tale.state({ kind: 'watermarks', ...at(partition), range });
const drainTo = (tale, low, high, last_stable = high) =>
  ends(tale.control('drain', { on: 'c' }), { low, high, last_stable });
const redelivered = () => assign(two().deliver('a'), 'c', 0).deliver('a');
const OWNERS = { c: [0], d: [1] };
const commitIn = (expect) =>
  waitFor(
    two().deliver('a'),
    { records: 'a', commit: true },
    {
      expect,
      during(tale, step) {
        const commit = () => tale.issue({ command: 'consumer.commit', handle: 'c', offsets: null }, step);
        tale.event('failed', { id: commit(), error: ERROR });
        const about = commit();
        tale.complete(about).state(committed('1'), { about });
      },
    },
  );

/** One record is written in the step, and `during` tells what comes of it. */
const trickle = (tale, during, { met = true, on = 'c' } = {}) =>
  tale.control(
    'broker.trickle',
    { on, as: 'drop', topic: 't' },
    {
      met,
      during(told, step) {
        const records = [{ operation: 'drop1', ...at(0), offset: told.nextOffset() }];
        told.add('environment', 'written', { step, begun: told.history.length, records }).store('drop1');
        during?.(told);
      },
    },
  );
const dropped = (tale) => tale.deliver('drop1');

export default {
  'a wait that was called met too soon': ['CONS-001', () => receive(two().deliver('a'), ['a', 'b']).deliver('b')],
  'a record from before the previous wait': ['CONS-001', () => receive(receive(two().deliver('a'), 'a'), 'a')],
  'an acknowledged send is owed': ['CONS-001', () => receive(sent({}).store('a'), 'a')],
  'an uncertain send is not owed': ['passes', () => receive(sent({ terminal: 'possibly_sent' }).store('a'), 'a')],
  'a send that was acknowledged after the wait is not owed': [
    'passes',
    () => receive(sent(null).store('a'), 'a').terminal('a'),
  ],
  'a further copy is not owed': ['passes', () => receive(sent({}).store('a').store('a').deliver('a'), 'a')],
  'a send that looks like another is not owed': [
    'passes',
    () => receive(sent({}, { value: 'x' }).send('b', {}, { value: 'x' }).store('x').store('x'), 'a'),
  ],
  'records that are none of those expected': [
    'CONS-002 CONS-001',
    () => receive(two().write('c').deliver('a'), ['b', 'c'], { met: false }).end({ early: true }),
  ],
  'a record that is tolerated': ['passes', () => waitFor(two().deliver('a').deliver('b'), { records: 'b', also: 'a' })],
  'a delivery that is wrong already is not also unexpected': [
    'CONS-101',
    () => receive(two().deliver('a', { offset: '9' }), []),
  ],
  'a record that nobody wrote': ['PROTO-002 CONS-002', () => receive(member().store('?').deliver('?'), [])],
  'a record that comes again after a seek': [
    'CONS-002',
    () =>
      receive(
        two()
          .deliver('a')
          .call('consumer.seek', { on: 'c', offsets: { ...at(0), offset: 0 } })
          .deliver('a'),
        'a',
      ),
  ],
  'a record that comes again after a rebalance': ['passes', () => waitFor(redelivered(), { records: 'a' })],
  'the same, where the client must have committed it': [
    'CONS-002',
    () => waitFor(redelivered(), { records: 'a' }, { expect: { no_repeats: true } }),
  ],
  "another group's delivery excuses nothing": [
    'CONS-002',
    () =>
      receive(
        assign(
          assign(two().consumer({ as: 'd', group: 'other' }), 'd', 0).deliver('a', { handle: 'd' }),
          'c',
          0,
        ).deliver('a'),
        [],
      ),
  ],
  'a record that members between them did not expect': [
    'CONS-008',
    () => together(both().deliver('a').deliver('b', { handle: 'd' }), 'a'),
  ],
  'members that between them deliver nothing': [
    'CONS-001',
    () => together(both(), ['a', 'b'], { met: false }).end({ early: true }),
  ],
  'a shared commit that stops at the last record': [
    'CONS-008',
    () => together(both().deliver('a'), 'a').state(committed('0')),
  ],
  'a shared commit in a partition with no records': [
    'passes',
    () => together(both().deliver('a'), 'a').state(committed(null, 1)),
  ],
  'an error that was waited for': ['passes', () => waitFor(error(erring()), { error: true })],
  'an error that never came': ['CONS-001', () => waitFor(erring(), { error: true })],
  'an error from before the previous wait': ['CONS-001', () => waitFor(receive(error(erring()), []), { error: true })],
  'an error in place of records': [
    'passes',
    () => waitFor(error(erring().write('a')), { records: 'a', or_error: true }),
  ],
  'a fatal error in place of records': [
    'passes',
    () => waitFor(error(erring().write('a'), true), { records: 'a', or_fatal: true }),
  ],
  'an error that is not fatal in place of records': [
    'CONS-001',
    () => waitFor(error(erring().write('a')), { records: 'a', or_fatal: true }),
  ],
  'an error and the end of the stream in place of records': [
    'passes',
    () => waitFor(error(erring().write('a')).event('stopped', { handle: 'c' }), { records: 'a', or_fatal: true }),
  ],
  'neither an error nor records': ['CONS-001', () => waitFor(erring().write('a'), { records: 'a', or_error: true })],
  'an error that stands for no records': ['CONS-001', () => receive(error(erring().write('a')), 'a')],
  "a wait's commit that may fail at first": ['passes', () => commitIn({ may_fail_first: 'any' })],
  "a wait's commit that may not fail": ['CLIENT-001', () => commitIn({})],

  'a trickle that is delivered': ['passes', () => receive(trickle(member(), dropped), [])],
  'a trickle that one of two consumers delivers': ['passes', () => trickle(pair(), dropped, { on: ['c', 'd'] })],
  'a trickle that is never delivered': [
    'CONS-001',
    () => trickle(pair(), undefined, { met: false, on: ['c', 'd'] }).end({ early: true }),
  ],
  'a trickle that is delivered afterwards': ['CONS-001', () => dropped(trickle(member()))],
  'a trickle after an earlier delivery': ['CONS-001', () => trickle(member().write('a').deliver('a'))],
  'a trickle beside a delivery from elsewhere': [
    'CONS-001',
    () => trickle(wide().write('b', { partition: 1 }), (tale) => assign(tale.deliver('b'), 'c', 0, 1)),
  ],
  'a write beside a trickle is not tolerated': [
    'CONS-002',
    () => receive(trickle(member(), dropped).write('a').deliver('a'), []),
  ],

  'a drain that is delivered afterwards': ['CONS-001', () => drain(two()).deliver('a').deliver('b')],
  'a drain by another member': [
    'passes',
    () => drain(assign(member().write('a').consumer({ as: 'd' }), 'd', 0).deliver('a', { handle: 'd' })),
  ],
  'a drain by another group': [
    'CONS-001',
    () =>
      drain(assign(member().write('a').consumer({ as: 'd', group: 'other' }), 'd', 0).deliver('a', { handle: 'd' })),
  ],
  'a drain asks nothing of other consumers': [
    'passes',
    () => drain(member().consumer({ as: 'd', group: 'other' }).write('a').deliver('a')),
  ],
  'a drain counts the first delivery': [
    'passes',
    () => assign(drain(member().write('a').deliver('a')), 'c', 0).deliver('a'),
  ],
  'a record is missed in one drain only': ['CONS-001', () => drainTo(drainTo(drain(two()), '0', '1'), '0', '2')],
  'a drain starts at the low watermark': ['passes', () => drainTo(two(), '2', '2')],
  'a committed reader drains what is stable': [
    'passes',
    () => drainTo(member({ isolation: 'read_committed' }).write('a'), '0', '1', '0'),
  ],
  'an uncommitted reader drains everything': [
    'CONS-001',
    () => drainTo(member().write('a', { visibility: 'aborted' }), '0', '1', '0'),
  ],
  'a drain of a partition that is gone': ['passes', () => ends(two().control('drain', { on: 'c' }), null)],
  'a drain of a delivery that is no record': ['CONS-101 CONS-001', () => drain(two().deliver('a', { offset: '9' }))],
  'a direct consumer drains only its own partitions': [
    'CONS-001',
    () =>
      story({ partitions: 3 })
        .write('a')
        .write('b', { partition: 1 })
        .consumer({ protocol: 'direct', topics: [] })
        .call('consumer.assign', { on: 'c', partitions: [at(0), at(2)] })
        .also((tale) => ends(drainTo(tale, '0', '1'), { low: '0', high: '1', last_stable: '1' }, 1)),
  ],

  'a direct consumer that has joined a group': [
    'CONS-004',
    () => receive(direct('earliest'), []).state(group({ c: [0] })),
  ],
  'an empty group has no protocol to judge': [
    'passes',
    () => receive(member(), []).state(group({}, { protocol: 'consumer' })),
  ],
  "another group's protocol": [
    'passes',
    () => receive(member(), []).state(group({ c: [0] }, { protocol: 'consumer', group: 'other' })),
  ],
  "the protocol of a consumer that the wait isn't on": [
    'passes',
    () => receive(member().consumer({ as: 'd', protocol: 'kip848' }), []).state(group({ c: [0] })),
  ],
  'a settled group and a bystander': [
    'passes',
    () => settle(pair().consumer({ as: 'e', group: 'other' }), group(OWNERS), true),
  ],
  'members with one ID': [
    'CONS-007',
    () => settle(pair().event('assigned', { handle: 'd', partitions: [at(1)], member_id: 'c' }), group(OWNERS), false),
  ],
  'members that give no ID': [
    'passes',
    () =>
      settle(
        ['c', 'd'].reduce((tale, handle) => tale.event('assigned', { handle, partitions: [] }), pair()),
        group(OWNERS),
        true,
      ),
  ],
  'a group that is unstable is judged no further': [
    'CONS-005',
    () => settle(pair(), group({ c: [] }, { state: 'Empty' }), false),
  ],
  'a member too few is judged no further': ['CONS-007', () => settle(pair(), group({ c: [0] }), false)],
  'nothing is assigned': ['CONS-006', () => settle(pair([1, 0], []), group({ c: [], d: [] }), false)],
  'partitions in any order': ['passes', () => settle(pair([1, 0], []), group({ c: [1, 0], d: [] }), true)],
  'a member that says it owns what another does': [
    'CONS-010',
    () => settle(pair([0, 1], [1]), group({ c: [], d: [1, 0] }), false),
  ],
  'a member that is not the one in the group': ['CONS-010', () => settle(pair(), group({ c: [0], e: [1] }), false)],
  ...Object.fromEntries(
    ['revoked', 'lost'].map((event) => [
      `a member whose partition was ${event} before the group settled`,
      ['passes', () => settle(pair([0, 1]).event(event, { handle: 'c', partitions: [at(1)] }), group(OWNERS), true)],
    ]),
  ),
  'a member that keeps its ID when it gives a partition up': [
    'CONS-007',
    () => settle(pair().event('revoked', { handle: 'c', partitions: [] }), group({ c: [0, 1] }), false),
  ],
  "a wait's commits, of which one consumer's last fails": [
    'CLIENT-001',
    () =>
      together(pair(), [], {
        expect: { may_fail_first: 'any' },
        during(tale, step) {
          const commit = (handle) => tale.issue({ command: 'consumer.commit', handle, offsets: null }, step);
          tale.event('failed', { id: commit('c'), error: ERROR }).complete(commit('d'));
        },
      }),
  ],
};
