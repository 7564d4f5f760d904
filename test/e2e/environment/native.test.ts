import { mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Cluster, StartupError } from '../../../src/environment/cluster.ts';
import { missingFor, prepareEnvironment, startCluster } from '../../../src/environment/start.ts';
import { ErrorCode, TransientError } from '../../../src/kafka/errors.ts';
import { retry } from '../../../src/kafka/retry.ts';
import { findJava } from '../../../src/system/java.ts';
import {
  brokerProcesses,
  clusterFor,
  createTopic,
  environment,
  expectRestartable,
  expectUsable,
  fetchBytes,
  KAFKA,
  outcomes,
  produce,
  task,
} from '../../support/clusters.ts';
import { scratch } from '../../support/scratch.ts';
import { hideTools } from '../../support/stand-ins.ts';
import { describeWith } from '../../support/tools.ts';

describeWith(['java', 'mvn'], 'the native driver', () => {
  beforeAll(() => prepareEnvironment(environment(), task));

  describe('a started broker', () => {
    let cluster: Cluster;
    beforeAll(async () => {
      cluster = await startCluster(environment(), task);
    });
    afterAll(() => cluster?.stop());

    test('has its coordinators and producer IDs ready for the first call', async () => {
      const { kafka } = cluster;
      expect(outcomes(cluster.startup)).toEqual(['cluster.start.1 ok', 'cluster.ready.1 ok', 'cluster.warm.1 ok']);
      expect(await kafka.coordinatorOf('group', 'g')).toBe(1);
      expect(await kafka.coordinatorOf('share', 'g:TAAAAAAAAAAAAAAAAAAAAA:0')).toBe(1);
      const started = await kafka.send('InitProducerId', { transactionalId: 't', transactionTimeoutMs: 1000 });
      expect(started.errorCode).toBe(ErrorCode.NONE);
    });

    test('serves the client and Testlab on different listeners', async () => {
      const [{ host, port }] = (await cluster.kafka.metadata([])).brokers;
      expect(cluster.connection.bootstrap).not.toContain(`${host}:${port}`);
      await expectUsable(cluster);
    });

    test.runIf(process.platform === 'linux')('listens on four loopback ports and nothing else', () => {
      const [{ pid }] = brokerProcesses();
      const sockets = readdirSync(`/proc/${pid}/fd`).flatMap((fd) => {
        try {
          return readlinkSync(`/proc/${pid}/fd/${fd}`);
        } catch {
          return [];
        }
      });
      const listening = readdirSync('/proc/net')
        .filter((table) => /^tcp6?$/.test(table))
        .flatMap((table) => readFileSync(`/proc/net/${table}`, 'utf8').split('\n'))
        .map((line) => line.trim().split(/\s+/))
        .filter((fields) => fields[3] === '0A' && sockets.includes(`socket:[${fields[9]}]`));
      expect(listening.map((fields) => fields[1].split(':')[0])).toEqual(Array(4).fill('0100007F'));
    });

    test('creates no topic when a client asks about one', async () => {
      await cluster.kafka.send('Metadata', { topics: [{ name: 'asked' }], allowAutoTopicCreation: true });
      await createTopic(cluster, 'created-later');
      expect((await cluster.kafka.metadata(['asked'])).topics[0].errorCode).toBe(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
    });

    test('lets one group shorten its sessions and record locks', async () => {
      const names = ['consumer.session.timeout.ms', 'share.session.timeout.ms', 'share.record.lock.duration.ms'];
      const configs = names.map((name) => ({ name, configOperation: 0, value: '1000' }));
      const resources = [{ resourceType: 32, resourceName: 'hasty', configs }];
      const { responses } = await cluster.kafka.send('IncrementalAlterConfigs', { resources });
      expect(responses).toMatchObject([{ errorCode: ErrorCode.NONE }]);
    });

    test('compacts a topic', async () => {
      const configs = { 'cleanup.policy': 'compact', 'segment.ms': '1', 'min.cleanable.dirty.ratio': '0' };
      await createTopic(
        cluster,
        'compacted',
        Object.entries(configs).map(([name, value]) => ({ name, value })),
      );
      for (const [index, value] of ['replaced', 'newer', 'active'].entries()) {
        await produce(cluster, 'compacted', [{ key: 'k', value, timestamp: String(Date.now() - 9000 + index * 1000) }]);
      }
      const left = await retry('see the topic compacted', undefined, async () => {
        const bytes = String(await fetchBytes(cluster, 'compacted'));
        if (bytes.includes('replaced')) throw new TransientError('the first value is still there');
        return bytes;
      });
      expect(left).toContain('newer');
    });

    test('gives only what was logged after a mark', async () => {
      await createTopic(cluster, 'marked');
      const logs = cluster.markLogs();
      await createTopic(cluster, 'after-the-mark');
      const { 'broker-1.log': log, ...others } = await logs();
      expect(others).toEqual({});
      expect(log).toContain('after-the-mark');
      expect(log).not.toContain('Kafka Server started');
    });

    test('can be stopped, killed and started again', () => expectRestartable(cluster, 1));
  });

  test('needs no Maven once the cache is warm, and leaves nothing behind in an awkward directory', async () => {
    const temporary = join(scratch(), "tëmp dir, o'mine");
    mkdirSync(temporary);
    hideTools({ JAVA_HOME: (await findJava({ min: 17 }, { purpose: 'test' })).home, TMPDIR: temporary });
    expect(await missingFor(environment())).toBeUndefined();
    const cluster = await clusterFor();
    await expectUsable(cluster);
    expect(readdirSync(temporary)).toHaveLength(1);
    await cluster.stop();
    expect(readdirSync(temporary)).toEqual([]);
    expect(brokerProcesses()).toEqual([]);
  });

  test('an interrupted start leaves no broker', async () => {
    const interrupt = new AbortController();
    const progress = (message) => message.startsWith('Starting') && interrupt.abort();
    const error = await startCluster(environment(), { signal: interrupt.signal, progress }).catch((error) => error);
    expect(error).toBeInstanceOf(StartupError);
    expect(error.message).toBe(`Kafka ${KAFKA} did not start: it was interrupted`);
    expect(brokerProcesses()).toEqual([]);
  });
});
