import type { TopicPartition } from '../../formats/values.ts';
import type { KafkaClient, Metadata } from '../../kafka/client.ts';
import type { Responses } from '../../kafka/codec/messages.ts';
import { checked, ErrorCode, TransientError } from '../../kafka/errors.ts';

// Single attempts at reading the cluster, which the witnesses and provisioning repeat through `retry`.

export interface Watermarks {
  low: bigint;
  high: bigint;
  lastStable: bigint;
}
export type PartitionMetadata = Metadata['topics'][number]['partitions'][number];
export type Fetched = Responses['Fetch']['responses'][number]['partitions'][number];

export const RESOURCE_TYPES = { topic: 2, broker: 4, group: 32 };
const LATEST = -1n;
const CONSUMER = -1;

export async function brokerIds(kafka: KafkaClient, signal: AbortSignal, node?: number): Promise<number[]> {
  const { brokers } = await kafka.metadata([], { node, signal });
  return brokers.map(({ nodeId }) => nodeId).sort((a, b) => a - b);
}

export async function onEveryBroker<T>(
  kafka: KafkaClient,
  signal: AbortSignal,
  ask: (node: number) => Promise<T>,
): Promise<T[]> {
  const nodes = await brokerIds(kafka, signal);
  if (nodes.length === 0) throw new TransientError('The cluster lists no live broker');
  return Promise.all(nodes.map(ask));
}

/** A topic's partitions in order, or null if the broker that answered knows of no such topic. */
export function partitionsIn({ topics }: Metadata, topic: string): PartitionMetadata[] | null {
  const absent = [ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, ErrorCode.INVALID_TOPIC_EXCEPTION];
  const found = checked(
    topics.find(({ name }) => name === topic),
    ...absent,
  );
  return found.errorCode ? null : found.partitions.toSorted((a, b) => a.partitionIndex - b.partitionIndex);
}

/** The most partitions that any live broker knows a topic to have, since one that lags would hide some. */
export async function countPartitions(kafka: KafkaClient, topic: string, signal: AbortSignal): Promise<number> {
  const views = await onEveryBroker(kafka, signal, (node) => kafka.metadata([topic], { node, signal }));
  return Math.max(...views.map((view) => partitionsIn(view, topic)?.length ?? 0));
}

/** The high watermarks of partitions that `node` leads. A new leader refuses until its own is up to date. */
export function latestOffsets(
  kafka: KafkaClient,
  topic: string,
  indexes: number[],
  options: { node: number; signal: AbortSignal },
): Promise<bigint[]> {
  return offsetsAt(kafka, { topic, indexes, timestamp: LATEST }, options);
}

/** The offset of each partition's first record at or after a timestamp, or -1 if it has none. */
export async function offsetsAt(
  kafka: KafkaClient,
  { topic, indexes, timestamp }: { topic: string; indexes: number[]; timestamp: bigint },
  options: { node: number; signal: AbortSignal },
): Promise<bigint[]> {
  const partitions = indexes.map((partitionIndex) => ({ partitionIndex, timestamp }));
  const { topics } = await kafka.send(
    'ListOffsets',
    { replicaId: CONSUMER, topics: [{ name: topic, partitions }] },
    options,
  );
  return indexes.map((index) => checked(topics[0]?.partitions.find((each) => each.partitionIndex === index)).offset);
}

export async function readWatermarks(
  kafka: KafkaClient,
  place: TopicPartition,
  signal: AbortSignal,
): Promise<Watermarks> {
  const node = await kafka.leaderOf(place.topic, place.partition, signal);
  const [offset = 0n] = await latestOffsets(kafka, place.topic, [place.partition], { node, signal });
  // Only a fetch gives all three as they were at one moment.
  const fetched = await fetchPartition(
    kafka,
    { ...place, offset, committedOnly: false, maxBytes: 1 },
    { node, signal },
  );
  return { low: fetched.logStartOffset, high: fetched.highWatermark, lastStable: fetched.lastStableOffset };
}

/** Fetches from one partition. The first batch is returned whole, even if it is larger than `maxBytes`. */
export async function fetchPartition(
  kafka: KafkaClient,
  from: TopicPartition & { offset: bigint; committedOnly: boolean; maxBytes: number },
  options: { node: number; signal: AbortSignal },
): Promise<Fetched> {
  const partitions = [{ partition: from.partition, fetchOffset: from.offset, partitionMaxBytes: from.maxBytes }];
  const request = { isolationLevel: from.committedOnly ? 1 : 0, topics: [{ topic: from.topic, partitions }] };
  return checked(checked(await kafka.send('Fetch', request, options)).responses[0]?.partitions[0]);
}

/** The named settings of a topic, a broker or a group, or null if there is no such topic. */
export async function readSettings(
  kafka: KafkaClient,
  resource: { resourceType: number; resourceName: string },
  names: string[],
  options: { node?: number; signal: AbortSignal },
): Promise<Map<string, string | null> | null> {
  const { results } = await kafka.send(
    'DescribeConfigs',
    { resources: [{ ...resource, configurationKeys: names }] },
    options,
  );
  const { errorCode, configs } = checked(results[0], ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
  return errorCode ? null : new Map(configs.map(({ name, value }) => [name, value]));
}
