import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { KafkaClient } from '../../src/kafka/client.ts';
import { FrameSplitter, framed } from '../../src/kafka/codec/frames.ts';
import { decodeRequest, encodeResponse } from '../../src/kafka/codec/messages.ts';
import { ErrorCode, KafkaError, TransientError, WireError } from '../../src/kafka/errors.ts';
import { retry } from '../../src/kafka/retry.ts';

/** A server that offers Metadata up to version 5, and leaves each such request to `onMetadata`. */
async function listen(onMetadata) {
  const server = createServer((socket) => {
    const splitter = new FrameSplitter();
    socket
      .on('error', () => {})
      .on('data', (chunk) => {
        for (const request of splitter.push(chunk).map(decodeRequest)) {
          const reply = (body, exchange = request) => socket.write(framed(encodeResponse(exchange, body)));
          if (request.api === 'ApiVersions') reply({ apiKeys: [{ apiKey: 3, minVersion: 0, maxVersion: 5 }] });
          else onMetadata({ request, reply, socket });
        }
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

function clientOf(...bootstrap) {
  const kafka = new KafkaClient({ bootstrap });
  onTestFinished(() => kafka.close());
  return kafka;
}

test('the newest common version is used', async () => {
  const kafka = clientOf(await listen(({ request, reply }) => reply({ clusterId: `v${request.version}` })));
  expect((await kafka.metadata([])).clusterId).toBe('v5');
  expect((await kafka.metadata([], { maxVersion: 2 })).clusterId).toBe('v2');
  await expect(kafka.metadata([], { node: 4 })).rejects.toThrow('Broker 4 is not live');
});

test('a retry goes to another broker after one has hung up', async () => {
  let hangUps = 0;
  const failing = await listen(({ socket }) => socket.destroy(void hangUps++));
  const kafka = clientOf(failing, await listen(({ reply }) => reply({ clusterId: 'second' })));
  expect((await retry('ask', undefined, () => kafka.metadata([]))).clusterId).toBe('second');
  expect(hangUps).toBe(1);
});

test('an unanswered request ends at its timeout, its signal or the close', async () => {
  let onRequest = () => {};
  const kafka = clientOf(await listen(() => onRequest()));
  await expect(kafka.metadata([], { timeout: 20 })).rejects.toThrow('unanswered for 20 ms');
  const stop = new AbortController();
  onRequest = () => stop.abort(new Error('stopped'));
  await expect(kafka.metadata([], { signal: stop.signal })).rejects.toThrow('stopped');
  onRequest = () => kafka.close();
  await expect(kafka.metadata([])).rejects.toThrow('The Kafka client is closed');
  await expect(kafka.metadata([])).rejects.toThrow('The Kafka client is closed');
});

test.each([
  ['a reply to another request', ({ request, reply }) => reply({}, { ...request, correlationId: 99 })],
  ['an absurd length', ({ socket }) => socket.write(Buffer.from('7fffffff', 'hex'))],
])('%s is an error', async (_, misbehave) => {
  await expect(clientOf(await listen(misbehave)).metadata([])).rejects.toThrow(WireError);
});

test('retrying stops at a fatal code, and at its bound', async () => {
  const codes = [ErrorCode.NOT_COORDINATOR, ErrorCode.INVALID_CONFIG, ErrorCode.NOT_COORDINATOR];
  const refuse = () => Promise.reject(new KafkaError(codes.shift()));
  await expect(retry('ask', undefined, refuse)).rejects.toThrow('Could not ask: Kafka answered INVALID_CONFIG');
  const never = () => Promise.reject(new TransientError('not yet'));
  await expect(retry('ask', undefined, never, 20)).rejects.toThrow('Could not ask within 0.02 s: not yet');
});
