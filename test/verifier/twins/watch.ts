import { holding as acquired, decide, PLACE } from '../stories/share.ts';
import {
  beating,
  closedProducer,
  fetching,
  idling,
  joining,
  keeping,
  lose,
  member,
  pipelining,
  refusedWith,
  retrying,
  settled,
  story,
  throttled,
} from '../stories/watch.ts';

const producing = (options, api, asked) => story().producer(options).served('p', api, { asked });

/** Five records of 100 bytes are stored as one batch. */
function batched(batch_size) {
  const tale = story().producer({ batch_size });
  for (const name of 'abcde') {
    const value = name.repeat(100);
    tale.send(name, {}, { value }).store(value, { batch: { base_offset: '0' } });
  }
  return tale;
}

export default {
  'WIRE-101': [
    (bad) => producing({}, 'Produce', { acks: bad ? 1 : -1 }),
    (bad) => producing({ acks: 1 }, 'Produce', { acks: bad ? 0 : 1 }),
    (bad) =>
      producing({ transactional_id: 'tx', transaction_timeout: 900 }, 'InitProducerId', {
        transaction_timeout: bad ? 60_000 : 900,
      }),
    (bad) => fetching({ isolation: 'read_committed' }, { isolation: bad ? 'read_uncommitted' : 'read_committed' }),
    (bad) => fetching({}, { max_wait: bad ? 101 : 100 }),
    (bad) => fetching({ fetch_max_bytes: 1000 }, { max_bytes: bad ? 1001 : 1000 }),
    (bad) => fetching({ partition_max_bytes: 1 }, { partition_max_bytes: bad ? 2 : 1 }),
    (bad) => joining({}, { session_timeout: bad ? 30_000 : 45_000 }),
    (bad) => joining({ max_poll_interval: 9000 }, { rebalance_timeout: bad ? 300_000 : 9000 }),
    (bad) => joining({ instance_id: 'one' }, { instance_id: bad ? null : 'one' }),
    (bad) =>
      joining({ cooperative: true }, { assignors: bad ? ['range', 'cooperative-sticky'] : ['cooperative-sticky'] }),
    (bad) => joining({ assignor: 'roundrobin' }, { assignors: [bad ? 'range' : 'RoundRobinAssigner'] }),
    (bad) => acquired({ max_records: 5 }).served('m', 'ShareFetch', { asked: { max_records: bad ? 500 : 5 } }),
    (bad) =>
      decide(acquired(), bad ? 'accept' : 'reject').served('m', 'ShareAcknowledge', {
        asked: { rejected: [`${PLACE.partition}@0`] },
      }),
    (bad) =>
      decide(acquired(), 'reject').served('m', 'ShareAcknowledge', { asked: bad ? undefined : { rejected: ['0@0'] } }),
    (bad) => batched(bad ? 299 : 300),
    (bad) => pipelining(2, bad ? 3 : 2),
  ],
  'WIRE-102': [
    (bad) => beating(beating(member(), 1000).wait(bad ? 4100 : 3900), 1000),
    (bad) => beating(member(), 1000).wait(bad ? 4100 : 3900),
    (bad) => {
      const told = member().served('c', 'Heartbeat', { errors: [27] });
      return beating(bad ? told : told.served('c', 'JoinGroup'), 5000);
    },
    (bad) => {
      const told = member()
        .arm({ api: 'Heartbeat', fault: 'error', code: 22 })
        .request({ api: 'Heartbeat', client_id: 'c' })
        .release();
      return (bad ? told : told.served('c', 'JoinGroup')).wait(5000);
    },
  ],
  'WIRE-103': [
    // A stalled join is no cause for an eviction, and one that is dropped may be.
    (bad) =>
      lose(
        member()
          .arm({ api: 'JoinGroup', fault: bad ? 'stall' : 'drop_reply' })
          .request({ api: 'JoinGroup' })
          .release(),
      ),
    (bad) => {
      const tale = settled(member()).wait(500);
      return (bad ? tale : tale.consumer({ as: 'd' })).served('c', 'JoinGroup');
    },
    (bad) => beating(member(), bad ? 16_000 : 10_000).event('revoked', { handle: 'c', partitions: [PLACE] }),
    (bad) => {
      const tale = story().call('client.open', { as: 'brief', ...(!bad && { connect_with: 'short_sessions' }) });
      return settled(member({ client: 'brief' }, tale))
        .wait(500)
        .served('c', 'JoinGroup');
    },
  ],
  'WIRE-104': [
    (bad) => retrying({ retry_backoff: 400 }, 6, bad ? 590 : 600),
    (bad) => retrying({}, bad ? 8 : 7, 100),
    (bad) => {
      const tale = story()
        .producer({ retry_backoff: 400 })
        .arm({ api: 'Produce', fault: 'error', code: 20, times: 4 })
        .send('a', null);
      for (let count = 0; count < 4; count++)
        tale
          .wait(bad ? 5 : 400)
          .request({ api: 'Produce', client_id: 'p' })
          .reply();
      return tale.release().terminal('a').store('a');
    },
  ],
  'WIRE-105': (bad) =>
    story()
      .producer()
      .served('p', 'Metadata', { count: bad ? 211 : 210, span: 1000 }),
  'WIRE-106': [
    (bad) => retrying({}, 10, 3000, [6]).also((tale) => bad || tale.served('p', 'Metadata', { at: 1000, until: 1001 })),
    (bad) =>
      member({ auto_commit: 100 }).served('c', 'OffsetCommit', { count: 5, span: bad ? 2000 : 1999, errors: [16] }),
    (bad) =>
      member({ session_timeout: 45_000 }).served('c', 'ListOffsets', {
        count: 9,
        span: bad ? 6000 : 5999,
        errors: [6],
      }),
  ],
  'WIRE-107': (bad) => throttled(bad ? 10 : 2000),
  'WIRE-108': (bad) =>
    closedProducer()
      .wait(bad ? 1600 : 1400)
      .served('p', 'Metadata'),
  'LIFE-103': [
    (bad) => keeping(closedProducer(), bad ? 1 : 0),
    ...['thread', 'timer', 'other'].map(
      (kind) => (bad) => closedProducer().end({ active: bad ? [{ kind, name: 'left' }] : [] }),
    ),
    (bad) =>
      bad
        ? closedProducer().event('crashed', { message: 'late' }).end({ early: true })
        : closedProducer().end({ active: [] }),
  ],
  'CLIENT-104': [
    (bad) => idling(story().producer(), 6, bad ? 400 : 340),
    // Fetches from a deleted topic excuse the CPU time only while they go on.
    (bad) => idling(member({}).served('c', 'Fetch', { count: 900, until: bad ? 500 : 9000, errors: [3] }), 6, 900),
    (bad) =>
      idling(member({}), 6, 900).served('c', 'Fetch', { count: 900, at: bad ? 7000 : 0, until: 9000, errors: [3] }),
  ],
  'CLIENT-105': [
    (bad) => refusedWith([], { kind: 'other', code: bad ? 6 : 90, fatal: true }),
    (bad) => refusedWith([29], { kind: bad ? 'timeout' : 'authorization' }),
  ],
};
