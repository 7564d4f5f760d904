import { randomBytes } from 'node:crypto';
import semver from 'semver';
import { type FaultSupport, NO_FAULT_SUPPORT, type Route } from '../faults/support.ts';
import type { Ports } from './ports.ts';
import type { Security } from './security.ts';

export interface Listener {
  name: string;
  /** Whether it speaks the cluster's security mode. The others are plaintext. */
  secured: boolean;
  /** Whether only other nodes connect to it. */
  internal: boolean;
  port: number;
  /** The port of the relay that clients are sent to, in place of `port`. */
  front?: number;
}

/** A node is both a broker and a voter in the controller quorum. */
export interface NodeDescription {
  id: number;
  listeners: Listener[];
}

/** A cluster, whichever driver runs it. */
export interface ClusterDescription {
  id: string;
  version: string;
  security: Security;
  faultSupport: FaultSupport;
  nodes: NodeDescription[];
}

/** Every node has each of these. Settings, ports and Compose files all follow from this table. */
const LISTENERS = {
  CLIENT: { secured: true, internal: false },
  DIRECT: { secured: false, internal: false },
  BROKER: { secured: false, internal: true },
  CONTROLLER: { secured: false, internal: true },
};
/** A cluster with SASL also has this one, on which a login soon expires. */
const WITH_SASL = { EXPIRING: LISTENERS.CLIENT };
export type ListenerName = keyof typeof LISTENERS | keyof typeof WITH_SASL;

export function describeCluster(
  version: string,
  brokers: number,
  security: Security,
  ports: Ports,
  faultSupport = NO_FAULT_SUPPORT,
): ClusterDescription {
  // Numbered from 1, as some clients take node 0 to mean "none".
  const nodes = Array.from({ length: brokers }, (_, index) => ({
    id: index + 1,
    listeners: [
      ...Object.entries({ ...LISTENERS, ...(security.sasl && WITH_SASL) }).map(([name, kind]) => ({
        name,
        ...kind,
        port: ports.take(),
      })),
      // KRaft can't change what a listener advertises, so every route is there from the start.
      ...routeNames(faultSupport).map((name) => ({
        name,
        ...LISTENERS.CLIENT,
        port: ports.take(),
        front: ports.take(),
      })),
    ],
  }));
  return { id: randomKafkaId(), version, security, faultSupport, nodes };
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
  return `broker-${id}`;
}

export function hasShareGroups(version: string): boolean {
  return semver.gte(version, '4.1.0');
}

/**
 * Returns a random UUID in Kafka's base64 form. It never begins with a dash, which Kafka's tools would take for an
 * option.
 */
export function randomKafkaId(): string {
  return randomBytes(16).fill(0x4c, 0, 1).toString('base64url');
}
