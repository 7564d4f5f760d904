import { topic } from '../stories/admin.ts';
import { assign, at, committed, direct, group, member, receive, two } from '../stories/consumer.ts';
import { ERROR, FAILS, SLOW, story } from '../story.ts';

const three = (options) => member(options).write('a').write('b').write('c');
const rebalance = (tale) =>
  tale.event('revoked', { handle: 'c', partitions: [at(0)] }).event('assigned', { handle: 'c', partitions: [at(0)] });
const seek = (tale, offset, how) => tale.call('consumer.seek', { on: 'c', offsets: { ...at(0), offset } }, how);
const steer = (verb) => (tale, how) => tale.call(`consumer.${verb}`, { on: 'c', partitions: at(0) }, how);
const [pause, resume] = [steer('pause'), steer('resume')];
const change = (tale, how, partition, answer) =>
  tale.call('consumer.assign', { on: 'c', change: how, partitions: at(partition) }, answer);
const wide = () => direct('earliest', story({ partitions: 2 }).write('a').write('b', { partition: 1 }));
const answer = (tale) => tale.complete(tale.last);
const loses = (event) => () =>
  two()
    .event(event, { handle: 'c', partitions: [at(0)] })
    .deliver('a');
const atEnd = (before, options) =>
  before
    .consumer({ protocol: 'direct', ...options })
    .call('consumer.assign', { on: 'c', partitions: { ...at(0), start: 'latest' } });
const openTransaction = () => story().write('a', { transaction: 'x' }).write('b');
const ending = (tale, transaction = 'x') => tale.control('broker.end', { transaction, outcome: 'commit' });
const HEADERS = ['x', 'y'].map((key) => ({ key, value: '' }));
const reordered = (capabilities) =>
  member({}, { capabilities }).write('a', { headers: HEADERS }).deliver('a', { headers: HEADERS.toReversed() });
const runsAs = (protocol, tale) => receive(tale, []).state(group({ c: [0] }, { protocol }));

export default {
  'a delivery after a revocation': ['CONS-009', loses('revoked')],
  'a delivery after a loss': ['CONS-009', loses('lost')],
  'a delivery from outside a whole assignment': ['CONS-009', () => assign(two(), 'c', 1).deliver('a')],
  'a delivery after an assignment that only adds': [
    'passes',
    () =>
      two()
        .event('assigned', { handle: 'c', partitions: [at(1)] })
        .deliver('a'),
  ],
  'a member that is given its partition again may go on': [
    'passes',
    () => assign(two().deliver('a'), 'c', 0).deliver('b'),
  ],
  'a delivery from a partition that was not read': ['CONS-101', () => two().deliver('a', { partition: 5 })],
  'a changed value with the right timestamp': ['CONS-012', () => two().deliver('a', { value: '?', timestamp: '1' })],
  'a partition that was added': ['passes', () => change(wide(), 'add', 1).deliver('a').deliver('b')],
  'a partition that was replaced': ['CONS-002', () => change(wide(), 'replace', 1).deliver('b').deliver('a')],
  'a partition that was removed': [
    'CONS-002',
    () =>
      change(change(wide(), 'add', 1), 'remove', 0)
        .deliver('b')
        .deliver('a'),
  ],
  'a removal that failed': ['passes', () => change(wide(), 'remove', 0, FAILS).deliver('a')],
  'a removal moves no position': [
    'CONS-101',
    () => answer(change(wide().deliver('a'), 'remove', 0, SLOW).deliver('a')),
  ],
  'a start at an offset': ['CONS-101', () => direct(1, story().write('a').write('b')).deliver('a')],

  'the old position while a seek is in flight': [
    'passes',
    () => answer(seek(three(), 2, SLOW).deliver('a')).deliver('c'),
  ],
  'the new position while a seek is in flight': [
    'passes',
    () => answer(seek(three(), 1, SLOW).deliver('b')).deliver('c'),
  ],
  'a seek may take effect after a rebalance that it overlaps': [
    'passes',
    () => answer(rebalance(seek(three(), 2, SLOW))).deliver('c'),
  ],
  'a seek may be undone by a rebalance that it overlaps': [
    'passes',
    () => answer(rebalance(seek(three(), 2, SLOW))).deliver('a'),
  ],
  'a seek that overlaps a rebalance explains no other position': [
    'CONS-101',
    () => answer(rebalance(seek(three(), 2, SLOW))).deliver('b'),
  ],
  'the old position after a seek that failed': ['passes', () => seek(three(), 2, FAILS).deliver('a')],
  'the new position after a seek that failed': ['passes', () => seek(three(), 2, FAILS).deliver('c')],
  'the old position after a first seek': ['CONS-101', () => seek(three(), 2).deliver('a')],
  'a seek is obeyed only once': ['CONS-101', () => seek(three(), 1).deliver('b').deliver('b')],
  'a seek in a partition that it does not own': ['passes', () => pause(resume(seek(story().consumer(), 1)))],
  'a seek to the end is in range': ['CONS-101', () => seek(two(), 2).deliver('a')],
  'a seek to the start is in range': [
    'CONS-101',
    () =>
      seek(three({ reset: 'latest' }), 0)
        .write('d')
        .deliver('d'),
  ],
  'a seek past the end resets': ['passes', () => seek(two(), 3).deliver('a')],
  'a seek to where the log ended then is in range': ['CONS-101', () => seek(two(), 2).write('c').deliver('a')],
  'a seek past where the log ended then resets': ['passes', () => seek(two(), 3).write('c').write('d').deliver('a')],
  'a seek below the start resets': [
    'passes',
    () =>
      seek(three({ reset: 'latest' }), 0)
        .write('d')
        .deliver('d')
        .end({ low: '1' }),
  ],
  'a seek past the end with no reset': [
    'CONS-101',
    () =>
      seek(three({ reset: 'none' }), 9)
        .write('d')
        .deliver('d'),
  ],
  'a start with no commit and no reset': ['CONS-101', () => three({ reset: 'none' }).deliver('a')],
  'deleted records may be passed over': ['passes', () => three().deliver('b').end({ low: '1' })],

  'a start at the end passes over what was there': [
    'CONS-101',
    () => atEnd(story().write('a').write('b')).deliver('b'),
  ],
  'a start at the end misses nothing that came later': [
    'CONS-101',
    () => atEnd(story()).write('a').write('b').deliver('b'),
  ],
  'a start at the end may miss what came meanwhile': [
    'passes',
    () =>
      story()
        .consumer({ protocol: 'direct' })
        .also((tale) => {
          const id = tale.start('consumer.assign', { on: 'c', partitions: { ...at(0), start: 'latest' } });
          tale.write('a').complete(id);
        })
        .write('b')
        .deliver('b'),
  ],
  'an open transaction holds the end back': [
    'passes',
    () => ending(atEnd(openTransaction(), { isolation: 'read_committed' })).deliver('a'),
  ],
  'an open transaction holds back no uncommitted reader': [
    'CONS-101',
    () => ending(atEnd(openTransaction())).deliver('a'),
  ],
  'a plain record holds the end back from nobody': [
    'CONS-101',
    () => atEnd(story().write('a'), { isolation: 'read_committed' }).deliver('a'),
  ],
  'an acknowledged send lies before the end': [
    'CONS-101',
    () => atEnd(story().producer().send('a').store('a')).deliver('a'),
  ],
  'a send with one acknowledgement may lie after the end': [
    'passes',
    () => atEnd(story().producer({ acks: 1 }).send('a').store('a')).deliver('a'),
  ],
  'an uncertain send may lie after the end': [
    'passes',
    () =>
      atEnd(story().producer().send('a', { terminal: 'possibly_sent' }, {}, { may_fail: 'any' }).store('a')).deliver(
        'a',
      ),
  ],
  'a send after the start may not be missed': [
    'CONS-101',
    () => atEnd(story().producer()).send('a').store('a').write('b').deliver('b'),
  ],
  "another transaction's end decides nothing": [
    'CONS-103',
    () => ending(member({ isolation: 'read_committed' }).write('a', { transaction: 'x' }), 'y').deliver('a'),
  ],
  'an earlier end of the same transaction decides nothing': [
    'CONS-103',
    () =>
      ending(member({ isolation: 'read_committed' }))
        .write('a', { transaction: 'x' })
        .deliver('a'),
  ],
  'a plain record behind an open transaction': [
    'CONS-103',
    () => member({ isolation: 'read_committed' }).marker('abort').write('a', { visibility: 'undecided' }).deliver('a'),
  ],

  'a batch in hand may be finished after a pause': ['passes', () => pause(two()).deliver('a')],
  'a record that came after a resume': ['passes', () => resume(pause(member())).write('a').deliver('a')],
  'a record that came after a pause that failed': ['passes', () => pause(member(), FAILS).write('a').deliver('a')],
  'a second pause forgives nothing': ['CONS-104', () => pause(pause(member()).write('a')).deliver('a')],
  'a partition that was moved while paused': ['CONS-104', () => seek(pause(two()), 1).deliver('b')],
  'a partition that was moved and then paused': ['passes', () => pause(seek(two(), 1)).deliver('b')],
  'a partition that failed to move while paused': ['passes', () => seek(pause(two()), 1, FAILS).deliver('a')],
  'a rebalance ends a pause': ['passes', () => assign(pause(member()), 'c', 0).write('a').deliver('a')],
  'a new assignment ends a pause': [
    'passes',
    () =>
      change(pause(direct('earliest')), 'replace', 0)
        .write('a')
        .deliver('a'),
  ],

  "another group's commit is no start": [
    'CONS-101',
    () => assign(two().state({ ...committed('1'), group: 'other' }), 'c', 0).deliver('b'),
  ],
  "another partition's commit is no start": [
    'CONS-101',
    () => assign(two().state(committed('1', 1)), 'c', 0).deliver('b'),
  ],
  'headers in another order, from a client that keeps their order': ['CONS-012', () => reordered(['headers.ordered'])],
  'headers in another order, from one that does not': ['passes', () => reordered([])],

  'a classic member of a group that a KIP-848 member has converted': [
    'passes',
    () => runsAs('consumer', member().consumer({ as: 'd', protocol: 'kip848' })),
  ],
  'a classic member of a converted group, where the KIP-848 member is in another group': [
    'CONS-004',
    () => runsAs('consumer', member().consumer({ as: 'd', protocol: 'kip848', group: 'other' })),
  ],
  'a classic member of a converted group, where the KIP-848 member opens only later': [
    'CONS-004',
    () => runsAs('consumer', member()).consumer({ as: 'd', protocol: 'kip848' }),
  ],
  'a classic member of a share group, beside a KIP-848 member': [
    'CONS-004',
    () => runsAs('share', member().consumer({ as: 'd', protocol: 'kip848' })),
  ],
  'a direct consumer that has joined a group, beside a KIP-848 member': [
    'CONS-004',
    () => runsAs('consumer', direct('earliest').consumer({ as: 'd', protocol: 'kip848' })),
  ],
  'a group that does not settle, where its member may give up and has': [
    'passes',
    () =>
      story()
        .call('consumer.open', { as: 'c', topics: 't' }, { expect: { may_report: 'any' } })
        .event('error', { handle: 'c', error: { ...ERROR, fatal: true } })
        .control('group.settle', { on: 'c', or_fatal: true })
        .state(topic(1))
        .state(group({}, { state: 'Empty' })),
  ],

  'a lone member need not have committed what it has received': [
    'passes',
    () => receive(two().deliver('a'), 'a').state(committed(null)),
  ],
  'a member receives a record that nobody wrote': [
    'PROTO-002 CONS-002',
    () => receive(member().store('?').deliver('?'), []),
  ],
};
