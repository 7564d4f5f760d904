import { race } from '../stories/concurrency.ts';
import { closedMember, direct, group, partitions, stopped } from '../stories/lifecycle.ts';
import { flushed, snapshot } from '../stories/metrics.ts';
import { client, renewing, send } from '../stories/security.ts';
import { rising, soak } from '../stories/soak.ts';
import { compacted, moved, readTwice } from '../stories/witnesses.ts';
import { ANY, FAILS, SLOW, story } from '../story.ts';

const producer = () => story().producer();
const flush = (tale, how) => tale.call('producer.flush', { on: 'p' }, how);
const reading = (options) =>
  story()
    .write('a')
    .consumer(options)
    .event('assigned', { handle: 'c', partitions: [partitions] });
const close = (tale, how) => tale.call('close', { on: 'c' }, how);
const counters = (...results) =>
  results.reduce((tale, result) => snapshot(tale, result), producer().send('a').store('a'));
const as = (actor) => (tale) => Object.assign(tale, { lane: actor && { actor, step: '1' } });
const lineOf = (tale, test) => tale.history.find(test);
const isRelease = ({ event }) => event?.event === 'released';
const isJoin = ({ kind }) => kind === 'joined';
const unanswered = (open, action, fields) => () => open().call(action, { on: 'c', ...fields }, SLOW);
const member = () => story().consumer();

/** A flush by one actor, while the send of another is accepted before it was issued or after. */
function flushBeside(isAcceptedFirst, sender = 'a') {
  const tale = producer().also(as(sender));
  const id = tale.start('producer.send', { on: 'p', as: 'x', topic: 't' });
  const accept = () => tale.event('accepted', { operation: 'x' }).complete(id);
  if (isAcceptedFirst) accept();
  flush(tale.also(as('b')), SLOW);
  if (!isAcceptedFirst) accept();
  return tale.complete(tale.last).terminal('x').store('x').also(as());
}

export default {
  'a seek of a direct consumer with no answer': ['CONS-013', unanswered(direct, 'consumer.seek')],
  'a pause of a direct consumer with no answer': ['CONS-013', unanswered(direct, 'consumer.pause', { partitions })],
  'a resume of a direct consumer with no answer': ['CONS-013', unanswered(direct, 'consumer.resume', { partitions })],
  'a seek of a member with no answer': ['CONS-014', unanswered(member, 'consumer.seek')],
  'a resume of a member with no answer': ['CONS-014', unanswered(member, 'consumer.resume', { partitions })],
  'the close of an admin handle': ['passes', () => story().call('admin.open', { as: 'c' }).also(close)],
  'a call that a crash cut short': [
    'CLIENT-102',
    () => flush(producer(), SLOW).event('crashed', { message: 'boom' }).end({ early: true }),
  ],

  'a flush that fails drains nothing': [
    'passes',
    () => flush(producer().send('a', null), FAILS).terminal('a').store('a'),
  ],
  'a send that outlives two flushes is named once': [
    'LIFE-101',
    () =>
      flush(flush(producer().send('a', null)))
        .terminal('a')
        .store('a'),
  ],
  'a send that never ends is not also unflushed': ['PROD-002', () => flush(producer().send('a', null))],
  'a send that hangs after a flush': [
    'CLIENT-101 LIFE-101',
    () =>
      Object.assign(flush(producer().send('a', null)), { last: 'c3' })
        .hang(['a'])
        .end({ early: true }),
  ],
  'a flush after a send that failed': [
    'passes',
    () => flush(producer().call('producer.send', { on: 'p', as: 'a', topic: 't' }, FAILS)),
  ],
  "a flush covers another actor's earlier send": ['LIFE-101', () => flushBeside(true)],
  "a flush need not cover another actor's send in flight": ['passes', () => flushBeside(false)],
  "a flush covers its own actor's send in flight": ['LIFE-101', () => flushBeside(false, 'b')],
  'a flush that hangs after the close': [
    'CLIENT-101',
    () =>
      flush(producer().call('close', { on: 'p' }), SLOW)
        .hang()
        .end({ early: true }),
  ],
  'a send between two closes': [
    'LIFE-102',
    () => producer().call('close', { on: 'p' }).send('a').store('a').call('close', { on: 'p' }),
  ],

  'records after the close': ['LIFE-015', () => stopped(close(reading()).deliver('a'))],
  'records after the stream ended': ['LIFE-015', () => close(stopped(reading()).deliver('a'))],
  'a stream whose end the adapter never reports': ['PROTO-001', () => close(member())],
  'a stream that a crash kept from ending': [
    'CLIENT-102',
    () => close(member()).producer().event('crashed', { message: 'boom' }).end({ early: true }),
  ],
  'a close that failed owes nothing': ['passes', () => close(reading(), FAILS).deliver('a')],
  'a direct consumer owes no end of its stream': ['passes', () => close(direct())],
  'a member that left others behind': ['passes', () => closedMember().state(group('other'))],

  'counters at zero': ['passes', () => counters({ requests: 0, responses: 0 }, { requests: 0, client_id: 'p' })],
  'a negative counter': ['METRICS-002', () => counters({ requests: 1, responses: -1 })],
  'fewer requests than earlier responses': ['METRICS-002', () => counters({ responses: 2 }, { requests: 1 })],
  'as many requests as earlier responses': ['passes', () => counters({ responses: 2 }, { requests: 2, responses: 3 })],
  'counters that are no longer given': ['passes', () => counters({ requests: 2, responses: 2 }, { latency_mean: 1 })],
  ...Object.fromEntries(
    ['records_sent', 'records_failed', 'responses'].map((name) => [
      `a fall of ${name}`,
      ['METRICS-002', () => counters({ [name]: 2 }, { [name]: 1 })],
    ]),
  ),
  'snapshots that overlap have no order': [
    'passes',
    () => {
      const tale = producer();
      const ids = [0, 1].map(() => tale.start('producer.metrics', { on: 'p' }));
      return tale.complete(ids[0], { requests: 2 }).complete(ids[1], { requests: 1 });
    },
  ],
  'a snapshot that fails': ['passes', () => producer().call('producer.metrics', { on: 'p' }, FAILS)],
  'counts after a later send': ['passes', () => snapshot(flushed().send('b').store('b'), { records_sent: 0 })],
  'counts before a later send': ['METRICS-003', () => snapshot(flushed(), { records_sent: 0 }).send('b').store('b')],
  'counts after a flush that failed': ['passes', () => snapshot(flush(flushed(), FAILS), { records_sent: 0 })],
  'counts during a flush': [
    'passes',
    () => {
      const tale = flush(flushed(), SLOW);
      const id = tale.last;
      return snapshot(tale, { records_sent: 0 }).complete(id);
    },
  ],
  "counts leave out failed sends and other producers'": [
    'passes',
    () =>
      snapshot(
        flush(
          flushed()
            .send('b', { terminal: 'possibly_sent' }, {}, ANY)
            .producer({ as: 'q' })
            .send('c', {}, { on: 'q' })
            .store('c'),
        ),
        { records_sent: 1 },
      ),
  ],

  'actors that were never released': ['CONCUR-001', () => race().without(isRelease)],
  'actors that were released twice': ['CONCUR-001', () => race().event('released', { barrier: 'g' })],
  'actors that were never joined': ['CONCUR-001', () => race().without(isJoin)],
  'actors that were joined twice': [
    'CONCUR-001',
    () => race().add('harness', 'joined', { step: '3', name: 'g', completed: [] }),
  ],
  'actors beside those of another name': [
    'passes',
    () =>
      race({ completed: ['b', 'a'] })
        .event('released', { barrier: 'h' })
        .add('harness', 'joined', { step: '3', name: 'h', completed: [] }),
  ],
  'actors that were released before they came': [
    'CONCUR-001',
    () =>
      race()
        .also(({ history }) => history.splice(5, 0, { ...history.find(isRelease) }))
        .also((tale) => tale.without((line) => line === tale.history.findLast(isRelease))),
  ],
  'actors that a crash kept from joining': [
    'CLIENT-102',
    () => race().without(isJoin).event('crashed', { message: 'boom' }).end({ early: true }),
  ],
  'actors that a crash kept from completing': [
    'CLIENT-102',
    () => race({ completed: [], answeredLate: true }).event('crashed', { message: 'boom' }).end({ early: true }),
  ],
  'actors that completed under other names': [
    'CONCUR-002',
    () => race().also((tale) => Object.assign(lineOf(tale, isJoin), { completed: ['a', 'c'] })),
  ],

  'a refused send without acknowledgements claims nothing of security': [
    'PROD-003',
    () => send('wrong_password', 'acknowledged', { acks: 0 }),
  ],
  'a refused send that is acknowledged and absent': ['SEC-101 PROD-003', () => send('wrong_password', 'acknowledged')],
  'a refused send that got through twice': [
    'SEC-101',
    () => send('wrong_password', 'possibly_sent').store('a').store('a'),
  ],
  'a refused send that never ends': [
    'PROD-002',
    () => client('wrong_host').producer({ client: 'wrong' }).send('a', null),
  ],
  'a refused send that got through and never ends': [
    'SEC-101 PROD-002',
    () => client('wrong_host').producer({ client: 'wrong' }).send('a', null).store('a'),
  ],
  'a good client beside a refused one': [
    'passes',
    () => client('wrong_host').producer({ client: 'wrong', as: 'q' }).producer().send('a').store('a'),
  ],
  'a client too briefly busy to need a second login': ['passes', () => renewing([false, false])],
  'a client that reconnects, and promises no renewal': ['passes', () => renewing([false, false, false], [])],
  'a refused admin that lists topics': [
    'SEC-101',
    () =>
      client('untrusted_ca')
        .call('admin.open', { as: 'a', client: 'wrong' })
        .call('admin.list_topics', { on: 'a' }, { result: { topics: [] } }),
  ],
  'a refused client that closes': ['passes', () => client('wrong_host').call('close', { on: 'wrong' })],
  'a refused client that hangs': [
    'CLIENT-101',
    () => client('wrong_host').call('client.ready', { on: 'wrong' }, SLOW).hang().end({ early: true }),
  ],
  'a refused consumer that only stops': ['passes', () => stopped(client('wrong_host').consumer({ client: 'wrong' }))],

  'growth outside a soak': ['passes', () => Object.assign(soak('files', rising(99)), { soak: undefined })],
  'growth in a short soak': ['passes', () => soak('files', rising(99).slice(1))],
  'growth in a soak with a stretch that was not sampled': [
    'passes',
    () => soak('files', rising(99)).without(({ files }) => files === 20 + 198),
  ],
  'growth of the peaks alone': [
    'passes',
    () =>
      soak('files', rising(99)).also(({ history }) => {
        for (const [index, line] of history.filter(({ kind }) => kind === 'usage').entries())
          if (index % 2 === 1) line.files = 20;
      }),
  ],

  'witnesses that differ on a large value': [
    'WITNESS-101',
    () => readTwice({ record: { value: { sha256: 'ab'.repeat(32), size: 9000 }, key: { base64: '/w==' } } }),
  ],
  'witnesses that list the replicas in sync in another order': [
    'passes',
    () => readTwice({ topic: { partitions: [{ partition: 0, leader: 1, replicas: [1, 2], isr: [2, 1] }] } }),
  ],
  'a witness that finds no topic': ['WITNESS-101', () => readTwice({ topic: { partitions: null } })],
  'a witness that reads another generation': ['WITNESS-101', () => readTwice({ record: { generation: 1 } })],
  'a second witness that read no state': [
    'WITNESS-101',
    () => readTwice({ cluster: null, topic: null, committed: null }),
  ],
  'a second witness that left no line': ['WITNESS-101', () => readTwice().without(({ kind }) => kind === 'witnessed')],
  'watermarks that differ where only records moved': [
    'WITNESS-101',
    () => readTwice({ range: { high: '2' } }, { moved: moved({ offsets: ['0'] }), before: compacted }),
  ],

  'a refused consumer gets nothing of what another receives': [
    'passes',
    () =>
      reading()
        .call('client.open', { as: 'wrong', connect_with: 'wrong_host' })
        .consumer({ as: 'd', client: 'wrong' })
        .deliver('a'),
  ],
  'a flush after a send that was rejected, and then a hang': [
    'CLIENT-101',
    () => {
      const tale = producer();
      const id = tale.start('producer.send', { on: 'p', as: 'a', topic: 't' }, ANY);
      flush(tale.event('rejected', { operation: 'a', error: FAILS.error }).complete(id));
      return tale.call('producer.flush', { on: 'p' }, SLOW).hang().end({ early: true });
    },
  ],
};
