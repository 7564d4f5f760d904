import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeJsonLine, jsonPieces, LazyList, PIECE_SIZE } from '../../src/system/json.ts';

function expectSameText(value) {
  expect([...jsonPieces(value)].join('')).toBe(`${JSON.stringify(value, null, 2)}\n`);
}

function expectSameLine(value) {
  expect(encodeJsonLine(value).toString()).toBe(`${JSON.stringify(value)}\n`);
}

test('the pieces add up to what JSON.stringify writes', () => {
  fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary' }), expectSameText), { seed: 1, numRuns: 500 });
  expectSameText({ absent: undefined, list: [undefined], empty: { absent: undefined }, date: new Date(0) });
});

test('a long list comes in small pieces, each of whole lines', () => {
  const value = { runs: Array.from({ length: 20_000 }, (_, attempt) => ({ attempt })) };
  const pieces = [...jsonPieces(value)];
  expect(pieces.filter((piece) => piece.length > PIECE_SIZE + 100 || !piece.endsWith('\n'))).toEqual([]);
  expectSameText(value);
});

test('a lazy list is written as a list, and its items are made only as they are written', () => {
  for (const items of [[], [1], [{ a: [] }, null]]) {
    const list = new LazyList(() => items);
    expect([...jsonPieces({ list, deep: [{ list }] })].join('')).toBe(
      `${JSON.stringify({ list: items, deep: [{ list: items }] }, null, 2)}\n`,
    );
  }
  let made = 0;
  const runs = new LazyList(function* () {
    while (made < 1_000_000) yield { attempt: made++ };
  });
  const [first] = jsonPieces({ runs });
  expect(first).toContain('"attempt": 0');
  expect(made).toBeLessThan(PIECE_SIZE / 10);
});

test('a line has the bytes that JSON.stringify writes', () => {
  fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary' }), expectSameLine), { seed: 1, numRuns: 500 });
  expectSameLine({ absent: undefined, list: [undefined, 'é'.repeat(PIECE_SIZE), 'x'], date: new Date(0) });
});
