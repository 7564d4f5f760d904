import { LOOPBACK } from '../../environment/drivers/ports.ts';
import { RELAY_PROTOCOL } from '../../environment/faults/relay.ts';
import { RelayProcess } from '../../environment/faults/relay-process.ts';
import type { Route } from '../../environment/faults/support.ts';
import type { Rule } from '../../formats/faults/adversary.ts';
import type { Shaping } from '../../formats/faults/network.ts';
import type { RelayCommand, RelayEvent, RelayName } from '../../formats/faults/relay.ts';
import { routedClients } from '../../formats/faults/usage.ts';
import type { Connection } from '../../formats/protocol/client.ts';
import { DEFAULT_BOUND } from '../../formats/scenario.ts';
import { withDeadline } from '../../system/deadline.ts';
import type { RunContext } from '../context.ts';
import { Halt } from '../halt.ts';
import { recordOperation } from '../operations.ts';

interface Running {
  process: RelayProcess;
  /** Settles once its end is in the evidence. */
  recorded: Promise<void>;
}

interface ActiveFault {
  relay: RelayName;
  client: string;
  effect: Shaping | Rule;
  /** The request of each hit, where the adversary names one. */
  hits: (number | undefined)[];
}

/** The run's network proxy and protocol adversary. A client with faults of both kinds passes the proxy first. */
export class Relays {
  private readonly context: RunContext;
  private readonly routes: Map<string, Route>;
  private readonly running = new Map<RelayName, Running>();
  private readonly active = new Map<string, ActiveFault>();
  private readonly answered = new Set<number>();

  constructor(context: RunContext, routes: Map<string, Route>) {
    this.context = context;
    this.routes = routes;
  }

  async start(): Promise<void> {
    const proxied = routedClients(this.context.program.scenario, ['network']);
    const inner = await this.open(
      'protocol_adversary',
      routedClients(this.context.program.scenario, ['adversary']),
      (client, route) => (proxied.includes(client) ? route.map((link) => ({ ...link, front: 0 })) : route),
    );
    await this.open('network_proxy', proxied, (client, route) =>
      route.map(({ front, back }, index) => ({ front, back: inner[client]?.[index] ?? back })),
    );
  }

  /** Gives a connection as this client must use it: through its route, if it has one. */
  connectionOf(client: string, connection = this.context.cluster.connection): Connection {
    const bootstrap = this.routes.get(client)?.map(({ front }) => `${LOOPBACK}:${front}`);
    return bootstrap ? { ...connection, bootstrap } : connection;
  }

  isAimedAt(client: string): boolean {
    return [...this.active.values()].some((each) => each.client === client);
  }

  async begin(relay: RelayName, fault: string, client: string, effect: Shaping | Rule): Promise<void> {
    this.active.set(fault, { relay, client, effect, hits: [] });
    await this.ask(relay, { command: 'begin', fault, route: client, effect });
  }

  async cut(client: string): Promise<void> {
    await this.ask('network_proxy', { command: 'cut', route: client });
  }

  /** Waits until a fault has hit as many times as its step says. Returns false if the wait timed out. */
  awaitHits(fault: string, within: number): Promise<boolean> {
    const { effect, hits } = this.faultNamed(fault);
    const times = 'times' in effect && effect.times !== 'all' ? effect.times : 1;
    return this.context.until(() => hits.length >= times, within);
  }

  async end(fault: string, within: number): Promise<void> {
    const { relay, effect, hits } = this.faultNamed(fault);
    await this.ask(relay, { command: 'end', fault });
    this.active.delete(fault);
    // Wait for the replies to held requests, so that the next step sees their effects. A broker may close the
    // connection instead of replying, so a timeout is not an error.
    if ('fault' in effect && effect.fault === 'hold_request')
      await this.context.until(() => hits.every((request = -1) => this.answered.has(request)), within);
  }

  async ping(signal: AbortSignal): Promise<void> {
    await Promise.all([...this.running.values()].map(({ process }) => process.ask({ command: 'ping' }, signal)));
  }

  /** Ends the processes, and with them every fault and socket. One that doesn't stop when asked is killed. */
  async stop(signal: AbortSignal): Promise<void> {
    for (const { process, recorded } of [...this.running.values()].reverse()) {
      await process.ask({ command: 'stop' }, withDeadline(signal, DEFAULT_BOUND)).catch(() => process.kill());
      await recorded;
    }
  }

  /** Starts a relay if any client needs it, and gives the ports that it listens on. */
  private async open(
    relay: RelayName,
    clients: string[],
    linksOf: (client: string, route: Route) => Route,
  ): Promise<Record<string, number[]>> {
    if (clients.length === 0) return {};
    const { recorder } = this.context;
    const began = recorder.now();
    const lines: string[] = [];
    const process = await RelayProcess.start(relay, (event) => {
      lines.push(`${JSON.stringify(event)}\n`);
      this.receive(relay, event);
    });
    const recorded = process.ended.then((problem) => {
      const file = relay.replace('_', '-');
      recorder.file(`${file}.jsonl`, lines.join(''));
      recorder.file(`${file}.stderr.txt`, process.stderr);
      const ending = problem
        ? ({ outcome: 'failed', detail: `the process ${problem}` } as const)
        : ({ outcome: 'ok' } as const);
      recordOperation(recorder, { id: `${relay}.1`, name: relay, duration: recorder.now() - began, ...ending });
      if (problem) this.context.fail(new Halt());
    });
    this.running.set(relay, { process, recorded });
    const routes = Object.fromEntries(
      clients.map((client) => [client, linksOf(client, this.routes.get(client) ?? [])]),
    );
    const answer = await this.ask(relay, { command: 'open', protocol: RELAY_PROTOCOL, routes });
    if (answer?.event === 'opened' && answer.protocol === RELAY_PROTOCOL) return answer.ports;
    throw new Error(`the ${relay} does not speak protocol ${RELAY_PROTOCOL}`);
  }

  private receive(relay: RelayName, event: RelayEvent): void {
    const { recorder, session } = this.context;
    recorder.history({
      source: 'environment',
      kind: 'relay',
      relay,
      event: { ...event, frame: undefined } as RelayEvent,
    });
    if (event.event === 'hit') this.active.get(event.fault)?.hits.push(event.request);
    if (event.event === 'reply') this.answered.add(event.request);
    session.notifyWaiters();
  }

  private async ask(
    relay: RelayName,
    command: RelayCommand,
  ): Promise<Awaited<ReturnType<RelayProcess['ask']>> | undefined> {
    return this.running.get(relay)?.process.ask(command, withDeadline(this.context.signal, DEFAULT_BOUND));
  }

  private faultNamed(fault: string): ActiveFault {
    const active = this.active.get(fault);
    if (!active) throw new Error(`the fault ${fault} is not in force`);
    return active;
  }
}
