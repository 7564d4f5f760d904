// Runs cells into a bundle that is not yet sealed.
import { join } from 'node:path';
import type { RunEvidence } from '../evidence/run.ts';
import { withSettings } from '../formats/cell-settings.ts';
import { messageOf } from '../formats/errors.ts';
import type { BundleManifest } from '../formats/evidence.ts';
import type { Explored } from '../formats/exploration.ts';
import { groupBy } from '../formats/lists.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import type { Scenario } from '../formats/scenario.ts';
import { SOAK_FAMILY } from '../formats/soak.ts';
import type { Verdict } from '../formats/verdict.ts';
import type { Job } from '../harness/clusters.ts';
import { type Scheduling, schedule } from '../harness/scheduler.ts';
import { applySettings, type InstalledSubject } from '../subject/install.ts';
import type { Task } from '../system/cache.ts';
import type { Bail } from './bail.ts';
import { withBudget } from './budget.ts';
import { neverBegun } from './exploring/outcome.ts';
import type { Fixed } from './exploring/runner.ts';
import { type Exploring, exploreCell } from './exploring/search.ts';
import { writeState } from './exploring/state.ts';
import { orderJobs } from './order.ts';
import { slotsOf } from './plan.ts';

export interface CellHooks {
  /** Gives the file in which a cell that explores keeps what it has tried, if it has one. */
  stateOf?(cell: string): string | undefined;
  /** Called as each run is sealed, with how many there are in all. In a cell that explores, that is unknown, and 0. */
  onRun?(run: RunEvidence, cell: Cell, total: number): void;
}

/** What the cells have given so far. The first two are by a run's path, and the last is by cell. */
export interface Outcomes {
  verdicts: Map<string, Verdict>;
  not_run: BundleManifest['not_run'];
  explored: Record<string, Explored>;
}

/** What each cell that explores has tried before, by the cell's ID. */
export type Memories = Map<string, Exploring['memory']>;

interface Running extends Scheduling, CellHooks {
  plan: Plan;
  installed: InstalledSubject;
  scenarios: Map<string, Scenario>;
  total: number;
  /** The bundle's directory. */
  partial: string;
  outcomes: Outcomes;
  memories: Memories;
  bail: Bail;
  /** The scenarios to run first. Without this, runs begin in the order of the plan. */
  lastFailures?: Set<string>;
}

export async function runCells(cells: Cell[], running: Running, task: Task): Promise<void> {
  for (const group of groupCells(cells)) {
    // A cell that has a budget or explores is alone in its group.
    const [cell] = group as [Cell];
    const memory = running.memories.get(cell.id);
    const budgeted = withBudget(task, `the cell ${cell.id}`, cell.budget);
    await (memory ? runExploration(cell, memory, running, budgeted) : runSideBySide(group, running, budgeted));
  }
}

/** Says which cells run side by side. One whose result depends on its speed has the machine to itself. */
export function groupCells(cells: Cell[]): Cell[][] {
  const isTimed = ({ budget, explore, scenarios }: Cell): boolean =>
    budget !== null || explore !== undefined || scenarios.some((id) => id.startsWith(`${SOAK_FAMILY}/`));
  return [...groupBy(cells, (cell) => (isTimed(cell) ? cell.id : '')).values()];
}

export function skipCell(cell: Cell, reason: string, outcomes: Outcomes): void {
  for (const { path } of slotsOf(cell)) outcomes.not_run[path] = reason;
  if (cell.explore) outcomes.explored[cell.id] = neverBegun(reason);
}

async function runSideBySide(cells: Cell[], running: Running, task: Task): Promise<void> {
  const { outcomes, bail, lastFailures, onRun, total } = running;
  const places = new Map(cells.flatMap((cell) => jobsOf(cell, running)));
  const jobs = lastFailures ? orderJobs([...places.keys()], lastFailures) : [...places.keys()];
  const signal = AbortSignal.any([task.signal, bail.signal]);
  const results = await schedule(jobs, running, { ...task, signal }, (run, job) => {
    const cell = places.get(job)?.cell as Cell;
    if (bail.admits(run, cell)) onRun?.(run, cell, total);
  });
  for (const [job, { path }] of places) {
    const result = await bail.settle(results.get(job) ?? '', job.parent);
    if (typeof result === 'string') outcomes.not_run[path] = result;
    else outcomes.verdicts.set(path, result.verdict);
  }
}

async function runExploration(cell: Cell, memory: Exploring['memory'], running: Running, task: Task): Promise<void> {
  const { plan, partial: bundle, outcomes, jobs, onRun } = running;
  const exploration = cell.explore as Exploring['exploration'];
  const exploring = { plan, cell, exploration, fixed: fixedFor(cell, running), bundle, memory, jobs };
  const { explored, verdicts } = await exploreCell({ ...exploring, onRun: (run) => onRun?.(run, cell, 0) }, task);
  outcomes.explored[cell.id] = explored;
  for (const [name, verdict] of verdicts) outcomes.verdicts.set(`cells/${cell.id}/${name}`, verdict);
  const file = running.stateOf?.(cell.id);
  if (file !== undefined)
    await writeState(file, plan.subject.id, memory).catch((error) =>
      task.progress(`Warning: what was tried could not be kept in ${file}: ${messageOf(error)}`),
    );
}

/** What all of a cell's runs have in common. */
function fixedFor(cell: Cell, { plan, installed }: Running): Fixed {
  return {
    plan: plan.digest,
    witnesses: cell.witnesses,
    installed: applySettings(installed, cell),
    subject: withSettings(plan.subject, cell),
  };
}

/** Gives each of a cell's jobs, with its place in the bundle. */
function jobsOf(cell: Cell, running: Running): [Job, { cell: Cell; path: string }][] {
  const { subject, ...fixed } = fixedFor(cell, running);
  const parent = join(running.partial, 'cells', cell.id);
  return slotsOf(cell).map(({ id, attempt, path, scenario: name }) => {
    const scenario = running.scenarios.get(name);
    if (!scenario) throw new Error(`The plan names ${name}, which its qualification lacks.`);
    const job = { id, attempt, ...fixed, parent, inputs: { scenario, subject, environment: cell.environment } };
    return [job, { cell, path }];
  });
}
