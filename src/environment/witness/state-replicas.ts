import type { FactOf } from '../../formats/state.ts';
import type { TopicPartition } from '../../formats/values.ts';
import type { KafkaClient, SendOptions } from '../../kafka/client.ts';
import { checked } from '../../kafka/errors.ts';
import { type PartitionMetadata, partitionsIn } from './wire-log.ts';

export async function findPartition(
  kafka: KafkaClient,
  { topic, partition }: TopicPartition,
  options: SendOptions,
): Promise<PartitionMetadata | undefined> {
  return partitionsIn(await kafka.metadata([topic], options), topic)?.[partition];
}

/**
 * A partition's replicas. Only the controller knows which of them are being added or removed. Just after a move has ended, a
 * broker may still show the old ones too, so a scenario must not begin a second reassignment while one may be ending.
 */
export async function readReplicas(
  kafka: KafkaClient,
  place: TopicPartition,
  options: SendOptions,
): Promise<Pick<FactOf<'replicas'>, 'replicas' | 'adding' | 'removing'>> {
  const request = { topics: [{ name: place.topic, partitionIndexes: [place.partition] }] };
  const { topics } = checked(await kafka.send('ListPartitionReassignments', request, { signal: options.signal }));
  const moving = topics[0]?.partitions[0];
  if (moving) return { replicas: moving.replicas, adding: moving.addingReplicas, removing: moving.removingReplicas };
  return { replicas: (await findPartition(kafka, place, options))?.replicaNodes ?? [], adding: [], removing: [] };
}
