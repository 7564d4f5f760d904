import { isDeepStrictEqual } from 'node:util';
import { type Acl, Admin, type CreateTopicsOptions, type Group } from '@platformatic/kafka';
import {
  byTopic,
  type Command,
  decodeAcl,
  encodeAcl,
  type Handlers,
  Handles,
  Refusal,
  type Result,
} from 'testlab/adapter';
import { closers, commonOptions, connectionOf, describeError } from './client.ts';

export const admins = new Handles<Admin>();
// Kafka's own numbers. The client's names for them differ between its versions.
const TIMESTAMPS = { earliest: -2n, latest: -1n };
const ISOLATION_LEVELS = { read_uncommitted: 0, read_committed: 1 } as const;

/** A call succeeds or fails as a whole. */
export const adminHandlers: Handlers = {
  'admin.open'(command) {
    const configuration = { ...commonOptions(command), ...command.native };
    const admin = new Admin({ ...connectionOf(command.client, command.client_id), ...configuration });
    admins.set(command.handle, admin);
    closers.set(command.handle, () => admin.close());
    return { configuration };
  },
  async 'admin.describe_cluster'(command) {
    const { id, brokers, controllerId } = await admins.of(command).metadata({ topics: [], forceUpdate: true });
    return { cluster_id: id, brokers: [...brokers.keys()], controller: controllerId };
  },

  async 'admin.create_topics'(command) {
    if (command.validate_only) throw new Refusal('the client cannot validate a creation');
    const admin = admins.of(command);
    const [shape, ...others] = command.topics.map(shapeOf);
    if (others.every((other) => isDeepStrictEqual(other, shape))) {
      await admin.createTopics({ ...shape, topics: command.topics.map(({ topic }) => topic) });
      return {};
    }
    // The topics of one call share their shape.
    const outcomes = command.topics.map((each) =>
      admin.createTopics({ ...shapeOf(each), topics: [each.topic] }).then(
        () => ({ topic: each.topic }),
        (error) => ({ topic: each.topic, error: describeError(error) }),
      ),
    );
    return { outcomes: await Promise.all(outcomes) };
  },
  async 'admin.add_partitions'(command) {
    const topics = command.topics.map(({ topic, partitions }) => ({
      name: topic,
      count: partitions,
      assignments: null,
    }));
    await admins.of(command).createPartitions({ topics, validateOnly: command.validate_only });
  },
  async 'admin.delete_topics'(command) {
    await admins.of(command).deleteTopics({ topics: command.topics });
  },
  async 'admin.describe_topics'(command) {
    const { topics } = await admins.of(command).metadata({ topics: command.topics, forceUpdate: true });
    const outcomes = [...topics].map(([topic, { partitions }]) => ({
      topic,
      partitions: partitions.map(({ leader, replicas, isr }, partition) => ({ partition, leader, replicas, isr })),
    }));
    return { outcomes };
  },
  'admin.list_topics': async (command) => ({ topics: await admins.of(command).listTopics() }),

  'admin.list_offsets': (command) => listOffsets(command, TIMESTAMPS[command.at], command.isolation),
  'admin.offsets_by_time': (command) => listOffsets(command, BigInt(command.timestamp), null),
  async 'admin.delete_records'(command) {
    const deleted = await admins.of(command).deleteRecords({ topics: named(command.offsets, offsetOf) });
    const outcomes = deleted.flatMap(({ name, partitions }) =>
      partitions.map(({ partition, lowWatermark }) => ({ topic: name, partition, low: String(lowWatermark) })),
    );
    return { outcomes };
  },
  async 'admin.list_groups'(command) {
    // By default it lists only classic groups.
    const groups = await admins.of(command).listGroups({ types: [] });
    return { groups: [...groups.keys()] };
  },
  async 'admin.describe_groups'(command) {
    const groups = await admins.of(command).describeGroups({ groups: command.groups });
    return { outcomes: [...groups.values()].map(outcomeOf) };
  },
  async 'admin.delete_groups'(command) {
    await admins.of(command).deleteGroups({ groups: command.groups });
  },
  async 'admin.list_group_offsets'(command) {
    const topics = command.partitions && indexesOf(command.partitions);
    const groups = command.groups.map((groupId) => ({ groupId, topics }));
    const outcomes = [];
    for (const { groupId: group, topics } of await admins.of(command).listConsumerGroupOffsets({ groups }))
      for (const { name: topic, partitions } of topics)
        for (const { partitionIndex: partition, committedOffset } of partitions)
          outcomes.push({ group, topic, partition, offset: String(committedOffset) });
    return { outcomes };
  },
  async 'admin.alter_group_offsets'(command) {
    const topics = named(command.offsets, offsetOf).map(({ name, partitions }) => ({
      name,
      partitionOffsets: partitions,
    }));
    await admins.of(command).alterConsumerGroupOffsets({ groupId: command.group, topics });
  },
  async 'admin.delete_group_offsets'(command) {
    await admins
      .of(command)
      .deleteConsumerGroupOffsets({ groupId: command.group, topics: indexesOf(command.partitions) });
  },

  async 'admin.create_acls'(command) {
    await admins.of(command).createAcls({ creations: command.acls.map(encodeAcl) as Acl[] });
  },
  async 'admin.describe_acls'(command) {
    const resources = await admins.of(command).describeAcls({ filter: encodeAcl(command.filter) as Acl });
    return {
      acls: resources.flatMap(({ acls, ...resource }) => acls.map((acl) => decodeAcl({ ...resource, ...acl }))),
    };
  },
  async 'admin.delete_acls'(command) {
    const [acl, ...others] = command.filters;
    const deleted = await admins.of(command).deleteAcls({ filters: command.filters.map(encodeAcl) as Acl[] });
    // The client doesn't say which filter matched which ACL.
    return acl && others.length === 0 ? { outcomes: [{ acl, deleted: deleted.map(decodeAcl) }] } : {};
  },
};

async function listOffsets(
  command: Pick<Command<'admin.list_offsets'>, 'handle' | 'partitions'>,
  timestamp: bigint,
  isolation: keyof typeof ISOLATION_LEVELS | null,
): Promise<Result<'admin.list_offsets'>> {
  const listed = await admins.of(command).listOffsets({
    topics: named(command.partitions, ({ partition }) => ({ partitionIndex: partition, timestamp })),
    isolationLevel: ISOLATION_LEVELS[isolation ?? 'read_uncommitted'],
  });
  const outcomes = listed.flatMap(({ name, partitions }) =>
    partitions.map(({ partitionIndex, offset }) => ({
      topic: name,
      partition: partitionIndex,
      offset: String(offset),
    })),
  );
  return { outcomes };
}

function shapeOf({
  partitions,
  replicas,
  settings,
}: Command<'admin.create_topics'>['topics'][number]): Omit<CreateTopicsOptions, 'topics'> {
  return { partitions, replicas, configs: Object.entries(settings).map(([name, value]) => ({ name, value })) };
}

function named<T extends { topic: string }, P>(
  items: T[],
  partition: (item: T) => P,
): { name: string; partitions: P[] }[] {
  return byTopic(items, partition).map(({ topic, partitions }) => ({ name: topic, partitions }));
}

function indexesOf(items: { topic: string; partition: number }[]): { name: string; partitionIndexes: number[] }[] {
  return named(items, ({ partition }) => partition).map(({ name, partitions }) => ({
    name,
    partitionIndexes: partitions,
  }));
}

function offsetOf({ partition, offset }: { partition: number; offset: string }): { partition: number; offset: bigint } {
  return { partition, offset: BigInt(offset) };
}

/** Later versions give a group an error of its own. */
function outcomeOf({
  id,
  state,
  members,
  error,
}: Group & { error?: Error }): Result<'admin.describe_groups'>['outcomes'][number] {
  if (error) return { group: id, error: describeError(error) };
  return {
    group: id,
    state,
    members: [...members.values()].map(({ id, clientId, assignments }) => ({
      member_id: id,
      client_id: clientId,
      partitions: [...(assignments?.values() ?? [])].flatMap(({ topic, partitions }) =>
        partitions.map((partition) => ({ topic, partition })),
      ),
    })),
  };
}
