import { expect, test } from 'vitest';
import { hasMode } from '../../../src/catalog/needs.ts';
import { pinnedVersions, resolveKafkaVersion } from '../../../src/catalog/pins.ts';
import { SecurityMode } from '../../../src/formats/environment.ts';
import { ErrorCode } from '../../../src/kafka/errors.ts';
import { clusterFor, expectUsable, kafkajsFor, task } from '../../support/clusters.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';

const SAMPLE = [
  ['3.7', 1, 'sasl-plain-tls'],
  ...(RUNS_SLOW_TESTS ? [['4.1', 1, 'scram-sha-256']] : []),
  ['4.3', 3, 'scram-sha-512-tls'],
].map(([minor, ...rest]) => [resolveKafkaVersion(minor), ...rest]);

/** Every version in every mode, and three brokers once for each version and each mode. */
const EVERYTHING = pinnedVersions()
  .flatMap((version, index) => [
    ...SecurityMode.options.map((mode) => [version, 1, mode]),
    [version, 3, SecurityMode.options[index % SecurityMode.options.length]],
  ])
  .filter(([version, , mode]) => hasMode(version, mode));

const REFUSALS = {
  wrong_password: /authentication failed/i,
  untrusted_ca: /unable to verify the first certificate/,
  no_certificate: /alert|closed|ECONNRESET|EPIPE/i,
  foreign_certificate: /alert|closed|ECONNRESET|EPIPE/i,
  // kafkajs takes the broker's refusal of a token for a success, and fails at its next request.
  expired_token: /No brokers in the broker pool/,
  foreign_token: /No brokers in the broker pool/,
  wrong_host: /Hostname\/IP does not match certificate's altnames/,
};

async function refusalOf(cluster, connection) {
  const admin = kafkajsFor(cluster, connection, 0).admin();
  try {
    await admin.connect();
    await admin.listTopics();
    return 'accepted';
  } catch (error) {
    return error.message;
  } finally {
    await admin.disconnect();
  }
}

describeWith(['java', 'mvn'], 'versions and security modes', () => {
  test.each(process.env.TESTLAB_TEST_EVERY_ENVIRONMENT ? EVERYTHING : SAMPLE)(
    'Kafka %s, %i broker(s), %s',
    async (version, brokers, security) => {
      const cluster = await clusterFor({ kafka: version, brokers, security });
      const { connection, connections, kafka } = cluster;
      const logs = cluster.markLogs();
      expect((await kafka.metadata([])).brokers.map(({ nodeId }) => nodeId).sort()).toEqual(
        [1, 2, 3].slice(0, brokers),
      );

      // With no retry: the users must be known from the first moment.
      for (const address of connection.bootstrap) {
        expect(await refusalOf(cluster, { ...connection, bootstrap: [address] })).toBe('accepted');
      }
      await expectUsable(cluster);
      const { unusual_credentials, short_sessions, rotating, ...wrong } = connections;
      const next = rotating && { ...rotating, sasl: { ...rotating.sasl, ...rotating.sasl.next } };
      for (const each of [unusual_credentials, short_sessions, next].filter(Boolean)) await expectUsable(cluster, each);
      for (const [name, each] of Object.entries(wrong)) expect(await refusalOf(cluster, each)).toMatch(REFUSALS[name]);
      if (security !== 'plaintext') {
        expect(await refusalOf(cluster, { ...connection, tls: null, sasl: null })).not.toBe('accepted');
      }

      const heartbeats = { ConsumerGroupHeartbeat: '4.0', ShareGroupHeartbeat: '4.1' };
      for (const [api] of Object.entries(heartbeats).filter(([, since]) => version >= since)) {
        const member = { groupId: api, memberId: 'm', memberEpoch: 0, subscribedTopicNames: ['t'] };
        const node = await kafka.coordinatorOf('group', api);
        const joined = await kafka.send(api, { ...member, rebalanceTimeoutMs: 1000, topicPartitions: [] }, { node });
        expect(joined).toMatchObject({ errorCode: ErrorCode.NONE, heartbeatIntervalMs: 200 });
      }

      await cluster.probe(task.signal);
      expect(Object.keys(await logs())).toHaveLength(brokers + (version < '3' ? 1 : 0));
    },
  );
});
