import { describeEnvironment, type Environment } from '../formats/environment.ts';
import type { BundleVerdict, CellOutcome, RunManifest } from '../formats/evidence.ts';
import type { Plan } from '../formats/qualification.ts';
import type { Scenario } from '../formats/scenario.ts';
import { describeSubject, type Subject } from '../formats/subject.ts';
import type { Verdict } from '../formats/verdict.ts';
import { EXCUSES } from '../verifier/excuses.ts';
import { describeClusterSetup } from './cluster-setup.ts';
import { describeExplored, describeFinding, joinExplored } from './exploration.ts';
import {
  describeCells,
  describeOthers,
  type Failure,
  type FailureGroup,
  groupByCause,
  listFailures,
  listSections,
} from './failures.ts';
import { describeSource, describeStanding, describeSuperseded, describeUnproven } from './standing.ts';
import { isHangOrCrash, STDERR_FILE } from './stderr.ts';
import { describeRun, MARKS, plain, sealedScript, tally } from './text.ts';

/** In bytes. Together they keep a summary well below the 1 MiB that GitHub shows. The evidence has the rest. */
const ROOM = { cells: 200_000, failures: 400_000, list: 50_000 };
/** At these lengths, a failure and its command still fit in the 4,096 characters of an annotation. */
const LONGEST = { violations: 2300, others: 900 };
const MANY_CELLS = 50;
export const MODEL_NOTE =
  'The model broker only tests Testlab and adapters: a run on it supports no claim about Kafka.';

const PATHS_NOTE =
  "A path that starts with `cells/` is inside the evidence. `npx testlab show` takes the evidence, or a run's directory in it.";

/** Escapes untrusted text, so that Markdown shows it literally. */
export function escapeMarkdown(text: string): string {
  // Inside a word an underscore means nothing, and capabilities and codes stay readable in the raw text.
  const special = /[\\`*[\]<>|#~&@$!:]|(?<![a-z\d])_|_(?![a-z\d])/gi;
  return plain(text).replace(special, (character) => `&#${character.charCodeAt(0)};`);
}

export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

export function paragraphs(...parts: (string | false)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function summarizeRun({
  scenario,
  subject,
  environment,
  manifest,
  verdict,
}: {
  scenario: Scenario;
  subject: Subject;
  environment: Environment;
  manifest: RunManifest;
  verdict: Verdict;
}): string {
  return paragraphs(
    `# ${escapeMarkdown(scenario.id)}: ${verdict.status}`,
    `Scenario: ${escapeMarkdown(scenario.title)}`,
    `Subject: ${escapeMarkdown(describeSubject(subject))}, on ${describeEnvironment(environment)}`,
    escapeMarkdown(describeClusterSetup(manifest.cluster, environment.driver)),
    environment.driver === 'model' && MODEL_NOTE,
    verdict.status !== 'passed' &&
      codeBlock(
        describeRun(
          { ...verdict, scenario: scenario.id },
          subject,
          environment,
          'sh reproduction.sh',
          isHangOrCrash(verdict) ? [`  The adapter's stderr: ${STDERR_FILE}`] : [],
        ),
      ),
    `Contracts exercised: ${verdict.exercised.join(', ')}`,
    verdict.unproven.length > 0 && `Left unproven: ${verdict.unproven.join(', ')}`,
    ...Object.entries(EXCUSES).map(
      ([name, text]) => name in verdict.excuses && `Excused as \`${name}\` (${verdict.excuses[name]}): ${text}`,
    ),
  );
}

/** The command that runs a run's scenario again, given the path of its evidence within the bundle. */
export type Reproducer = (scenario: string, environment: Environment, evidence: string) => string;

export function summarizeBundle(
  plan: Plan,
  verdict: BundleVerdict,
  reproduce: Reproducer = (_scenario, environment, evidence) => sealedScript(evidence, environment),
): string {
  const { subject } = plan;
  const { cells } = verdict;
  const ids = new Set(cells.map(({ id }) => id));
  const failures = listSections(groupByCause(listFailures(plan, verdict))).flatMap(({ heading, groups }) =>
    groups.map((group, index) => {
      const block = `In ${escapeMarkdown(describeCells(group))}:\n\n${codeBlock(describeFailure(group, subject, reproduce))}`;
      return index === 0 ? `## ${heading}\n\n${block}` : block;
    }),
  );
  const explored = joinExplored(cells);
  const listFindings = (known: boolean): string => {
    const findings = explored?.findings.filter((finding) => finding.known === known) ?? [];
    return fit(
      findings.map((finding) => codeBlock(describeFinding(finding, finding.file).map(plain).join('\n'))),
      ROOM.list,
      '\n\n',
    );
  };
  const outdated = verdict.outdated_known_failures.map((entry) => `Known failure: ${escapeMarkdown(entry)}`);
  return paragraphs(
    `# ${escapeMarkdown(describeSubject(subject))}: ${verdict.status}, gate ${verdict.gate}`,
    subject.package !== null &&
      `Package ${escapeMarkdown(subject.package.name)}, ${describeSource(subject.package)}, SHA-256 ${escapeMarkdown(subject.package.sha256)}.`,
    `${plan.qualification === null ? 'A plain run' : `Qualification ${escapeMarkdown(plan.qualification)}`}, ${verdict.release_eligible ? '' : 'not '}eligible as release evidence.`,
    describeStanding(verdict)
      .map((line) => `- ${escapeMarkdown(line)}`)
      .join('\n'),
    plan.cells.some(({ id, environment }) => ids.has(id) && environment.driver === 'model') && MODEL_NOTE,
    tabulateCells(cells),
    explored !== undefined && describeExplored(explored),
    listFindings(false),
    fit(
      verdict.superseded.map((shard) => `- ${escapeMarkdown(describeSuperseded(shard))}`),
      ROOM.list,
    ),
    fit(
      describeUnproven(verdict).map((line) => `- ${escapeMarkdown(line)}`),
      ROOM.list,
    ),
    fit(outdated, ROOM.list, '\n\n'),
    fit(failures, ROOM.failures, '\n\n'),
    failures.length > 0 && PATHS_NOTE,
    listFindings(true),
    listGaps(
      'Unsupported',
      cells.flatMap(({ unsupported }) => unsupported),
    ),
    listGaps(
      'Not applicable in some cells',
      cells.flatMap(({ not_applicable }) => not_applicable),
    ),
    `Capabilities: ${escapeMarkdown(verdict.capabilities.join(', '))}`,
  );
}

/** A failure as plain text. It is cut short before the command that reproduces it, and never within it. */
export function describeFailure(
  failure: Pick<Failure, 'run' | 'environment'> | FailureGroup,
  subject: Subject,
  reproduce: Reproducer,
): string {
  const { run, environment } = failure;
  const cut = (text: string, longest: number): string => (text.length > longest ? `${text.slice(0, longest)}…` : text);
  const others = 'others' in failure ? describeOthers(failure).map(plain).join('\n') : '';
  const parts = [cut(describeRun(run, subject, environment), LONGEST.violations), cut(others, LONGEST.others)];
  if (run.evidence !== null) {
    if (isHangOrCrash(run)) parts.push(plain(`  The adapter's stderr: ${run.evidence}/${STDERR_FILE}`));
    parts.push(plain(`  Reproduce: ${reproduce(run.scenario, environment, run.evidence)}`));
  }
  return parts.filter(Boolean).join('\n');
}

/** As many of the first parts as fit in `room` bytes, and a count of the rest. */
export function fit(parts: string[], room: number, separator = '\n'): string {
  const encoder = new TextEncoder();
  let used = 0;
  const count = parts.findIndex((part) => {
    used += encoder.encode(part + separator).length;
    return used > room;
  });
  if (count < 0) return parts.join(separator);
  return `${parts.slice(0, count).join(separator)}\n\nAnd ${parts.length - count} more.`;
}

/** Makes the table of cells. If there are many, those that didn't pass come first. */
function tabulateCells(cells: CellOutcome[]): string {
  const rank = ({ status }: CellOutcome): number => Number(cells.length > MANY_CELLS && status === 'passed');
  const rows = cells
    .toSorted((a, b) => rank(a) - rank(b))
    .map(
      (cell) =>
        `| ${escapeMarkdown(cell.id)}${cell.gating ? '' : ' (not gating)'} | ${MARKS[cell.status]} ${cell.status} | ${cell.status === 'missing' ? '' : tallyCells([cell])} |`,
    );
  return fit(['| Cell | Status | Runs |', '| --- | --- | --- |', ...rows], ROOM.cells);
}

export function tallyCells(cells: CellOutcome[]): string {
  const gaps = {
    skipped: cells.reduce((sum, { skipped = 0 }) => sum + skipped, 0),
    unsupported: cells.flatMap((cell) => cell.unsupported).length,
    'not applicable': cells.flatMap((cell) => cell.not_applicable).length,
  };
  return tally(
    cells.flatMap(({ runs }) => runs),
    gaps,
  );
}

function listGaps(title: string, gaps: CellOutcome['unsupported']): string | false {
  const items = new Set(gaps.map(({ scenario, reason }) => `- ${escapeMarkdown(`${scenario} ${reason}`)}`));
  return (
    items.size > 0 &&
    `<details><summary>${title} (${items.size})</summary>\n\n${fit([...items], ROOM.list)}\n\n</details>`
  );
}
