import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findingsOf, loadFindings, readPage } from '../../src/qualification/findings.ts';
import { writeReport } from '../../src/qualification/report.ts';
import { sha256 } from '../../src/system/digest.ts';
import { knownFailure, refusalOf, SUBJECT, sending } from '../evidence/forge.ts';
import { ANY, story } from '../verifier/story.ts';
import { cell, qualificationOf, qualify, taskWith } from './bench.ts';

const RUN = 'cells/a/0001-one';
const one = (options) => qualify(qualificationOf(cell('a')), options);

async function pageOf(options) {
  const findings = await findingsOf(await one(options));
  const [only] = findings.verdict.cells;
  return readPage(findings, only, only.runs[0]);
}

test("a bundle's findings have each scenario's title, and each run's time and contracts", async () => {
  const { directory, digest, plan, verdict, verdicts } = await one();
  const { reproduce, ...findings } = await loadFindings(directory);
  expect(findings).toEqual({
    directory,
    digest,
    plan,
    verdict,
    scenarios: plan.scenarios,
    titles: new Map([['one', 'The scenario one']]),
    runs: new Map([[RUN, { duration: 5, exercised: verdicts.get(RUN).exercised }]]),
  });
  rmSync(join(directory, 'summary.md'));
  expect(await refusalOf(loadFindings(directory))).toContain('is not intact');
});

test('a run by itself stands as a plan of one cell, with no known failures', async () => {
  const known_failures = [knownFailure()];
  const subject = { ...SUBJECT, known_failures };
  const bundle = await qualify(qualificationOf(cell('a', { attempts: 2 })), { ends: 'failed', subject });
  const { plan, verdict, runs } = await loadFindings(join(bundle.directory, 'cells/a/0002-one'));
  const only = { ...cell('model'), scenarios: ['one'], unsupported: [], not_applicable: [] };
  expect(plan).toEqual({ ...bundle.plan, qualification: null, catalogue: null, subject: SUBJECT, cells: [only] });
  expect([bundle.verdict.gate, verdict.gate, [...runs.keys()]]).toEqual(['pass', 'fail', ['.']]);
  expect(verdict.cells).toMatchObject([{ runs: [{ evidence: '.', attempt: 2, status: 'failed' }] }]);
});

test("a passing run's page has the lines of all three streams, and no log", async () => {
  const page = await pageOf({ files: { 'adapter.stderr.txt': 'noise' } });
  expect([...new Set(page.lines.map(({ location }) => location.split(':')[0]))]).toEqual([
    'history',
    'broker-observation',
    'broker-state-observation',
    'scenario',
  ]);
  expect(page).toMatchObject({ path: RUN, log: [], reproduce: { command: expect.stringContaining('-name 0001-one') } });
  expect([page.totals, page.exercised]).toEqual([{}, expect.arrayContaining(['PROD-003'])]);
});

test("a failing run's page counts every violation, and ends with the last of the adapter's log", async () => {
  const ends = () =>
    Array.from({ length: 30 })
      .reduce((tale) => tale.store('invented'), sending().terminal('a'))
      .evidence();
  const lines = Array.from({ length: 50 }, (_, index) => `line ${index}`);
  const page = await pageOf({ ends, files: { 'adapter.stderr.txt': `${lines.join('\n\n')}\n${'x'.repeat(600)}\n` } });
  expect(page.totals).toEqual({ 'PROD-002': 1, 'PROD-006': 1, 'PROTO-002': 29 });
  expect(page.log).toEqual([...lines.slice(11), `${'x'.repeat(500)}…`]);
  expect((await pageOf({ ends: 'failed' })).log).toEqual([]);
});

test.each([
  ['its digest', (digest) => digest, true],
  ['a digest that was not kept', () => sha256('other'), false],
  ['a path that ends in its digest', (digest) => `../values/${digest}`, false],
  ['a path that starts with its digest', (digest) => `${digest}/../${digest}`, false],
])('a large value is shown only if it is named by its digest, and here by %s', async (_name, nameOf, isShown) => {
  const value = 'v'.repeat(300);
  const ends = () =>
    sending()
      .store({ sha256: nameOf(sha256(value)), size: 300 })
      .evidence();
  const { violations } = await pageOf({ ends, files: { [`values/${sha256(value)}`]: value } });
  expect(violations[0].differences.some(({ broker }) => broker?.bytes?.[0] === 'v'.charCodeAt(0))).toBe(isShown);
});

test('the page of a run that never started has only its reason', async () => {
  const page = await pageOf({ task: taskWith(AbortSignal.abort('x'.repeat(2000))) });
  const citation = { subject: 'the run', text: `never started: ${'x'.repeat(985)}…`, location: 'manifest' };
  expect(page).toEqual({
    path: null,
    totals: { 'HARNESS-001': 1 },
    duration: 0,
    lines: [],
    lineCounts: {},
    isSampled: false,
    charts: [],
    exercised: [],
    log: [],
    violations: [
      { contract: 'HARNESS-001', rule: 'never-started', step: null, citations: [citation], differences: [] },
    ],
  });
});

test('each format has a writer of its own, and the HTML carries its script and its style', async () => {
  const sources = [await findingsOf(await one({ ends: 'failed' }))];
  const [html, junit, packet, markdown] = await Promise.all(
    ['html', 'junit', 'packet', 'markdown'].map((format) => writeReport(sources, format)),
  );
  for (const file of ['main.txt', 'style.css'])
    expect(html.includes(readFileSync(`dist/report/assets/${file}`, 'utf8').trim().slice(-60))).toBe(true);
  expect(junit).toMatch(/^<\?xml/);
  expect(packet).toContain('history:');
  expect(markdown).toMatch(/^#/);
  expect(new Set([html, junit, packet, markdown]).size).toBe(4);
});

test("a failing run's page has its clues, with the adapter's stderr named without its directory", async () => {
  const error = { kind: 'other', code: 6, message: 'not the leader' };
  const ends = () =>
    story({ capabilities: SUBJECT.capabilities })
      .producer()
      .send('early', { terminal: 'possibly_sent', error }, {}, ANY)
      .send('a', null)
      .hang(['a'])
      .end({ early: true })
      .evidence();
  const files = { 'adapter.stderr.txt': 'stuck\n' };
  const qualification = qualificationOf(cell('a', { scenarios: [{ ...ends().scenario, id: 'one' }] }));
  const findings = await findingsOf(await qualify(qualification, { ends, files }));
  const [only] = findings.verdict.cells;
  expect((await readPage(findings, only, only.runs[0])).clues).toEqual({
    firstError: { text: expect.stringContaining('not the leader'), location: expect.stringMatching(/^history:\d+$/) },
    stderr: ["The adapter's stderr ends like this: adapter.stderr.txt", '│ stuck'],
  });
  expect(await pageOf({ files })).not.toHaveProperty('clues');
});

test('the findings have the digest of a scenario that never ran', async () => {
  const bundle = await one({ task: taskWith(AbortSignal.abort('stopped')) });
  expect(Object.keys((await findingsOf(bundle)).scenarios)).toEqual(['one']);
});
