// Lays out the marks of one lane of the timeline in rows, so that no label covers another.
import type { Line } from './data.ts';

/** In pixels. `character` is the width of one in a label, and `padding` is what a label needs beside its text. */
export const SIZE = { row: 20, character: 6.7, dot: 8, padding: 14 };
/** In characters. A label that stands out may be longer, so that it has room for the name of an error. */
export const MAX_LABEL_LENGTH = { usual: 30, standingOut: 84 };
/** The marks that get no label share this many rows, below the others. */
const BARE_ROWS = 3;
/** In pixels. Where a lane has less than this for each mark, a few routine labels would only be noise. */
const CROWDED = 15;

export interface Mark {
  line: Line;
  left: number;
  width: number;
  row: number;
  label: string;
  /** Whether the label stands to the left of the mark, as it would otherwise run off the timeline. */
  isFlipped: boolean;
}

export interface Layout {
  /** Gives the place of a time, in pixels. */
  x(time: number): number;
  width: number;
  /** How many rows can have labels. If that is too few, what stands out is labelled first. */
  rows: number;
  cited: Map<string, string>;
}

/** A mark with no row yet. With its label it reaches from `from` to `to`. */
type Sized = Omit<Mark, 'row'> & { from: number; to: number };

/** Returns the marks in the order of time. */
export function arrange(lines: Line[], layout: Layout): Mark[] {
  const inOrder = lines.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const all = labelWhileRoom(inOrder, layout);
  if (all.length === lines.length) return all;

  const isCrowded = layout.width / lines.length < CROWDED;
  const wanted = inOrder.filter((line) => !isCrowded || importanceOf(line, layout) > 0);
  const labelled = labelWhileRoom(withoutRepeats(wanted, layout), layout);
  const taken = new Set(labelled.map(({ line }) => line));
  const firstRow = Math.max(0, ...labelled.map(({ row }) => row + 1));
  const ends: number[] = Array(BARE_ROWS).fill(0);
  const bare = inOrder
    .filter((line) => !taken.has(line))
    .map((line) => {
      const mark = measure(line, layout, false);
      const row = ends.findIndex((end) => end <= Math.max(mark.from, Math.min(...ends)));
      ends[row] = mark.to;
      return { ...mark, row: firstRow + row };
    });
  return [...labelled, ...bare].sort((a, b) => a.left - b.left);
}

function importanceOf({ location, isHit, isBad, isNotable, lane }: Line, { cited }: Layout): number {
  if (cited.has(location)) return 2;
  return Number(isHit || isBad || isNotable || lane === 'faults' || lane === 'cluster');
}

/** Puts the lines that stand out first, and drops any uncited line that would only repeat a label close to it, as a retry does. */
function withoutRepeats(lines: Line[], layout: Layout): Line[] {
  const labelledUpTo = new Map<string, number>();
  const isRepeat = (line: Line): boolean => {
    const { from, to, label } = measure(line, layout, true);
    if (from < (labelledUpTo.get(label) ?? 0)) return true;
    labelledUpTo.set(label, to);
    return false;
  };
  return lines
    .filter((line) => layout.cited.has(line.location) || !isRepeat(line))
    .sort((a, b) => importanceOf(b, layout) - importanceOf(a, layout));
}

/** Puts each mark in the first row that has room for it and its label. A mark that finds none is left out. */
function labelWhileRoom(lines: Line[], layout: Layout): Mark[] {
  const rows: Sized[][] = Array.from({ length: layout.rows }, () => []);
  return lines.flatMap((line) => {
    const mark = measure(line, layout, true);
    const row = rows.findIndex((others) => others.every(({ from, to }) => to <= mark.from || mark.to <= from));
    rows[row]?.push(mark);
    return row < 0 ? [] : { ...mark, row };
  });
}

function measure(line: Line, layout: Layout, isLabelled: boolean): Sized {
  const { at = 0, until = at, summary, location, isBad, isHit } = line;
  const left = layout.x(at);
  const width = Math.max(SIZE.dot, layout.x(until) - left);
  const signs = `${layout.cited.has(location) ? '►' : ''}${isBad ? '✗' : ''}${isHit ? '↯' : ''}`;
  const fitting = (room: number): number => Math.floor((room - SIZE.padding) / SIZE.character);
  const wanted = MAX_LABEL_LENGTH[importanceOf(line, layout) > 0 ? 'standingOut' : 'usual'];
  const longest = Math.min(Math.max(wanted, fitting(width)), fitting(Math.max(left, layout.width - left)));
  const whole = isLabelled ? `${signs}${signs && ' '}${summary}` : signs;
  const label = whole.length > longest ? `${whole.slice(0, longest - 1)}…` : whole;
  const labelWidth = label ? label.length * SIZE.character + SIZE.padding : 0;
  const isFlipped = left + labelWidth > layout.width;
  const [from, to] = isFlipped ? [left - labelWidth, left + width] : [left, left + Math.max(width, labelWidth)];
  return { line, left, width, label, isFlipped, from, to: to + 2 };
}
