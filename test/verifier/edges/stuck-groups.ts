import { story } from '../stories/cluster.ts';
import { assign, group } from '../stories/consumer.ts';
import { stopped } from '../stories/watch.ts';

/** The wait for a fault runs out, and the broker then describes the group as being in this state. */
function unmet(tale, state, { owners = { c: [] }, hits = 0 } = {}) {
  tale.arm({ times: 2 });
  if (hits > 0) tale.request();
  return tale.control('fault.await', { fault: 'f' }, { met: false }).state(group(owners, { state })).release();
}
const rebalancing = (tale, how) => unmet(tale, 'PreparingRebalance', how);
const assigned = () => assign(story().consumer(), 'c', 0);

/** The broker answered a JoinGroup of the member's this long before the story's end. */
const joinedAgo = (tale, earlier) =>
  tale.served('c', 'JoinGroup', { at: tale.time - earlier, until: tale.time - earlier });

/** The member `d` runs in a process of its own, which is frozen for a second. */
function frozenBeside() {
  const tale = story().consumer().consumer({ as: 'd' });
  tale.history.at(-2).process = 'app';
  const change = (name) => tale.add('harness', 'process', { name: 'app', change: name });
  change('frozen').wait(1000);
  return change('thawed');
}

export default {
  'a group does not settle after a fault has hit it once of twice': [
    'ADV-002',
    () => rebalancing(story().consumer(), { hits: 1 }),
  ],
  'a group does not settle after its connections were cut': ['ADV-002', () => rebalancing(story().consumer().cut())],
  'a group does not settle after one of its members was frozen': ['ADV-002', () => rebalancing(frozenBeside())],
  'a group does not settle while a static member that closed keeps its place': [
    'ADV-002',
    () => rebalancing(stopped(story().consumer().consumer({ as: 'd', instance_id: 'd' }), 'd')),
  ],
  'the member that has no assignment is in another group': [
    'ADV-002',
    () => rebalancing(assigned().consumer({ as: 'd', group: 'other' })),
  ],
  'the member that has no assignment has closed': [
    'ADV-002',
    () => rebalancing(stopped(assigned().consumer({ as: 'd' }), 'd')),
  ],
  'the member that has no assignment is not listed in its stable group': [
    'ADV-002',
    () => unmet(story().consumer(), 'Stable', { owners: {} }),
  ],
  'a member takes its assignment only after the wait for a fault has run out': [
    'CONS-005',
    () => assign(rebalancing(story().consumer()), 'c', 0),
  ],
  'a member joined long ago, and its group is stable': [
    'ADV-002',
    () => joinedAgo(unmet(assigned(), 'Stable', { owners: { c: [0] } }), 20_000),
  ],
  'a member joined long ago, and again just now': [
    'ADV-002',
    () => joinedAgo(joinedAgo(unmet(assigned(), 'CompletingRebalance'), 20_000), 1000),
  ],
  'a group is completing a rebalance, and the stream shows no join': [
    'ADV-002',
    () => unmet(assigned(), 'CompletingRebalance').served('c', 'Metadata'),
  ],
  'a member joined long ago, in a stream that may lack a later join': [
    'ADV-002',
    () => joinedAgo(unmet(assigned(), 'CompletingRebalance'), 20_000).served('c', 'Fetch', { summarized: true }),
  ],
};
