import { needsOf } from '../../catalog/needs.ts';
import type { Environment } from '../../formats/environment.ts';
import type { Link } from '../../formats/faults/relay.ts';
import { needsSeparateController, ROUTES, routedClients, runsAlone } from '../../formats/faults/usage.ts';
import { HOST_VARIANTS, type HostVariant } from '../../formats/protocol/client.ts';
import { placeSteps, type Scenario } from '../../formats/scenario.ts';

/** What a cluster must have from its start, for the faults of the scenarios that will run on it. */
export interface FaultSupport {
  /** How many spare listeners each broker has, which advertise a relay's port. */
  routes: number;
  /** An authorizer, and spare users. */
  policies: boolean;
  /** Short broker sessions, so that the controller soon notices a broker that has stopped, and a second address for each. */
  failover: boolean;
  /** A controller apart from the brokers, a spare broker, and a tap on each broker's replication. */
  changes?: boolean;
  /** What the cluster starts with, where that is older than its environment's version. */
  older?: Scenario['cluster'];
  /** The further addresses under which the brokers can be reached. */
  hosts?: HostVariant[];
}

export const NO_FAULT_SUPPORT: FaultSupport = { routes: 0, policies: false, failover: false };

/** The most routes that a cluster gets. Each is a listener on every broker, which makes starting slower. */
export function mostRoutes({ brokers }: Pick<Environment, 'brokers'>): number {
  return brokers > 1 ? 16 : 56;
}

/** Give it scenarios that have the same `layoutOf`, and how many of them go side by side. */
export function faultSupportFor(scenarios: Scenario[], width = 1): FaultSupport {
  const routes = scenarios.map((scenario) => routedClients(scenario).length);
  const isAlone = scenarios.some(runsAlone);
  const variants = scenarios.flatMap(({ steps }) =>
    placeSteps(steps).map(({ step }) => step.action === 'client.open' && step.args.connect_with),
  );
  return {
    routes: isAlone
      ? Math.max(...routes)
      : Math.min(
          Math.max(ROUTES, width),
          routes.reduce((sum, count) => sum + count, 0),
        ),
    policies: scenarios.some((scenario) => needsOf(scenario).features.includes('an authorizer')),
    failover: isAlone,
    changes: scenarios.some(needsSeparateController),
    older: scenarios[0]?.cluster,
    hosts: HOST_VARIANTS.filter((variant) => variants.includes(variant)),
  };
}

/** Scenarios for which this is the same can run on one cluster. */
export function layoutOf(scenario: Scenario): string {
  return JSON.stringify([runsAlone(scenario), needsSeparateController(scenario), scenario.cluster]);
}

/** One spare listener on every broker, in the order of the brokers. */
export type Route = Link[];

/** A pool of resources that a run holds exclusively while it lasts. Runs are served in the order that they asked. */
export class Pool<T> {
  private readonly size: number;
  private readonly free: T[];
  private readonly waiting: { count: number; give(items: T[]): void }[] = [];

  constructor(items: T[]) {
    this.size = items.length;
    this.free = [...items];
  }

  /**
   * Waits for `count` items and takes them together, so that two runs can't each hold a part of what the other needs.
   */
  async take(count: number): Promise<T[]> {
    if (count > this.size)
      throw new Error(`The cluster was started with ${this.size} of what a run needs ${count} of.`);
    if (count === 0) return [];
    return new Promise((give) => {
      this.waiting.push({ count, give });
      this.release([]);
    });
  }

  release(items: T[]): void {
    this.free.push(...items);
    for (let next = this.waiting[0]; next && next.count <= this.free.length; next = this.waiting[0]) {
      this.waiting.shift();
      next.give(this.free.splice(0, next.count));
    }
  }
}
