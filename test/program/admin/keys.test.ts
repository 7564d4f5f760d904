import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { haveSameItems, isEqual } from '../../../src/program/admin/equality.ts';
import { covers, isSameQuery, keyOf, showKey } from '../../../src/program/admin/keys.ts';
import { at, committed, setting, topic } from './examples.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const keys = fc.record(
  { group: fc.constantFrom('g', 'h'), topic: fc.constantFrom('t', 'u'), partition: fc.nat(1) },
  { requiredKeys: [], noNullPrototype: true },
);

test("a fact's key has the fields that name its resource, and none of its state", () => {
  expect(keyOf(committed('5', 1))).toEqual({ group: 'group', topic: 't', partition: 1 });
  expect(keyOf({ kind: 'topics', topics: ['t'] })).toEqual({});
});

test.each([
  ['a topic covers its partition', { topic: 't' }, at(0), true],
  ['a partition does not cover its topic', at(0), { topic: 't' }, false],
  ['partition 0 does not cover partition 1', at(0), at(1), false],
  ["a topic covers a group's offset in it", { topic: 't' }, committed('1'), true],
  ['an item covers a fact, whatever else it holds', { topic: 't', partitions: 9 }, topic(1), true],
])('%s', (_name, whole, part, expected) => {
  expect(covers(whole, part)).toBe(expected);
});

test('two readings answer one query if their kind, their key and their setting are the same', () => {
  const others = [setting('2'), setting('1', 'segment.ms'), setting('1', 'retention.ms', 'u'), topic(1)];
  expect(others.map((other) => isSameQuery(setting('1'), other))).toEqual([true, false, false, false]);
});

test('a key is put into words', () => {
  expect([{}, at(0), { group: 'g' }, { group: 'g', ...at(1) }].map(showKey)).toEqual([
    '',
    't[0]',
    'group g',
    'group g t[1]',
  ]);
});

test('the words for a filter leave out the fields that match anything', () => {
  const filter = { topic: 't', pattern_type: null, principal: 'User:a', host: null };
  expect([{ broker: 2 }, { acl: filter }].map(showKey)).toEqual(['broker 2', 'acl (topic t, principal User:a)']);
});

test('two kinds of fact about one partition answer different queries', () => {
  expect(isSameQuery({ kind: 'leader', ...at(0) }, { kind: 'replicas', ...at(0) })).toBe(false);
});

test('two keys cover each other only if they are equal, and covering is transitive', () => {
  const property = fc.property(keys, keys, keys, (a, b, c) => {
    expect(covers(a, b) && covers(b, a)).toBe(isDeepStrictEqual(a, b));
    expect(covers(a, b) && covers(b, c) && !covers(a, c)).toBe(false);
  });
  fc.assert(property, SEEDED);
});

test("equality agrees with Node's on plain data", () => {
  const leaf = fc.constantFrom(null, 0, '0', 0n, 1n);
  const inner = fc.oneof(leaf, fc.array(leaf, { maxLength: 2 }));
  const data = fc.oneof(inner, fc.record({ a: inner, 0: leaf }, { requiredKeys: [], noNullPrototype: true }));
  const property = fc.property(data, data, (a, b) => {
    expect(isEqual(a, b)).toBe(isDeepStrictEqual(a, b));
    expect(isEqual(a, structuredClone(a))).toBe(true);
  });
  fc.assert(property, SEEDED);
});

test('lists have the same items in any order, and a repeated item counts', () => {
  const list = [at(0), at(0), at(1)];
  const others = [list.toReversed(), [at(0), at(1), at(1)], [at(0), at(1)], [...list, at(2)]];
  expect(others.map((other) => haveSameItems(list, other))).toEqual([true, false, false, false]);
});
