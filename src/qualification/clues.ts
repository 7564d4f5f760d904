import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { showPath } from '../catalog/document.ts';
import { STREAMS } from '../evidence/recorder.ts';
import type { RunOutcome } from '../formats/evidence.ts';
import type { HistoryEntry } from '../formats/history.ts';
import type { Citation } from '../formats/verdict.ts';
import { ErrorCode } from '../kafka/codec/errors.generated.ts';
import type { Clues } from '../report/clues.ts';
import { errorOf, Narrator } from '../report/narrator.ts';
import { excerptStderr, STDERR_FILE } from '../report/stderr.ts';
import { lineOf, orderViolations } from '../report/violations.ts';

/** In bytes. Only a soak has a longer history, and its first error says little of a failure minutes later. */
const LONGEST_HISTORY = 16 * 1024 ** 2;

/** Kafka's name for each of its error codes. */
export const CODE_NAMES: ReadonlyMap<number, string> = new Map(
  Object.entries(ErrorCode).map(([name, code]) => [code, name]),
);

/** Reads the clues to a failure from a run's directory, which must be intact if it is there at all. */
export function readClues(directory: string, run: Pick<RunOutcome, 'violations'>): Clues {
  if (!existsSync(directory)) return {};
  return { firstError: findFirstError(directory, run), stderr: readStderr(directory) };
}

/** Reads the title of a run's scenario, which says what should have happened. */
export function readTitle(directory: string): string | undefined {
  return existsSync(directory) ? JSON.parse(readFileSync(join(directory, 'scenario.json'), 'utf8')).title : undefined;
}

/** Of an adapter with several processes, it takes the one that printed a stack trace, and by default the first. */
export function readStderr(directory: string): Clues['stderr'] {
  const excerpts = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^adapter\.(.+\.)?stderr\.txt$/.test(entry.name))
    .sort((a, b) => Number(b.name === STDERR_FILE) - Number(a.name === STDERR_FILE))
    .map(({ name }) => join(directory, name))
    .map((file) => ({ ...excerptStderr(stripVTControlCharacters(readFileSync(file, 'utf8'))), file: showPath(file) }));
  return excerpts.find(({ traces }) => traces > 0) ?? excerpts[0];
}

function findFirstError(directory: string, { violations }: Pick<RunOutcome, 'violations'>): Citation | undefined {
  const [first] = orderViolations(violations);
  const file = join(directory, STREAMS.history);
  if (!first || lstatSync(file).size > LONGEST_HISTORY) return undefined;
  const narrator = new Narrator(CODE_NAMES);
  for (const line of readFileSync(file, 'utf8').split('\n').filter(Boolean).slice(0, lineOf(first))) {
    // Verifying has checked the form of these lines.
    const entry: HistoryEntry = JSON.parse(line);
    const text = narrator.tell(entry);
    const error = errorOf(entry);
    if (!error) continue;
    const location = `history:${entry.seq}`;
    const isCited = violations.some(({ citations }) => citations.some((each) => each.location === location));
    return isCited || error.message === first.message ? undefined : { subject: '', text, location };
  }
  return undefined;
}
