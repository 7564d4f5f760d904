import { describe, expect, test } from 'vitest';
import { damage } from '../../../src/environment/faults/adversary/damage.ts';
import { Interceptor, noteRealError } from '../../../src/environment/faults/adversary/interceptor.ts';
import { refuse } from '../../../src/environment/faults/adversary/refusals.ts';
import { valuesOf } from '../../../src/environment/faults/adversary/structs.ts';
import { TARGETS } from '../../../src/formats/faults/codes.ts';
import { DOCUMENTED_CODES, RETRIABLE_CODES } from '../../../src/kafka/codec/errors.generated.ts';
import { decodeRequest, decodeResponse, encodeRequest, encodeResponse } from '../../../src/kafka/codec/messages.ts';
import { APIS } from '../../../src/kafka/codec/tables.generated.ts';
import { decodeBatch, encodeBatch, splitBatches } from '../../../src/kafka/records/batch.ts';

const header = (api, version) => ({ api, version, correlationId: 7, clientId: 'c' });
const armed = (rule) => ({ fault: 'error', prolonged: new Map(), ...rule });
const codesIn = (reply) => ['errorCode', 'partitionErrorCode'].flatMap((name) => valuesOf(reply, name)).filter(Boolean);

/** A struct with two items in each list. */
function filled(fields) {
  const scalar = (type, index) => ({ string: `name-${index}`, int32: index })[type];
  const item = ({ type }, index) => (typeof type === 'string' ? scalar(type, index) : filled(type));
  return Object.fromEntries(
    fields.map((field) => {
      if (!field.array) return [field.name, item(field, 1)];
      return [field.name, [1, 2].map((index) => item(field, index)).filter((each) => each !== undefined)];
    }),
  );
}

test('only what brokers send each other is no target', () => {
  expect(Object.keys(APIS).filter((api) => !(api in TARGETS))).toEqual(['ReadShareGroupState', 'WriteTxnMarkers']);
});

test("each retriable error that Kafka's definitions list for an API can be given", () => {
  const missing = Object.entries(TARGETS).flatMap(([api, { before, after }]) =>
    (DOCUMENTED_CODES[api] ?? [])
      .filter((code) => RETRIABLE_CODES.has(code) && ![...before, ...after].includes(code))
      .map((code) => `${api} ${code}`),
  );
  expect(missing).toEqual([]);
});

test.each(Object.keys(TARGETS).filter((api) => api !== 'ApiVersions' && TARGETS[api].before.length > 0))(
  'a refusal of %s can be read, and has its code, in every version',
  (api) => {
    const [oldest, newest = oldest] = APIS[api].versions;
    // These replies have no place for the code before that version, and later versions of the last are for brokers only.
    const first = { Metadata: 13, DescribeLogDirs: 3, ElectLeaders: 1, Fetch: 7 }[api] ?? oldest;
    for (let version = first; version <= (api === 'AddPartitionsToTxn' ? 3 : newest); version++) {
      const request = decodeRequest(encodeRequest(header(api, version), filled(APIS[api].request)));
      for (const code of TARGETS[api].before) {
        const reply = decodeResponse(request, encodeResponse(request, refuse(request, code) ?? {}));
        expect([...new Set(codesIn(reply))], `v${version}`).toEqual([code]);
      }
    }
  },
);

describe('a request that is not forwarded', () => {
  const intercept = (api, version, body, rule, interceptor = new Interceptor()) => {
    const { request, answer } = interceptor.take(encodeRequest(header(api, version), body), rule && armed(rule));
    return { sent: decodeRequest(request), reply: answer && decodeResponse(header(api, version), answer) };
  };
  const PRODUCE = { acks: -1, topicData: [{ name: 't', partitionData: [{ index: 0 }, { index: 1 }] }] };

  test('is answered for each partition that it names, and the broker gets a harmless one under its ID', () => {
    const { sent, reply } = intercept('Produce', 9, PRODUCE, { code: 19 });
    expect(sent).toMatchObject({ api: 'ApiVersions', correlationId: 7, clientId: null });
    const partitionResponses = [0, 1].map((index) => ({ index, errorCode: 19, baseOffset: -1n }));
    expect(reply.responses).toMatchObject([{ name: 't', partitionResponses }]);
  });

  test.each([
    ['Heartbeat', 4, 25, { api: 'LeaveGroup', body: { groupId: 'g', members: [{ memberId: 'm' }] } }],
    ['ConsumerGroupHeartbeat', 1, 110, { api: 'ConsumerGroupHeartbeat', body: { memberId: 'm', memberEpoch: -1 } }],
  ])('%s v%i that is answered with %i really takes its member out of the group', (api, version, code, standIn) => {
    const { sent, reply } = intercept(api, version, { groupId: 'g', memberId: 'm', memberEpoch: 3 }, { code });
    expect([sent, reply]).toMatchObject([standIn, { errorCode: code }]);
  });

  test.each([
    ['Fetch', 12, 70, { sessionId: 9, sessionEpoch: -1, topics: [] }],
    ['Fetch', 12, 71, { sessionId: 9, sessionEpoch: 3, topics: [], maxWaitMs: 0 }],
    ['ShareFetch', 1, 122, { groupId: 'g', memberId: 'm', shareSessionEpoch: -1 }],
    ['ShareAcknowledge', 1, 122, { groupId: 'g', memberId: 'm', shareSessionEpoch: -1 }],
  ])('%s v%i that is answered with %i really loses its session', (api, version, code, body) => {
    const asked = { groupId: 'g', memberId: 'm', sessionId: 9, sessionEpoch: 3, shareSessionEpoch: 3, maxWaitMs: 500 };
    const { sent, reply } = intercept(api, version, asked, { code });
    expect([sent, reply]).toMatchObject([{ api, body }, { errorCode: code }]);
  });

  test.each([
    ['a code that is true after the work', 'Produce', 9, PRODUCE, 6],
    ['a send that wants no reply', 'Produce', 9, { ...PRODUCE, acks: 0 }, 19],
    [
      'a stale epoch for a commit that has none',
      'OffsetCommit',
      8,
      { memberId: 'm', topics: [{ partitions: [{}] }] },
      113,
    ],
    ['a fenced leader epoch for a fetch that has none', 'Fetch', 11, { topics: [{ partitions: [{}] }] }, 74],
    ['a lost session for a fetch that has none', 'Fetch', 11, { sessionEpoch: -1 }, 70],
  ])('is forwarded after all, with %s', (_name, api, version, body, code) => {
    expect(intercept(api, version, body, { code })).toMatchObject({ sent: { api, clientId: 'c' }, reply: undefined });
  });

  test.each([
    ['InitProducerId', 1, 16, { transactionalId: 'tx' }, { transactionalId: null }],
    ['InitProducerId', 1, 31, { transactionalId: null }, { transactionalId: 'tx' }],
    ['FindCoordinator', 2, 53, { keyType: 1 }, { keyType: 0 }],
    ['FindCoordinator', 2, 30, { keyType: 0 }, { keyType: 1 }],
    ['Produce', 9, 20, PRODUCE, { ...PRODUCE, acks: 1 }],
    ['Fetch', 11, 75, { topics: [{ partitions: [{ currentLeaderEpoch: 0 }] }] }, { topics: [{ partitions: [{}] }] }],
    ['OffsetCommit', 8, 27, { memberId: 'm' }, { memberId: '' }],
    ['ConsumerGroupHeartbeat', 1, 25, { memberId: 'm', memberEpoch: 3 }, { memberId: 'm', memberEpoch: 0 }],
    ['ShareGroupHeartbeat', 1, 25, { memberId: 'm', memberEpoch: 3 }, { memberId: 'm', memberEpoch: 0 }],
    ['ConsumerGroupHeartbeat', 1, 81, { memberEpoch: 0 }, { memberEpoch: 3 }],
  ])(
    '%s v%i is spared the code %i where Kafka could not give it, even after the work',
    (api, version, code, ...bodies) => {
      const frames = bodies.map((body) => encodeRequest(header(api, version), body));
      expect(frames.map((frame) => new Interceptor().isSpared(frame, armed({ code })))).toEqual([false, true]);
    },
  );

  test('is spared the code of an unknown topic if it asks for committed offsets', () => {
    const isSpared = (api) => new Interceptor().isSpared(encodeRequest(header(api, 7), {}), armed({ code: 3 }));
    expect(['OffsetFetch', 'OffsetCommit'].map(isSpared)).toEqual([true, false]);
  });

  test('is spared an error about sequence numbers if its batch is the first of its producer', async () => {
    const isSpared = async (baseSequence) => {
      const records = await encodeBatch({
        producerId: 1n,
        baseSequence,
        records: [{ key: null, value: null, headers: [], timestamp: 1n }],
      });
      const frame = encodeRequest(header('Produce', 9), { acks: -1, topicData: [{ partitionData: [{ records }] }] });
      return new Interceptor().isSpared(frame, armed({ code: 59 }));
    };
    expect(await Promise.all([0, 1].map(isSpared))).toEqual([true, false]);
  });

  test('is answered for its whole fetch session, though it names only what has changed', () => {
    const interceptor = new Interceptor();
    const partitions = [0, 1, 2].map((partition) => ({ partition, currentLeaderEpoch: 0 }));
    intercept('Fetch', 12, { sessionEpoch: 0, topics: [{ topic: 't', partitions }] }, undefined, interceptor);
    const next = { sessionId: 5, sessionEpoch: 1, forgottenTopicsData: [{ topic: 't', partitions: [1] }] };
    const { reply } = intercept('Fetch', 12, next, { code: 74 }, interceptor);
    expect([reply.sessionId, reply.errorCode, valuesOf(reply, 'partitionIndex'), codesIn(reply)]).toEqual([
      5,
      0,
      [0, 2],
      [74, 74],
    ]);
  });

  test('has only the one partition kept from the broker, if the fault names one', () => {
    const { sent } = intercept('Produce', 9, PRODUCE, { code: 19, partition: 1 });
    const [spared, hidden] = valuesOf(sent.body, 'index');
    const exchange = header('Produce', 9);
    const partitionResponses = [
      { index: spared, baseOffset: 4n },
      { index: hidden, errorCode: 3 },
    ];
    const { bytes } = damage(
      { fault: 'error', code: 19, partition: 1 },
      exchange,
      encodeResponse(exchange, { responses: [{ partitionResponses }] }),
      {},
    );
    expect(hidden).toBeGreaterThan(1_000_000);
    expect(decodeResponse(exchange, bytes.subarray(4)).responses[0].partitionResponses).toMatchObject([
      { index: 0, errorCode: 0, baseOffset: 4n },
      { index: 1, errorCode: 19, baseOffset: -1n },
    ]);
  });

  test("gets the broker's own error again under `prolong`, once the broker has given a retriable one", () => {
    const fault = armed({ fault: 'prolong', api: ['Heartbeat', 'JoinGroup', 'Produce'] });
    const exchange = header('Heartbeat', 4);
    const answerAfter = (errorCode) => {
      noteRealError(fault, exchange, encodeResponse(exchange, { errorCode }));
      return intercept('Heartbeat', 4, {}, fault).reply?.errorCode;
    };
    expect([0, 27, 16, 15].map(answerAfter)).toEqual([undefined, undefined, 16, 16]);
    expect([...fault.prolonged.keys()]).toEqual(['Heartbeat', 'JoinGroup']);
  });
});

describe('a reply that is rewritten', () => {
  const rewrite = (rule, api, version, body, topics = new Map()) => {
    const exchange = header(api, version);
    const reply = damage(rule, exchange, encodeResponse(exchange, body), { topics });
    return reply && decodeResponse(exchange, reply.bytes.subarray(4));
  };
  const topic = (name, ...leaders) => ({
    name,
    partitions: leaders.map((leaderId, partitionIndex) => ({ partitionIndex, leaderId, replicaNodes: [1, 2] })),
  });

  test('has its topics and partitions reversed, and not its replicas', () => {
    const reply = rewrite({ fault: 'reorder' }, 'Metadata', 9, { topics: [topic('a', 1), topic('b', 1, 2)] });
    expect(['name', 'partitionIndex', 'replicaNodes'].map((name) => valuesOf(reply, name).flat().join())).toEqual([
      'b,a',
      '1,0,0',
      '1,2,1,2,1,2',
    ]);
  });

  test('names an old leader, and is no hit while that still leads', () => {
    const stale = (leader) =>
      rewrite(
        { fault: 'stale_metadata' },
        'Metadata',
        9,
        { topics: [topic('a', leader), topic('b', 3)] },
        new Map([['a', topic('a', 1)]]),
      );
    expect([valuesOf(stale(2), 'leaderId'), stale(1)]).toEqual([[1, 3], undefined]);
  });

  test("has another signature at the end of a SCRAM login, and the login's other messages as they were", () => {
    const forged = (message) =>
      rewrite({ fault: 'forged_signature' }, 'SaslAuthenticate', 1, { authBytes: Buffer.from(message) })?.authBytes;
    expect([String(forged('v=AAAA')), forged('r=nonce,s=c2FsdA==,i=4096')]).toEqual(['v=AQEB', undefined]);
  });

  test('has the error of a whole OffsetFetch on each partition, in a version that has no other place for it', () => {
    const body = { topics: [{ name: 't', partitions: [{ partitionIndex: 0, committedOffset: 2n }] }] };
    const refused = (version) => rewrite({ fault: 'error', code: 14 }, 'OffsetFetch', version, body);
    expect(refused(1).topics[0].partitions).toMatchObject([{ errorCode: 14, committedOffset: -1n }]);
    expect(refused(2)).toMatchObject({ errorCode: 14, topics: [] });
  });

  test('offers lower versions, no API that is left with none, and no features', () => {
    const apiKeys = [0, 1, 3].map((apiKey) => ({ apiKey, minVersion: 4, maxVersion: 12 }));
    const reply = rewrite({ fault: 'narrow_versions', versions: { Produce: 7, Fetch: 3 } }, 'ApiVersions', 3, {
      apiKeys,
      finalizedFeatures: [{ name: 'f' }],
    });
    expect([reply.apiKeys.map(({ apiKey, maxVersion }) => [apiKey, maxVersion]), reply.finalizedFeatures]).toEqual([
      [
        [0, 7],
        [3, 12],
      ],
      [],
    ]);
  });

  test.each([
    ['bad_checksum', /its checksum is wrong/],
    ['bad_batch_length', /claims|bytes are due/],
    ['bad_record_count', /2147483647 items can't fit/],
    ['bad_record_length', /2147483647 bytes are due/],
  ])('has a batch with a %s', async (fault, complaint) => {
    const records = await encodeBatch({
      records: [{ key: null, value: Buffer.from('value'), headers: [], timestamp: 1n }],
    });
    const reply = rewrite({ fault }, 'Fetch', 12, { responses: [{ partitions: [{ records }] }] });
    expect(() => splitBatches(reply.responses[0].partitions[0].records).map(decodeBatch)).toThrow(complaint);
    expect(rewrite({ fault }, 'Fetch', 12, { responses: [{ partitions: [{ records: null }] }] })).toBeUndefined();
  });
});
