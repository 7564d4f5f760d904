import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { showPath } from '../catalog/document.ts';
import { needsOf, whyNotHosted } from '../catalog/needs.ts';
import type { CellSpec, QualificationSpec } from '../catalog/qualifications.ts';
import { layoutOf } from '../environment/faults/support.ts';
import { prepareEnvironment, prepareWitnesses } from '../environment/start.ts';
import { beginEvidence, newEvidenceId } from '../evidence/seal.ts';
import { messageOf, UsageError } from '../formats/errors.ts';
import type { Origin } from '../formats/evidence.ts';
import { unknownName } from '../formats/issues.ts';
import { groupBy } from '../formats/lists.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import type { Scheduling } from '../harness/scheduler.ts';
import { type InstalledSubject, installSubject } from '../subject/install.ts';
import { keepSubject } from '../subject/keep.ts';
import type { ResolvedSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { ignoreEvidence } from '../system/evidence-folder.ts';
import { Bail } from './bail.ts';
import { type Bundle, DEFAULT_EVIDENCE, sealBundle } from './bundle.ts';
import { readState } from './exploring/state.ts';
import { findLastFailures } from './order.ts';
import { scenariosOf, slotsOf, withSoaks } from './plan.ts';
import { type CellHooks, type Memories, type Outcomes, runCells, skipCell } from './run-cells.ts';

export interface Execution extends Scheduling, CellHooks {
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
}

/**
 * Runs a plan, or one of its cells, and seals the bundle. If `task` is aborted, what has finished is sealed, as invalid.
 * One that is aborted from the start needs no tools, and seals its reason for every run.
 */
export async function execute(execution: Execution, task: Task): Promise<Bundle> {
  const { plan, cell: only, origin = null } = execution;
  const cells = selectCells(plan, only);
  const needed = cells.filter(({ gating }) => gating || only !== undefined);
  const scenarios = new Map(
    scenariosOf(withSoaks(execution.qualification, plan.subject)).map((scenario) => [scenario.id, scenario]),
  );
  const withScenarios = needed.map((cell) => ({
    ...cell,
    scenarios: cell.scenarios.flatMap((id) => scenarios.get(id) ?? []),
  }));
  const memories: Memories = new Map();
  for (const { id, explore } of cells)
    if (explore) memories.set(id, await readState(execution.stateOf?.(id), plan.subject.id));
  const installed = task.signal.aborted ? undefined : await prepare(execution.subject, withScenarios, task);
  const total = cells.flatMap((cell) => slotsOf(cell)).length;

  const began = Date.now();
  const qualification = only === undefined ? plan.qualification : `${plan.qualification}--${only}`;
  const id = newEvidenceId(qualification ?? 'run');
  const folder = resolve(execution.evidence ?? DEFAULT_EVIDENCE);
  // A plain `run` keeps the order in which its scenarios were named.
  const lastFailures = plan.qualification !== null || execution.bail ? await findLastFailures(folder) : undefined;
  const partial = await beginEvidence(join(folder, id));
  // A run that is killed leaves its partial directory behind, so that is hidden from the start.
  await ignoreEvidence(partial);
  await keepSubject(execution.subject, partial);
  const outcomes: Outcomes = { verdicts: new Map(), not_run: {}, explored: {} };
  const running = {
    ...execution,
    scenarios,
    total,
    partial,
    outcomes,
    memories,
    bail: new Bail(plan, execution.bail),
    lastFailures,
  };
  for (const cell of cells) await mkdir(join(partial, 'cells', cell.id), { recursive: true });
  if (installed) await runCells(cells, { ...running, installed }, task);
  else for (const cell of cells) skipCell(cell, messageOf(task.signal.reason), outcomes);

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
      not_run: outcomes.not_run,
      ...(Object.keys(outcomes.explored).length > 0 && { explored: outcomes.explored }),
      origin,
      candidate,
      ...timing,
    },
    outcomes.verdicts,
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
