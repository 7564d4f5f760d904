import { countWhile } from '../../formats/lists.ts';
import type { Citation } from '../../formats/verdict.ts';
import type { ContractId } from '../contracts.ts';
import type { Judge } from '../judge.ts';
import type { Attempt } from './attempts.ts';

/** A stretch of the history, between two lines, and the fact that opens it. */
export interface Window {
  from: number;
  to: number;
  cause: Citation;
}

/** Returns the attempts that began between two lines. Every function in this file expects attempts sorted by their start. */
export function begunIn({ from, to }: Pick<Window, 'from' | 'to'>, attempts: Attempt[]): Attempt[] {
  return attempts.slice(
    countWhile(attempts, ({ begun }) => begun.seq <= from),
    countWhile(attempts, ({ begun }) => begun.seq < to),
  );
}

/** The attempts that lie wholly within a window. */
export function within(window: Pick<Window, 'from' | 'to'>, attempts: Attempt[]): Attempt[] {
  return begunIn(window, attempts).filter(({ ended }) => (ended?.seq ?? Infinity) < window.to);
}

/** Whether an attempt that needs the broker succeeded in the window. One that began earlier counts too. */
export function hasProgress({ from, to }: Window, attempts: Attempt[]): boolean {
  const counts = ({ kind, isDone, ended }: Attempt): boolean =>
    kind !== 'other' && isDone && ended !== undefined && from < ended.seq && ended.seq < to;
  return begunIn({ from, to }, attempts).some(counts) || attempts.some(counts);
}

/** Reports a violation if the client tried in the window and never succeeded. If it did not try, nothing is judged. */
export function requireProgress(contract: ContractId, window: Window, attempts: Attempt[], judge: Judge): void {
  if (hasProgress(window, attempts)) {
    judge.exercise(contract);
    return;
  }
  const failures = within(window, attempts).filter(({ kind, isDone }) => kind !== 'other' && !isDone);
  const [first, last] = [failures[0], failures.at(-1)];
  if (first && last?.ended) {
    // A delivery fails only when the wait for it runs out.
    const span = { since: first.begun.at, at: last.ended.at, bounded: last.kind === 'delivery' };
    judge.checkInTime(contract, 'no-progress', false, span, last.step, () => [window.cause, last.cite()]);
  }
}
