// Faults that leave a reply well formed, and change what it says.
import type { TargetApi } from '../../../formats/faults/codes.ts';
import { ByteReader } from '../../../kafka/codec/bytes.ts';
import { decodeResponse, type Exchange, isKnown, type Responses } from '../../../kafka/codec/messages.ts';
import { APIS } from '../../../kafka/codec/tables.generated.ts';
import { FIELD_OFFSET, sealBatch, splitBatches } from '../../../kafka/records/batch.ts';
import { mapLists, mapPartitions, type Struct } from './structs.ts';

/** Each takes the replies of the APIs that a scenario may aim it at. */
export type Rewrite = (reply: never) => object;
export type Topics = Map<string, Responses['Metadata']['topics'][number]>;

/** A share member's ranges of records go by offset. */
export const reorder: Rewrite = (reply: Struct) =>
  mapLists(reply, (items, name) => (name === 'acquiredRecords' ? items : items.toReversed()));

/** Remembers each topic that a reply is the first to describe. */
export function noteTopics(topics: Topics, exchange: Exchange<'Metadata'>, frame: Buffer): void {
  if (!isKnown(exchange.api, exchange.version)) return;
  for (const topic of decodeResponse(exchange, frame).topics)
    if (topic.name !== null && topic.errorCode === 0 && !topics.has(topic.name)) topics.set(topic.name, topic);
}

export function withEarlierTopics(earlier: Topics): Rewrite {
  return (reply: Responses['Metadata']) => ({
    ...reply,
    topics: reply.topics.map((topic) => earlier.get(topic.name ?? '') ?? topic),
  });
}

/** Feature levels would promise what the older versions can't do, so they are left out. */
export function narrow(versions: Partial<Record<TargetApi, number>>): Rewrite {
  const limits = new Map(Object.entries(versions).map(([api, version]) => [APIS[api as TargetApi].key, version]));
  return ({ errorCode, apiKeys }: Responses['ApiVersions']) => ({
    errorCode,
    apiKeys: apiKeys
      .map((offer) => ({ ...offer, maxVersion: Math.min(offer.maxVersion, limits.get(offer.apiKey) ?? Infinity) }))
      .filter(({ minVersion, maxVersion }) => minVersion <= maxVersion),
  });
}

/** The broker's last message of a SCRAM login is `v=` and its signature in base64. Any other message stays as it is. */
export const forgeSignature: Rewrite = (reply: Responses['SaslAuthenticate']) => {
  const message = reply.authBytes.toString();
  if (!message.startsWith('v=')) return reply;
  const forged = Buffer.from(Buffer.from(message.slice(2), 'base64').map((byte) => byte ^ 1));
  return { ...reply, authBytes: Buffer.from(`v=${forged.toString('base64')}`) };
};

const LARGEST_INT = 2 ** 31 - 1;
const LARGEST_VARINT = Buffer.from('feffffff0f', 'hex');

/** Each is given a copy of a batch. */
const FLAWS = {
  // In a batch that isn't compressed this is the last byte of the last value, unless that record has headers.
  bad_checksum: (batch) => batch.fill((batch.at(-2) ?? 0) ^ 1, batch.length - 2, batch.length - 1),
  bad_batch_length(batch) {
    batch.writeInt32BE(5, FIELD_OFFSET.length);
    return batch;
  },
  bad_record_count(batch) {
    batch.writeInt32BE(LARGEST_INT, FIELD_OFFSET.count);
    return sealBatch(batch);
  },
  bad_record_length(batch) {
    const records = new ByteReader(batch.subarray(FIELD_OFFSET.records));
    records.varint();
    return sealBatch(
      Buffer.concat([batch.subarray(0, FIELD_OFFSET.records), LARGEST_VARINT, records.take(records.remaining)]),
    );
  },
} satisfies Record<string, (batch: Buffer) => Buffer>;

/** Damages the first batch of each partition in the reply to a fetch. */
export function corrupt(flaw: keyof typeof FLAWS): Rewrite {
  return (reply: Struct) =>
    mapPartitions(reply, (partition) => {
      const records = (partition.records ?? Buffer.alloc(0)) as Buffer;
      const [first] = splitBatches(records);
      if (!first || first.length <= FIELD_OFFSET.records) return partition;
      return {
        ...partition,
        records: Buffer.concat([FLAWS[flaw](Buffer.from(first)), records.subarray(first.length)]),
      };
    });
}
