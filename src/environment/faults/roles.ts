import type { Target } from '../../formats/faults/failover.ts';
import type { KafkaClient } from '../../kafka/client.ts';
import { Connection } from '../../kafka/connection.ts';
import { checked, ErrorCode, TransientError } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';
import { readTransactionState } from '../witness/state-transactions.ts';
import { brokerIds, latestOffsets, onEveryBroker, partitionsIn } from '../witness/wire-log.ts';

/**
 * This is short, as a request that goes to a controller which has just died would wait much longer than an election
 * takes.
 */
const QUORUM_TIMEOUT = 1000;

/**
 * Returns the broker that has a role, once it is serving in it. Returns null for a partition with no replica on a live
 * broker.
 */
export function findOwner(
  kafka: KafkaClient,
  target: Target,
  signal: AbortSignal,
  timeout?: number,
): Promise<number | null> {
  return retry(`find the ${target.role?.replace('_', ' ')}`, signal, () => readOwner(kafka, target, signal), timeout);
}

/**
 * Waits until exactly the brokers in `live` are up, and each of them shows every partition with a leader and all live
 * replicas in sync, as far as the brokers that are down allow.
 */
export function awaitSettled(kafka: KafkaClient, live: number[], signal: AbortSignal, timeout: number): Promise<void> {
  const check = async (node: number): Promise<void> => {
    const { brokers, topics } = await kafka.metadata(null, { node, signal });
    const seen = brokers.map(({ nodeId }) => nodeId).sort();
    if (seen.join() !== live.join()) throw new TransientError(`broker ${node} takes ${seen.join(', ')} to be live`);
    for (const { name, partitions } of topics) {
      for (const { partitionIndex, leaderId, replicaNodes, isrNodes } of partitions) {
        const replicas = replicaNodes.filter((replica) => live.includes(replica)).sort();
        // A replica that missed records can't lead, so the partition waits for a broker that is still down.
        const mustWait =
          leaderId < 0 && replicas.length < replicaNodes.length && !isrNodes.some((id) => live.includes(id));
        if (
          replicas.length === 0 ||
          mustWait ||
          (replicas.includes(leaderId) && isrNodes.toSorted().join() === replicas.join())
        )
          continue;
        throw new TransientError(
          `broker ${node} shows ${name}[${partitionIndex}] led by ${leaderId}, ISR [${isrNodes}]`,
        );
      }
    }
  };
  const attempt = async (): Promise<void> => {
    await Promise.all(live.map(check));
    await readController(kafka, signal);
  };
  return retry(`see the cluster settle on the brokers ${live.join(', ')}`, signal, attempt, timeout);
}

/** Asks a broker that was stopped which brokers are live. Gives none if it doesn't answer. */
export async function askBroker(kafka: KafkaClient, node: number, signal: AbortSignal): Promise<number[]> {
  const connection = new Connection(kafka.addressOf(node) ?? '', 'testlab');
  const limits = { signal, timeout: QUORUM_TIMEOUT };
  try {
    await connection.handshake(limits);
    const { brokers } = await connection.exchange(
      'Metadata',
      connection.versionOf('Metadata') ?? 0,
      { topics: [] },
      limits,
    );
    return brokers.map(({ nodeId }) => nodeId);
  } catch (error) {
    if (error instanceof TransientError) return [];
    throw error;
  } finally {
    connection.close();
  }
}

async function readOwner(kafka: KafkaClient, target: Target, signal: AbortSignal): Promise<number | null> {
  const { role, topic = '', partition, group, transactional_id: id = '' } = target;
  if (role === 'controller') return readController(kafka, signal);
  if (role === 'leader') return readLeader(kafka, topic, partition, signal);
  if (role === 'share_coordinator') {
    const { topicId } = checked((await kafka.metadata([topic], { signal })).topics[0]);
    return kafka.coordinatorOf('share', `${group}:${topicId}:${partition}`, signal);
  }
  const isGroup = role === 'group_coordinator';
  const node = await kafka.coordinatorOf(isGroup ? 'group' : 'transaction', isGroup ? group : id, signal);
  // A coordinator is named before it has loaded its state.
  if (isGroup)
    checked(
      (await kafka.send('DescribeGroups', { groups: [group] }, { node, signal })).groups[0],
      ErrorCode.GROUP_ID_NOT_FOUND,
    );
  else await readTransactionState(kafka, id, signal);
  return node;
}

async function readController(kafka: KafkaClient, signal: AbortSignal): Promise<number> {
  const options = { signal, timeout: QUORUM_TIMEOUT };
  let controller = await kafka.zooKeeperController(options);
  if (controller === undefined) {
    const topics = [{ topicName: '__cluster_metadata', partitions: [{ partitionIndex: 0 }] }];
    const quorum = checked(checked(await kafka.send('DescribeQuorum', { topics }, options)).topics[0]?.partitions[0]);
    controller = quorum.leaderId;
    // A single voter is no broker. It has answered, so it is live.
    if (quorum.currentVoters.length === 1) return controller;
  }
  if (!(await brokerIds(kafka, signal)).includes(controller))
    throw new TransientError(`the controller is ${controller}, which is not live`);
  return controller;
}

async function readLeader(
  kafka: KafkaClient,
  topic: string,
  partition: number,
  signal: AbortSignal,
): Promise<number | null> {
  const [leader, ...others] = await onEveryBroker(
    kafka,
    signal,
    async (node) => partitionsIn(await kafka.metadata([topic], { node, signal }), topic)?.[partition]?.leaderId,
  );
  if (leader === undefined) throw new Error(`there is no partition ${topic}[${partition}]`);
  if (others.some((other) => other !== leader)) throw new TransientError('the brokers name different leaders');
  if (leader < 0) return null;
  await latestOffsets(kafka, topic, [partition], { node: leader, signal });
  return leader;
}
