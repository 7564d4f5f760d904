import { moved } from '../stories/cluster.ts';
import { assign, at } from '../stories/consumer.ts';
import { frozen, hit, inProcess, kill, shaped } from '../stories/disturbances.ts';
import { beating, holding, lose, member, release, settled, stopped, story } from '../stories/watch.ts';
import { ANY, ERROR, FAILS } from '../story.ts';

/** The member has the default session, so that only a delay of 5 s may harm it. */
const patient = (options = {}, tale = story()) => member(options, tale);
const stalled = (tale, time) => lose(hit(tale, { fault: 'stall' }, time));
const join = (tale, pause = 500) => tale.wait(pause).served('c', 'JoinGroup');
const resting = (tale = patient()) => settled(tale);
const admin = (action, fields) => (tale) =>
  tale.call('admin.open', { as: 'a' }).call(action, { on: 'a', ...fields }, FAILS);
const modern = () => assign(story().consumer({ protocol: 'kip848' }), 'c', 0, 1).wait(16_000);
const other = (options) => patient().consumer({ as: 'd', ...options });
const erring = () =>
  assign(story().call('consumer.open', { as: 'c', topics: 't' }, { expect: ANY }).served('c', 'JoinGroup'), 'c', 0, 1);
const report = (tale) => tale.event('error', { handle: 'c', error: ERROR });

/** Steps after which a group may rebalance at any time. */
const CHANGES = {
  'a topic was made': (tale) => tale.control('broker.create_topic', { topic: 'u' }),
  'a topic was deleted': (tale) => tale.control('broker.delete_topic', { topic: 'u' }),
  "the group's settings were changed": (tale) => tale.control('broker.configure_group', { settings: { a: 1 } }),
  'an admin tried to make a topic': admin('admin.create_topics', { topics: { topic: 'u' } }),
  'an admin tried to delete a topic': admin('admin.delete_topics', { topics: 'u' }),
  'an admin tried to grow a topic': admin('admin.add_partitions', { topics: { topic: 't', partitions: 3 } }),
  'an admin tried to delete the group': admin('admin.delete_groups', { groups: 'group' }),
  'connections were cut': (tale) => tale.cut(),
  'a role moved': (tale) => moved(2, {}, undefined, tale),
};

export default {
  ...Object.fromEntries(
    Object.entries(CHANGES).map(([name, change]) => [
      `a loss after ${name}`,
      ['passes', () => lose(change(patient()))],
    ]),
  ),
  'a loss before connections were cut': ['WIRE-103', () => lose(patient()).cut()],
  'a loss of no partitions': ['passes', () => patient().event('lost', { handle: 'c', partitions: [] })],
  'a loss in a close': [
    'passes',
    () =>
      patient()
        .call('close', { on: 'c' }, { silent: true })
        .also((tale) => lose(tale).complete(tale.last).event('stopped', { handle: 'c' })),
  ],
  'a loss after a new subscription': [
    'passes',
    () => lose(patient().call('consumer.subscribe', { on: 'c', topics: 't' })),
  ],
  'a loss after a pause': ['WIRE-103', () => lose(patient().call('consumer.pause', { on: 'c', partitions: at(0) }))],
  'a loss after a brief throttle': ['WIRE-103', () => lose(hit(patient(), { fault: 'throttle', time: 100 }))],
  'a loss after fewer versions were offered': [
    'WIRE-103',
    () => lose(hit(patient(), { api: 'ApiVersions', fault: 'narrow_versions', versions: { Produce: 7 } })),
  ],
  'a loss after a brief delay of the network': [
    'WIRE-103',
    () => lose(shaped(patient(), 'network.delay', { by: 100 })),
  ],
  'a loss after a long delay of the network': [
    'passes',
    () => lose(shaped(patient(), 'network.delay', { by: 100 }, 6000)),
  ],
  'a loss after the network was throttled': ['passes', () => lose(shaped(patient(), 'network.throttle', { rate: 90 }))],
  'a loss after a stall of under 5 s': ['WIRE-103', () => stalled(patient(), 4900)],
  'a loss after a stall of over half the request timeout': [
    'passes',
    () => stalled(patient({ request_timeout: 2000 }), 1100),
  ],
  'a loss after a stall of under half the request timeout': [
    'WIRE-103',
    () => stalled(patient({ request_timeout: 2000 }), 900),
  ],
  'a loss after a brief stall late in the run': ['WIRE-103', () => stalled(beating(patient(), 10_000), 100)],
  'a loss after the process was frozen for a moment': ['passes', () => lose(frozen(inProcess(patient()), 100))],
  'a loss after a handler that returned at once': ['WIRE-103', () => lose(release(holding(patient())))],
  'a loss beside a member with another instance ID': [
    'WIRE-103',
    () => lose(patient({ instance_id: 'one' }).consumer({ as: 'd', instance_id: 'two' })),
  ],
  'a loss beside a member that is not static either': ['WIRE-103', () => lose(other())],
  'a loss beside the same instance ID in another group': [
    'WIRE-103',
    () => lose(patient({ instance_id: 'one' }).consumer({ as: 'd', instance_id: 'one', group: 'other' })),
  ],

  'a join after a cut': ['passes', () => join(resting().cut())],
  'a join before a cut': ['WIRE-103', () => join(resting()).wait(500).cut()],
  'a join that the clocks cannot tell from a cut': ['passes', () => join(resting()).wait(50).cut()],
  'a join that the clocks cannot tell from the coming of a member': [
    'passes',
    () => join(resting()).wait(50).consumer({ as: 'd' }),
  ],
  'a join long before another member comes': ['WIRE-103', () => join(resting()).wait(500).consumer({ as: 'd' })],
  'a join after a member has come to another group': [
    'WIRE-103',
    () => join(resting().consumer({ as: 'd', group: 'other' })),
  ],
  'a join after a direct consumer has opened': [
    'WIRE-103',
    () => join(resting().consumer({ as: 'd', protocol: 'direct' })),
  ],
  'a join after a pause': ['WIRE-103', () => join(resting().call('consumer.pause', { on: 'c', partitions: at(0) }))],
  'a join soon after another member has left': ['passes', () => join(stopped(beating(other(), 20_000), 'd'))],
  'a join long after another member has left': ['WIRE-103', () => join(stopped(other(), 'd'), 16_000)],
  'a join soon after the slow open of another member': [
    'passes',
    () =>
      patient()
        .call('consumer.open', { as: 'd', topics: 't' }, { silent: true })
        .also((tale) => join(tale.wait(20_000).complete(tale.last))),
  ],
  'a join long after a static member has closed': [
    'passes',
    () => join(stopped(other({ instance_id: 'd' }), 'd'), 40_000),
  ],
  'a join long after a static member has come, and stayed': [
    'WIRE-103',
    () => join(other({ instance_id: 'd' }), 16_000),
  ],
  'a join long after another member was killed': ['passes', () => join(kill(inProcess(other(), 'd')), 40_000)],
  'a join after the group had settled without the member that was killed': [
    'WIRE-103',
    () => join(resting(kill(inProcess(other(), 'd')))),
  ],
  'a join long after another member was frozen': ['passes', () => join(frozen(inProcess(other(), 'd'), 100), 16_000)],
  'a join long after a twin has come': [
    'passes',
    () => join(patient({ instance_id: 'one' }).consumer({ as: 'd', instance_id: 'one' }), 16_000),
  ],
  'a join in a group that the scenario gave settings': [
    'passes',
    () => Object.assign(join(resting()), { groups: { group: { settings: { a: 1 } } } }),
  ],
  'a join shortly before the member reports an error': ['passes', () => report(join(resting(erring())).wait(14_000))],
  'a join long before the member reports an error': ['WIRE-103', () => report(join(resting(erring())).wait(16_000))],
  'a join beside a client with short sessions that the member does not use': [
    'WIRE-103',
    () => join(resting(patient({}, story().call('client.open', { as: 'brief', connect_with: 'short_sessions' })))),
  ],
  'a join by a member when the login of another may expire': [
    'passes',
    () =>
      patient({}, story().call('client.open', { as: 'brief', connect_with: 'short_sessions' }))
        .consumer({ as: 'd', client: 'brief' })
        .also((tale) => join(tale, 16_000)),
  ],
  'joins that were only counted': [
    'passes',
    () => resting().wait(500).served('c', 'JoinGroup', { count: 2, summarized: true }),
  ],
  'joins that go on until long after the last change': [
    'WIRE-103',
    () => patient().served('c', 'JoinGroup', { count: 20, span: 16_000 }),
  ],
  'a KIP-848 member at rest that joins again': [
    'WIRE-103',
    () => modern().served('c', 'ConsumerGroupHeartbeat', { asked: { generation: 0 } }),
  ],
  'a KIP-848 member at rest that sends heartbeats': [
    'passes',
    () =>
      modern()
        .served('c', 'ConsumerGroupHeartbeat', { asked: { generation: 1 } })
        .served('c', 'ConsumerGroupHeartbeat'),
  ],
  'a member at rest that gives no partitions up': [
    'passes',
    () => resting().wait(500).event('revoked', { handle: 'c', partitions: [] }),
  ],
  'a member at rest gives partitions up before a cut, and joins after it': [
    'WIRE-103',
    () =>
      join(
        resting()
          .wait(500)
          .event('revoked', { handle: 'c', partitions: [at(0)] })
          .wait(500)
          .cut(),
      ),
  ],
};
