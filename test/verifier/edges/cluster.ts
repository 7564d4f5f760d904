import {
  changed,
  diverged,
  moved,
  offered,
  redirected,
  sentAndLost,
  short,
  story,
  truncate,
} from '../stories/cluster.ts';
import { assign, at, committed, group } from '../stories/consumer.ts';
import { LEADER } from '../stories/faults.ts';
import { rotating } from '../stories/security.ts';
import { ANY } from '../story.ts';

const unpromised = (options) => diverged(story(), options);

/** Stops several brokers in one step. `seen` are those that the history shows. */
function stopTogether(nodes, seen = nodes) {
  const tale = story();
  const note = (step, phases) => {
    for (const phase of phases)
      for (const node of seen) tale.add('environment', 'outage', { step, fault: `f/${node}`, phase, node });
  };
  tale.during('broker.stop', { as: 'f', nodes }, (step) => note(step, ['stopped']));
  return tale.during('broker.start', { fault: 'f' }, () => note('1', ['still_down', 'restored', 'ready']));
}

/** Tells `during` while the leader of `t` is down, and broker 3 too. */
function twoDown(during, successor = 2) {
  const tale = story().producer().stop({ node: 3 }, { as: 'first' });
  const first = tale.stopped;
  during(tale.stop(LEADER, { successor })).restore();
  return Object.assign(tale, { stopped: first }).restore({ node: 3 });
}

const evicting = (owners) =>
  assign(story().consumer(), 'c', 0)
    .arm()
    .request()
    .control('fault.await', { fault: 'f', evicts: 'c' })
    .state(group(owners))
    .release();

/** The wait for a fault runs out, and the broker then describes the group as being in this state. */
const unmet = (tale, state, fields = {}, partitions = []) =>
  tale
    .arm()
    .control('fault.await', { fault: 'f', ...fields }, { met: false })
    .state(group({ c: partitions }, { state }))
    .release();

/** A member that has its partitions joins again, this long before the wait for a fault runs out, and reports nothing of that. */
function rejoined(earlier) {
  const assigned = { handle: 'c', partitions: [{ topic: 't', partition: 0 }] };
  const tale = unmet(story().consumer().event('assigned', assigned), 'CompletingRebalance');
  const at = tale.time - earlier;
  return tale.served('c', 'JoinGroup', { at, until: at });
}

function idle(closed) {
  const tale = story().shape('network.close_idle', { after: 1000 });
  return tale.during('network.heal', { fault: 'f' }, () =>
    tale.relay('network_proxy', 'ended', { fault: 'f', duration: 1, closed }),
  );
}

const converted = (tale) =>
  assign(tale, 'c', 0)
    .control('receive', { on: 'c' })
    .state({ ...group({ c: [0] }), protocol: 'consumer' });

export default {
  "a send that only its leader acknowledged is lost as the cluster's features are raised": [
    'PROD-003',
    () => {
      const features = { change: 'features', before: { 'metadata.version': 1 }, after: { 'metadata.version': 2 } };
      return changed('broker.finalize', {}, [features], story().producer({ acks: 1 }).send('a'));
    },
  ],
  'a consumer that promises nothing goes on from its position after a truncation': [
    'passes',
    () => unpromised().deliver('z'),
  ],
  'it starts over, by its reset policy': ['passes', () => unpromised().deliver('a').deliver('x')],
  'it starts over, with no reset policy': ['CONS-101', () => unpromised({ reset: 'none' }).deliver('a')],
  'it goes on from between the divergence and its position': ['CONS-101', () => unpromised().deliver('y')],
  'it goes back to the divergence twice': ['CONS-101', () => unpromised().deliver('x').deliver('y').deliver('x')],
  'a consumer that promises more seeks past the divergence': [
    'passes',
    () =>
      diverged()
        .call('consumer.seek', { on: 'c', offsets: { ...at(0), offset: 3 } })
        .deliver('z'),
  ],
  'it commits a position that the truncation has made meaningless': [
    'passes',
    () => diverged().call('consumer.commit', { on: 'c' }).state(committed('1')),
  ],
  'a consumer that was short of the truncation skips a record that was kept': [
    'CONS-101',
    () =>
      truncate(assign(story().consumer(), 'c', 0).write('a').write('b').write('c').deliver('a'), 2)
        .write('x')
        .deliver('x'),
  ],
  'an acknowledged send that an unclean election lost': ['passes', sentAndLost],
  'it is stored again, by a retry': ['passes', () => sentAndLost().store('b')],
  'a send that is acknowledged after the election, and missing': ['PROD-003', () => sentAndLost().send('c')],
  'a send that is missing from the part of the log that was kept': [
    'PROD-003',
    () => truncate(story().producer().send('gone', { partition: 0, offset: '0' }).write('a').write('b'), 1),
  ],
  'a send with one acknowledgement that is lost as its leader moves': [
    'passes',
    () => moved(2, {}, undefined, story().producer({ acks: 1 }).send('a')),
  ],

  'a send is acknowledged with enough replicas in sync': [
    'passes',
    () => short([1, 3]).attempt('a', true).restore({ node: 2 }),
  ],
  'a send that waits only for the leader is acknowledged with too few': [
    'passes',
    () => short([1], { acks: 1 }).attempt('a', true).restore({ node: 2 }),
  ],
  'a send is acknowledged once the replica is back': [
    'passes',
    () => short([1]).send('a', null, {}, ANY).restore({ node: 2 }).terminal('a').store('a'),
  ],

  'every broker is stopped at once': ['passes', () => stopTogether([1, 2, 3])],
  'one of them is not seen to stop': ['FAULT-002', () => stopTogether([1, 2, 3], [1, 2])],
  'no send works while two brokers are down': ['passes', () => twoDown((tale) => tale.attempt('a', false))],
  'a leader has no successor while another broker is down': ['passes', () => twoDown((tale) => tale, null)],

  'a fault outlasts a session': ['passes', () => evicting({})],
  'a group that never settles keeps a fault from being met': [
    'CONS-005',
    () => unmet(story().consumer(), 'PreparingRebalance'),
  ],
  'a group that never finishes a rebalance keeps a fault from being released': [
    'CONS-005',
    () =>
      story()
        .consumer()
        .arm()
        .control('adversary.release', { fault: 'f' }, { met: false })
        .state(group({ c: [] }, { state: 'PreparingRebalance' }))
        .relay('protocol_adversary', 'ended', { fault: 'f', duration: 1 })
        .end({ early: true }),
  ],
  'a member that joined long ago and never assigned the partitions keeps a fault from being met': [
    'CONS-005',
    () => rejoined(16_000),
  ],
  'a fault is not met, and a member has only just joined': ['ADV-002', () => rejoined(14_000)],
  'a fault is not met, though the group has settled': ['ADV-002', () => unmet(story().consumer(), 'Stable')],
  'a member that never takes its assignment keeps a fault from being met': [
    'CONS-010',
    () => unmet(story().consumer(), 'Stable', {}, [0]),
  ],
  'a fault is not met in a wait too short to judge a rebalance': [
    'ADV-002',
    () => unmet(story().consumer(), 'PreparingRebalance', { within: '15s' }),
  ],
  'a fault is not met, and every member has its assignment': [
    'ADV-002',
    () => unmet(assign(story().consumer(), 'c', 0), 'PreparingRebalance'),
  ],
  'the member is still listed': ['ADV-002', () => evicting({ c: [0] })],
  'an idle connection is closed': ['passes', () => idle(1)],
  'no connection was idle': ['NET-001', () => idle(0)],

  'a consumer has only just been sent to a follower': ['passes', () => redirected(2000)],
  'a higher version on a connection that was offered it': ['passes', () => offered(9, 2)],
  'an old token on a connection that was cut before it had run out': ['passes', () => rotating('testlab', 500)],
  'a classic member of a group that a KIP-848 member has converted': [
    'passes',
    () => converted(story().consumer().call('consumer.open', { as: 'new', topics: 't', protocol: 'kip848' })),
  ],
  'a classic member of a KIP-848 group that nobody has converted': ['CONS-004', () => converted(story().consumer())],
};
