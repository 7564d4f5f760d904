// Where a consumer may be in a partition.
//
// Nobody can see a client's position, and timing often leaves more than one that is right. So the verifier keeps a list of
// possibilities, each a `Cursor`, and accepts a delivery that fits any of them. A delivery fits a cursor if it is not before
// the cursor's `min`, and if the log has no record that the consumer must see between the cursor's `max` and the delivery.
// After a delivery at offset n the only possibilities are n + 1, and the target of any seek that is still in flight.
// `replay.ts` keeps these lists.
//
// This file gives the possibilities at the moments when a position is set afresh:
//
// 1. A seek or a direct assignment leads to its offset. If that may be out of range, the reset policy's target is possible too.
// 2. A member that is assigned a partition starts at the group's committed offset, or with none at the reset policy's target.
//    One that has transactions of its own goes back there after each that did not commit.
// 3. A member that gets a partition straight back may also go on from where it was.
// 4. After a topic is deleted and made again, a consumer may also start over in the new log.
// 5. After a truncation, a consumer that was past it may also be where the logs diverge, or at the reset policy's target.
//    `truncation.ts` holds a client that promises more to that.
//
// An example of the second, with the history's line numbers:
//
//   10  member a commits offset 3, and the witness reads 3 at line 12
//   20  member a commits offset 5, and the witness reads 5 at line 24
//   22  member b is assigned the partition
//
// b may have asked for the offset before or after the second commit landed, so it may start at 3 or at 5. A first delivery
// of offset 2 is behind both. One of offset 4 is behind 5, and from 3 it skips a record. Either breaks CONS-101.
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import type { Excuse } from '../excuses.ts';
import type { PartitionLog, Truncation } from '../run/log.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import { positionOf, type Stored } from '../run/stored.ts';
import type { Handle } from '../run/types.ts';

/** One possible position. Where it is not known exactly, as at the end of a growing log, it lies from `min` to `max`. */
export interface Cursor {
  min: bigint;
  max: bigint;
  /** Set if the position is possible only for this reason. */
  excuse?: Excuse;
}

/** Gives the cursors as of a line of the history. They can grow with it, since other members may commit in the meantime. */
export type Position = (seq: number) => Cursor[];

const ANYWHERE = 2n ** 63n;
export const exactly = (offset: bigint): Cursor => ({ min: offset, max: offset });

/** The transactions of the producer that is this member's own client. */
export function ownTransactions(
  { transactions }: Run,
  { command }: Handle<'consumer.open'>['open'],
): Run['transactions'] {
  return transactions.filter(({ producer }) => producer.open.command.transactional_id === command.transactional_id);
}

/** The possible positions of one consumer. */
export class Positions {
  private readonly run: Run;
  private readonly consumer: Handle<'consumer.open'>;

  constructor(run: Run, consumer: Handle<'consumer.open'>) {
    this.run = run;
    this.consumer = consumer;
  }

  logOf(place: TopicPartition, seq: number): PartitionLog {
    return this.run.log.asOf(place, seq);
  }

  /** The first record that a consumer at `cursor` must not pass over on its way to `offset`. */
  skipped(log: PartitionLog, cursor: Cursor, offset: bigint): Stored | undefined {
    const seesAll = this.consumer.open.command.isolation === 'read_uncommitted';
    return log.find(
      cursor.max,
      offset,
      (record) => record.position >= log.low && (seesAll || record.visibility === 'committed'),
    );
  }

  /** The end of the log, as it may have been at any time between two lines. */
  end(place: TopicPartition, since: number, until: number): Cursor {
    const { writeTimeline } = this.logOf(place, since);
    // Under read-committed the end is the last stable offset, which an open transaction holds back.
    const isHeldBack = this.consumer.open.command.isolation === 'read_committed';
    const open = isHeldBack ? writeTimeline.firstTransactional : undefined;
    const written = writeTimeline.lastDoneBefore(since);
    const unwritten = writeTimeline.firstBegunAfter(until);
    return { min: open?.position ?? (written ? written.position + 1n : 0n), max: unwritten?.position ?? ANYWHERE };
  }

  /** An offset that was asked for at line `since`, or where the reset policy leads if it is out of range. */
  at(place: TopicPartition, offset: bigint, since: number): Cursor[] {
    const log = this.logOf(place, since);
    const end = this.end(place, since, since);
    const mayBeOutside = offset < log.low || offset > end.max || offset > log.high;
    return [exactly(offset), ...(mayBeOutside ? this.reset(place, since) : [])];
  }

  /** Where a member may start in a partition that it was assigned at line `since`. */
  committed(place: TopicPartition, since: number): Position {
    return (seq) => {
      const commits = this.commitsOf(place).filter(({ begun }) => begun < seq);
      // The last commit that was known to be stored by the assignment counts, and so does any that may have landed later.
      const settled = commits.findLast(({ read }) => read <= since);
      const candidates = [settled ?? { offset: null, begun: 0 }, ...commits.filter(({ read }) => read > since)];
      const opened = this.consumer.open.seq;
      // Whether an offset is in range is judged as of its commit, since the log may have been shorter when the member opened.
      const cursors = candidates.flatMap(({ offset, begun }) =>
        offset === null ? this.reset(place, opened) : this.at(place, BigInt(offset), Math.max(opened, begun)),
      );
      // Deleting a topic deletes the offsets that were committed in it.
      if (settled && this.run.log.deletionsAt(place.topic, settled.read) < this.run.log.deletionsAt(place.topic, seq))
        cursors.push(...this.restarted());
      cursors.push(...this.unreadOffsets(place, settled?.begun ?? 0, seq).map(exactly));
      // The witness reads nothing after an automatic commit, or one that failed. Either may have got as far as any delivery.
      const frontier = this.unreadFrontier(place, seq);
      return cursors.map((cursor) => (cursor.max < frontier ? { ...cursor, max: frontier } : cursor));
    };
  }

  /**
   * Whether a member that had a partition from line `assigned` to line `revoked` got it straight back at line `regained`:
   * nobody else owned it, and nobody committed an offset in it after `revoked`. Other owners are looked for from `assigned`
   * on, because a member that was evicted reports that only after its successor has taken over.
   */
  isStraightBack(place: TopicPartition, assigned: number, revoked: number, regained: number): boolean {
    const hadOtherOwner = this.groupMembers()
      .filter((member) => member !== this.consumer)
      .flatMap(({ events }) => events.filter(({ seq }) => assigned < seq && seq < regained))
      .some((event) => event.event === 'assigned' && event.partitions.map(partitionKey).includes(partitionKey(place)));
    return !hadOtherOwner && !this.commitsOf(place).some(({ begun }) => revoked < begun && begun < regained);
  }

  /**
   * Whether a committed offset may be another member's. That member delivered the record before it between two lines, and may
   * have committed that with no call of its own.
   */
  isTakenOver({ offset, ...place }: TopicPartition & { offset: string | null }, since: number, until: number): boolean {
    return this.groupMembers()
      .filter((member) => member !== this.consumer && this.lastUnreadCommit(member, until) > since)
      .flatMap(({ events }) => events.filter(({ seq }) => since < seq && seq < until))
      .flatMap((event) => (event.event === 'records' ? event.records : []))
      .some((record) => partitionKey(record) === partitionKey(place) && String(positionOf(record) + 1n) === offset);
  }

  /** Where a consumer may start over in the new log of a topic that was deleted and made again. */
  restarted(): Cursor[] {
    const isLatest = this.consumer.open.command.reset === 'latest';
    return [{ min: 0n, max: isLatest ? ANYWHERE : 0n, excuse: 'topic-recreated' }];
  }

  /** Where else a consumer may be, if it was at one of these cursors when its log was truncated. */
  diverged(place: TopicPartition, cursors: Cursor[], { offset, seq }: Truncation): Cursor[] {
    if (!cursors.some(({ max }) => max > offset)) return [];
    return [
      exactly(offset),
      ...this.reset(place, seq + 1).map((cursor): Cursor => ({ ...cursor, excuse: 'log-truncated' })),
    ];
  }

  /** The group's committed offset as the witness had last read it before a line. */
  committedBefore(place: TopicPartition, seq: number): string | null {
    return this.commitsOf(place).findLast(({ read }) => read <= seq)?.offset ?? null;
  }

  private groupMembers(): Handle<'consumer.open'>[] {
    return this.run
      .handlesOf('consumer.open')
      .filter(({ open }) => open.command.group === this.consumer.open.command.group);
  }

  /** Where the reset policy leads a consumer that applies it at line `since` or later. */
  private reset(place: TopicPartition, since: number): Cursor[] {
    const { reset } = this.consumer.open.command;
    if (reset === 'none') return [];
    return [reset === 'earliest' ? exactly(0n) : this.end(place, since, Infinity)];
  }

  /** Every committed offset that the witness read. The commit behind it was made between the lines `begun` and `read`. */
  private commitsOf(place: TopicPartition): { offset: string | null; begun: number; read: number }[] {
    const { run } = this;
    const { group } = this.consumer.open.command;
    const beginning = (about: string): number =>
      run.calls.get(about)?.seq ?? run.entriesOf('control').find(({ step }) => `step:${step}` === about)?.begun ?? 0;
    return [...run.states.values()]
      .flat()
      .flatMap(({ fact, about, history }) =>
        fact.kind === 'committed' && fact.group === group && partitionKey(fact) === partitionKey(place)
          ? [{ offset: fact.offset, begun: beginning(about), read: history }]
          : [],
      )
      .sort((a, b) => a.read - b.read);
  }

  /**
   * Offsets that the group may have committed between two lines, with no read by the witness to show it. They are those that
   * a failed commit was given, and those that a member sought to before an automatic or failed commit of its own position.
   * For example:
   *
   *   10  member a seeks back to offset 2
   *   15  a commits its position, and the call times out
   *   30  member b is assigned the partition, and may start at 2, since the commit may have been stored
   */
  private unreadOffsets(place: TopicPartition, since: number, seq: number): bigint[] {
    return this.groupMembers()
      .flatMap((member) => {
        const until = Math.min(seq, this.lastUnreadCommit(member, seq));
        return until > since ? member.calls.filter((call) => call.seq < until) : [];
      })
      .flatMap((call) => {
        if (isCall(call, 'consumer.seek')) return call.command.offsets;
        return isCall(call, 'consumer.commit') && !succeeded(call) ? (call.command.offsets ?? []) : [];
      })
      .filter((each) => partitionKey(each) === partitionKey(place))
      .map(({ offset }) => BigInt(offset));
  }

  /** The offset after the furthest record that any member had delivered before a commit which the witness didn't read. */
  private unreadFrontier(place: TopicPartition, seq: number): bigint {
    let frontier = 0n;
    for (const member of this.groupMembers()) {
      const until = Math.min(seq, this.lastUnreadCommit(member, seq));
      for (const event of member.events) {
        if (event.seq >= until) break;
        for (const record of event.event === 'records' ? event.records : []) {
          const isHere = record.partition === place.partition && record.topic === place.topic;
          if (isHere && positionOf(record) >= frontier) frontier = positionOf(record) + 1n;
        }
      }
    }
    return frontier;
  }

  /**
   * The last line at which a member may have committed without the witness reading the result, as far as that matters at
   * line `seq`. It is 0 if there is none.
   */
  private lastUnreadCommit({ name, open, calls }: Handle<'consumer.open'>, seq: number): number {
    const { auto_commit, commit_on_revoke } = open.command;
    if (auto_commit !== null || commit_on_revoke) return Infinity;
    const inTransactions = this.run.transactions
      .filter(({ offsets }) => offsets.some(({ command }) => command.consumer === name))
      .flatMap(({ ends }) => ends);
    const unsure = [...calls, ...inTransactions].filter(
      (call) => isCall(call, 'consumer.commit', 'transaction.commit') && !succeeded(call),
    );
    // A member's own transactions carry its position, and the witness isn't asked what that was.
    const own = ownTransactions(this.run, open).flatMap(({ ends }) =>
      ends.filter((end) => isCall(end, 'transaction.commit') && end.seq < seq),
    );
    return Math.max(0, ...[...unsure, ...own].map(({ answer }) => answer?.seq ?? Infinity));
  }
}
