import { type Failure, showFailure } from '../formats/protocol/failure.ts';
import type { CommandName } from '../formats/protocol/index.ts';
import { describeRequest } from '../formats/requests.ts';
import { offsetKey } from '../formats/values.ts';
import type { Citation as SealedCitation } from '../formats/verdict.ts';
import type { Send } from './run/send.ts';
import type { Stored } from './run/stored.ts';
import type { Call, Handle, RecordedEvent, SeenRequest, State } from './run/types.ts';

/** A citation before it is sealed. The error or the crash that it is about goes into its violation's `rule` and `message`. */
export interface Citation extends SealedCitation {
  error?: Failure;
  crash?: string;
  rebalancing?: true;
}

export function atLine(subject: string, text: string, { seq }: { seq: number }): Citation {
  return { subject, text, location: `history:${seq}` };
}

export function clientSaid(subject: string, text: string, line: { seq: number }): Citation {
  return atLine(subject, `the client said: ${text}`, line);
}

export function scenarioSays(step: string | null, text: string): Citation {
  return { subject: `step ${step}`, text: `the scenario ${text}`, location: `scenario:step:${step}` };
}

export function nameRecord({ origin }: Stored): string {
  return origin ? `send "${origin.operation}"` : 'a record';
}

export function brokerHolds(stored: Stored, text = nameRecord(stored)): Citation {
  return { subject: offsetKey(stored), text: `the broker holds: ${text}`, location: stored.location };
}

export function brokerShows(subject: string, text: string, { location }: Pick<State, 'location'>): Citation {
  return { subject, text: `the broker shows: ${text}`, location };
}

export function brokerServed(request: SeenRequest): Citation {
  return {
    subject: `handle "${request.client}"`,
    text: `the broker served: ${describeRequest(request)}`,
    location: request.location,
  };
}

/** Citations put the names that a scenario chose in quotes, since a name such as `after` would read as part of the sentence. */
export function quoteAll(names: string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}

export function nameHandle({ kind, name }: Pick<Handle, 'kind' | 'name'>): string {
  return `${kind === 'share' ? 'member' : kind} "${name}"`;
}

export function nameCall<N extends CommandName>({ command }: Call<N>): string {
  return 'handle' in command ? `${command.command} "${command.handle}"` : command.command;
}

/** Cites a call and its answer. `success` is the text to use if the call succeeded. */
export function citeCall<N extends CommandName>(call: Call<N>, success = 'done'): Citation {
  const { answer } = call;
  if (!answer) return atLine(nameCall(call), 'the client gave no answer', call);
  const { error } = answer;
  return { ...clientSaid(nameCall(call), error ? `failed: ${showFailure(error)}` : success, answer), error };
}

/** Cites an error that a consumer reported outside any call. */
export function citeError(subject: string, event: RecordedEvent<'error'>): Citation {
  return { ...clientSaid(subject, showFailure(event.error), event), error: event.error };
}

/** Cites a send with the event that ended it, or with the given event. */
export function citeSend(
  { record, admissions, terminals, call }: Send,
  event = terminals[0] ?? admissions[0],
): Citation {
  const subject = `send "${record.operation}"`;
  if (!event) return atLine(subject, 'the client said nothing', call);
  const error = event.event === 'accepted' ? undefined : (event.error ?? undefined);
  const cause = error ? `: ${showFailure(error)}` : '';
  if (event.event !== 'terminal') return { ...clientSaid(subject, event.event + cause, event), error };
  const partition = event.partition ?? record.partition;
  const place = event.offset == null ? '' : ` at ${record.topic}[${partition ?? '?'}]@${event.offset}`;
  return { ...clientSaid(subject, event.terminal + place + cause, event), error };
}
