import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { seal } from '../../src/evidence/seal.ts';
import { flawedSubject, onlyChild, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

const CELLS = [{ id: 'one' }, { id: 'two', attempts: 2 }, { id: 'spare', gating: false }];
const qualification = (cells, pack = './pack.yaml') =>
  JSON.stringify({ schema: 1, id: 'q', defaults: { driver: 'model', pack }, cells });
const scenario = (value) =>
  `{ schema: 1, title: One send, topics: { t: {} }, steps: [producer.open: { as: p }, producer.send: { on: p, as: s, topic: t, value: ${value} }] }`;
// The flaw comes through a variable, whose value isn't sealed, so shards of one plan can pass, fail or be invalid.
const ADAPTER = `process.argv[2] = process.env.FLAW; await import(${JSON.stringify(join(process.cwd(), 'test/fixtures/flawed-adapter.mjs'))});`;
const subject = (more) => flawedSubject('mine', { command: ['node', 'adapter.mjs'], pass_env: ['FLAW'], ...more });

const cwd = mkdtempSync(join(tmpdir(), 'testlab-test-'));
const shards = {};

beforeAll(async () => {
  const files = {
    'q.yaml': qualification(CELLS),
    'pack.yaml': '{ schema: 1, scenarios: ./send.yaml }',
    'send.yaml': scenario('a'),
    'adapter.mjs': ADAPTER,
    'testlab.yaml': subject(),
    'other-subject.yaml': subject({ env: { A: 'b' } }),
    'more-cells.yaml': qualification([...CELLS, { id: 'extra' }]),
    'other-catalogue.yaml': qualification(CELLS, './other-pack.yaml'),
    'other-pack.yaml': '{ schema: 1, scenarios: ./other.yaml }',
    'other.yaml': scenario('b').replace('title', 'id: send, title'),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const wanted = {
    one: ['one'],
    two: ['two'],
    failed: ['two', 'false-acknowledgement'],
    invalid: ['one', 'exits'],
    failedSpare: ['spare', 'false-acknowledgement'],
    otherSubject: ['two', 'none', 'q.yaml', 'other-subject.yaml'],
    otherPlan: ['two', 'none', 'more-cells.yaml'],
    extra: ['extra', 'none', 'more-cells.yaml'],
    otherCatalogue: ['two', 'none', 'other-catalogue.yaml'],
  };
  for (const [name, [cell, FLAW = 'none', manifest = 'q.yaml', client = 'testlab.yaml']] of Object.entries(wanted)) {
    const { json } = await testlabJson(['qualify', '--qualification', manifest, '--subject', client, '--cell', cell], {
      cwd,
      env: { FLAW },
    });
    shards[name] = json.evidence;
  }
});
afterAll(() => rmSync(cwd, { recursive: true }));

async function aggregate(...directories) {
  const evidence = scratch();
  const given = directories.flatMap((shard) => ['--shard', shard]);
  const result = await testlabJson(['aggregate', '--qualification', 'q.yaml', '--evidence', evidence, ...given], {
    cwd,
  });
  return { ...result, left: readdirSync(evidence) };
}
const runOf = (shard) => onlyChild(onlyChild(join(shard, 'cells')));
const editJson = (file, edit) =>
  writeFileSync(file, JSON.stringify(edit(JSON.parse(readFileSync(file, 'utf8'))), null, 2));

async function reseal(directory) {
  rmSync(join(directory, 'digests.json'));
  renameSync(directory, `${directory}.partial`);
  await seal(`${directory}.partial`);
}

async function altered(shard, alter) {
  const copy = join(scratch(), 'shard');
  cpSync(shard, copy, { recursive: true });
  const moved = await alter(copy);
  return typeof moved === 'string' ? moved : copy;
}

const fromAttempt = (attempt, shard, run = '1') =>
  altered(shard, async (copy) => {
    editJson(join(copy, 'manifest.json'), (manifest) => ({ ...manifest, origin: { run, attempt, commit: 'abc' } }));
    await reseal(copy);
  });

describe('complete evidence', () => {
  test('passes without its non-gating cell, in the order of the manifest, and verifies', async () => {
    const { json, exitCode } = await aggregate(shards.two, shards.one);
    expect([exitCode, json.status, json.gate, json.release_eligible]).toEqual([0, 'passed', 'pass', false]);
    expect(json.cells.map(({ id, status }) => `${id} ${status}`)).toEqual([
      'one passed',
      'two passed',
      'spare missing',
    ]);
    expect(json.runs.map(({ cell, attempt }) => `${cell} ${attempt}`)).toEqual(['one 1', 'two 1', 'two 2']);
    expect((await testlabJson(['verify', json.evidence])).json).toEqual(json);
  });

  test.each([
    [['one', 'failed'], 'failed', 1],
    [['invalid', 'two'], 'invalid', 3],
    [['invalid', 'failed'], 'invalid', 3],
    [['one', 'two', 'failedSpare'], 'passed', 0],
  ])('of %j is %s', async (names, status, code) => {
    const { json, exitCode } = await aggregate(...names.map((name) => shards[name]));
    expect([json.status, exitCode]).toEqual([status, code]);
    expect((await testlab(['verify', json.evidence])).stderr).toContain('The evidence is intact');
  });

  test('counts a damaged non-gating shard as missing', async () => {
    const { json, stderr } = await aggregate(
      shards.one,
      shards.two,
      await altered(shards.failedSpare, (copy) => rmSync(join(copy, 'summary.md'))),
    );
    expect([json.gate, json.cells[2].status, stderr]).toEqual([
      'pass',
      'missing',
      expect.stringContaining('summary.md is missing'),
    ]);
  });

  test('keeps no run of a non-gating shard that is intact, but from another CI run', async () => {
    const { json, stderr } = await aggregate(await fromAttempt(1, shards.failedSpare), shards.one, shards.two);
    expect([json.cells[2].status, stderr]).toEqual(['missing', expect.stringContaining('it is from CI run 1')]);
    expect(readdirSync(join(json.evidence, 'cells'))).toEqual(['one', 'two']);
  });

  test('takes a re-run in place of an invalid shard, but never of a failed one', async () => {
    const attempts = [
      [1, 'invalid'],
      [2, 'one'],
      [1, 'failed'],
      [2, 'two'],
    ];
    const { json } = await aggregate(
      ...(await Promise.all(attempts.map(([attempt, name]) => fromAttempt(attempt, shards[name])))),
    );
    expect(json.cells.map(({ status }) => status)).toEqual(['passed', 'failed', 'missing']);
    expect(readdirSync(join(json.evidence, 'superseded'))).toEqual(['one--attempt-1', 'two--attempt-2']);
    expect((await testlab(['verify', json.evidence])).stderr).toContain('The evidence is intact');
  });
});

describe('aggregate refuses, and names the cell of, a shard that is', () => {
  const two = (alter) => async () => [await altered(shards.two, alter)];
  const forge = async (copy) => {
    for (const run of readdirSync(join(copy, 'cells/two')).map((name) => join(copy, 'cells/two', name))) {
      editJson(join(run, 'verdict.json'), (verdict) => ({ ...verdict, status: 'passed', violations: [] }));
      await reseal(run);
    }
    cpSync(join(shards.two, 'verdict.json'), join(copy, 'verdict.json'));
    await reseal(copy);
  };
  const flipByte = (file) =>
    writeFileSync(
      file,
      readFileSync(file).map((byte, index) => (index === 40 ? byte ^ 1 : byte)),
    );

  test.each([
    ['missing', () => [], /cell two: its shard is missing/],
    ['repeated', () => [shards.two, shards.two], /cell two: .*it is repeated/],
    ['extra', () => [shards.two, shards.extra], /cell extra: .*the qualification has no such cell/],
    ['partial', two((copy) => renameSync(copy, `${copy}.partial`) ?? `${copy}.partial`), /cell two: .*it is partial/],
    [
      'altered by one byte',
      two((copy) => flipByte(join(runOf(copy), 'history.jsonl'))),
      /cell two: .*history.jsonl was altered/,
    ],
    [
      'altered by one byte of its seal',
      two((copy) => appendFileSync(join(copy, 'digests.json'), '\n')),
      /cell two: .*digests.json was altered/,
    ],
    [
      'short of a file',
      two((copy) => rmSync(join(runOf(copy), 'scenario.json'))),
      /cell two: .*scenario.json is missing/,
    ],
    [
      'given an extra file',
      two((copy) => writeFileSync(join(copy, '.hidden'), '')),
      /cell two: .*\.hidden is not in the seal/,
    ],
    ['given a symlink', two((copy) => symlinkSync('plan.json', join(copy, 'link'))), /cell two: .*link is a link/],
    ['of another subject', () => [shards.otherSubject], /cell two: .*differs in its subject manifest or adapter/],
    ['of another plan', () => [shards.otherPlan], /cell two: .*differs in its cells/],
    ['of another catalogue', () => [shards.otherCatalogue], /cell two: .*differs in its scenario catalogue/],
    ['of another CI run', async () => [await fromAttempt(1, shards.two, '99')], /cell two: .*it is from CI run 99/],
    [
      'short of an attempt',
      two((copy) => rmSync(runOf(copy), { recursive: true }) ?? reseal(copy)),
      /cell two: .*attempt 1 of send is missing/,
    ],
    [
      'given a passing verdict and new digests',
      async () => [await altered(shards.failed, forge)],
      /cell two: .*says "passed", and its history gives another verdict, "failed PROD-003"/,
    ],
    [
      'given a passing gate and new digests',
      async () => [
        await altered(
          shards.failed,
          (copy) => editJson(join(copy, 'verdict.json'), (verdict) => ({ ...verdict, gate: 'pass' })) ?? reseal(copy),
        ),
      ],
      /cell two: .*verdict.json is not what its runs' verdicts give/,
    ],
  ])('%s', async (_name, make, message) => {
    const { json, exitCode, stderr, left } = await aggregate(shards.one, ...(await make()));
    expect([exitCode, json.status, json.gate, json.evidence, left]).toEqual([3, 'invalid', 'fail', null, []]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('cell one');
  });

  test('and lists every problem at once', async () => {
    const { stderr } = await aggregate(
      await altered(shards.one, (copy) => rmSync(join(copy, 'summary.md')) ?? writeFileSync(join(copy, 'new'), '')),
    );
    expect(stderr.split('\n').slice(1)).toEqual([
      expect.stringMatching(/cell one: .*new is not in the seal/),
      expect.stringMatching(/cell one: .*summary.md is missing/),
      '  cell two: its shard is missing',
    ]);
  });
});
