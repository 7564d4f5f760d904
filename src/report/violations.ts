// Which of a run's violations is the cause, and which only repeat another. A verdict lists them rule by rule, so a late
// symptom can stand before the error that led to it.
import type { RunOutcome } from '../formats/evidence.ts';

export type MarkedViolation = RunOutcome['violations'][number];

/** After all lines of the history. */
const UNKNOWN_LINE = Number.MAX_SAFE_INTEGER;

/** New violations before known ones, and otherwise in the order in which they happened. */
export function orderViolations<T extends MarkedViolation>(violations: T[]): T[] {
  return violations
    .map((violation) => ({ violation, rank: Number(violation.known !== undefined), line: lineOf(violation) }))
    .sort((a, b) => a.rank - b.rank || a.line - b.line)
    .map(({ violation }) => violation);
}

/** The line of the history by which a violation had happened, which is the last that it cites. */
export function lineOf({ contract, citations }: MarkedViolation): number {
  // A spin is cited where it ended, though it is why the calls before that got no answer.
  if (contract === 'CLIENT-103') return 0;
  // One about the client's requests cites the history only for how a handle was opened, which doesn't date it.
  if (citations.some(({ location }) => location.startsWith('client-request:'))) return UNKNOWN_LINE;
  const lines = citations.flatMap(({ location }) => /^history:(\d+)$/.exec(location)?.[1] ?? []).map(Number);
  return lines.length > 0 ? Math.max(...lines) : UNKNOWN_LINE;
}

/** Equal for violations of one contract that are "like this": they broke the same rule, with the same error. */
export function likenessOf(violation: MarkedViolation): string {
  const { rule, message = '' } = violation;
  // Evidence of version 1 has neither a rule nor a message, so there the words decide.
  return rule ? `${rule} ${withoutNumbers(message)}` : wordingOf(violation);
}

/**
 * Equal for runs that most likely have one cause. The client's own error names a cause, whichever call it broke. With no
 * error, the runs must have broken the same contracts, and the first in the same words.
 */
export function causeOf({ violations }: Pick<RunOutcome, 'violations'>): string {
  const [first] = orderViolations(violations);
  if (!first) return '';
  const [, ...kindAndCode] = first.rule?.split('/') ?? [];
  if (first.message) return JSON.stringify([kindAndCode, withoutNumbers(first.message)]);
  const broken = violations.filter(({ known }) => known === undefined).map(({ contract }) => contract);
  return JSON.stringify([first.contract, first.rule, wordingOf(first), [...new Set(broken)].sort()]);
}

/** Takes out the times, ports, offsets and hexadecimal IDs that differ from run to run. */
export function withoutNumbers(text: string): string {
  return text.replace(/[\da-f]+/gi, (word) => (/\d/.test(word) ? '0' : word));
}

/** What the citations say, less their numbers, their partitions and all that is in quotes. */
function wordingOf({ citations }: MarkedViolation): string {
  const words = citations.map(({ subject, text }) => `${subject} ${text}`).join('\n');
  return withoutNumbers(words.replace(/("[^"]*"|(?<![\w.-])[\w.-]+\[\d+\](@\d+)?)(, )?/g, '_').replace(/_+/g, '_'));
}
