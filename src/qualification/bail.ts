// `--bail` stops at the first failure that closes the gate, and leaves out the runs that had not ended by then.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { RunEvidence } from '../evidence/run.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import { isUnexcusedFailure, markKnown } from './excuses.ts';

/** What a bundle's `not_run` says of such a run. It counts as skipped only beside a failure that closes the gate, and else as invalid. */
export const BAILED = 'an earlier failure had already closed the gate';

export class Bail {
  private readonly plan: Plan;
  private readonly isOn: boolean;
  private readonly stopping = new AbortController();
  private readonly cutShort = new Set<RunEvidence>();

  constructor(plan: Plan, isOn = false) {
    this.plan = plan;
    this.isOn = isOn;
  }

  /** Aborts at the first failure, if bailing is on. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Takes a run that has just been sealed. Returns false if it was cut short, and so shows nothing. */
  admits(run: RunEvidence, cell: Cell): boolean {
    if (this.signal.aborted && run.verdict.status === 'invalid') this.cutShort.add(run);
    else if (this.isOn && cell.gating && isUnexcusedFailure(markKnown(this.plan, cell, run.scenario.id, run.verdict)))
      this.stopping.abort(new Error(BAILED));
    return !this.cutShort.has(run);
  }

  /** Gives a job's result, or why it has none. A run that was cut short is removed from `parent`. */
  async settle(result: RunEvidence | string, parent: string): Promise<RunEvidence | string> {
    if (typeof result === 'string' || !this.cutShort.has(result)) return result;
    await rm(join(parent, result.manifest.id), { recursive: true });
    return BAILED;
  }
}
