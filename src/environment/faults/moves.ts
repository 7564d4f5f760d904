// Moves partitions and their leaders between brokers that are up, as an operator would.
import type { Role } from '../../formats/faults/failover.ts';
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import type { KafkaClient } from '../../kafka/client.ts';
import { checked, ErrorCode, TransientError } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';
import { liveBrokers } from '../witness/state.ts';
import type { PartitionMetadata } from '../witness/wire-log.ts';

export type Partition = TopicPartition & PartitionMetadata;

/** A coordinator is the leader of a partition of one of these topics. */
export const COORDINATOR_TOPICS = {
  group_coordinator: '__consumer_offsets',
  transaction_coordinator: '__transaction_state',
  share_coordinator: '__share_group_state',
} satisfies Partial<Record<Role, string>>;

const ELECTIONS = { preferred: 0, unclean: 1 };
const timeoutMs = 10_000;

/** The partitions of these topics, or of every topic for null. */
export function listPartitions(kafka: KafkaClient, topics: string[] | null, signal: AbortSignal): Promise<Partition[]> {
  return retry('list the partitions', signal, async () =>
    (await kafka.metadata(topics, { signal })).topics.flatMap(({ name, partitions }) =>
      partitions.map((each) => ({ ...each, topic: name ?? '', partition: each.partitionIndex })),
    ),
  );
}

/** Makes another replica the leader. The old leader stays a replica. */
export async function moveByElection(
  kafka: KafkaClient,
  partition: Partition,
  to: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  const { leaderId, isrNodes, replicaNodes } = partition;
  const candidates = isrNodes.filter((node) => node !== leaderId);
  const next = candidates.find((node) => node === (to ?? node));
  if (next === undefined)
    throw new Error(`${partitionKey(partition)} has no follower in sync${to === undefined ? '' : ` on broker ${to}`}`);
  await reassign(kafka, partition, [next, ...replicaNodes.filter((node) => node !== next)], signal);
  await elect(kafka, partition, 'preferred', signal);
}

/** Takes a partition off a broker. Its replica goes to a broker that has none, if there is such a broker. */
export async function moveOff(
  kafka: KafkaClient,
  partition: Partition,
  from: number,
  to: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  const next = to ?? (await liveBrokers(kafka, signal)).find((node) => !partition.replicaNodes.includes(node));
  const others = partition.replicaNodes.filter((node) => node !== from && node !== next);
  await reassign(kafka, partition, next === undefined ? others : [next, ...others], signal);
  if (to !== undefined) await elect(kafka, partition, 'preferred', signal);
}

/** Elects a replica that is not in sync. Returns the offset up to which its log is the same as the old leader's was. */
export async function electUncleanly(kafka: KafkaClient, place: TopicPartition, signal: AbortSignal): Promise<bigint> {
  await elect(kafka, place, 'unclean', signal);
  const { topic, partition } = place;
  return retry(`see where ${partitionKey(place)} diverges`, signal, async () => {
    const found = (await listPartitions(kafka, [topic], signal)).find((each) => each.partition === partition);
    if (!found || found.leaderId < 0) throw new TransientError('it has no leader');
    // The end of the epoch before the new leader's own is where that leader's log ended when it was elected.
    const partitions = [{ partition, currentLeaderEpoch: found.leaderEpoch, leaderEpoch: found.leaderEpoch - 1 }];
    const request = { replicaId: -1, topics: [{ topic, partitions }] };
    const { topics } = await kafka.send('OffsetForLeaderEpoch', request, { node: found.leaderId, signal });
    const { endOffset } = checked(topics[0]?.partitions[0]);
    // A leader that holds nothing knows no epoch.
    return endOffset < 0n ? 0n : endOffset;
  });
}

async function reassign(
  kafka: KafkaClient,
  place: TopicPartition,
  replicas: number[],
  signal: AbortSignal,
): Promise<void> {
  const purpose = `reassign ${partitionKey(place)} to the brokers ${replicas.join(', ')}`;
  const topics = [{ name: place.topic, partitions: [{ partitionIndex: place.partition, replicas }] }];
  await retry(purpose, signal, async () => {
    const { responses } = checked(await kafka.send('AlterPartitionReassignments', { timeoutMs, topics }, { signal }));
    checked(responses[0]?.partitions[0]);
  });
  await retry(purpose, signal, async () => {
    const now = (await listPartitions(kafka, [place.topic], signal)).find((each) => each.partition === place.partition);
    if (now?.replicaNodes.join() !== replicas.join() || now.isrNodes.length !== replicas.length)
      throw new TransientError(`its replicas are ${now?.replicaNodes}, and ${now?.isrNodes} are in sync`);
  });
}

async function elect(
  kafka: KafkaClient,
  place: TopicPartition,
  kind: keyof typeof ELECTIONS,
  signal: AbortSignal,
): Promise<void> {
  const topicPartitions = [{ topic: place.topic, partitions: [place.partition] }];
  await retry(`elect a leader for ${partitionKey(place)}`, signal, async () => {
    const reply = await kafka.send(
      'ElectLeaders',
      { electionType: ELECTIONS[kind], topicPartitions, timeoutMs },
      { signal },
    );
    checked(checked(reply).replicaElectionResults[0]?.partitionResult[0], ErrorCode.ELECTION_NOT_NEEDED);
  });
}
