import { describeEnvironment, type Environment } from '../formats/environment.ts';
import type { BundleVerdict, CellOutcome } from '../formats/evidence.ts';
import type { Plan } from '../formats/qualification.ts';
import type { Scenario } from '../formats/scenario.ts';
import { describeSubject, type Subject } from '../formats/subject.ts';
import type { Verdict } from '../formats/verdict.ts';
import { describeRun, MARKS, plain, shellWord, tally } from './text.ts';

/** Keeps a summary far below the 1 MiB that GitHub shows. The evidence has the rest. */
const MAX_FAILURES = 40;
const MODEL_NOTE = 'The model broker only tests Testlab and adapters: a run on it supports no claim about Kafka.';

/** Text of anybody's, as Markdown that shows it as it is. */
export function escapeMarkdown(text: string): string {
  return plain(text).replace(/[\\`*_[\]<>|#~&@$!:]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

function paragraphs(...parts: (string | false)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function summarizeRun({
  scenario,
  subject,
  environment,
  verdict,
}: {
  scenario: Scenario;
  subject: Subject;
  environment: Environment;
  verdict: Verdict;
}): string {
  return paragraphs(
    `# ${escapeMarkdown(scenario.id)}: ${verdict.status}`,
    `Scenario: ${escapeMarkdown(scenario.title)}`,
    `Subject: ${escapeMarkdown(describeSubject(subject))}, on ${describeEnvironment(environment)}`,
    environment.driver === 'model' && MODEL_NOTE,
    verdict.status !== 'passed' &&
      codeBlock(describeRun({ ...verdict, scenario: scenario.id }, subject, environment, 'sh reproduction.sh')),
    `Contracts exercised: ${verdict.exercised.join(', ')}`,
  );
}

export function summarizeBundle(plan: Plan, verdict: BundleVerdict): string {
  const { subject } = plan;
  const cells = verdict.cells.flatMap((outcome) =>
    plan.cells.filter(({ id }) => id === outcome.id).map(({ environment }) => ({ ...outcome, environment })),
  );
  const failures = cells
    .flatMap(({ runs, environment }) =>
      runs.filter(({ status }) => status !== 'passed').map((run) => ({ run, environment })),
    )
    .sort(
      (a, b) =>
        Number(a.run.violations.every(({ known }) => known)) - Number(b.run.violations.every(({ known }) => known)),
    );
  const rows = cells.map(
    (cell) =>
      `| ${escapeMarkdown(cell.id)}${cell.gating ? '' : ' (not gating)'} | ${MARKS[cell.status]} ${cell.status} | ${tallyCells([cell])} |`,
  );
  return paragraphs(
    `# ${escapeMarkdown(describeSubject(subject))}: ${verdict.status}, gate ${verdict.gate}`,
    subject.package !== null &&
      `Package ${escapeMarkdown(subject.package.name)}, SHA-256 ${escapeMarkdown(subject.package.sha256)}.`,
    `${plan.qualification === null ? 'A plain run' : `Qualification ${escapeMarkdown(plan.qualification)}`}, ${verdict.release_eligible ? '' : 'not '}eligible as release evidence.`,
    cells.some(({ environment }) => environment.driver === 'model') && MODEL_NOTE,
    ['| Cell | Status | Runs |', '| --- | --- | --- |', ...rows].join('\n'),
    ...verdict.outdated_known_failures.map((entry) => `Known failure: ${escapeMarkdown(entry)}`),
    ...failures.slice(0, MAX_FAILURES).map(({ run, environment }) => {
      const reproduce = run.evidence === null ? undefined : `sh ${shellWord(`${run.evidence}/reproduction.sh`)}`;
      return codeBlock(describeRun(run, subject, environment, reproduce).slice(0, 8000));
    }),
    failures.length > MAX_FAILURES &&
      `${failures.length - MAX_FAILURES} more runs did not pass. verdict.json lists them.`,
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

export function tallyCells(cells: CellOutcome[]): string {
  const gaps = {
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
    items.size > 0 && `<details><summary>${title} (${items.size})</summary>\n\n${[...items].join('\n')}\n\n</details>`
  );
}
