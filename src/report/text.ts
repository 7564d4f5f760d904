import { describeEnvironment, type Environment } from '../formats/environment.ts';
import type { RunOutcome } from '../formats/evidence.ts';
import { describeSubject, type Subject } from '../formats/subject.ts';
import type { Citation } from '../formats/verdict.ts';
import { CONTRACTS, isContract } from '../verifier/contracts.ts';
import { contractsOf, isKnown } from './failures.ts';

export const MARKS = { passed: '✓', failed: '✗', invalid: '?', missing: '?', skipped: '-' };
/** Columns are padded to this width at most, so that one long error doesn't push every location off the screen. */
const MAX_COLUMN_WIDTH = 72;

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

/** A run that didn't pass, as it is shown everywhere: the first violation of each contract, and a count of the rest. */
export function describeRun(run: Outcome, subject: Subject, environment: Environment, reproduce?: string): string {
  const lines = [
    `${MARKS[run.status]} ${run.scenario}   ${describeSubject(subject)} on ${describeEnvironment(environment)}`,
  ];
  for (const contract of contractsOf(run)) {
    const all = run.violations.filter((violation) => violation.contract === contract);
    const first = all.find(({ known }) => known === undefined) ?? all[0];
    const more = all.length - 1 + (run.omitted[contract] ?? 0);
    lines.push(
      `  ${contract}  ${isContract(contract) ? CONTRACTS[contract] : ''}`,
      ...tabulate(first?.citations ?? []),
    );
    if (more > 0) lines.push(`    ${more} more like this`);
    if (first?.known !== undefined) lines.push(`    Known: ${first.known}`);
  }
  if (reproduce !== undefined) lines.push(`  Reproduce: ${reproduce}`);
  return lines.map(plain).join('\n');
}

function tabulate(citations: Citation[]): string[] {
  const width = (column: 'subject' | 'text'): number =>
    Math.min(MAX_COLUMN_WIDTH, Math.max(...citations.map((citation) => citation[column].length)));
  return citations.map(
    ({ subject, text, location }) =>
      `    ${subject.padEnd(width('subject'))} ${text.padEnd(width('text'))}     ${location}`,
  );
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
