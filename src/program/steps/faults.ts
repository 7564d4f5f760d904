import { ENDED_BY, familyOf, type Lasting } from '../../formats/faults/index.ts';
import { DENIABLE } from '../../formats/faults/policy.ts';
import { unknownName } from '../../formats/issues.ts';
import type { ProgramState } from '../state.ts';
import { checkAim } from './adversary.ts';
import type { RulesByAction, StepProblem, StepRules } from './rules.ts';

/** The rules of a step that begins a fault which lasts until another step ends it. */
export function lasting<A extends Lasting>(own: Pick<StepRules<A>, 'check' | 'proves'> = {}): StepRules<A> {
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

export const ending: StepRules<(typeof ENDED_BY)[Lasting]> = {
  check: ({ step: { action, args } }, state) => [
    checkNamedFault(args.fault, state, (begun) => ENDED_BY[begun] !== action && `\`${ENDED_BY[begun]}\` ends`),
  ],
  apply({ step: { action, args } }, { faults }) {
    const fault = faults.get(args.fault);
    if (fault && ENDED_BY[fault.begun.step.action] === action) fault.isActive = false;
  },
};

export const faultRules: RulesByAction = {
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
  'network.close_idle': lasting(),
  'network.heal': ending,
  'adversary.arm': lasting({ check: ({ step }, state) => [...checkAim(step.args, state)] }),
  'adversary.release': ending,
  'fault.await': {
    handles: ({ args }) => (args.evicts === undefined ? [] : [['evicts', args.evicts, 'consumer']]),
    check: ({ step: { args } }, state) => [
      checkNamedFault(args.fault, state, (begun) => !isRelayed(begun) && 'has its effect by the end of its own step'),
      state.openedAs(args.evicts, 'consumer.open')?.protocol === 'direct' && [
        ['evicts'],
        'a direct consumer is in no group',
      ],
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
