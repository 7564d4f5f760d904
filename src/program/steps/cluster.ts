// Which brokers can be stopped, and which changes can be made to a cluster, at each point of a scenario.
import { SPARE_BROKER } from '../../formats/faults/cluster.ts';
import type { Role, Target } from '../../formats/faults/failover.ts';
import {
  changesCluster,
  needsSeparateController,
  routedClients,
  usesOtherAddresses,
} from '../../formats/faults/usage.ts';
import { FEATURES, type Feature, hasFeatureIn } from '../../formats/features.ts';
import type { Problem } from '../../formats/issues.ts';
import { ACTIONS, placeSteps, type Scenario, type Step } from '../../formats/scenario.ts';
import type { Placed, ProgramState } from '../state.ts';
import { describeTopics } from '../topics.ts';
import { ending, lasting } from './faults.ts';
import type { RulesByAction, StepProblem } from './rules.ts';

type Checked = (StepProblem | false)[];

/** The field that says whose leader or coordinator is meant, where it has no default. */
const NAMED_BY: Partial<Record<Role, keyof Target>> = {
  leader: 'topic',
  share_coordinator: 'topic',
  transaction_coordinator: 'transactional_id',
};

const remember = ({ step }: Placed, { changes }: ProgramState): void => void changes.add(step.action);

export const clusterRules: RulesByAction = {
  'broker.stop': lasting({ check: ({ step }, state) => checkStop(step.args, state) }),
  'broker.start': {
    ...ending,
    check(placed, state) {
      const stop = state.faults.get(placed.step.args.fault)?.begun.step;
      const how = stop?.action === 'broker.stop' ? stop.args.how : undefined;
      return [...(ending.check?.(placed, state) ?? []), checkAddress({ ...placed.step.args, how })];
    },
  },
  'broker.restart': { check: ({ step }, state) => [...checkStop(step.args, state), checkAddress(step.args)] },
  'broker.roll': { check: ({ step }, state) => [checkWhole(state), checkAddress(step.args)] },
  'broker.move': {
    check: ({ step: { args } }, state) => [
      checkRole(args),
      checkWhole(state),
      args.role !== 'leader' &&
        (args.by !== 'election' || args.to !== undefined) && [
          ['role'],
          'a coordinator moves by election, to the first broker that can take over',
        ],
      args.to !== undefined && checkMember('to', args.to, state),
    ],
  },
  'broker.join': {
    check: (_, state) => [
      checkWhole(state),
      state.changes.has('broker.join') && [[], 'there is only one further broker'],
    ],
    apply(placed, state) {
      remember(placed, state);
      state.brokers.add(SPARE_BROKER);
    },
  },
  'broker.leave': {
    check: ({ step: { args } }, state) => [
      checkWhole(state),
      checkMember('node', args.node, state),
      state.brokers.size <= 2 && [['node'], "two brokers must stay, for Kafka's own topics"],
    ],
    apply: ({ step }, { brokers }) => void brokers.delete(step.args.node),
  },
  'broker.elect': {
    check: (_, state) => [
      state.stopped.count === 0 && [[], 'no broker is stopped, so every partition has its leader'],
      state.stopped.count >= state.brokers.size && [[], 'every broker is stopped, so none can be elected'],
      [...state.actors.values()].some(({ isRunning }) => isRunning) && [
        [],
        'what the log loses is known only while no actors run',
      ],
      placeSteps(state.scenario.steps).some(({ step }) => usesTransactionsOrShares(step)) && [
        [],
        "can't go with transactions or share groups, whose state Kafka doesn't cut short with the log",
      ],
    ],
  },
  'broker.lag': lasting({
    check: ({ step }, state) => [checkWhole(state), checkMember('node', step.args.node, state)],
  }),
  'broker.catch_up': ending,
  'broker.upgrade': {
    check: (_, state) => [
      checkWhole(state),
      (!state.scenario.cluster?.kafka || state.changes.has('broker.upgrade')) && [
        [],
        'needs a cluster that is still on `cluster: { kafka: previous }`',
      ],
    ],
    apply: remember,
  },
  'broker.finalize': {
    check: (_, state) => {
      const isBehind = state.changes.has('broker.upgrade') || state.scenario.cluster?.feature_levels !== undefined;
      return [
        checkWhole(state),
        (!isBehind || state.changes.has('broker.finalize')) && [
          [],
          'needs feature levels that are behind: after `broker.upgrade`, or from `cluster: { feature_levels }`',
        ],
      ];
    },
    apply: remember,
  },
};

/** Checks what a scenario says of its cluster as a whole. */
export function* checkCluster(scenario: Scenario): Generator<Problem> {
  const steps = placeSteps(scenario.steps);
  for (const [name, { placement, replicas }] of Object.entries(scenario.topics)) {
    if (placement && (replicas !== undefined || placement.length === 0 || new Set(placement).size < placement.length))
      yield {
        path: ['topics', name, 'placement'],
        message: 'names one to three different brokers, in place of `replicas`',
      };
  }
  for (const [name, { given }] of changesCluster(scenario)
    ? describeTopics(
        scenario,
        steps.map(({ step }) => step),
        '',
      )
    : []) {
    if (
      given.some(([setting, value]) => setting === 'unclean.leader.election.enable' && value?.toLowerCase() === 'true')
    )
      yield { path: ['topics', name], message: 'could lose records unseen: leave unclean elections to `broker.elect`' };
  }
  const unrouted = routedClients(scenario).length > 0 && steps.find(({ step }) => usesOtherAddresses(step));
  if (unrouted)
    yield {
      path: unrouted.path,
      message: 'a new address has no route, so no network or adversary fault can go with it',
    };
  if (scenario.cluster?.kafka && !steps.some(({ step }) => step.action === 'broker.upgrade'))
    yield {
      path: ['cluster', 'kafka'],
      message: "the cluster never gets to the environment's version: add a `broker.upgrade` step",
    };

  const levels = scenario.cluster?.feature_levels;
  for (const { path, step } of levels === undefined ? [] : steps) {
    if (step.action === 'broker.finalize') break;
    const lacking = ACTIONS[step.action]
      .needs?.(step.args)
      .find((need) => need && need in FEATURES && !hasFeatureIn(levels ?? '', need as Feature));
    if (lacking) yield { path, message: `needs ${lacking}, which the feature levels of ${levels} lack` };
  }
}

function usesTransactionsOrShares({ action, args }: Step): boolean {
  if (action === 'producer.open') return args.transactional_id !== null;
  return action === 'share.open' || (action === 'broker.write' && args.transaction !== undefined);
}

function checkStop(target: Target & { nodes?: number[] }, state: ProgramState): Checked {
  const { role, node, nodes } = target;
  const field = nodes ? 'nodes' : 'node';
  const named = nodes ?? (node === undefined ? [] : [node]);
  const again = named.find((each, index) => state.stopped.named.includes(each) || named.indexOf(each) < index);
  return [
    ([role, node, nodes].filter((each) => each !== undefined).length !== 1 || nodes?.length === 0) && [
      ['role'],
      'give either a `role` or a `node`',
    ],
    checkRole(target),
    checkLag(state),
    role === 'controller' &&
      needsSeparateController(state.scenario) && [
        ['role'],
        "this scenario's cluster has its controller apart from the brokers",
      ],
    again !== undefined && [[field], `broker ${again} is stopped already`],
    again === undefined &&
      state.stopped.count >= state.brokers.size && [[role ? 'role' : field], 'every broker is stopped already'],
    ...named.map((each) => checkMember(field, each, state)),
  ];
}

function checkRole(target: Target): StepProblem | false {
  const field = target.role && NAMED_BY[target.role];
  return (
    field !== undefined && target[field] === undefined && [['role'], `the role ${target.role} needs a \`${field}\``]
  );
}

function checkMember(field: string, node: number, { brokers }: ProgramState): StepProblem | false {
  return !brokers.has(node) && [[field], `broker ${node} is not in the cluster at this point`];
}

function checkAddress({ how, address }: { how?: string; address?: string }): StepProblem | false {
  return how === 'pause' && address === 'new' && [['address'], 'a broker that is only paused keeps its address'];
}

/** Some steps wait for every replica to be in sync. */
function checkWhole(state: ProgramState): StepProblem | false {
  return state.stopped.count > 0 ? [[], 'needs every broker up, and one is still stopped'] : checkLag(state);
}

function checkLag({ activeFaults }: ProgramState): StepProblem | false {
  return (
    activeFaults.some(({ action }) => action === 'broker.lag') && [
      [],
      'a broker still lags: add a `broker.catch_up` step first',
    ]
  );
}
