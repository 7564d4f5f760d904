import type { z } from 'zod';
import { mapAll } from '../catalog/document.ts';
import { needsOf } from '../catalog/needs.ts';
import { loadPack } from '../catalog/packs.ts';
import type { CellSpec, QualificationSpec } from '../catalog/qualifications.ts';
import { distinctScenarios, selectScenarios } from '../catalog/scenarios.ts';
import { surveyCluster } from '../environment/drivers/external.ts';
import { hasIpv6Loopback } from '../environment/drivers/ports.ts';
import type { Environment } from '../formats/environment.ts';
import type { Scenario } from '../formats/scenario.ts';
import type { DebugOptions } from '../harness/debug-options.ts';
import type { Bundle } from '../qualification/bundle.ts';
import { markKnown } from '../qualification/excuses.ts';
import { execute } from '../qualification/execute.ts';
import { makePlan } from '../qualification/plan.ts';
import type { ResolvedSubject } from '../subject/resolve.ts';
import { type ExecutionOptions, type RunOptions, taskOf } from './options.ts';

/** The scenarios that patterns and packs stand for. With neither, the `smoke` pack. */
export function chooseScenarios({
  scenarios,
  pack,
}: Pick<z.output<typeof RunOptions>, 'scenarios' | 'pack'>): Scenario[] {
  const packs = scenarios.length + pack.length > 0 ? pack : ['smoke'];
  return distinctScenarios(
    [...mapAll(scenarios, (pattern) => selectScenarios(pattern)), ...mapAll(packs, (name) => loadPack(name))].flat(),
  );
}

/** Plans a qualification for a subject, runs it, and seals it. */
export async function planAndExecute(
  written: QualificationSpec,
  subject: ResolvedSubject,
  options: ExecutionOptions & { cell?: string; bail?: boolean; debug?: DebugOptions; state?: string },
): Promise<Bundle> {
  // A shard's plan must be that of the other shards, so it can't depend on what this machine finds.
  const qualification = options.cell === undefined ? await survey(written, options) : written;
  const plan = makePlan(qualification, subject.subject);
  const { cell, evidence, jobs, isolate, bail, bootstrap, debug, onRun } = options;
  let done = 0;
  return execute(
    {
      qualification,
      subject,
      plan,
      cell,
      evidence,
      jobs,
      isolate,
      bail,
      bootstrap,
      debug,
      stateOf: () => options.state,
      onRun({ scenario: { id: scenario }, manifest: { attempt, duration }, verdict }, cell, total) {
        const { status, violations } = markKnown(plan, cell, scenario, verdict);
        onRun?.({ scenario, cell: cell.id, attempt, status, violations, duration, done: ++done, total });
      },
    },
    taskOf(options),
  );
}

/** Notes in each cell's environment what an external cluster lacks and, for a plain `run`, whether this machine lacks IPv6. */
async function survey(qualification: QualificationSpec, options: ExecutionOptions): Promise<QualificationSpec> {
  const cells: CellSpec[] = [];
  for (const cell of qualification.cells) {
    const lacksIpv6 =
      qualification.id === null &&
      !hasIpv6Loopback() &&
      cell.scenarios.some((scenario) => needsOf(scenario).features.includes('IPv6'));
    const environment = lacksIpv6 ? { ...cell.environment, lacks: ['IPv6'] } : cell.environment;
    cells.push({ ...cell, environment: await surveyEnvironment(environment, options) });
  }
  return { ...qualification, cells };
}

export async function surveyEnvironment(environment: Environment, options: ExecutionOptions): Promise<Environment> {
  const { bootstrap } = options;
  return environment.driver === 'external' && bootstrap
    ? surveyCluster(environment, bootstrap, taskOf(options).signal)
    : environment;
}
