// When a client hangs or crashes, the history has only its silence. The reason is usually in the adapter's stderr.
import type { RunOutcome } from '../formats/evidence.ts';
import { PANIC } from '../formats/panics.ts';

export const STDERR_FILE = 'adapter.stderr.txt';

/** The contracts that a client breaks by crashing, or by letting a wait run out. */
const HANGS_AND_CRASHES = [
  ...['CLIENT-101', 'CLIENT-102', 'CLIENT-103', 'CLIENT-104', 'LIFE-102', 'LIFE-103', 'WIRE-102'],
  ...['CONS-001', 'CONS-005', 'CONS-011', 'SHARE-002', 'FAULT-003', 'NET-004', 'POLICY-004'],
];
const EXCERPT_LINES = 6;
/** A frame of a stack trace, as Node and Java print it. */
const FRAME = /^\s+at \S/;
const PYTHON_TRACE = /^Traceback \(most recent/;

export interface StderrExcerpt {
  /** The part of the first stack trace that names the error or, if there is no stack trace, the last lines. */
  lines: string[];
  traces: number;
}

/** Whether the client, or the adapter around it, hung or crashed in a way that is not known yet. */
export function isHangOrCrash({ violations }: Pick<RunOutcome, 'violations'>): boolean {
  return violations.some(
    ({ contract, citations, known }) =>
      known === undefined &&
      (HANGS_AND_CRASHES.includes(contract) ||
        (contract === 'HARNESS-001' && citations.some(({ subject }) => subject === 'the adapter'))),
  );
}

export function excerptStderr(text: string): StderrExcerpt {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '');
  const starts = lines.flatMap((line, index) => (startsTrace(line, lines[index + 1]) ? [index] : []));
  const [start] = starts;
  if (start === undefined) return { lines: lines.slice(-EXCERPT_LINES), traces: 0 };
  if (!PYTHON_TRACE.test(lines[start] ?? ''))
    return { lines: lines.slice(start, start + EXCERPT_LINES), traces: starts.length };
  // Python names the error last, on the first line that is not indented.
  const end = lines.findIndex((line, index) => index > start && /^\S/.test(line));
  return { lines: lines.slice(start, end < 0 ? undefined : end + 1).slice(-EXCERPT_LINES), traces: starts.length };
}

function startsTrace(line: string, next = ''): boolean {
  // Node prints its version after the trace of an uncaught error, and Java continues a trace with `Caused by`.
  if (/^(Node\.js v|Caused by: )/.test(line)) return false;
  return PANIC.test(line) || (FRAME.test(next) && !FRAME.test(line));
}
