import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptStderr } from '../../src/report/stderr.ts';
import { describeRun } from '../../src/report/text.ts';
import { causeOf } from '../../src/report/violations.ts';

const violation = (contract, line, text, more) => ({
  contract,
  rule: 'a-rule',
  citations: [{ subject: 'it', text, location: `history:${line}` }],
  ...more,
});
const error = (line, message, more) => violation('CLIENT-001', line, message, { message, ...more });

/** The lines below the heading, with no statement, location or padding. */
function linesOf(violations, omitted = {}) {
  const run = { scenario: 's', status: 'failed', violations, omitted };
  const [, ...lines] = describeRun(run, { id: 'mine' }, { driver: 'model' }).split('\n');
  return lines.map((line) => line.trim().replace(/^([A-Z]+-\d+) .*|^it +| +history:\d+$/g, '$1'));
}

test('the first error leads, and only what repeats a violation is folded into it', () => {
  const violations = [
    violation('CONS-001', 40, 'had not delivered'),
    error(30, 'not connected to port 1'),
    error(31, 'not connected to port 2'),
    error(10, 'no such codec'),
  ];
  expect(linesOf(violations)).toEqual([
    ...['CLIENT-001', 'no such codec', 'not connected to port 1', '1 more like this'],
    ...['CONS-001', 'had not delivered'],
  ]);
});

test('a new violation comes before known ones, even of its own contract, and is called new', () => {
  expect(linesOf([error(1, 'old', { known: 'A reason.' }), error(9, 'fresh')], { 'CLIENT-001': 2 })).toEqual([
    ...['CLIENT-001', 'fresh', 'New: no known failure covers this.'],
    ...['CLIENT-001', 'old', '2 more like this', 'Known: A reason.'],
  ]);
});

test('contracts that one failed call breaks share its citation', () => {
  expect(linesOf([error(5, 'no'), error(5, 'no', { contract: 'LIFE-002' })])).toEqual(['CLIENT-001', 'LIFE-002', 'no']);
});

test('a spin leads the waits that ran out during it', () => {
  expect(linesOf([violation('CLIENT-101', 7, 'waited'), violation('CLIENT-103', 9, 'spun')])[0]).toBe('CLIENT-103');
});

test('a stack trace keeps its lines, and both of its ends', () => {
  const trace = ['threw: Traceback', ...Array.from({ length: 30 }, (_, index) => `frame ${index}`), 'KeyError'];
  const lines = linesOf([violation('CLIENT-102', 3, trace.join('\n'))]);
  expect([lines.length, lines[1], lines[2], lines.at(-1)]).toEqual([11, 'threw: Traceback', '│ frame 0', '│ KeyError']);
});

test('in any order, the earliest error is shown, and every violation is shown or counted', () => {
  const one = fc.record({
    contract: fc.constantFrom('CLIENT-001', 'PROD-007'),
    rule: fc.constantFrom('a', 'b', 'c', 'd', 'e'),
    message: fc.constantFrom(undefined, undefined, 'x', 'y'),
  });
  fc.assert(
    fc.property(fc.array(one, { minLength: 1, maxLength: 30 }), (inOrder) => {
      const violations = inOrder.map((each, line) => violation(each.contract, line, `line ${line}`, each));
      const lines = linesOf(violations.toReversed());
      expect(lines[1]).toBe('line 0');
      expect(lines).toContain(
        `line ${Math.max(
          0,
          inOrder.findIndex(({ message }) => message),
        )}`,
      );
      const counts = lines.map((line) => (line.startsWith('line') ? 1 : Number(/^\d+/.exec(line) ?? 0)));
      expect(counts.reduce((sum, count) => sum + count)).toBe(inOrder.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ['one error in two calls', error(1, 'id 3fa9 refused'), error(2, 'id 77c0 refused', { contract: 'LIFE-002' }), true],
  ['two errors', error(1, 'no lz4'), error(1, 'no zstd'), false],
  ['two codes', error(1, 'error 6', { rule: 'r/other/6' }), error(1, 'error 8', { rule: 'r/other/8' }), false],
  ['other names', violation('PROD-003', 1, '"a" at t[0]@1'), violation('PROD-003', 9, '"b" at in[2]@40'), true],
  ['other words', violation('PROD-006', 1, 'value "a"'), violation('PROD-006', 1, 'key "a"'), false],
])('whether runs have one cause: %s', (_name, a, b, isOne) => {
  expect(causeOf({ violations: [a] }) === causeOf({ violations: [b] })).toBe(isOne);
});

const NOISE = Array(10).fill('INFO polling').join('\n');
const frames = (frame) => Array(10).fill(frame).join('\n');

test.each([
  [
    'Python',
    `Traceback (most recent call last):\n${frames('  File "a.py", line 1\n    f()')}\nKeyError: 'x'`,
    "KeyError: 'x'",
  ],
  ['Node', `TypeError: no\n${frames('    at f (a.js:1)')}\n\nNode.js v20.1.0`, 'TypeError: no'],
  [
    'Java',
    `java.lang.Error: no\n${frames('\tat A.f(A.java:1)')}\nCaused by: B\n\tat B.g(B.java:1)`,
    'java.lang.Error: no',
  ],
  ['Go', `panic: no\n\ngoroutine 1 [running]:\n${frames('main.f()\n\t/a.go:1')}`, 'panic: no'],
])('the error is found in a stack trace of %s amid a log', (_name, trace, named) => {
  const { lines, traces } = excerptStderr([NOISE, trace, NOISE, trace.replace(/no|'x'/, 'later'), NOISE].join('\n'));
  expect([lines.includes(named), lines.length, traces]).toEqual([true, 6, 2]);
});

test('a log with no stack trace gives its end', () => {
  expect(excerptStderr(`${NOISE}\nwaiting for a lock\n`)).toMatchObject({
    lines: { 5: 'waiting for a lock' },
    traces: 0,
  });
});
