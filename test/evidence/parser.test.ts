import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { parserOf } from '../../src/evidence/parser.ts';

const Inner = z.discriminatedUnion('event', [
  z.strictObject({ event: z.literal(['a', 'b']), n: z.int().default(7) }),
  z.strictObject({ event: z.literal('c'), n: z.int().transform(String) }),
]);
const Outer = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('nested'), inner: Inner }),
  z.strictObject({ kind: z.literal('refined'), inner: Inner }).refine(({ inner }) => inner.event !== 'a'),
  z.strictObject({ kind: z.literal('bare') }),
]);

test('it accepts what the schema accepts, and gives the same value', () => {
  const some = (fields) =>
    fc.oneof(fc.record(fields, { requiredKeys: [] }), fc.record(fields), fc.constantFrom(null, 1));
  const inner = some({ event: fc.constantFrom('a', 'b', 'c', 'd'), n: fc.constantFrom(1, 'x') });
  const values = fc.sample(some({ kind: fc.constantFrom('nested', 'refined', 'bare', 'other'), inner }), {
    seed: 5,
    numRuns: 2000,
  });
  expect(values.map((value) => parserOf(Outer)(value).data)).toEqual(
    values.map((value) => Outer.safeParse(value).data),
  );
  expect(new Set(values.map((value) => Outer.safeParse(value).data?.kind)).size).toBe(4);
  expect(parserOf(Outer)({ kind: 'nested', inner: { event: 'a' }, stray: 1 }).success).toBe(false);
});

test('a check on a whole union still applies to each of its variants', () => {
  const parse = parserOf(Inner.refine(({ n }) => n !== 0));
  expect([1, 0].map((n) => parse({ event: 'a', n }).success)).toEqual([true, false]);
});

test('a schema has one parser, which is not compiled again for each file', () => {
  expect(parserOf(Outer)).toBe(parserOf(Outer));
});

test('a line that is null is refused, and throws nothing', () => {
  expect([null, { kind: 'nested', inner: null }].map((value) => parserOf(Outer)(value).success)).toEqual([
    false,
    false,
  ]);
});
