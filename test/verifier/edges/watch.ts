import {
  beating,
  closedProducer,
  fetching,
  holding,
  idling,
  keeping,
  lose,
  member,
  pipelining,
  refusedWith,
  release,
  retrying,
  SHORT,
  settled,
  stopped,
  story,
  throttled,
} from '../stories/watch.ts';
import { ERROR, FAILS } from '../story.ts';

const withOptions = (tale, native) => {
  for (const { command } of tale.history) if (command?.native) command.native = native;
  return tale;
};
const weakAcks = () =>
  story()
    .producer()
    .served('p', 'Produce', { asked: { acks: 1 } });
const PROMISING = () => member(SHORT, story('group.background_heartbeats'));
const dropped = (tale) => tale.arm({ fault: 'drop_reply' }).request().release();
const joiningUnder = (code, api = 'JoinGroup') => {
  const tale = member().arm({ api: 'SyncGroup', fault: 'error', code });
  const client_id = tale.history.findLast(({ command }) => command?.handle === 'c').command.client_id;
  return tale
    .served('c', api, { count: 900, until: tale.time + 1000 })
    .request({ api: 'SyncGroup', client_id })
    .reply()
    .wait(1000)
    .release();
};
const burstAfter = (fault, count, pause = 0) =>
  member()
    .arm({ api: 'Fetch', fault })
    .request({ api: 'Fetch' })
    .wait(10_000)
    .release()
    .wait(pause)
    .served('c', 'FindCoordinator', { count, span: 500 });
const refreshing = (metadata_max_age) =>
  story().producer({ metadata_max_age }).served('p', 'Metadata', { count: 900, span: 1000 });
const openingSessions = (tale) =>
  tale
    .call('share.open', { as: 's', topics: 't' })
    .served('s', 'ShareFetch', { count: 900, span: 1000, errors: [122] });
const inProcess = (tale) =>
  tale.also(({ history }) =>
    Object.assign(
      history.findLast(({ command }) => command?.handle === 'c'),
      { process: 'app' },
    ),
  );
const change = (tale, name) => tale.add('harness', 'process', { name: 'app', change: name });
const TIMER = { active: [{ kind: 'timer', name: 'Timeout' }] };

const growing = (...limits) =>
  limits.reduce(
    (tale, limit) => tale.served('c', 'Fetch', { asked: { partition_max_bytes: limit } }),
    fetching({ partition_max_bytes: 1 }, { partition_max_bytes: 1 }),
  );

const toldTwice = (code) =>
  member()
    .served('c', 'Heartbeat', { errors: [code], count: 25, span: 5000 })
    .served('c', 'Heartbeat', { errors: [code] });

/** The broker takes up the first request, and then stands still until `answered`. The others were already on their way. */
const refusedLate = (answered) =>
  member({ auto_commit: 100 }).also((tale) =>
    tale.served('c', 'OffsetCommit', { count: 5, span: 3000, errors: [16], answered: tale.time + answered }),
  );

const refusing = (tale) => tale.served('c', 'OffsetCommit', { count: 5, span: 3000, errors: [16] });
const committing = () => member({ auto_commit: 100 });
const stalling = () => committing().arm({ api: 'OffsetCommit' }).request({ api: 'OffsetCommit' });
const pausing = () => committing().stop({ node: 1, how: 'pause' });

export default {
  'five refusals that the adversary kept from the client': ['passes', () => refusing(stalling()).reply().release()],
  'five refusals after the adversary let its answers go': ['WIRE-106', () => refusing(stalling().reply().release())],
  'five refusals before the adversary held an answer': [
    'WIRE-106',
    () => refusing(committing()).wait(1).arm().request().reply().release(),
  ],
  'five refusals while a lookup may be waiting at a paused broker': ['passes', () => refusing(pausing()).restore()],
  'five refusals while another broker is down': ['WIRE-106', () => refusing(committing().stop({ node: 1 })).restore()],
  'five refusals that a paused broker gave all at once': ['passes', () => refusedLate(1001)],
  'five refusals that went on for two seconds after a slow first one': ['WIRE-106', () => refusedLate(1000)],
  "other acks, as the subject's own option says": ['passes', () => withOptions(weakAcks(), { acks: 1 })],
  'other acks, where an option is about something else': [
    'WIRE-101',
    () => withOptions(weakAcks(), { 'linger.ms': 10 }),
  ],
  'a fetch that waits for less than it may': ['passes', () => fetching({}, { max_wait: 20 })],
  'any fetch limit, where the scenario sets none': ['passes', () => fetching({}, { max_bytes: 2 ** 30 })],
  "a partition's limit that doubles from one fetch to the next": ['passes', () => growing(2, 4)],
  "a partition's limit that doubles, where the log has close fetches out of order": ['passes', () => growing(4, 2)],
  "a partition's limit that is four times as large long before it is twice as large": [
    'WIRE-101',
    () =>
      growing(4)
        .wait(1000)
        .served('c', 'Fetch', { asked: { partition_max_bytes: 2 } }),
  ],
  "a partition's limits that are only each other's doubles": ['WIRE-101', () => growing(4, 8)],
  'a commit that nobody asked for': ['WIRE-101', () => member().served('c', 'OffsetCommit')],
  'a commit by a member that commits by itself': [
    'passes',
    () => member({ auto_commit: 100 }).served('c', 'OffsetCommit'),
  ],
  'a commit that nobody asked for, after a fetch out of range': [
    'passes',
    () =>
      member()
        .served('c', 'Fetch', { errors: [1] })
        .served('c', 'OffsetCommit'),
  ],
  "a partition's limit that more than doubles": ['WIRE-101', () => growing(2, 5)],
  'a request that could not be parsed': ['passes', () => story().producer().served('p', 'Produce', { unparsed: 30 })],
  'a request under a client ID that no handle has': [
    'passes',
    () =>
      story()
        .producer()
        .served('q', 'Produce', { asked: { acks: 1 } }),
  ],
  'requests in flight that are old enough to have been given up': ['passes', () => pipelining(1, 3, 2500)],
  'a member that is told again and again that it has been removed': ['WIRE-102', () => toldTwice(25)],
  'a member that is still being told of a rebalance': ['passes', () => toldTwice(27)],
  'requests that queued behind a held one, and were read all at once': [
    'passes',
    () => pipelining(1, 3, 0, 'hold_request'),
  ],
  'fewer requests than the history says': [
    'HARNESS-001',
    () =>
      weakAcks()
        .end()
        .also((tale) => tale.requests.pop()),
  ],

  'a silence after a close': ['passes', () => stopped(member()).wait(9000)],
  'a silence after an error that the member may report': [
    'passes',
    () =>
      story()
        .call('consumer.open', { as: 'c', topics: 't', ...SHORT }, { expect: { may_report: 'any' } })
        .served('c', 'JoinGroup')
        .event('error', { handle: 'c', error: ERROR })
        .wait(9000)
        .also((tale) => Object.assign(tale, { schema: 2 })),
  ],
  'a silence soon after a fault': ['passes', () => dropped(member()).wait(33_000)],
  'a silence long after a fault': ['WIRE-102', () => dropped(member()).wait(35_000)],
  'a silence while a handler runs': ['passes', () => release(holding().wait(9000))],
  'a silence while a handler runs, from a client that promises heartbeats': [
    'WIRE-102',
    () => release(holding(PROMISING()).wait(9000)),
  ],
  'a silence while the process is frozen': [
    'passes',
    () => change(change(inProcess(member()), 'frozen').wait(9000), 'thawed'),
  ],
  'a silence in a stream that was summarized': [
    'passes',
    () => member().served('c', 'Fetch', { summarized: true }).wait(9000),
  ],
  'a silence of a member that never got in': [
    'passes',
    () =>
      story()
        .consumer(SHORT)
        .served('c', 'JoinGroup', { errors: [30] })
        .wait(9000),
  ],
  'a run that ends soon after the order to join again': [
    'passes',
    () =>
      member()
        .served('c', 'Heartbeat', { errors: [27] })
        .wait(3000),
  ],
  'a member of a KIP-848 group that joins again after it was fenced': [
    'passes',
    () =>
      story()
        .consumer({ protocol: 'kip848' })
        .served('c', 'ConsumerGroupHeartbeat')
        .served('c', 'ConsumerGroupHeartbeat', { errors: [110] })
        .served('c', 'ConsumerGroupHeartbeat', { asked: { generation: 0 } })
        .wait(20_000),
  ],

  'a loss with no cause at all': ['WIRE-103', () => lose(member())],
  'a loss after a long stall': ['passes', () => lose(member().arm({}).request().wait(2100).release())],
  'a loss after a twin has joined': [
    'passes',
    () => lose(member({ instance_id: 'one' }).consumer({ as: 'd', instance_id: 'one' })),
  ],
  'a loss by the twin that joined last': [
    'passes',
    () => lose(member({ instance_id: 'one' }, story().consumer({ as: 'd', instance_id: 'one' }))),
  ],
  'a loss by a static member whose twin had closed': [
    'WIRE-103',
    () => lose(member({ instance_id: 'one' }, stopped(story().consumer({ as: 'd', instance_id: 'one' }), 'd'))),
  ],
  'a loss after a handler that outlasted the poll interval': [
    'passes',
    () =>
      lose(release(beating(holding(member({ max_poll_interval: 3000 }, story('group.background_heartbeats'))), 2000))),
  ],
  'a join just after the group had settled': ['passes', () => settled(member()).wait(50).served('c', 'JoinGroup')],
  'a join after a topic has grown': [
    'passes',
    () =>
      settled(member().control('broker.add_partitions', { topic: 't', partitions: 2 }))
        .wait(500)
        .served('c', 'JoinGroup'),
  ],
  'a join after a new subscription': [
    'passes',
    () => settled(member()).call('consumer.subscribe', { on: 'c', topics: 't' }).wait(500).served('c', 'JoinGroup'),
  ],

  'quick attempts for several sends': [
    'passes',
    () =>
      story()
        .producer()
        .send('a', null)
        .send('b', null)
        .served('p', 'Produce', { count: 6, span: 1, errors: [19] })
        .terminal('a')
        .store('a')
        .terminal('b')
        .store('b'),
  ],
  'quick attempts at a batch that is being split': ['passes', () => retrying({}, 20, 10, [10])],
  "quick attempts, with the subject's own options": [
    'passes',
    () => withOptions(retrying({}, 20, 10), { 'retry.backoff.ms': 0 }),
  ],
  'many requests for much work': [
    'passes',
    () => story().producer().send('a').store('a').served('p', 'Metadata', { count: 220, span: 1000 }),
  ],
  'a storm of fetches from a deleted topic': [
    'passes',
    () => member().served('c', 'Fetch', { count: 900, span: 1000, errors: [100] }),
  ],
  'a storm of fetches that are denied': [
    'WIRE-105',
    () => member().served('c', 'Fetch', { count: 900, span: 1000, errors: [29] }),
  ],
  'a storm of joins while the adversary says to join again': ['passes', () => joiningUnder(27)],
  'a storm of metadata while the adversary says to join again': ['passes', () => joiningUnder(27, 'Metadata')],
  'a storm of share sessions that the adversary has lost': [
    'passes',
    () =>
      openingSessions(
        story().arm({ api: 'ShareFetch', fault: 'error', code: 56 }).request({ api: 'ShareFetch' }),
      ).release(),
  ],
  'a storm of share sessions with no fault': ['WIRE-105', () => openingSessions(story())],
  'a burst of requests that had queued behind a held one': ['passes', () => burstAfter('hold_request', 400)],
  'a burst that is too large for the time that it had queued': ['WIRE-105', () => burstAfter('hold_request', 2000)],
  'a burst long after a held request': ['WIRE-105', () => burstAfter('hold_request', 400, 3000)],
  'a burst after a fault that queued nothing': ['WIRE-105', () => burstAfter('disconnect_before_request', 400)],
  'a storm of metadata that a setting asks for': ['passes', () => refreshing(10)],
  'a storm of metadata that no setting asks for': ['WIRE-105', () => refreshing(1000)],
  'a storm of joins while the adversary says to wait': ['WIRE-105', () => joiningUnder(14)],
  "an admin handle's storm, with no call in flight": [
    'WIRE-105',
    () => story().call('admin.open', { as: 'a' }).served('a', 'Metadata', { count: 900, span: 1000 }),
  ],
  'four refusals by the wrong broker': ['passes', () => retrying({}, 4, 3000, [6])],
  'no wait under a throttle, on a connection where a request was once held': [
    'WIRE-107',
    () => throttled(10, story('throttle.waits').arm({ as: 'held', fault: 'hold_request' }).request().release().reply()),
  ],
  'no wait under a throttle, with no promise': ['passes', () => throttled(10, story())],

  'a request for a call after the close': [
    'passes',
    () => closedProducer().call('producer.flush', { on: 'p' }).wait(2000).served('p', 'Metadata'),
  ],
  'a request that waited behind a join': [
    'passes',
    () =>
      stopped(member().served('c', 'JoinGroup', { until: 5000 }))
        .wait(5000)
        .served('c', 'LeaveGroup'),
  ],
  'a connection that the adapter reports too': [
    'LIFE-103',
    () => keeping(closedProducer(), 1).end({ active: [{ kind: 'connection', name: 'TCP' }] }),
  ],
  'a timer of a handle that was used after its close': [
    'passes',
    () => closedProducer().call('producer.flush', { on: 'p' }).end(TIMER),
  ],
  'a timer after an open that failed': [
    'passes',
    () => closedProducer().call('producer.open', { as: 'q' }, FAILS).end(TIMER),
  ],
  'a timer of a shared client that opened at its second attempt': [
    'passes',
    () => {
      const tale = story().call('client.open', { as: 'h' }, { error: ERROR, expect: { may_fail_first: 'any' } });
      const { id: _, ...again } = tale.history.at(-2).command;
      tale.complete(tale.issue(again, '1'));
      return tale.call('close', { on: 'h' }).end(TIMER);
    },
  ],
  'a timer after a close that failed': [
    'passes',
    () => story().producer().call('close', { on: 'p' }, FAILS).end(TIMER),
  ],

  'a short burst of CPU time': ['passes', () => idling(story().producer(), 2, 900)],
  'CPU time with a quiet second in between': [
    'passes',
    () => idling(idling(idling(story().producer(), 2, 900), 1, 50), 2, 900),
  ],
  'CPU time for fetches from a deleted topic': [
    'passes',
    () => idling(member({}).served('c', 'Fetch', { count: 900, until: 9000, errors: [3] }), 6, 900),
  ],
  'CPU time with no handle open': ['passes', () => idling(closedProducer(), 6, 900)],

  'another kind of error, with no promise': ['passes', () => refusedWith([29], { kind: 'timeout' }, story())],
  'another kind of error, while the adversary may have replaced the answer': [
    'passes',
    () => refusedWith([29], { kind: 'timeout' }, story('errors.codes').arm().request()).release(),
  ],
  'another kind of error, while the adversary refuses another API': [
    'CLIENT-105',
    () =>
      refusedWith(
        [29],
        { kind: 'timeout' },
        story('errors.codes').arm({ fault: 'error', code: 5 }).request(),
      ).release(),
  ],
  'another kind of error, after the adversary was released': [
    'CLIENT-105',
    () => refusedWith([29], { kind: 'timeout' }, story('errors.codes').arm().request().release().wait(500)),
  ],
  'a timeout after a refusal that a retry may mend': ['passes', () => refusedWith([6], { kind: 'timeout' })],
};
