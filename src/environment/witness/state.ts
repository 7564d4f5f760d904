import type { Fact, FactOf, Query } from '../../formats/state.ts';
import type { TopicPartition } from '../../formats/values.ts';
import type { KafkaClient } from '../../kafka/client.ts';
import { ErrorCode, KafkaError } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';
import { readDeclared } from './state-declared.ts';
import { readCommitted, readGroup, readGroupNames } from './state-groups.ts';
import { brokerIds, countPartitions, partitionsIn, RESOURCE_TYPES, readSettings, readWatermarks } from './wire-log.ts';

/** Answers a query. `node` picks the broker, if the query is one that any broker can answer. */
export function queryState(kafka: KafkaClient, query: Query, signal: AbortSignal, node?: number): Promise<Fact> {
  return retry(`answer the query ${JSON.stringify(query)}`, signal, () => readFact(kafka, query, signal, node));
}

/** The IDs of the brokers that the cluster takes to be alive, in order. */
export function liveBrokers(kafka: KafkaClient, signal: AbortSignal): Promise<number[]> {
  return retry('list the brokers', signal, () => brokerIds(kafka, signal));
}

async function readFact(kafka: KafkaClient, query: Query, signal: AbortSignal, node?: number): Promise<Fact> {
  const options = { node, signal };
  switch (query.kind) {
    case 'topic': {
      const partitions = partitionsIn(await kafka.metadata([query.topic], options), query.topic)?.map((each) => ({
        partition: each.partitionIndex,
        leader: each.leaderId,
        replicas: each.replicaNodes,
        isr: each.isrNodes,
      }));
      return { kind: 'topic', topic: query.topic, partitions: partitions ?? null };
    }
    case 'setting': {
      const { topic, name } = query;
      const settings = await readSettings(
        kafka,
        { resourceType: RESOURCE_TYPES.topic, resourceName: topic },
        [name],
        options,
      );
      return { kind: 'setting', topic, name, value: settings?.get(name) ?? null };
    }
    case 'watermarks':
      return {
        kind: 'watermarks',
        topic: query.topic,
        partition: query.partition,
        range: await rangeOf(kafka, query, signal),
      };
    case 'groups':
      return { kind: 'groups', groups: await readGroupNames(kafka, query.prefix, signal) };
    case 'committed': {
      const { group, topic, partition } = query;
      return { kind: 'committed', group, topic, partition, offset: await readCommitted(kafka, group, query, signal) };
    }
    case 'group':
      return { kind: 'group', group: query.group, ...(await readGroup(kafka, query.group, signal)) };
    default:
      return readDeclared(kafka, query, options);
  }
}

async function rangeOf(
  kafka: KafkaClient,
  place: TopicPartition,
  signal: AbortSignal,
): Promise<FactOf<'watermarks'>['range']> {
  try {
    const { low, high, lastStable } = await readWatermarks(kafka, place, signal);
    return { low: String(low), high: String(high), last_stable: String(lastStable) };
  } catch (error) {
    // If a partition's only replica was stopped, no broker can report its offsets.
    if (error instanceof KafkaError && error.code === ErrorCode.LEADER_NOT_AVAILABLE && kafka.excludedBrokers.size > 0)
      return null;
    const unknown = error instanceof KafkaError && error.code === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    if (unknown && place.partition >= (await countPartitions(kafka, place.topic, signal))) return null;
    throw error;
  }
}
