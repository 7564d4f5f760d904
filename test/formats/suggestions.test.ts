import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unknownName } from '../../src/formats/issues.ts';
import { stepShapes } from '../../src/formats/scenario.ts';
import { findNearName } from '../../src/formats/suggestions.ts';
import { CONTRACTS } from '../../src/verifier/contracts.ts';

const FIELDS = Object.keys(stepShapes('consumer.open').args);
const SCENARIOS = ['producer/big', 'producer/headers.empty', 'producer/headers.null', 'producer/round-trip'];

test.each([
  ['isolaton', FIELDS, 'isolation'],
  ['sessionTimeout', FIELDS, 'session_timeout'],
  ['poll_interval', FIELDS, 'max_poll_interval'],
  ['timeout', FIELDS, undefined],
  ['assignor', Object.keys(stepShapes('producer.open').args), undefined],
  ['tow', ['one', 'two'], 'two'],
  ['three', ['one', 'two'], undefined],
  ['producer/round-trp', SCENARIOS, 'producer/round-trip'],
  ['round-trip', SCENARIOS, 'producer/round-trip'],
  ['producer/headrs', SCENARIOS, 'producer/headers.empty'],
  ['producer/foo', SCENARIOS, undefined],
  ['prod-3', Object.keys(CONTRACTS), 'PROD-003'],
  ['PROD-777', Object.keys(CONTRACTS), undefined],
])('the name that is near %s, if any', (typed, valid, near) => {
  expect(findNearName(typed, valid)).toBe(near);
});

test('a name with one letter missing is found', () => {
  const long = FIELDS.filter(({ length }) => length > 6);
  fc.assert(
    fc.property(fc.constantFrom(...long), fc.nat(), (name, number) => {
      const at = number % name.length;
      expect(findNearName(name.slice(0, at) + name.slice(at + 1), FIELDS)).toBe(name);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('where nothing is near, the valid names are listed if they are few', () => {
  expect(unknownName('cell', 'three', ['one', 'two'])).toBe('unknown cell "three": expected one, two');
  expect(unknownName('contract', 'nope', Object.keys(CONTRACTS))).toBe('unknown contract "nope"');
});
