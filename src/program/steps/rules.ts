import type { Problem } from '../../formats/issues.ts';
import type { HandleKind } from '../../formats/protocol/define.ts';
import type { Action, Step } from '../../formats/scenario.ts';
import type { Placed, ProgramState } from '../state.ts';

/** A field of a step, or none for the whole step, and what is wrong with it. */
export type StepProblem = [field: Problem['path'], message: string];

/** A field that names earlier operations, and what they must be. */
export type Reference = [field: string, names: string[], kind: 'send' | 'write' | 'record' | 'call'];

/** The contracts that a step can be relied on to exercise. */
export type Proof =
  | 'CLIENT-001'
  | 'SEC-101'
  | 'SEC-103'
  | 'PROD-003'
  | 'PROD-012'
  | 'CONS-001'
  | 'CONS-003'
  | 'CONS-005'
  | 'CONS-012'
  | 'CONS-109'
  | 'SHARE-006'
  | 'TXN-001'
  | 'TXN-004'
  | 'TXN-007'
  | 'LIFE-003'
  | 'METRICS-001'
  | 'CONCUR-001'
  | 'POLICY-002'
  | 'POLICY-004';

/** What one kind of step means, beyond its fields. Each function gets the state just before the step. */
export interface StepRules<A extends Action = Action> {
  /** The handles that it names in other fields than `on` and `client`. */
  handles?(step: Step<A>): [field: string, name: string, kind: HandleKind][];
  references?(step: Step<A>): Reference[];
  /** What makes the step illegal here. */
  check?(placed: Placed<A>, state: ProgramState): (StepProblem | false)[];
  /** Whether no application would take the step here. A person may write that on purpose, and a generator may not. */
  isMisuse?(step: Step<A>, state: ProgramState): boolean;
  /** The contracts that the step exercises if the client does as it is asked. */
  proves?(step: Step<A>, state: ProgramState): (Proof | false)[];
  /** Changes the state to what it is after the step. */
  apply?(placed: Placed<A>, state: ProgramState): void;
}

export type RulesByAction = { [A in Action]?: StepRules<A> };
