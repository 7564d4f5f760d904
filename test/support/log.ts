import { freezeRanges, readRange } from '../../src/environment/witness/wire.ts';

export const signal = new AbortController().signal;
export const COMPRESSIONS = ['none', 'gzip', 'snappy', 'snappy-raw', 'lz4', 'zstd'];

export const recordsOf = (...values) => values.map((value) => ({ key: null, value: Buffer.from(value), headers: [] }));

/** What the wire witness sees in the given ranges, or in the whole of a topic. */
export async function readLog(kafka, source) {
  const entries = [];
  for (const range of Array.isArray(source) ? source : await freezeRanges(kafka, [source], signal)) {
    for await (const entry of readRange(kafka, range, signal)) entries.push(entry);
  }
  return entries;
}

/** An entry in a few words, such as `3 b aborted` or `4 commit`. */
export const outline = ({ offset, value, visibility, outcome }) => `${offset} ${outcome ?? `${value} ${visibility}`}`;
