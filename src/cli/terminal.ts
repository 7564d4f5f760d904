import { styleText } from 'node:util';
import { createLogUpdate } from 'log-update';
import { MARKS, plain } from '../report/text.ts';
import { jsonPieces } from '../system/json.ts';
import { writeStdout } from './stdout.ts';

const COLOURS = { [MARKS.passed]: 'green', [MARKS.failed]: 'red', [MARKS.invalid]: 'magenta' } as const;
const MARKED = new RegExp(`^(\\[[ \\d/]+\\] )?([${Object.keys(COLOURS).join('')}] \\S+)`, 'gm');

/** Whether there is a terminal on which a line can be rewritten. */
export const isLive: boolean = process.stderr.isTTY === true && process.env.TERM !== 'dumb' && !process.env.CI;

// The cursor is never hidden, as a process that is killed could not show it again.
const live = createLogUpdate(process.stderr, { showCursor: true });
let status = '';

export function print(text: string): void {
  write(process.stdout, text);
}

export function printJson(value: unknown): void {
  for (const piece of jsonPieces(value)) printJsonPiece(piece);
}

/** Like `printJson`, but it waits for stdout's reader. Whatever a pipe has no room for would otherwise be held in memory. */
export async function printLargeJson(value: unknown): Promise<void> {
  for (const piece of jsonPieces(value)) {
    printJsonPiece(piece);
    if (process.stdout.writableLength > 0) await new Promise((written) => process.stdout.write('', written));
  }
}

function printJsonPiece(piece: string): void {
  // JSON lets through some characters that a terminal acts on.
  const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(piece.slice(0, -1).replace(/[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, toEscape));
}

/** Progress and warnings go to stderr, so that stdout holds the result alone. */
export function tell(message: string): void {
  write(process.stderr, plain(message));
}

/** Shows a line below all others until the next call replaces it. An empty one removes it. */
export function showStatus(line: string): void {
  status = plain(line);
  if (status === '') live.clear();
  else live(status);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  const hasColours = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const paint = (_: string, counter = '', words = ''): string =>
    counter + styleText(COLOURS[words.charAt(0)] ?? 'reset', words, { validateStream: false });
  if (status !== '') live.clear();
  const line = `${hasColours ? text.replace(MARKED, paint) : text}\n`;
  if (stream === process.stdout) writeStdout(line);
  else stream.write(line);
  if (status !== '') live(status);
}
