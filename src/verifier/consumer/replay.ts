// Follows one consumer through its history: which partitions it owns, which are paused, and where it may be in each.
// `positions.ts` explains the possible positions, and `delivery.ts` judges each record against them.
import type { KeptDelivery } from '../../formats/history.ts';
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import { positionOf, type Stored } from '../run/stored.ts';
import type { Call, Handle, RecordedEvent } from '../run/types.ts';
import { judgeDelivery } from './delivery.ts';
import { type Hold, holdsOf } from './holds.ts';
import { type Cursor, exactly, ownTransactions, type Position, type Positions } from './positions.ts';

export interface Delivery {
  seq: number;
  record: KeptDelivery;
  stored?: Stored;
  /** Whether it broke a rule already, so that one fault gives one violation. */
  isFaulty: boolean;
  /** The line at which the member was last assigned the partition. */
  assignedAt: number;
}

/** Where a consumer stood in a partition around a call. */
export interface PositionSnapshot {
  /** The last offset delivered before the call, with no seek or rebalance since. */
  last?: bigint;
  deliveredAt: number;
  generation: number;
  /** Everywhere that it may have been, from when the call was issued until it completed. */
  cursors: Cursor[];
}

export interface Consumer {
  handle: Handle<'consumer.open'>;
  positions: Positions;
  /** Kept only for `receive` steps, which a soak has none of. */
  deliveries: Delivery[];
  /** By partition, for each commit, each close, and each question about the position. */
  snapshots: Map<Call, Map<string, PositionSnapshot>>;
}

/** A partition that the consumer owns. Each field that ends in `At` is a line of the history. */
interface Owned {
  place: TopicPartition;
  /** The generation of the log when the position was last set. */
  generation: number;
  /** The positions that it may be at, beside those in `pending`. A delivery leaves just one. */
  positions: Position[];
  /** Where the seeks and assignments that are still in flight will take it. */
  pending: Map<Call, Position>;
  assignedAt: number;
  deliveredAt: number;
  last?: bigint;
  pausedAt?: number;
  /** Whether it was moved while paused, after which not even a batch in hand may be delivered. */
  isMovedWhilePaused?: boolean;
}

/** Follows one consumer's seeks, pauses, assignments and deliveries in their order, and judges each delivery. */
export function replay(run: Run, handle: Handle<'consumer.open'>, positions: Positions, judge: Judge): Consumer {
  const replayer = new Replayer(run, { handle, positions, deliveries: [], snapshots: new Map() }, judge);
  const calls = [...handle.calls, ...rewindsOf(run, handle)];
  const moments = [
    ...handle.events.map((event) => ({ seq: event.seq, apply: () => replayer.addEvent(event) })),
    ...calls.map((call) => ({ seq: call.seq, apply: () => replayer.issue(call) })),
    ...calls.map((call) => ({ seq: call.answer?.seq ?? Infinity, apply: () => replayer.settle(call) })),
  ];
  for (const { apply } of moments.sort((a, b) => a.seq - b.seq)) apply();
  return replayer.consumer;
}

/** The calls with which a member's own transactions ended without a commit. Each takes it back to the committed offsets. */
function rewindsOf(run: Run, { open }: Handle<'consumer.open'>): Call[] {
  return ownTransactions(run, open)
    .flatMap(({ ends }) => ends.slice(0, 1))
    .filter((end) => isCall(end, 'transaction.abort') || !succeeded(end));
}

class Replayer {
  readonly consumer: Consumer;
  private readonly run: Run;
  private readonly judge: Judge;
  private readonly keepsDeliveries: boolean;
  private readonly holds: Hold[];
  private readonly owned = new Map<string, Owned>();
  /** The partitions that a rebalance has taken away, as they were then. */
  private readonly former = new Map<string, Owned & { revokedAt: number }>();
  /** The commits and closes that are in flight. */
  private readonly committing = new Set<Call>();
  /** The seeks that are in flight. Each may take effect in a partition that is assigned meanwhile. */
  private readonly seeking = new Set<Call>();

  constructor(run: Run, consumer: Consumer, judge: Judge) {
    this.run = run;
    this.consumer = consumer;
    this.judge = judge;
    this.holds = holdsOf(consumer.handle);
    this.keepsDeliveries = run.controlsOf('receive').length > 0;
  }

  addEvent(event: RecordedEvent): void {
    if (event.event === 'records') for (const record of event.records) this.deliver(record, event.seq);
    if (event.event === 'revoked' || event.event === 'lost') {
      const keys = event.partitions.map(partitionKey);
      for (const [key, owned] of this.owned)
        if (keys.includes(key)) this.former.set(key, { ...owned, revokedAt: event.seq });
      this.disown(keys);
    }
    if (event.event !== 'assigned') return;
    if (event.whole) this.keepOnly(event.partitions);
    for (const place of event.partitions) {
      const owned = this.own(place, event.seq);
      owned.positions.push(
        this.consumer.positions.committed(place, event.seq),
        ...this.keptPositions(place, event.seq),
      );
      Object.assign(owned, { assignedAt: event.seq, last: undefined, pausedAt: undefined });
      // The position starts afresh, and a commit that is in flight may take it from then.
      for (const commit of this.commitsInFlight()) {
        const snapshot = this.consumer.snapshots.get(commit)?.get(partitionKey(place));
        if (snapshot) snapshot.last = undefined;
      }
    }
    for (const call of this.seeking) this.noteSeek(call);
  }

  issue(call: Call): void {
    const { positions, snapshots } = this.consumer;
    if (isCall(call, 'consumer.commit', 'consumer.position', 'close')) {
      snapshots.set(
        call,
        new Map(
          [...this.owned].map(([key, { last, deliveredAt, generation }]) => [
            key,
            { last, deliveredAt, generation, cursors: [] },
          ]),
        ),
      );
      this.committing.add(call);
      this.noteCursors(call);
    }
    for (const hold of this.holds) this.applyHold(hold, call);
    this.noteSeek(call);
    for (const owned of isCall(call, 'transaction.commit', 'transaction.abort') ? this.owned.values() : [])
      owned.pending.set(call, positions.committed(owned.place, call.seq));
    for (const place of isCall(call, 'consumer.resume') ? call.command.partitions : []) {
      const owned = this.owned.get(partitionKey(place));
      if (owned) owned.pausedAt = undefined;
    }
    if (!isCall(call, 'consumer.assign') || call.command.change === 'remove') return;
    for (const { start, ...place } of call.command.partitions) {
      const cursors =
        start === 'latest'
          ? [positions.end(place, call.seq, call.answer?.seq ?? Infinity)]
          : positions.at(place, start === 'earliest' ? 0n : BigInt(start), call.seq);
      Object.assign(this.own(place, call.seq), { pausedAt: undefined }).pending.set(call, () => cursors);
    }
  }

  settle(call: Call): void {
    const isDone = call.answer !== undefined && !call.answer.error;
    for (const owned of this.owned.values()) {
      const position = owned.pending.get(call);
      if (!position) continue;
      owned.pending.delete(call);
      // A record or an assignment that came while the call was in flight may have come after its effect, so then both stay possible.
      const isLatest = Math.max(owned.deliveredAt, owned.assignedAt) < call.seq;
      owned.positions = isDone && isLatest ? [position] : [...owned.positions, position];
      Object.assign(owned, { last: undefined, isMovedWhilePaused: isDone && owned.pausedAt !== undefined });
    }
    this.noteCursors(call);
    this.committing.delete(call);
    this.seeking.delete(call);
    if (!isDone) return;
    for (const place of isCall(call, 'consumer.pause') ? call.command.partitions : []) {
      const owned = this.owned.get(partitionKey(place));
      if (owned) Object.assign(owned, { pausedAt: owned.pausedAt ?? call.answer?.seq, isMovedWhilePaused: false });
    }
    if (!isCall(call, 'consumer.assign')) return;
    if (call.command.change === 'replace') this.keepOnly(call.command.partitions);
    if (call.command.change === 'remove') this.disown(call.command.partitions.map(partitionKey));
  }

  private noteSeek(call: Call): void {
    if (!isCall(call, 'consumer.seek')) return;
    this.seeking.add(call);
    const { positions } = this.consumer;
    for (const place of call.command.offsets)
      this.owned.get(partitionKey(place))?.pending.set(call, () => positions.at(place, BigInt(place.offset), call.seq));
  }

  /**
   * A record that is in a handler has been delivered, and yet a client may not count it as consumed. After the handler has
   * thrown it is to come again, which CONS-106 checks.
   */
  private applyHold({ record, delivery, release }: Hold, call: Call): void {
    const held = exactly(BigInt(record.offset));
    const snapshot = this.consumer.snapshots.get(call)?.get(partitionKey(record));
    if (snapshot && delivery.seq < call.seq && call.seq < (release?.seq ?? Infinity))
      Object.assign(snapshot, { last: undefined, cursors: [...snapshot.cursors, held] });
    const owned = this.owned.get(partitionKey(record));
    if (!owned || call.seq !== release?.seq || !release.command.throws) return;
    owned.positions.push(() => [held]);
    owned.last = undefined;
  }

  private noteCursors(call: Call): void {
    for (const [key, snapshot] of this.consumer.snapshots.get(call) ?? []) {
      const owned = this.owned.get(key);
      if (owned) snapshot.cursors.push(...cursorsOf(owned, call.seq));
    }
  }

  /** A member that gets a partition straight back may go on from where it was, without asking for the committed offset. */
  private keptPositions(place: TopicPartition, seq: number): Position[] {
    const former = this.former.get(partitionKey(place));
    this.former.delete(partitionKey(place));
    if (!former || !this.consumer.positions.isStraightBack(place, former.assignedAt, former.revokedAt, seq)) return [];
    const kept = cursorsOf(former, seq).map((cursor): Cursor => ({ ...cursor, excuse: 'kept-position' }));
    return [() => kept];
  }

  private own(place: TopicPartition, seq: number): Owned {
    const owned = this.owned.get(partitionKey(place)) ?? {
      place,
      generation: this.run.log.asOf(place, seq).generation,
      positions: [],
      pending: new Map(),
      assignedAt: -1,
      deliveredAt: -1,
    };
    this.owned.set(partitionKey(place), owned);
    return owned;
  }

  private keepOnly(places: TopicPartition[]): void {
    const kept = new Set(places.map(partitionKey));
    this.disown([...this.owned.keys()].filter((key) => !kept.has(key)));
  }

  /** A commit of the consumer's own position need not cover a partition that went while it was in flight. */
  private disown(keys: string[]): void {
    for (const key of keys) {
      this.owned.delete(key);
      for (const commit of this.commitsInFlight()) this.consumer.snapshots.get(commit)?.delete(key);
    }
  }

  private commitsInFlight(): Call[] {
    return [...this.committing].filter((call) => isCall(call, 'consumer.commit'));
  }

  private wasDeleted({ topic, partition, generation }: Stored, owned: Owned): boolean {
    const { log } = this.run;
    return (
      log.deletionsBefore({ topic, partition, generation }) >
      log.deletionsBefore({ topic, partition, generation: owned.generation })
    );
  }

  private deliver(record: KeptDelivery, seq: number): void {
    const { handle, positions, deliveries } = this.consumer;
    const offset = positionOf(record);
    const log = this.run.logOfDelivery(record, seq);
    const owned = this.owned.get(log.key);
    const stored = log.at(offset);
    const cursors = owned ? cursorsOf(owned, seq) : [];
    if (owned && stored && log.generation > owned.generation && this.wasDeleted(stored, owned))
      cursors.push(...positions.restarted());
    if (owned && log.truncation && (owned.deliveredAt < 0 || log.generation > owned.generation))
      cursors.push(...positions.diverged(record, cursors, log.truncation));
    // A pause is put to the test by any delivery while it holds, from whichever partition.
    for (const other of this.owned.values()) if (other.pausedAt !== undefined) this.judge.exercise('CONS-104');
    const isFaulty = !judgeDelivery(this.run, handle, positions, { record, seq, log, owned, cursors }, this.judge);
    if (this.keepsDeliveries) deliveries.push({ seq, record, stored, isFaulty, assignedAt: owned?.assignedAt ?? -1 });
    if (!owned) return;
    owned.positions = [() => [exactly(offset + 1n)]];
    owned.deliveredAt = seq;
    owned.last = offset;
    if (stored) owned.generation = log.generation;
    // A commit or close that is in flight may cover this record. That is noted now, as a close revokes before it completes.
    for (const call of this.committing)
      this.consumer.snapshots
        .get(call)
        ?.get(log.key)
        ?.cursors.push(exactly(offset + 1n));
  }
}

function cursorsOf({ positions, pending }: Owned, seq: number): Cursor[] {
  const cursors: Cursor[] = [];
  // This runs for every delivery, and `flatMap` is slow.
  for (const position of positions) cursors.push(...position(seq));
  for (const position of pending.values()) cursors.push(...position(seq));
  return cursors;
}
