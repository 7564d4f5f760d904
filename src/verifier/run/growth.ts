import { countWhile } from '../../formats/lists.ts';
import type { Stored } from './stored.ts';

const begunOf = ({ origin }: Stored): number => origin?.begun ?? 0;
const doneOf = ({ origin }: Stored): number => origin?.done ?? Infinity;

/** How far a partition's log had got at any line of the history. Its records must have been tied. */
export class Growth {
  /** The first record of a transaction. */
  readonly firstTransactional: Stored | undefined;
  /** Each began later than every record before it. */
  private readonly begun: Stored[];
  /** From the end: each was done sooner than every record after it. */
  private readonly done: Stored[];

  constructor(records: Stored[]) {
    this.firstTransactional = records.find(({ undecidedUntil }) => undecidedUntil !== undefined);
    this.begun = peaksOf(records, begunOf);
    this.done = peaksOf(records.toReversed(), (record) => -doneOf(record));
  }

  lastDoneBefore(seq: number): Stored | undefined {
    return this.done[countWhile(this.done, (record) => doneOf(record) >= seq)];
  }

  firstBegunAfter(seq: number): Stored | undefined {
    return this.begun[countWhile(this.begun, (record) => begunOf(record) <= seq)];
  }
}

function peaksOf(records: Stored[], heightOf: (record: Stored) => number): Stored[] {
  let highest = -Infinity;
  return records.filter((record) => {
    const before = highest;
    highest = Math.max(highest, heightOf(record));
    return highest > before;
  });
}
