// CLIENT-105: an error must say what went wrong.
import { type Failure, kindOf, kindOfCode, PASSING_CODES, showFailure } from '../../formats/protocol/failure.ts';
import { brokerServed, type Citation, clientSaid, nameHandle } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import type { Handle, SeenRequest } from '../run/types.ts';
import { CLOCK_ERROR } from './disturbances.ts';

/** A broker gives these to a send or a commit only when no retry can help. */
const FINAL_KINDS = ['too_large', 'authorization', 'invalid_argument', 'fenced'];

/** An error that comes outside any call is taken to be about a refusal only if it follows that within this many milliseconds. */
const TIME_TO_REPORT = 5000;

/** An error that a handle reported. Its cause came no earlier than `since`, as when the send or the call that failed was issued. */
interface Reported {
  error: Failure;
  step: string | null;
  seq: number;
  since: number;
  at: number;
}

export function judgeErrors(run: Run, judge: Judge): void {
  for (const handle of run.handles.values()) {
    const reported = findReported(run, handle);
    for (const each of reported.filter(({ error }) => error.fatal != null)) {
      const isPassing = PASSING_CODES.includes(each.error.code ?? 0);
      judge.check('CLIENT-105', 'needlessly-fatal', !(each.error.fatal && isPassing), each.step, () => [
        {
          ...clientSaid(nameHandle(handle), `can't go on after ${showFailure(each.error)}, which a retry mends`, each),
          error: each.error,
        },
      ]);
    }
    if (run.can('errors.codes')) judgeKinds(run, handle, reported, judge);
  }
}

function findReported(run: Run, { open, calls, events }: Handle): Reported[] {
  const reported: Reported[] = [];
  const add = (
    line: { seq: number; at: number; error?: Failure | null } | undefined,
    { step, at: since }: Pick<Handle['open'], 'step' | 'at'>,
  ): void => {
    if (line?.error) reported.push({ error: line.error, step, seq: line.seq, since, at: line.at });
  };
  for (const call of [open, ...calls]) {
    add(call.answer, call);
    for (const { operation } of isCall(call, 'producer.send') ? call.command.records : []) {
      const send = run.sends.get(operation);
      if (send?.outcome !== 'acknowledged') add(send?.terminals[0], call);
    }
  }
  for (const event of events)
    if (event.event === 'error') add(event, { step: open.step, at: event.at - TIME_TO_REPORT });
  return reported;
}

/**
 * While the adversary has a fault armed, it may lose the broker's answer, or put an error of its own in that answer's place. A fault
 * at another API can hold or cut the same connection, unless it only gives an error.
 */
function mayBeUnheard(run: Run, { api, at, until }: SeenRequest): boolean {
  return run.controlsOf('adversary.arm').some(({ args, since }) => {
    if (args.fault === 'error' && !args.api.some((each) => each === api)) return false;
    const release = run.controlsOf('adversary.release').find((each) => each.args.fault === args.as);
    return since <= until + CLOCK_ERROR && at <= (release?.at ?? Infinity) + CLOCK_ERROR;
  });
}

/** A client may split a batch that is too large. Once a later request has been stored, an error need not be about that batch. */
function mayBeSplit(run: Run, handle: Handle, refused: SeenRequest, failure: Reported): boolean {
  return run
    .requestsOf(handle, 'Produce')
    .some(({ errors, at, until }) => !errors && refused.until <= at && until + CLOCK_ERROR < failure.at);
}

/** A client may fail other sends along with one that was refused, so one error of the right kind is enough. */
function judgeKinds(run: Run, handle: Handle, reported: Reported[], judge: Judge): void {
  for (const request of run.requestsOf(handle, 'Produce', 'OffsetCommit')) {
    const kinds = (request.errors ?? [])
      .flatMap((code) => kindOfCode(code) ?? [])
      .filter((kind) => FINAL_KINDS.includes(kind));
    const failed = reported.filter(
      ({ since, at }) => since <= request.until + CLOCK_ERROR && request.at <= at + CLOCK_ERROR,
    );
    const [first] = failed;
    if (kinds.length === 0 || !first) continue;
    const isRight = failed.some(({ error }) => kinds.includes(kindOf(error)));
    if (!isRight && kinds.join() === 'too_large' && mayBeSplit(run, handle, request, first)) continue;
    if (!isRight && mayBeUnheard(run, request)) {
      judge.excuse('answer-hidden');
      continue;
    }
    const cite = (): Citation[] => [
      brokerServed(request),
      {
        ...clientSaid(nameHandle(handle), `failed: ${showFailure(first.error)}, and not ${kinds.join(' or ')}`, first),
        error: first.error,
      },
    ];
    // On a stalled machine, a client may time out before it has read the refusal.
    if (first.error.kind === 'timeout')
      judge.checkInTime('CLIENT-105', 'wrong-error', isRight, first, first.step, cite);
    else judge.check('CLIENT-105', 'wrong-error', isRight, first.step, cite);
  }
}
