import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { BIN, contractsOf, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith } from '../support/tools.ts';

const ON_MODEL = ['producer/round-trip', '--driver', 'model'];

/** A checkout of kafkajs, with the same version number whatever is done to it. */
function checkout(edit = (source) => source) {
  const directory = join(scratch(), 'check out');
  cpSync('node_modules/kafkajs', directory, { recursive: true });
  const file = join(directory, 'src/producer/createTopicData.js');
  writeFileSync(file, edit(readFileSync(file, 'utf8')));
  return directory;
}
const dropKeys = (source) =>
  `${source}\nconst whole = module.exports; module.exports = (data) => { for (const each of data) for (const messages of Object.values(each.messagesPerPartition)) for (const message of messages) message.key = null; return whole(data); };`;

describe('a candidate', () => {
  test('is what runs, whatever its version says, and shards of two candidates never join', async () => {
    const cwd = scratch({
      'q.yaml': '{ schema: 1, defaults: { driver: model, pack: ./pack.yaml }, cells: [id: a, id: b] }',
      'pack.yaml': '{ schema: 1, scenarios: producer/round-trip }',
    });
    const qualify = (cell, candidate) =>
      testlabJson(['qualify', '--qualification', 'q.yaml', '--cell', cell, '--candidate', candidate], { cwd });
    const [good, bad] = [await qualify('a', checkout()), await qualify('b', checkout(dropKeys))];
    expect(
      [good, bad].map(({ json }) => [
        json.subject.package.version,
        json.subject.package.source,
        contractsOf(json.runs[0]),
      ]),
    ).toEqual([
      ['2.2.4', 'candidate', []],
      ['2.2.4', 'candidate', ['PROD-006']],
    ]);
    const joined = await testlab(
      ['aggregate-qualification', '--qualification', 'q.yaml', '--shard', 'testlab-evidence'],
      { cwd },
    );
    expect([joined.exitCode, joined.stderr]).toEqual([3, expect.stringMatching(/cell b: .*differs in its candidate/)]);
    const again = await testlabJson(['reproduce', bad.json.runs[0].evidence], { cwd });
    expect([again.json.subject.package.sha256, contractsOf(again.json.runs[0])]).toEqual([
      bad.json.subject.package.sha256,
      ['PROD-006'],
    ]);
  });

  test('that is another package, or is not there, is named', async () => {
    const cwd = scratch({ 'package.json': '{ "name": "something-else", "version": "1.0.0" }' });
    expect(await testlab(['run', ...ON_MODEL, '--candidate', '.'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('is the package something-else, and the subject is kafkajs'),
    });
    expect(await testlab(['run', ...ON_MODEL, '--candidate', 'gone'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('gone does not exist'),
    });
  });
});

describe('a registry version', () => {
  test('is installed exactly', async () => {
    const { json } = await testlabJson(['run', ...ON_MODEL, '--subject', 'kafkajs@2.0.1'], { cwd: scratch() });
    expect([json.status, json.subject.package.version]).toEqual(['passed', '2.0.1']);
    expect(JSON.parse(readFileSync(join(json.runs[0].evidence, 'adapter.json'), 'utf8')).client.version).toBe('2.0.1');
  });

  test('must be exact, and must have its pinned checksum', async () => {
    const manifest = {
      schema: 1,
      id: 'pinned',
      package: { ecosystem: 'npm', name: 'kafkajs', version: '2.2.4', sha256: 'f'.repeat(64) },
      command: ['node'],
      capabilities: ['producer'],
    };
    const cwd = scratch({ 'testlab.yaml': JSON.stringify(manifest) });
    expect(await testlab(['run', ...ON_MODEL, '--subject', 'kafkajs@2'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('"2" is not an exact version'),
    });
    expect(await testlab(['run', ...ON_MODEL], { cwd })).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/has the checksum \w+, not the pinned f+\. Check your registry[^\n]*$/),
    });
  });
});

describeWith(['java', 'mvn'], 'on real Kafka', () => {
  test('a bare run passes the smoke pack, with progress, and seals every file', async () => {
    const { json, exitCode, stderr } = await testlabJson(['run'], { cwd: scratch() });
    expect([exitCode, json.status], JSON.stringify(json.runs.flatMap(({ violations }) => violations))).toEqual([
      0,
      'passed',
    ]);
    expect(stderr).toMatch(/^\[ ?1\/\d+\] ✓ /m);
    const names = [
      'manifest.json',
      'scenario.json',
      'subject.json',
      'environment.json',
      'adapter.json',
      'history.jsonl',
      'broker-observations.jsonl',
      'broker-state-observations.jsonl',
      'verdict.json',
      'summary.md',
      'reproduction.sh',
      'digests.json',
    ];
    expect(names.filter((name) => !existsSync(join(json.runs[0].evidence, name)))).toEqual([]);
  });

  test("kafkajs 1.16.0's lost sends are reported, and reproduced from a copy of the evidence", async () => {
    const cwd = scratch();
    const { stdout, exitCode } = await testlab(
      [
        'run',
        'producer/overlapping-sends.idempotent',
        'consumer/headers.classic.repeated',
        '--subject',
        'kafkajs@1.16.0',
      ],
      { cwd },
    );
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(
      /✗ producer\/overlapping-sends.idempotent {3}kafkajs 1.16.0 on Kafka 4.3.1\n {2}PROD-003 {2}An acknowledged send must be in the log.\n {4}send "\w+" +the client said: acknowledged at t\[0\]@\d+ +history:\d+\n {4}t\[0\]@\d+ +the broker holds: send "\w+" +broker-observation:\d+\n/,
    );
    expect(stdout).toContain(
      'Reproduce: npx testlab run producer/overlapping-sends.idempotent --subject kafkajs@1.16.0\n',
    );
    expect(stdout).toMatch(/✗ consumer\/headers.classic.repeated .*\n {2}CONS-012/);

    const elsewhere = scratch();
    const run = join(
      cwd,
      /Evidence: (.*)/.exec(stdout)[1],
      'cells/native-4.3.1-1b-plaintext/0001-producer-overlapping-sends-idempotent',
    );
    cpSync(run, join(elsewhere, 'run'), { recursive: true });
    const again = await execa('sh', ['run/reproduction.sh', '--json'], {
      cwd: elsewhere,
      env: { TESTLAB: BIN },
      reject: false,
    });
    expect(contractsOf(JSON.parse(again.stdout).runs[0])).toContain('PROD-003');
  });
});
