import { type Content, mapContent } from '../../../formats/bytes.ts';
import type { RecordObservation } from '../../../formats/observation.ts';
import { partitionKey } from '../../../formats/values.ts';
import type { Range } from '../wire.ts';
import type { Librdkafka } from './process.ts';
import type { ReadRecord } from './requests.ts';

export interface PartitionReading {
  /** The watermarks as librdkafka has them. */
  range: Range;
  records: (Pick<RecordObservation, 'offset' | 'timestamp' | 'visibility'> & Content<Buffer | null>)[];
}

/** Reads each range at both isolation levels. */
export async function readRanges(
  witness: Librdkafka,
  ranges: Range[],
  signal: AbortSignal,
): Promise<PartitionReading[]> {
  if (ranges.length === 0) return [];
  const asked = ranges.map(({ topic, partition, low, high }) => ({
    topic,
    partition,
    from: Number(low),
    to: Number(high),
  }));
  const readings = new Map<string, PartitionReading>();
  for (const item of await witness.ask('log', { ranges: asked }, signal)) {
    if ('offset' in item) {
      const reading = readings.get(partitionKey(item));
      reading?.records.push(toRecord(item, reading.range));
    } else {
      const range = { ...item, low: BigInt(item.low), high: BigInt(item.high), lastStable: BigInt(item.lastStable) };
      readings.set(partitionKey(item), { range, records: [] });
    }
  }
  return [...readings.values()];
}

function toRecord(record: ReadRecord, { lastStable }: Range): PartitionReading['records'][number] {
  const { key, value, headers } = mapContent(record, (bytes: string | null) =>
    bytes === null ? null : Buffer.from(bytes, 'base64'),
  );
  const withheld = record.offset < lastStable ? 'aborted' : 'undecided';
  return {
    offset: String(record.offset),
    key,
    value,
    headers,
    timestamp: String(BigInt(record.timestamp)),
    visibility: record.isCommitted ? 'committed' : withheld,
  };
}
