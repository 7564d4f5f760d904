// A TLS gateway, as a hosted cluster has for its bootstrap address. It has a name and a certificate that the brokers lack.
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { connect, createSecureContext, createServer, type Server } from 'node:tls';
import type { Identity } from '../drivers/certificates.ts';

export const GATEWAY_HOST = 'localhost';

/** Makes a server that leads to a broker. If it needs the name, it has no certificate for a handshake without SNI. */
export function createGateway(
  { certificate: cert, privateKey: key, ca }: Identity & { ca: string },
  broker: string,
  needsName: boolean,
): Server {
  const [host, port] = broker.split(':');
  const lead = (client: Socket): void => {
    // Either side's error closes both, which is all that a gateway does about it.
    pipeline(client, connect({ host, port: Number(port), ca }), client, () => {});
  };
  if (!needsName) return createServer({ cert, key }, lead);
  const context = createSecureContext({ cert, key });
  return createServer({ SNICallback: (name, done) => done(null, name === GATEWAY_HOST ? context : undefined) }, lead);
}
