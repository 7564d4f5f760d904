import { race } from '../stories/concurrency.ts';
import { committed, member, receive, two } from '../stories/consumer.ts';
import { configured, moved, readTwice } from '../stories/witnesses.ts';
import { ANY, ERROR, SLOW, story } from '../story.ts';

// What the harness or the adapter claims, where the history shows otherwise.

const producer = () => story().producer();
const flushing = (fields) => producer().call('producer.flush', { on: 'p', ...fields }, SLOW);
const overdue = (tale, waited, { id = tale.last, operations = [], since = tale.time } = {}) =>
  tale.wait(waited).add('harness', 'overdue', { id, operations, since }).end({ early: true });
const later = (tale, action, fields) => tale.also((told) => told.step(action, fields));
const pending = () => producer().send('a', null, { wait: false });
const awaitCommits = (tale, how) => tale.control('broker.await', { committed: 'c' }, how);
const early = { early: true };
const vanished = (before) => readTwice({ record: null }, { moved: moved({ offsets: ['0'] }), before });
const doubtful = (topic) => (tale) => tale.send('b', { terminal: 'possibly_sent' }, { topic }, ANY);

/** The witnesses' reads end 100 ms after the last acknowledgement, and took this long. */
const readsTook = (duration) =>
  vanished((tale) => tale.wait(100)).also(({ history }) =>
    Object.assign(history.findLast(({ kind }) => kind === 'operation').operation, { duration }),
  );

export default {
  'a call that is overdue after its answer': [
    'HARNESS-001',
    () => overdue(producer().call('producer.flush', { on: 'p' }), 30_000),
  ],
  'a call that is overdue before its bound': ['HARNESS-001', () => overdue(flushing(), 29_949)],
  'a call that is overdue at its bound, but for rounding': ['CLIENT-101', () => overdue(flushing(), 29_950)],
  'a call that is overdue from before it was issued': [
    'HARNESS-001',
    () => overdue(flushing(), 100, { since: -30_000 }),
  ],
  'a call whose answer came only after it was overdue': [
    'CLIENT-101',
    () =>
      flushing()
        .hang()
        .also((tale) => tale.complete(tale.last))
        .end(early),
  ],
  'a call that a later step waits for less long': [
    'CLIENT-101',
    () => overdue(later(flushing({ as: 'f', wait: false }), 'await', { operation: 'f', within: 1000 }), 1000),
  ],
  'a call that a later step may leave pending': [
    'HARNESS-001',
    () =>
      overdue(
        later(flushing({ as: 'f', wait: false }), 'await', { operation: 'f', within: 1000, may_pend: true }),
        1000,
      ),
  ],
  'a call beside a short wait for another': [
    'HARNESS-001',
    () => overdue(later(flushing({ as: 'f', wait: false }), 'await', { operation: 'g', within: 1000 }), 1000),
  ],
  'a send that a receive waits for less long': [
    'CLIENT-101',
    () => overdue(later(pending(), 'receive', { on: 'c', records: 'a', within: 1000 }), 1000, { operations: ['a'] }),
  ],
  'a send that an acquire waits for less long': [
    'CLIENT-101',
    () => overdue(later(pending(), 'acquire', { on: 'm', records: 'a', within: 1000 }), 1000, { operations: ['a'] }),
  ],
  'a send that is overdue after its terminal': [
    'HARNESS-001',
    () => overdue(pending().terminal('a'), 30_000, { operations: ['a'] }),
  ],
  "a send that is overdue under another's call": [
    'HARNESS-001',
    () => overdue(pending(), 30_000, { id: 'c2', operations: ['a'] }),
  ],
  "the harness's own call, overdue before the usual bound": [
    'HARNESS-001',
    () => producer().also((tale) => overdue(tale, 1000, { id: tale.issue({ command: 'close', handle: 'p' }) })),
  ],
  'a wait that was given up before its bound': [
    'HARNESS-001',
    () => two().control('receive', { on: 'c', records: 'a', within: '31s' }, { met: false }).end(early),
  ],
  'a wait that was called vain, though its records came': [
    'HARNESS-001',
    () => receive(two().deliver('a'), 'a', { met: false }).end(early),
  ],

  'automatic commits that the broker has': ['passes', () => awaitCommits(two().deliver('a')).state(committed('1'))],
  'automatic commits that are called met, and that the broker lacks': [
    'HARNESS-001',
    () => awaitCommits(two().deliver('a').deliver('b')).state(committed('1')),
  ],
  'automatic commits that are called met, and were never read': ['HARNESS-001', () => awaitCommits(two().deliver('a'))],
  "automatic commits that are called met by another group's offset": [
    'HARNESS-001',
    () => awaitCommits(two().deliver('a')).state({ ...committed('1'), group: 'other' }),
  ],
  'automatic commits that are called missing, and that the broker has': [
    'HARNESS-001',
    () => awaitCommits(two().deliver('a'), { met: false }).state(committed('1')).end(early),
  ],
  'a record that came early in the wait, and was never committed': [
    'CONS-102',
    () =>
      awaitCommits(two(), { met: false, during: (tale) => tale.deliver('a') })
        .state(committed(null))
        .end(early),
  ],
  'a record that came late in the wait, and had no time to be committed': [
    'HARNESS-001',
    () =>
      awaitCommits(two(), { met: false, during: (tale) => tale.wait(31_000).deliver('a') })
        .state(committed(null))
        .end(early),
  ],
  'a record that came as the wait was met': [
    'passes',
    () => awaitCommits(member().write('a'), { during: (tale) => tale.deliver('a').wait(100) }),
  ],

  'a log that is said to have moved, with nothing to move it': ['WITNESS-101', () => vanished()],
  'a log that moved under retention': ['passes', () => vanished(configured({ 'retention.ms': 1 }))],
  'a log that moved in an external cluster': [
    'passes',
    () => vanished((tale) => Object.assign(tale, { environment: { driver: 'external' } })),
  ],
  'a log that moved after an uncertain send': ['passes', () => vanished(doubtful('t'))],
  'a log that moved after an uncertain send to another topic': ['WITNESS-101', () => vanished(doubtful('u'))],
  'a log with a transaction that moved': [
    'passes',
    () => vanished((tale) => tale.also(({ records }) => Object.assign(records[0].batch, { transactional: true }))),
  ],

  'a barrier that is released twice': ['CONCUR-001', () => race().event('released', { barrier: 'g' })],
  'a barrier that is released twice in a run that ends early': [
    'CONCUR-001',
    () =>
      race()
        .event('released', { barrier: 'g' })
        .without(({ kind }) => kind === 'joined')
        .end(early),
  ],

  'a send that is overdue after its rejection': [
    'HARNESS-001',
    () => {
      const tale = producer();
      const id = tale.start('producer.send', { on: 'p', as: 'a', topic: 't' }, ANY);
      return overdue(tale.event('rejected', { operation: 'a', error: ERROR }).complete(id), 30_000, {
        id,
        operations: ['a'],
      });
    },
  ],
  'a send that is overdue and was never made': ['HARNESS-001', () => overdue(pending(), 30_000, { operations: ['b'] })],
  'one record of a call that a receive waits for less long': [
    'CLIENT-101',
    () => {
      const tale = producer();
      const id = tale.start('producer.send', { on: 'p', as: 'all', topic: 't', wait: false, records: [{ as: 'a' }] });
      later(tale.event('accepted', { operation: 'a' }).complete(id), 'receive', {
        on: 'c',
        records: 'a',
        within: 1000,
      });
      return overdue(tale, 1000, { id, operations: ['a'] });
    },
  ],
  'a wait that is said to have begun before the step before it ended': [
    'HARNESS-001',
    () =>
      two()
        .wait(20_000)
        .pulse()
        .control('receive', { on: 'c', records: 'a', within: '31s' }, { met: false })
        .also(({ history }) => Object.assign(history.at(-1), { since: 0 }))
        .end(early),
  ],

  'a log that moved in reads which began before a send was acknowledged': ['passes', () => readsTook(500)],
  'a log that is said to have moved in reads which began after the last acknowledgement': [
    'WITNESS-101',
    () => readsTook(50),
  ],
  'a header key that the second witness reads only up to its NUL': [
    'passes',
    () =>
      readTwice(
        { record: { headers: [{ key: 'h', value: '1' }] } },
        { sent: { headers: [{ key: 'h\0tail', value: '1' }] } },
      ),
  ],
};
