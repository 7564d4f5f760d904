import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeBlock, escapeMarkdown } from '../../src/report/markdown.ts';
import { describeRun, plain, shellWord } from '../../src/report/text.ts';

const HOSTILE = [
  '\u001b[2J',
  '\n::error::x',
  '##[error]',
  '<script>',
  '`',
  '```',
  '|',
  "'; touch x #",
  '$(id)',
  '[a](b)',
  '\r',
  ' ',
];
const hostileText = fc.array(fc.oneof(fc.constantFrom(...HOSTILE), fc.string())).map((parts) => parts.join(''));
const SEEDED = { seed: 1, numRuns: 200 };

test("a failure shows the client's claim beside the broker's fact", () => {
  const citations = [
    { subject: 'send "s7"', text: 'the client said: acknowledged at orders[0]@1', location: 'history:31' },
    { subject: 'orders[0]@1', text: 'the broker holds: send "s2"', location: 'broker-observation:1' },
  ];
  const run = {
    scenario: 'producer/x',
    status: 'failed',
    violations: Array(3).fill({ contract: 'PROD-003', citations }),
    omitted: { 'PROD-003': 16 },
  };
  const environment = { driver: 'native', kafka: '4.3.1', brokers: 1, security: 'plaintext' };
  expect(describeRun(run, { id: 'mine', package: { version: '1.0.0' } }, environment, 'again').split('\n')).toEqual([
    '✗ producer/x   mine 1.0.0 on Kafka 4.3.1',
    '  PROD-003  An acknowledged send must be in the log.',
    '    send "s7"    the client said: acknowledged at orders[0]@1     history:31',
    '    orders[0]@1  the broker holds: send "s2"                      broker-observation:1',
    '    18 more like this',
    '  Reproduce: again',
  ]);
});

test('text stays text on a terminal, in a CI log and in Markdown', () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      expect(plain(text)).not.toMatch(/\p{Cc}|##\[|^\s*::/u);
      // CommonMark gives no meaning to an underscore between two letters or digits.
      expect(escapeMarkdown(text).replace(/&#\d+;|(?<=[^\W_])_(?=[^\W_])/g, '')).not.toMatch(/[<>`|[\]*_&]/);
      expect(text).not.toContain(/^`+/.exec(codeBlock(text))[0]);
    }),
    SEEDED,
  );
});

test('only an underscore inside a word is left as it is in Markdown', () => {
  expect(escapeMarkdown('invalid_state _a_ a__b')).toBe('invalid_state &#95;a&#95; a&#95;&#95;b');
});

test('text stays one word in a shell', () => {
  const words = fc.sample(hostileText, SEEDED);
  expect(execaSync('sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`]).stdout.split('\0')).toEqual([
    ...words,
    '',
  ]);
});
