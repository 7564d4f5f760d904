import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from '../../src/system/lines.ts';

test('lines come out whole wherever the chunks are cut, even inside a character', async () => {
  const line = fc.string({ unit: 'binary' }).filter((text) => !text.includes('\n'));
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
      const bytes = Buffer.from(lines.map((each) => `${each}\n`).join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
      );
      const read = [];
      for await (const batch of splitLines(Readable.from(chunks))) read.push(...batch);
      expect(read).toEqual(lines);
    }),
    { seed: 1 },
  );
});
