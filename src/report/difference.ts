import { type Content, type KeptBytes, toBuffer } from '../formats/bytes.ts';
import { offsetKey } from '../formats/values.ts';
import type { Violation } from '../formats/verdict.ts';
import type { Run } from '../verifier/run/run.ts';
import type { Stored } from '../verifier/run/stored.ts';
import type { Difference, Excerpt } from './page/data.ts';
import { plain } from './text.ts';

/** How many bytes are shown, in rows of eight, and how many of them come before the row of the first that differs. */
const WINDOW = 48;
const LEAD = 8;
const MAX_PARTS = 4;

/** Gives a large value by its digest, if the evidence has it. */
export type ValueReader = (sha256: string) => Buffer | undefined;

/**
 * For a violation that compares the client's record with the broker's, returns each part in which they differ, with its
 * bytes.
 */
export function findDifferences(run: Run, { citations }: Violation, readValue: ValueReader): Difference[] {
  const stored = run.log
    .all()
    .flatMap(
      ({ records }) => records.find((record) => citations.some(({ location }) => location === record.location)) ?? [],
    )
    .at(0);
  const clientRecord = stored && findClientRecord(run, citations, stored);
  if (!stored || !clientRecord) return [];
  const load = (bytes: KeptBytes): Buffer | null | undefined =>
    bytes !== null && typeof bytes === 'object' && 'sha256' in bytes ? readValue(bytes.sha256) : toBuffer(bytes);

  const [ours, theirs] = [partsOf(clientRecord), partsOf(stored)];
  return [...new Set([...ours.keys(), ...theirs.keys()])]
    .filter((part) => JSON.stringify(ours.get(part)) !== JSON.stringify(theirs.get(part)))
    .slice(0, MAX_PARTS)
    .flatMap((part): Difference[] => {
      const [a, b] = [ours, theirs].map((parts) => (parts.has(part) ? load(parts.get(part) ?? null) : 'absent'));
      return a === undefined || b === undefined ? [] : [compare(plain(part.slice(0, 100)), a, b)];
    });
}

/**
 * The record that the client was given, or that it delivered at the stored one's place. It is found by the lines of the
 * history that are cited, and never by a citation's words, which differ between versions of Testlab.
 */
function findClientRecord(run: Run, citations: Violation['citations'], stored: Stored): Content | undefined {
  const isCited = ({ seq }: { seq: number }): boolean =>
    citations.some(({ location }) => location === `history:${seq}`);
  // One call can send many records, so a cited call stands for the one that the log has at this place.
  const origin = run.sends.get(stored.origin?.operation ?? '');
  if (origin && isCited(origin.call)) return origin.record;
  for (const send of run.sends.values()) if ([...send.admissions, ...send.terminals].some(isCited)) return send.record;
  return [...run.handles.values()]
    .flatMap(({ events }) => events.filter(isCited))
    .flatMap((event) => (event.event === 'records' ? event.records : []))
    .find((record) => offsetKey(record) === offsetKey(stored));
}

/** A header is named by its key, and by its number among those with that key. */
function partsOf({ key, value, headers }: Content): Map<string, KeptBytes> {
  const parts = new Map<string, KeptBytes>(Object.entries({ key, value }));
  const counts = new Map<string, number>();
  for (const header of headers) {
    const count = (counts.get(header.key) ?? 0) + 1;
    counts.set(header.key, count);
    parts.set(`header ${JSON.stringify(header.key)}${count > 1 ? ` (${count})` : ''}`, header.value);
  }
  return parts;
}

function compare(part: string, ...sides: [Buffer | null | 'absent', Buffer | null | 'absent']): Difference {
  const [a, b] = sides.map((side) => (side instanceof Buffer ? side : Buffer.alloc(0))) as [Buffer, Buffer];
  let first = 0;
  while (first < a.length && a[first] === b[first]) first++;
  const from = Math.max(0, first - (first % 8) - LEAD);
  const excerpt = (side: (typeof sides)[number]): Excerpt =>
    side === null || side === 'absent' ? side : { size: side.length, bytes: [...side.subarray(from, from + WINDOW)] };
  return { part, first, from, client: excerpt(sides[0]), broker: excerpt(sides[1]) };
}
