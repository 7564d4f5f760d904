import type { FactOf } from '../../formats/admin/facts.ts';
import type { Description, FactKind, WireQuery } from './types.ts';

// The cluster itself: its ID and its live brokers.

/** Kafka's own way to say that the controller is not known. */
const NO_CONTROLLER = -1;

export interface ClusterState {
  id: string | null;
  brokers: number[];
  /** A controller that the client named and that is none of its brokers. Kafka names a live broker at random. */
  unknownController?: number;
}

const CONTRACTS = {
  'ADMIN-008':
    "The cluster's description must give its ID and its live brokers, and any controller must be one of them.",
};
type Id = keyof typeof CONTRACTS;

export const cluster = {
  contracts: { 1: CONTRACTS },

  facts: {
    cluster: { isReplicated: false, stateOf, show } satisfies FactKind<'cluster', ClusterState>,
  },

  wire: {
    cluster: {
      api: 'Metadata',
      request: () => ({ topics: [] }),
      toFact: ({ clusterId, brokers }) => ({
        kind: 'cluster',
        cluster_id: clusterId,
        brokers: sortIds(brokers.map(({ nodeId }) => nodeId)),
      }),
    } satisfies WireQuery<'cluster', 'Metadata', { clusterId: string | null; brokers: { nodeId: number }[] }>,
  },

  calls: {
    'admin.describe_cluster': {
      contracts: { plain: 'ADMIN-008' },
      resources: () => [],
      queries: () => [{ kind: 'cluster' }],
      claimed: ({ cluster_id, brokers, controller }) => ({
        id: cluster_id,
        brokers: sortIds(brokers),
        unknownController:
          controller == null || [NO_CONTROLLER, ...brokers].includes(controller) ? undefined : controller,
      }),
      correct: (fact) => [stateOf(fact)],
      show,
    } satisfies Description<'admin.describe_cluster', 'cluster', ClusterState, Id>,
  },
};

export function sortIds(brokers: number[]): number[] {
  return brokers.toSorted((a, b) => a - b);
}

function stateOf({ cluster_id, brokers }: FactOf<'cluster'>): ClusterState {
  return { id: cluster_id, brokers: sortIds(brokers) };
}

function show({ id, brokers, unknownController }: ClusterState): string {
  const controller = unknownController === undefined ? '' : ` and the controller ${unknownController}`;
  return `the cluster ${id} with the brokers [${brokers}]${controller}`;
}
