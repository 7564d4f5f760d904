import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';
import type { Listener } from '../drivers/description.ts';
import { LOOPBACK } from '../drivers/ports.ts';

/** A follower names itself in the client ID of each request, the first on a connection included. */
const FOLLOWER = /broker-(\d+)-fetcher-/;

/** Carries the traffic between a cluster's brokers, so that one broker's replication can be held up while it goes on serving. */
export class ReplicationTaps {
  private readonly servers: Server[] = [];
  /** Each connection from a broker, with that broker's ID if it fetches over it as a follower. */
  private readonly sockets = new Map<Socket, number | undefined>();
  /** For each follower that is held up, the writes that wait. */
  private readonly held = new Map<number, (() => void)[]>();

  /** Listens in front of each listener between brokers that has a port for that. */
  async listen(listeners: Listener[]): Promise<void> {
    for (const { internal, front, port } of listeners) {
      if (!internal || front === undefined) continue;
      const server = createServer({ noDelay: true }, (socket) => this.forward(socket, port)).unref();
      this.servers.push(server);
      await once(server.listen(front, LOOPBACK), 'listening');
    }
  }

  /** Keeps a broker's fetches from its leaders, until `release`. */
  hold(follower: number): void {
    this.held.set(follower, []);
  }

  release(follower: number): void {
    const writes = this.held.get(follower) ?? [];
    this.held.delete(follower);
    for (const write of writes) write();
  }

  close(): void {
    for (const server of this.servers) server.close();
    for (const socket of this.sockets.keys()) socket.destroy();
  }

  private forward(from: Socket, port: number): void {
    const to = connect({ host: LOOPBACK, port, noDelay: true });
    const close = (): void => {
      this.sockets.delete(from);
      from.destroy();
      to.destroy();
    };
    // A socket's error closes it, and a close is all that matters here.
    for (const socket of [from, to]) socket.unref().on('error', close).on('close', close);
    this.sockets.set(from, undefined);
    to.pipe(from);
    from.once('data', (bytes: Buffer) =>
      this.sockets.set(from, Number(FOLLOWER.exec(bytes.toString('latin1', 0, 64))?.[1])),
    );
    from.on('data', (bytes: Buffer) => {
      const waiting = this.held.get(this.sockets.get(from) ?? 0);
      if (waiting) waiting.push(() => to.write(bytes));
      else to.write(bytes);
    });
  }
}
