import type { Entry } from '../../formats/history.ts';
import { append, countWhile } from '../../formats/lists.ts';
import type { Observation } from '../../formats/observation.ts';
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import type { Pool } from './pool.ts';
import { observedAt, Stored } from './stored.ts';
import { WriteTimeline } from './write-timeline.ts';

/** An unclean election that cut a partition's log short. `seq` is its line in the history. */
export interface Truncation {
  seq: number;
  /** The first offset that was lost. */
  offset: bigint;
  earlier: PartitionLog;
}

/** One generation of one partition. A new one begins when the topic is deleted, and when the partition is truncated. */
export class PartitionLog {
  /** Its `partitionKey`. */
  readonly key: string;
  readonly generation: number;
  /** Set if a truncation began this generation. Lookups below its offset then go to the earlier one. */
  truncation?: Truncation;
  low = 0n;
  high = 0n;
  /** In offset order, without those that it has kept from an earlier generation. */
  readonly records: Stored[] = [];
  /** The index in `records` at which each stored batch begins. */
  private readonly batchStarts: number[] = [];
  private lastBatch?: string;
  /** The location of the marker at each offset that holds one. */
  readonly markers = new Map<bigint, string>();
  location = '';
  private latest = 0;
  private cachedTimeline?: WriteTimeline;

  constructor(place: TopicPartition, generation: number) {
    this.generation = generation;
    this.key = partitionKey(place);
  }

  get writeTimeline(): WriteTimeline {
    this.cachedTimeline ??= new WriteTimeline(this.records);
    return this.cachedTimeline;
  }

  /** The records of each stored batch. */
  get batches(): Stored[][] {
    return this.batchStarts.map((start, index) => this.records.slice(start, this.batchStarts[index + 1]));
  }

  /** `batch` is the base offset of the record's batch, if the witness saw that. */
  append(record: Stored, batch: string | undefined): void {
    if (batch === undefined || batch !== this.lastBatch) this.batchStarts.push(this.records.length);
    this.lastBatch = batch;
    this.records.push(record);
  }

  at(offset: bigint): Stored | undefined {
    if (this.truncation && offset < this.truncation.offset) return this.truncation.earlier.at(offset);
    const record = this.records[this.indexOf(offset)];
    return record?.position === offset ? record : undefined;
  }

  /** The first record in `[from, to)` that passes `test`. */
  find(from: bigint, to: bigint, test: (record: Stored) => boolean): Stored | undefined {
    const kept = this.truncation?.earlier.find(from, this.endOfKept(to), test);
    if (kept) return kept;
    for (let index = this.indexOf(from); ; index++) {
      const record = this.records[index];
      if (record === undefined || record.position >= to) return undefined;
      if (test(record)) return record;
    }
  }

  between(from: bigint, to: bigint): Stored[] {
    const own = this.records.slice(this.indexOf(from), this.indexOf(to));
    return this.truncation ? [...this.truncation.earlier.between(from, this.endOfKept(to)), ...own] : own;
  }

  private endOfKept(limit: bigint): bigint {
    const { offset = 0n } = this.truncation ?? {};
    return offset < limit ? offset : limit;
  }

  private indexOf(offset: bigint): number {
    const { records, latest } = this;
    // Most lookups go through the log in order.
    const isNext = records[latest + 1]?.position === offset;
    if (records[latest]?.position !== offset)
      this.latest = isNext ? latest + 1 : countWhile(records, ({ position }) => position < offset);
    return this.latest;
  }
}

/** What one witness read of the run's topics. */
export class Log {
  private readonly pool: Pool;
  private readonly partitions: PartitionLog[] = [];
  /** By topic: the line of each deletion and, with its partition, of each truncation. */
  private readonly breaks = new Map<string, { seq: number; partition?: number }[]>();
  /** By topic, generation and partition. */
  private readonly index = new Map<string, PartitionLog[][]>();

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** A partition that was never read is empty, and has no `location`. */
  of(place: TopicPartition, generation: number): PartitionLog {
    const generations = this.index.get(place.topic) ?? [];
    const known = generations[generation]?.[place.partition];
    if (known) return known;
    const partition = new PartitionLog(place, generation);
    generations[generation] = Object.assign(generations[generation] ?? [], { [place.partition]: partition });
    this.index.set(place.topic, generations);
    this.partitions.push(partition);
    return partition;
  }

  /** A partition's log as of a line of the history. */
  asOf(place: TopicPartition, seq: number): PartitionLog {
    return this.of(place, this.breaksOf(place)?.filter((each) => each.seq < seq).length ?? 0);
  }

  /** How many times a topic had been deleted by that line. */
  deletionsAt(topic: string, seq: number): number {
    return this.breaks.get(topic)?.filter((each) => each.partition === undefined && each.seq < seq).length ?? 0;
  }

  /** How many times a topic had been deleted before this generation of one of its partitions. */
  deletionsBefore(place: TopicPartition & { generation: number }): number {
    if (place.generation === 0) return 0;
    return (
      this.breaksOf(place)
        ?.slice(0, place.generation)
        .filter(({ partition }) => partition === undefined).length ?? 0
    );
  }

  /** A partition's last generation among those that came after this many deletions of its topic. */
  lastOf(place: TopicPartition, deletions: number): PartitionLog {
    return this.asOf(
      place,
      this.breaks.get(place.topic)?.filter(({ partition }) => partition === undefined)[deletions]?.seq ?? Infinity,
    );
  }

  /** Whether a truncation took a record out of its log. */
  isLost(record: Stored): boolean {
    return (
      this.breaks.has(record.topic) && this.lastOf(record, this.deletionsBefore(record)).at(record.position) !== record
    );
  }

  noteDeletion(topic: string, seq: number): void {
    append(this.breaks, topic, { seq });
  }

  noteTruncation({ offset, seq, ...place }: Entry<'truncated'>): void {
    const earlier = this.asOf(place, seq);
    append(this.breaks, place.topic, { seq, partition: place.partition });
    this.asOf(place, Infinity).truncation = { seq, offset: BigInt(offset), earlier };
  }

  private breaksOf({ topic, partition }: TopicPartition): { seq: number; partition?: number }[] | undefined {
    return this.breaks.get(topic)?.filter((each) => (each.partition ?? partition) === partition);
  }

  all(): PartitionLog[] {
    return [...this.partitions];
  }

  /** Whether a record or a marker at this one's offset was added already. */
  holds(observation: Observation): boolean {
    if (observation.kind === 'range') return false;
    const partition = this.of(observation, observation.generation);
    const offset = BigInt(observation.offset);
    return partition.markers.has(offset) || partition.at(offset) !== undefined;
  }

  add(observation: Observation, line: number): void {
    const partition = this.of(observation, observation.generation);
    if (observation.kind === 'range') {
      Object.assign(partition, {
        low: BigInt(observation.low),
        high: BigInt(observation.high),
        location: observedAt(line),
      });
    } else if (observation.kind === 'marker') partition.markers.set(BigInt(observation.offset), observedAt(line));
    else
      partition.append(
        new Stored(observation, line, this.pool, partition.records.at(-1)),
        observation.batch?.base_offset,
      );
  }
}
