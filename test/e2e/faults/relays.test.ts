import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { RelayProcess } from '../../../src/environment/faults/relay-process.ts';
import { TARGETS } from '../../../src/formats/faults/codes.ts';
import { shapingOf } from '../../../src/formats/faults/network.ts';
import { FrameSplitter, framed } from '../../../src/kafka/codec/frames.ts';
import { decodeResponse, encodeRequest, encodeResponse, peekRequest } from '../../../src/kafka/codec/messages.ts';
import { APIS } from '../../../src/kafka/codec/tables.generated.ts';
import { task } from '../../support/clusters.ts';

const PATIENT = { timeout: 60_000, interval: 5 };

/** A relay with the routes `a` and `b`, both in front of a server that `onConnection` plays. */
async function relayBefore(name, onConnection) {
  const server = createServer({ allowHalfOpen: true }, (socket) => onConnection(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const events = [];
  const relay = await RelayProcess.start(name, (event) => events.push(event));
  onTestFinished(() => void [relay.kill(), server.close()]);
  const ask = (command, fields) => relay.ask({ command, ...fields }, task.signal);
  const links = [{ front: 0, back: server.address().port }];
  const { ports } = await ask('open', { protocol: 1, routes: { a: links, b: links } });
  const dial = (route) =>
    connect({ host: '127.0.0.1', port: ports[route][0], allowHalfOpen: true }).on('error', () => {});
  const hit = () => vi.waitUntil(() => events.some(({ event }) => event === 'hit'), PATIENT);
  return { relay, ask, dial, events, hit };
}

describe('the proxy', () => {
  const echo = (socket) => socket.pipe(socket);

  test('keeps every stream whole and in order, whenever faults begin and end', async () => {
    const { ask, dial } = await relayBefore('network_proxy', echo);
    const direction = fc.constantFrom('both', 'client_to_broker', 'broker_to_client');
    const fault = fc.oneof(
      fc.record({ direction }),
      fc.record({ direction, by: fc.integer({ min: 1, max: 5 }) }),
      fc.record({ direction, rate: fc.integer({ min: 100, max: 100_000 }) }),
      fc.record({ size: fc.integer({ min: 1, max: 64 }) }),
    );
    const rounds = fc.array(fc.tuple(fault, fc.uint8Array({ minLength: 1, maxLength: 2000, size: 'max' })), {
      maxLength: 4,
    });
    const property = fc.asyncProperty(rounds, async (plan) => {
      const socket = dial('a');
      const echoed = buffer(socket);
      for (const [index, [args, bytes]] of plan.entries()) {
        await ask('begin', { fault: `f${index}`, route: 'a', effect: shapingOf(args) });
        socket.write(bytes);
      }
      socket.end();
      for (const index of plan.keys()) await ask('end', { fault: `f${index}` });
      expect(await echoed).toEqual(Buffer.concat(plan.map(([, bytes]) => bytes)));
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });

  test('holds and cuts one route, and leaves the other alone', async () => {
    const { ask, dial, hit } = await relayBefore('network_proxy', echo);
    const [held, free] = [dial('a'), dial('b')];
    await ask('begin', { fault: 'f', route: 'a', effect: shapingOf({ direction: 'both' }) });
    held.write('held');
    await hit();
    const reset = once(held, 'error');
    expect(await ask('cut', { route: 'a' })).toMatchObject({ connections: 1 });
    expect(await reset).toMatchObject([{ code: 'ECONNRESET' }]);
    expect(String(await buffer(free.end('free')))).toBe('free');
    expect((await ask('end', { fault: 'f' })).flows.client_to_broker).toMatchObject({ arrived: 4, forwarded: 0 });
  });

  test('delivers what it held for a connection that the client has closed', async () => {
    const landed = [];
    const { ask, dial, hit } = await relayBefore('network_proxy', (socket) => landed.push(buffer(socket)));
    await ask('begin', { fault: 'f', route: 'a', effect: shapingOf({ direction: 'both' }) });
    const socket = dial('a');
    socket.write('late', () => socket.destroy());
    await hit();
    await ask('end', { fault: 'f' });
    await vi.waitFor(() => expect(landed).toHaveLength(1), PATIENT);
    expect(String(await landed[0])).toBe('late');
  });

  test('refuses another version of its protocol', async () => {
    const relay = await RelayProcess.start('network_proxy', () => {});
    await expect(relay.ask({ command: 'open', protocol: 2, routes: {} }, task.signal)).rejects.toThrow(
      /speaks protocol 1/,
    );
  });
});

describe('the adversary', () => {
  const exchange = (correlationId, api = 'Heartbeat', version = 1) => ({ api, version, correlationId });
  const request = (...args) => framed(encodeRequest(exchange(...args), {}));
  const reply = (id, errorCode = 0) =>
    framed(encodeResponse(exchange(id), { throttleTimeMs: errorCode ? 0 : id, errorCode }));
  const partitions = [{}];
  const BODIES = {
    Metadata: { topics: [{ name: 't', partitions }] },
    Produce: { responses: [{ partitionResponses: partitions }] },
    Fetch: { responses: [{ partitions: [{ records: Buffer.from('records') }] }] },
    FindCoordinator: { coordinators: [{}] },
    SaslAuthenticate: { authBytes: Buffer.from('server-proof') },
    ...Object.fromEntries(
      ['ListOffsets', 'OffsetCommit', 'TxnOffsetCommit'].map((api) => [api, { topics: [{ partitions }] }]),
    ),
  };

  async function adversary() {
    const seen = [];
    const relay = await relayBefore('protocol_adversary', (socket) => {
      const splitter = new FrameSplitter();
      socket
        .on('end', () => socket.end())
        .on('data', (chunk) => {
          for (const header of splitter.push(chunk).map(peekRequest)) {
            const { api, correlationId } = header;
            const body = {
              throttleTimeMs: correlationId,
              ...BODIES[api],
              ...(api === 'OffsetFetch' && { groups: [{}] }),
            };
            seen.push(correlationId);
            socket.write(framed(encodeResponse(header, body)));
          }
        });
    });
    const arm = (rule) =>
      relay.ask('begin', { fault: 'f', route: 'a', effect: { api: ['Heartbeat'], nth: 1, times: 1, ...rule } });
    return { ...relay, seen, arm };
  }

  const withId = (frame, id) => Buffer.concat([frame.subarray(0, 4), Buffer.from(id, 'hex'), frame.subarray(8)]);
  test.each([
    ['disconnect_before_request', [1], []],
    ['drop_request', [1], []],
    ['hold_request', [1, 2], [reply(2)]],
    ['disconnect_after_request', [1, 2], []],
    ['disconnect_after_reply', [1, 2], [reply(2)]],
    ['drop_reply', [1, 2], []],
    ['stall', [1, 2], [reply(2)]],
    ['partial_frame', [1, 2], [reply(2).subarray(0, 9)]],
    ['wrong_correlation_id', [1, 2], [withId(reply(2), '40000002')]],
    ['stale_reply', [1, 2], [reply(1), reply(2)]],
    ['absurd_length', [1, 2], [Buffer.from('7fffffff', 'hex'), reply(2).subarray(4)]],
    ['error', [1, 2], [reply(2, 16)]],
  ])('%s, on the second request, shows the broker %j', async (fault, reached, delivered) => {
    const { ask, dial, seen, arm, hit, events } = await adversary();
    await arm({ fault, nth: 2, code: 16 });
    const socket = dial('a');
    const chunks = [];
    socket.on('data', (chunk) => chunks.push(chunk)).write(request(1));
    await once(socket, 'data');
    const ended = once(socket.end(request(2)), 'end');
    await hit();
    if (fault === 'hold_request') expect(seen).toEqual([1]);
    if (fault === 'stall') expect(events.filter(({ event }) => event === 'reply')).toHaveLength(1);
    await ask('end', { fault: 'f' });
    await ended;
    await ask('stop');
    const given = Buffer.concat([reply(1), ...delivered]);
    expect([seen, Buffer.concat(chunks)]).toEqual([reached, given]);
    const recorded = (kind) =>
      Buffer.concat(events.filter(({ event }) => event === kind).map(({ frame }) => Buffer.from(frame, 'base64')));
    expect([recorded('request'), recorded('reply')]).toEqual([Buffer.concat([request(1), request(2)]), given]);
  });

  test('can put each error in place of an answer, in every version of the API', async () => {
    const { ask, dial, arm } = await adversary();
    const socket = dial('a');
    const splitter = new FrameSplitter();
    // The adversary passes over a request to which Kafka could not give the code.
    const earning = { acks: -1, transactionalId: 'tx' };
    // A failed login closes the connection.
    const replaceable = Object.entries(TARGETS).filter(
      ([api, { after }]) => after.length > 0 && !api.startsWith('Sasl'),
    );
    for (const [
      api,
      {
        after: [code],
      },
    ] of replaceable) {
      await arm({ api: [api], fault: 'error', code, times: 'all' });
      const [oldest, newest = oldest] = APIS[api].versions;
      // The first version of OffsetFetch that is left has no code of its own.
      for (let version = api === 'OffsetFetch' ? 2 : oldest; version <= newest; version++) {
        socket.write(framed(encodeRequest(exchange(7, api, version), earning)));
        const [frame] = splitter.push((await once(socket, 'data'))[0]);
        const text = JSON.stringify(decodeResponse(exchange(7, api, version), frame), (_, value) =>
          typeof value === 'bigint' ? 0 : value,
        );
        expect(text, `${api} v${version}`).toContain(`"errorCode":${code}`);
        expect(frame.includes('records')).toBe(false);
      }
      await ask('end', { fault: 'f' });
    }
  });

  test('records no frame of a login', async () => {
    const { ask, dial, events } = await adversary();
    const login = framed(
      encodeRequest(exchange(1, 'SaslAuthenticate'), { authBytes: Buffer.from('\0user\0password') }),
    );
    expect(String(await buffer(dial('a').end(login)))).toContain('server-proof');
    await ask('stop');
    const exchanged = events.filter(({ event }) => event === 'request' || event === 'reply');
    expect(exchanged.map(({ size, frame }) => [size > 0, frame])).toEqual([
      [true, undefined],
      [true, undefined],
    ]);
  });
});
