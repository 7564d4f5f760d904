import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPin, pinnedVersions } from '../../../src/catalog/pins.ts';
import { readRun } from '../../../src/library/index.ts';
import { digestJson } from '../../../src/system/digest.ts';
import { findJava } from '../../../src/system/java.ts';
import { listTree } from '../../../src/system/tree.ts';
import { KAFKA } from '../../support/clusters.ts';
import { BIN, contractsOf, testlab } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { standInForJava } from '../../support/stand-ins.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';
import { expectPassed, fileOf, manifest, operationsOf, resultOf, run } from './runs.ts';

describeWith(['java', 'mvn'], 'the witness', () => {
  test.runIf(RUNS_SLOW_TESTS).each(pinnedVersions())('reads all that smoke needs on Kafka %s', async (version) => {
    expectPassed(await run(['--pack', 'smoke', '--subject', 'java', '--kafka', version]));
  });
});

describeWith(['java', 'mvn'], 'start-up recoveries', () => {
  test('after one exit and one lost port the run goes on, and its evidence keeps both', async () => {
    await standInForJava(KAFKA, ['exit', 'port']);
    const result = await run(['producer/round-trip']);
    expectPassed(result);
    const [passed] = result.runs;
    const recovered = operationsOf(passed).filter(({ outcome }) => outcome === 'recovered');
    expect(recovered.map(({ detail }) => detail)).toEqual([
      'broker 1 exited with code 7',
      'broker 1 exited with code 1',
    ]);
    expect(fileOf(passed, 'operations/broker-1.logs.1.txt')).toContain('made to fail');
    expect(fileOf(passed, 'operations/broker-1.logs.2.txt')).toContain('Address already in use');
    expect(existsSync(join(passed.evidence, 'brokers'))).toBe(false);
  });

  test.each([
    ['exit', /did not start: broker 1 exited with code 7\. Its last lines:[\s\S]*made to fail/],
    ['port', /did not start: another program took one of its ports, twice[\s\S]*Address already in use/],
  ])('a second %s makes the run invalid, and leaves nothing behind', async (fault, message) => {
    await standInForJava(KAFKA, [fault, fault]);
    const TMPDIR = scratch();
    const { runs, exitCode } = await run(['producer/round-trip'], { env: { TMPDIR } });
    expect([exitCode, runs[0].status, contractsOf(runs[0])]).toEqual([3, 'invalid', ['HARNESS-001']]);
    expect(runs[0].violations[0].citations[0].text).toMatch(message);
    expect(operationsOf(runs[0]).filter(({ outcome }) => outcome === 'failed')).toHaveLength(2);
    expect(fileOf(runs[0], 'summary.md')).toContain('The brokers did not start');
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith('testlab-'))).toEqual([]);
  });
});

describeWith(['java', 'mvn'], 'secured runs', () => {
  test("a failed run keeps the broker's log, and no password or private key", async () => {
    // This broker prints its settings and exits, before the one that serves the run.
    await standInForJava(KAFKA, ['exit']);
    const TMPDIR = scratch();
    const home = scratch({
      // It also tells the test what the secrets are.
      'careless.cjs': `
        const fs = require('node:fs');
        console.error(process.env, JSON.stringify(process.env), Object.values(process.env).join('\\n'));
        const settings = fs.readdirSync(${JSON.stringify(TMPDIR)}, { recursive: true }).find((file) => file.endsWith('server.properties'));
        fs.copyFileSync(${JSON.stringify(TMPDIR)} + '/' + settings, __dirname + '/server.properties');
        fs.writeFileSync(__dirname + '/env.json', JSON.stringify(process.env));`,
    });
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(home, 'careless.cjs'))}` };
    const scenario = manifest('fails', {
      title: 'Expects a failure that does not come',
      topics: { t: {} },
      steps: [
        { 'client.open': { as: 'unusual', connect_with: 'unusual_credentials' } },
        { 'producer.open': { as: 'p' } },
        { 'producer.send': { on: 'p', as: 's', topic: 't' }, expect: { terminal: 'failed' } },
      ],
    });
    const subject = manifest('careless', { extends: 'kafkajs', env });
    const { runs, evidence } = await run([scenario, '--security', 'sasl-plain-tls', '--subject', subject], {
      env: { TMPDIR },
    });
    expect(contractsOf(runs[0])).toEqual(['PROD-007']);
    expect(fileOf(runs[0], 'brokers/broker-1.log')).toMatch(/tl[0-9a-f]+-t-0/);

    const given = JSON.parse(readFileSync(join(home, 'env.json'), 'utf8'));
    const names = ['CA', 'PASSWORD', 'UNUSUAL_PASSWORD', 'UNUSUAL_USERNAME', 'USERNAME'].map(
      (name) => `TESTLAB_${name}`,
    );
    expect(
      Object.keys(given)
        .filter((name) => name.startsWith('TESTLAB_'))
        .sort(),
    ).toEqual(names);
    const [key] = /BEGIN PRIVATE KEY.*END PRIVATE KEY/s.exec(readFileSync(join(home, 'server.properties'), 'utf8'));
    const keyLines = key.replaceAll('\\n', ' ').match(/[\w+/]{20,}/g);
    expect(keyLines.length).toBeGreaterThan(1);

    const sealed = (await listTree(evidence)).files.map((file) => fileOf({ evidence }, file)).join('\n');
    expect(sealed).toContain("TESTLAB_PASSWORD: '[secret]'");
    expect(sealed).toMatch(/BEGIN PRIVATE KEY.*\[secret\]/);
    for (const secret of [given.TESTLAB_PASSWORD, given.TESTLAB_UNUSUAL_PASSWORD.slice(-32), ...keyLines])
      expect(sealed.includes(secret)).toBe(false);
  });

  test('a run names its JDK, jars and broker settings, and no credential or path', async () => {
    const result = await run(['producer/round-trip', '--security', 'sasl-plain-tls']);
    expectPassed(result);
    const pin = loadPin(KAFKA);
    const { version } = await findJava(pin.java, { purpose: 'run the tests' });
    const { cluster } = (await readRun(result.runs[0].evidence)).manifest;
    expect(cluster).toMatchObject({
      kafka: { jars: digestJson(pin.jars) },
      java: { version, runtime: expect.stringContaining(version) },
      settings: { 'sasl.enabled.mechanisms': 'PLAIN', 'auto.create.topics.enable': false },
    });
    expect(JSON.stringify(cluster.settings)).not.toMatch(/jaas|BEGIN|user_|\/|127\.0/);
    const summary = fileOf(result.runs[0], 'summary.md');
    expect(summary).toContain(`the jars with the digest ${cluster.kafka.jars}, on Java ${version}`);
  });

  test('kafkajs passes the security family under SCRAM and TLS', async () => {
    const result = await run(['security/{round-trip,unusual-credentials,refused}.*scram-sha-512-tls']);
    expectPassed(result);
    expect(result.runs).toHaveLength(3);
    const refused = result.runs.find(({ scenario }) => scenario.includes('refused'));
    expect(JSON.parse(fileOf(refused, 'verdict.json')).exercised).toContain('SEC-101');
  });

  test('a client that checks no certificate breaks SEC-101', async () => {
    const subject = manifest('trusting', { extends: 'kafkajs', env: { NODE_TLS_REJECT_UNAUTHORIZED: '0' } });
    const { runs, exitCode } = await run([
      'security/refused.*-{ca,host}-tls',
      'security/refused-*.untrusted-ca',
      '--subject',
      subject,
    ]);
    expect([exitCode, runs.map(contractsOf)]).toEqual([1, Array(4).fill(['SEC-101'])]);
  });
});

describeWith(['java', 'mvn', 'c++', 'unshare', 'ip'], 'after prepare', () => {
  test('a run with both witnesses passes where there is no network but loopback', async () => {
    await testlab(['prepare', '--witness', 'librdkafka'], { reject: true });
    const script = 'ip link set lo up && ip -brief link show up >&2 && exec "$@"';
    const through = ['unshare', '--map-root-user', '--net', 'sh', '-c', script, 'sh', process.execPath, BIN];
    const result = await run(['consumer/round-trip.classic', '--witness', 'librdkafka'], { through });
    expectPassed(result);
    expect(result.stderr).toMatch(/^lo .*\nStarting Kafka/);
  });
});

describeWith(['npm'], 'the bundled qualifications', () => {
  test.each([
    ['pr', 'kafkajs', 9],
    ['release', 'kafkajs', 66],
    ['release', 'java', 66],
  ])('%s plans for %s, with both witnesses in each of %i cells', async (qualification, subject, count) => {
    const { cells } = await resultOf(['plan', '--qualification', qualification, '--subject', subject]);
    expect(cells.map(({ witnesses }) => witnesses)).toEqual(Array(count).fill(['wire', 'librdkafka']));
  });
});
