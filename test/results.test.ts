import { describe, expect, test } from 'vitest';
import { conformanceTable } from '../scripts/generated/results.ts';
import { judgeBug, readBugs } from '../scripts/results/bugs.ts';
import { Summaries } from '../scripts/results/summaries.ts';
import { summarize } from '../scripts/results/summarize.ts';
import { bundledSubjects, listWork, nameOf } from '../scripts/results/work.ts';
import { bundledNames } from '../src/catalog/bundled.ts';
import { chooseEnvironment } from '../src/catalog/environments.ts';
import { findBundled } from '../src/catalog/scenarios.ts';
import { scratch } from './support/scratch.ts';

const summaryOf = (day, outcomes) => ({
  digest: `digest-${day}`,
  started: `2026-01-0${day}T00:00:00.000Z`,
  kafka: '4.3.1',
  passed: [],
  failed: {},
  invalid: [],
  unsupported: [],
  exercised: [],
  ...outcomes,
});

function summariesOf(bySubject) {
  const summaries = new Summaries(scratch());
  for (const [subject, outcomes] of Object.entries(bySubject)) summaries.add(subject, summaryOf(1, outcomes));
  return summaries;
}

const bug = { buggy: 'a@1', fixed: 'a@2', scenario: 's', contract: 'PROD-003' };
const [passed, lost] = [{ passed: ['s'] }, { failed: { s: ['PROD-003'] } }];

test('every listed bug names a bundled scenario and bundled subjects', () => {
  for (const { scenario, buggy, fixed } of Object.values(readBugs()).flat()) {
    expect(findBundled(scenario)?.id).toBe(scenario);
    expect(bundledNames('subject')).toEqual(expect.arrayContaining([nameOf(buggy), nameOf(fixed)]));
  }
});

test.each([
  [lost, passed, { result: 'caught' }],
  [passed, passed, { result: 'missed', why: 'passes with the bug' }],
  [{ failed: { s: ['CLIENT-001'] } }, passed, { result: 'missed', why: 'breaks CLIENT-001 with the bug' }],
  [{ unsupported: ['s'] }, passed, { result: 'missed', why: 'is unsupported with the bug' }],
  [lost, lost, { result: 'missed', why: 'breaks PROD-003 without the bug' }],
  [lost, { unsupported: ['s'] }, { result: 'missed', why: 'is unsupported without the bug' }],
  [lost, { invalid: ['s'] }, { result: 'not run' }],
  [{}, passed, { result: 'not run' }],
])('a bug with %j, and then %j, is %j', (before, after, finding) => {
  expect(judgeBug(bug, summariesOf({ 'a@1': before, 'a@2': after }))).toEqual(finding);
});

test("a scenario's newest evidence counts, whichever is added first, and the rest stay", () => {
  const directory = scratch();
  const summaries = new Summaries(directory);
  summaries.add('a@1', summaryOf(3, lost));
  summaries.add('a@1', summaryOf(2, { passed: ['s', 'other'] }));
  summaries.add('a@1', summaryOf(1, { invalid: ['other'] }));
  expect(new Summaries(directory).all()).toEqual([summaryOf(2, { passed: ['other'] }), summaryOf(3, lost)]);
});

test('only what has no result is run, unless all is asked for again', () => {
  const summaries = summariesOf({ 'a@1': lost, 'a@2': { invalid: ['s'] } });
  const selection = { bugs: [bug], conformance: [], subjects: [], isChosen: () => true, again: false };
  const subjectsFor = (changes) => [...listWork({ ...selection, ...changes }, summaries).keys()];
  expect(subjectsFor({})).toEqual(['a@2']);
  expect(subjectsFor({ again: true })).toEqual(['a@1', 'a@2']);
  expect(subjectsFor({ again: true, subjects: ['a@1'] })).toEqual(['a@1']);
  expect(subjectsFor({ isChosen: () => false })).toEqual([]);
  expect(subjectsFor({ conformance: ['s'] })).toEqual(['a@2', ...bundledSubjects()]);
});

test('the table never shows what was not run as passed', () => {
  const outcomes = { passed: ['x/1'], failed: { 'x/2': ['PROD-003'] }, invalid: ['x/3'] };
  const table = conformanceTable(
    ['x/1', 'x/2', 'x/3', 'x/4', 'y/1'],
    summariesOf({ [bundledSubjects()[0]]: outcomes }),
  );
  expect(table).toContain('| `x` | 1 / 1 / 0, 1 invalid, 1 not run | not run |');
  expect(table).toContain('| `y` | not run | not run |');
});

describe('a summary of evidence', () => {
  const run = (scenario, status, ...contracts) => ({
    scenario,
    status,
    evidence: 'path',
    violations: contracts.map((contract) => ({ contract, citations: [] })),
  });
  const bundleOf = ({ runs = [], source = 'registry', environment = {} }) => ({
    directory: 'evidence',
    digest: 'digest',
    manifest: { started: 'then' },
    plan: {
      subject: { id: 'a', adapter: 'a', package: { version: '1', source } },
      cells: [{ environment: chooseEnvironment(environment) }],
    },
    verdict: { cells: [{ runs, unsupported: [{ scenario: 'lacking' }] }] },
    verdicts: new Map([
      ['one', { status: 'failed', exercised: ['PROD-003'] }],
      ['two', { status: 'invalid', exercised: ['PROD-004'] }],
    ]),
  });

  test('has the worst attempt, and nothing of a run that never started', () => {
    const never = { ...run('never', 'invalid'), evidence: null };
    const runs = [run('s', 'failed', 'PROD-003'), run('s', 'passed'), run('fine', 'passed'), never];
    const { subject, summary } = summarize(bundleOf({ runs }));
    expect(subject).toBe('a@1');
    expect(summary).toMatchObject({ ...lost, passed: ['fine'], invalid: [], unsupported: ['lacking'] });
    expect(summary.exercised).toEqual(['PROD-003']);
  });

  test.each([
    [{ source: 'candidate' }, 'is not of a bundled subject'],
    [{ environment: { driver: 'model' } }, 'is not all of Kafka'],
    [{ environment: { kafka: '3.9' } }, 'is not all of Kafka'],
  ])('is refused for %j', (changes, message) => {
    expect(() => summarize(bundleOf(changes))).toThrow(message);
  });
});
