import type { Resource } from '../../formats/admin/resources.ts';
import type { AllowedErrors, Failure } from '../../formats/protocol/failure.ts';
import type { Citation } from '../../formats/verdict.ts';
import { isChange, isValidation, outcomesOf, resourcesOf, showState } from '../../program/admin/calls.ts';
import { FACT_KINDS } from '../../program/admin/index.ts';
import { covers, keyOf, showKey } from '../../program/admin/keys.ts';
import type { AdminName, Reads } from '../../program/admin/types.ts';
import { brokerShows, clientSaid, nameCall } from '../citations.ts';
import type { Run } from '../run/run.ts';
import type { Call, State } from '../run/types.ts';
import { concurrentCalls, overlapsBrokerStep } from './concurrency.ts';

/** One admin call, with what the scenario expects of it, what the witness read around it, and what overlapped it. */
export class WitnessedCall {
  readonly run: Run;
  readonly call: Call<AdminName>;
  readonly resources: Resource[];
  readonly expected: { fails?: AllowedErrors; may_fail?: AllowedErrors; only?: Resource[] };
  readonly before: State[];
  /** If each broker has its own copy of something, there is one reading of it for each broker. */
  readonly after: State[];
  /** The facts of `before` and `after`. */
  readonly reads: Reads;
  /** The admin changes that overlapped this call, less those that only validated. */
  readonly concurrentChanges: Call<AdminName>[];
  private readonly overlapsOtherFamily: boolean;
  private readonly overlapsBrokerStep: boolean;

  constructor(run: Run, call: Call<AdminName>) {
    this.run = run;
    this.call = call;
    this.resources = resourcesOf(call.command);
    this.expected = run.expectationOf(call);
    const states = (run.states.get(call.command.id) ?? []).filter(
      (state): state is State => state.fact.kind in FACT_KINDS,
    );
    this.before = states.filter(({ phase }) => phase === 'before');
    this.after = states.filter(({ phase }) => phase === 'after');
    this.reads = { before: this.before.map(({ fact }) => fact), after: this.after.map(({ fact }) => fact) };

    const concurrent = concurrentCalls(run, call);
    this.concurrentChanges = concurrent.filter(
      (each): each is Call<AdminName> => isChange(each.command) && !isValidation(each.command),
    );
    this.overlapsOtherFamily = concurrent.some(({ command }) => !command.command.startsWith('admin.'));
    this.overlapsBrokerStep = overlapsBrokerStep(run, call);
  }

  /** Whether the scenario's `fails` and `may_fail` apply to this resource. */
  isExpectationAbout(resource: Resource): boolean {
    return this.expected.only?.some((each) => covers(each, resource)) ?? true;
  }

  mustFail(resource: Resource): boolean {
    return this.expected.fails !== undefined && this.isExpectationAbout(resource);
  }

  /** The error that is surely about this resource: its own, or that of a whole call which named nothing else. */
  errorFor(resource: Resource): Failure | undefined {
    const { answer } = this.call;
    const own = outcomesOf(answer?.result)?.find((outcome) => covers(outcome, resource))?.error;
    return own ?? (this.resources.length === 1 ? answer?.error : undefined);
  }

  /** The overlapping admin changes that named this resource. */
  rivalsFor(resource: Resource): Call<AdminName>[] {
    return this.concurrentChanges.filter(({ command }) => resourcesOf(command).some((each) => covers(each, resource)));
  }

  /** Whether something other than an admin call may have changed the resource during this call. */
  isDisturbed({ group }: Resource): boolean {
    const hasAutoCommit = this.run
      .handlesOf('consumer.open')
      .some(
        ({ open, closedAt }) =>
          open.command.group === group && open.command.auto_commit !== null && closedAt > this.call.seq,
      );
    return this.overlapsBrokerStep || hasAutoCommit || (group !== undefined && this.overlapsOtherFamily);
  }

  /** Whether anything other than this call may have changed the resource meanwhile. */
  isContested(resource: Resource): boolean {
    return this.isDisturbed(resource) || this.rivalsFor(resource).length > 0;
  }

  /** Cites what the client said about one resource. */
  citeAnswer(resource: Resource, text: string): Citation {
    const { call } = this;
    return clientSaid(
      [nameCall(call), nameResource(resource)].filter(Boolean).join(' for '),
      text,
      call.answer ?? call,
    );
  }
}

/** Such as `topic "t"`, or `group "g" t[0]`. A partition's brackets already set it apart. */
function nameResource({ group, topic, partition, ...others }: Resource): string {
  const place = topic !== undefined && partition === undefined ? `topic "${topic}"` : showKey({ topic, partition });
  return [group !== undefined && `group "${group}"`, place, showKey(others)].filter(Boolean).join(' ');
}

/** Cites what the witness read. */
export function citeReading(reading: State, text = showState(reading.fact)): Citation {
  const subject = nameResource(keyOf(reading.fact)) || 'the cluster';
  return brokerShows(subject, reading.phase === 'before' ? `before the call, ${text}` : text, reading);
}
