import { pbkdf2Sync, randomBytes } from 'node:crypto';
import type { KafkaClient } from '../../kafka/client.ts';
import { checked, ErrorCode, TransientError } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';
import { brokerIds } from '../witness/wire-log.ts';
import { type ClusterDescription, hasShareGroups } from './description.ts';
import type { Scram, User } from './sasl.ts';

/** The limit for each wait of a start-up. Three brokers on two busy cores need a quarter of it to answer. */
export const STARTUP_TIMEOUT = 120_000;
/** This is not Kafka's default of 4,096, which a client that ignores the broker's count would get right by luck. */
const SCRAM_ITERATIONS = 4500;

/** Rejects unless at least `count` brokers are live or excluded, and each live one answers and knows of the others. */
export async function checkBrokers(kafka: KafkaClient, count: number, signal: AbortSignal): Promise<void> {
  const liveBrokers = async (node?: number): Promise<number[]> => {
    const ids = (await brokerIds(kafka, signal, node)).filter((id) => !kafka.excludedBrokers.has(id));
    if (ids.length + kafka.excludedBrokers.size < count)
      throw new TransientError(`only ${ids.length} of ${count} brokers are live`);
    return ids;
  };
  if (kafka.excludedBrokers.size >= count) return;
  const live = await liveBrokers();
  // If only one broker is live, it is the one that has just answered.
  if (live.length > 1) await Promise.all(live.map(liveBrokers));
}

/** Adds the users over the wire, which keeps passwords off command lines and takes any character in them. */
export async function addScramUsers(
  kafka: KafkaClient,
  users: User[],
  { code, hash, keyLength }: Scram,
  signal: AbortSignal,
): Promise<void> {
  const upsertions = users.map(({ name, password }) => {
    const salt = randomBytes(16);
    const saltedPassword = pbkdf2Sync(password, salt, SCRAM_ITERATIONS, keyLength, hash);
    return { name, mechanism: code, iterations: SCRAM_ITERATIONS, salt, saltedPassword };
  });
  await retry('add the SCRAM users', signal, async () => {
    const { results } = await kafka.send('AlterUserScramCredentials', { upsertions }, { signal });
    for (const index of upsertions.keys()) checked(results[index]);
  });
}

/**
 * Triggers the work that Kafka puts off until first use, such as loading the coordinators, so that a client's first
 * call neither waits for it nor meets its errors. Brokers apply metadata in order, so once all of them know the
 * internal topics, they also know the users that were added before.
 */
export async function warmUp(kafka: KafkaClient, cluster: ClusterDescription, signal: AbortSignal): Promise<void> {
  const until = (purpose: string, attempt: () => Promise<unknown>): Promise<unknown> =>
    retry(purpose, signal, attempt, STARTUP_TIMEOUT);
  const initProducer = async (node: number, transactionalId: string | null): Promise<unknown> =>
    checked(await kafka.send('InitProducerId', { transactionalId, transactionTimeoutMs: 60_000 }, { node, signal }));
  const sharing = hasShareGroups(cluster);

  // There are as many partitions as nodes, and keys that differ by one in their last character hash to neighbours.
  const coordinators = cluster.nodes.flatMap(({ id }) => {
    const key = `testlab-warm-up-${id}`;
    return [
      until('get a block of producer IDs', () => initProducer(id, null)),
      until('load the transaction coordinator', async () =>
        initProducer(await kafka.coordinatorOf('transaction', key, signal), key),
      ),
      until('load the group coordinator', async () => {
        const node = await kafka.coordinatorOf('group', key, signal);
        const { groups } = await kafka.send('DescribeGroups', { groups: [key] }, { node, signal });
        checked(groups[0], ErrorCode.GROUP_ID_NOT_FOUND);
      }),
      // A share coordinator's key is a group, a topic ID and a partition.
      sharing &&
        until('find the share coordinator', () => kafka.coordinatorOf('share', `${key}:${cluster.id}:0`, signal)),
    ];
  });
  await Promise.all(coordinators);

  const topics = ['__consumer_offsets', '__transaction_state', ...(sharing ? ['__share_group_state'] : [])];
  for (const { id } of cluster.nodes) {
    await until('replicate the internal topics', async () => {
      for (const topic of (await kafka.metadata(topics, { node: id, signal })).topics) {
        const lags = checked(topic).partitions.some(({ isrNodes }) => isrNodes.length < cluster.nodes.length);
        if (lags) throw new TransientError(`broker ${id} has ${topic.name} short of an in-sync replica`);
      }
    });
  }
}
