import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FrameSplitter, framed } from '../../src/kafka/codec/frames.ts';
import {
  decodeEmbedded,
  decodeRequest,
  decodeResponse,
  encodeEmbedded,
  encodeRequest,
  encodeResponse,
} from '../../src/kafka/codec/messages.ts';
import { covers, newestOf } from '../../src/kafka/codec/table.ts';
import { APIS, EMBEDDED } from '../../src/kafka/codec/tables.generated.ts';
import { ErrorCode, WireError } from '../../src/kafka/errors.ts';

const seed = 20;
const bytes = (constraints) => fc.uint8Array(constraints).map((array) => Buffer.from(array));
const signed = (bits) => fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 });
const SCALARS = {
  bool: fc.boolean(),
  int8: signed(8),
  int16: signed(16),
  int32: signed(32),
  uint16: fc.nat(65_535),
  int64: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  float64: fc.double({ noNaN: true }),
  uuid: bytes({ minLength: 16, maxLength: 16 }).map((buffer) => buffer.toString('base64url')),
  string: fc.string({ unit: 'binary', maxLength: 5 }),
  bytes: bytes({ maxLength: 5 }),
};
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const versionsOf = (table) =>
  Array.from({ length: newestOf(table) + 1 }, (_, version) => version).slice(table.versions[0]);

function structOf(fields, version) {
  const arbitraryOf = (field) => {
    const item = SCALARS[field.type] ?? structOf(field.type, version);
    const value = field.array ? fc.array(item, { maxLength: 2 }) : item;
    return covers(field.nullable, version) ? fc.option(value) : value;
  };
  const present = fields.filter((field) => covers(field.versions ?? [0], version));
  return fc.record(Object.fromEntries(present.map((field) => [field.name, arbitraryOf(field)])), {
    noNullPrototype: true,
  });
}

describe('round trips', () => {
  test.each(Object.keys(APIS))('%s, in every version', (api) => {
    for (const version of versionsOf(APIS[api])) {
      const header = { api, version, correlationId: 7, clientId: 'c' };
      const refusal = (body) => api === 'ApiVersions' && body.errorCode === ErrorCode.UNSUPPORTED_VERSION;
      const responses = structOf(APIS[api].response, version).filter((body) => !refusal(body));
      const property = fc.property(structOf(APIS[api].request, version), responses, (request, response) => {
        expect(decodeRequest(encodeRequest(header, request))).toMatchObject({ ...header, body: request });
        expect(decodeResponse(header, encodeResponse(header, response))).toMatchObject(response);
      });
      fc.assert(property, { seed, numRuns: 8 });
      expect(decodeRequest(encodeRequest(header, {})).api).toBe(api);
      expect(() => decodeResponse(header, encodeResponse(header, {}))).not.toThrow();
    }
  });

  test.each(Object.keys(EMBEDDED))('%s, in every version', (name) => {
    for (const version of versionsOf(EMBEDDED[name])) {
      const property = fc.property(structOf(EMBEDDED[name].fields, version), (body) => {
        expect(decodeEmbedded(name, encodeEmbedded(name, version, body))).toMatchObject(body);
      });
      fc.assert(property, { seed, numRuns: 20 });
    }
  });
});

describe('known bytes', () => {
  test('a flexible request has a rigid client ID, compact strings and empty tag sections', () => {
    const header = { api: 'ApiVersions', version: 3, correlationId: 1, clientId: 'c' };
    const frame = encodeRequest(header, { clientSoftwareName: 'ab', clientSoftwareVersion: '1' });
    expect(frame).toEqual(hex('0012 0003 00000001 0001 63 00  03 6162 02 31 00'));
  });

  test('a field that 4.0 removed is back in its place', () => {
    const topics = [{ name: 't', partitions: [{ partitionIndex: 1, committedOffset: 2n, commitTimestamp: 3n }] }];
    const frame = encodeRequest({ api: 'OffsetCommit', version: 1, correlationId: 0 }, { topics });
    expect(frame.subarray(-22)).toEqual(hex('00000001 0000000000000002 0000000000000003 0000'));
  });

  test('a refused ApiVersions request is answered in version 0', () => {
    const exchange = { api: 'ApiVersions', version: 4, correlationId: 1 };
    const body = { errorCode: ErrorCode.UNSUPPORTED_VERSION, apiKeys: [{ apiKey: 18, minVersion: 0, maxVersion: 3 }] };
    const frame = hex('00000001 0023 00000001 0012 0000 0003');
    expect(encodeResponse(exchange, body)).toEqual(frame);
    expect(decodeResponse(exchange, frame)).toMatchObject(body);
  });

  test('an unknown tag survives being read and written', () => {
    const exchange = { api: 'Heartbeat', version: 4, correlationId: 1 };
    const frame = hex('00000001 00 00000000 001b 01 63 02 beef');
    expect(encodeResponse(exchange, decodeResponse(exchange, frame))).toEqual(frame);
  });
});

describe('bad input', () => {
  test('any bytes are read, or refused with a WireError', () => {
    const exchanges = Object.keys(APIS).flatMap((api) =>
      versionsOf(APIS[api]).map((version) => ({ api, version, correlationId: 0 })),
    );
    const property = fc.property(fc.constantFrom(...exchanges), bytes({ size: 'medium' }), (exchange, garbage) => {
      const header = encodeRequest(exchange, {}).subarray(0, 10);
      for (const read of [
        () => decodeRequest(garbage),
        () => decodeRequest(Buffer.concat([header, garbage])),
        () => decodeResponse(exchange, Buffer.concat([Buffer.alloc(4), garbage])),
      ]) {
        try {
          read();
        } catch (error) {
          expect(error).toBeInstanceOf(WireError);
          expect(error.cause ?? error).toBeInstanceOf(WireError);
        }
      }
    });
    fc.assert(property, { seed, numRuns: 1000 });
  });

  test.each([
    ['00000001 7fffffff', "Metadata v0 response: 2147483647 items can't fit in 0 bytes"],
    ['00000002 00000000 00000000', 'it answers request 2, not 1'],
    ['00000001 ffffffff 00000000', 'brokers is null'],
    ['00000001 00000000 00000000 00', '1 bytes are left over'],
  ])('the response %s is refused', (frame, message) => {
    expect(() => decodeResponse({ api: 'Metadata', version: 0, correlationId: 1 }, hex(frame))).toThrow(message);
  });

  test('a value or a version that the protocol lacks is refused', () => {
    const header = { api: 'Produce', version: 3, correlationId: 0 };
    expect(() => encodeRequest(header, { acks: 70_000 })).toThrow(WireError);
    expect(() => encodeRequest(header, { topicData: null })).toThrow("topicData can't be null");
    expect(() => encodeRequest({ ...header, version: 99 }, {})).toThrow('the known versions are 0 to');
  });
});

describe('frames', () => {
  test('messages come out whole however the stream is sliced', () => {
    const property = fc.property(fc.array(bytes({})), fc.integer({ min: 1, max: 30 }), (messages, size) => {
      const stream = Buffer.concat(messages.map(framed));
      const splitter = new FrameSplitter();
      const read = [];
      for (let at = 0; at < stream.length; at += size) read.push(...splitter.push(stream.subarray(at, at + size)));
      expect(read).toEqual(messages);
    });
    fc.assert(property, { seed });
  });

  test.each(['7fffffff', 'ffffffff'])('the length %s is refused at once', (length) => {
    expect(() => new FrameSplitter().push(hex(length))).toThrow('A frame claims');
  });
});
