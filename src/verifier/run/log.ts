import { countWhile } from '../../formats/lists.ts';
import type { Observation } from '../../formats/observation.ts';
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import type { Pool } from './pool.ts';
import { observedAt, Stored } from './stored.ts';
import { WriteTimeline } from './write-timeline.ts';

/** One partition of one generation of a topic. */
export class PartitionLog {
  /** Its `partitionKey`. */
  readonly key: string;
  low = 0n;
  high = 0n;
  /** In offset order. */
  readonly records: Stored[] = [];
  /** The index in `records` at which each stored batch begins. */
  private readonly batchStarts: number[] = [];
  private lastBatch?: string;
  /** The location of the marker at each offset that holds one. */
  readonly markers = new Map<bigint, string>();
  location = '';
  private latest = 0;
  private cachedTimeline?: WriteTimeline;

  constructor(place: TopicPartition) {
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
    const record = this.records[this.indexOf(offset)];
    return record?.position === offset ? record : undefined;
  }

  /** The first record in `[from, to)` that passes `test`. */
  find(from: bigint, to: bigint, test: (record: Stored) => boolean): Stored | undefined {
    for (let index = this.indexOf(from); ; index++) {
      const record = this.records[index];
      if (record === undefined || record.position >= to) return undefined;
      if (test(record)) return record;
    }
  }

  between(from: bigint, to: bigint): Stored[] {
    return this.records.slice(this.indexOf(from), this.indexOf(to));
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
    const partition = new PartitionLog(place);
    generations[generation] = Object.assign(generations[generation] ?? [], { [place.partition]: partition });
    this.index.set(place.topic, generations);
    this.partitions.push(partition);
    return partition;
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
