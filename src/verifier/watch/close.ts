// What a client still does (WIRE-108) and holds (LIFE-103) once it has been closed.
import { groupBy } from '../../formats/lists.ts';
import { atLine, brokerServed, citeCall, clientSaid } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Check } from '../rules.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import type { Handle } from '../run/types.ts';
import { lateCrashOf } from '../validity.ts';

/** A request that was sent before a close may wait this many milliseconds for the broker to take it up. */
const TIME_IN_TRANSIT = 1500;
const LEAKS = {
  thread: 'leaked-thread',
  timer: 'leaked-timer',
  connection: 'leaked-connection',
  other: 'leaked-other',
} as const satisfies Record<string, Check>;

export function judgeClosing(run: Run, judge: Judge): void {
  // A relay or a quota can keep a request from the broker for any length of time.
  for (const handle of run.hasFaults ? [] : run.handles.values()) judgeLateRequests(run, handle, judge);

  const crash = lateCrashOf(run);
  if (crash) judge.violate('LIFE-103', 'threw-late', null, [crash]);
  for (const [process, handles] of groupBy(run.handles.values(), (handle) => handle.process)) {
    const hasFailedOpen = run
      .callsOf('client.open', 'producer.open', 'consumer.open', 'share.open', 'admin.open')
      .some((open) => !succeeded(open));
    if (!hasFailedOpen && handles.every(isClosedForGood)) judgeLeftovers(run, process, judge);
    else if (run.finished) judge.excuse('not-closed');
  }
}

/** A client may connect again for a call that comes after its close, and nothing closes it a second time. */
function isClosedForGood({ calls, closedAt }: Handle): boolean {
  return closedAt < Infinity && calls.every((call) => call.seq < closedAt || isCall(call, 'close'));
}

function judgeLateRequests(run: Run, handle: Handle, judge: Judge): void {
  const requests = run.requestsOf(handle);
  const close = handle.calls.find(({ answer }) => answer?.seq === handle.closedAt);
  if (!close?.answer || requests.length === 0 || !isClosedForGood(handle)) return;
  // The client may finish the calls that were in flight. A request behind a join waits until the join is answered.
  let since = close.answer.at;
  for (const call of handle.calls) {
    const sends = isCall(call, 'producer.send')
      ? call.command.records.map(({ operation }) => run.sends.get(operation))
      : [];
    since = sends.reduce(
      (latest, send) => Math.max(latest, send?.terminals[0]?.at ?? 0),
      Math.max(since, call.answer?.at ?? Infinity),
    );
  }
  for (const { at, until } of run.requestsOf(handle, 'JoinGroup', 'SyncGroup'))
    if (at <= close.answer.at) since = Math.max(since, until);
  const late = requests.find(({ at, last = at }) => last > since + TIME_IN_TRANSIT);
  judge.exercise('WIRE-108');
  if (!late) return;
  const at = late.last ?? late.at;
  judge.checkInTime('WIRE-108', 'request-after-close', false, { since, at }, close.step, () => [
    citeCall(close),
    { ...brokerServed(late), subject: `${Math.round(at - since)} ms later` },
  ]);
}

function judgeLeftovers(run: Run, process: string | undefined, judge: Judge): void {
  const counted = run.entriesOf('connections').find((entry) => entry.process === process);
  if (counted) {
    const text = `still had ${counted.connections} connections to brokers, ${counted.at - counted.since} ms after its last handle had closed`;
    judge.checkInTime('LIFE-103', 'leaked-connection', counted.connections === 0, counted, null, () => [
      atLine('the client', text, counted),
    ]);
  }
  const finish = run.callsOf('finish').find((call) => call.process === process);
  if (!finish || !succeeded(finish) || !finish.answer.result.active) return;
  judge.exercise('LIFE-103');
  for (const [kind, active] of groupBy(finish.answer.result.active, (each) => each.kind)) {
    if (kind === 'connection' && counted?.connections) continue;
    const names = [...new Set(active.map(({ name }) => name))].sort().join(', ');
    judge.violate('LIFE-103', LEAKS[kind], null, [
      {
        ...clientSaid('after its last handle had closed', `${active.length} still active: ${names}`, finish.answer),
        crash: names,
      },
    ]);
  }
}
