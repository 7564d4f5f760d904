import type { FactOf, Query } from '../../formats/admin/facts.ts';
import type { TopicPartition } from '../../formats/values.ts';
import { sortIds } from './cluster.ts';
import { itemFor, keyOf } from './keys.ts';
import { partitionsIn, queryEveryTopic } from './topics.ts';
import type { Change, Description, FactKind } from './types.ts';

// Where a partition's replicas are, and which of them leads. The key is `{ topic, partition }`.

/** The replicas that a partition has once any move has ended, in their order. Null if there is no such partition. */
type ReplicasState = number[] | null;
type Move = Pick<FactOf<'replicas'>, 'replicas' | 'adding' | 'removing'>;

const CONTRACTS = {
  'ADMIN-109': 'A partition that is reported reassigned must be on its way to those replicas, and no other may move.',
  'ADMIN-110':
    'A list of reassignments must have each partition that is being moved, as the controller has it, and no other.',
  'ADMIN-111':
    'A partition whose election is reported must be led by its preferred replica, and no other leader may change.',
};
type Id = keyof typeof CONTRACTS;

export const replicas = {
  contracts: { 2: CONTRACTS },

  facts: {
    replicas: {
      isReplicated: true,
      stateOf: (fact) => (fact.replicas.length > 0 ? fact.replicas.filter((id) => !fact.removing.includes(id)) : null),
      show: (state) => (state ? `the replicas [${state}]` : 'no such partition'),
    } satisfies FactKind<'replicas', ReplicasState>,
    leader: {
      isReplicated: true,
      stateOf: ({ leader }) => leader,
      show: (state) => (state === null ? 'no such partition' : `the leader ${state}`),
    } satisfies FactKind<'leader', number | null>,
  },

  calls: {
    'admin.reassign_partitions': {
      contracts: { plain: 'ADMIN-109' },
      resources: ({ partitions }) => partitions.map(keyOf),
      lookups: queryEveryTopic,
      queries: ({ partitions }, _, lookedUp) => queriesOf('replicas', [...partitions, ...partitionsIn(lookedUp)]),
      effects: { replicas: ({ partitions }, fact) => itemFor(partitions, fact)?.replicas },
    } satisfies Change<'admin.reassign_partitions', Id>,

    'admin.list_reassignments': {
      contracts: { plain: 'ADMIN-110' },
      resources: () => [],
      queries: ({ partitions }) => queriesOf('replicas', partitions),
      claimed: ({ reassignments }, fact) => {
        const listed = itemFor(reassignments, fact);
        return listed ? sorted(listed) : null;
      },
      correct: (fact) => [fact.adding.length + fact.removing.length > 0 ? sorted(fact) : null],
      show: (move) =>
        move ? `on [${move.replicas}], adding [${move.adding}] and removing [${move.removing}]` : 'no move',
    } satisfies Description<'admin.list_reassignments', 'replicas', Move | null, Id>,

    'admin.elect_leaders': {
      contracts: { plain: 'ADMIN-111' },
      resources: ({ partitions }) => partitions.map(keyOf),
      lookups: queryEveryTopic,
      queries: ({ partitions }, _, lookedUp) => queriesOf('leader', [...partitions, ...partitionsIn(lookedUp)]),
      effects: { leader: ({ partitions }, fact) => (itemFor(partitions, fact) ? fact.preferred : undefined) },
    } satisfies Change<'admin.elect_leaders', Id>,
  },
};

function queriesOf(kind: 'replicas' | 'leader', partitions: TopicPartition[]): Query[] {
  return partitions.map(({ topic, partition }) => ({ kind, topic, partition }));
}

function sorted(move: Move): Move {
  return { replicas: sortIds(move.replicas), adding: sortIds(move.adding), removing: sortIds(move.removing) };
}
