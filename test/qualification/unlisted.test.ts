import { describe, expect, test } from 'vitest';
import { findUnlisted, stablePartOf } from '../../src/qualification/unlisted.ts';
import { knownFailure, SUBJECT } from '../evidence/forge.ts';
import { cell } from './bench.ts';

const violation = (contract, step, rule, message) => ({ contract, step, rule, message, citations: [] });
const run = (scenario, ...violations) => ({
  scenario,
  status: violations.length > 0 ? 'failed' : 'passed',
  violations,
});

function unlistedIn(runs, known_failures = []) {
  const plan = { cells: [cell('a')], subject: { edition: 2, known_failures }, editions: {} };
  return findUnlisted(plan, { cells: [{ id: 'a', runs }] }).map(({ first: _, ...rest }) => rest);
}

test.each([
  ['The server refused it', 'The server refused it'],
  ['Connection error: connect ECONNREFUSED 127.0.0.1:40211', 'Connection error: connect ECONNREFUSED'],
  ['At /a/b.js nothing could be read\n    at the second line of a long stack trace', 'nothing could be read'],
  ['30000', undefined],
  [undefined, undefined],
])('of the message %j, an entry names %j', (message, part) => {
  expect(stablePartOf(message)).toBe(part);
});

test('violations with one rule and message are one entry, and any other is its own', () => {
  const refused = (contract, step, size) => violation(contract, step, 'call-failed/other', `Refused ${size} B`);
  const seen = [refused('CLIENT-001', '2', 1), refused('TXN-001', '2', 1), refused('CLIENT-001', '4.left.1', 2)];
  expect(unlistedIn([run('one', ...seen, violation('PROD-003', '4', 'lost')), run('one', seen[0])])).toEqual([
    {
      scenario: 'one',
      contracts: ['CLIENT-001', 'TXN-001'],
      steps: ['2', '4.*'],
      rule: 'call-failed/other',
      message: 'Refused',
      isIntermittent: false,
    },
    { scenario: 'one', contracts: ['PROD-003'], steps: ['4'], rule: 'lost', isIntermittent: true },
  ]);
});

test("what is listed already, an invalid run and a soak's steps are left out", () => {
  const lost = violation('PROD-003', '4', 'lost');
  const runs = [
    run('one', lost),
    run('soak/1', { ...lost, known: 'Once.' }),
    { ...run('soak/1', lost), status: 'invalid' },
  ];
  expect(unlistedIn(runs, [knownFailure()])).toEqual([
    { scenario: 'soak/1', contracts: ['PROD-003'], steps: [], rule: 'lost', isIntermittent: false },
  ]);
});

test.each([
  ['\n  It began with an empty line', 'It began with an empty line'],
  ['Broker kafka-1 is gone for good', 'is gone for good'],
  ['Lost the lease of member-7', 'Lost the lease of'],
  ['word '.repeat(40), 'word '.repeat(24).trim()],
])('an entry names whole words of the message %j, and no more than fit a line', (message, part) => {
  expect(stablePartOf(message)).toBe(part);
});

test('each scenario has its own entries, and a violation with no step is apart from those with one', () => {
  const lost = (step) => violation('PROD-003', step, 'lost');
  const entries = unlistedIn([
    run('one', lost('2'), lost(null)),
    run('two', lost('3')),
    run('soak/1', lost('4'), lost(null)),
  ]);
  expect(entries.map(({ scenario, steps }) => [scenario, steps])).toEqual([
    ['one', ['2']],
    ['one', []],
    ['two', ['3']],
    ['soak/1', []],
  ]);
});

test('the runs of each cell are read once, and an invalid run or a cell that is not there adds nothing', () => {
  const plan = { cells: ['a', 'b', 'c'].map((id) => cell(id)), subject: SUBJECT, editions: {} };
  const spoilt = { ...run('one', violation('HARNESS-001', null, 'spoilt')), status: 'invalid' };
  const cells = [
    { id: 'a', runs: [spoilt] },
    { id: 'b', runs: [run('one', violation('PROD-003', '2', 'lost'))] },
  ];
  expect(findUnlisted(plan, { cells })).toMatchObject([{ contracts: ['PROD-003'], isIntermittent: false }]);
});

describe('explored cases', () => {
  const [STALL, LONG, CUT] = ['stall.once', 'stall.6s', 'cut.once'].map((words) => `explore/produce.${words}`);
  const LOST = violation('PROD-003', '4', 'lost');
  const finding = (cause, more) => ({ ...LOST, cause, other_causes: [], cases: [STALL], ...more });

  function causesIn(runs, findings) {
    const plan = { cells: [cell('a')], subject: SUBJECT, editions: {} };
    const entries = findUnlisted(plan, { cells: [{ id: 'a', runs, explored: { findings } }] });
    expect(entries.flatMap(({ steps }) => steps)).toEqual([]);
    return entries.map(({ cause }) => cause.join(' '));
  }

  test("are one entry for each of their finding's causes, with no steps", () => {
    const found = finding(['stall'], { other_causes: [['cut']], cases: [STALL, LONG, CUT] });
    expect(causesIn([run(STALL, LOST), run(LONG, { ...LOST, step: null }), run(CUT, LOST)], [found])).toEqual([
      'stall',
      'cut',
    ]);
  });

  const [OTHER_RULE, OTHER_CONTRACT] = [
    finding(['once'], { rule: 'other' }),
    finding(['once'], { contract: 'TXN-001' }),
  ];
  test.each([
    ['the finding with their contract and rule', [OTHER_RULE, OTHER_CONTRACT, finding(['stall'])], 'stall'],
    ['a finding of another rule, if they are in no other', [OTHER_RULE], 'once'],
    ['their own ID, if they are in no finding', [finding(['produce'], { cases: [CUT] })], 'produce stall once'],
  ])('take their cause from %s', (_name, findings, cause) => {
    expect(causesIn([run(STALL, LOST)], findings)).toEqual([cause]);
  });
});
