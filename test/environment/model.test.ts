import { once } from 'node:events';
import { connect } from 'node:net';
import { CompressionTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Cluster } from '../../src/environment/cluster.ts';
import { startModelCluster } from '../../src/environment/model/cluster.ts';
import {
  addPartitions,
  configure,
  createTopics,
  deleteRecordsBefore,
  deleteUnderPrefix,
} from '../../src/environment/provision.ts';
import { queryState } from '../../src/environment/witness/state.ts';
import { Writer } from '../../src/environment/writer.ts';
import { ErrorCode, errorName } from '../../src/kafka/errors.ts';
import { decodeBatch, encodeBatch, splitBatches } from '../../src/kafka/records/batch.ts';
import { COMPRESSIONS, outline, readLog, recordsOf, signal } from '../support/log.ts';

let cluster: Cluster;
let kafka: Cluster['kafka'];
beforeAll(async () => {
  cluster = await startModelCluster();
  kafka = cluster.kafka;
});
afterAll(() => cluster.stop());

const create = (topic, settings = {}) => createTopics(kafka, [{ topic, partitions: 1, settings }], signal);
const write = (topic, records, codec = 'none') =>
  new Writer(kafka, '').write({ topic, partition: 0, codec, records }, signal);

async function kafkajsProducer(options = {}) {
  const client = new Kafka({ brokers: cluster.connection.bootstrap, logLevel: logLevel.NOTHING });
  const producer = client.producer({ createPartitioner: Partitioners.DefaultPartitioner, ...options });
  await producer.connect();
  onTestFinished(() => producer.disconnect());
  return producer;
}

async function produce(name, records) {
  const { responses } = await kafka.send('Produce', {
    acks: -1,
    topicData: [{ name, partitionData: [{ index: 0, records }] }],
  });
  const [{ errorCode, baseOffset }] = responses[0].partitionResponses;
  return errorCode ? errorName(errorCode) : baseOffset;
}

test("an anonymous write that is zeroed has the batch header of kafkajs's plain producer", async () => {
  await create('anonymous');
  await (await kafkajsProducer()).send({ topic: 'anonymous', messages: [{ value: 'v' }] });
  const place = { topic: 'anonymous', partition: 0, codec: 'none', records: [{ key: null, value: null, headers: [] }] };
  for (const anonymous of ['zeroed', 'blank']) await new Writer(kafka, '').write({ ...place, anonymous }, signal);

  const { responses } = await kafka.send('Fetch', {
    topics: [{ topic: 'anonymous', partitions: [{ partition: 0, fetchOffset: 0n, partitionMaxBytes: 4096 }] }],
  });
  const batches = splitBatches(responses[0].partitions[0].records).map(decodeBatch);
  expect(
    batches.map(({ producerId, producerEpoch, baseSequence }) => [producerId, producerEpoch, baseSequence]),
  ).toEqual([
    [-1n, 0, 0],
    [-1n, 0, 0],
    [-1n, -1, -1],
  ]);
});

test('the witness reads what an idempotent kafkajs producer wrote', async () => {
  await create('kafkajs');
  const producer = await kafkajsProducer({ idempotent: true });
  await producer.send({
    topic: 'kafkajs',
    messages: [{ key: 'k', value: null, timestamp: '5', headers: { h: ['1', ''] } }],
  });
  const [sent] = await producer.send({
    topic: 'kafkajs',
    compression: CompressionTypes.GZIP,
    messages: [{ value: '' }, { value: 'b' }],
  });
  expect(sent.baseOffset).toBe('1');
  const headers = ['1', ''].map((value) => ({ key: 'h', value: Buffer.from(value) }));
  expect(await readLog(kafka, 'kafkajs')).toMatchObject([
    { offset: '0', key: Buffer.from('k'), value: null, headers, timestamp: '5', batch: { codec: 'none', sequence: 0 } },
    { offset: '1', key: null, value: Buffer.alloc(0), batch: { codec: 'gzip', sequence: 1 } },
    { offset: '2', value: Buffer.from('b'), batch: { base_offset: '1', sequence: 2 } },
  ]);
});

test('a send with acks=0 is stored and not answered', async () => {
  await create('unanswered');
  const producer = await kafkajsProducer();
  await producer.send({ topic: 'unanswered', acks: 0, messages: [{ value: 'a' }] });
  await producer.send({ topic: 'unanswered', messages: [{ value: 'b' }] });
  expect((await readLog(kafka, 'unanswered')).map(outline)).toEqual(['0 a committed', '1 b committed']);
});

test('a topic keeps to its size limit and its timestamp type', async () => {
  await create('strict', { 'max.message.bytes': '200', 'message.timestamp.type': 'LogAppendTime' });
  const producer = await kafkajsProducer();
  await expect(producer.send({ topic: 'strict', messages: [{ value: 'x'.repeat(200) }] })).rejects.toMatchObject({
    type: 'MESSAGE_TOO_LARGE',
  });
  const [sent] = await producer.send({ topic: 'strict', messages: [{ value: 'a', timestamp: '5' }] });
  expect(await readLog(kafka, 'strict')).toMatchObject([
    { timestamp_type: 'log_append', timestamp: sent.logAppendTime },
  ]);
});

test('sequences and epochs are checked, and the last five batches are de-duplicated', async () => {
  await create('sequences');
  const records = [{ ...recordsOf('a')[0], timestamp: 1n }];
  const send = async (producerEpoch, baseSequence) =>
    produce('sequences', await encodeBatch({ producerId: 9n, producerEpoch, baseSequence, records }));
  for (let sequence = 0; sequence < 6; sequence++) expect(await send(0, sequence)).toBe(BigInt(sequence));
  expect(await send(0, 1)).toBe(1n);
  for (const [epoch, sequence] of [
    [0, 0],
    [0, 7],
    [1, 6],
  ])
    expect(await send(epoch, sequence)).toBe('OUT_OF_ORDER_SEQUENCE_NUMBER');
  expect(await send(1, 0)).toBe(6n);
  expect(await send(0, 6)).toBe('INVALID_PRODUCER_EPOCH');
});

test('damaged, doubled and misaddressed batches are refused', async () => {
  await create('refusals');
  const batch = await encodeBatch({ records: [{ ...recordsOf('a')[0], timestamp: 1n }] });
  expect(await produce('refusals', Buffer.from(batch).fill(7, batch.length - 1))).toBe('CORRUPT_MESSAGE');
  expect(await produce('refusals', Buffer.concat([batch, batch]))).toBe('INVALID_RECORD');
  expect(await produce('nowhere', batch)).toBe('UNKNOWN_TOPIC_OR_PARTITION');
  expect(await readLog(kafka, 'refusals')).toEqual([]);
});

test('the witness pages through fetches that end in the middle of a batch', async () => {
  await create('pages');
  for (const letter of 'abcde') await write('pages', recordsOf(letter.repeat(400_000)));
  for (const codec of COMPRESSIONS) await write('pages', recordsOf('z'), codec);
  expect((await readLog(kafka, 'pages')).map(({ value }) => value.toString()[0]).join('')).toBe('abcdezzzzzz');
});

test('a waiting fetch holds up no other request, and ends with the next append', async () => {
  await create('waits');
  const topics = [{ topic: 'waits', partitions: [{ partition: 0, partitionMaxBytes: 1000 }] }];
  const waiting = kafka.send('Fetch', { maxWaitMs: 600_000, minBytes: 1, topics });
  await write('waits', recordsOf('awaited'));
  expect((await waiting).responses[0].partitions[0].records.includes('awaited')).toBe(true);
});

test('topics are grown, configured, trimmed and deleted within a prefix', async () => {
  const topic = 'run-1.t';
  const query = (kind, fields = {}) => queryState(kafka, { kind, topic, ...fields }, signal);
  await Promise.all([create(topic), create('run-2.t')]);
  await addPartitions(kafka, topic, 2, signal);
  await configure(kafka, { topic }, { 'retention.ms': '5000' }, signal);
  await write(topic, recordsOf('a', 'b'));
  await deleteRecordsBefore(kafka, { topic, partition: 0, offset: '1' }, signal);
  expect((await query('topic')).partitions).toHaveLength(2);
  expect((await query('setting', { name: 'retention.ms' })).value).toBe('5000');
  expect((await query('watermarks', { partition: 0 })).range).toEqual({ low: '1', high: '2', last_stable: '2' });
  expect((await readLog(kafka, topic)).map(outline)).toEqual(['1 b committed']);
  await expect(deleteUnderPrefix(kafka, '', signal)).rejects.toThrow('An empty prefix');
  await deleteUnderPrefix(kafka, 'run-1.', signal);
  expect((await query('topics', { prefix: 'run-' })).topics).toEqual(['run-2.t']);
});

test('what the model lacks is refused by name', async () => {
  await expect(create('compacted', { 'cleanup.policy': 'compact' })).rejects.toThrow(
    "can't honour cleanup.policy=compact",
  );
  await expect(queryState(kafka, { kind: 'group', group: 'g' }, signal)).rejects.toThrow('no groups or transactions');
  await expect(kafka.send('Heartbeat', {})).rejects.toMatchObject({ code: ErrorCode.UNSUPPORTED_VERSION });
});

test('garbage closes its own connection, and is logged', async () => {
  const logs = cluster.markLogs();
  const [host, port] = cluster.connection.bootstrap[0].split(':');
  const socket = connect(Number(port), host).resume();
  socket.write('GET / HTTP/1.1\r\n');
  await once(socket, 'close');
  await cluster.probe(signal);
  expect((await logs())['broker-1.log']).toContain('A frame claims');
});
