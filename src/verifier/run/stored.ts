import type { Content, KeptBytes } from '../../formats/bytes.ts';
import type { RecordObservation } from '../../formats/observation.ts';
import type { Pool } from './pool.ts';

/** The operation that accounts for a record, and the history lines between which it wrote it. */
export interface Origin {
  readonly operation: string;
  readonly begun: number;
  readonly done: number;
  /** For a transaction's record, the line before which its outcome can't have been decided. */
  readonly undecidedUntil?: number;
}

/** What the records of one producer in one partition have in common. */
type Common = Pick<RecordObservation, 'topic' | 'partition' | 'generation' | 'timestamp_type' | 'visibility'> & {
  batch?: Omit<NonNullable<RecordObservation['batch']>, 'sequence' | 'base_offset'>;
};

function commonOf({ topic, partition, generation, timestamp_type, visibility, batch }: RecordObservation): Common {
  const writer = batch && {
    codec: batch.codec,
    producer_id: batch.producer_id,
    epoch: batch.epoch,
    transactional: batch.transactional,
  };
  return { topic, partition, generation, timestamp_type, visibility, batch: writer };
}

/** Whether two records of one partition can share their common fields. */
function isWrittenAlike(a: Common, b: Common): boolean {
  return (
    a.timestamp_type === b.timestamp_type &&
    a.visibility === b.visibility &&
    a.batch?.codec === b.batch?.codec &&
    a.batch?.producer_id === b.batch?.producer_id &&
    a.batch?.epoch === b.batch?.epoch &&
    a.batch?.transactional === b.batch?.transactional
  );
}

export const observedAt = (line: number): string => `broker-observation:${line}`;

/** A record that the wire witness read. There may be a million, so it shares all that it can with others. */
export class Stored implements Content {
  readonly position: bigint;
  /** Its line among the observations. */
  readonly line: number;
  readonly key: KeptBytes;
  readonly value: KeptBytes;
  readonly headers: Content['headers'];
  readonly timestamp: string;
  readonly sequence: number;
  origin: Origin | undefined = undefined;
  private readonly common: Common;

  constructor(record: RecordObservation, line: number, pool: Pool, previous: Stored | undefined) {
    const { timestamp, batch } = record;
    this.position = BigInt(record.offset);
    this.line = line;
    this.key = pool.bytes(record.key);
    this.value = pool.bytes(record.value);
    this.headers = pool.headers(record.headers);
    this.timestamp = previous?.timestamp === timestamp ? previous.timestamp : timestamp;
    this.sequence = batch?.sequence ?? -1;
    this.common = previous && isWrittenAlike(record, previous.common) ? previous.common : pool.object(commonOf(record));
  }

  get topic(): string {
    return this.common.topic;
  }

  get partition(): number {
    return this.common.partition;
  }

  get generation(): number {
    return this.common.generation;
  }

  get offset(): string {
    return String(this.position);
  }

  get timestamp_type(): Common['timestamp_type'] {
    return this.common.timestamp_type;
  }

  get visibility(): Common['visibility'] {
    return this.common.visibility;
  }

  get batch(): Common['batch'] {
    return this.common.batch;
  }

  get location(): string {
    return observedAt(this.line);
  }

  get undecidedUntil(): number | undefined {
    return this.origin?.undecidedUntil;
  }
}

/** Returns a delivery's offset as a bigint. A delivery that shares the stored record's object needs no parsing. */
export function positionOf(record: { offset: string }): bigint {
  return record instanceof Stored ? record.position : BigInt(record.offset);
}
