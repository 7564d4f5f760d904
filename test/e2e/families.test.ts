import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contractsOf, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../support/tools.ts';

const SAMPLE = [
  'producer/{keyed-partitioning,timestamps,compression.zstd,oversize.topic.idempotent,topic-recreated.plain,headers.null}',
  'consumer/{seek-back.classic,pause-and-resume.kip848,add-and-remove,compacted-topic.classic.gzip,codecs.direct.snappy-raw}',
  'consumer/interleaved-transactions.classic.reversed.both-abort',
  'group/{partition-returns,auto-commit.classic.close,reset-to-latest.classic,static-membership.kip848,shutdown.classic}',
  'transaction/{transform.classic.commit,fencing.sends,failed-send.broker,successive}',
  'lifecycle/{repeated-flush,send-after-close,shutdown-spares-other-client}',
  'concurrency/{pipeline,first-sends.idempotent}',
  'application/{killed-in-transform.adding-offsets,seek-in-handler.classic.second-style}',
  'metrics/snapshot',
  // Its share and admin scenarios complete the families.
  '--pack=smoke',
];
const FAMILIES = [
  'admin',
  'application',
  'concurrency',
  'consumer',
  'group',
  'lifecycle',
  'metrics',
  'producer',
  'share',
  'transaction',
];

const run = async (...args) => (await testlabJson(['run', ...args], { cwd: scratch() })).json;
const familiesOf = (runs) => [...new Set(runs.map(({ scenario }) => scenario.split('/')[0]))].sort();
const failuresOf = ({ runs }) =>
  runs.filter(({ status }) => status !== 'passed').map((each) => `${each.scenario} ${contractsOf(each)}`);

describeWith(['java', 'javac', 'mvn'], 'a sample of every family, on real Kafka', () => {
  test('java passes it, and exercises contracts of every kind', async () => {
    const result = await run(...SAMPLE, '--subject', 'java');
    expect(failuresOf(result), JSON.stringify(result.runs.flatMap(({ violations }) => violations))).toEqual([]);
    expect(familiesOf(result.runs)).toEqual(FAMILIES);
    const exercised = result.runs.flatMap(
      ({ evidence }) => JSON.parse(readFileSync(join(evidence, 'verdict.json'), 'utf8')).exercised,
    );
    expect(exercised).toEqual(
      expect.arrayContaining([
        'PROD-104',
        'CONS-103',
        'TXN-008',
        'SHARE-006',
        'ADMIN-001',
        'LIFE-101',
        'METRICS-003',
        'CONCUR-004',
        'WIRE-101',
        'LIFE-103',
      ]),
    );
  });

  test('kafkajs fails only in its known ways, so its gate passes', async () => {
    const result = await run(...SAMPLE, '--subject', 'kafkajs');
    expect(failuresOf(result), JSON.stringify(result.runs.flatMap(({ violations }) => violations))).toEqual([
      'producer/headers.null CLIENT-001',
      'consumer/interleaved-transactions.classic.reversed.both-abort CONS-103',
    ]);
    expect([result.status, result.gate]).toEqual(['failed', 'pass']);
    expect(familiesOf(result.runs)).toEqual(FAMILIES.filter((family) => family !== 'metrics' && family !== 'share'));
  });

  test.runIf(RUNS_SLOW_TESTS)('java 3.1.2 commits a transaction in which a send failed', async () => {
    expect(failuresOf(await run('transaction/failed-send.broker', '--subject', 'java@3.1.2'))).toEqual([
      expect.stringMatching(/^transaction\/failed-send.broker .*TXN-101/),
    ]);
  });
});
