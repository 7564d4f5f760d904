import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { STREAMS } from '../../src/evidence/recorder.ts';
import { readClues, readStderr } from '../../src/qualification/clues.ts';
import { SUBJECT } from '../evidence/forge.ts';
import { once } from '../support/once.ts';
import { scratch } from '../support/scratch.ts';
import { ANY, story } from '../verifier/story.ts';

const TRACE = 'Error: boom\n    at main (a.js:1:1)\n';

test.each([
  ['the first process', { 'adapter.other.stderr.txt': 'b', 'adapter.stderr.txt': 'a', 'adapter.two.stderr.txt': 'c' }],
  ['the one with a trace', { 'adapter.stderr.txt': 'a', 'adapter.two.stderr.txt': TRACE }, 'adapter.two.stderr.txt'],
  ['the first, if both have a trace', { 'adapter.other.stderr.txt': TRACE, 'adapter.stderr.txt': TRACE }],
  ['the adapter, whatever other files hold', { 'adapter.stderr.txt': 'a', 'witness.stderr.txt': TRACE }],
])('the stderr that is quoted is that of %s', (_name, files, file = 'adapter.stderr.txt') => {
  expect(basename(readStderr(scratch(files)).file)).toBe(file);
});

describe("a run's first error", () => {
  const error = { kind: 'other', code: 6, message: 'not the leader' };
  const history = once(
    () =>
      story({ capabilities: SUBJECT.capabilities })
        .producer()
        .send('early', { terminal: 'possibly_sent', error }, {}, ANY)
        .send('a')
        .evidence().history,
  );
  const errorLine = () => history().find(({ event }) => event?.error).seq;

  /** A violation that cites the lines at these distances from the error. */
  const citing = (distances, message) => () => ({
    contract: 'PROD-003',
    message,
    citations: distances.map((distance) => ({ location: `history:${errorLine() + distance}` })),
  });

  test.each([
    ['comes before the violation', [citing([1], 'another message')], true],
    ['comes after the violation', [citing([-1])], false],
    ['is cited by the violation', [citing([0, 1])], false],
    ['is cited by a later violation', [citing([1]), citing([0, 2])], false],
    ['has the message of the violation', [citing([1], error.message)], false],
    ['is in a run with no violation', [], false],
  ])('is a clue only if it adds something, and here it %s', (_name, violations, isClue) => {
    const lines = history().map((line) => `${JSON.stringify(line)}\n`);
    const directory = scratch({ [STREAMS.history]: lines.join('') });
    const { firstError } = readClues(directory, { violations: violations.map((make) => make()) });
    expect(firstError?.location).toBe(isClue ? `history:${errorLine()}` : undefined);
  });

  test('is absent where the client reported none', () => {
    const directory = scratch({ [STREAMS.history]: `${JSON.stringify(history()[0])}\n` });
    expect(readClues(directory, { violations: [citing([])()] })).toEqual({});
  });
});
