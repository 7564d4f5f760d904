import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WireError } from '../../src/kafka/errors.ts';
import {
  advanceSequence,
  decodeBatch,
  encodeBatch,
  markerOutcome,
  splitBatches,
  stampBatch,
} from '../../src/kafka/records/batch.ts';
import { CODECS, compress, decompress } from '../../src/kafka/records/compression.ts';

const seed = 21;
const COMPRESSIONS = [...CODECS, 'snappy-raw'];
const buffers = fc.uint8Array().map((array) => Buffer.from(array));
const records = fc.record({
  timestamp: fc.bigInt(-1n, 2n ** 62n),
  key: fc.option(buffers),
  value: fc.option(buffers),
  headers: fc.array(fc.record({ key: fc.string({ unit: 'binary' }), value: fc.option(buffers) }), { maxLength: 3 }),
});
const record = { timestamp: 5n, key: null, value: Buffer.from('v'), headers: [] };

test.each(COMPRESSIONS)('a batch survives %s', async (codec) => {
  const fields = fc.record({
    baseOffset: fc.bigInt(0n, 2n ** 62n),
    producerId: fc.bigInt(-1n, 2n ** 62n),
    producerEpoch: fc.nat(32_767),
    baseSequence: fc.nat(),
    transactional: fc.boolean(),
    control: fc.boolean(),
  });
  const property = fc.asyncProperty(fields, fc.array(records, { minLength: 1 }), async (head, list) => {
    expect(decodeBatch(await encodeBatch({ ...head, codec, records: list }))).toMatchObject({
      ...head,
      codec: codec.replace('-raw', ''),
      lastOffset: head.baseOffset + BigInt(list.length - 1),
      records: list.map((each, index) => ({ ...each, offset: head.baseOffset + BigInt(index) })),
    });
  });
  await fc.assert(property, { seed, numRuns: 40 });
});

test.each(COMPRESSIONS.slice(1))('%s shrinks data of many blocks, and gives it back', async (codec) => {
  const data = Buffer.alloc(3_000_000, 'a line that repeats ');
  const packed = await compress(codec, data);
  expect(packed.length).toBeLessThan(data.length / 10);
  expect(decompress(codec.replace('-raw', ''), packed).equals(data)).toBe(true);
});

test('an LZ4 block whose last match would start too late is stored as it is', async () => {
  const data = Buffer.from(`wxyz${'a'.repeat(40)}-wxyz123456`);
  expect((await compress('lz4', data)).includes(data)).toBe(true);
});

test('a cut-off last batch is left out', async () => {
  const batch = await encodeBatch({ records: [record] });
  for (let cut = 0; cut < batch.length; cut++) {
    expect(splitBatches(Buffer.concat([batch, batch, batch.subarray(0, cut)]))).toEqual([batch, batch]);
  }
});

test('a change to any checksummed byte is noticed', async () => {
  const batch = await encodeBatch({ records: [record] });
  for (let at = 17; at < batch.length; at++) {
    const damaged = Buffer.from(batch);
    damaged[at] ^= 1;
    expect(() => decodeBatch(damaged)).toThrow('its checksum is wrong');
  }
});

test('a stamped batch keeps its gaps, and takes the append time', async () => {
  const batch = await encodeBatch({ records: [record, { ...record, offset: 4n }] });
  expect(decodeBatch(stampBatch(batch, { baseOffset: 10n, leaderEpoch: 2, appendTime: 99n }))).toMatchObject({
    leaderEpoch: 2,
    logAppendTime: true,
    records: [
      { offset: 10n, timestamp: 99n },
      { offset: 14n, timestamp: 99n },
    ],
  });
});

test('garbage is no batch', () => {
  fc.assert(
    fc.property(buffers, (garbage) => void expect(() => decodeBatch(garbage)).toThrow(WireError)),
    { seed },
  );
});

test('a snappy block that claims gigabytes is refused unread', () => {
  expect(() => decompress('snappy', Buffer.from('ffffffff0700', 'hex'))).toThrow('too big');
});

test('control records name their outcome, and sequences wrap', () => {
  const outcomes = [0, 1, 2].map((type) => markerOutcome({ ...record, key: Buffer.from([0, 0, 0, type]) }));
  expect(outcomes).toEqual(['abort', 'commit', null]);
  expect(advanceSequence(2 ** 31 - 1, 2)).toBe(1);
});
