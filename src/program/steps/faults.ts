import { TARGETS } from '../../formats/faults/adversary.ts';
import type { Role, Target } from '../../formats/faults/failover.ts';
import { ENDED_BY, familyOf, type Lasting } from '../../formats/faults/index.ts';
import { DENIABLE } from '../../formats/faults/policy.ts';
import { unknownName } from '../../formats/issues.ts';
import type { Step } from '../../formats/scenario.ts';
import type { ProgramState } from '../state.ts';
import type { RulesByAction, StepProblem, StepRules } from './rules.ts';

/** The field that says whose leader or coordinator is meant, where it has no default. */
const NAMED_BY: Partial<Record<Role, keyof Target>> = {
  leader: 'topic',
  share_coordinator: 'topic',
  transaction_coordinator: 'transactional_id',
};

/** The rules of a step that begins a fault which lasts until another step ends it. */
function lasting<A extends Lasting>(own: Pick<StepRules<A>, 'check' | 'proves'> = {}): StepRules<A> {
  return {
    ...own,
    check(placed, state) {
      const { as: name } = placed.step.args;
      return [
        ...(own.check?.(placed, state) ?? []),
        state.faults.has(name) && [['as'], `the name "${name}" is taken by an earlier fault`],
      ];
    },
    apply(begun, { faults }) {
      faults.set(begun.step.args.as, { begun, isActive: true });
    },
  };
}

const ending: StepRules<(typeof ENDED_BY)[Lasting]> = {
  check: ({ step: { action, args } }, state) => [
    checkNamedFault(args.fault, state, (begun) => ENDED_BY[begun] !== action && `\`${ENDED_BY[begun]}\` ends`),
  ],
  apply({ step: { action, args } }, { faults }) {
    const fault = faults.get(args.fault);
    if (fault && ENDED_BY[fault.begun.step.action] === action) fault.isActive = false;
  },
};

export const faultRules: RulesByAction = {
  'broker.stop': lasting({ check: ({ step }, state) => [checkTarget(step.args), checkQuorum(state)] }),
  'broker.restart': { check: ({ step }, state) => [checkTarget(step.args), checkQuorum(state)] },
  'broker.roll': { check: (_, state) => [checkQuorum(state)] },
  'broker.start': ending,
  'policy.deny': lasting({
    check: ({ step: { args } }) => [
      DENIABLE.filter((kind) => args[kind] !== undefined).length !== 1 && [
        ['as'],
        `a denial names exactly one of ${DENIABLE.join(', ')}`,
      ],
    ],
    proves: () => ['POLICY-002'],
  }),
  'policy.quota': lasting({ proves: () => ['POLICY-004'] }),
  'policy.remove': ending,
  'network.blackhole': lasting(),
  'network.delay': lasting(),
  'network.throttle': lasting(),
  'network.slice': lasting(),
  'network.heal': ending,
  'adversary.arm': lasting({ check: ({ step }, state) => [...checkAim(step.args, state)] }),
  'adversary.release': ending,
  'fault.await': {
    check: ({ step: { args } }, state) => [
      checkNamedFault(args.fault, state, (begun) => !isRelayed(begun) && 'has its effect by the end of its own step'),
    ],
  },
};

function isRelayed(action: Lasting): boolean {
  return familyOf(action) === 'network' || familyOf(action) === 'adversary';
}

/** `explainMismatch` says why the step can't go with a fault of that kind, if it can't. */
function checkNamedFault(
  name: string,
  { activeFaults }: ProgramState,
  explainMismatch: (begun: Lasting) => string | false,
): StepProblem | false {
  const begun = activeFaults.find(({ args }) => args.as === name)?.action;
  const names = activeFaults.map(({ args }) => args.as);
  if (!begun) return [['fault'], unknownName('lasting fault', name, names)];
  const mismatch = explainMismatch(begun);
  return mismatch !== false && [['fault'], `"${name}" is a \`${begun}\`, which ${mismatch}`];
}

function checkQuorum({ activeFaults }: ProgramState): StepProblem | false {
  const isOneDown = activeFaults.some(({ action }) => action === 'broker.stop');
  return isOneDown && [['how'], 'another broker is still stopped, and three brokers have no quorum without two'];
}

function checkTarget(target: Target): StepProblem | false {
  if ((target.role === undefined) === (target.node === undefined))
    return [['role'], 'give either a `role` or a `node`'];
  const field = target.role && NAMED_BY[target.role];
  return (
    field !== undefined && target[field] === undefined && [['role'], `the role ${target.role} needs a \`${field}\``]
  );
}

function* checkAim(
  { api, fault, code, time, client }: Step<'adversary.arm'>['args'],
  state: ProgramState,
): Generator<StepProblem> {
  if (api.length === 0) yield [['api'], 'names no API'];
  if ((fault === 'error') !== (code !== undefined)) yield [['code'], 'goes with the fault `error`, and with no other'];
  if ((fault === 'throttle') !== (time !== undefined))
    yield [['time'], 'goes with the fault `throttle`, and with no other'];
  const taken = state.activeFaults.flatMap(({ action, args }) =>
    action === 'adversary.arm' && args.client === client ? args.api : [],
  );
  for (const name of api) {
    const codes: number[] = TARGETS[name];
    if (code !== undefined && !codes.includes(code)) {
      const allowed = codes.length > 0 ? `only ${codes.join(', ')}` : 'no code';
      yield [['code'], `once the broker has done its work, ${allowed} can be a true answer to ${name}`];
    }
    if (taken.includes(name)) yield [['api'], `another fault is still aimed at this client's ${name}`];
  }
}
