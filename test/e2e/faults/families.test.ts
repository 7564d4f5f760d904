import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contractsOf, readLines, testlabJson } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';

const run = async (...args) => (await testlabJson(['run', ...args], { cwd: scratch() })).json;
const sealed = ({ evidence }, file) => JSON.parse(readFileSync(join(evidence, file), 'utf8'));
const verdictsOf = ({ runs }) => runs.map((each) => [each.scenario, each.status, ...contractsOf(each)].join(' '));
const expectPassed = ({ runs }) => expect(runs.filter(({ status }) => status !== 'passed')).toEqual([]);

describeWith(['java', 'javac', 'mvn'], 'faults on real Kafka', () => {
  test('java passes a failover, a denial and a blackhole under TLS, and each shows its contracts', async () => {
    const result = await run(
      ...['failover/group-coordinator.classic', 'policy/topic-write.idempotent', 'network/lost-response.idempotent'],
      ...['--subject', 'java', '--security', 'scram-sha-256-tls'],
    );
    expectPassed(result);
    expect(result.runs.flatMap((each) => sealed(each, 'verdict.json').exercised)).toEqual(
      expect.arrayContaining(['FAULT-001', 'FAULT-003', 'POLICY-002', 'POLICY-003', 'NET-003', 'NET-004']),
    );
  });

  test('the proxy and the adversary work side by side on one cluster, each on its own traffic', async () => {
    const result = await run(
      ...[
        'network/producer-blackhole.both',
        'network/consumer-interrupted.cut.classic',
        'adversary/metadata.partial_frame',
      ],
      ...['adversary/produce-lost.drop_reply', 'adversary/produce-pipelined.disconnect_after_request'],
      ...['--subject', 'java', '--security', 'sasl-plain', '--jobs', '5'],
    );
    expectPassed(result);
    const manifests = result.runs.map((each) => sealed(each, 'manifest.json'));
    const starts = manifests.map(({ started }) => Date.parse(started));
    expect(Math.max(...starts)).toBeLessThan(
      Math.min(...manifests.map(({ duration }, index) => starts[index] + duration)),
    );

    for (const { evidence } of result.runs.filter(({ scenario }) => scenario.startsWith('adversary/'))) {
      const [{ prefix }] = readLines(join(evidence, 'history.jsonl')).map((line) => JSON.parse(line));
      const requests = readLines(join(evidence, 'protocol-adversary.jsonl'))
        .map((line) => JSON.parse(line))
        .filter(({ event }) => event === 'request');
      const frames = requests.map(({ frame = '' }) => Buffer.from(frame, 'base64').toString('latin1'));
      // Every request names its client, under its run's prefix.
      expect(new Set(frames.join().match(/tl[0-9a-f]{10}-/g))).toEqual(new Set([prefix]));
      expect(requests.filter(({ frame }) => !frame).map(({ api }) => api)).toContain('SaslAuthenticate');
      expect(frames.join()).not.toContain('\0testlab\0');
    }
  });

  test('java follows a log that an unclean election cut short, and the evidence has both generations', async () => {
    const result = await run('cluster/log-diverges.direct', '--subject', 'java');
    expectPassed(result);
    expect(sealed(result.runs[0], 'verdict.json').exercised).toEqual(expect.arrayContaining(['FAULT-101', 'CONS-111']));
    const records = readLines(join(result.runs[0].evidence, 'broker-observations.jsonl')).map((line) =>
      JSON.parse(line),
    );
    expect(records.filter(({ offset }) => offset === '2').map(({ generation, value }) => [generation, value])).toEqual([
      [0, 'lost1'],
      [1, 'new1'],
    ]);
  });

  test.runIf(RUNS_SLOW_TESTS)('kafkajs 2.0.2 spins when every broker is down, which 2.2.4 does not', async () => {
    const contractsWith = async (version) =>
      contractsOf((await run('cluster/all-down.rare-heartbeats', '--subject', `kafkajs@${version}`)).runs[0]);
    expect(await contractsWith('2.0.2')).toContain('CLIENT-103');
    expect(await contractsWith('2.2.4')).not.toContain('CLIENT-103');
  });

  test.runIf(RUNS_SLOW_TESTS)(
    "kafkajs 2.0.2 lets one topic's denial spread to another, which 2.1.0 fixed",
    async () => {
      const scenario = 'policy/denied-topic-spares-others.all';
      expect(verdictsOf(await run(scenario, '--subject', 'kafkajs@2.0.2'))).toEqual([`${scenario} failed CLIENT-001`]);
      expect(verdictsOf(await run(scenario, '--subject', 'kafkajs@2.1.0'))).toEqual([`${scenario} passed`]);
    },
  );
});

test('kafkajs loses the send after one that it gave up, in front of the model broker too', async () => {
  const scenario = 'adversary/produce-given-up.replies-lost.idempotent';
  expect(verdictsOf(await run(scenario, '--driver', 'model'))).toEqual([`${scenario} failed PROD-003`]);
});
