import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { LOOPBACK, type Ports, reservePorts } from '../../environment/drivers/ports.ts';
import { createGateway, GATEWAY_HOST } from '../../environment/faults/gateway.ts';
import { reach } from '../../environment/faults/reach.ts';
import { type BootstrapEntry, type BootstrapFact, isGateway } from '../../formats/faults/addresses.ts';
import type { RunContext } from '../context.ts';

/** Makes the bootstrap lists that a scenario chooses. Its dead, silent and gateway entries are on ports that the run has reserved. */
export class Addresses {
  private readonly context: RunContext;
  private ports?: Promise<Ports>;
  private readonly servers: Server[] = [];
  private readonly sockets: Socket[] = [];

  constructor(context: RunContext) {
    this.context = context;
  }

  /** Gives the addresses for a step's entries, and records what is at each. `brokers` is the list that has every broker. */
  async choose(step: string, wanted: BootstrapEntry[], brokers: string[]): Promise<string[]> {
    const entries: BootstrapFact['entries'] = [];
    for (const entry of wanted) {
      const address = typeof entry === 'number' ? brokers[entry - 1] : await this.addressOf(entry, brokers);
      if (address === undefined)
        throw new Error(`step ${step} names ${entry} in its bootstrap list, which the cluster lacks`);
      entries.push({ address, found: typeof entry === 'number' ? null : await reach(address) });
    }
    this.context.recorder.history({ source: 'environment', kind: 'bootstrap', step, entries });
    return entries.map(({ address }) => address);
  }

  async clear(): Promise<void> {
    for (const server of this.servers) server.close();
    for (const socket of this.sockets) socket.destroy();
    (await this.ports?.catch(() => undefined))?.release();
  }

  private async addressOf(entry: Exclude<BootstrapEntry, number>, [first]: string[]): Promise<string | undefined> {
    const { layout, gateway } = this.context.cluster;
    if (entry === 'new_address') return layout?.addressesOf(1).other;
    this.ports ??= reservePorts();
    const port = (await this.ports).take();
    if (isGateway(entry)) {
      if (!gateway || !first) return undefined;
      await this.listen(createGateway(gateway, first, entry === 'sni_gateway'), port);
      return `${GATEWAY_HOST}:${port}`;
    }
    // A silent entry reads, so that it sees a client's close. It has no use for a socket's errors.
    if (entry === 'silent')
      await this.listen(
        createServer((socket) => socket.on('error', () => {}).resume()),
        port,
      );
    return `${LOOPBACK}:${port}`;
  }

  private async listen(server: Server, port: number): Promise<void> {
    this.servers.push(server.on('connection', (socket) => this.sockets.push(socket)));
    await once(server.listen(port, LOOPBACK), 'listening');
  }
}
