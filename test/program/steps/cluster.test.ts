import { describe, expect, test } from 'vitest';
import { actors, client, consumer, join, problemsOf, producer, step, whileStopped, write } from './examples.ts';

const [JOIN, UPGRADE, FINALIZE] = ['join', 'upgrade', 'finalize'].map((verb) => step(`broker.${verb}`));
const ELECT = step('broker.elect', { topic: 't' });
const LEADER = { role: 'leader', topic: 't' };
const PREVIOUS = { cluster: { kafka: 'previous' } };
const levels = (release) => ({ cluster: { feature_levels: release } });
const leave = (node) => step('broker.leave', { node });
const move = (fields) => step('broker.move', fields);
const restart = (fields) => step('broker.restart', fields);
const whileLagging = (node, steps = [], as = 'lag') => [
  step('broker.lag', { as, node }),
  ...steps,
  step('broker.catch_up', { fault: as }),
];

describe('stopping brokers', () => {
  test.each([
    ['by number', whileStopped({ node: 1 })],
    ['all at once', whileStopped({ nodes: [1, 2, 3] })],
    ['one after the other', whileStopped({ node: 1 }, whileStopped({ node: 2 }, [], 'g'))],
    ['again, once they are back', [...whileStopped({ node: 1 }), restart({ node: 1 })]],
    ['by role, while one is still up', whileStopped({ nodes: [1, 2] }, [restart(LEADER)])],
    ['by role, while another is stopped by role', whileStopped(LEADER, [restart({ role: 'group_coordinator' })])],
    ['as the controller', whileStopped({ role: 'controller' })],
    ["as a transaction's coordinator", [restart({ role: 'transaction_coordinator', transactional_id: 'tx' })]],
  ])('brokers may be stopped %s', (_name, steps) => expect(problemsOf(steps)).toEqual([]));

  test.each([
    ['steps.0.broker.stop.role: give either a `role` or a `node`', whileStopped({ nodes: [] })],
    ['steps.0.broker.stop.role: give either a `role` or a `node`', whileStopped({ node: 1, nodes: [2] })],
    ['steps.0.broker.restart.role: give either a `role` or a `node`', [restart({ ...LEADER, node: 1 })]],
    ['steps.0.broker.stop.nodes: broker 2 is stopped already', whileStopped({ nodes: [1, 2, 2] })],
    ['steps.1.broker.restart.node: broker 1 is stopped already', whileStopped({ node: 1 }, [restart({ node: 1 })])],
    [
      'steps.1.broker.restart.node: broker 3 is stopped already',
      whileStopped({ nodes: [2, 3] }, [restart({ node: 3 })]),
    ],
    [
      'steps.1.broker.restart.node: broker 3 is stopped already',
      whileStopped({ nodes: [1, 2, 3] }, [restart({ node: 3 })]),
    ],
    [
      'steps.1.broker.restart.role: every broker is stopped already',
      whileStopped({ nodes: [1, 2, 3] }, [restart(LEADER)]),
    ],
    [
      'steps.2.broker.restart.node: every broker is stopped already',
      whileStopped({ nodes: [1, 2] }, whileStopped(LEADER, [restart({ node: 3 })], 'g')),
    ],
    [
      'steps.2.broker.restart.role: every broker is stopped already',
      [leave(3), ...whileStopped({ nodes: [1, 2] }, [restart(LEADER)])],
    ],
    [
      'steps.0.broker.stop.role: the role share_coordinator needs a `topic`',
      whileStopped({ role: 'share_coordinator' }),
    ],
    [
      'steps.0.broker.stop.role: the role transaction_coordinator needs a `transactional_id`',
      whileStopped({ role: 'transaction_coordinator' }),
    ],
    [
      "steps.1.broker.restart.role: this scenario's cluster has its controller apart from the brokers",
      [JOIN, restart({ role: 'controller' })],
    ],
    ['steps.0.broker.start.fault: unknown lasting fault "f"', [step('broker.start', { fault: 'f' })]],
  ])('%s', (problem, steps) => expect(problemsOf(steps)).toEqual([problem]));

  test('the environment can write for as long as one broker is up', () => {
    expect(problemsOf(whileStopped({ nodes: [1, 2] }, [write()]))).toEqual([]);
    expect(problemsOf(whileStopped({ nodes: [1, 2, 3] }, [write()]))).toEqual([
      'steps.1.broker.write: every broker is stopped, so nothing can be written',
    ]);
  });
});

describe('new addresses', () => {
  const stopAndStart = ({ how, address }) => [
    step('broker.stop', { as: 'f', node: 1, how }),
    step('broker.start', { fault: 'f', address }),
  ];

  test.each([
    ['1.broker.start', stopAndStart],
    ['0.broker.restart', (fields) => [restart({ node: 1, ...fields })]],
    ['0.broker.roll', (fields) => [step('broker.roll', fields)]],
  ])('at %s, a broker that was killed may get a new address, and one that was paused may not', (place, stepsWith) => {
    expect(problemsOf(stepsWith({ how: 'kill', address: 'new' }))).toEqual([]);
    expect(problemsOf(stepsWith({ how: 'pause', address: 'same' }))).toEqual([]);
    expect(problemsOf(stepsWith({ how: 'pause', address: 'new' }))).toEqual([
      `steps.${place}.address: a broker that is only paused keeps its address`,
    ]);
  });

  test.each([
    ['a broker that joins', JOIN],
    ['a broker that moves', restart({ node: 1, address: 'new' })],
    ['a bootstrap list that has one', client('k', { bootstrap: ['new_address'] })],
  ])("%s can't go with a fault of the network", (_name, change) => {
    const cut = step('network.cut');
    expect([problemsOf([change]), problemsOf([cut, restart({ node: 1 })])]).toEqual([[], []]);
    expect(problemsOf([cut, change])).toEqual([
      'steps.1: a new address has no route, so no network or adversary fault can go with it',
    ]);
  });
});

describe.each([
  ['broker.roll', [step('broker.roll')], {}],
  ['broker.move', [move(LEADER)], {}],
  ['broker.join', [JOIN], {}],
  ['broker.leave', [leave(3)], {}],
  ['broker.lag', whileLagging(3, [], 'second'), {}],
  ['broker.upgrade', [UPGRADE], PREVIOUS],
  ['broker.finalize', [FINALIZE], levels('3.9')],
])('%s', (action, steps, fields) => {
  test('is refused while a broker is stopped or lags', () => {
    expect(problemsOf(whileStopped({ node: 1 }, steps), fields)).toEqual([
      `steps.1.${action}: needs every broker up, and one is still stopped`,
    ]);
    expect(problemsOf(whileLagging(1, steps), fields)).toEqual([
      `steps.1.${action}: a broker still lags: add a \`broker.catch_up\` step first`,
    ]);
  });

  test('is legal once every broker is back and has caught up', () => {
    expect(problemsOf([...whileStopped({ node: 1 }), ...whileLagging(1), ...steps], fields)).toEqual([]);
  });
});

test('no broker is stopped while one lags', () => {
  expect(problemsOf(whileLagging(1, [restart({ node: 2 })]))).toEqual([
    'steps.1.broker.restart: a broker still lags: add a `broker.catch_up` step first',
  ]);
});

describe('moving a role', () => {
  test('a leader may move by reassignment and to a given broker, and a coordinator by election', () => {
    const steps = [move({ ...LEADER, by: 'reassignment', to: 2 }), move({ role: 'group_coordinator' })];
    expect(problemsOf(steps)).toEqual([]);
  });

  test.each([{ by: 'reassignment' }, { to: 2 }])('a coordinator does not move with %j', (fields) => {
    expect(problemsOf([move({ role: 'group_coordinator', ...fields })])).toEqual([
      'steps.0.broker.move.role: a coordinator moves by election, to the first broker that can take over',
    ]);
  });

  test('a leader that moves is named by its topic', () => {
    expect(problemsOf([move({ role: 'leader' })])).toEqual([
      'steps.0.broker.move.role: the role leader needs a `topic`',
    ]);
  });
});

describe('brokers that join and leave', () => {
  test('the broker that joins may lead and leave, and two others may leave in its place', () => {
    expect(problemsOf([JOIN, move({ ...LEADER, to: 4 }), leave(4)])).toEqual([]);
    expect(problemsOf([JOIN, leave(1), leave(2)])).toEqual([]);
  });

  test.each([
    ['steps.1.broker.join: there is only one further broker', [JOIN, JOIN]],
    ['steps.2.broker.join: there is only one further broker', [JOIN, leave(4), JOIN]],
    ["steps.1.broker.leave.node: two brokers must stay, for Kafka's own topics", [leave(1), leave(2)]],
    ['steps.0.broker.leave.node: broker 4 is not in the cluster at this point', [leave(4), JOIN]],
    ['steps.0.broker.move.to: broker 4 is not in the cluster at this point', [move({ ...LEADER, to: 4 })]],
    ['steps.1.broker.lag.node: broker 3 is not in the cluster at this point', [leave(3), ...whileLagging(3)]],
    ['steps.1.broker.restart.node: broker 3 is not in the cluster at this point', [leave(3), restart({ node: 3 })]],
    [
      'steps.1.broker.stop.nodes: broker 3 is not in the cluster at this point',
      [leave(3), ...whileStopped({ nodes: [1, 3] })],
    ],
  ])('%s', (problem, steps) => expect(problemsOf(steps)).toEqual([problem]));
});

describe('an unclean election', () => {
  const election = whileStopped({ node: 1 }, [ELECT]);

  test('needs a broker that is stopped', () => {
    expect(problemsOf([producer(), consumer(), write(), ...election])).toEqual([]);
    expect(problemsOf([ELECT])).toEqual([
      'steps.0.broker.elect: no broker is stopped, so every partition has its leader',
    ]);
  });

  test('needs a broker that is up', () => {
    expect(problemsOf(whileStopped({ nodes: [1, 2] }, [ELECT]))).toEqual([]);
    expect(problemsOf(whileStopped({ nodes: [1, 2, 3] }, [ELECT]))).toEqual([
      'steps.1.broker.elect: every broker is stopped, so none can be elected',
    ]);
  });

  test.each([
    ['beside actors', [actors(), ...election, join()], 'steps.3'],
    ['beside a second group of actors', [actors(), join(), actors(undefined, 'h'), ...election, join('h')], 'steps.5'],
    ['in an actor', whileStopped({ node: 1 }, [actors([ELECT]), join()]), 'steps.2.actors.start.actors.b.0'],
  ])('is refused %s', (_name, steps, place) => {
    expect(problemsOf([producer(), ...steps])).toEqual([
      `${place}.broker.elect: what the log loses is known only while no actors run`,
    ]);
  });

  test.each([
    ['a transactional producer', producer({ transactional_id: 'tx' })],
    ['a transaction of the environment', write({ transaction: 'tx' })],
    ['a member of a share group', step('share.open', { as: 'm', topics: 't' })],
  ])('is refused in a scenario that has %s, even later on', (_name, later) => {
    expect(problemsOf([...election, later])).toEqual([
      "steps.1.broker.elect: can't go with transactions or share groups, whose state Kafka doesn't cut short with the log",
    ]);
  });

  const SETTING = 'unclean.leader.election.enable';
  const declaring = (settings) => ({ topics: { t: { settings } } });
  const alter = (value) => [
    step('admin.open', { as: 'a' }),
    step('admin.alter_settings', { on: 'a', topics: { topic: 't', settings: { [SETTING]: value } } }),
  ];

  test.each([
    ['its declaration', [], declaring({ 'retention.ms': 1, [SETTING]: true })],
    ['its declaration, in capitals', [], declaring({ [SETTING]: 'TRUE' })],
    ['a step', alter('true'), {}],
  ])('is not left to a topic by %s, in a cluster that changes', (_name, steps, fields) => {
    expect(problemsOf([JOIN, ...steps], fields)).toEqual([
      'topics.t: could lose records unseen: leave unclean elections to `broker.elect`',
    ]);
  });

  test('may be turned off for a topic, or turned on where the cluster does not change', () => {
    expect(problemsOf([JOIN, ...alter(null)], declaring({ [SETTING]: false, preallocate: true }))).toEqual([]);
    expect(problemsOf(alter('true'))).toEqual([]);
  });
});

describe('an older cluster', () => {
  const NOT_PREVIOUS = 'broker.upgrade: needs a cluster that is still on `cluster: { kafka: previous }`';
  const NOT_BEHIND =
    'broker.finalize: needs feature levels that are behind: after `broker.upgrade`, or from `cluster: { feature_levels }`';
  const KIP_848 = consumer({ protocol: 'kip848' });

  test.each([
    ['an upgrade and then its feature levels', [UPGRADE, FINALIZE], PREVIOUS],
    ['a feature of its own levels', [producer(), KIP_848, write()], levels('4.0')],
    ['a later feature once its levels are raised', [FINALIZE, KIP_848], levels('3.9')],
  ])('may have %s', (_name, steps, fields) => expect(problemsOf(steps, fields)).toEqual([]));

  test.each([
    [`steps.0.${NOT_PREVIOUS}`, [UPGRADE], {}],
    [`steps.0.${NOT_PREVIOUS}`, [UPGRADE], levels('3.9')],
    [`steps.1.${NOT_PREVIOUS}`, [UPGRADE, UPGRADE], PREVIOUS],
    [`steps.0.${NOT_BEHIND}`, [FINALIZE], {}],
    [`steps.0.${NOT_BEHIND}`, [FINALIZE, UPGRADE], PREVIOUS],
    [`steps.1.${NOT_BEHIND}`, [FINALIZE, FINALIZE], levels('3.9')],
    [
      "cluster.kafka: the cluster never gets to the environment's version: add a `broker.upgrade` step",
      [producer()],
      PREVIOUS,
    ],
    [
      'steps.1: needs KIP-848 groups, which the feature levels of 3.9 lack',
      [producer(), KIP_848, FINALIZE],
      levels('3.9'),
    ],
  ])('%s', (problem, steps, fields) => expect(problemsOf(steps, fields)).toEqual([problem]));
});

describe("a topic's placement", () => {
  const problemsWith = (topic) => problemsOf([producer()], { topics: { t: topic } });

  test('names the brokers that hold it, in any order', () => {
    expect([{ placement: [2] }, { placement: [3, 1, 2] }, { replicas: 2 }].flatMap(problemsWith)).toEqual([]);
  });

  test.each([{ placement: [] }, { placement: [1, 2, 1] }, { placement: [1, 2], replicas: 2 }])(
    'is refused in %j',
    (topic) => {
      expect(problemsWith(topic)).toEqual([
        'topics.t.placement: names one to three different brokers, in place of `replicas`',
      ]);
    },
  );
});
