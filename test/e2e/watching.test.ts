import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { pinnedVersions } from '../../src/catalog/pins.ts';
import { SecurityMode } from '../../src/formats/environment.ts';
import { readRun } from '../../src/library/index.ts';
import { KAFKA } from '../support/clusters.ts';
import { testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../support/tools.ts';

const PRELOAD = `--import=${pathToFileURL(resolve('test/fixtures/client-bugs.mjs'))}`;

/** Runs scenarios with a client that has one of the fixture's bugs, or none. */
async function runWith(client, bug, args, files = {}) {
  const subject = { schema: 2, edition: 2, extends: client, env: { NODE_OPTIONS: PRELOAD, BUG: bug } };
  const { json, stderr } = await testlabJson(['run', ...args], {
    cwd: scratch({ ...files, 'testlab.yaml': JSON.stringify(subject) }),
  });
  expect(json, stderr).toBeDefined();
  return json;
}

const rulesOf = ({ violations }) => [
  ...new Set(violations.map(({ contract, rule }) => `${contract} ${rule.split('/')[0]}`)),
];

/** The client, its bug, a scenario, and what that must be accused of. */
const QUICK = [
  ['kafkajs', 'weak-acks', 'producer/round-trip', 'WIRE-101 wrong-acks'],
  ['kafkajs', 'open-sockets', 'producer/round-trip', 'LIFE-103 leaked-connection'],
  ['kafkajs', 'endless-refresh', 'producer/round-trip', 'WIRE-108 request-after-close', 'LIFE-103 leaked-timer'],
  ['kafkajs', 'throws-late', 'producer/round-trip', 'LIFE-103 threw-late'],
  ['kafkajs', 'no-backoff', 'adversary/retry-backoff.too-few-replicas', 'WIRE-104 retried-early'],
  ['kafkajs', 'never-queues', 'adversary/requests-in-flight.one', 'WIRE-101 too-many-in-flight'],
  ['kafkajs', 'no-heartbeats', 'group/idle-member', 'WIRE-102 silent'],
];
const FURTHER = [
  ['kafkajs', 'resolves-early', 'application/handler-throws.second-style.paused', 'CONS-106 skipped'],
  ['kafkajs', 'no-fetch-limit', 'consumer/fetch-limits.classic.cut-response', 'WIRE-101 wrong-limit'],
  ['kafkajs', 'never-queues', 'adversary/throttled', 'WIRE-107 throttle-ignored'],
  ['kafkajs', 'stays-throttled', 'adversary/throttled-consumer.commit', 'CLIENT-101 call-overdue'],
  ['kafkajs', 'stays-throttled', 'adversary/throttled-transaction', 'CLIENT-101 send-overdue'],
  ['kafkajs', 'never-renews', 'security/sessions-expire.sasl-plain', 'SEC-102 login-not-renewed'],
  ['kafkajs', 'keeps-token', 'security/credentials-rotate.oauthbearer', 'SEC-103 old-credentials'],
  ['kafkajs', 'keeps-to-leader', 'cluster/follower-lags', 'WIRE-109 follower-ignored'],
  ['kafkajs', 'newest-versions', 'adversary/old-versions.kafka-2-1', 'WIRE-110 version-not-offered'],
  ['kafkajs', 'weak-acks', 'cluster/too-few-replicas.plain', 'FAULT-102 send-succeeded'],
  ['node-rdkafka', 'resumes-by-offset', 'cluster/log-diverges.direct', 'CONS-111 skipped'],
  ['kafkajs', 'spins', 'group/idle-member', 'CLIENT-103 spun'],
  ['kafkajs', 'joins-again', 'group/idle-member', 'WIRE-103 needless-rebalance'],
  ['kafkajs', 'metadata-loop', 'producer/round-trip', 'WIRE-105 storm'],
  ['kafkajs', 'stale-metadata', 'adversary/retry-backoff.not-leader', 'WIRE-106 wrong-broker'],
  ['kafkajs', 'busy-wait', 'group/idle-member', 'CLIENT-104 burned'],
  ['kafkajs', 'drops-codes', 'producer/oversize.topic.plain', 'CLIENT-105 wrong-error'],
  ['kafkajs', 'resolves-early', 'application/handler-throws-and-closes.second-style', 'CONS-106 wrong-commit'],
  ['kafkajs', 'lopsided-assignor', 'group/assignors.roundrobin', 'CONS-110 unbalanced'],
  ['platformatic', 'anonymous-offsets', 'application/frozen-member.transaction', 'CONS-107 evicted-commit'],
  ['platformatic', 'uncommitted-end', 'consumer/end-offsets.read_committed', 'CONS-109 wrong-answer'],
  ['node-rdkafka', 'skips-sync-commit', 'application/commit-on-revoke.classic', 'CONS-108 not-committed'],
];
const CASES = RUNS_SLOW_TESTS ? [...QUICK, ...FURTHER] : QUICK;

describeWith(['java', 'mvn'], 'a real client with one bug', () => {
  test.each(CASES)('%s with %s fails %s', async (client, bug, scenario, ...accusations) => {
    const [run] = (await runWith(client, bug, [scenario])).runs;
    expect([run.status, rulesOf(run)]).toEqual(['failed', expect.arrayContaining(accusations)]);
  });

  test.runIf(RUNS_SLOW_TESTS)(
    'a member that is stuck in a rebalance is blamed for the fault that it never meets',
    async () => {
      const text = `
      schema: 2
      title: A member rejoins while the replies to SyncGroup are held
      topics: { t: {} }
      steps:
        - consumer.open: { as: c, topics: t, session_timeout: 90s }
        - adversary.arm: { as: f, api: SyncGroup, fault: stall }
        - adversary.release: { fault: f }`;
      const [run] = (await runWith('kafkajs', 'syncs-once', ['stuck.yaml'], { 'stuck.yaml': text })).runs;
      expect([run.status, rulesOf(run)]).toEqual(['failed', expect.arrayContaining(['CONS-005 not-stable'])]);
    },
  );

  test.each([...new Set(CASES.map(([client]) => client))])('%s with none is not accused of those', async (client) => {
    const { runs } = await runWith(
      client,
      'none',
      CASES.flatMap(([each, , scenario]) => (each === client ? scenario : [])),
    );
    // kafkajs has a known bug of its own in one of them, which breaks other contracts.
    expect(runs.flatMap(({ violations }) => violations.filter(({ known }) => !known))).toEqual([]);
    const accusations = CASES.flatMap(([, , , ...rules]) => rules);
    expect(runs.flatMap(rulesOf).filter((rule) => accusations.includes(rule))).toEqual([]);
  });
});

describeWith(['java', 'mvn'], 'the stream of requests', () => {
  const EVERYWHERE = [
    ...pinnedVersions().map((version) => [version, 'plaintext']),
    ...SecurityMode.options.map((mode) => [KAFKA, mode]),
  ];

  test.each(RUNS_SLOW_TESTS ? EVERYWHERE : [[pinnedVersions()[0], 'sasl-plain-tls']])(
    'on Kafka %s with %s has what the client asked for, all of it parsed',
    async (kafka, security) => {
      const { runs } = await runWith('kafkajs', 'none', [
        'transaction/transform.classic.commit',
        '--kafka',
        kafka,
        '--security',
        security,
      ]);
      const { requests, verdict } = await readRun(runs[0].evidence);
      const asked = (api) => requests.find((request) => request.api === api && request.asked).asked;
      expect(verdict.status).toBe('passed');
      expect(requests.filter(({ unparsed, client }) => unparsed || !['c', 'p', 'successor'].includes(client))).toEqual(
        [],
      );
      expect(['Produce', 'Fetch', 'JoinGroup', 'InitProducerId', 'TxnOffsetCommit'].map(asked)).toMatchObject([
        { acks: -1 },
        { isolation: 'read_committed', max_wait: 100 },
        { session_timeout: 45_000, assignors: ['RoundRobinAssigner'] },
        { transaction_timeout: 60_000 },
        { generation: -1 },
      ]);
    },
  );

  test("is cited by a violation, sealed, and kept out of the broker's log", async () => {
    const { runs, evidence } = await runWith('kafkajs', 'weak-acks', ['producer/round-trip']);
    const { requests } = await readRun(runs[0].evidence);
    const [stream, line] = runs[0].violations[0].citations[1].location.split(':');
    expect([stream, requests[line]]).toMatchObject([
      'client-request',
      { client: 'p', api: 'Produce', asked: { acks: 1 } },
    ]);
    expect(readFileSync(join(runs[0].evidence, 'digests.json'), 'utf8')).toContain('client-requests.jsonl');
    expect(readFileSync(join(runs[0].evidence, 'brokers/broker-1.log'), 'utf8')).not.toContain('Completed request');
    expect((await testlab(['verify', evidence])).stderr).toContain('The evidence is intact');
  });
});

test('the model broker has a stream of requests too', async () => {
  const { runs } = await runWith('kafkajs', 'weak-acks', ['producer/round-trip', '--driver', 'model']);
  expect(runs.map(rulesOf)).toEqual([['WIRE-101 wrong-acks']]);
});
