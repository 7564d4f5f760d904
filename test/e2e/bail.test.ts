import { expect, test } from 'vitest';
import { BAILED } from '../../src/qualification/bail.ts';
import { concludeBundle } from '../../src/qualification/gate.ts';
import { verifyBundle } from '../../src/qualification/verify.ts';
import { flawedSubject, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

const sending = (id, fields) =>
  JSON.stringify({
    schema: 2,
    id,
    title: 'It sends',
    topics: { t: {} },
    steps: [{ 'producer.open': { as: 'p' } }, { 'producer.send': { on: 'p', as: 'r', topic: 't', ...fields } }],
  });
const FILES = {
  'plain.json': sending('own/plain'),
  'keyed.json': sending('own/keyed', { key: 'k' }),
  'slow.json': JSON.stringify({
    ...JSON.parse(sending('own/slow')),
    deadline: '10m',
    steps: [{ rest: { for: '5m' } }],
  }),
  'pack.yaml': '{ schema: 1, title: Own, scenarios: [./plain.json, ./slow.json, ./keyed.json] }',
  'q.yaml': '{ schema: 2, defaults: { driver: model, pack: ./pack.yaml }, cells: [id: one, id: two] }',
};

test('`--bail` stops at the first new failure, and what it skips can never open the gate', async () => {
  const cwd = scratch({ ...FILES, 'testlab.yaml': flawedSubject('loses-keyed', { schema: 2, edition: 2 }) });
  const { json, exitCode, stderr } = await testlabJson(
    ['qualify', '--qualification', './q.yaml', '--bail', '--jobs', '2'],
    {
      cwd,
    },
  );
  expect([exitCode, json?.status, json?.gate], stderr).toEqual([1, 'failed', 'fail']);
  expect(json.runs.map(({ scenario, status }) => `${scenario} ${status}`)).toEqual([
    'own/plain passed',
    'own/keyed failed',
  ]);
  expect(json.cells).toMatchObject([
    { status: 'failed', skipped: 1 },
    { status: 'skipped', skipped: 3 },
  ]);
  expect((await testlab(['report', json.evidence])).stdout).toContain(
    '| one | ✗ failed | 1 passed, 1 failed, 1 skipped |',
  );

  const { plan, manifest, verdicts } = await verifyBundle(json.evidence);
  const [failed] = [...verdicts].find(([, { status }]) => status === 'failed');
  verdicts.delete(failed);
  const withoutFailure = concludeBundle(
    plan,
    { ...manifest, not_run: { ...manifest.not_run, [failed]: BAILED } },
    verdicts,
  );
  expect(withoutFailure).toMatchObject({ status: 'invalid', gate: 'fail' });
});

test('`--bail` goes on past a known failure', async () => {
  const known_failures = [{ scenario: './keyed.json', contract: 'PROD-003', rule: 'lost', reason: 'Known.' }];
  const cwd = scratch({
    ...FILES,
    'testlab.yaml': flawedSubject('loses-keyed', { schema: 2, edition: 2, known_failures }),
  });
  const flags = ['--driver', 'model', '--bail', '--jobs', '1'];
  const { json } = await testlabJson(['run', './keyed.json', './plain.json', ...flags], { cwd });
  expect([json.gate, json.runs.map(({ status }) => status)]).toEqual(['pass', ['failed', 'passed']]);
});

test('`--bail` begins with what failed last time', async () => {
  const cwd = scratch({ ...FILES, 'testlab.yaml': flawedSubject('loses-keyed', { schema: 2, edition: 2 }) });
  const args = ['run', './plain.json', './keyed.json', '--driver', 'model', '--bail', '--jobs', '1'];
  const scenariosRun = async () => (await testlabJson(args, { cwd })).json.runs.map(({ scenario }) => scenario);
  expect(await scenariosRun()).toEqual(['own/plain', 'own/keyed']);
  expect(await scenariosRun()).toEqual(['own/keyed']);
});

test("cells run side by side, so one that only waits doesn't hold another's failure up", async () => {
  const cwd = scratch({
    ...FILES,
    'testlab.yaml': flawedSubject('loses-keyed', { schema: 2, edition: 2 }),
    'waits.yaml': '{ schema: 1, scenarios: [./slow.json] }',
    'fails.yaml': '{ schema: 1, scenarios: [./keyed.json] }',
    'q.yaml': '{ schema: 2, defaults: { driver: model }, cells: [pack: ./waits.yaml, pack: ./fails.yaml] }',
  });
  const { json } = await testlabJson(['qualify', '--qualification', './q.yaml', '--bail', '--jobs', '4'], { cwd });
  expect(json.cells.map(({ status }) => status)).toEqual(['skipped', 'failed']);
});
