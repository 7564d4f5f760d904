import type { ShareState } from '../../formats/state.ts';
import type { TopicPartition } from '../../formats/values.ts';
import type { KafkaClient } from '../../kafka/client.ts';
import { checked } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';

/** Kafka's numbers for the states in which a record is never delivered again. It is 3 while it is being archived. */
const SETTLED: Record<number, 'accepted' | 'archived' | undefined> = { 2: 'accepted', 3: 'archived', 4: 'archived' };

/**
 * Reads which records a share group has settled in one partition, from the share coordinator. Only brokers usually ask
 * this, so it needs their rights. It is the one place where an accepted record differs from a rejected one.
 */
export function readShareState(
  kafka: KafkaClient,
  group: string,
  { topic, partition }: TopicPartition,
  signal: AbortSignal,
): Promise<ShareState> {
  return retry(`read the state of the share group ${group}`, signal, async () => {
    const { topicId, partitions } = checked((await kafka.metadata([topic], { signal })).topics[0]);
    const node = await kafka.coordinatorOf('share', `${group}:${topicId}:${partition}`, signal);
    // Kafka 4.4 demands a real epoch. The coordinator records it, as it does when the partition's leader asks.
    const { leaderEpoch } = checked(partitions.find(({ partitionIndex }) => partitionIndex === partition));
    const request = { groupId: group, topics: [{ topicId, partitions: [{ partition, leaderEpoch }] }] };
    const { results } = await kafka.send('ReadShareGroupState', request, { node, signal });
    const { startOffset, stateBatches } = checked(results[0]?.partitions[0]);
    const settled = stateBatches.flatMap(({ firstOffset, lastOffset, deliveryState }) => {
      const state = SETTLED[deliveryState];
      return state ? { first: String(firstOffset), last: String(lastOffset), state } : [];
    });
    return { kind: 'share', group, topic, partition, start: String(startOffset), settled };
  });
}
