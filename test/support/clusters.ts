import { readFileSync } from 'node:fs';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { expect, onTestFinished } from 'vitest';
import { startCluster } from '../../src/environment/start.ts';
import { checked, TransientError } from '../../src/kafka/errors.ts';
import { retry } from '../../src/kafka/retry.ts';
import { descendantsOf } from '../../src/system/process-tree.ts';

export const KAFKA = '4.3.1';
export const task = { signal: new AbortController().signal, progress() {} };

export function environment(changes = {}) {
  return { driver: 'native', kafka: KAFKA, brokers: 1, security: 'plaintext', ...changes };
}

/** A cluster that is stopped when the test ends. */
export async function clusterFor(changes = {}, options = {}) {
  const cluster = await startCluster(environment(changes), task, options);
  onTestFinished(() => cluster.stop());
  return cluster;
}

/** The error of a start that must fail. */
export function failureOf(changes = {}, options = {}) {
  return clusterFor(changes, options).then(
    () => expect.unreachable('the cluster started'),
    (error) => error,
  );
}

export const outcomes = (operations) => operations.map(({ id, outcome }) => `${id} ${outcome}`);

/** The brokers that this process has started and that are still running. */
export function brokerProcesses() {
  const commandOf = (pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  return descendantsOf(process.pid).filter(({ pid }) => commandOf(pid).includes('kafka.Kafka'));
}

/** kafkajs, set up as an adapter would set it up: from a connection and the variables that it names. */
export function kafkajsFor({ variables }, { bootstrap, tls, sasl }, retries = 8) {
  return new Kafka({
    brokers: bootstrap,
    logLevel: logLevel.NOTHING,
    connectionTimeout: 30_000,
    reauthenticationThreshold: 1000,
    retry: { retries },
    ssl: tls
      ? {
          ca: variables[tls.ca_variable],
          cert: variables[tls.identity?.certificate_variable],
          key: variables[tls.identity?.key_variable],
        }
      : false,
    sasl: sasl && {
      mechanism: sasl.mechanism.toLowerCase(),
      username: variables[sasl.username_variable],
      password: variables[sasl.password_variable],
      oauthBearerProvider: async () => ({ value: variables[sasl.password_variable] }),
    },
  });
}

/** Creates a topic with a partition for each broker, and waits until every broker knows it. */
export async function createTopic({ kafka, environment }, name, configs = []) {
  const topics = [{ name, numPartitions: environment.brokers, replicationFactor: -1, configs }];
  checked((await kafka.send('CreateTopics', { topics, timeoutMs: 30_000 })).topics[0]);
  for (const { nodeId } of (await kafka.metadata([])).brokers) {
    await retry('see the topic', undefined, async () =>
      checked((await kafka.metadata([name], { node: nodeId })).topics[0]),
    );
  }
}

export async function produce(cluster, topic, messages, connection = cluster.connection) {
  const producer = kafkajsFor(cluster, connection).producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();
  await producer.send({ topic, messages }).finally(() => producer.disconnect());
}

/** Writes to every broker with kafkajs, and finds the records there with Testlab's own client. */
export async function expectUsable(cluster, connection = cluster.connection) {
  const topic = `t-${crypto.randomUUID()}`;
  const partitions = Array.from({ length: cluster.environment.brokers }, (_, partition) => partition);
  await createTopic(cluster, topic);
  await produce(
    cluster,
    topic,
    partitions.map((partition) => ({ partition, value: 'stored value' })),
    connection,
  );
  for (const partition of partitions)
    expect(String(await fetchBytes(cluster, topic, partition))).toContain('stored value');
}

export function fetchBytes({ kafka }, topic, partition = 0) {
  return retry('read the partition', undefined, async () => {
    const topics = [{ topic, partitions: [{ partition, fetchOffset: 0n, partitionMaxBytes: 1 << 20 }] }];
    const { responses } = await kafka.send('Fetch', { topics }, { node: await kafka.leaderOf(topic, partition) });
    const { records } = checked(responses[0].partitions[0]);
    if (!records?.length) throw new TransientError('it is empty');
    return records;
  });
}

/** Kills a node and stops it cleanly, and each time finds it down, then back with its data. */
export async function expectRestartable(cluster, id) {
  await createTopic(cluster, 'kept');
  await produce(cluster, 'kept', [{ partition: 0, value: 'from before' }]);
  for (const how of ['clean', 'kill']) {
    const logs = cluster.markLogs();
    await cluster.nodes.stop(id, how, task.signal);
    await expect(cluster.probe(task.signal)).rejects.toThrow(new RegExp(`^broker ${id} (exited|was ended)`));
    expect((await logs())[`broker-${id}.log`].includes('shut down completed')).toBe(how === 'clean');
    await cluster.nodes.start([id], task.signal);
    await retry('see the broker again', undefined, () => cluster.probe(task.signal), 120_000);
  }
  expect(String(await fetchBytes(cluster, 'kept'))).toContain('from before');
}
