// Runs the cases of one exploration, and keeps track of which it has run and how they went.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { RunEvidence } from '../../evidence/run.ts';
import type { Case } from '../../explore/case.ts';
import type { Explored } from '../../formats/exploration.ts';
import type { Cell, Plan } from '../../formats/qualification.ts';
import type { Scenario } from '../../formats/scenario.ts';
import type { Verdict } from '../../formats/verdict.ts';
import { markKnown } from '../excuses.ts';
import { runName } from '../plan.ts';
import type { Outcome } from './investigator.ts';
import { isUnfired } from './outcome.ts';
import type { Runner } from './runner.ts';
import type { Memory } from './state.ts';

export interface Bookkeeping {
  plan: Plan;
  cell: Cell;
  /** The bundle's partial directory. */
  bundle: string;
  /** What earlier explorations have tried. This one adds to it. */
  memory: Memory;
  onRun(run: RunEvidence): void;
}

export class Ledger {
  /** Each sealed case's verdict, by its directory's name. */
  readonly verdicts = new Map<string, Verdict>();
  /** The directory in which the cases are sealed. */
  readonly parent: string;
  private readonly bookkeeping: Bookkeeping;
  private readonly runner: Runner;
  private readonly scratch: string;
  private readonly signal: AbortSignal;
  /** The cases in the order in which they began. One that was cut short has no verdict. */
  private readonly begun: Explored['cases'] = [];
  private repeats = 0;

  constructor(bookkeeping: Bookkeeping, runner: Runner, scratch: string, signal: AbortSignal) {
    this.bookkeeping = bookkeeping;
    this.runner = runner;
    this.scratch = scratch;
    this.signal = signal;
    this.parent = join(bookkeeping.bundle, 'cells', bookkeeping.cell.id);
  }

  get sealed(): Explored['cases'] {
    return this.begun.filter(({ id }) => this.verdicts.has(id));
  }

  /** Runs a case into the bundle. It gives undefined if the run was cut short. */
  async seal(explored: Case, scenario: Scenario): Promise<RunEvidence | undefined> {
    const { memory, onRun } = this.bookkeeping;
    const id = runName(this.begun.length, scenario.id);
    this.begun.push({ scenario: scenario.id, id });
    const run = await this.runner.run(explored, scenario, this.parent, id, this.signal);
    if (!run) return undefined;
    const { verdict } = run;
    this.verdicts.set(id, verdict);
    onRun(run);
    if (verdict.status === 'failed') memory.failed.add(scenario.id);
    else if (verdict.status === 'passed' || isUnfired(verdict)) {
      memory.tried.add(scenario.id);
      memory.failed.delete(scenario.id);
    }
    return run;
  }

  /** Runs a case once more, and keeps nothing of it. */
  async repeat(explored: Case, scenario: Scenario): Promise<Outcome | undefined> {
    const id = `repeat-${++this.repeats}`;
    const run = await this.runner.run(explored, scenario, this.scratch, id, this.signal);
    await rm(join(this.scratch, id), { recursive: true, force: true });
    return run && run.verdict.status !== 'invalid' ? this.outcomeOf(explored, run) : undefined;
  }

  outcomeOf(explored: Case, { scenario, verdict }: RunEvidence): Outcome {
    const { plan, cell } = this.bookkeeping;
    return { explored, scenario, violations: markKnown(plan, cell, scenario.id, verdict).violations };
  }
}
