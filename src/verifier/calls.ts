import { allows } from '../formats/protocol/failure.ts';
import { atLine, citeCall, citeError, nameCall, quoteAll } from './citations.ts';
import type { Judge } from './judge.ts';
import type { Run } from './run/run.ts';
import type { Call } from './run/types.ts';
import { crashOf } from './validity.ts';

/** Checks the contracts that apply to every call: CLIENT-001, and CLIENT-101 to CLIENT-103. */
export function judgeCalls(run: Run, judge: Judge): void {
  const crash = crashOf(run);
  if (crash) judge.violate('CLIENT-102', crash.check, null, [crash.citation]);
  else if (run.handles.size > 0) judge.exercise('CLIENT-102');
  judgeSpin(run, judge);

  for (const call of run.calls.values()) {
    const { answer, overdue, step } = call;
    if (overdue) {
      const waitedFor =
        overdue.operations.length > 0 ? `send ${quoteAll(overdue.operations.slice(0, 5))}` : nameCall(call);
      const text = `had not settled after ${Math.round(overdue.at - overdue.since)} ms`;
      const contract = isSendAfterClose(run, call) ? 'LIFE-102' : 'CLIENT-101';
      judge.checkInTime(
        contract,
        overdue.operations.length > 0 ? 'send-overdue' : 'call-overdue',
        false,
        { ...overdue, bounded: true },
        step,
        () => [atLine(waitedFor, text, overdue)],
      );
    }
    if (!answer) continue;
    judge.exercise('CLIENT-101');
    if (isTolerated(run, call)) judge.excuse('allowed-error');
    judge.checkInTime(
      'CLIENT-001',
      'call-failed',
      !failedUnexpectedly(run, call),
      { since: run.firstTriedAt(call), at: answer.at },
      step,
      () => [citeCall(call)],
    );
  }

  for (const { name, open, events } of run.handles.values()) {
    for (const event of events) {
      if (event.event !== 'error') continue;
      const isAllowed = allows(run.expectationOf(open as Call<'consumer.open'>).may_report, event.error);
      if (isAllowed) judge.excuse('allowed-error');
      judge.checkInTime('CLIENT-001', 'error-reported', isAllowed, { since: open.at, at: event.at }, open.step, () => [
        citeError(`consumer "${name}"`, event),
      ]);
    }
  }
}

function judgeSpin(run: Run, judge: Judge): void {
  if (run.handles.size > 0 && run.entriesOf('pulse').some(({ cpu }) => cpu !== undefined)) judge.exercise('CLIENT-103');
  if (!judge.spin) return;
  const { first, last, time, cpu } = judge.spin;
  const text = `used ${cpu} ms of CPU time in ${Math.round(time)} ms, and answered nothing, not even a ping`;
  judge.checkInTime('CLIENT-103', 'spun', false, { since: first.at, at: last.at }, null, () => [
    atLine('the client', text, last),
  ]);
}

export function failedUnexpectedly(run: Run, call: Call): boolean {
  const error = call.answer?.error;
  if (!error) return false;
  const { may_fail, fails } = run.expectationOf(call as Call<'transaction.commit'>);
  return !allows(may_fail, error) && !allows(fails, error);
}

/** Whether the scenario allows the call's failure, without demanding it. */
function isTolerated(run: Run, call: Call): boolean {
  return call.answer?.error !== undefined && allows(run.expectationOf(call).may_fail, call.answer.error);
}

export function isSendAfterClose(run: Run, { command, seq }: Call): boolean {
  const producer = command.command === 'producer.send' ? run.handles.get(command.handle) : undefined;
  return producer !== undefined && producer.closedAt < seq;
}
