import { randomInt } from 'node:crypto';
import { createServer, type Server } from 'node:net';
import { networkInterfaces } from 'node:os';
import { InvalidError } from '../../formats/errors.ts';

export const LOOPBACK = '127.0.0.1';
/** It has the brackets that it needs in front of a port. */
export const IPV6_LOOPBACK = '[::1]';

// These ports are below the range for outgoing connections, so that none is taken while its broker is down.
const FIRST_PORT = 20_000;
const BLOCKS = 190;
const BLOCK_SIZE = 64;

interface Block {
  lock: Server;
  free: number[];
}

export interface Ports {
  /** The next port of the reservation. */
  take(): number;
  release(): void;
}

/** Reserves at least `count` free loopback ports, in whole blocks. */
export async function reservePorts(count = 1): Promise<Ports> {
  const blocks: Block[] = [];
  const release = (): void => {
    for (const { lock } of blocks) lock.close();
  };
  try {
    while (blocks.flatMap((block) => block.free).length < count) blocks.push(await reserveBlock());
  } catch (error) {
    release();
    throw error;
  }
  const free = blocks.flatMap((block) => block.free);
  const { length } = free;
  const take = (): number => {
    const port = free.shift();
    if (port === undefined) throw new Error(`More ports were needed than the ${length} that were reserved.`);
    return port;
  };
  return { take, release };
}

/** A socket on a block's first port is its lock: the kernel gives it to one Testlab process only, and takes it back however that ends. */
async function reserveBlock(): Promise<Block> {
  const start = randomInt(BLOCKS);
  for (let tried = 0; tried < BLOCKS; tried++) {
    const first = FIRST_PORT + ((start + tried) % BLOCKS) * BLOCK_SIZE;
    const lock = await listen(first);
    if (!lock) continue;
    const free = Array.from({ length: BLOCK_SIZE - 1 }, (_, index) => first + 1 + index);
    if ((await Promise.all(free.map(isFree))).every(Boolean)) return { lock, free };
    lock.close();
  }
  throw new InvalidError(
    `Testlab can't listen on ${BLOCK_SIZE} ports in a row from ${LOOPBACK}:${FIRST_PORT} to ` +
      `${FIRST_PORT + BLOCKS * BLOCK_SIZE}. Check that the loopback interface is up, and what holds those ports.`,
  );
}

export function hasIpv6Loopback(): boolean {
  return Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ address }) => address === '::1'));
}

async function isFree(port: number): Promise<boolean> {
  const server = await listen(port);
  return server !== undefined && new Promise((resolve) => server.close(() => resolve(true)));
}

function listen(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.on('error', () => resolve(undefined)).listen(port, LOOPBACK, () => resolve(server));
  });
}
