import { describeEnvironment } from '../formats/environment.ts';
import { describeSubject } from '../formats/subject.ts';
import { worstStatus } from '../formats/verdict.ts';
import { contractsOf } from './failures.ts';
import type { Findings } from './findings.ts';
import { escapeMarkdown, fit, paragraphs, summarizeBundle } from './markdown.ts';
import { MARKS } from './text.ts';

const MAX_TABLE_BYTES = 200_000;

/** What can tell two results for one subject apart, the most telling first. */
const TRAITS: ((source: Findings) => string)[] = [
  ({ plan }) => `package ${plan.subject.package?.sha256.slice(0, 8)}`,
  ({ plan }) => (plan.qualification === null ? 'plain run' : `qualification ${plan.qualification}`),
  ({ plan }) => {
    const environments = [...new Set(plan.cells.map(({ environment }) => describeEnvironment(environment)))];
    return environments.length === 1 ? `on ${environments[0]}` : `in ${environments.length} environments`;
  },
  ({ digest }) => `evidence ${digest.slice(0, 8)}`,
];

/**
 * Writes the summary of each evidence. If there are several, a table of the scenarios that any of them didn't pass
 * comes first.
 */
export function writeMarkdown(sources: Findings[]): string {
  const summaries = sources.map(({ plan, verdict, reproduce, digest }) =>
    paragraphs(summarizeBundle(plan, verdict, reproduce).trimEnd(), `Evidence digest: \`${digest}\``),
  );
  return [...(sources.length > 1 ? [paragraphs('# Side by side', tabulate(sources))] : []), ...summaries].join('\n');
}

/**
 * A name for each evidence of a report, which is its subject. Where several have the same subject, each also gets its place
 * among the arguments, and the first thing in which they differ.
 */
export function nameSources(sources: Findings[]): string[] {
  return sources.map((source, index) => {
    const subject = describeSubject(source.plan.subject);
    const alike = sources.filter(({ plan }) => describeSubject(plan.subject) === subject);
    if (alike.length === 1) return subject;
    const trait = TRAITS.find((describe) => new Set(alike.map(describe)).size > 1);
    return `${subject} #${index + 1}${trait ? `, ${trait(source)}` : ''}`;
  });
}

function tabulate(sources: Findings[]): string {
  const runs = sources.map(({ verdict }) => verdict.cells.flatMap((cell) => cell.runs));
  const notPassed = new Set(runs.flat().flatMap(({ scenario, status }) => (status === 'passed' ? [] : scenario)));
  if (notPassed.size === 0) return 'Every run passed.';
  const describe = (scenario: string, { verdict }: Findings, index: number): string => {
    const own = runs[index]?.filter((run) => run.scenario === scenario) ?? [];
    const status = worstStatus(own.map((run) => run.status));
    if (own.length > 0) return [MARKS[status], status, ...new Set(own.flatMap(contractsOf))].join(' ');
    return verdict.cells.some((cell) => cell.unsupported.some((gap) => gap.scenario === scenario))
      ? 'unsupported'
      : 'not run';
  };
  const row = (cells: string[]): string => `| ${cells.map(escapeMarkdown).join(' | ')} |`;
  return fit(
    [
      row(['Scenario', ...nameSources(sources)]),
      row(['---', ...sources.map(() => '---')]),
      ...[...notPassed].sort().map((id) => row([id, ...sources.map((source, index) => describe(id, source, index))])),
    ],
    MAX_TABLE_BYTES,
  );
}
