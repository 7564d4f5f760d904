import type { Lasting } from '../formats/faults/index.ts';
import { DEFAULT_CLIENT } from '../formats/protocol/define.ts';
import type { Action, PlacedStep, Scenario, Step } from '../formats/scenario.ts';

/** A step, known to have one of these actions. */
export type Placed<A extends Action = Action> = Omit<PlacedStep, 'step'> & { step: Step<A> };

export interface HandleState {
  /** The step that opened it. The default client has none, as the harness opens it. */
  opener?: Step;
  isClosed: boolean;
  /** While a producer is in a transaction, this has the sends in it that nothing has waited for yet. */
  transaction?: { unawaited: string[] };
  /** Whether a consumer has been drained, and nothing has been sent since. */
  isIdle?: boolean;
  /** The step that has told a consumer's handler to stop, until the handler is released. */
  hold?: Placed<'consumer.hold'>;
}

export type ProcessCondition = 'running' | 'frozen' | 'dead';

/**
 * What is open at one point of a scenario, if every step before that point went as written. The rules under `steps/` read
 * it to say whether a step is legal there, and change it to say what the step leads to.
 */
export class ProgramState {
  readonly scenario: Scenario;
  readonly handles = new Map<string, HandleState>([[DEFAULT_CLIENT, { isClosed: false }]]);
  /** The transactions that the environment has open. */
  readonly transactions = new Set<string>();
  /** Every lasting fault so far, and every group of actors, by name. */
  readonly faults = new Map<string, { begun: Placed<Lasting>; isActive: boolean }>();
  readonly actors = new Map<string, { started: Placed<'actors.start'>; isRunning: boolean }>();

  /** The brokers that belong to a cluster of several, whether they are up or not. */
  readonly brokers = new Set([1, 2, 3]);
  /** The steps so far that change a cluster for good. */
  readonly changes = new Set<Action>();

  /** The adapter's further processes. */
  readonly processes = new Map<string, ProcessCondition>();

  constructor(scenario: Scenario) {
    this.scenario = scenario;
  }

  /** The fields with which a handle was opened, if this action opened it. */
  openedAs<A extends Action>(name: string | undefined, action: A): Step<A>['args'] | undefined {
    const opener = this.handles.get(name ?? '')?.opener;
    return opener?.action === action ? (opener.args as Step<A>['args']) : undefined;
  }

  /** The further process that a handle is in, if it is not in the first. */
  processOf(name: string): string | undefined {
    const args = this.handles.get(name)?.opener?.args ?? {};
    return this.openedAs('client' in args ? String(args.client) : name, 'client.open')?.process;
  }

  /** How many brokers are stopped, and which of them the steps name by number. */
  get stopped(): { count: number; named: number[] } {
    const stops = this.activeFaults.flatMap(({ action, args }) =>
      action === 'broker.stop' ? (args.nodes ?? [args.node]) : [],
    );
    return { count: stops.length, named: stops.filter((node) => node !== undefined) };
  }

  get activeFaults(): Step<Lasting>[] {
    return [...this.faults.values()].flatMap(({ begun, isActive }) => (isActive ? [begun.step] : []));
  }
}
