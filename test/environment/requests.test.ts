import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BrokerOutput } from '../../src/environment/drivers/output.ts';
import { readAnswer, readAsked } from '../../src/environment/requests/facts.ts';
import { RequestLog } from '../../src/environment/requests/log.ts';
import { MAX_LINES, RequestTally } from '../../src/environment/requests/tally.ts';
import { ClientRequest } from '../../src/formats/requests.ts';
import { random } from '../support/random.ts';
import { scratch } from '../support/scratch.ts';

function lineOf({
  clientId = 'run-p',
  name = 'PRODUCE',
  request = { acks: -1 },
  response = {},
  time = Date.now(),
  ...rest
} = {}) {
  const logged = { requestHeader: { clientId, requestApiKeyName: name }, request, response, totalTimeMs: 40, ...rest };
  return `${new Date(time).toISOString().slice(11, 23)} DEBUG logger - Completed request:${JSON.stringify(logged)}`;
}

function read(...lines) {
  const log = new RequestLog();
  const served = [];
  log.watch('run-', (request) => served.push(request));
  for (const line of lines) log.addLine(2, line);
  return served;
}

describe("a broker's log", () => {
  test("gives a run its own requests, and nobody else's", () => {
    const lines = [
      lineOf({ clientId: 'testlab' }),
      lineOf({ clientId: null }),
      lineOf({ response: { topics: [{ errorCode: 6 }] } }),
    ];
    const [request, ...others] = read(...lines);
    expect(request).toMatchObject({ client: 'run-p', broker: 2, api: 'Produce', asked: { acks: -1 }, errors: [6] });
    expect([Math.round(request.until - request.at), others]).toEqual([40, []]);
  });

  test('says who sent a request, and where sessions expire, whether its connection has outlived a session', () => {
    const now = Date.now();
    const line = (connection, ago, listener = 'EXPIRING') =>
      lineOf({ time: now - ago, connection, principal: 'User:testlab', listener });
    // The first line sets the difference between the clocks.
    const lines = [line('z', 0, 'CLIENT'), line('a', 9000), line('a', 6100), line('b', 5500), line('a', 5500)];
    const [usual, ...expiring] = read(...lines).map(({ login }) => login);
    expect(usual).toEqual({ user: 'testlab' });
    expect(expiring).toEqual([false, false, false, true].map((renewed) => ({ user: 'testlab', renewed })));
  });

  test('gives nothing of a login', () => {
    const served = read(
      lineOf({ name: 'SASL_AUTHENTICATE', request: { authBytes: 'hunter2' }, response: { authBytes: 'hunter2' } }),
    );
    expect(served).toMatchObject([{ api: 'SaslAuthenticate' }]);
    expect(JSON.stringify(served)).not.toContain('hunter2');
  });

  test.each([
    ['is cut short', lineOf().slice(0, -9)],
    ['lacks a field', lineOf({ request: {} })],
    ['has no time', lineOf().slice(13)],
  ])('keeps a line that %s by its name and its size', (_name, line) => {
    expect(read(line)).toEqual([
      {
        client: 'run-p',
        broker: 2,
        api: 'Produce',
        at: expect.any(Number),
        until: expect.any(Number),
        unparsed: line.length,
      },
    ]);
  });

  test.each([0, 5 * 3_600_000, -11 * 3_600_000])(
    'keeps the time between lines when its clock is %i ms ahead',
    (skew) => {
      const now = Date.now() + skew;
      const [recent, old] = read(lineOf({ time: now }), lineOf({ time: now - 60_000 }));
      expect(Math.round((recent.at - old.at) / 1000)).toBe(60);
    },
  );
});

describe('the facts of a request', () => {
  const acknowledging = (...acknowledgementBatches) => ({
    topics: [{ partitions: [{ partitionIndex: 1, acknowledgementBatches }] }],
  });

  test.each([
    ['InitProducerId', { transactionalId: null, transactionTimeoutMs: 2 ** 31 - 1 }, undefined],
    ['OffsetCommit', { generationIdOrMemberEpoch: 4 }, { generation: 4 }],
    ['TxnOffsetCommit', {}, { generation: -1 }],
    ['ConsumerGroupHeartbeat', { memberEpoch: 3, instanceId: null, rebalanceTimeoutMs: -1 }, { generation: 3 }],
    ['Fetch', { maxWaitMs: 5, topics: [] }, { max_wait: 5, isolation: 'read_uncommitted' }],
    ['Fetch', { maxWaitMs: 5, sessionEpoch: -1, topics: [] }, undefined],
    [
      'ShareAcknowledge',
      acknowledging({ firstOffset: 4, lastOffset: 6, acknowledgeTypes: [3, 1, 3] }),
      { rejected: ['1@4', '1@6'] },
    ],
    [
      'ShareAcknowledge',
      acknowledging({ firstOffset: 4, lastOffset: 5, acknowledgeTypes: [3] }),
      { rejected: ['1@4', '1@5'] },
    ],
    ['ShareAcknowledge', acknowledging({ firstOffset: 0, lastOffset: 2 ** 50, acknowledgeTypes: [1] }), undefined],
    ['constructor', {}, undefined],
  ])('of %s, %j', (api, request, asked) => expect(readAsked(api, request)).toEqual(asked));

  test('has each error code once, wherever it stands', () => {
    expect(
      readAnswer({ errorCode: 0, a: [{ errorCode: 29 }, { acknowledgeErrorCode: 6 }, { errorCode: 29, offset: 7 }] }),
    ).toEqual({ errors: [6, 29] });
  });
});

describe('a tally', () => {
  test.each([1, 2, 3, 4, 5])('counts every request, and hides no silence, with seed %i', (seed) => {
    const dice = random(seed);
    const tally = new RequestTally();
    const times = [];
    for (let at = 0; times.length < 2000; at += dice.chance(0.02) ? 1001 + dice.below(5000) : dice.below(300)) {
      tally.add({ client: 'c', broker: 1, api: dice.pick(['Fetch', 'Heartbeat']), at, until: at });
      times.push(at);
    }
    const lines = tally.lines().map((line) => ClientRequest.parse(line));
    expect(lines.reduce((sum, { count = 1 }) => sum + count, 0)).toBe(2000);
    const silences = times.flatMap((at, index) => (at - times[index - 1] > 1000 ? at - 1 : []));
    expect(silences.filter((time) => lines.some(({ at, until }) => at < time && time < until))).toEqual([]);
    expect(lines.length).toBeLessThan(400);
  });

  test('says when the first of several refusals was answered', () => {
    const tally = new RequestTally();
    const refusal = { client: 'p', broker: 1, api: 'Produce', errors: [6] };
    tally.add({ ...refusal, at: 0, until: 4000 });
    tally.add({ ...refusal, at: 4001, until: 4002 });
    tally.add({ ...refusal, at: 4003, until: 4004 });
    expect(tally.lines()).toEqual([{ ...refusal, at: 0, answered: 4000, last: 4003, until: 4004, count: 3 }]);
  });

  test('stays bounded under requests that all differ, and says that it has summarized them', () => {
    const tally = new RequestTally();
    for (let at = 0; at < 100_000; at++)
      tally.add({ client: `c${at}`, broker: 1, api: 'OffsetCommit', at, until: at, asked: { generation: at } });
    const lines = tally.lines();
    expect(lines.length).toBeLessThan(MAX_LINES * 1.1);
    expect(lines.reduce((sum, { count = 1 }) => sum + count, 0)).toBe(100_000);
    expect(lines.at(-1)).toMatchObject({ api: 'OffsetCommit', summarized: true });
  });
});

test("a broker's output is split into requests and its log, wherever a write or an emptying cuts it", () => {
  const directory = scratch({ 'server.log': '' });
  const [file, log] = ['output.log', 'server.log'].map((name) => join(directory, name));
  const requests = [];
  const output = new BrokerOutput(file, log, (line) => requests.push(line));
  const lines = Array.from({ length: 200 }, (_, index) =>
    index % 3 ? lineOf({ clientId: `密${index}` }) : `INFO é ${index}`,
  );
  const bytes = Buffer.from(`${lines.join('\n')}\n`);
  const dice = random(1);
  for (let start = 0, size = 0; start < bytes.length; start += size) {
    size = 1 + dice.below(200);
    appendFileSync(file, bytes.subarray(start, start + size));
    output[dice.pick(['read', 'read', 'empty'])]();
  }
  output.empty();
  output.close();
  expect(requests).toEqual(lines.filter((_, index) => index % 3));
  expect(readFileSync(log, 'utf8').split('\n').slice(0, -1)).toEqual(lines.filter((_, index) => index % 3 === 0));
  expect(statSync(file).size).toBe(0);
});
