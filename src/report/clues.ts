// What a run's files add to its verdict, when someone looks for the cause of a failure.
import type { RunOutcome } from '../formats/evidence.ts';
import type { Citation } from '../formats/verdict.ts';
import { isHangOrCrash, type StderrExcerpt } from './stderr.ts';
import { quoteLines, tabulate } from './text.ts';
import { withoutNumbers } from './violations.ts';

export interface Clues {
  /** The first error that the client reported, if it came before the first violation and no violation shows it. */
  firstError?: Citation;
  /** Absent if the adapter never started. `file` is its path, as the reader should type it. */
  stderr?: StderrExcerpt & { file: string };
}

/** The lines that follow a run's violations. */
export function describeClues(run: Pick<RunOutcome, 'violations'>, { firstError, stderr }: Clues): string[] {
  return [
    ...(firstError ? ["  The run's first error, which came before that:", ...tabulate([firstError])] : []),
    ...(stderr ? describeStderr(run, stderr) : []),
  ];
}

/** Equal for clues that point to the same cause. */
export function summarizeClues(run: Pick<RunOutcome, 'violations'>, { firstError, stderr }: Clues): string {
  const shown = stderr && isHangOrCrash(run) ? stderr.lines.slice(stderr.traces > 0 ? 0 : -1) : [];
  return withoutNumbers([firstError?.text, ...shown].join('\n'));
}

function describeStderr(
  run: Pick<RunOutcome, 'violations'>,
  { file, lines, traces }: NonNullable<Clues['stderr']>,
): string[] {
  const counted = traces === 1 ? 'a stack trace' : `${traces} stack traces`;
  // A healthy client logs stack traces too, so one is quoted only where the history has no better explanation.
  if (!isHangOrCrash(run)) return traces > 0 ? [`  The adapter's stderr has ${counted}: ${file}`] : [];
  if (lines.length === 0)
    return [`  The adapter's stderr is empty: ${file}`, "    --debug-log turns on the client's own log."];
  const isCited = run.violations.some(({ citations }) =>
    citations.some(({ text }) => lines.every((line) => text.includes(line.trim()))),
  );
  if (isCited) return [`  The adapter's stderr: ${file}`];
  const lead = traces === 0 ? 'ends like this' : `has ${counted}${traces > 1 ? ', and this is the first' : ''}`;
  return [`  The adapter's stderr ${lead}: ${file}`, ...quoteLines(lines)];
}
