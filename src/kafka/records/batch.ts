import crc32c from 'crc-32/crc32c.js';
import { ByteReader, ByteWriter } from '../codec/bytes.ts';
import { WireError, within } from '../errors.ts';
import { CODECS, type Codec, type Compression, compress, decompress } from './compression.ts';

// Record batches in format 2, the only one that Kafka has written since 0.11.

export interface RecordContent {
  key: Buffer | null;
  value: Buffer | null;
  headers: { key: string; value: Buffer | null }[];
}

export interface LogRecord extends RecordContent {
  offset: bigint;
  /** The timestamp that a consumer sees. With log-append time, that is the batch's. */
  timestamp: bigint;
}

export interface Batch {
  baseOffset: bigint;
  /** Compaction doesn't change this, so it can be greater than the offset of the last record that is left. */
  lastOffset: bigint;
  leaderEpoch: number;
  codec: Codec;
  logAppendTime: boolean;
  transactional: boolean;
  control: boolean;
  /** This and the next two are -1 without idempotence. */
  producerId: bigint;
  producerEpoch: number;
  baseSequence: number;
  records: LogRecord[];
}

export interface BatchDraft extends Partial<Omit<Batch, 'codec' | 'records' | 'lastOffset' | 'logAppendTime'>> {
  codec?: Compression;
  /** A record without an offset has the base offset plus its index. */
  records: (RecordContent & { timestamp: bigint; offset?: bigint })[];
}

const FORMAT = 2;
export const FIELD_OFFSET = {
  length: 8,
  leaderEpoch: 12,
  crc: 17,
  attributes: 21,
  maxTimestamp: 35,
  count: 57,
  records: 61,
};
const FLAG = { codec: 0x07, logAppendTime: 0x08, transactional: 0x10, control: 0x20 };

/** The whole batches in a `records` field. A broker may cut the last one short, and that one is left out. */
export function splitBatches(bytes: Buffer): Buffer[] {
  const batches: Buffer[] = [];
  for (let at = 0; at + FIELD_OFFSET.leaderEpoch <= bytes.length; ) {
    const length = bytes.readInt32BE(at + FIELD_OFFSET.length);
    if (length <= 0) throw new WireError(`A record batch claims ${length} bytes`);
    const end = at + FIELD_OFFSET.leaderEpoch + length;
    if (end <= bytes.length) batches.push(bytes.subarray(at, end));
    at = end;
  }
  return batches;
}

export function decodeBatch(bytes: Buffer): Batch {
  return within("Can't read a record batch", () => {
    const reader = new ByteReader(bytes);
    const baseOffset = reader.int64();
    if (reader.int(4) !== reader.remaining) throw new WireError('its length is wrong');
    const leaderEpoch = reader.int(4);
    const format = reader.int(1);
    if (format !== FORMAT) throw new WireError(`it has format ${format}, not ${FORMAT}`);
    if (reader.int(4) !== checksumOf(bytes)) throw new WireError('its checksum is wrong');
    const attributes = reader.int(2);
    const codec = CODECS[attributes & FLAG.codec];
    if (codec === undefined) throw new WireError(`it has the unknown codec ${attributes & FLAG.codec}`);
    const logAppendTime = (attributes & FLAG.logAppendTime) !== 0;
    const lastOffset = baseOffset + BigInt(reader.int(4));
    const [baseTimestamp, maxTimestamp] = [reader.int64(), reader.int64()];
    const producer = { producerId: reader.int64(), producerEpoch: reader.int(2), baseSequence: reader.int(4) };
    const count = reader.int(4);
    // Compaction can leave a batch with no records, and then nothing follows, whatever the codec.
    const body = new ByteReader(decompress(reader.remaining === 0 ? 'none' : codec, reader.take(reader.remaining)));
    const records = body.list(count, () => readRecord(body, baseOffset, baseTimestamp));
    body.expectEnd();
    if (logAppendTime) for (const record of records) record.timestamp = maxTimestamp;
    const kind = { transactional: (attributes & FLAG.transactional) !== 0, control: (attributes & FLAG.control) !== 0 };
    return { baseOffset, lastOffset, leaderEpoch, codec, logAppendTime, ...kind, ...producer, records };
  });
}

export async function encodeBatch(draft: BatchDraft): Promise<Buffer> {
  const { baseOffset = 0n, codec = 'none', records } = draft;
  const baseTimestamp = records[0]?.timestamp ?? -1n;
  const body = new ByteWriter();
  let lastDelta = 0;
  for (const [index, record] of records.entries()) {
    lastDelta = record.offset === undefined ? index : Number(record.offset - baseOffset);
    writeRecord(body, record, lastDelta, record.timestamp - baseTimestamp);
  }
  const maxTimestamp = records.reduce((max, { timestamp }) => (timestamp > max ? timestamp : max), baseTimestamp);
  const flags = (draft.transactional ? FLAG.transactional : 0) | (draft.control ? FLAG.control : 0);
  const batch = new ByteWriter()
    .int64(baseOffset)
    .int(4, 0)
    .int(4, draft.leaderEpoch ?? -1)
    .int(1, FORMAT)
    .int(4, 0)
    .int(2, flags | CODECS.indexOf(codec === 'snappy-raw' ? 'snappy' : codec))
    .int(4, lastDelta)
    .int64(baseTimestamp)
    .int64(maxTimestamp)
    .int64(draft.producerId ?? -1n)
    .int(2, draft.producerEpoch ?? -1)
    .int(4, draft.baseSequence ?? -1)
    .int(4, records.length)
    .put(await compress(codec, body.finish()))
    .finish();
  return sealBatch(batch);
}

/** Writes a batch's length and checksum into it. */
export function sealBatch(batch: Buffer): Buffer {
  batch.writeInt32BE(batch.length - FIELD_OFFSET.leaderEpoch, FIELD_OFFSET.length);
  batch.writeInt32BE(checksumOf(batch), FIELD_OFFSET.crc);
  return batch;
}

/** A copy of a produced batch as a broker stores it. */
export function stampBatch(
  bytes: Buffer,
  stamp: { baseOffset: bigint; leaderEpoch: number; appendTime?: bigint },
): Buffer {
  // The copy is kept for long. One from Node's pool would keep that pool's whole slab in memory.
  const batch = Buffer.alloc(bytes.length, bytes);
  batch.writeBigInt64BE(stamp.baseOffset);
  batch.writeInt32BE(stamp.leaderEpoch, FIELD_OFFSET.leaderEpoch);
  if (stamp.appendTime === undefined) return batch;
  batch.writeInt16BE(batch.readInt16BE(FIELD_OFFSET.attributes) | FLAG.logAppendTime, FIELD_OFFSET.attributes);
  batch.writeBigInt64BE(stamp.appendTime, FIELD_OFFSET.maxTimestamp);
  batch.writeInt32BE(checksumOf(batch), FIELD_OFFSET.crc);
  return batch;
}

/** What a record of a control batch says of its transaction, or null if it is about something else. */
export function markerOutcome({ key }: RecordContent): 'abort' | 'commit' | null {
  if (key === null || key.length < 4) throw new WireError('A control record has no type');
  return (['abort', 'commit'] as const)[key.readInt16BE(2)] ?? null;
}

/** Sequence numbers wrap from the largest int32 to zero. */
export function advanceSequence(sequence: number, by: number): number {
  return (sequence + by) % 2 ** 31;
}

function checksumOf(batch: Buffer): number {
  return crc32c.buf(batch.subarray(FIELD_OFFSET.attributes));
}

function readRecord(batch: ByteReader, baseOffset: bigint, baseTimestamp: bigint): LogRecord {
  const reader = new ByteReader(batch.take(batch.varint()));
  const bytes = (): Buffer | null => {
    const size = reader.varint();
    return size < 0 ? null : reader.take(size);
  };
  reader.int(1);
  const timestamp = baseTimestamp + reader.varlong();
  const offset = baseOffset + BigInt(reader.varint());
  const [key, value] = [bytes(), bytes()];
  const headers = reader.list(reader.varint(), () => ({
    key: reader.take(reader.varint()).toString(),
    value: bytes(),
  }));
  reader.expectEnd();
  return { offset, timestamp, key, value, headers };
}

function writeRecord(batch: ByteWriter, record: RecordContent, offsetDelta: number, timestampDelta: bigint): void {
  const writer = new ByteWriter().int(1, 0).varlong(timestampDelta).varint(offsetDelta);
  const bytes = (each: Buffer | null): unknown =>
    each === null ? writer.varint(-1) : writer.varint(each.length).put(each);
  bytes(record.key);
  bytes(record.value);
  writer.varint(record.headers.length);
  for (const { key, value } of record.headers) {
    bytes(Buffer.from(key));
    bytes(value);
  }
  const encoded = writer.finish();
  batch.varint(encoded.length).put(encoded);
}
