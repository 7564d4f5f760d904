import type { BundleVerdict } from '../formats/evidence.ts';
import { isIntermittent, type KnownFailure, symptomsOf } from '../formats/known-failure.ts';
import type { Plan } from '../formats/qualification.ts';
import { SOAK_FAMILY } from '../formats/soak.ts';
import { describeSubject } from '../formats/subject.ts';
import type { Drop } from './drops.ts';
import { describeCells, type Failure, type FailureGroup, groupByCause, listFailures } from './failures.ts';
import { codeBlock, escapeMarkdown, fit, MODEL_NOTE, paragraphs, tallyCells } from './markdown.ts';
import { describeOutdated } from './standing.ts';
import { clip } from './text.ts';
import { orderViolations } from './violations.ts';

/** GitHub refuses a comment of more than 65,536 characters, so each of its lists has a limit. */
const MAX_LIST_BYTES = 6000;
const MAX_SUMMARY_LIST_BYTES = 200_000;
const MAX_WARNING_LENGTH = 600;
const MAX_CAUSE_LENGTH = 300;
/** How many other scenarios an item names that have its cause. */
const MAX_NAMED = 10;

export interface Result {
  plan: Plan;
  verdict: BundleVerdict;
}

export interface CommentParts {
  /** Absent if nothing got as far as a verdict. */
  result?: Result;
  /** Why there is no evidence. */
  problem?: string;
  /** The scenarios that failed in earlier runs for this pull request. */
  failedBefore: string[];
  /** What the pull request's base or its earlier pushes ran, and this one doesn't. */
  drops?: Drop[];
  warnings?: string[];
  /** Markdown: a list item for each cell that failed or is missing, and the last line. */
  jobs: string[];
  footer: string;
}

/** A pull request's comment: what is newly broken, what is no longer run, what is fixed, and what was known. */
export function writeComment(parts: CommentParts): string {
  const { result, problem, failedBefore, drops = [], warnings = [], jobs, footer } = parts;
  const cause = problem !== undefined && codeBlock(problem.slice(0, MAX_LIST_BYTES / 3));
  if (!result) return paragraphs('### Testlab: invalid, gate fail', cause, footer);
  const { plan, verdict } = result;
  const failures = listFailures(plan, verdict);
  const unexpected = failures.filter(({ known }) => !known);
  const dropped = drops.flatMap(({ scenarios }) => scenarios);
  // An entry also becomes outdated when the cell in which it failed no longer runs its scenario, and that is no fix.
  const droppedEntries = plan.subject.known_failures.filter(({ scenario }) =>
    scenario.some((id) => dropped.includes(id)),
  );
  const isDropped = (text: string): boolean => droppedEntries.some((entry) => describeOutdated(entry) === text);
  const outdated = verdict.outdated_known_failures;
  const noLongerRun = [...drops.map(({ text }) => text), ...outdated.filter(isDropped)];
  const fixed = [...listFixed(result, failedBefore, dropped), ...outdated.filter((text) => !isDropped(text))];
  return paragraphs(
    `### Testlab, ${escapeMarkdown(`${plan.qualification} for ${describeSubject(plan.subject)}`)}: ${verdict.status}, gate ${verdict.gate}`,
    ...warnings.map(showWarning),
    `${tallyCells(verdict.cells)}.`,
    plan.cells.some(({ environment }) => environment.driver === 'model') && MODEL_NOTE,
    cause,
    listCauses(
      'New failures',
      unexpected.filter(({ run }) => run.status === 'failed'),
    ),
    listCauses(
      'Invalid runs',
      unexpected.filter(({ run }) => run.status === 'invalid'),
    ),
    section('No longer run', noLongerRun.map(bullet)),
    section('Fixed', fixed.map(bullet)),
    listCauses(
      'Known failures',
      failures.filter(({ known }) => known),
    ),
    section('Jobs', jobs),
    footer,
  );
}

/** The scenarios that failed, other than as the subject expects. */
export function listNewlyFailed({ plan, verdict }: Result): string[] {
  return listFailures(plan, verdict).flatMap(({ run, known }) =>
    run.status === 'failed' && !known ? run.scenario : [],
  );
}

/** The drops, for a job's summary, which has more room than a comment. */
export function summarizeDrops(drops: Drop[]): string | false {
  const items = drops.map(({ text }) => bullet(text));
  return section('No longer run', items, MAX_SUMMARY_LIST_BYTES);
}

/** A warning as a block that stands out, in a comment or a summary. */
export function showWarning(text: string): string {
  return `> [!WARNING]\n> ${escapeMarkdown(text.slice(0, MAX_WARNING_LENGTH))}`;
}

/** What used to fail, and now passed wherever it was planned. A run that is missing, invalid or left out shows no fix. */
function listFixed({ plan, verdict }: Result, failedBefore: string[], dropped: string[]): string[] {
  const runs = verdict.cells.flatMap((cell) => cell.runs);
  const missing = new Set(verdict.cells.filter(({ status }) => status === 'missing').map(({ id }) => id));
  // The verdict doesn't say which scenario failed in an attempt that was replaced, so none of its cell counts as fixed.
  const flakyCells = new Set(verdict.superseded.filter(({ failed }) => failed > 0).map(({ cell }) => cell));
  const unproven = new Set([
    ...runs.filter(({ status }) => status !== 'passed').map(({ scenario }) => scenario),
    ...plan.cells.filter(({ id }) => missing.has(id) || flakyCells.has(id)).flatMap(({ scenarios }) => scenarios),
    ...dropped,
  ]);
  const passed = new Set(runs.map(({ scenario }) => scenario).filter((scenario) => !unproven.has(scenario)));

  const notes = new Map(failedBefore.map((scenario) => [scenario, 'failed earlier in this pull request']));
  const entries = plan.subject.known_failures;
  for (const entry of entries) {
    // An entry that is limited to some environments may not have run in any of them. The gate checks that, and lists it
    // if it is outdated.
    if (entry.environment !== undefined) continue;
    // A bug that shows in several ways is fixed only if it shows in none.
    if (entry.alternatives?.length && scenariosOf(entry).some((scenario) => unproven.has(scenario))) continue;
    for (const scenario of scenariosOf(entry)) notes.set(scenario, 'a known failure');
  }

  // An intermittent failure is expected to pass at times, so a pass shows nothing.
  const intermittent = new Set(entries.filter(isIntermittent).flatMap(scenariosOf));
  const mayPass = (scenario: string): boolean =>
    intermittent.has(scenario) || (intermittent.has(SOAK_FAMILY) && scenario.startsWith(`${SOAK_FAMILY}/`));
  return [...notes]
    .filter(([scenario]) => passed.has(scenario) && !mayPass(scenario))
    .map(([scenario, note]) => `${scenario} passes: ${note}`);
}

function scenariosOf(entry: KnownFailure): string[] {
  return symptomsOf(entry).flatMap(({ scenario }) => scenario);
}

const bullet = (text: string): string => `- ${escapeMarkdown(text)}`;

/** A section with one item for each cause. Its title counts every failure. */
function listCauses(title: string, failures: Failure[]): string | false {
  return section(title, groupByCause(failures).map(itemOf), MAX_LIST_BYTES, failures.length);
}

function itemOf(group: FailureGroup): string {
  const { run, contracts, others } = group;
  const [first] = orderViolations(run.violations);
  const said = first?.citations.map(({ subject, text }) => `${subject}: ${text}`).join('; ');
  const cause = (first?.known ?? said ?? '').replace(/\s+/g, ' ');
  const named = others.slice(0, MAX_NAMED).map((other) => {
    const further = other.contracts.filter((contract) => !contracts.includes(contract));
    return further.length > 0 ? `${other.run.scenario} (with ${further.join(', ')})` : other.run.scenario;
  });
  const more = others.length > named.length ? ` and ${others.length - named.length} more` : '';
  return bullet(
    [
      `${run.scenario}, ${contracts.join(', ')}, in ${describeCells(group)}`,
      others.length > 0 && `, and likewise ${named.join(', ')}${more}`,
      cause !== '' && `: ${clip(cause, MAX_CAUSE_LENGTH)}`,
    ]
      .filter(Boolean)
      .join(''),
  );
}

function section(title: string, items: string[], room = MAX_LIST_BYTES, count = items.length): string | false {
  return items.length > 0 && `**${title} (${count})**\n\n${fit(items, room)}`;
}
