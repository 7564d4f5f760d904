import { expect, test } from 'vitest';
import { chooseEnvironment } from '../../src/catalog/environments.ts';
import { digestScenario, findBundled } from '../../src/catalog/scenarios.ts';
import { loadSubject } from '../../src/catalog/subjects.ts';
import { InvalidError, UsageError } from '../../src/formats/errors.ts';
import { concludeBundle } from '../../src/qualification/gate.ts';
import { makePlan } from '../../src/qualification/plan.ts';
import { describeBundle, describeError, exitCodeOf, reproducerFor } from '../../src/qualification/present.ts';
import { knownFailure, STORIES, SUBJECT, scenarioNamed } from '../evidence/forge.ts';
import { once } from '../support/once.ts';
import { ANY, judge, story } from '../verifier/story.ts';
import { cell, qualificationOf, qualify } from './bench.ts';

/** `runs` has the status of each run that started, by its path below `cells`. */
function describeRuns(cells, present, runs, subject = SUBJECT) {
  const plan = makePlan(qualificationOf(...cells), subject);
  const verdicts = new Map(Object.entries(runs).map(([path, status]) => [`cells/${path}`, judge(STORIES[status]())]));
  const not_run = { 'cells/a/0003-one': 'it was stopped', 'cells/a/0004-one': 'it was stopped' };
  const verdict = concludeBundle(plan, { kind: 'qualification', cells: present, not_run }, verdicts);
  return describeBundle({ directory: 'evidence/e', manifest: { kind: 'qualification' }, plan, verdict });
}

test('the exit status follows the gate, and tells failed from invalid', () => {
  const outcomes = ['pass passed', 'pass failed', 'fail passed', 'fail failed', 'fail invalid'];
  expect(outcomes.map((text) => text.split(' ')).map(([gate, status]) => exitCodeOf({ gate, status }))).toEqual([
    0, 0, 1, 1, 3,
  ]);
});

test("a bundle is shown as its runs that didn't pass, then its cells and its totals", () => {
  const cells = [cell('first'), cell('a', { attempts: 4 }), cell('b', { gating: false })];
  const runs = { 'first/0001-one': 'passed', 'a/0001-one': 'passed', 'a/0002-one': 'failed' };
  expect(describeRuns(cells, ['first', 'a'], runs)).toMatchSnapshot();
});

test('a single cell gets no line of its own, and a passing bundle on Kafka is said to be eligible', () => {
  const onKafka = [cell('a', { environment: chooseEnvironment({}) })];
  const known_failures = [knownFailure()];
  expect(describeRuns(onKafka, ['a'], { 'a/0001-one': 'passed' })).toMatch(
    /^Coverage: .*\n1 passed. Status: passed. Gate: pass. Eligible as release evidence.\nEvidence: evidence\/e\nTested: mine, .*$/,
  );
  expect(describeRuns(onKafka, ['a'], { 'a/0001-one': 'passed' }, { ...SUBJECT, known_failures })).toMatch(
    /^Known failure: PROD-003 in one no longer fails.*\nCoverage: .*\nNot eligible: A known failure is outdated.\n1 passed. Status: passed. Gate: fail.\n/,
  );
});

test('new failures come first, those that do not gate are marked, and the totals name the new ones again', () => {
  const scenarios = ['one', 'two'].map(scenarioNamed);
  const runs = { 'side/0001-one': 'passed', 'side/0002-two': 'failed', 'a/0001-one': 'failed', 'a/0002-two': 'failed' };
  const cells = [cell('side', { gating: false, scenarios }), cell('a', { scenarios })];
  const text = describeRuns(cells, ['side', 'a'], runs, { ...SUBJECT, known_failures: [knownFailure()] });
  expect(text.match(/^(New.*|Known.*|✗ \w+| {2}In .*)/gm)).toEqual([
    ...['New failures (1 run)', '✗ two', '  In cell a'],
    ...['New failures, not gating (1 run)', '✗ two', '  In cell side (not gating)'],
    ...['Known failures (1 run)', '✗ one', '  In cell a'],
    'New failures, shown first above: two, two (not gating)',
  ]);
});

test('hangs that look alike are kept apart by their stack traces, and an allowed error before one is shown', async () => {
  const error = { kind: 'other', code: 6, message: 'not the leader' };
  const evidence = story({ capabilities: SUBJECT.capabilities })
    .producer()
    .send('early', { terminal: 'possibly_sent', error }, {}, ANY)
    .send('a', null)
    .hang(['a'])
    .end({ early: true })
    .evidence();
  const causes = { one: 'KeyError', two: 'OSError', three: 'KeyError' };
  const files = {};
  const ends = ({ inputs }) => {
    files['adapter.stderr.txt'] = `Traceback (most recent call last):\n  File "a.py"\n${causes[inputs.scenario.id]}\n`;
    return evidence;
  };
  const scenarios = Object.keys(causes).map((id) => ({ ...evidence.scenario, id }));
  const text = describeBundle(await qualify(qualificationOf(cell('a', { scenarios })), { ends, files }));
  expect(text.match(/^✗ \w+|(?<=│ )\w+Error|^ {4}three/gm)).toEqual([
    '✗ one',
    'KeyError',
    '    three',
    '✗ two',
    'OSError',
  ]);
  expect(text.match(/^ {2}Scenario: .*/gm)).toEqual(Array(2).fill(`  Scenario: ${evidence.scenario.title}`));
  expect(text).toMatch(/first error.*\n {4}send "early" is possibly_sent: other, code 6 \(NOT_LEADER_OR_FOLLOWER\)/);
});

test("a shard is shown without its plan's other cells", () => {
  const plan = makePlan(qualificationOf(cell('a'), cell('b')), SUBJECT);
  const verdicts = new Map([['cells/b/0001-one', judge(STORIES.passed())]]);
  const verdict = concludeBundle(plan, { kind: 'shard', cells: ['b'], not_run: {} }, verdicts);
  expect(describeBundle({ directory: 'e', manifest: { kind: 'shard' }, plan, verdict })).toMatch(
    /^1 passed. Status: passed. Gate: pass.\nEvidence: e\nTested: .*$/,
  );
});

const ID = 'producer/round-trip';
const published = once(() => {
  const { env, options } = loadSubject('kafkajs').manifest;
  const client = { version: '2.2.4', source: 'registry' };
  const subject = { id: 'kafkajs', adapter: 'kafkajs', package: client, env, options };
  return { subject, cells: [], scenarios: { [ID]: digestScenario(findBundled(ID)) } };
});

test.each([
  ['nothing', {}, `npx testlab run ${ID} --subject kafkajs@2.2.4`],
  ['the adapter', { adapter: null }],
  ['the name', { id: 'mine', adapter: 'mine' }],
  ['the package', { package: { version: '2.2.4', source: 'candidate' } }],
  ['that there is a package', { package: null }],
  ['the environment', { env: { A: '1' } }],
  ['the options', { options: { producer: { a: 1 } } }],
])('the short command reproduces only a bundled subject as it is, where %s differs', (_name, change, command) => {
  const reproduce = reproducerFor({ ...published(), subject: { ...published().subject, ...change } });
  expect(reproduce(ID, chooseEnvironment({}), 'e')).toBe(command ?? 'sh e/reproduction.sh');
});

test('nor does it reproduce a scenario that a cell runs with settings of its own', () => {
  const commandWith = (cell) => reproducerFor({ ...published(), cells: [cell] })(ID, chooseEnvironment({}), 'e');
  expect(commandWith({ scenarios: [ID], env: { A: '1' } })).toBe('sh e/reproduction.sh');
  expect(commandWith({ scenarios: ['other'], env: { A: '1' } })).toContain('testlab run');
  expect(commandWith({ scenarios: [ID], env: {} })).toContain('testlab run');
});

test('nor does it reproduce a scenario that is not bundled, or has changed', () => {
  const reproduce = reproducerFor({ ...published(), scenarios: { [ID]: 'other' } });
  for (const id of [ID, 'mine']) expect(reproduce(id, chooseEnvironment({}), 'e')).toBe('sh e/reproduction.sh');
});

test('only a bug gets a stack trace, and no error can steer the terminal', () => {
  const coded = (code) => Object.assign(new Error('no room'), { code });
  const full =
    'The disk is full (no room). Free some space, or use another disk through --evidence, TESTLAB_CACHE or TMPDIR.';
  const errors = [
    new UsageError('a\n\u001bb'),
    new InvalidError('c'),
    coded('ENOSPC'),
    coded('EDQUOT'),
    coded('EIO'),
    'text',
  ];
  expect(errors.map(describeError).map(({ exitCode, message }) => `${exitCode} ${message}`)).toEqual([
    '2 a\n\\u001bb',
    '3 c',
    `3 ${full}`,
    `3 ${full}`,
    '3 no room',
    '3 text',
  ]);
  expect(describeError(new TypeError('oops')).message).toMatch(/^Testlab has a bug: TypeError: oops\n +at /);
});

test('runs of one scenario that fail alike are one block, which counts them', () => {
  const text = describeRuns([cell('a', { attempts: 2 })], ['a'], { 'a/0001-one': 'failed', 'a/0002-one': 'failed' });
  expect(text.match(/^(✗ \w+| {2}In .*)/gm)).toEqual(['✗ one', '  In 2 runs of cell a']);
});

test('a known failure alone names no cell and recalls no new failure', () => {
  const subject = { ...SUBJECT, known_failures: [knownFailure()] };
  const text = describeRuns([cell('a')], ['a'], { 'a/0001-one': 'failed' }, subject);
  expect(text.match(/^(New.*|Known.*|✗ \w+| {2}In .*)/gm)).toEqual(['Known failures (1 run)', '✗ one']);
});

test('an exploration is shown as one case for each finding, the new findings first, and then its totals', () => {
  const ids = ['known', 'simplest', 'longer'].map((word) => `explore/produce.${word}`);
  const cases = ids.map((scenario, index) => ({ scenario, id: String(index) }));
  const finding = (title, cases) => ({
    bug: title,
    title,
    cases,
    contract: 'PROD-003',
    file: `findings/${title}.yaml`,
    cause: [title],
    other_causes: [],
    failed: 2,
    of: 3,
  });
  const findings = [finding('old', ids.slice(0, 1)), finding('fresh', ids.slice(1))];
  const explored = { a: { cases, findings, remaining: 7, map: [], unfinished: null } };
  const known_failures = [knownFailure({ scenario: ['explore'], cause: ['known'] })];
  const plan = makePlan(qualificationOf(cell('a')), { ...SUBJECT, known_failures });
  Object.assign(plan.cells[0], { scenarios: [], explore: {} });
  const manifest = { kind: 'shard', cells: ['a'], not_run: {}, explored };
  const verdicts = new Map(cases.map(({ id }) => [`cells/a/${id}`, judge(STORIES.failed())]));
  const text = describeBundle({ directory: 'e', manifest, plan, verdict: concludeBundle(plan, manifest, verdicts) });
  expect(text.match(/^(\w+ finding.*|✗ \S+| {2}Scenario: .*|Explored .*)/gm)).toEqual([
    ...['✗ explore/produce.simplest', 'New finding: fresh.', '  Scenario: e/findings/fresh.yaml'],
    ...['✗ explore/produce.known', 'Known finding: old.', '  Scenario: e/findings/old.yaml'],
    'Explored 3 cases, and 7 are left. Findings: 1 new, 1 known.',
  ]);
  expect(text).not.toContain('longer');
});
