import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bundledNames } from '../catalog/bundled.ts';
import { showPath } from '../catalog/document.ts';
import { chooseEnvironment } from '../catalog/environments.ts';
import { digestScenario, findBundled } from '../catalog/scenarios.ts';
import { loadSubject } from '../catalog/subjects.ts';
import { listSettings } from '../formats/cell-settings.ts';
import { codeOf, messageOf, TestlabError } from '../formats/errors.ts';
import type { BundleVerdict } from '../formats/evidence.ts';
import type { Plan } from '../formats/qualification.ts';
import { describeExplored, describeFinding, joinExplored } from '../report/exploration.ts';
import { type Reproducer, tallyCells } from '../report/markdown.ts';
import { describeStanding, describeSuperseded, describeTested, describeUnproven } from '../report/standing.ts';
import { describeRun, plain, runCommand, sealedScript } from '../report/text.ts';
import type { Bundle } from './bundle.ts';

// What the command and the GitHub action both print about a bundle.

export function exitCodeOf({ gate, status }: Pick<BundleVerdict, 'gate' | 'status'>): number {
  if (gate === 'pass') return 0;
  return status === 'invalid' ? 3 : 1;
}

/** A whole result. Its last line says which package was tested. */
export function describeBundle(bundle: Bundle): string {
  return `${describeOutcome(bundle)}\n${plain(describeTested(bundle.plan.subject, bundle.manifest))}`;
}

/** Lists each run that didn't pass, and then the totals. A cell's runs that never started are shown as one. */
export function describeOutcome({ directory, manifest, plan, verdict }: Bundle): string {
  const reproduce = reproducerFor(plan);
  const failures = plan.cells.flatMap(({ id, environment }) => {
    const { runs: all = [], explored } = verdict.cells.find((cell) => cell.id === id) ?? {};
    // One case stands for each finding.
    const isShown = ({ status, scenario }: (typeof all)[number]): boolean =>
      status === 'failed' && explored
        ? explored.findings.some(({ cases }) => cases[0] === scenario)
        : status !== 'passed';
    const runs = all.filter(isShown);
    const unstarted = runs.filter(({ evidence }) => evidence === null);
    return runs.flatMap((run) => {
      if (run.evidence === null && explored) return [describeRun(run, plan.subject, environment)];
      if (run.evidence === null)
        return run === unstarted[0]
          ? [describeRun({ ...run, scenario: `${unstarted.length} runs of ${id}` }, plan.subject, environment)]
          : [];
      return [
        describeRun(
          run,
          plan.subject,
          environment,
          reproduce(run.scenario, environment, showPath(join(directory, run.evidence))),
        ),
      ];
    });
  });
  const explored = joinExplored(verdict.cells);
  const findings = (explored?.findings ?? []).map((finding) =>
    describeFinding(finding, showPath(join(directory, finding.file)))
      .map(plain)
      .join('\n'),
  );
  const totals = [
    ...(explored ? [describeExplored(explored)] : []),
    ...(verdict.cells.length > 1
      ? verdict.cells.map(
          (cell) =>
            `${cell.id}${cell.gating ? '' : ' (not gating)'}: ${cell.status === 'missing' ? 'missing' : tallyCells([cell])}`,
        )
      : []),
    ...verdict.outdated_known_failures.map((entry) => `Known failure: ${entry}`),
    ...describeUnproven(verdict),
    ...verdict.superseded.map(describeSuperseded),
    ...(manifest.kind === 'qualification' ? describeStanding(verdict) : []),
    `${tallyCells(verdict.cells)}. Status: ${verdict.status}. Gate: ${verdict.gate}.${verdict.release_eligible ? ' Eligible as release evidence.' : ''}`,
    `Evidence: ${showPath(directory)}`,
  ];
  return [...failures, ...findings, totals.map(plain).join('\n')].join('\n\n');
}

/**
 * Returns a function that gives the command to reproduce a run. That is `testlab run` if the subject and the scenario
 * are bundled and unchanged since they were sealed, and no cell runs it with settings of its own. Otherwise it is the
 * run's own script.
 */
export function reproducerFor({
  subject,
  scenarios,
  cells,
}: Pick<Plan, 'subject' | 'scenarios' | 'cells'>): Reproducer {
  const bundled = subject.adapter === subject.id && bundledNames('subject').includes(subject.id);
  const { env, options } = bundled ? loadSubject(subject.id).manifest : { env: null, options: null };
  const isPublished =
    subject.package?.source === 'registry' && isDeepStrictEqual([env, options], [subject.env, subject.options]);
  const withOwnSettings = new Set(cells.flatMap((cell) => (listSettings(cell).length > 0 ? cell.scenarios : [])));
  const isBundled = (id: string): boolean => {
    const scenario = isPublished && !withOwnSettings.has(id) ? findBundled(id) : undefined;
    return scenario !== undefined && digestScenario(scenario) === scenarios[id];
  };
  return (scenario, environment, evidence) =>
    isBundled(scenario)
      ? runCommand(scenario, subject, environment, chooseEnvironment({}))
      : sealedScript(evidence, environment);
}

/** An error as one paragraph, and its exit status. Only a bug in Testlab gets a stack trace. */
export function describeError(error: unknown): { message: string; exitCode: number } {
  const code = codeOf(error);
  let message = messageOf(error);
  if (code === 'ENOSPC' || code === 'EDQUOT')
    message = `The disk is full (${message}). Free some space, or use another disk through --evidence, TESTLAB_CACHE or TMPDIR.`;
  else if (!(error instanceof TestlabError) && code === undefined && error instanceof Error)
    message = `Testlab has a bug: ${error.stack}`;
  return {
    message: message.split('\n').map(plain).join('\n'),
    exitCode: error instanceof TestlabError ? error.exitCode : 3,
  };
}
