import { unknownName } from '../../formats/issues.ts';
import type { ProcessAction } from '../../formats/processes.ts';
import type { PlacedStep } from '../../formats/scenario.ts';
import type { ProcessCondition, ProgramState } from '../state.ts';
import type { RulesByAction, StepProblem, StepRules } from './rules.ts';

function changing(from: ProcessCondition[], to: ProcessCondition): StepRules<ProcessAction> {
  return {
    check({ step: { args }, actor }, { processes }) {
      const condition = processes.get(args.process);
      if (!condition) return [[['process'], unknownName('process', args.process, [...processes.keys()])]];
      return [
        !from.includes(condition) && [['process'], `the process "${args.process}" is ${condition} by now`],
        actor !== undefined && [[], 'an actor cannot kill, freeze or thaw a process'],
      ];
    },
    apply({ step: { args } }, state) {
      if (state.processes.has(args.process)) state.processes.set(args.process, to);
      for (const [name, handle] of to === 'dead' ? state.handles : [])
        handle.isClosed ||= state.processOf(name) === args.process;
    },
  };
}

export const processRules: RulesByAction = {
  'process.kill': changing(['running', 'frozen'], 'dead'),
  'process.freeze': changing(['running'], 'frozen'),
  'process.thaw': changing(['frozen'], 'running'),
};

/** Checks a step that uses a handle in one of the further processes. */
export function* checkProcessUse({ step, actor }: PlacedStep, state: ProgramState): Generator<StepProblem> {
  const { action, args } = step;
  // A fault is only aimed at its client, which may be in any condition.
  const names = ['on' in args ? args.on : [], 'client' in args && 'wait' in args ? args.client : []].flat();
  const named = action === 'client.open' ? [args.process] : names.map((name) => state.processOf(name));
  for (const process of new Set(named)) {
    if (process === undefined) continue;
    const condition = state.processes.get(process) ?? 'running';
    if (condition !== 'running') yield [[], `the process "${process}" is ${condition} by now`];
    if (actor !== undefined) yield [[], `an actor works in the adapter's first process, and not in "${process}"`];
    if ('wait' in args && !args.wait)
      yield [['wait'], `a call in the process "${process}" is always waited for, as a kill would leave it unanswered`];
  }
  if (action === 'transaction.offsets' && state.processOf(args.consumer) !== state.processOf(args.on))
    yield [['consumer'], 'is in another process than the producer'];
}
