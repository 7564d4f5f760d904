import { describeEnvironment, type Environment } from '../formats/environment.ts';
import type { RunOutcome } from '../formats/evidence.ts';
import { groupBy } from '../formats/lists.ts';
import { describeSubject, type Subject } from '../formats/subject.ts';
import type { Citation } from '../formats/verdict.ts';
import { CONTRACTS, isContract } from '../verifier/contracts.ts';
import { isKnown } from './failures.ts';
import { likenessOf, type MarkedViolation, orderViolations } from './violations.ts';

export const MARKS = { passed: '✓', failed: '✗', invalid: '?', missing: '?', skipped: '-' };
/** Columns are padded to this width at most, so that one long error doesn't push every location off the screen. */
const MAX_COLUMN_WIDTH = 72;
/** How many different violations of one contract are shown for a run. */
const MAX_SORTS = 3;
/** How many lines are kept at each end of a client's text, and how many characters of each line. */
const QUOTED = { ends: 4, length: 300 };

/** Puts untrusted text on one line, and escapes whatever a terminal or a CI runner would act on. */
export function plain(text: string): string {
  const toEscape = (character: string): string =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, toEscape)
    .replaceAll('##[', '#\\#[')
    .replace(/^(\s*):(?=:)/, '$1\\:');
}

/** The same, cut to a length. */
export function clip(text: string, longest: number): string {
  return plain(text.length > longest ? `${text.slice(0, longest)}…` : text);
}

/** Puts untrusted text on one line, and escapes it so that HTML or XML shows it literally. */
export function escapeMarkup(text: string): string {
  return plain(text).replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

type Outcome = Pick<RunOutcome, 'scenario' | 'status' | 'violations' | 'omitted'>;

/**
 * A run that didn't pass, as it is shown everywhere. New violations come before known ones, and otherwise the earliest
 * comes first. Those that repeat one are only counted. `notes` are further lines, which go before the command.
 */
export function describeRun(
  run: Outcome,
  subject: Subject,
  environment: Environment,
  reproduce?: string,
  notes: string[] = [],
): string {
  const lines = [
    `${MARKS[run.status]} ${run.scenario}   ${describeSubject(subject)} on ${describeEnvironment(environment)}`,
    ...describeViolations(run),
    ...notes,
  ];
  if (reproduce !== undefined) lines.push(`  Reproduce: ${reproduce}`);
  return lines.map(plain).join('\n');
}

function describeViolations({ violations, omitted }: Outcome): string[] {
  const hasKnown = violations.some(({ known }) => known !== undefined);
  const groups = [...groupBy(orderViolations(violations), ({ contract, known }) => `${contract} ${known}`).values()];
  const blocks = groups.map((group, index) => {
    const { contract = '', known } = group[0] ?? {};
    // The verdict counts what it doesn't list by contract alone, so that goes to the contract's last group.
    const isLast = !groups.slice(index + 1).some(([first]) => first?.contract === contract);
    const standing = known === undefined ? 'New: no known failure covers this.' : `Known: ${known}`;
    return {
      heading: `  ${contract}  ${isContract(contract) ? CONTRACTS[contract] : ''}`,
      body: [...describeGroup(group, isLast ? (omitted[contract] ?? 0) : 0), ...(hasKnown ? [`    ${standing}`] : [])],
    };
  });
  // One failed call often breaks two contracts, which then share their citations.
  return [...groupBy(blocks, ({ body }) => body.join('\n')).values()].flatMap((alike) => [
    ...alike.map(({ heading }) => heading),
    ...(alike[0]?.body ?? []),
  ]);
}

/** Of violations of one contract, the first of each sort. The first with an error from the client is always among them. */
function describeGroup(group: MarkedViolation[], omitted: number): string[] {
  const sorts = [...groupBy(group, likenessOf).values()];
  const firstWithError = sorts.find(([first]) => first?.message !== undefined);
  const shown = sorts.filter((sort, index) => index < MAX_SORTS || sort === firstWithError);
  const lines = shown.flatMap(([first, ...others]) => {
    const more = others.length + (sorts.length === 1 ? omitted : 0);
    return [...tabulate(first?.citations ?? []), ...(more > 0 ? [`    ${more} more like this`] : [])];
  });
  const rest = sorts.length === 1 ? 0 : group.length - shown.flat().length + omitted;
  return rest > 0 ? [...lines, `    ${rest} more of this contract`] : lines;
}

/** A row for each citation. A text of several lines, such as a stack trace, goes on below its row. */
export function tabulate(citations: Citation[]): string[] {
  const rows = citations.map(({ subject, text, location }) => {
    const [first = '', ...rest] = text.split(/\r?\n/).filter((line) => line.trim() !== '');
    return { subject, text: first.trimEnd(), location, rest };
  });
  const pad = (row: (typeof rows)[number], column: 'subject' | 'text'): string =>
    row[column].padEnd(Math.min(MAX_COLUMN_WIDTH, Math.max(...rows.map((each) => each[column].length))));
  return rows.flatMap((row) => [
    `    ${[pad(row, 'subject'), pad(row, 'text')].filter(Boolean).join('  ')}     ${row.location}`,
    ...quoteLines(row.rest),
  ]);
}

/** Sets off lines that a client wrote. Of many it keeps both ends, as Node names the error first and Python last. */
export function quoteLines(lines: string[]): string[] {
  const kept =
    lines.length > 2 * QUOTED.ends + 1 ? [...lines.slice(0, QUOTED.ends), '…', ...lines.slice(-QUOTED.ends)] : lines;
  return kept.map((line) => `      │ ${clip(line.replaceAll('\t', '    '), QUOTED.length)}`);
}

/** The command that runs a bundled scenario with a bundled subject. It names only what differs from `usual`. */
export function runCommand(scenario: string, subject: Subject, environment: Environment, usual: Environment): string {
  const flags = (['driver', 'kafka', 'brokers', 'security'] as const).flatMap((name) =>
    environment[name] === null || environment[name] === usual[name] ? [] : [`--${name}`, String(environment[name])],
  );
  return [
    'npx',
    'testlab',
    'run',
    scenario,
    '--subject',
    `${subject.id}@${subject.package?.version}`,
    ...flags,
    ...bootstrapFlag(environment),
  ]
    .map(shellWord)
    .join(' ');
}

export function sealedScript(evidence: string, environment: Environment): string {
  return ['sh', `${evidence}/reproduction.sh`, ...bootstrapFlag(environment)].map(shellWord).join(' ');
}

function bootstrapFlag({ bootstrap }: Environment): string[] {
  return bootstrap ? ['--bootstrap', bootstrap.join()] : [];
}

/** Such as `12 passed, 1 failed (1 known), 3 unsupported`. */
export function tally(runs: RunOutcome[], gaps: Record<string, number> = {}): string {
  const count = (status: string): number => runs.filter((run) => run.status === status).length;
  const known = runs.filter(isKnown).length;
  const parts = Object.entries({ failed: count('failed'), invalid: count('invalid'), ...gaps }).filter(
    ([, number]) => number > 0,
  );
  return [
    `${count('passed')} passed`,
    ...parts.map(([name, number]) => `${number} ${name}${name === 'failed' && known > 0 ? ` (${known} known)` : ''}`),
  ].join(', ');
}
