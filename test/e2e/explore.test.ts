import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flawedSubject, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { RUNS_SLOW_TESTS } from '../support/tools.ts';

test('an exploration finds a bug that needs a fault, Ctrl-C seals that, and `accept` covers it', async () => {
  const cwd = scratch({ 'testlab.yaml': flawedSubject('hides-errors') });
  const flags = ['--driver', 'model', '--workload', 'produce', '--seed', '1', '--state', 'state.json', '--json'];
  const exploring = testlab(['explore', ...flags], { cwd });
  let progress = '';
  exploring.stderr.on('data', (text) => {
    const hadFinding = progress.includes('Found PROD-003');
    progress += text;
    if (!hadFinding && progress.includes('Found PROD-003')) exploring.kill('SIGINT');
  });
  const { stdout, exitCode } = await exploring;
  const result = JSON.parse(stdout);
  expect([exitCode, result.runs[0].scenario, result.remaining > 100]).toEqual([3, 'explore/produce.learn', true]);
  const finding = result.findings.find(({ contract }) => contract === 'PROD-003');
  expect(finding).toMatchObject({ known: false, scenario: finding.cases[0] });
  expect(result.runs).toContainEqual(expect.objectContaining({ scenario: finding.scenario, status: 'failed' }));
  expect((await testlabJson(['verify', result.evidence])).json.findings).toEqual(result.findings);
  expect(JSON.parse(readFileSync(join(cwd, 'state.json'), 'utf8')).failed).toContain(finding.scenario);
  expect((await testlab(['report', result.evidence, '--format', 'markdown'])).stdout).toContain(finding.title);

  const replay = async () => (await testlabJson(['run', finding.file, '--driver', 'model'], { cwd })).json;
  const before = await replay();
  expect([before.runs[0].scenario, before.status, before.gate]).toEqual([finding.scenario, 'failed', 'fail']);
  const { json: accepted } = await testlabJson(['accept', result.evidence], { cwd });
  expect(accepted.added).toContainEqual(
    expect.objectContaining({ scenario: 'explore', rule: finding.rule, cause: finding.cause }),
  );
  expect(await replay()).toMatchObject({ status: 'failed', gate: 'pass' });
});

test.runIf(RUNS_SLOW_TESTS)(
  'the parts of an exploration are shards, and one that is missing closes the gate',
  async () => {
    const cell = { id: 'x', driver: 'model', explore: { seed: 1, budget: '30s', parts: 2, workloads: 'produce' } };
    const cwd = scratch({ 'q.json': JSON.stringify({ schema: 2, cells: [cell] }) });
    const qualify = async (id) =>
      (await testlabJson(['qualify', '--qualification', './q.json', '--cell', id, '--evidence', 'shards'], { cwd }))
        .json;
    const aggregate = () => testlabJson(['aggregate', '--qualification', './q.json', '--shard', 'shards'], { cwd });
    const first = await qualify('x');
    expect((await aggregate()).json.error).toContain('cell x-part-2: its shard is missing');
    const second = await qualify('x-part-2');
    const { json } = await aggregate();
    const cases = json.runs.map(({ scenario }) => scenario).filter((id) => !id.endsWith('.learn'));
    expect([json.tried, new Set(cases).size]).toEqual([first.tried + second.tried, cases.length]);
    expect((await testlabJson(['verify', json.evidence])).json.digest).toBe(json.digest);
  },
);
