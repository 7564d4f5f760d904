import type { ReplicationTaps } from '../faults/replication.ts';
import { allNodes, type ClusterDescription, type Listener, type NodeDescription } from './description.ts';
import type { Nodes } from './driver.ts';
import { LOOPBACK } from './ports.ts';

/** What can be changed about the nodes of a cluster that was started for such changes. */
export class Layout {
  readonly replication: ReplicationTaps;
  private readonly description: ClusterDescription;
  private readonly nodes: Nodes;
  /** Each node's log since the cluster started. */
  private readonly logs: Map<number, () => Promise<string>>;

  constructor(description: ClusterDescription, nodes: Nodes, replication: ReplicationTaps, logs: Layout['logs']) {
    this.logs = logs;
    this.description = description;
    this.nodes = nodes;
    this.replication = replication;
  }

  /** The ID of the node that keeps the metadata. */
  get controller(): number {
    return this.description.controller?.id ?? 0;
  }

  /** Where clients reach a broker now, and where they will once it has moved. */
  addressesOf(id: number): { current: string; other: string } {
    const { port, otherPort } = this.clientListenerOf(id);
    return { current: `${LOOPBACK}:${port}`, other: `${LOOPBACK}:${otherPort}` };
  }

  /** Has a broker that is down take its other address from its next start. */
  async readdress(id: number): Promise<void> {
    const listener = this.clientListenerOf(id);
    [listener.port, listener.otherPort] = [listener.otherPort ?? listener.port, listener.port];
    await this.nodes.rewriteSettings?.(this.nodeOf(id));
  }

  /** Has a node that is down run the environment's version from its next start. */
  upgrade(id: number): void {
    this.nodes.upgrade?.(id);
  }

  /** The version of Kafka that a node announced when it last started. */
  async versionOf(id: number): Promise<string | null> {
    return [...((await this.logs.get(id)?.()) ?? '').matchAll(/Kafka version: (\S+)/g)].at(-1)?.[1] ?? null;
  }

  private nodeOf(id: number): NodeDescription {
    const node = allNodes(this.description).find((each) => each.id === id);
    if (!node) throw new Error(`The cluster has no node ${id}.`);
    return node;
  }

  private clientListenerOf(id: number): Listener {
    return this.nodeOf(id).listeners.find(({ name }) => name === 'CLIENT') as Listener;
  }
}
