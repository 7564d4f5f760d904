import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Link, RelayCommand, RelayEvent } from '../../formats/faults/relay.ts';
import { splitLines } from '../../system/lines.ts';
import { LOOPBACK } from '../drivers/ports.ts';

// What the proxy's process and the adversary's have in common. Both start for every run, so they load no schema.

export const RELAY_PROTOCOL = 1;

type Unnumbered = RelayEvent extends infer E ? (E extends unknown ? Omit<E, 'n'> : never) : never;
type Measures = Pick<Extract<RelayEvent, { event: 'ended' }>, 'flows' | 'closed'>;

/** What a relay does with one route's connections. */
export interface Route<Effect> {
  connect(client: Socket, broker: Socket): void;
  /** Begins a fault. The returned function ends it, and returns what was measured meanwhile. */
  begin(fault: string, effect: Effect): () => Measures;
}

let count = 0;
let hasStopped = false;

/** Writes an event to stdout, and returns its number. */
export function emit(event: Unnumbered): number {
  // Connections that `stop` has cut may still raise events as they close. Those are dropped.
  if (!hasStopped) process.stdout.write(`${JSON.stringify({ ...event, n: count })}\n`);
  hasStopped ||= event.event === 'stopped';
  return count++;
}

/** Runs the commands on stdin. A bad one throws, which ends the process and makes the run invalid. */
export async function serveRelay<Effect>(createRoute: (name: string) => Route<Effect>): Promise<void> {
  const routes = new Map<string, Served<Effect>>();
  const faults = new Map<string, { since: number; end(): Measures }>();
  const end = (fault: string, id?: number): void => {
    const { since, end } = lookUp(faults, fault);
    faults.delete(fault);
    emit({ event: 'ended', id, fault, ...end(), duration: Math.ceil(performance.now() - since) });
  };

  for await (const lines of splitLines(process.stdin)) {
    for (const line of lines) {
      const { id, ...request }: RelayCommand<Effect> & { id: number } = JSON.parse(line);
      if (request.command === 'open') {
        if (request.protocol !== RELAY_PROTOCOL) throw new Error(`This relay speaks protocol ${RELAY_PROTOCOL}.`);
        for (const [name, links] of Object.entries(request.routes))
          routes.set(name, await serve(createRoute(name), links));
        const ports = Object.fromEntries([...routes].map(([name, { ports }]) => [name, ports]));
        emit({ event: 'opened', id, protocol: RELAY_PROTOCOL, ports });
      } else if (request.command === 'begin') {
        const since = performance.now();
        faults.set(request.fault, {
          since,
          end: lookUp(routes, request.route).route.begin(request.fault, request.effect),
        });
        emit({ event: 'begun', id, fault: request.fault });
      } else if (request.command === 'end') end(request.fault, id);
      else if (request.command === 'cut')
        emit({ event: 'cut', id, route: request.route, connections: lookUp(routes, request.route).cut() });
      else if (request.command === 'ping') process.stdout.write(`${JSON.stringify({ event: 'pong', id })}\n`);
      else {
        // Connections are closed before the faults end, so that bytes which a fault still holds don't arrive after the
        // run.
        for (const each of routes.values()) each.close();
        for (const fault of [...faults.keys()]) end(fault);
        emit({ event: 'stopped', id });
        await new Promise((resolve) => process.stdout.write('', resolve));
        process.exit(0);
      }
    }
  }
  process.exit(1);
}

interface Served<Effect> {
  route: Route<Effect>;
  ports: number[];
  /** Resets every connection, and gives how many the client still had open. */
  cut(): number;
  close(): void;
}

async function serve<Effect>(route: Route<Effect>, links: Link[]): Promise<Served<Effect>> {
  const options = { noDelay: true, allowHalfOpen: true };
  const clients = new Set<Socket>();
  const brokers = new Set<Socket>();
  // A socket's error closes it, and a close is all that a relay needs to know.
  const track = (sockets: Set<Socket>, socket: Socket): Socket => {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  };
  const servers = links.map(({ front, back }) =>
    createServer(options, (client) =>
      route.connect(track(clients, client), track(brokers, connect({ ...options, host: LOOPBACK, port: back }))),
    ).listen(front, LOOPBACK),
  );
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const cut = (): number => {
    const live = [...clients].filter(({ readableEnded, writableEnded }) => !readableEnded && !writableEnded);
    for (const socket of live) socket.resetAndDestroy();
    for (const socket of [...clients, ...brokers]) socket.destroy();
    return live.length;
  };
  const close = (): void => {
    for (const server of servers) server.close();
    cut();
  };
  return { route, ports: servers.map((server) => (server.address() as AddressInfo).port), cut, close };
}

function lookUp<T>(items: Map<string, T>, name: string): T {
  const item = items.get(name);
  if (item === undefined) throw new Error(`This relay knows of no ${JSON.stringify(name)}.`);
  return item;
}
