import { AssignerProtocol, Kafka, logLevel, Partitioners } from 'kafkajs';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import type { Cluster } from '../../src/environment/cluster.ts';
import {
  addPartitions,
  awaitTopics,
  commitOffsets,
  configure,
  createTopics,
  deleteRecordsBefore,
  deleteTopics,
  deleteUnderPrefix,
} from '../../src/environment/provision.ts';
import { startCluster } from '../../src/environment/start.ts';
import { liveBrokers, queryState } from '../../src/environment/witness/state.ts';
import { transactionState } from '../../src/environment/witness/state-transactions.ts';
import { freezeRanges } from '../../src/environment/witness/wire.ts';
import { Writer } from '../../src/environment/writer.ts';
import { changes } from '../../src/harness/steps/broker.ts';
import { checked } from '../../src/kafka/errors.ts';
import { retry } from '../../src/kafka/retry.ts';
import { COMPRESSIONS, outline, readLog, recordsOf, signal } from '../support/log.ts';
import { describeWith } from '../support/tools.ts';

// Set these to try another pinned version, or three brokers.
const version = process.env.TESTLAB_TEST_KAFKA ?? '4.3.1';
const brokers = Number(process.env.TESTLAB_TEST_BROKERS ?? 1);
const POLL = { timeout: 60_000 };

describeWith(['java', 'mvn'], `the writer, provisioning and the wire witness on Kafka ${version}`, () => {
  let cluster: Cluster;
  let kafka: Cluster['kafka'];
  let writer: Writer;
  let kafkajs: Kafka;
  beforeAll(async () => {
    cluster = await startCluster(
      { driver: 'native', kafka: version, brokers, security: 'plaintext' },
      { signal, progress() {} },
    );
    kafka = cluster.kafka;
    writer = new Writer(kafka, 'w.');
    kafkajs = new Kafka({ clientId: 'js', brokers: cluster.connection.bootstrap, logLevel: logLevel.NOTHING });
  });
  afterAll(() => cluster?.stop());

  const create = (topic, settings = {}, partitions = 1) =>
    createTopics(kafka, [{ topic, partitions, settings }], signal);
  const write = (topic, records, more = {}) =>
    writer.write({ topic, partition: 0, codec: 'none', records, ...more }, signal);
  const change = (action, args) => changes[action]({ cluster, writer, signal }, args, '1');
  const query = (kind, fields = {}) => queryState(kafka, { kind, ...fields }, signal);
  const coordinate = (group, api, request) =>
    retry(api, signal, async () =>
      checked(
        await kafka.send(api, { groupId: group, ...request }, { node: await kafka.coordinatorOf('group', group) }),
      ),
    );
  const awkward = [
    { key: null, value: Buffer.alloc(0), headers: [] },
    { key: Buffer.from([0, 255]), value: null, headers: [null, Buffer.alloc(0)].map((value) => ({ key: 'é', value })) },
    { key: Buffer.alloc(0), value: Buffer.alloc(200_000, 'several blocks '), headers: [] },
  ].map((record, index) => ({ ...record, timestamp: BigInt(1000 - index) }));
  const contents = (entries) =>
    entries.map(({ key, value, headers, timestamp }) => [key, value?.toString('hex'), headers, String(timestamp)]);

  test.each(COMPRESSIONS)('Kafka reads our %s, and we read what Kafka makes of it', async (compression) => {
    const codec = compression.replace('-raw', '');
    // A topic with a codec of its own makes the broker unpack a batch and pack it again.
    const cases = [
      ['producer', compression, codec],
      ['uncompressed', compression, 'none'],
      [codec.replace('none', 'uncompressed'), 'none', codec],
    ];
    for (const [index, [setting, written, stored]] of cases.entries()) {
      const topic = `${compression}-${index}`;
      await create(topic, { 'compression.type': setting });
      expect(await write(topic, awkward, { codec: written })).toBe(0n);
      const entries = await readLog(kafka, topic);
      expect(contents(entries)).toEqual(contents(awkward));
      expect(entries.map(({ batch }) => `${batch.codec} ${batch.sequence}`)).toEqual(
        [0, 1, 2].map((n) => `${stored} ${n}`),
      );
    }
  });

  test('interleaved transactions are told apart, as they were when the range was frozen', async () => {
    await create('txn');
    const put = (value, transaction) => write('txn', recordsOf(value), { transaction });
    await put('a1', 'a');
    await put('b1', 'b');
    await put('plain');
    await put('a2', 'a');
    await writer.end('b', 'abort', signal);
    await put('b2', 'b');
    await writer.end('a', 'abort', signal);
    await writer.end('b', 'commit', signal);
    await put('a3', 'a');
    await put('late');
    const states = (...names) => Promise.all(names.map((name) => transactionState(kafka, `w.${name}`, signal)));
    expect(await states('a', 'b', 'c')).toEqual(['Ongoing', 'CompleteCommit', null]);
    const frozen = await freezeRanges(kafka, ['txn', 'missing'], signal);
    expect(frozen).toEqual([{ topic: 'txn', partition: 0, low: 0n, high: 10n, lastStable: 8n }]);

    await writer.abortOpen(signal);
    const decided =
      '0 a1 aborted,1 b1 aborted,2 plain committed,3 a2 aborted,4 abort,5 b2 committed,6 abort,7 commit'.split(',');
    expect((await readLog(kafka, frozen)).map(outline)).toEqual([...decided, '8 a3 undecided', '9 late undecided']);
    await deleteRecordsBefore(kafka, { topic: 'txn', partition: 0, offset: '3' }, signal);
    expect((await readLog(kafka, 'txn')).map(outline)).toEqual([
      ...decided.slice(3),
      '8 a3 aborted',
      '9 late committed',
      '10 abort',
    ]);
    await expect(writer.end('a', 'commit', signal)).rejects.toThrow('it is not open');
  });

  test.each(['abort', 'commit'] as const)('`also_in` leaves a marker to %s, and no record', async (outcome) => {
    const [written, bare] = [`written-${outcome}`, `bare-${outcome}`];
    await Promise.all([create(written), create(bare)]);
    const end = () => change('broker.end', { transaction: outcome, outcome, also_in: [{ topic: bare, partition: 0 }] });
    await expect(end()).rejects.toThrow('it is not open');
    await write(written, recordsOf('r'), { transaction: outcome });
    await end();
    expect((await readLog(kafka, bare)).map(outline)).toEqual([`0 ${outcome}`]);
  });

  test("`apart_from` has a group's coordinator lead nothing, unless it is the only broker", async () => {
    // On three brokers, Kafka's own choice would give it one of these.
    await change('broker.create_topic', {
      topic: 'apart',
      partitions: 3,
      settings: {},
      apart_from: { group: 'apart' },
    });
    const coordinator = await kafka.coordinatorOf('group', 'apart');
    const [{ partitions }] = (await kafka.metadata(['apart'])).topics;
    expect(partitions.map(({ leaderId }) => leaderId === coordinator)).toEqual(Array(3).fill(brokers === 1));
    expect(partitions.map(({ replicaNodes }) => replicaNodes.length)).toEqual(Array(3).fill(brokers));
  });

  test('a range can start inside a batch, and have gaps left by compaction', async () => {
    await create('gaps', {
      'cleanup.policy': 'compact,delete',
      'min.cleanable.dirty.ratio': '0',
      'segment.ms': '1000',
    });
    const keyed = (keys, timestamp) =>
      recordsOf(...keys).map((record) => ({ ...record, key: record.value, timestamp }));
    await write('gaps', keyed('abcdc', 1000n), { codec: 'lz4' });
    // Segments roll by the records' own timestamps.
    await write('gaps', keyed('e', 5000n));
    const compacted = ['0 a', '1 b', '3 d', '4 c', '5 e'].map((entry) => `${entry} committed`);
    await expect.poll(async () => (await readLog(kafka, 'gaps')).map(outline), POLL).toEqual(compacted);
    await deleteRecordsBefore(kafka, { topic: 'gaps', partition: 0, offset: '1' }, signal);
    expect((await readLog(kafka, 'gaps')).map(outline)).toEqual(compacted.slice(1));
  });

  test('topics and their settings are seen on every broker, and so is their absence', async () => {
    const topic = 'state.t';
    const nodes = await liveBrokers(kafka, signal);
    expect(nodes).toEqual([1, 2, 3].slice(0, brokers));
    await create(topic);
    await expect(create(topic)).rejects.toThrow('TOPIC_ALREADY_EXISTS');
    await addPartitions(kafka, topic, 3, signal);
    await awaitTopics(kafka, [topic], signal);
    await configure(
      kafka,
      { topic },
      { 'message.timestamp.type': 'LogAppendTime', 'min.cleanable.dirty.ratio': '0.250' },
      signal,
    );
    await expect(configure(kafka, { topic }, { nonsense: '1' }, signal)).rejects.toThrow('INVALID_CONFIG');
    for (const node of nodes) {
      const ask = (kind, fields) => queryState(kafka, { kind, topic, ...fields }, signal, node);
      expect(await ask('cluster')).toEqual({ kind: 'cluster', cluster_id: expect.any(String), brokers: nodes });
      expect((await ask('topics', { prefix: 'state.' })).topics).toEqual([topic]);
      expect((await ask('topic')).partitions.map(({ partition, isr }) => [partition, isr.length])).toEqual(
        [0, 1, 2].map((index) => [index, brokers]),
      );
      expect((await ask('setting', { name: 'min.cleanable.dirty.ratio' })).value).toBe('0.25');
    }
    await write(topic, recordsOf('a'), { partition: 2 });
    expect(await readLog(kafka, topic)).toMatchObject([{ partition: 2, timestamp_type: 'log_append' }]);
    expect((await query('watermarks', { topic, partition: 2 })).range).toEqual({
      low: '0',
      high: '1',
      last_stable: '1',
    });
    expect((await query('watermarks', { topic, partition: 3 })).range).toBeNull();

    await deleteTopics(kafka, [topic, 'missing'], signal);
    expect((await query('topic', { topic })).partitions).toBeNull();
    expect((await query('setting', { topic, name: 'retention.ms' })).value).toBeNull();
    expect((await query('watermarks', { topic, partition: 0 })).range).toBeNull();
  });

  test('a committed offset is read only once it is stable', async () => {
    const place = { topic: 'offsets', partition: 0 };
    const committed = { kind: 'committed', group: 'o', ...place };
    await create('offsets');
    expect((await queryState(kafka, committed, signal)).offset).toBeNull();
    await commitOffsets(kafka, 'o', [{ ...place, offset: '9007199254740993' }], signal);
    expect((await queryState(kafka, committed, signal)).offset).toBe('9007199254740993');

    const producer = kafkajs.producer({
      transactionalId: 'o',
      idempotent: true,
      createPartitioner: Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    onTestFinished(() => producer.disconnect());
    const transaction = await producer.transaction();
    await transaction.sendOffsets({
      consumerGroupId: 'o',
      topics: [{ topic: 'offsets', partitions: [{ partition: 0, offset: '7' }] }],
    });
    const lookups = vi.spyOn(kafka, 'coordinatorOf');
    onTestFinished(() => lookups.mockRestore());
    const pending = queryState(kafka, committed, signal);
    // A second lookup shows that the first answer was refused.
    await expect.poll(() => lookups.mock.calls.length, POLL).toBeGreaterThan(1);
    await transaction.commit();
    expect((await pending).offset).toBe('7');
  });

  const joinByHeartbeat = (api) => (group, topic) =>
    coordinate(group, api, {
      memberId: 'member-1',
      rebalanceTimeoutMs: 60_000,
      subscribedTopicNames: [topic],
      topicPartitions: [],
    });
  const joins = {
    async classic(group, topic) {
      const request = { groupInstanceId: 'static', protocolType: 'consumer', protocolName: 'p' };
      const timeouts = { sessionTimeoutMs: 600_000, rebalanceTimeoutMs: 60_000 };
      const metadata = AssignerProtocol.MemberMetadata.encode({ version: 0, topics: [topic] });
      const { memberId, generationId } = await coordinate(group, 'JoinGroup', {
        ...request,
        ...timeouts,
        protocols: [{ name: 'p', metadata }],
      });
      const assignment = AssignerProtocol.MemberAssignment.encode({ version: 0, assignment: { [topic]: [1, 0] } });
      await coordinate(group, 'SyncGroup', {
        ...request,
        memberId,
        generationId,
        assignments: [{ memberId, assignment }],
      });
    },
    consumer: joinByHeartbeat('ConsumerGroupHeartbeat'),
    share: joinByHeartbeat('ShareGroupHeartbeat'),
  };
  const since = { classic: '3.7', consumer: '4.0', share: '4.1' };

  test.each(Object.keys(joins).filter((protocol) => version >= since[protocol]))(
    'a %s group is described, and is deleted with its prefix while it has a member',
    async (protocol) => {
      const [group, topic, bystander] = [`${protocol}.g`, `${protocol}.t`, `${protocol}-bystander`];
      await Promise.all([create(topic, {}, 2), create(bystander)]);
      await commitOffsets(kafka, bystander, [{ topic: bystander, partition: 0, offset: '0' }], signal);
      expect(await query('group', { group })).toEqual({
        kind: 'group',
        group,
        protocol: null,
        state: null,
        members: [],
      });
      if (protocol === 'share') await configure(kafka, { group }, { 'share.auto.offset.reset': 'earliest' }, signal);
      const member = {
        client_id: 'testlab',
        instance_id: protocol === 'classic' ? 'static' : null,
        epoch: protocol === 'classic' ? null : expect.any(Number),
        partitions: [0, 1].map((partition) => ({ topic, partition })),
      };
      // The broker may need more than one heartbeat to make an assignment.
      const join = () => joins[protocol](group, topic).then(() => query('group', { group }));
      await expect.poll(join, POLL).toMatchObject({ protocol, state: 'Stable', members: [member] });
      expect((await query('groups', { prefix: protocol })).groups).toEqual([bystander, group]);

      await deleteUnderPrefix(kafka, `${protocol}.`, signal);
      expect((await query('groups', { prefix: protocol })).groups).toEqual([bystander]);
      expect((await query('topics', { prefix: protocol })).topics).toEqual([bystander]);
    },
  );
});
