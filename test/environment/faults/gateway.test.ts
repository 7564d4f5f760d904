import { once } from 'node:events';
import { connect, createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { createAuthority } from '../../../src/environment/drivers/certificates.ts';
import { createGateway, GATEWAY_HOST } from '../../../src/environment/faults/gateway.ts';

const HOST = '127.0.0.1';
const authority = await createAuthority();
const ca = authority.certificate;

async function listen(server) {
  onTestFinished(() => void server.close());
  await once(server.listen(0, HOST), 'listening');
  return server.address().port;
}

/** Starts a gateway in front of a TLS server that echoes, sends a word through it, and gives what comes back. */
async function echoThrough(needsName, options) {
  const { certificate: cert, privateKey: key } = await authority.issueServer(HOST);
  const broker = await listen(createServer({ cert, key }, (socket) => socket.on('error', () => {}).pipe(socket)));
  const identity = { ...(await authority.issueServer(GATEWAY_HOST)), ca };
  const port = await listen(createGateway(identity, `${HOST}:${broker}`, needsName));
  const socket = connect({ host: HOST, port, ca, ...options });
  onTestFinished(() => void socket.destroy());
  socket.write('hello');
  return String(await once(socket, 'data'));
}

const anyName = { checkServerIdentity: () => undefined };

test.each([false, true])('a client that names the gateway reaches the broker, needsName: %s', async (needsName) => {
  expect(await echoThrough(needsName, { servername: GATEWAY_HOST })).toBe('hello');
});

test("the gateway's certificate is not valid for the brokers' address", async () => {
  await expect(echoThrough(false, {})).rejects.toMatchObject({ code: 'ERR_TLS_CERT_ALTNAME_INVALID' });
});

test('only a gateway that routes by name refuses a handshake that has no name, or another', async () => {
  expect(await echoThrough(false, anyName)).toBe('hello');
  await expect(echoThrough(true, anyName)).rejects.toThrow('handshake failure');
  await expect(echoThrough(true, { ...anyName, servername: 'other.invalid' })).rejects.toThrow('handshake failure');
});
