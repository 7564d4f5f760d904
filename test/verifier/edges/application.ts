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
import { at, committed } from '../stories/consumer.ts';
import { holding, member, release, story } from '../stories/watch.ts';

const LONG = () => member({});
const commitPosition = (tale, offset) => tale.call('consumer.commit', { on: 'c' }).state(committed(offset));
const exit = { code: 0, signal: null, killed: false, orphans: false, stderr: '' };
const further = (changes) =>
  story()
    .producer()
    .add('harness', 'process', { name: 'app', change: 'ended', exit: { ...exit, ...changes } });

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
};
