import { expect, test } from 'vitest';
import { writeComment } from '../../src/report/comment.ts';
import { summarizeBundle } from '../../src/report/markdown.ts';
import { makeStatement } from '../../src/report/statement.ts';

const environment = { driver: 'native', kafka: '4.3.1', brokers: 1, security: 'plaintext' };
const client = { name: 'mine', version: '1.0.0', sha256: 'ab', source: 'candidate' };

function run(scenario, status = 'passed', more = {}) {
  const violations =
    status === 'passed'
      ? []
      : [
          {
            contract: 'PROD-003',
            citations: [],
            message: scenario.replace(/\d/g, (digit) => 'ghijklmnop'[digit]),
            ...more,
          },
        ];
  return { scenario, attempt: 1, status, violations, omitted: {}, evidence: `cells/${scenario}` };
}

function resultOf(cells, conclusion = {}, known_failures = []) {
  const outcomes = cells.map((cell) => ({
    gating: true,
    status: 'failed',
    runs: [],
    unsupported: [],
    not_applicable: [],
    ...cell,
  }));
  return {
    digest: 'cd',
    plan: {
      qualification: 'pr',
      digest: 'ef',
      harness: { version: '1', sha256: '01' },
      subject: { id: 'mine', package: client, known_failures },
      cells: cells.map(({ id, scenarios = [] }) => ({ id, environment, scenarios })),
    },
    verdict: {
      status: 'failed',
      gate: 'fail',
      capabilities: [],
      outdated_known_failures: [],
      not_eligible: [],
      superseded: [],
      cells: outcomes,
      ...conclusion,
    },
  };
}

const commentOn = (result, failedBefore = [], jobs = []) => writeComment({ result, failedBefore, jobs, footer: '' });
const sectionsOf = (comment) =>
  Object.fromEntries(
    [...comment.matchAll(/\*\*(.+) \(\d+\)\*\*\n\n((?:- .*\n)+)/g)].map(([, title, items]) => [
      title,
      items.match(/(?<=^- )\w+/gm),
    ]),
  );

test('a comment sorts failures into new, invalid, fixed and known, and calls nothing fixed that has a hole', () => {
  const runs = [
    ...[run('broken', 'failed'), run('stalled', 'invalid'), run('old', 'failed', { known: 'A reason' })],
    ...['mended', 'listed', 'partly', 'fine'].map((scenario) => run(scenario)),
  ];
  const cells = [
    { id: 'a', runs },
    { id: 'b', status: 'missing', scenarios: ['partly'] },
  ];
  const result = resultOf(cells, {}, [{ scenario: ['old', 'listed'], contract: ['PROD-003'], alternatives: [] }]);
  expect(sectionsOf(commentOn(result, ['mended', 'stalled', 'partly', 'removed']))).toEqual({
    'New failures': ['broken'],
    'Invalid runs': ['stalled'],
    Fixed: ['mended', 'listed'],
    'Known failures': ['old'],
  });
});

test('a summary and a comment have new failures first, one entry for each cause, and mark what does not gate', () => {
  const refused = (port) => ({
    message: `port ${port} is closed`,
    citations: [{ subject: 'close "p"', text: `port ${port} is closed`, location: 'history:1' }],
  });
  const result = resultOf([
    { id: 'side', gating: false, runs: [run('aside', 'failed', refused(1))] },
    {
      id: 'main',
      runs: [
        run('old', 'failed', { known: 'A reason' }),
        run('first', 'failed', refused(2)),
        run('second', 'failed', refused(30)),
        run('hung', 'failed', { contract: 'CLIENT-101' }),
      ],
    },
  ]);
  const summary = summarizeBundle(result.plan, result.verdict);
  expect(summary.match(/^(## .*|In .*|✗ \w+| {4}second|.*stderr.*)/gm)).toEqual([
    '## New failures (3 runs)',
    ...['In cell main:', '✗ first', '    second'],
    ...['In cell main:', '✗ hung', "  The adapter's stderr: cells/hung/adapter.stderr.txt"],
    ...['## New failures, not gating (1 run)', 'In cell side (not gating):', '✗ aside'],
    ...['## Known failures (1 run)', 'In cell main:', '✗ old'],
  ]);
  expect(
    commentOn(result)
      .replaceAll('&#58;', ':')
      .match(/^(\*\*|- ).*/gm),
  ).toEqual([
    '**New failures (4)**',
    '- first, PROD-003, in cell main, and likewise second: close "p": port 2 is closed',
    '- hung, CLIENT-101, in cell main',
    '- aside, PROD-003, in cell side (not gating): close "p": port 1 is closed',
    '**Known failures (1)**',
    '- old, PROD-003, in cell main: A reason',
  ]);
});

test("the largest results fit GitHub's limits, with each shown failure's command", () => {
  const long = (index) => String(index).padEnd(200, '_');
  const citations = [{ subject: 'send', text: '€'.repeat(5000), location: 'history:1' }];
  const cells = Array.from({ length: 2000 }, (_, index) => ({
    id: long(index),
    runs: [run(long(index), index % 2 ? 'failed' : 'invalid', { citations, known: index % 3 ? undefined : long(0) })],
    unsupported: [{ scenario: long(index), reason: 'needs more' }],
    not_applicable: [{ scenario: long(index), reason: 'needs more' }],
  }));
  const lines = cells.map(({ id }) => id);
  const result = resultOf(cells, { outdated_known_failures: lines });
  const summary = summarizeBundle(result.plan, result.verdict);
  expect(Buffer.byteLength(summary)).toBeLessThan(800_000);
  expect(summary.match(/Reproduce: sh .*reproduction.sh$/gm)).toHaveLength(summary.match(/PROD-003/g).length);
  expect(commentOn(result, [], lines).length).toBeLessThan(45_000);
});

test('a statement says PASSED only of release evidence', () => {
  const resultFor = (conclusion) => makeStatement(resultOf([], conclusion)).predicate.result;
  expect([{ gate: 'pass', release_eligible: true }, { gate: 'pass' }, { gate: 'fail' }].map(resultFor)).toEqual([
    'PASSED',
    'WARNED',
    'FAILED',
  ]);
});

test('a statement lists as failed all that did not pass, even where the gate stays open', () => {
  const cells = [
    { id: 'a', runs: [run('fine'), run('broken', 'failed'), run('old', 'failed', { known: 'A reason' })] },
    { id: 'b', gating: false, runs: [run('broken', 'failed')] },
    { id: 'c', gating: false, status: 'missing' },
  ];
  expect(makeStatement(resultOf(cells))).toMatchObject({
    subject: [{ name: 'mine@1.0.0', digest: { sha256: 'ab' } }],
    predicate: {
      passedTests: ['a fine #1'],
      failedTests: ['a broken #1', 'a old #1', 'b broken #1', 'c'],
      warnedTests: [],
    },
  });
});
