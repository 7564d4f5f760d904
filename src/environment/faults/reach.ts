import { connect } from 'node:net';
import type { BootstrapFact } from '../../formats/faults/addresses.ts';

/** A server on loopback that reacts to nonsense at all does so within this many milliseconds. */
const SILENCE = 100;

/** Connects to an address on loopback, writes bytes that are no request, and says what came of it. */
export function reach(address: string): Promise<NonNullable<BootstrapFact['entries'][number]['found']>> {
  const [host, port] = address.split(':');
  return new Promise((resolve) => {
    let isConnected = false;
    const socket = connect({ host, port: Number(port) }, () => {
      isConnected = true;
      socket.setTimeout(SILENCE).write(Buffer.alloc(8, 0xff));
    });
    const settle = (found: Awaited<ReturnType<typeof reach>>): void => {
      resolve(found);
      socket.destroy();
    };
    const react = (): void => settle(isConnected ? 'answered' : 'refused');
    socket
      .on('error', react)
      .on('data', react)
      .on('close', react)
      .on('timeout', () => settle('silent'));
  });
}
