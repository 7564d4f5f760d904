import type { Entry, KeptCommand, KeptEvent } from '../../formats/history.ts';
import type { HandleKind } from '../../formats/protocol/define.ts';
import type { Failure } from '../../formats/protocol/failure.ts';
import type { CommandName, Result } from '../../formats/protocol/index.ts';
import type { ClientRequest } from '../../formats/requests.ts';
import type { Action, Step } from '../../formats/scenario.ts';
import type { AnyFact, Fact, StateObservation } from '../../formats/state.ts';

/** An adapter's event, with its place in the history. */
export type RecordedEvent<E extends KeptEvent['event'] = KeptEvent['event']> = KeptEvent & {
  event: E;
  seq: number;
  at: number;
};

/** One of the witness's reads. By default it is of a resource that admin calls are about. */
export type State<K extends AnyFact['kind'] = Fact['kind']> = Omit<StateObservation, 'fact'> & {
  fact: Extract<AnyFact, { kind: K }>;
  location: string;
};

export type AnyState = State<AnyFact['kind']>;

/** A line of the client's requests, with its place in that stream. */
export type SeenRequest = ClientRequest & { location: string };

/** A command, and what became of it. */
export interface Call<N extends CommandName = CommandName> {
  seq: number;
  at: number;
  step: string | null;
  /** The further process of the adapter that it went to, if it didn't go to the first. */
  process?: string;
  command: KeptCommand<N>;
  answer?: { seq: number; at: number } & (
    | { result: Result<N>; error?: undefined }
    | { error: Failure; result?: undefined }
  );
  overdue?: Entry<'overdue'>;
}

/** A step that is no command, and that ran to its end. */
export type Control<A extends Action = Action> = Entry<'control'> & { args: Step<A>['args'] };

export interface Handle<N extends CommandName = CommandName> {
  name: string;
  kind: HandleKind;
  process?: string;
  open: Call<N>;
  /** In the order of issue, without `open`. */
  calls: Call[];
  events: RecordedEvent[];
  /** The line at which a close of it first succeeded. Infinite if none did. */
  closedAt: number;
}
