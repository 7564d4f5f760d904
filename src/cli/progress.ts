import type { Progress } from '../library/options.ts';
import { contractsOf, isKnown } from '../report/failures.ts';
import { MARKS } from '../report/text.ts';
import { isLive, showStatus, tell } from './terminal.ts';

/** No time estimate is shown before this many runs have ended, as it would mostly reflect the cluster's start. */
const RUNS_FOR_ESTIMATE = 4;
const BAR_WIDTH = 20;

/**
 * Shows progress. In CI it prints a line for each run. On a terminal it prints one for each run that didn't pass, above
 * a progress bar.
 */
export class ProgressView {
  private readonly began = performance.now();
  private readonly timer?: NodeJS.Timeout;
  private readonly counts = { passed: 0, failed: 0, invalid: 0 };
  private first?: number;
  private latest?: Progress & { at: number };

  /** `isPlain` gives the plain lines on a terminal too. */
  constructor(isPlain = false) {
    if (isLive && !isPlain) this.timer = setInterval(() => showStatus(this.describe()), 1000).unref();
  }

  readonly onRun = (progress: Progress): void => {
    const { scenario, status, duration, done, total } = progress;
    this.counts[status]++;
    this.first ??= performance.now() - duration;
    this.latest = { ...progress, at: performance.now() };
    const counter = total === 0 ? `[${done}]` : `[${String(done).padStart(String(total).length)}/${total}]`;
    const time = `(${isKnown(progress) ? 'known, ' : ''}${(duration / 1000).toFixed(1)} s)`;
    if (!this.timer || status !== 'passed')
      tell([counter, MARKS[status], scenario, ...contractsOf(progress), time].join(' '));
    if (this.timer) showStatus(this.describe());
  };

  stop(): void {
    clearInterval(this.timer);
    if (this.timer) showStatus('');
  }

  private describe(): string {
    const { latest, first = 0 } = this;
    const now = performance.now();
    if (!latest || latest.done > latest.total) return `Running for ${showSpan(now - this.began)}`;
    const { done, total, at } = latest;
    const filled = Math.floor((BAR_WIDTH * done) / total);
    const counts = Object.entries(this.counts).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
    const left = ((at - first) / done) * (total - done) - (now - at);
    const estimate = done >= RUNS_FOR_ESTIMATE && done < total ? [`about ${showSpan(Math.max(left, 1000))} left`] : [];
    return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total}  ${[...counts, ...estimate].join(', ')}`;
  }
}

function showSpan(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
