import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { showPath } from '../catalog/document.ts';
import { needsOf, whyNotHosted } from '../catalog/needs.ts';
import type { CellSpec, QualificationSpec } from '../catalog/qualifications.ts';
import { layoutOf } from '../environment/faults/support.ts';
import { prepareEnvironment, prepareWitnesses } from '../environment/start.ts';
import type { RunEvidence } from '../evidence/run.ts';
import { beginEvidence, newEvidenceId } from '../evidence/seal.ts';
import { withSettings } from '../formats/cell-settings.ts';
import { InvalidError, messageOf, UsageError } from '../formats/errors.ts';
import type { BundleManifest, Origin } from '../formats/evidence.ts';
import type { Explored } from '../formats/exploration.ts';
import { unknownName } from '../formats/issues.ts';
import { groupBy } from '../formats/lists.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import type { Verdict } from '../formats/verdict.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import { type Scheduling, schedule } from '../harness/scheduler.ts';
import { applySettings, type InstalledSubject, installSubject } from '../subject/install.ts';
import { keepSubject } from '../subject/keep.ts';
import type { ResolvedSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { ignoreEvidence } from '../system/evidence-folder.ts';
import { Bail } from './bail.ts';
import { type Bundle, DEFAULT_EVIDENCE, sealBundle } from './bundle.ts';
import { neverBegun } from './exploring/outcome.ts';
import { exploreCell } from './exploring/search.ts';
import { readState, writeState } from './exploring/state.ts';
import { scenariosOf, slotsOf, withSoaks } from './plan.ts';

export interface Execution extends Scheduling {
  qualification: QualificationSpec;
  subject: ResolvedSubject;
  plan: Plan;
  /** Runs this cell alone, as a shard. */
  cell?: string;
  /** The directory in which the bundle's own is made. */
  evidence?: string;
  origin?: Origin;
  /** Stops at the first failure that closes the gate. A cell that explores goes on. */
  bail?: boolean;
  /** Gives the file in which a cell that explores keeps what it has tried, if it has one. */
  stateOf?(cell: string): string | undefined;
  /** Called as each run is sealed, with how many there are in all. In a cell that explores, that is unknown, and 0. */
  onRun?(run: RunEvidence, cell: Cell, total: number): void;
}

/**
 * Runs a plan, or one of its cells, and seals the bundle. If `task` is aborted, what has finished is sealed, as invalid.
 * One that is aborted from the start needs no tools, and seals its reason for every run.
 */
export async function execute(execution: Execution, task: Task): Promise<Bundle> {
  const { plan, cell: only, origin = null, onRun } = execution;
  const cells = selectCells(plan, only);
  const needed = cells.filter(({ gating }) => gating || only !== undefined);
  const scenarios = new Map(
    scenariosOf(withSoaks(execution.qualification, plan.subject)).map((scenario) => [scenario.id, scenario]),
  );
  const withScenarios = needed.map((cell) => ({
    ...cell,
    scenarios: cell.scenarios.flatMap((id) => scenarios.get(id) ?? []),
  }));
  const states = await Promise.all(
    cells.map(({ id, explore }) => explore && readState(execution.stateOf?.(id), plan.subject.id)),
  );
  const installed = task.signal.aborted ? undefined : await prepare(execution.subject, withScenarios, task);
  const total = cells.flatMap((cell) => slotsOf(cell)).length;

  const began = Date.now();
  const qualification = only === undefined ? plan.qualification : `${plan.qualification}--${only}`;
  const id = newEvidenceId(qualification ?? 'run');
  const partial = await beginEvidence(resolve(execution.evidence ?? DEFAULT_EVIDENCE, id));
  // A run that is killed leaves its partial directory behind, so that is hidden from the start.
  await ignoreEvidence(partial);
  await keepSubject(execution.subject, partial);
  const verdicts = new Map<string, Verdict>();
  const notRun: BundleManifest['not_run'] = {};
  const explored: Record<string, Explored> = {};
  const bail = new Bail(plan, execution.bail);

  for (const [number, cell] of cells.entries()) {
    const { environment, witnesses, explore: exploration } = cell;
    const parent = join(partial, 'cells', cell.id);
    await mkdir(parent, { recursive: true });
    const slots = slotsOf(cell);
    if (!installed) {
      for (const { path } of slots) notRun[path] = messageOf(task.signal.reason);
      if (exploration) explored[cell.id] = neverBegun(messageOf(task.signal.reason));
      continue;
    }
    const subject = withSettings(plan.subject, cell);
    const fixed = { plan: plan.digest, witnesses, installed: applySettings(installed, cell) };
    const cellTask = withBudget(task, `the cell ${cell.id}`, cell.budget);
    const memory = states[number];
    if (exploration && memory) {
      const exploring = {
        plan,
        cell,
        exploration,
        fixed: { ...fixed, subject },
        bundle: partial,
        memory,
        jobs: execution.jobs,
      };
      const result = await exploreCell({ ...exploring, onRun: (run) => onRun?.(run, cell, 0) }, cellTask);
      explored[cell.id] = result.explored;
      for (const [name, verdict] of result.verdicts) verdicts.set(`cells/${cell.id}/${name}`, verdict);
      const file = execution.stateOf?.(cell.id);
      if (file !== undefined)
        await writeState(file, plan.subject.id, memory).catch((error) =>
          task.progress(`Warning: what was tried could not be kept in ${file}: ${messageOf(error)}`),
        );
      continue;
    }
    const jobs = slots.map(({ id, attempt, scenario: name }) => {
      const scenario = scenarios.get(name);
      if (!scenario) throw new Error(`The plan names ${name}, which its qualification lacks.`);
      return { id, attempt, ...fixed, parent, inputs: { scenario, subject, environment } };
    });
    const signal = AbortSignal.any([cellTask.signal, bail.signal]);
    const results = await schedule(jobs, environment, execution, { ...cellTask, signal }, (run) => {
      if (bail.admits(run, cell)) onRun?.(run, cell, total);
    });
    for (const [index, { path }] of slots.entries()) {
      const result = await bail.settle(results[index] ?? '', parent);
      if (typeof result === 'string') notRun[path] = result;
      else verdicts.set(path, result.verdict);
    }
  }

  const kind = plan.qualification === null ? 'runs' : only === undefined ? 'qualification' : 'shard';
  const candidate = showCandidate(execution.subject.spec.manifest.candidate, origin);
  const timing = { started: new Date(began).toISOString(), duration: Date.now() - began };
  return sealBundle(
    partial,
    plan,
    {
      schema: EVIDENCE_VERSION,
      kind,
      id,
      qualification,
      cells: cells.map((cell) => cell.id),
      not_run: notRun,
      ...(Object.keys(explored).length > 0 && { explored }),
      origin,
      candidate,
      ...timing,
    },
    verdicts,
  );
}

/**
 * Returns the candidate's path for the manifest. In CI it returns null: the path is a temporary folder, and the commit
 * identifies the candidate.
 */
function showCandidate(path: string | undefined, origin: Origin | null): string | null {
  if (path === undefined || origin) return null;
  return path === resolve('.') ? '.' : showPath(path);
}

export function selectCells(plan: Plan, only: string | undefined): Cell[] {
  const cells = plan.cells.filter(({ id }) => (only ?? id) === id);
  if (cells.length > 0) return cells;
  throw new UsageError(
    unknownName(
      'cell',
      only ?? '',
      plan.cells.map(({ id }) => id),
    ),
  );
}

/** Fills the cache with all that these cells need, so that running them needs no network. */
export async function prepare(
  subject: ResolvedSubject,
  cells: Pick<CellSpec, 'environment' | 'witnesses' | 'scenarios'>[],
  task: Task,
): Promise<InstalledSubject> {
  const environments = new Map(
    cells.map(({ environment }) => [`${environment.driver} ${environment.kafka}`, environment]),
  );
  for (const { environment, witnesses } of cells) await prepareWitnesses(environment, witnesses, task);
  for (const environment of environments.values()) await prepareEnvironment(environment, task);
  for (const { environment, scenarios } of cells) {
    const older = scenarios.filter((each) => each.cluster && !whyNotHosted(needsOf(each), environment));
    for (const [first] of groupBy(older, layoutOf).values())
      await prepareEnvironment(environment, task, first?.cluster);
  }
  return installSubject(subject, task);
}

/** Returns a task that is aborted after `left` milliseconds. `owner` says in the abort reason whose budget ran out. */
export function withBudget(task: Task, owner: string, budget: number | null, left = budget): Task {
  if (left === null) return task;
  const spent = new AbortController();
  const spend = (): void => spent.abort(new InvalidError(`${owner} used up its budget of ${budget} ms`));
  if (left > 0) setTimeout(spend, left).unref();
  else spend();
  return { ...task, signal: AbortSignal.any([task.signal, spent.signal]) };
}
