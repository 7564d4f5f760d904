import type { Fact, FactOf, Query } from '../../formats/admin/facts.ts';
import type { Resource } from '../../formats/admin/resources.ts';
import type { TopicPartition } from '../../formats/values.ts';
import { sortIds } from './cluster.ts';
import { itemFor } from './keys.ts';
import { isSentinel } from './sentinel.ts';
import { normalizeSetting, settingQueries } from './settings.ts';
import type { Change, Description, FactKind, Listing, Scope, WireQuery } from './types.ts';

// Topics and their partitions. The key is `{ topic }`.

/** Null if there is no such topic. Leaders are left out, as they move without any admin call. */
type TopicState = { partitions: number; replicas: number } | null;
type Partitions = FactOf<'topic'>['partitions'];

const CONTRACTS = {
  'ADMIN-001': 'A topic that is reported created must exist as asked, and one that is refused must not.',
  'ADMIN-002': 'A topic that is reported grown must have the partitions asked for, and no other topic may change.',
  'ADMIN-003': "A topic's description must give the broker's partitions, leaders and replicas.",
  'ADMIN-004': 'A list of topics must hold each topic that exists, once, and no other.',
  'ADMIN-007': 'A topic that is reported deleted must be gone, and no other with it.',
  'ADMIN-014': 'Creating a topic that exists must fail with that error, and change nothing.',
  'ADMIN-018': 'Creating several topics must give each its own true outcome, even where some fail.',
  'ADMIN-019': 'A call on a topic or partition that does not exist must say so, and change nothing.',
  'ADMIN-020': "Validating a creation must give the broker's answer, and create nothing.",
  'ADMIN-021': "Validating new partitions must give the broker's answer, and add none.",
};
type Id = keyof typeof CONTRACTS;

export const topics = {
  contracts: { 1: CONTRACTS },

  facts: {
    topic: {
      isReplicated: true,
      stateOf: ({ partitions }) =>
        partitions && { partitions: partitions.length, replicas: partitions[0]?.replicas.length ?? 0 },
      show: (state) =>
        state
          ? `a topic with partition count ${state.partitions} and replica count ${state.replicas}`
          : 'no such topic',
    } satisfies FactKind<'topic', TopicState>,
    topics: {
      isReplicated: true,
      stateOf: (fact) => fact.topics,
      show: (names) => `the topics [${names.join(', ')}]`,
    } satisfies FactKind<'topics', string[]>,
  },

  wire: {
    topics: {
      api: 'Metadata',
      request: () => ({ topics: null, allowAutoTopicCreation: false }),
      toFact: (response, { prefix }) => ({
        kind: 'topics',
        topics: response.topics.flatMap(({ name }) => (name?.startsWith(prefix) ? [name] : [])).sort(),
      }),
    } satisfies WireQuery<'topics', 'Metadata', { topics: { name: string | null }[] }>,
  },

  calls: {
    'admin.create_topics': {
      contracts: { plain: 'ADMIN-001', several: 'ADMIN-018', validating: 'ADMIN-020' },
      resources: (command) => command.topics.map(({ topic }) => ({ topic })),
      queries: (command, scope) => [
        ...queryEveryTopic(scope),
        ...command.topics.flatMap(({ topic, settings }) => settingQueries(topic, Object.keys(settings))),
      ],
      effects: {
        topic: (command, fact) => {
          const asked = itemFor(command.topics, fact);
          return asked && { partitions: asked.partitions, replicas: asked.replicas };
        },
        setting: (command, fact) => {
          const value = itemFor(command.topics, fact)?.settings[fact.name];
          return value === undefined ? undefined : normalizeSetting(value);
        },
      },
      race: { errors: ['already_exists'], isLost: (_, { partitions }) => partitions !== null },
    } satisfies Change<'admin.create_topics', Id>,

    'admin.add_partitions': {
      contracts: { plain: 'ADMIN-002', validating: 'ADMIN-021' },
      resources: (command) => command.topics.map(({ topic }) => ({ topic })),
      queries: (_, scope) => queryEveryTopic(scope),
      effects: {
        topic: (command, fact) => {
          const asked = itemFor(command.topics, fact);
          return asked && { partitions: asked.partitions, replicas: fact.partitions?.[0]?.replicas.length ?? 1 };
        },
      },
      race: {
        errors: ['invalid_argument'],
        isLost: (command, fact) => (fact.partitions?.length ?? 0) >= (itemFor(command.topics, fact)?.partitions ?? 0),
      },
    } satisfies Change<'admin.add_partitions', Id>,

    'admin.delete_topics': {
      contracts: { plain: 'ADMIN-007' },
      resources: (command) => command.topics.map((topic) => ({ topic })),
      queries: (_, scope) => queryEveryTopic(scope),
      destroysRecords: true,
      effects: { topic: (command, { topic }) => (command.topics.includes(topic) ? null : undefined) },
      // Kafka marks an unknown topic as retriable, so the call that loses the race may keep retrying until its deadline.
      race: { errors: ['unknown_topic', 'timeout'], isLost: (_, { partitions }) => partitions === null },
    } satisfies Change<'admin.delete_topics', Id>,

    'admin.describe_topics': {
      contracts: { plain: 'ADMIN-003' },
      resources: (command) => command.topics.map((topic) => ({ topic })),
      queries: (command) => command.topics.map((topic) => ({ kind: 'topic', topic })),
      claimed: ({ outcomes }, fact) => normalizePartitions(itemFor(outcomes, fact)?.partitions),
      correct: ({ partitions }) => [normalizePartitions(partitions)],
      show: (partitions) =>
        partitions
          ?.map(
            ({ partition, leader, replicas, isr }) => `${partition} led by ${leader} on [${replicas}], ISR [${isr}]`,
          )
          .join('; ') ?? 'no such topic',
    } satisfies Description<'admin.describe_topics', 'topic', Partitions, Id>,

    'admin.list_topics': {
      contracts: { plain: 'ADMIN-004' },
      resources: () => [],
      queries: (_, { prefix }) => [{ kind: 'topics', prefix }],
      listed: (result, prefix) => withoutSentinels(result.topics.filter((topic) => topic.startsWith(prefix))),
      existing: (fact) => withoutSentinels(fact.topics),
    } satisfies Listing<'admin.list_topics', 'topics', Id>,
  },
};

/** Asks about each topic that the scenario declares. */
export function queryEveryTopic(scope: Scope): Query[] {
  return Object.keys(scope.topics).map((topic) => ({ kind: 'topic', topic }));
}

/** The partitions of the topics among these facts. */
export function partitionsIn(facts: Fact[]): TopicPartition[] {
  return facts.flatMap((fact) =>
    fact.kind === 'topic' ? (fact.partitions ?? []).map(({ partition }) => ({ topic: fact.topic, partition })) : [],
  );
}

/** Sorts the lists whose order means nothing. The replicas keep their order, as the first is the preferred leader. */
function normalizePartitions(partitions: Partitions | undefined): Partitions {
  if (!partitions?.length) return null;
  return partitions.toSorted((a, b) => a.partition - b.partition).map((each) => ({ ...each, isr: sortIds(each.isr) }));
}

function withoutSentinels(names: string[]): Resource[] {
  return names.map((topic) => ({ topic })).filter((key) => !isSentinel(key));
}
