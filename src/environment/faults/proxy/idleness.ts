import type { Socket } from 'node:net';
import { emit } from '../relay.ts';

/** How often the connections are looked at, in milliseconds. */
const INTERVAL = 50;

/** Closes the connections of one route that have been idle, while a fault asks for that. */
export class Idleness {
  /** When each connection last carried a byte, by the client's end of it. */
  private readonly lastUsed = new Map<Socket, number>();

  watch(client: Socket, broker: Socket): void {
    const use = (): void => void (this.lastUsed.has(client) && this.lastUsed.set(client, performance.now()));
    this.lastUsed.set(client, performance.now());
    for (const socket of [client, broker]) socket.on('data', use).on('end', () => this.lastUsed.delete(client));
    client.on('close', () => this.lastUsed.delete(client));
  }

  /** Begins a fault. The returned function ends it, and says how many connections it closed. */
  begin(fault: string, maxIdle: number): () => { closed: number } {
    let closed = 0;
    const timer = setInterval(() => {
      for (const [client, time] of this.lastUsed) {
        if (performance.now() - time < maxIdle) continue;
        this.lastUsed.delete(client);
        client.destroySoon();
        if (closed++ === 0) emit({ event: 'hit', fault });
      }
    }, INTERVAL);
    return () => {
      clearInterval(timer);
      return { closed };
    };
  }
}
