import { describe, expect, test } from 'vitest';
import { concludeBundle } from '../../src/qualification/gate.ts';
import { slotsOf } from '../../src/qualification/plan.ts';
import { knownFailure as known } from '../evidence/forge.ts';

const on = (driver) => ({ driver, kafka: '4.3.1', brokers: 1, security: 'plaintext' });
const violation = (contract, more) => ({ contract, step: '2', citations: [], rule: 'lost', ...more });
const broke = (status, ...violations) => ({
  status,
  violations: violations.map((each) => (typeof each === 'string' ? violation(each) : each)),
  omitted: {},
  exercised: ['PROD-006'],
  unproven: [],
});
const [PASSED, LOST] = [broke('passed'), broke('failed', 'PROD-003')];

/** Each cell has `runs`, the verdict of each of its scenarios. One without is missing. */
function conclude(written, known_failures = [], kind = 'qualification', { edition = 1, ...planned } = {}) {
  const cells = written.map(({ runs, ...more }, index) => ({
    id: `c${index}`,
    gating: true,
    attempts: 1,
    edition: 1,
    environment: on('native'),
    unsupported: [],
    not_applicable: [],
    scenarios: Object.keys(runs ?? {}),
    runs,
    ...more,
  }));
  const present = cells.filter(({ runs }) => runs);
  const verdicts = present.flatMap((cell) => slotsOf(cell).map(({ path, scenario }) => [path, cell.runs[scenario]]));
  const subject = { capabilities: ['producer'], edition, known_failures };
  const plan = { cells, subject, release: true, editions: {}, catalogue: null, ...planned };
  return concludeBundle(plan, { kind, cells: present.map(({ id }) => id), not_run: {} }, new Map(verdicts));
}

const one = (verdict, more) => ({ runs: { one: verdict }, ...more });
const aside = (verdict, more) => one(verdict, { gating: false, ...more });

test.each([
  ['a non-gating cell failed', [one(PASSED), aside(LOST)], [], 'passed pass true'],
  ['a non-gating cell is missing', [one(PASSED), { gating: false }], [], 'passed pass true'],
  ['the gating cells ran in containers', [one(PASSED, { environment: on('compose') })], [], 'passed pass true'],
  [
    'one gating cell ran on the model',
    [one(PASSED), one(PASSED, { environment: on('model') })],
    [],
    'passed pass false',
  ],
  ['only a non-gating one did', [one(PASSED), aside(PASSED, { environment: on('model') })], [], 'passed pass true'],
  ['one of two violations is known', [one(broke('failed', 'PROD-003', 'PROD-004'))], [known()], 'failed fail false'],
  [
    'that one stands beside a known one',
    [one(broke('failed', 'PROD-003', 'PROD-004'))],
    [known(), known({ contract: ['PROD-004'] })],
    'failed pass false',
  ],
  [
    'it is known only in a rebalance',
    [one(LOST)],
    [known({ rebalancing: true, intermittent: true })],
    'failed fail false',
  ],
  [
    'it is known in a rebalance, and came in one',
    [one(broke('failed', violation('PROD-003', { rebalancing: true })))],
    [known({ rebalancing: true })],
    'failed pass false',
  ],
  ['it is known at its step', [one(LOST)], [known({ step: '2' })], 'failed pass false'],
  ['it is known in its environment', [one(LOST)], [known({ environment: 'native-4.3*' })], 'failed pass false'],
  ['it is known of another scenario', [{ runs: { one: LOST, two: LOST } }], [known()], 'failed fail false'],
  ['it is known of every soak', [{ runs: { 'soak/7': LOST } }], [known({ scenario: ['soak'] })], 'failed pass false'],
  [
    'it is known of soaks, and is no soak',
    [{ runs: { soaked: LOST } }],
    [known({ scenario: ['soak'] })],
    'failed fail false',
  ],
  ['it is a soak, and not known of soaks', [{ runs: { 'soak/7': LOST } }], [known()], 'failed fail false'],
  ['the known failure is of what never ran', [{ runs: { two: PASSED } }], [known()], 'passed pass true'],
  ['it passed where it is not known', [{ runs: { one: LOST, two: PASSED } }], [known()], 'failed pass false'],
  ['it now fails only where that gates nothing', [one(PASSED), aside(LOST)], [known()], 'passed fail false'],
  [
    'it passed only where that gates nothing',
    [{ runs: { two: PASSED } }, aside(PASSED)],
    [known()],
    'passed pass true',
  ],
])('when %s', (_name, cells, entries, conclusion) => {
  const { status, gate, release_eligible } = conclude(cells, entries);
  expect(`${status} ${gate} ${release_eligible}`).toBe(conclusion);
});

test("a non-gating cell's own shard has its status, and an open gate", () => {
  expect(conclude([{}, aside(LOST)], [], 'shard')).toMatchObject({
    status: 'failed',
    gate: 'pass',
    cells: [{ id: 'c1' }],
  });
});

test('a known failure is outdated by a valid run without it, and not by an invalid one', () => {
  const entry = known({ scenario: ['one', 'two'], contract: ['PROD-003', 'PROD-005'] });
  const outdated = (verdict) => conclude([one(verdict)], [entry]).outdated_known_failures;
  expect(outdated(broke('failed', 'PROD-004'))).toEqual([
    'PROD-003, PROD-005 in one, two no longer fails: remove it from known_failures, or mark it intermittent',
  ]);
  expect([outdated(broke('failed', 'PROD-004', 'PROD-005')), outdated(broke('invalid', 'HARNESS-001'))]).toEqual([
    [],
    [],
  ]);
});

test.each([
  [true, 0],
  [false, 1],
])('another known failure keeps one from being outdated only if it is intermittent: %s', (intermittent, count) => {
  const entries = [known(), known({ contract: ['PROD-004'], intermittent })];
  expect(conclude([one(broke('failed', 'PROD-004'))], entries).outdated_known_failures).toHaveLength(count);
});

test.each([
  [['CLIENT-104'], 0],
  [['CLIENT-104', 'WIRE-105'], 0],
  [['WIRE-105', 'PROD-003'], 1],
])('a pass outdates a known failure of %j only if a busy machine cannot hide it', (contract, count) => {
  expect(conclude([one(PASSED)], [known({ contract })]).outdated_known_failures).toHaveLength(count);
});

test('only a known violation carries a reason, and a missing cell has no runs', () => {
  const { cells, capabilities } = conclude([one(broke('failed', 'PROD-003', 'PROD-004')), {}], [known()]);
  expect(cells[0].runs[0].violations.map((violation) => Object.entries(violation)[4])).toEqual([
    ['known', 'Lost.'],
    undefined,
  ]);
  expect([cells[1].status, cells[1].runs, capabilities]).toEqual(['missing', [], ['producer']]);
});

describe('a known failure excuses one bug', () => {
  const refusal = violation('CLIENT-001', { step: '5', rule: 'send-failed/other', message: 'Too large: 70 bytes' });
  const entry = known({ contract: ['CLIENT-001'], step: '5', rule: ['send-failed/other'], message: 'Too large' });
  const gateFor = (seen, entries) => conclude([one(broke('failed', ...seen))], entries).gate;

  test.each([
    ['nothing', {}, 'pass'],
    ['a number in its message', { message: 'Too large: 71 bytes' }, 'pass'],
    ['its step', { step: '2' }, 'fail'],
    ["its error's code", { rule: 'send-failed/other/2' }, 'fail'],
    ['its check', { rule: 'call-failed/other' }, 'fail'],
    ['its message', { message: 'Corrupt' }, 'fail'],
    ['having no message', { message: undefined }, 'fail'],
    ['having no rule', { rule: null }, 'fail'],
  ])('beside it, a violation that differs in %s gives the gate %j', (_name, difference, gate) => {
    expect(gateFor([refusal, { ...refusal, ...difference }], [entry])).toBe(gate);
  });

  test('which may show at any of several steps', () => {
    expect(['2', '5', '7'].map((step) => gateFor([{ ...refusal, step }], [{ ...entry, step: ['2', '5'] }]))).toEqual([
      'pass',
      'pass',
      'fail',
    ]);
  });

  test('or at any step of a group of actors', () => {
    const steps = ['4.left.1', '4', '41.left.1', null];
    expect(steps.map((step) => gateFor([{ ...refusal, step }], [{ ...entry, step: '4.*' }]))).toEqual([
      'pass',
      'fail',
      'fail',
      'fail',
    ]);
  });

  test('which may show in another way, and is outdated only if it shows in none', () => {
    const either = { ...entry, alternatives: [{ contract: ['LIFE-015'], rule: ['still-member'] }] };
    const stayed = violation('LIFE-015', { rule: 'still-member' });
    expect([[refusal], [stayed], [refusal, stayed]].map((seen) => gateFor(seen, [either]))).toEqual([
      'pass',
      'pass',
      'pass',
    ]);
    expect(gateFor([refusal, { ...stayed, rule: 'send-failed/other' }], [either])).toBe('fail');
    expect(conclude([one(PASSED)], [either]).outdated_known_failures).toEqual([
      expect.stringContaining('(send-failed/other) in one'),
    ]);
  });

  test('and one that was inherited is never outdated', () => {
    expect(conclude([one(PASSED)], [known({ inherited: true })]).gate).toBe('pass');
  });
});

describe.each([
  ['scenario', [one(LOST)], { editions: { one: 2 } }],
  ['cell', [one(LOST, { edition: 2 })], {}],
  ['contract', [one(broke('failed', 'CONS-105'))], {}],
])('the failure of a %s of edition 2', (_name, cells, planned) => {
  test('is shown and counted for a subject of edition 1, and leaves its gate open', () => {
    const {
      cells: [
        {
          runs: [run],
        },
      ],
      ...verdict
    } = conclude(cells, [], 'qualification', planned);
    expect(verdict).toMatchObject({ status: 'failed', gate: 'pass', release_eligible: false });
    expect(run.violations).toMatchObject([{ edition: 2, known: expect.stringContaining('new in edition 2') }]);
  });

  test('closes the gate of a subject of edition 2', () => {
    expect(conclude(cells, [], 'qualification', { ...planned, edition: 2 }).gate).toBe('fail');
  });
});

test('an edition excuses neither an older contract beside a new one, nor an invalid run', () => {
  expect(conclude([one(broke('failed', 'CONS-105', 'PROD-003'))]).gate).toBe('fail');
  expect(conclude([one(broke('invalid', 'HARNESS-001'), { edition: 2 })]).gate).toBe('fail');
});

test.each([
  ['nothing', [one(PASSED)], {}, []],
  ['its qualification', [one(PASSED)], { release: false }, ['Its qualification says `release: false`.']],
  ['no record', [one({ ...PASSED, exercised: ['LIFE-002'] })], {}, ['No record was seen to be stored or delivered.']],
  [
    'a record that gates nothing',
    [one({ ...PASSED, exercised: [] }), aside(PASSED)],
    {},
    ['No record was seen to be stored or delivered.'],
  ],
  [
    'several things',
    [one(LOST, { environment: on('external') })],
    {},
    ['A gating cell ran on an external cluster.', 'Its status is failed.'],
  ],
])('each reason against a release is given, where that is %s', (_name, cells, planned, reasons) => {
  expect(conclude(cells, [], 'qualification', planned)).toMatchObject({
    release_eligible: reasons.length === 0,
    not_eligible: reasons,
  });
});

test('coverage counts each bundled scenario once, and only where it gates and was judged', () => {
  const gaps = (...ids) => ids.map((scenario) => ({ scenario, reason: 'needs more' }));
  const cells = [
    { runs: { a: PASSED, b: LOST, c: broke('invalid', 'HARNESS-001'), mine: PASSED }, unsupported: gaps('d', 'e') },
    { runs: { a: PASSED, d: PASSED }, unsupported: gaps('e') },
    { runs: { f: PASSED }, gating: false },
  ];
  const catalogue = { scenarios: 10, own: ['mine'], bundled_qualification: false };
  expect(conclude(cells, [], 'qualification', { catalogue })).toMatchObject({
    coverage: { run: 3, unsupported: 1, left_out: 6 },
    bundled_qualification: false,
  });
});

test('a run lists the contracts that it left unproven, and only if there are any', () => {
  const { cells } = conclude([{ runs: { one: { ...PASSED, unproven: ['LIFE-103'] }, two: PASSED } }]);
  expect(cells[0].runs.map(({ unproven }) => unproven)).toEqual([['LIFE-103'], undefined]);
});

test.each([
  ['left its contract unproven', { ...PASSED, unproven: ['PROD-003', 'LIFE-103'] }, 0],
  ['left another contract unproven', { ...PASSED, unproven: ['LIFE-103'] }, 1],
  ['was invalid', broke('invalid', 'HARNESS-001'), 0],
])('beside a pass, a run that %s decides whether a known failure is outdated', (_name, verdict, count) => {
  expect(conclude([one(PASSED), one(verdict)], [known()]).outdated_known_failures).toHaveLength(count);
});

test('an intermittent known failure that did not show keeps no other from being outdated', () => {
  const entries = [known(), known({ contract: ['PROD-004'], intermittent: true })];
  expect(conclude([one(PASSED)], entries).outdated_known_failures).toHaveLength(1);
});

test('a known failure may name its rule among others', () => {
  expect(conclude([one(LOST)], [known({ rule: ['duplicated', 'lost'] })]).gate).toBe('pass');
});

test("another scenario's known failure with no message does not excuse an explored case", () => {
  expect(conclude([{ runs: { 'explore/produce': LOST } }], [known()]).gate).toBe('fail');
});

test('no violation of an invalid run is marked as known', () => {
  const { cells } = conclude([one(broke('invalid', 'PROD-003'))], [known()]);
  expect(cells[0].runs[0].violations).toEqual([violation('PROD-003')]);
});

test.each([
  ['runs', 'It is a plain run, and no qualification.'],
  ['shard', 'It is only a part of its qualification.'],
])('a bundle of the kind %s is no release evidence', (kind, reason) => {
  expect(conclude([one(PASSED)], [], kind).not_eligible).toEqual([reason]);
});

test('a bundled qualification is said to be one, and each scenario that no cell supports is counted', () => {
  const unsupported = ['one', 'b', 'c'].map((scenario) => ({ scenario, reason: 'needs more' }));
  const catalogue = { scenarios: 4, own: [], bundled_qualification: true };
  expect(conclude([one(PASSED, { unsupported })], [], 'qualification', { catalogue })).toMatchObject({
    coverage: { run: 1, unsupported: 2, left_out: 1 },
    bundled_qualification: true,
  });
});
