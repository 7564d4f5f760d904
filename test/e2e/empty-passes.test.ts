import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readLines, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { outcomesOf, tampered } from '../support/tampering.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../support/tools.ts';

// Real clients, each given one flaw. Each must get the verdict that its flaw deserves, and so must one that has none.

const MODEL = ['--driver', 'model'];
/** Has a subject declare a capability that its adapter lacks. The tampering adapter then claims it in the handshake. */
const claiming = (capability) => (manifest) => ({
  ...manifest,
  capabilities: manifest.capabilities.concat(capability),
  env: { ...manifest.env, CLAIMS: String(capability) },
});

/** Copies a bundled scenario, with a bound of 2 s on each send that is repeated until it succeeds. */
function withShortBound(cwd, id) {
  const text = readFileSync(`scenarios/${id}.yaml`, 'utf8');
  const file = `${basename(id)}.yaml`;
  const shortened = text.replace(/(?:, within: \w+)? \}(\n +expect: \{ may_fail_first)/g, ', within: 2s }$1');
  writeFileSync(join(cwd, file), `id: ${id}\n${shortened}`);
  return file;
}

describe('on the model broker', () => {
  test('a producer that is dead for good fails when its topic is made again', async () => {
    const cwd = await tampered('kafkajs', 'sends only before the fault');
    const copies = ['producer/topic-recreated', 'producer/many-topics-recreated'].map((id) => withShortBound(cwd, id));
    expect(await outcomesOf(cwd, ...copies, ...MODEL)).toEqual({
      'producer/topic-recreated.plain': 'failed, CLIENT-001 send-failed',
      'producer/topic-recreated.idempotent': 'failed, CLIENT-001 send-failed',
      'producer/many-topics-recreated': 'failed, CLIENT-001 send-failed',
    });
  });

  test('a client that refuses a record with neither key nor value fails only where that is the subject', async () => {
    const cwd = await tampered('kafkajs', 'refuses a record with neither key nor value');
    expect(await outcomesOf(cwd, 'producer/compression.{none,gzip}', 'producer/null-and-empty', ...MODEL)).toEqual({
      'producer/compression.none': 'passed',
      'producer/compression.gzip': 'passed',
      'producer/null-and-empty': 'failed, CLIENT-001 send-failed',
    });
  });

  test('an adapter that says `released` twice is invalid, and is told so', async () => {
    const cwd = await tampered('kafkajs', 'says released twice');
    const { stdout, exitCode } = await testlab(['run', 'concurrency/first-sends.plain', ...MODEL], { cwd });
    expect([exitCode, stdout]).toEqual([3, expect.stringContaining('the adapter said `released` 2 times')]);
  });

  test('a scenario of version 1 whose open fails still passes, and says what it left unproven', async () => {
    const cwd = await tampered('kafkajs', 'fails every open');
    const steps =
      '[{ producer.open: { as: p }, expect: { may_fail: any } }, producer.send: { on: p, as: s, topic: t }]';
    for (const schema of [1, 2])
      writeFileSync(
        join(cwd, `v${schema}.yaml`),
        `{ schema: ${schema}, title: x, topics: { t: {} }, steps: ${steps} }`,
      );
    const { json } = await testlabJson(['run', 'v1.yaml', 'v2.yaml', ...MODEL], { cwd });
    expect(json.runs).toMatchObject([
      { status: 'passed', unproven: ['PROD-003'] },
      { status: 'failed', violations: [{ contract: 'PROD-003', step: '2', rule: 'not-exercised/other' }] },
    ]);
    const read = (...path) => readFileSync(join(...path), 'utf8');
    expect(read(json.evidence, 'summary.md')).toContain('v1 passed, and left PROD-003 unproven');
    expect(JSON.parse(read(json.runs[0].evidence, 'verdict.json')).excuses).toEqual({
      'allowed-error': 1,
      'not-open': 1,
      'not-closed': 1,
    });
    expect(JSON.parse(read(json.runs[0].evidence, 'program.json')).steps[1]).toMatchObject({
      id: '2',
      proves: ['PROD-003'],
    });
    expect(JSON.parse(read(json.runs[0].evidence, 'adapter.json')).runtime).toEqual({
      name: 'Node',
      version: process.versions.node,
    });
  });

  test('a client is held to retrying by itself only if it promises so', async () => {
    const text = `
      schema: 2
      title: A send fails once
      topics: { t: {} }
      steps:
        - producer.open: { as: p }
        - producer.send: { on: p, as: s, topic: t, repeat: 3 }
          expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }`;
    const outcomes = [];
    for (const promise of ['producer.retries_by_itself', []]) {
      const cwd = await tampered('kafkajs', 'fails its second send once', claiming(promise));
      writeFileSync(join(cwd, 'once.yaml'), text);
      outcomes.push((await outcomesOf(cwd, 'once.yaml', ...MODEL)).once);
    }
    expect(outcomes).toEqual(['failed, CLIENT-001 send-failed', 'passed']);
  });
});

describeWith(['java', 'javac', 'mvn'], 'on real Kafka', () => {
  const QUICK = [
    [
      'kafkajs',
      'fails every open',
      { 'consumer/topic-deleted.classic': 'failed, CLIENT-001 call-failed, LIFE-011 call-failed' },
    ],
    [
      'kafkajs',
      'sends no offsets',
      { 'transaction/offsets-only.classic': 'failed, TXN-007 wrong-offset, TXN-008 wrong-commit' },
    ],
    ['kafkajs', 'sends no EndTxn', { 'transaction/offsets-only.classic': 'failed, TXN-008 not-ended' }],
    [
      'java',
      'accepts what it is to reject',
      { 'share/mixed-decisions.reject': 'failed, SHARE-008 wrong-decision, WIRE-101 wrong-decision' },
    ],
    ['java', 'ignores its limit', { 'share/batch-size.1': 'failed, SHARE-010 batch-size, WIRE-101 wrong-limit' }],
    [
      'java',
      'ignores its instance ID',
      {
        'group/static-membership.classic':
          'failed, CONS-105 wrong-instance, CONS-105 left-group, CONS-105 rebalanced, WIRE-101 wrong-instance',
      },
    ],
  ];
  /** These wait for a bound to run out, or start three brokers. */
  const SLOW = [
    ['kafkajs', 'never says stopped', { 'consumer/round-trip.classic': 'invalid, PROTO-001 bad-event' }],
    ['java', 'has empty metrics', { 'metrics/snapshot': 'failed, METRICS-001 no-counters' }],
    [
      'kafkajs',
      'fails every open',
      { 'failover/consumer-leader.classic': 'failed, CLIENT-001 call-failed, LIFE-011 call-failed' },
    ],
    [
      'kafkajs',
      'fails every open',
      { 'failover/group-three-outages.classic': 'failed, CLIENT-001 call-failed, LIFE-011 call-failed' },
    ],
  ];

  test.each([...QUICK, ...(RUNS_SLOW_TESTS ? SLOW : [])])('%s, if it %s', async (name, flaw, expected) => {
    expect(await outcomesOf(await tampered(name, flaw), ...Object.keys(expected))).toEqual(expected);
  });

  test('a cancel that is always too late fails', async () => {
    const cwd = await tampered('java', 'is always too late to cancel', claiming('producer.cancel'));
    expect(await outcomesOf(cwd, 'producer/cancellation', ...MODEL)).toEqual({
      'producer/cancellation.queued': 'failed, PROD-012 not-cancelled',
      'producer/cancellation.racing': 'passed',
    });
  });

  test('a client that fails all the sends of a rolling restart fails', async () => {
    const cwd = await tampered('kafkajs', 'fails a stream of sends');
    // The same steps, less the restart, which the sender doesn't wait for.
    const file = join(cwd, withShortBound(cwd, 'failover/producer-rolling-restart'));
    writeFileSync(file, readFileSync(file, 'utf8').replace('broker.roll: {}', 'rest: { for: 1 }'));
    expect(Object.values(await outcomesOf(cwd, file, ...MODEL))).toEqual(['failed, CLIENT-001 send-failed']);
  });

  test('kafkajs starts after its first questions go wrong, with no step skipped', async () => {
    const { json } = await testlabJson(['run', 'adversary/producer-start', '--subject', 'kafkajs'], {
      cwd: scratch({}),
    });
    const skips = ({ evidence }) =>
      readLines(join(evidence, 'history.jsonl')).filter((line) => line.includes('"skipped"'));
    expect(json.runs.map((run) => [run.status, skips(run)])).toEqual(Array(3).fill(['passed', []]));
  });

  test.runIf(RUNS_SLOW_TESTS)('a member that never rejoins fails a session later', async () => {
    const args = ['adversary/told-to-rejoin.old-generation', '--subject', 'platformatic@1.27.0'];
    expect(Object.values(await outcomesOf(scratch({}), ...args))).toEqual([expect.stringMatching(/^failed, CONS-005/)]);
  });

  test('a consumer that starts over in a topic which was made again is not accused', async () => {
    const cwd = scratch({
      'recreated.yaml': `
        schema: 1
        title: The new log is shorter than the old one
        topics: { t: {} }
        steps:
          - broker.write: { as: old, topic: t, count: 5 }
          - consumer.open: { as: c, protocol: direct, topics: t, metadata_max_age: 1s }
            expect: { may_fail: any }
          - receive: { on: c, records: old }
          - broker.delete_topic: { topic: t }
          - broker.create_topic: { topic: t }
          - broker.write: { as: new, topic: t }
          - receive: { on: c, records: new }`,
    });
    expect(await outcomesOf(cwd, 'recreated.yaml', '--subject', 'java')).toEqual({ recreated: 'passed' });
  });
});

test('a scenario that needs what version 1 took for granted is unsupported by a version 2 adapter that lacks it', async () => {
  const gapsOf = async (protocol) => {
    const capabilities = ['producer', 'group.classic'];
    const cwd = scratch({
      'testlab.yaml': JSON.stringify({ schema: 2, id: 'x', protocol, command: ['true'], capabilities }),
      'q.yaml': '{ schema: 1, cells: [{ id: a, pack: core }] }',
    });
    const { json } = await testlabJson(['plan', '--qualification', 'q.yaml'], { cwd });
    return json.cells[0].unsupported
      .filter(({ reason }) => /null_records|read_committed/.test(reason))
      .map(({ scenario }) => scenario);
  };
  expect(await gapsOf(1)).toEqual([]);
  const gaps = await gapsOf(2);
  expect(gaps.filter((id) => id.startsWith('producer/'))).toEqual(['producer/null-and-empty']);
  expect(gaps).toContain('consumer/read-committed.classic.whole');
});
