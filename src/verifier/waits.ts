// The harness says when it skipped a step, and when it gave up waiting. Neither is taken on trust: the history must show
// the cause of each skip, and that each wait lasted for its bound while the client stayed silent.
import type { Entry } from '../formats/history.ts';
import { DEFAULT_BOUND, type Step } from '../formats/scenario.ts';
import { atLine } from './citations.ts';
import type { Judge } from './judge.ts';
import { isCall, type Run } from './run/run.ts';
import type { Call } from './run/types.ts';

/** Timers and the history's times are each rounded, so a wait may look this much shorter than it was. */
const ROUNDING = 50;
/** The waits for which a timeout counts against the client. */
const WAITS_FOR_CLIENT = ['receive', 'acquire', 'drain', 'group.settle', 'broker.trickle', 'broker.await'] as const;

export function auditWaits(run: Run, judge: Judge): void {
  for (const { entry, skip } of run.skips) {
    if (skip) judge.excuse(skip.cause);
    else
      judge.violate('HARNESS-001', 'unfinished', entry.step, [
        atLine(`step ${entry.step}`, 'was skipped, and the history shows no cause for that', entry),
      ]);
  }
  for (const overdue of run.entriesOf('overdue')) {
    const call = run.calls.get(overdue.id);
    const flaw = call && findFlaw(run, call, overdue);
    if (flaw) judge.violate('HARNESS-001', 'spoilt', call.step, [atLine('the harness', flaw, overdue)]);
  }
  for (const wait of WAITS_FOR_CLIENT.flatMap((action) => [...run.controlsOf(action)])) {
    const waited = wait.at - Math.max(wait.since, run.times[wait.begun - 1] ?? 0);
    if (wait.met || waited + ROUNDING >= wait.args.within) continue;
    const text = `gave up after ${Math.round(waited)} ms, though the step's bound is ${wait.args.within} ms`;
    judge.violate('HARNESS-001', 'spoilt', wait.step, [atLine('the harness', text, wait)]);
  }
}

/** Checks the harness's claim that a call, or some of its sends, outlived the bound. Returns what is wrong with the claim. */
function findFlaw(run: Run, call: Call, { id, operations, since, at, seq }: Entry<'overdue'>): string | undefined {
  if (operations.length === 0 && (call.answer?.seq ?? Infinity) < seq) return `called ${id} overdue after its answer`;
  for (const operation of operations) {
    const send = run.sends.get(operation);
    const end = send?.terminals[0] ?? send?.admissions.find(({ event }) => event === 'rejected');
    if (send?.call !== call || (end?.seq ?? Infinity) < seq)
      return `called send "${operation}" overdue, though it was not pending`;
  }
  const waited = at - Math.max(since, call.at);
  const bound = shortestBound(run, call);
  if (waited + ROUNDING >= bound) return undefined;
  return `called ${id} overdue after ${Math.round(waited)} ms, though its bound is ${bound} ms`;
}

/** A call is waited for by its own step, and by any later step that names it or its records. */
function shortestBound(run: Run, call: Call): number {
  const own = run.stepOf(call.step);
  if (!own) return DEFAULT_BOUND;
  const names = new Set(isCall(call, 'producer.send') ? call.command.records.map(({ operation }) => operation) : []);
  if ('as' in own.args && own.args.as !== undefined) names.add(own.args.as);
  const waiting = run.steps.filter((step) => run.operations(awaitedBy(step)).some((name) => names.has(name)));
  return Math.min(...[own, ...waiting].map(({ args }) => args.within));
}

function awaitedBy({ action, args }: Step): string[] {
  if (action === 'await') return args.may_pend ? [] : args.operation;
  return action === 'receive' || action === 'acquire' ? args.records : [];
}
