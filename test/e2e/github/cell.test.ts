import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { seal, writeJson } from '../../../src/evidence/seal.ts';
import { createZip } from '../../../src/github/zip.ts';
import { digestOf } from '../../fixtures/github/fake-github.mjs';
import { AS_ROOT } from '../../support/act.ts';
import { copyClient, fakeRun, moodyCheckout, shown, unzip, verifyZip } from '../../support/action.ts';
import { onlyChild } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith } from '../../support/tools.ts';

const ONE_CELL = { qualification: 'testlab/one-cell.yaml' };
const RETRY = { GITHUB_RUN_ATTEMPT: '2' };
const CACHED = { ACTIONS_CACHE_SERVICE_V2: 'true' };
const reasonsOf = async (artifact) => Object.values((await verifyZip(artifact.bytes)).manifest.not_run);

test('an adapter sees no variable of the runner, though it asks for them, and issues no command', async () => {
  const run = await fakeRun(moodyCheckout(), { ...ONE_CELL, subject: 'testlab/noisy.yaml' });
  const { exitCode, log, outputs } = await run.step('cell', {}, { GITHUB_TOKEN: 'token', CLUSTER_PASSWORD: 'hunter2' });
  expect([exitCode, outputs.status]).toEqual([3, 'invalid']);
  const { directory } = await verifyZip(run.find('evidence-attempt-1').bytes);
  const stderr = readFileSync(join(onlyChild(join(directory, 'cells/only')), 'adapter.stderr.txt'), 'utf8');
  expect(stderr.split('\n')[0]).toBe('variables: GITHUB_WORKSPACE CLUSTER_PASSWORD');
  expect(log).toContain('forged');
  expect(log).not.toMatch(/^\s*::set-output|##\[/m);
});

test("the candidate's build sees no secret but those that are let through, and the statement names its package", async () => {
  const run = await fakeRun(copyClient(scratch()), { ...ONE_CELL, subject: 'kafkajs', candidate: '.' });
  const secrets = { NPM_TOKEN: 'a', AWS_SECRET_ACCESS_KEY: 'b', GH_TOKEN: 'c', INNOCENT: `ghp_${'x'.repeat(36)}` };
  const inputs = { 'build-env': 'MIRROR_PASSWORD, ACTIONS_RUNTIME_TOKEN, GITHUB_ARTIFACTS, GITHUB_NEW' };
  const commandFiles = {
    GITHUB_ARTIFACTS: 'f',
    GITHUB_ARTIFACTS_LIST: 'g',
    GITHUB_NEW: '/t/_runner_file_commands/new_1',
  };
  const hidden = { ...secrets, ...commandFiles };
  const { outputs, log } = await run.step('cell', inputs, { ...hidden, MIRROR_PASSWORD: 'd', PLAIN: 'e' });
  expect(outputs.gate, log).toBe('pass');
  const candidate = join(outputs['evidence-directory'], 'subject/candidate.tgz');
  const { variables } = JSON.parse((await execa('tar', ['-xOf', candidate, 'package/stamp.json'])).stdout);
  expect(variables).toEqual(expect.arrayContaining(['MIRROR_PASSWORD', 'PLAIN']));
  expect(variables.filter((name) => name in hidden || /^(ACTIONS|INPUT)_/.test(name))).toEqual([]);

  const [sha256] = (await execa('sha256sum', [candidate])).stdout.split(' ');
  const uploaded = join(await unzip(run.find('statement-attempt-1').bytes), 'statement.intoto.json');
  const statement = JSON.parse(readFileSync(uploaded, 'utf8'));
  expect(statement.subject).toEqual([{ name: 'kafkajs@2.2.4', digest: { sha256 } }]);
  expect(statement.predicate).toEqual(JSON.parse(readFileSync(outputs.predicate, 'utf8')));
  expect(statement.predicate.configuration).toContainEqual({
    name: 'digests.json',
    digest: { sha256: outputs['evidence-digest'] },
  });
});

test.each([
  ['3', 3],
  ['0', undefined],
  ['30', 10],
])(
  'with retention-days %s, where the repository keeps them for 10, artifacts expire in %s days',
  async (given, days) => {
    const run = await fakeRun(moodyCheckout(), { ...ONE_CELL, 'retention-days': given });
    const { summary } = await run.step('cell', {}, { GITHUB_RETENTION_DAYS: '10' });
    const daysUntil = (time, round = Math.round) => time && round((Date.parse(time) - Date.now()) / 86_400_000);
    expect(Object.values(run.state.expiries).map((time) => daysUntil(time))).toEqual([days, days]);
    // The summary gives only the date, and midnight may have passed since it was written.
    const stated = daysUntil(/expires on ([\d-]+)/.exec(shown(summary))[1], Math.ceil);
    expect([0, 1]).toContain((days ?? 10) - stated);
  },
);

test.each(['-1', 'a week'])('retention-days %s is refused', async (given) => {
  const run = await fakeRun(moodyCheckout(), { ...ONE_CELL, 'retention-days': given });
  const { exitCode, log } = await run.step('plan');
  expect([exitCode, log]).toEqual([2, expect.stringContaining('"retention-days" must be a number of days')]);
});

test('in one job too, a passing re-run leaves a failure standing, and mends an invalid run', async () => {
  const run = await fakeRun(moodyCheckout(), ONE_CELL);
  const failed = await run.step('cell', { job: 'a' }, { FLAW: 'false-acknowledgement' });
  expect((await run.step('cell', { job: 'b' }, { FLAW: 'exits' })).outputs.status).toBe('invalid');
  const again = await run.step('cell', { job: 'a' }, RETRY);
  expect([again.exitCode, again.outputs['evidence-digest']]).toEqual([1, failed.outputs['evidence-digest']]);
  expect(again.summary).toContain('Attempt 1 failed, and a re-run never erases a failure');
  expect((await run.step('cell', { job: 'b' }, RETRY)).outputs.gate).toBe('pass');
});

test('on Enterprise Server one job works without the upload, and a plan says why it cannot', async () => {
  const run = await fakeRun(moodyCheckout(), ONE_CELL);
  const server = { GITHUB_SERVER_URL: 'https://localhost' };
  const whole = await run.step('cell', {}, server);
  expect([whole.exitCode, whole.summary]).toEqual([0, expect.stringContaining('The evidence was not uploaded')]);
  expect((await run.step('plan', {}, server)).summary).toContain('Only the mode "all" works there');
  expect(run.names()).toEqual([]);
});

test("at the plan's budget a job seals what it has, and uploads a shard for each of its cells", async () => {
  const run = await fakeRun(moodyCheckout(), { qualification: 'testlab/on-model.yaml' });
  const { outputs } = await run.step('plan', { 'max-jobs': '2', budget: '3s' });
  const job = JSON.parse(outputs.matrix).include.find(({ gating }) => gating);
  expect(job).toEqual({ cell: 'one,two', gating: true, name: 'one and 1 more', timeout: 21 });
  // This adapter never answers, so only the budget can end its run this way.
  const { exitCode, summary } = await run.step('cell', { cell: job.cell }, { FLAW: 'silent' });
  expect([exitCode, summary]).toEqual([3, expect.stringContaining('the job used up its budget of 3000 ms')]);
  expect((await verifyZip(run.find('shard-one-attempt-1').bytes)).verdict.status).toBe('invalid');
  expect(await reasonsOf(run.find('shard-two-attempt-1'))).toEqual(['the job used up its budget of 3000 ms']);
});

test('a job that is cancelled uploads an invalid shard, which closes the gate', async () => {
  const run = await fakeRun(moodyCheckout(), { qualification: 'testlab/on-model.yaml' });
  await run.step('plan');
  await run.step('cell', { cell: 'two,one' }, { FLAW: 'hangs', FATAL: 'SIGINT' });
  const { outputs, summary } = await run.step('aggregate');
  expect([outputs.gate, summary]).toEqual([
    'fail',
    expect.stringMatching(/two \| \? invalid[\s\S]*interrupted by SIGINT/),
  ]);
});

test("a cell whose runner lacks a tool uploads the reason, and the gate's summary has it", async () => {
  const qualification = '{ schema: 1, cells: [{ id: kafka, pack: ./testlab/pack.yaml }] }';
  const run = await fakeRun(moodyCheckout({ 'q.yaml': qualification }), { qualification: 'q.yaml' });
  await run.step('plan');
  expect((await run.step('cell', { cell: 'kafka' }, { PATH: scratch(), JAVA_HOME: undefined })).exitCode).toBe(3);
  expect(shown((await run.step('aggregate')).summary)).toMatch(
    /invalid, gate fail[\s\S]*never started: Testlab needs Java/,
  );
});

describeWith(['unshare', 'mount'], 'on a disk that is nearly full', () => {
  test('a job starts no run, and still uploads', async () => {
    const [run, disk] = [await fakeRun(moodyCheckout(), ONE_CELL), scratch()];
    const small = [
      'unshare',
      '--mount',
      ...AS_ROOT,
      'bash',
      '-c',
      'mount -t tmpfs -o size=8m none "$0" && exec "$@"',
      disk,
    ];
    const { exitCode, log } = await run.step('cell', { 'evidence-directory': disk }, {}, small);
    expect(exitCode, log).toBe(3);
    expect(await reasonsOf(run.find('evidence-attempt-1'))).toEqual([expect.stringContaining('the disk is full')]);
  });
});

test('the gate records how long each cell took, and the next plan puts the longest first', async () => {
  const cells = '[{ id: short }, { id: long }]';
  const qualification = `{ schema: 1, defaults: { driver: model, pack: ./testlab/pack.yaml }, cells: ${cells} }`;
  const run = await fakeRun(moodyCheckout({ 'q.yaml': qualification }), { qualification: 'q.yaml' });
  const order = async (env) =>
    JSON.parse((await run.step('plan', {}, env)).outputs.matrix).include.map(({ cell }) => cell);
  expect(await order(CACHED)).toEqual(['short', 'long']);
  await run.step('cell', { cell: 'short,long' });
  const long = run.find('shard-long-attempt-1');
  const bytes = await withDuration(long.bytes, 3_600_000);
  Object.assign(long, { bytes, digest: digestOf(bytes) });
  expect((await run.step('aggregate', {}, CACHED)).outputs.gate).toBe('pass');
  run.state.artifacts = [];
  expect(await order({ ...CACHED, GITHUB_RUN_ID: '8' })).toEqual(['long', 'short']);
});

async function withDuration(zip, duration) {
  const directory = await unzip(zip);
  const manifest = JSON.parse(readFileSync(join(directory, 'manifest.json'), 'utf8'));
  await writeJson(join(directory, 'manifest.json'), { ...manifest, duration });
  rmSync(join(directory, 'digests.json'));
  renameSync(directory, `${directory}.partial`);
  await createZip(await seal(`${directory}.partial`), `${directory}.zip`);
  return readFileSync(`${directory}.zip`);
}

test.each([
  [{ 'max-jobs': '257' }, 'The input "max-jobs" must be a number from 1 to 256, not "257".'],
  [{ budget: '45' }, 'The input "budget" must be a duration such as 45m or 2h, not "45".'],
  [{ version: '1.0.0', candidate: '.' }, 'Give either the input "version" or the input "candidate", not both.'],
])('the inputs %j are refused', async (inputs, message) => {
  const { exitCode, log } = await (await fakeRun(moodyCheckout(), ONE_CELL)).step('plan', inputs);
  expect([exitCode, log]).toEqual([2, `::error::${message}`]);
});
