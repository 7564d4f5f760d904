import type { FactOf, Query } from '../../formats/admin/facts.ts';
import type { Resource } from '../../formats/admin/resources.ts';
import type { TopicPartition } from '../../formats/values.ts';
import { itemFor } from './keys.ts';
import { partitionsIn, queryEveryTopic } from './topics.ts';
import type { Change, Description, FactKind } from './types.ts';

// The committed offsets of groups. The key is `{ group, topic, partition }`.

/** Null if the group has no offset in that partition. */
type OffsetState = bigint | null;

const CONTRACTS = {
  'ADMIN-006': "A group's committed offset in one partition must be the broker's.",
  'ADMIN-011': "An offset that is reported altered must be committed, and the group's other offsets must stay.",
  'ADMIN-012': "An offset that is reported deleted must be gone, and the group's other offsets must stay.",
  'ADMIN-023': "A group's committed offsets in several partitions must each be the broker's.",
  'ADMIN-024': "The committed offsets of several groups must each be the broker's, under the right group.",
  'ADMIN-025': 'Several offsets that are reported altered must each be committed, and the others must stay.',
  'ADMIN-026': 'Several offsets that are reported deleted must each be gone, and the others must stay.',
};
type Id = keyof typeof CONTRACTS;

export const offsets = {
  contracts: { 1: CONTRACTS },

  facts: {
    committed: { isReplicated: false, stateOf, show } satisfies FactKind<'committed', OffsetState>,
  },

  calls: {
    'admin.list_group_offsets': {
      contracts: { plain: 'ADMIN-006', several: 'ADMIN-023', severalGroups: 'ADMIN-024' },
      resources: ({ groups, partitions }) =>
        groups.flatMap((group) => (partitions ? offsetKeys(group, partitions) : [{ group }])),
      lookups: queryEveryTopic,
      queries: ({ groups, partitions }, _, lookedUp) =>
        groups.flatMap((group) => offsetQueries(group, partitions ?? partitionsIn(lookedUp))),
      claimed: ({ outcomes }, fact) => {
        // A client may pass on the negative number by which Kafka says that there is no offset.
        const offset = BigInt(itemFor(outcomes, fact)?.offset ?? -1);
        return offset < 0n ? null : offset;
      },
      correct: (fact) => [stateOf(fact)],
      show,
    } satisfies Description<'admin.list_group_offsets', 'committed', OffsetState, Id>,

    'admin.alter_group_offsets': {
      contracts: { plain: 'ADMIN-011', several: 'ADMIN-025' },
      resources: (command) => offsetKeys(command.group, command.offsets),
      lookups: queryEveryTopic,
      queries: (command, _, lookedUp) => offsetQueries(command.group, [...command.offsets, ...partitionsIn(lookedUp)]),
      effects: {
        committed: (command, fact) => {
          const asked = fact.group === command.group ? itemFor(command.offsets, fact) : undefined;
          return asked && BigInt(asked.offset);
        },
      },
    } satisfies Change<'admin.alter_group_offsets', Id>,

    'admin.delete_group_offsets': {
      contracts: { plain: 'ADMIN-012', several: 'ADMIN-026' },
      resources: ({ group, partitions }) => offsetKeys(group, partitions),
      lookups: queryEveryTopic,
      queries: ({ group, partitions }, _, lookedUp) => offsetQueries(group, [...partitions, ...partitionsIn(lookedUp)]),
      effects: {
        committed: ({ group, partitions }, fact) =>
          fact.group === group && itemFor(partitions, fact) ? null : undefined,
      },
    } satisfies Change<'admin.delete_group_offsets', Id>,
  },
};

export function offsetQueries(group: string, partitions: TopicPartition[]): Query[] {
  return partitions.map(({ topic, partition }) => ({ kind: 'committed', group, topic, partition }));
}

function offsetKeys(group: string, partitions: TopicPartition[]): Resource[] {
  return partitions.map(({ topic, partition }) => ({ group, topic, partition }));
}

function stateOf({ offset }: FactOf<'committed'>): OffsetState {
  return offset === null ? null : BigInt(offset);
}

function show(offset: OffsetState): string {
  return offset === null ? 'no committed offset' : `committed offset ${offset}`;
}
