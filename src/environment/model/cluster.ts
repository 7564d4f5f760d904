import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { messageOf } from '../../formats/errors.ts';
import { KafkaClient } from '../../kafka/client.ts';
import type { Cluster } from '../cluster.ts';
import { reservePorts } from '../drivers/ports.ts';
import { NO_FAULT_SUPPORT, Pool } from '../faults/support.ts';
import { RequestLog } from '../requests/log.ts';
import { serve } from './serve.ts';
import { Store } from './store.ts';

const LOG_LINES = 1000;

/** Starts the model broker: in this process, in memory, on loopback. It has no groups and no transactions. */
export async function startModelCluster({ routes: count } = NO_FAULT_SUPPORT): Promise<Cluster> {
  const started = performance.now();
  const store = new Store();
  const requests = new RequestLog();
  const sockets = new Set<Socket>();
  const log: { at: number; line: string }[] = [];
  const note = (error: unknown): void => {
    log.push({ at: performance.now(), line: `Closed a connection: ${messageOf(error)}\n` });
    if (log.length > LOG_LINES) log.shift();
  };
  const servers: Server[] = [];
  /** Gives the listener's port. It advertises `front` in place of that. */
  const listen = async (front?: number): Promise<number> => {
    const server = createServer({ noDelay: true }, (socket) => {
      sockets.add(socket);
      serve(socket, store, front ?? socket.localPort ?? 0, requests)
        .catch(note)
        .finally(() => sockets.delete(socket));
    });
    servers.push(server);
    await once(server.listen(0, store.broker.host), 'listening');
    return (server.address() as AddressInfo).port;
  };
  const bootstrap = [`${store.broker.host}:${await listen()}`];
  const ports = count > 0 ? await reservePorts(count) : undefined;
  const fronts = Array.from({ length: count }, () => ports?.take() ?? 0);
  const routes = await Promise.all(fronts.map(async (front) => [{ front, back: await listen(front) }]));
  const kafka = new KafkaClient({ bootstrap });
  const duration = Math.round(performance.now() - started);

  return {
    environment: { driver: 'model', kafka: null, brokers: 1, security: 'plaintext' },
    setup: null,
    connection: { bootstrap, tls: null, sasl: null },
    connections: {},
    variables: {},
    secrets: [],
    kafka,
    requests,
    routes: new Pool(routes),
    startup: [{ id: 'broker-1.start.1', name: 'Start the model broker', outcome: 'ok', duration }],
    probe: async (signal) => void (await kafka.metadata([], { signal })),
    markLogs() {
      const mark = performance.now();
      return async () => ({ 'broker-1.log': log.flatMap(({ at, line }) => (at >= mark ? [line] : [])).join('') });
    },
    async stop() {
      kafka.close();
      for (const socket of sockets) socket.destroy();
      ports?.release();
      await Promise.all(servers.map((server) => new Promise((resolve) => server.close(resolve))));
    },
  };
}
