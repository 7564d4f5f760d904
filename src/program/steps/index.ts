import { ACTIONS, type Action, isCommand, type PlacedStep, placeSteps, type Scenario } from '../../formats/scenario.ts';
import { ProgramState } from '../state.ts';
import { actorRules } from './actors.ts';
import { brokerRules } from './broker.ts';
import { clientRules } from './client.ts';
import { clusterRules } from './cluster.ts';
import { consumerRules } from './consumer.ts';
import { faultRules } from './faults.ts';
import { processRules } from './processes.ts';
import { producerRules } from './producer.ts';
import type { Proof, RulesByAction, StepRules } from './rules.ts';

const RULES: RulesByAction = {
  ...clientRules,
  ...producerRules,
  ...consumerRules,
  ...brokerRules,
  ...faultRules,
  ...clusterRules,
  ...actorRules,
  ...processRules,
};

export function rulesOf(action: Action): StepRules {
  return (RULES[action] ?? {}) as StepRules;
}

/** Returns the contracts that a step exercises. A call that has no contract of its own exercises CLIENT-001 by succeeding. */
export function proofsOf({ step }: PlacedStep, state: ProgramState): Proof[] {
  const proofs = rulesOf(step.action).proves?.(step, state) ?? [isCommand(step.action) && 'CLIENT-001'];
  return proofs.filter((proof) => proof !== false);
}

/** Shows `visit` each step in written order, with the state just before it. Returns the state after the last step. */
export function walk(scenario: Scenario, visit: (placed: PlacedStep, state: ProgramState) => void): ProgramState {
  const state = new ProgramState(scenario);
  for (const placed of placeSteps(scenario.steps)) {
    visit(placed, state);
    const { step } = placed;
    if (ACTIONS[step.action].opens && 'as' in step.args && step.args.as !== undefined)
      state.handles.set(step.args.as, { opener: step, isClosed: false });
    rulesOf(step.action).apply?.(placed, state);
  }
  return state;
}
