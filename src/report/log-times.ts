// Says when each record and each transaction marker was written. The log is read after the run and keeps no such times, so
// they come from the history.
//
// A record stands at the send that wrote it. A marker stands where the transaction of its own producer was ended, which need
// not be the transaction of the record before it:
//
//   offset   holds            stands at
//   0        a record of a    the send of a
//   1        a record of b    the send of b
//   2        b's marker       the end of b's transaction
//   3        a's marker       the end of a's transaction
//
// Where the history has no such line, as for a record that nobody sent or a transaction that the broker aborted, only the
// order of the log is known. That entry gets the whole span between its neighbours.
import type { PartitionLog } from '../verifier/run/log.ts';
import { succeeded } from '../verifier/run/run.ts';
import { Send } from '../verifier/run/send.ts';
import { type Origin, Stored } from '../verifier/run/stored.ts';

export interface Marker {
  location: string;
  position: bigint;
  producer: string;
  outcome: 'commit' | 'abort';
}

/** Times are milliseconds since the run began. */
export interface WriteTime {
  location: string;
  at: number;
  until?: number;
}

/** An entry whose time depends on the next record. It was written no sooner than `after`. */
interface Waiting {
  location: string;
  after: number;
  /** For a marker, when its transaction was ended. */
  ended?: number;
}

/** `times` has the time of each line of the history. */
export function* findWriteTimes(log: PartitionLog, markers: Marker[], times: number[]): Generator<WriteTime> {
  const timeOf = (seq: number | undefined): number | undefined => times[seq ?? Infinity];
  const openTransactions = new Map<string | undefined, Origin>();
  const waiting: Waiting[] = [];
  let after = 0;
  for (const entry of [...log.records, ...markers].sort((a, b) => Number(a.position - b.position))) {
    const { location } = entry;
    if (!(entry instanceof Stored)) {
      waiting.push({ location, after, ended: timeOf(findEnd(openTransactions.get(entry.producer), entry)) });
      openTransactions.delete(entry.producer);
    } else if (entry.origin) {
      const [at = after, until] = [timeOf(entry.origin.begun), timeOf(entry.origin.done)];
      if (entry.batch?.transactional) openTransactions.set(entry.batch.producer_id, entry.origin);
      if (until !== undefined) yield* placeBefore(until, waiting.splice(0));
      after = Math.max(after, at);
      yield { location, at, until };
    } else waiting.push({ location, after });
  }
  yield* placeBefore(times.at(-1) ?? 0, waiting);
}

/** The line of the history that asked for a marker, given what wrote the last record of its transaction. */
function findEnd(origin: Origin | undefined, { outcome }: Marker): number | undefined {
  if (!(origin instanceof Send) || outcome === 'commit') return origin?.undecidedUntil;
  // The broker also aborts by itself, at a timeout or for a producer that takes over.
  return origin.transaction?.ends.find((call) => call.command.command === 'transaction.abort' && succeeded(call))?.seq;
}

function* placeBefore(limit: number, entries: Waiting[]): Generator<WriteTime> {
  let at = 0;
  for (const { location, after, ended } of entries) {
    const isKnown = ended !== undefined && ended <= limit;
    at = Math.max(at, after, isKnown ? ended : 0);
    yield { location, at, until: isKnown ? undefined : Math.max(at, limit) };
  }
}
