import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadFindings } from '../../src/qualification/findings.ts';
import { makeStatement } from '../../src/report/statement.ts';
import { contractsOf, flawedSubject, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

// Gates that once passed where they should not have, or failed for what a change didn't bring.

const MODEL = ['--driver', 'model'];
const OPEN_AND_CLOSE = '{ schema: 1, title: It opens, steps: [producer.open: { as: p }, close: { on: p }] }';

/** A checkout of kafkajs. */
function checkout(files) {
  const directory = scratch(files);
  cpSync('node_modules/kafkajs', directory, { recursive: true });
  edit(directory, 'package.json', (text) => JSON.stringify({ ...JSON.parse(text), scripts: {}, devDependencies: {} }));
  return directory;
}

function edit(directory, file, change) {
  const before = readFileSync(join(directory, file), 'utf8');
  const after = change(before);
  expect(after).not.toBe(before);
  writeFileSync(join(directory, file), after);
}

const lastLine = ({ stdout }) => stdout.split('\n').at(-1);

test('an accepted refusal excuses no junk, and the manifest that `accept` starts goes on testing the checkout', async () => {
  const cwd = checkout();
  const [GZIP, PRODUCER] = ['src/protocol/message/compression/gzip.js', 'src/producer/messageProducer.js'];
  const run = (...args) => testlab(['run', 'producer/compression.gzip', ...MODEL, ...args], { cwd });
  const original = readFileSync(join(cwd, PRODUCER), 'utf8');
  const refusal =
    "if (topicMessages.some(({ messages }) => messages.length > 1)) throw new Error('Batches are refused');";
  edit(cwd, PRODUCER, (text) => text.replace(/const sendBatch = async .*\{\n/, `$&${refusal}\n`));

  const first = await run('--subject', 'kafkajs', '--candidate', '.');
  expect([first.exitCode, lastLine(first)]).toEqual([
    1,
    expect.stringMatching(/^Tested: kafkajs 2.2.4, from the candidate at "\."/),
  ]);
  await testlab(['accept'], { cwd, reject: true });
  expect(parse(readFileSync(join(cwd, 'testlab.yaml'), 'utf8'))).toMatchObject({
    schema: 2,
    candidate: '.',
    known_failures: [
      {
        contract: 'CLIENT-001',
        step: expect.any(Number),
        rule: 'send-failed/other',
        message: 'Error: Batches are refused',
      },
    ],
  });
  expect((await run()).exitCode).toBe(0);

  writeFileSync(join(cwd, PRODUCER), original);
  edit(cwd, GZIP, (text) => text.replace('await gzip(encoder.buffer)', "Buffer.from('junk')"));
  const junk = await run();
  expect([junk.exitCode, junk.stdout]).toEqual([1, expect.stringContaining('CLIENT-001')]);
  expect(lastLine(await run('--subject', 'kafkajs'))).toMatch(/^Tested: kafkajs 2.2.4, from the npm registry/);
});

test('a candidate keeps the known failures of its release when its version is raised, unless it turns them off', async () => {
  const cwd = checkout({ 'testlab.yaml': 'schema: 1\nextends: kafkajs\ncandidate: .\n' });
  edit(cwd, 'package.json', (text) => text.replace('"2.2.4"', '"2.2.5"'));
  const run = async () => (await testlabJson(['run', 'producer/headers.null', ...MODEL], { cwd })).json;
  expect(await run()).toMatchObject({ status: 'failed', gate: 'pass', subject: { package: { version: '2.2.5' } } });
  edit(cwd, 'testlab.yaml', (text) => `${text.replace('schema: 1', 'schema: 2')}inherit_known_failures: false\n`);
  expect(await run()).toMatchObject({ status: 'failed', gate: 'fail' });
});

test("kafkajs's known failures don't cover a commit that it drops on a retriable error", async () => {
  const cwd = checkout();
  edit(cwd, 'src/consumer/offsetManager/index.js', (text) =>
    text.replace(/(await coordinator\.offsetCommit\(payload\))/, '$1.catch((e) => { if (!e.retriable) throw e })'),
  );
  const args = ['run', 'adversary/commit-lost.disconnect_before_request', '--subject', 'kafkajs', '--candidate', '.'];
  const { json } = await testlabJson(args, { cwd });
  const unexcused = json.runs[0].violations.filter(({ known }) => !known);
  expect([json.gate, contractsOf({ violations: unexcused })]).toEqual(['fail', ['CONS-003']]);
});

test('a failure of a later edition is shown and leaves the gate open, until `accept` raises the edition', async () => {
  const sends = (key) => `[producer.open: { as: p }, producer.send: { on: p, as: a, topic: t, key: ${key}, value: v }]`;
  const later = (key) => `{ schema: 2, edition: 2, title: It sends, topics: { t: }, steps: ${sends(key)} }`;
  const cwd = scratch({ 'testlab.yaml': flawedSubject('loses-keyed'), 'one.yaml': later('a'), 'two.yaml': later('b') });
  const run = async (file) => (await testlabJson(['run', file, ...MODEL], { cwd })).json;
  expect(await run('one.yaml')).toMatchObject({
    status: 'failed',
    gate: 'pass',
    runs: [{ violations: [{ contract: 'PROD-003', edition: 2 }] }],
  });
  expect((await testlabJson(['accept'], { cwd })).json).toMatchObject({
    edition: 2,
    added: [{ scenario: './one.yaml' }],
  });
  expect([(await run('one.yaml')).gate, (await run('two.yaml')).gate]).toEqual(['pass', 'fail']);
});

test('a qualification in which no record is seen is no release evidence, and says what it covers', async () => {
  const cwd = checkout({
    'opens.yaml': OPEN_AND_CLOSE,
    'pack.yaml': '{ schema: 1, scenarios: ./opens.yaml }',
    'q.yaml': '{ schema: 1, cells: [pack: ./pack.yaml] }',
  });
  const { json } = await testlabJson(['qualify', '--qualification', 'q.yaml', '--subject', 'kafkajs'], { cwd });
  const standing = {
    release_eligible: false,
    not_eligible: ['No record was seen to be stored or delivered.'],
    bundled_qualification: false,
    coverage: { run: 0, unsupported: 0 },
  };
  expect(json).toMatchObject({ gate: 'pass', ...standing });
  expect(makeStatement(await loadFindings(json.evidence)).predicate).toMatchObject({
    result: 'WARNED',
    configuration: [{ annotations: standing }, {}, {}],
  });
  expect(readFileSync(join(json.evidence, 'summary.md'), 'utf8')).toMatch(/0 were run.*\n.*No record was seen/);
});

test('a Go checkout with no tags is planned as newer than every release', async () => {
  const manifest = {
    schema: 1,
    id: 'mine',
    package: { ecosystem: 'go', name: 'example.com/mine', version: 'v1.0.0' },
    candidate: './client',
    command: ['./adapter'],
    capabilities: ['producer', { name: 'tls', versions: '<1.0.0' }, { name: 'threads', versions: '>=1.0.0' }],
    known_failures: [{ scenario: 'producer/batch', contract: 'PROD-003', versions: '<1.0.0', reason: 'It was once.' }],
  };
  const cwd = scratch({ 'testlab.yaml': JSON.stringify(manifest), 'client/go.mod': 'module example.com/mine\n' });
  const { json } = await testlabJson(['plan', '--qualification', 'self-test'], { cwd });
  expect(json.subject).toMatchObject({
    package: { version: 'devel' },
    capabilities: ['producer', 'threads'],
    known_failures: [],
  });
});

test('a bug that shows in either of two ways is one entry', async () => {
  const entry = {
    scenario: 'producer/round-trip',
    contract: 'CLIENT-102',
    rule: 'threw',
    alternatives: [{ contract: ['PROD-003', 'PROD-008'], rule: ['lost', 'copies'] }],
    reason: 'It dies, or loses the record.',
  };
  const cwd = scratch({
    'testlab.yaml': flawedSubject('false-acknowledgement', { schema: 2, known_failures: [entry] }),
    'pack.yaml': '{ schema: 1, scenarios: producer/round-trip }',
    'q.yaml': '{ schema: 1, cells: [{ driver: model, pack: ./pack.yaml }] }',
  });
  const { json } = await testlabJson(['qualify', '--qualification', 'q.yaml'], { cwd });
  expect(json).toMatchObject({ status: 'failed', gate: 'pass', outdated_known_failures: [] });
});
