import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { digestEvidence } from '../../src/evidence/seal.ts';
import { withBudget } from '../../src/qualification/budget.ts';
import { execute, prepare, selectCells } from '../../src/qualification/execute.ts';
import { makePlan } from '../../src/qualification/plan.ts';
import { MODEL, readJsonAt, refusalOf, STORIES, SUBJECT, scenarioNamed } from '../evidence/forge.ts';
import { scratch } from '../support/scratch.ts';
import { cell, qualificationOf, qualify, standIn, stopped, taskWith } from './bench.ts';

const TWO = () => qualificationOf(cell('a'), cell('b'));
const aborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', () => resolve(signal.reason)));

test('every attempt of every cell is run, reported and sealed', async () => {
  const heard = [];
  const before = Date.now();
  const bundle = await qualify(qualificationOf(cell('a', { attempts: 2 }), cell('b')), {
    ends: ({ attempt }) => (attempt === 2 ? STORIES.failed() : STORIES.passed()),
    onRun: ({ manifest }, { id }, total) => heard.push(`${id} ${manifest.id} ${manifest.attempt} of ${total}`),
  });
  const { directory, manifest, verdict, verdicts, plan } = bundle;
  expect(heard).toEqual(['a 0001-one 1 of 3', 'a 0002-one 2 of 3', 'b 0001-one 1 of 3']);
  expect([...verdicts].map(([path, { status }]) => `${path} ${status}`)).toEqual([
    'cells/a/0001-one passed',
    'cells/a/0002-one failed',
    'cells/b/0001-one passed',
  ]);
  const { id, started, duration, ...rest } = manifest;
  expect(rest).toEqual({
    schema: 2,
    candidate: null,
    kind: 'qualification',
    qualification: 'q',
    cells: ['a', 'b'],
    not_run: {},
    origin: null,
  });
  expect([id, id.split('-')[1]]).toEqual([basename(directory), 'q']);
  expect(Date.parse(started)).toBeGreaterThanOrEqual(before);
  expect(Date.parse(started) + duration).toBeLessThanOrEqual(Date.now());
  expect(['plan', 'manifest', 'verdict'].map((name) => readJsonAt(directory, `${name}.json`))).toEqual([
    plan,
    manifest,
    verdict,
  ]);
  expect(readFileSync(join(directory, 'summary.md'), 'utf8')).toContain('PROD-003');
  expect(bundle.digest).toBe(await digestEvidence(directory));
});

test('one cell makes a shard, and a plain run has no qualification', async () => {
  const origin = { run: '7', attempt: 2, commit: 'c' };
  const shard = await qualify(TWO(), { cell: 'b', origin });
  expect(shard.manifest).toMatchObject({ kind: 'shard', qualification: 'q--b', cells: ['b'], origin });
  expect(readdirSync(join(shard.directory, 'cells'))).toEqual(['b']);
  const plain = await qualify({ ...TWO(), id: null }, { task: stopped() });
  expect(plain.manifest).toMatchObject({ kind: 'runs', qualification: null, id: expect.stringContaining('Z-run-') });
});

test("the user's own adapter is kept with the evidence", async () => {
  const subject = { ...SUBJECT, sources: { 'adapter.js': 'digest' } };
  const { directory } = await qualify(TWO(), { subject, from: scratch({ 'adapter.js': 'mine' }), task: stopped() });
  expect(readFileSync(join(directory, 'subject/adapter/adapter.js'), 'utf8')).toBe('mine');
});

test('a task that was stopped needs no tools, and seals its reason for every run', async () => {
  const { manifest, verdict } = await qualify(qualificationOf(cell('a', { witnesses: ['librdkafka'] })), {
    task: stopped(),
  });
  expect([manifest.not_run, verdict.status]).toEqual([{ 'cells/a/0001-one': 'it was stopped' }, 'invalid']);
});

test('a cell with no budget left runs nothing, and the next one still does', async () => {
  const { manifest, verdicts } = await qualify(qualificationOf(cell('a', { budget: 0 }), cell('b')));
  expect(manifest.not_run).toEqual({ 'cells/a/0001-one': 'the cell a used up its budget of 0 ms' });
  expect([...verdicts.keys()]).toEqual(['cells/b/0001-one']);
});

test("what only a non-gating cell needs can't stop a qualification, but does stop that cell's shard", async () => {
  const needy = { witnesses: ['wire', 'librdkafka'], scenarios: [scenarioNamed('one')] };
  const qualification = qualificationOf(cell('a'), cell('b', { ...needy, gating: false }));
  const refusal = 'UsageError: The librdkafka witness needs real Kafka, not the model broker.';
  expect((await qualify(qualification)).verdict.gate).toBe('pass');
  expect(await refusalOf(qualify(qualification, { cell: 'b' }))).toBe(refusal);
  expect(await refusalOf(qualify(qualificationOf(cell('b', needy))))).toBe(refusal);
});

test("each driver's Kafka is prepared", async () => {
  const cells = [{ ...MODEL, driver: 'native' }, MODEL].map((environment) => ({ environment, witnesses: [] }));
  expect(await refusalOf(prepare({}, cells, taskWith()))).toBe(
    'UsageError: The `native` driver needs a Kafka version.',
  );
});

test('a plan of another qualification is not run', async () => {
  const run = standIn(() => {});
  const plan = makePlan(qualificationOf(cell('a', { scenarios: [scenarioNamed('other')] })), SUBJECT);
  const subject = { subject: SUBJECT, spec: { manifest: {}, directory: '.' } };
  expect(await refusalOf(execute({ qualification: TWO(), subject, plan, evidence: scratch() }, taskWith()))).toBe(
    'Error: The plan names other, which its qualification lacks.',
  );
  expect(run.mock.calls).toEqual([]);
});

test('an unknown cell is wrong usage, with the nearest one', () => {
  expect(() => selectCells({ cells: [{ id: 'first' }] }, 'frist')).toThrow(/unknown cell "frist".*first/);
});

test('a budget ends its task when what is left of it has passed, or with the task around it', async () => {
  const outer = new AbortController();
  const task = taskWith(outer.signal);
  expect(withBudget(task, 'the job', null)).toBe(task);
  expect(withBudget(task, 'the job', 9, 0).signal.aborted).toBe(true);
  const [short, long] = [1, 3_600_000].map((left) => withBudget(task, 'the job', 9, left));
  expect([short.signal.aborted, short.progress]).toEqual([false, task.progress]);
  expect((await aborted(short.signal)).message).toBe('the job used up its budget of 9 ms');
  outer.abort('outer');
  expect(long.signal.reason).toBe('outer');
});

test.each([
  ['the working directory', resolve('.'), undefined, '.'],
  ['a folder in it', resolve('packages/client'), undefined, join('packages', 'client')],
  ['a folder in CI', resolve('.'), { run: '7', attempt: 1, commit: 'c' }, null],
])('the manifest names a candidate that is %s as the user would', async (_name, candidate, origin, shown) => {
  const evidence = scratch();
  const subject = { subject: SUBJECT, spec: { manifest: { candidate }, directory: '.' } };
  const execution = { qualification: TWO(), subject, plan: makePlan(TWO(), SUBJECT), evidence, origin };
  const { manifest, directory } = await execute(execution, stopped());
  expect([manifest.candidate, dirname(directory)]).toEqual([shown, evidence]);
});

test.each([
  ['a qualification', 'q', false, ['two', 'one']],
  ['a plain run that bails', null, true, ['two', 'one']],
  ['no other plain run', null, false, ['one', 'two']],
])('%s begins with what failed last time', async (_name, id, bail, order) => {
  const qualification = { ...qualificationOf(cell('a', { scenarios: ['one', 'two'].map(scenarioNamed) })), id };
  const evidence = scratch();
  const ends = ({ inputs }) => (inputs.scenario.id === 'two' ? STORIES.failed() : STORIES.passed());
  await qualify(qualification, { evidence, ends });
  const heard = [];
  await qualify(qualification, { evidence, bail, onRun: ({ scenario }) => heard.push(scenario.id) });
  expect(heard).toEqual(order);
});
