import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BAILED, Bail } from '../../src/qualification/bail.ts';
import { concludeBundle } from '../../src/qualification/gate.ts';
import { slotsOf } from '../../src/qualification/plan.ts';
import { knownFailure, STORIES, SUBJECT, scenarioNamed } from '../evidence/forge.ts';
import { scratch } from '../support/scratch.ts';
import { cell, qualificationOf, qualify } from './bench.ts';

const planOf = (cells) => ({
  cells,
  subject: { ...SUBJECT, known_failures: [knownFailure({ scenario: ['one', 'two'], contract: ['PROD-004'] })] },
  editions: {},
});
const verdictOf = (status, ...contracts) => ({
  status,
  violations: contracts.map((contract) => ({ contract, rule: 'lost', step: null, citations: [] })),
  omitted: {},
  exercised: [],
  unproven: [],
});
const VERDICTS = {
  passed: verdictOf('passed'),
  failed: verdictOf('failed', 'PROD-003'),
  known: verdictOf('failed', 'PROD-004'),
  invalid: verdictOf('invalid', 'HARNESS-001'),
};
const runOf = (end) => ({ scenario: { id: 'one' }, manifest: { id: end }, verdict: VERDICTS[end] });

test.each([
  ['a new failure', 'failed', true, true, true],
  ['a new failure without --bail', 'failed', true, undefined, false],
  ['a new failure that gates nothing', 'failed', false, true, false],
  ['a known failure', 'known', true, true, false],
  ['an invalid run', 'invalid', true, true, false],
])('only what closes the gate stops the other runs: %s', (_name, end, gating, isOn, stops) => {
  const bail = new Bail(planOf([]), isOn);
  expect([bail.admits(runOf(end), cell('a', { gating })), bail.signal.aborted]).toEqual([true, stops]);
});

test('a run that is invalid after the stop was cut short and is removed, and any other is kept', async () => {
  const bail = new Bail(planOf([]), true);
  const parent = scratch({ 'passed/verdict.json': '', 'invalid/verdict.json': '' });
  const runs = ['failed', 'passed', 'invalid'].map(runOf);
  expect(runs.map((run) => bail.admits(run, cell('a')))).toEqual([true, true, false]);
  const settled = await Promise.all([...runs, 'no budget'].map((run) => bail.settle(run, parent)));
  expect(settled).toEqual([runs[0], runs[1], BAILED, 'no budget']);
  expect(['passed', 'invalid'].map((id) => existsSync(join(parent, id)))).toEqual([true, false]);
});

test('a qualification that bails runs nothing after its first failure, and has failed', async () => {
  const scenarios = ['one', 'two', 'three'].map(scenarioNamed);
  const { manifest, verdict } = await qualify(qualificationOf(cell('a', { scenarios })), {
    ends: ({ inputs }) => (inputs.scenario.id === 'two' ? STORIES.failed() : STORIES.passed()),
    bail: true,
  });
  expect(manifest.not_run).toEqual({ 'cells/a/0003-three': BAILED });
  expect(verdict).toMatchObject({ status: 'failed', gate: 'fail', cells: [{ skipped: 1, runs: { length: 2 } }] });
});

/** A cell is written as how each of its two runs ended. One that begins with `aside` doesn't gate. */
function conclude(written) {
  const [verdicts, not_run] = [new Map(), {}];
  const cells = written.map((text, index) => {
    const own = cell(`c${index}`, { scenarios: ['one', 'two'], gating: !text.startsWith('aside') });
    const ends = text.split(' ').slice(-2);
    for (const [at, { path }] of slotsOf(own).entries())
      if (VERDICTS[ends[at]]) verdicts.set(path, VERDICTS[ends[at]]);
      else not_run[path] = ends[at] === 'bailed' ? BAILED : 'it was stopped';
    return own;
  });
  return concludeBundle(planOf(cells), { kind: 'qualification', cells: cells.map(({ id }) => id), not_run }, verdicts);
}

test.each([
  [['failed bailed'], 'failed', ['failed 1']],
  [['failed passed', 'passed bailed', 'bailed bailed'], 'failed', ['failed', 'skipped 1', 'skipped 2']],
  [['failed bailed', 'passed stopped'], 'invalid', ['failed 1', 'invalid']],
  [['passed bailed'], 'invalid', ['invalid']],
  [['known bailed'], 'invalid', ['invalid']],
  [['passed bailed', 'aside failed passed'], 'invalid', ['invalid', 'failed']],
])('runs count as skipped only beside a failure that closes the gate: %j is %s', (written, status, cells) => {
  const verdict = conclude(written);
  const shown = verdict.cells.map((each) => `${each.status} ${each.skipped ?? ''}`.trim());
  expect([verdict.status, verdict.gate, shown]).toEqual([status, 'fail', cells]);
});

test('a known failure is not outdated while one of its runs was skipped', () => {
  expect(conclude(['failed passed']).outdated_known_failures).toHaveLength(1);
  expect(conclude(['failed bailed']).outdated_known_failures).toEqual([]);
});
