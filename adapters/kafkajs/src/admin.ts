import kafkajs, {
  type AclEntry,
  type AclFilter,
  type Admin,
  type ConfigResourceTypes,
  type IResourceConfigEntry,
  type MemberDescription,
} from 'kafkajs';
import { byTopic, decodeAcl, encodeAcl, type Handlers, Handles, Refusal, type Result } from 'testlab/adapter';
import { closers, connect, listenTo } from './client.ts';

const admins = new Handles<Admin>();
const { TOPIC, BROKER } = kafkajs.ConfigResourceTypes;

/** kafkajs succeeds or fails as a whole, so no outcome here has an error. */
export const adminHandlers: Handlers = {
  async 'admin.open'(command) {
    const admin = connect(command).admin(command.native);
    admins.set(command.handle, admin);
    listenTo(admin);
    closers.set(command.handle, () => admin.disconnect());
    if (command.metadata_max_age !== null) throw new Refusal('a kafkajs admin takes no metadata age');
    await admin.connect();
    return { configuration: command.native };
  },
  async 'admin.describe_cluster'(command) {
    const { clusterId, brokers, controller } = await admins.of(command).describeCluster();
    return { cluster_id: clusterId, brokers: brokers.map(({ nodeId }) => nodeId), controller };
  },

  async 'admin.create_topics'(command) {
    const topics = command.topics.map(({ topic, partitions, replicas, settings }) => ({
      topic,
      numPartitions: partitions,
      replicationFactor: replicas,
      configEntries: entriesOf(settings),
    }));
    const { validate_only: validateOnly, timeout } = command;
    const isCreated = await admins.of(command).createTopics({ topics, validateOnly, timeout, waitForLeaders: false });
    // kafkajs documents `false` as this error.
    if (!isCreated) throw Object.assign(new Error('createTopics returned false'), { name: 'TopicExists' });
  },
  async 'admin.add_partitions'(command) {
    const topicPartitions = command.topics.map(({ topic, partitions }) => ({ topic, count: partitions }));
    const { validate_only: validateOnly, timeout } = command;
    await admins.of(command).createPartitions({ topicPartitions, validateOnly, timeout });
  },
  async 'admin.delete_topics'(command) {
    await admins.of(command).deleteTopics({ topics: command.topics, timeout: command.timeout });
  },
  async 'admin.describe_topics'(command) {
    const { topics } = await admins.of(command).fetchTopicMetadata({ topics: command.topics });
    const outcomes = topics.map(({ name, partitions }) => ({
      topic: name,
      partitions: partitions.map(({ partitionId, leader, replicas, isr }) => ({
        partition: partitionId,
        leader,
        replicas,
        isr,
      })),
    }));
    return { outcomes };
  },
  'admin.list_topics': async (command) => ({ topics: await admins.of(command).listTopics() }),

  async 'admin.list_offsets'(command) {
    const outcomes = [];
    for (const { topic } of byTopic(command.partitions, () => null)) {
      for (const { partition, low, high } of await admins.of(command).fetchTopicOffsets(topic))
        outcomes.push({ topic, partition, offset: command.at === 'earliest' ? low : high });
    }
    return { outcomes };
  },
  async 'admin.offsets_by_time'(command) {
    const outcomes = [];
    for (const { topic } of byTopic(command.partitions, () => null)) {
      const found = await admins.of(command).fetchTopicOffsetsByTimestamp(topic, Number(command.timestamp));
      outcomes.push(...found.map(({ partition, offset }) => ({ topic, partition, offset })));
    }
    return { outcomes };
  },
  async 'admin.delete_records'(command) {
    for (const request of byTopic(command.offsets, ({ partition, offset }) => ({ partition, offset })))
      await admins.of(command).deleteTopicRecords(request);
  },
  async 'admin.describe_settings'(command) {
    const described = await describeSettings(command, TOPIC, command.topics);
    return { outcomes: described.map(([topic, settings]) => ({ topic, settings })) };
  },
  async 'admin.describe_broker_settings'(command) {
    const described = await describeSettings(command, BROKER, command.brokers.map(String));
    return { outcomes: described.map(([broker, settings]) => ({ broker: Number(broker), settings })) };
  },
  async 'admin.alter_settings'(command) {
    const resources = command.topics.map(({ topic, settings }) => ({
      type: TOPIC,
      name: topic,
      configEntries: entriesOf(settings),
    }));
    await admins.of(command).alterConfigs({ resources, validateOnly: command.validate_only });
  },

  async 'admin.reassign_partitions'(command) {
    const topics = byTopic(command.partitions, ({ partition, replicas }) => ({ partition, replicas })).map(
      ({ topic, partitions }) => ({ topic, partitionAssignment: partitions }),
    );
    await admins.of(command).alterPartitionReassignments({ topics, timeout: command.timeout });
  },
  async 'admin.list_reassignments'(command) {
    const asked = byTopic(command.partitions, ({ partition }) => partition);
    const { topics } = await admins.of(command).listPartitionReassignments({ topics: asked, timeout: command.timeout });
    return { reassignments: (topics as unknown as Moving[]).flatMap(reassignmentsOf) };
  },

  async 'admin.list_groups'(command) {
    const { groups } = await admins.of(command).listGroups();
    return { groups: groups.map(({ groupId }) => groupId) };
  },
  async 'admin.describe_groups'(command) {
    const { groups } = await admins.of(command).describeGroups(command.groups);
    return {
      outcomes: groups.map(({ groupId, state, members }) => ({
        group: groupId,
        state,
        members: members.map(memberOf),
      })),
    };
  },
  async 'admin.delete_groups'(command) {
    await admins.of(command).deleteGroups(command.groups);
  },
  async 'admin.list_group_offsets'(command) {
    const topics = command.partitions ? byTopic(command.partitions, () => null).map(({ topic }) => topic) : undefined;
    const outcomes = [];
    for (const group of command.groups) {
      for (const { topic, partitions } of await admins.of(command).fetchOffsets({ groupId: group, topics }))
        outcomes.push(...partitions.map(({ partition, offset }) => ({ group, topic, partition, offset })));
    }
    return { outcomes };
  },
  async 'admin.alter_group_offsets'(command) {
    for (const request of byTopic(command.offsets, ({ partition, offset }) => ({ partition, offset })))
      await admins.of(command).setOffsets({ groupId: command.group, ...request });
  },

  async 'admin.create_acls'(command) {
    await admins.of(command).createAcls({ acl: command.acls.map(encodeAcl) as AclEntry[] });
  },
  async 'admin.describe_acls'(command) {
    const { resources } = await admins.of(command).describeAcls(encodeAcl(command.filter) as AclFilter);
    return { acls: resources.flatMap((resource) => resource.acls.map((acl) => decodeAcl({ ...resource, ...acl }))) };
  },
  async 'admin.delete_acls'(command) {
    const { filters } = command;
    const { filterResponses } = await admins.of(command).deleteAcls({ filters: filters.map(encodeAcl) as AclFilter[] });
    return {
      outcomes: filters.map((acl, index) => ({ acl, deleted: filterResponses[index]?.matchingAcls.map(decodeAcl) })),
    };
  },
};

async function describeSettings(
  command: { handle: string; names: string[] },
  type: ConfigResourceTypes,
  owners: string[],
): Promise<[owner: string, settings: Record<string, string>][]> {
  const asked = owners.map((name) => ({ type, name, configNames: command.names }));
  const { resources } = await admins.of(command).describeConfigs({ resources: asked, includeSynonyms: false });
  return resources.map(({ resourceName, configEntries }) => [
    resourceName,
    Object.fromEntries(configEntries.map(({ configName, configValue }) => [configName, configValue])),
  ]);
}

/** What kafkajs gives for a topic that is being moved. Its types have other names for two of these fields. */
interface Moving {
  name: string;
  partitions: { partition: number; replicas: number[]; addingReplicas: number[]; removingReplicas: number[] }[];
}

function reassignmentsOf({ name, partitions }: Moving): Result<'admin.list_reassignments'>['reassignments'] {
  return partitions.map(({ partition, replicas, addingReplicas, removingReplicas }) => ({
    topic: name,
    partition,
    replicas,
    adding: addingReplicas,
    removing: removingReplicas,
  }));
}

function entriesOf(settings: Record<string, string | null>): IResourceConfigEntry[] {
  return Object.entries(settings).map(([name, value]) => {
    if (value === null) throw new Refusal('kafkajs cannot restore one setting');
    return { name, value };
  });
}

type Member = NonNullable<Result<'admin.describe_groups'>['outcomes'][number]['members']>[number];

function memberOf({ memberId, clientId, memberAssignment }: MemberDescription): Member {
  const { assignment = {} } = kafkajs.AssignerProtocol.MemberAssignment.decode(memberAssignment) ?? {};
  const partitions = Object.entries(assignment).flatMap(([topic, numbers]) =>
    numbers.map((partition) => ({ topic, partition })),
  );
  return { member_id: memberId, client_id: clientId, partitions };
}
