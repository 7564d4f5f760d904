import type { Fact, FactOf, Query } from '../../formats/state.ts';
import type { TopicPartition } from '../../formats/values.ts';
import type { KafkaClient } from '../../kafka/client.ts';
import { ErrorCode, KafkaError } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';
import { readDeclared } from './state-declared.ts';
import { readCommitted, readGroup, readGroupNames } from './state-groups.ts';
import { findPartition, readReplicas } from './state-replicas.ts';
import {
  brokerIds,
  countPartitions,
  offsetsAt,
  partitionsIn,
  RESOURCE_TYPES,
  readSettings,
  readWatermarks,
} from './wire-log.ts';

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
  const readSetting = async (
    of: keyof typeof RESOURCE_TYPES,
    resourceName: string,
    name: string,
    from = node,
  ): Promise<string | null> => {
    const settings = await readSettings(kafka, { resourceType: RESOURCE_TYPES[of], resourceName }, [name], {
      node: from,
      signal,
    });
    return settings?.get(name) ?? null;
  };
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
    case 'setting':
      return { ...query, value: await readSetting('topic', query.topic, query.name) };
    case 'group_setting':
      return { ...query, value: await readSetting('group', query.group, query.name) };
    case 'broker_setting':
      return { ...query, value: await readSetting('broker', String(query.broker), query.name, query.broker) };
    case 'replicas':
      return { ...query, ...(await readReplicas(kafka, query, options)) };
    case 'leader': {
      const found = await findPartition(kafka, query, options);
      return { ...query, leader: found?.leaderId ?? null, preferred: found?.replicaNodes[0] ?? null };
    }
    case 'offset_by_time': {
      const high = (await rangeOf(kafka, query, signal))?.high ?? null;
      if (high === null) return { ...query, offset: null, high };
      const { topic, partition, timestamp } = query;
      const leader = { node: await kafka.leaderOf(topic, partition, signal), signal };
      const [offset = -1n] = await offsetsAt(
        kafka,
        { topic, indexes: [partition], timestamp: BigInt(timestamp) },
        leader,
      );
      return { ...query, offset: offset < 0n ? null : String(offset), high };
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
