import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bundledNames } from '../catalog/bundled.ts';
import { showPath } from '../catalog/document.ts';
import { chooseEnvironment } from '../catalog/environments.ts';
import { digestScenario, findBundled } from '../catalog/scenarios.ts';
import { loadSubject } from '../catalog/subjects.ts';
import { listSettings } from '../formats/cell-settings.ts';
import { codeOf, messageOf, TestlabError } from '../formats/errors.ts';
import type { BundleVerdict, CellOutcome } from '../formats/evidence.ts';
import type { Plan } from '../formats/qualification.ts';
import { describeClues, summarizeClues } from '../report/clues.ts';
import { list } from '../report/entries.ts';
import { describeExplored, describeFinding, joinExplored } from '../report/exploration.ts';
import {
  describeCells,
  describeOthers,
  type Failure,
  type FailureGroup,
  groupByCause,
  listFailures,
  listSections,
} from '../report/failures.ts';
import { type Reproducer, tallyCells } from '../report/markdown.ts';
import { describeStanding, describeSuperseded, describeTested, describeUnproven } from '../report/standing.ts';
import { describeRun, plain, runCommand, sealedScript, shellWord } from '../report/text.ts';
import { orderViolations } from '../report/violations.ts';
import type { Bundle } from './bundle.ts';
import { readClues, readTitle } from './clues.ts';

// What the command and the GitHub action both print about a bundle.

export function exitCodeOf({ gate, status }: Pick<BundleVerdict, 'gate' | 'status'>): number {
  if (gate === 'pass') return 0;
  return status === 'invalid' ? 3 : 1;
}

/** A whole result. Its last line says which package was tested. */
export function describeBundle(bundle: Bundle): string {
  return `${describeOutcome(bundle)}\n${plain(describeTested(bundle.plan.subject, bundle.manifest))}`;
}

/** Lists what didn't pass, with one block for each cause and new failures first, and then the totals. */
export function describeOutcome(bundle: Bundle): string {
  const { directory, manifest, plan, verdict } = bundle;
  const failures = listFailures(plan, { cells: verdict.cells.map(withOneCasePerFinding) });
  const sections = describeFailures(bundle, failures);
  const explored = joinExplored(verdict.cells);
  const blocks = [false, true].flatMap((known) => [
    ...sections.filter((section) => section.known === known).map(({ text }) => text),
    ...(explored?.findings ?? [])
      .filter((finding) => finding.known === known)
      .map((finding) =>
        describeFinding(finding, showPath(join(directory, finding.file)))
          .map(plain)
          .join('\n'),
      ),
  ]);
  const totals = [
    ...recallNew(failures),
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
  return [...blocks, totals.map(plain).join('\n')].join('\n\n');
}

/** In a cell that explores, one failed case stands for each finding. */
function withOneCasePerFinding(cell: CellOutcome): CellOutcome {
  const cases = cell.explored?.findings.map((finding) => finding.cases[0]);
  return {
    ...cell,
    runs: cell.runs.filter(({ status, scenario }) => status !== 'failed' || (cases?.includes(scenario) ?? true)),
  };
}

function describeFailures(
  { directory, plan, verdict }: Bundle,
  failures: Failure[],
): { known: boolean; text: string }[] {
  const reproduce = reproducerFor(plan);
  const clues = new Map(
    failures.map(({ run, known }) => [
      run,
      known || run.evidence === null ? {} : readClues(join(directory, run.evidence), run),
    ]),
  );
  // An error from the client names the cause by itself. Two hangs look alike, and only their clues tell them apart.
  const tellApart = ({ run }: Failure): string =>
    orderViolations(run.violations)[0]?.message ? '' : summarizeClues(run, clues.get(run) ?? {});
  const describe = (group: FailureGroup): string => {
    const { run, environment, runs, known } = group;
    const path = run.evidence === null ? undefined : showPath(join(directory, run.evidence));
    const isRepeated = path !== undefined && runs > 1;
    const title = known || run.evidence === null ? undefined : readTitle(join(directory, run.evidence));
    const notes = [
      ...describeClues(run, clues.get(run) ?? {}),
      ...(title === undefined ? [] : [`  Scenario: ${title}`]),
      ...(verdict.cells.length > 1 || isRepeated
        ? [`  In ${isRepeated ? `${runs} runs of ` : ''}${describeCells(group)}`]
        : []),
      ...describeOthers(group),
      ...(path === undefined || known ? [] : [`  Timeline: npx testlab show ${shellWord(path)}`]),
    ];
    return describeRun(run, plan.subject, environment, path && reproduce(run.scenario, environment, path), notes);
  };
  return listSections(groupByCause(failures, tellApart)).map(({ heading, known, groups }) => ({
    known,
    text: [heading, ...groups.map(describe)].join('\n\n'),
  }));
}

/** Known failures can push the new ones off the screen, so those are named again above the totals. */
function recallNew(failures: Failure[]): string[] {
  const fresh = failures.filter(({ known, run }) => !known && run.status === 'failed');
  const names = new Set(fresh.map(({ run, gating }) => `${run.scenario}${gating ? '' : ' (not gating)'}`));
  return names.size > 0 && failures.some(({ known }) => known)
    ? [`New failures, shown first above: ${list([...names])}`]
    : [];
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
