// Matches each record in the log to the send, or the write of the environment, that put it there.
//
// Testlab adds nothing to a record to identify it, so that any record can be tested as it stands. Matching therefore rests on
// evidence of differing strength. It goes in passes, strongest first. Each pass sees only the records that have no origin
// yet and, but for the fourth, only the sends that have no copy yet. A record is only ever matched within its own topic.
//
// 1. The environment's writes, by the offsets that the broker gave them.
// 2. A send whose acknowledgement names an offset, if the record there has the same key, value and headers.
// 3. A send and a record with the same content: first within the send's partition, then in any.
// 4. A further record with a send's content is a duplicate of that send.
// 5. What is left was changed on the way. It is matched by its value alone, then by the offset that the client named, then by
//    its key alone, and last by its partition alone. So a damaged record is reported as damaged, and not as one lost record
//    and one unknown one.
//
// For example, the client acknowledges a at offset 0 and b at offset 1, gives up on c, and acknowledges d with no offset:
//
//   offset   holds               is matched to
//   0        a                   a, in pass 2
//   1        c                   c, in pass 3. Pass 2 left it alone, as its content is not b's
//   2        a                   a again, in pass 4
//   3        d, with no headers  d, by its value in pass 5
//
// b is left with no copy. Nothing is judged here: `producer.ts` then reports b as lost, and `storage.ts` reports d's headers.
import type { Content, KeptBytes } from '../../formats/bytes.ts';
import { append } from '../../formats/lists.ts';
import { fingerprint, isAlike } from '../content.ts';
import type { Run } from './run.ts';
import type { Send } from './send.ts';
import type { Stored } from './stored.ts';

export function matchRecords(run: Run): void {
  // Where sends have the same content, those that are likeliest to be stored choose first.
  const sends = [...run.sends.values()].sort((a, b) => likelihood(b) - likelihood(a));
  const atNamedOffset = (send: Send): Stored | undefined => {
    const { partition, offset } = (send.copies.length === 0 && send.terminals[0]) || {};
    if (offset == null || partition == null) return undefined;
    const stored = run.log.lastOf({ topic: send.record.topic, partition }, send.deletions).at(BigInt(offset));
    return stored?.origin ? undefined : stored;
  };
  const unmatched = (): Stored[] => run.log.all().flatMap(({ records }) => records.filter(({ origin }) => !origin));
  const recordsLeft = (): Stored[] => unmatched().filter((stored) => !run.log.isLost(stored));
  const sendsLeft = (): Send[] => sends.filter(({ copies }) => copies.length === 0);

  // Pass 1.
  matchWrites(run);
  // Pass 2.
  for (const send of sends) {
    const stored = atNamedOffset(send);
    if (stored && isAlike(stored, send.record)) send.match(stored);
  }
  // Pass 3.
  markLookalikes(sendsLeft());
  matchBy(run, sendsLeft(), recordsLeft(), fingerprint, 'partition');
  matchBy(run, sendsLeft(), recordsLeft(), fingerprint, 'topic');
  // Pass 4.
  matchDuplicates(run, sends, recordsLeft());
  // Pass 5. A record that is still left after it was never sent.
  matchBy(run, sendsLeft(), recordsLeft(), ({ value }) => distinctive(value), 'topic');
  for (const send of sends) {
    const stored = atNamedOffset(send);
    if (stored) send.match(stored);
  }
  matchBy(run, sendsLeft(), recordsLeft(), ({ key }) => distinctive(key), 'topic');
  const possiblyStored = (): Send[] => sendsLeft().filter((send) => likelihood(send) > 0);
  matchBy(run, possiblyStored(), recordsLeft(), anyContent, 'partition');
  const unplaced = possiblyStored().filter(({ record }) => record.partition === null);
  matchBy(run, unplaced, recordsLeft(), anyContent, 'topic');
  matchLost(run, sends, unmatched());
}

/** A record that an unclean election lost is no copy of its send any more. It only says that the send had been stored. */
function matchLost(run: Run, sends: Send[], records: Stored[]): void {
  for (const stored of records.filter((each) => run.log.isLost(each)))
    stored.origin = sends.find(({ record }) => record.topic === stored.topic && isAlike(stored, record));
}

/** A null or empty key or value says too little about which send a record came from. */
function distinctive(bytes: KeptBytes): string | undefined {
  return bytes ? JSON.stringify(bytes) : undefined;
}

function anyContent(): string {
  return '';
}

function matchWrites(run: Run): void {
  const ends = run.controlsOf('broker.end');
  for (const { records, step, begun, seq } of run.entriesOf('written')) {
    const written = run.stepOf(step);
    const transaction = written?.action === 'broker.write' ? written.args.transaction : undefined;
    const end = ends.find((each) => each.seq > seq && each.args.transaction === transaction);
    const undecidedUntil = transaction === undefined ? undefined : (end?.begun ?? Infinity);
    for (const { operation, offset, ...place } of records) {
      const stored = run.log.asOf(place, seq).at(BigInt(offset));
      if (stored) stored.origin = { operation, begun, done: seq, undecidedUntil };
    }
  }
}

/**
 * How likely the client says it is that a send was stored. If an acknowledged send and a failed one have the same content,
 * and the log has one such record, then it goes to the acknowledged one, and the client is accused of nothing.
 */
function likelihood({ outcome }: Send): number {
  if (outcome === 'rejected' || outcome === 'definitely_not_sent') return 0;
  return outcome === 'acknowledged' ? 2 : 1;
}

function contentKey(record: Content & { topic: string }, deletions: number): string {
  return [record.topic, deletions, fingerprint(record)].join();
}

/** Marks the sends that only their content can match, and that share it. Which copy is whose can't be known for those. */
function markLookalikes(sends: Send[]): void {
  const first = new Map<string, Send>();
  for (const send of sends) {
    const key = contentKey(send.record, send.deletions);
    const twin = first.get(key);
    if (twin) for (const each of [send, twin]) each.hasLookalike = true;
    else first.set(key, send);
  }
}

/**
 * Gives each record to the first of the sends that has the same trait. `traitOf` returns undefined for content that can't be
 * matched this way. Within the `partition`, the record must also be where the send asked for, or where the client said.
 */
function matchBy(
  run: Run,
  sends: Send[],
  records: Stored[],
  traitOf: (content: Content) => string | undefined,
  within: 'partition' | 'topic',
): void {
  const byPartition = within === 'partition';
  const waiting = new Map<string, Send[]>();
  for (const send of records.length > 0 ? sends.toReversed() : []) {
    const { topic, partition } = send.record;
    const trait = traitOf(send.record);
    if (trait === undefined) continue;
    const key = [topic, send.deletions, byPartition && (partition ?? send.terminals[0]?.partition), trait].join();
    append(waiting, key, send);
  }
  for (const stored of records) {
    const trait = traitOf(stored);
    const key = [stored.topic, run.log.deletionsBefore(stored), byPartition && stored.partition, trait].join();
    const send = trait === undefined ? undefined : waiting.get(key)?.pop();
    if (send) send.match(stored);
  }
}

function matchDuplicates(run: Run, sends: Send[], records: Stored[]): void {
  if (records.length === 0) return;
  // If several sends have this content, the duplicate goes to the last whose producer may make duplicates, or else the first.
  const mayDuplicate = (send: Send): boolean => likelihood(send) > 0 && !send.isIdempotent;
  const owners = new Map<string, Send>();
  // Fingerprints are slow to make, so sends whose text value no leftover record has are ruled out first.
  const values = new Set(records.map(({ value }) => value));
  for (const send of sends.filter(({ record }) => typeof record.value !== 'string' || values.has(record.value))) {
    const key = contentKey(send.record, send.deletions);
    if (!owners.has(key) || mayDuplicate(send)) owners.set(key, send);
  }
  for (const stored of records) {
    const send = owners.get(contentKey(stored, run.log.deletionsBefore(stored)));
    if (send) send.match(stored);
  }
}
