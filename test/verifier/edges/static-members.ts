import { call, topic } from '../stories/admin.ts';
import { assign, at, group, receive } from '../stories/consumer.ts';
import { bounce, close, listing, restart, settled } from '../stories/static-members.ts';
import { FAILS, SLOW, story } from '../story.ts';

const alone = (options, partitions = 1) => story({ partitions }).consumer({ instance_id: 'one', ...options });
const after = (change) => (tale) => bounce(change(tale));
const settleAgain = (tale, others) => {
  const owners = { c: [0], d: [1], ...others };
  const fact = listing(owners);
  const members = fact.members.map((each) => (each.member_id === 'c' ? each : { ...each, instance_id: null }));
  return tale
    .control('group.settle', { on: Object.keys(owners) })
    .state(topic(2))
    .state({ ...fact, members });
};

/** An admin client changes a topic during the restart, and the group rebalances. */
const administered = (name, topics, before, changed) =>
  restart({
    before: settled().call('admin.open', { as: 'a' }),
    meanwhile: after((tale) => call(name, { topics }, { tale, before, after: changed })),
  });

export default {
  'a static member that receives without its instance ID': [
    'CONS-105',
    () => receive(assign(alone(), 'c', 0), []).state(listing({ c: [0] }, null)),
  ],
  'a static member that the broker does not list': ['passes', () => receive(alone(), []).state(listing({}))],
  "another member's wait says nothing of a static one": [
    'passes',
    () =>
      alone()
        .consumer({ as: 'd' })
        .control('receive', { on: 'd' })
        .state(listing({ c: [0] }, null)),
  ],
  'a direct consumer has no place to keep': ['passes', () => close(assign(alone({ protocol: 'direct' }), 'c', 0), {})],
  'a static member that closed before it had joined': ['passes', () => close(alone(), {})],
  'a static member whose close failed': [
    'passes',
    () => settled().call('close', { on: 'c' }, FAILS).state(listing({})),
  ],
  'a static member that is gone when its session may be over': [
    'passes',
    () => close(settled({ session_timeout: 2 }), { d: [1] }),
  ],
  "a static member that is gone where the group's session was set": [
    'passes',
    () => close(settled().control('broker.configure_group', { settings: {} }), { d: [1] }),
  ],
  'another member loses its partitions at a restart': [
    'CONS-105',
    () => restart({ meanwhile: (tale) => bounce(tale, 'lost') }),
  ],
  'an empty revocation at a restart': [
    'passes',
    () => restart({ meanwhile: (tale) => tale.event('revoked', { handle: 'd', partitions: [] }) }),
  ],
  'a rebalance before the restart': ['passes', () => restart({ before: bounce(settled()) })],
  'a rebalance after the restart': ['passes', () => bounce(restart())],
  'a rebalance at a restart that came too late': [
    'passes',
    () => restart({ meanwhile: after((tale) => tale.wait(22_500)) }),
  ],
  'a rebalance at a restart, as another member joins': [
    'passes',
    () => restart({ meanwhile: after((tale) => tale.consumer({ as: 'f' })) }),
  ],
  'a rebalance at a restart, as a topic grows': [
    'passes',
    () => restart({ meanwhile: after((tale) => tale.control('broker.add_partitions', { topic: 't', partitions: 2 })) }),
  ],
  'a rebalance at a restart with other topics': [
    'passes',
    () => restart({ meanwhile: bounce, successor: { topics: ['t', 'u'] } }),
  ],
  'a rebalance at a restart with another assignor': [
    'passes',
    () => restart({ meanwhile: bounce, successor: { cooperative: true } }),
  ],
  'a rebalance at a restart with another eager assignor': [
    'passes',
    () => restart({ before: settled({ assignor: 'range' }), meanwhile: bounce, successor: { assignor: 'roundrobin' } }),
  ],
  'a rebalance at a restart, as another member subscribes to more': [
    'passes',
    () => restart({ meanwhile: after((tale) => tale.call('consumer.subscribe', { on: 'd', topics: ['t', 'u'] })) }),
  ],
  'a change after the restart excuses nothing in it': [
    'CONS-105',
    () => restart({ meanwhile: bounce }).consumer({ as: 'f' }),
  ],

  'a static member that was first assigned partitions as it closed': [
    'passes',
    () => {
      const tale = alone().call('close', { on: 'c' }, SLOW);
      return assign(tale, 'c', 0).event('stopped', { handle: 'c' }).complete(tale.last).state(listing({}));
    },
  ],
  'a static member that is gone, late in a run': ['CONS-105', () => close(settled().wait(20_000), { d: [1] })],
  'a static member that is gone at once, and nothing happens for a session': [
    'CONS-105',
    () => close(settled(), { d: [1] }).wait(45_000),
  ],
  'a static member that closes for good': ['passes', () => bounce(close(settled()))],
  'a static member whose successor never settles': [
    'passes',
    () => bounce(close(settled()).consumer({ as: 'e', instance_id: 'one' })),
  ],
  'a rebalance at a restart, in a group that had not settled': [
    'passes',
    () => restart({ meanwhile: bounce, before: assign(assign(alone({}, 2).consumer({ as: 'd' }), 'c', 0), 'd', 1) }),
  ],
  'a rebalance in another group at a restart': [
    'passes',
    () =>
      restart({
        before: settleAgain(assign(settled().consumer({ as: 'f', group: 'other' }), 'f', 0)),
        meanwhile: (tale) => tale.event('revoked', { handle: 'f', partitions: [at(0)] }),
      }),
  ],
  'a rebalance as a member with another instance ID joins': [
    'passes',
    () => {
      const tale = bounce(close(settled()).consumer({ as: 'e', instance_id: 'two' }));
      return assign(tale, 'e', 0)
        .control('group.settle', { on: ['e', 'd'] })
        .state(topic(2))
        .state(listing({ e: [0], d: [1] }, 'two'));
    },
  ],
  'a successor that gives its own partitions up once': [
    'passes',
    () => restart({ meanwhile: (tale) => assign(tale, 'e', 0).event('revoked', { handle: 'e', partitions: [at(0)] }) }),
  ],
  'a rebalance at a restart, as another member leaves': [
    'passes',
    () =>
      restart({
        before: settleAgain(settled().consumer({ as: 'f' }), { f: [] }),
        meanwhile: after((tale) => tale.event('stopped', { handle: 'f' }).call('close', { on: 'f' })),
      }),
  ],
  'a rebalance at a restart, as an admin client grows a topic': [
    'passes',
    () => administered('add_partitions', { topic: 't', partitions: 3 }, [topic(2)], [topic(3)]),
  ],
  'a rebalance at a restart, as an admin client creates a topic': [
    'passes',
    () => administered('create_topics', { topic: 'u' }, [topic(null, 'u')], [topic(1, 'u')]),
  ],
  'a rebalance at a restart, as an admin client deletes a topic': [
    'passes',
    () => administered('delete_topics', 'u', [topic(1, 'u')], [topic(null, 'u')]),
  ],

  'a static member that is gone where the scenario gives its group settings': [
    'passes',
    () => {
      const tale = close(settled(), { d: [1] });
      const evidence = tale.evidence();
      evidence.scenario.groups = { group: { settings: { 'consumer.session.timeout.ms': '6000' } } };
      return Object.assign(tale, { evidence: () => evidence });
    },
  ],
  'a rebalance at a restart, after another group has settled': [
    'CONS-105',
    () =>
      restart({
        before: settleAgain(assign(settled().consumer({ as: 'f', group: 'other' }), 'f', 0, 1)),
        meanwhile: after((tale) =>
          tale
            .control('group.settle', { on: 'f' })
            .state(topic(2))
            .state(group({ f: [0, 1] }, { group: 'other' })),
        ),
      }),
  ],
};
