import { randomBytes } from 'node:crypto';
import { hasFeatureIn } from '../../formats/features.ts';
import type { HostVariant } from '../../formats/protocol/client.ts';
import { type FaultSupport, NO_FAULT_SUPPORT, type Route } from '../faults/support.ts';
import { IPV6_LOOPBACK, type Ports } from './ports.ts';
import type { Security } from './security.ts';

export interface Listener {
  name: string;
  /** Whether it speaks the cluster's security mode. The others are plaintext. */
  secured: boolean;
  /** Whether only other nodes connect to it. */
  internal: boolean;
  port: number;
  /** The port of the relay that connections are sent to, in place of `port`. */
  front?: number;
  /** The host that it advertises, where that is not the usual one. */
  host?: string;
  /** The port that it takes when its broker comes back at another address. */
  otherPort?: number;
}

export interface NodeDescription {
  id: number;
  /** A `combined` node is both a broker and a voter in the controller quorum. */
  role: 'combined' | 'broker' | 'controller' | 'zookeeper';
  listeners: Listener[];
}

/** A cluster, whichever driver runs it. */
export interface ClusterDescription {
  id: string;
  version: string;
  security: Security;
  faultSupport: FaultSupport;
  /** The brokers that it starts with. */
  nodes: NodeDescription[];
  /** The one controller, or ZooKeeper, where the brokers don't keep the metadata themselves. */
  controller?: NodeDescription;
  /** A broker that runs only once a scenario has it join. */
  spare?: NodeDescription;
}

/** Every broker has each of these. Settings, ports and Compose files all follow from these tables. */
const LISTENERS = {
  CLIENT: { secured: true, internal: false },
  DIRECT: { secured: false, internal: false },
  BROKER: { secured: false, internal: true },
};
const OF_CONTROLLERS = { CONTROLLER: LISTENERS.BROKER };
/** A cluster with SASL also has this one, on which a login soon expires. */
const WITH_SASL = { EXPIRING: LISTENERS.CLIENT };
/** The listener for each further address under which a cluster can be reached. */
export const HOST_LISTENERS = {
  host_name: { name: 'NAMED', host: 'localhost' },
  ipv6: { name: 'IPV6', host: IPV6_LOOPBACK },
} as const satisfies Record<HostVariant, Pick<Listener, 'name' | 'host'>>;
export type ListenerName =
  keyof (typeof LISTENERS & typeof OF_CONTROLLERS & typeof WITH_SASL) | (typeof HOST_LISTENERS)[HostVariant]['name'];

const SERVICE_IDS = { controller: 100, zookeeper: 101 };

export function describeCluster(
  version: string,
  brokers: number,
  security: Security,
  ports: Pick<Ports, 'take'>,
  faultSupport = NO_FAULT_SUPPORT,
): ClusterDescription {
  const { changes, failover, hosts = [] } = faultSupport;
  const service = usesZooKeeper(version) ? 'zookeeper' : changes && 'controller';
  const withPorts = (table: Record<string, Pick<Listener, 'secured' | 'internal'>>): Listener[] =>
    Object.entries(table).map(([name, kind]) => ({
      name,
      ...kind,
      port: ports.take(),
      ...(changes && name === 'BROKER' && { front: ports.take() }),
      ...(failover && name === 'CLIENT' && { otherPort: ports.take() }),
    }));
  const broker = (id: number, routes: string[]): NodeDescription => ({
    id,
    role: service ? 'broker' : 'combined',
    listeners: [
      ...withPorts({ ...LISTENERS, ...(!service && OF_CONTROLLERS), ...(security.sasl && WITH_SASL) }),
      ...hosts.map((variant) => ({ ...LISTENERS.CLIENT, ...HOST_LISTENERS[variant], port: ports.take() })),
      // KRaft can't change what a running broker advertises, so every route is there from the start.
      ...routes.map((name) => ({ name, ...LISTENERS.CLIENT, port: ports.take(), front: ports.take() })),
    ],
  });
  return {
    id: randomKafkaId(),
    version,
    security,
    faultSupport,
    // Numbered from 1, as some clients take node 0 to mean "none".
    nodes: Array.from({ length: brokers }, (_, index) => broker(index + 1, routeNames(faultSupport))),
    ...(service && { controller: { id: SERVICE_IDS[service], role: service, listeners: withPorts(OF_CONTROLLERS) } }),
    ...(changes && { spare: broker(brokers + 1, []) }),
  };
}

/** How many ports `describeCluster` takes for such a cluster. */
export function countPorts(version: string, brokers: number, security: Security, faultSupport: FaultSupport): number {
  let count = 0;
  describeCluster(version, brokers, security, { take: () => ++count }, faultSupport);
  return count;
}

/** Every process that the cluster may run. */
export function allNodes({ nodes, controller, spare }: ClusterDescription): NodeDescription[] {
  return [...nodes, controller, spare].filter((node) => node !== undefined);
}

export function routesOf({ faultSupport, nodes }: ClusterDescription): Route[] {
  const listeners = nodes.flatMap((node) => node.listeners);
  return routeNames(faultSupport).map((route) =>
    listeners.flatMap(({ name, front = 0, port }) => (name === route ? [{ front, back: port }] : [])),
  );
}

function routeNames({ routes }: FaultSupport): string[] {
  return Array.from({ length: routes }, (_, index) => `ROUTE${index + 1}`);
}

export function portOf(node: NodeDescription, name: ListenerName): number {
  const listener = node.listeners.find((each) => each.name === name);
  if (!listener) throw new Error(`Node ${node.id} has no ${name} listener.`);
  return listener.port;
}

/** What a node is called in operations, log files and Compose files. */
export function nodeName(id: number): string {
  return Object.entries(SERVICE_IDS).find(([, serviceId]) => serviceId === id)?.[0] ?? `broker-${id}`;
}

export function hasShareGroups({
  version,
  faultSupport,
}: Pick<ClusterDescription, 'version' | 'faultSupport'>): boolean {
  return hasFeatureIn(faultSupport.older?.feature_levels ?? version, 'share groups');
}

export function usesZooKeeper(version: string): boolean {
  return !hasFeatureIn(version, 'KRaft');
}

/**
 * Returns a random UUID in Kafka's base64 form. It never begins with a dash, which Kafka's tools would take for an
 * option.
 */
export function randomKafkaId(): string {
  return randomBytes(16).fill(0x4c, 0, 1).toString('base64url');
}
