import kafka, { type IAdminClient, type KafkaConsumer, type Metadata, type WatermarkOffsets } from 'node-rdkafka';
import { type Failure, type Handlers, Handles, Refusal } from 'testlab/adapter';
import { call, closers, commonOptions, connect, connectionOf, describeError, tokenHolders, tokenOf } from './client.ts';

/** The client's admin only makes changes. Questions go to a consumer, here one that never subscribes. */
const admins = new Handles<{ admin: IAdminClient; reader: KafkaConsumer }>();

export const adminHandlers: Handlers = {
  async 'admin.open'(command) {
    const configuration = { ...commonOptions(command), ...command.native };
    const options = { ...connectionOf(command), ...configuration };
    const admin = kafka.AdminClient.create(options, tokenOf(command.client));
    tokenHolders.push({ client: command.client, give: (token) => admin.refreshOauthBearerToken(token) });
    const reader = new kafka.KafkaConsumer(
      { ...options, 'group.id': command.client_id, 'isolation.level': 'read_uncommitted' },
      {},
    );
    admins.set(command.handle, { admin, reader });
    closers.set(command.handle, async () => {
      admin.disconnect();
      await call<unknown>((done) => reader.disconnect(done));
    });
    await connect(reader, command.client);
    return { configuration };
  },

  'admin.create_topics'({ handle, topics, timeout, validate_only }) {
    if (validate_only) throw new Refusal('node-rdkafka cannot validate a creation');
    const { admin } = admins.of({ handle });
    return forEach(topics, ({ topic, partitions, replicas, settings }) => {
      const shape = { topic, num_partitions: partitions, replication_factor: replicas, config: settings };
      return call((done) => admin.createTopic(shape, timeout, done));
    });
  },
  'admin.add_partitions'({ handle, topics, timeout, validate_only }) {
    if (validate_only) throw new Refusal('node-rdkafka cannot validate new partitions');
    const { admin } = admins.of({ handle });
    return forEach(topics, ({ topic, partitions }) =>
      call((done) => admin.createPartitions(topic, partitions, timeout, done)),
    );
  },
  'admin.delete_topics'({ handle, topics, timeout }) {
    const { admin } = admins.of({ handle });
    return forEach(topics.map(resourceOf), ({ topic }) => call((done) => admin.deleteTopic(topic, timeout, done)));
  },

  'admin.describe_topics'({ handle, topics, timeout }) {
    const { reader } = admins.of({ handle });
    return forEach(topics.map(resourceOf), async ({ topic }) => {
      // A topic's own error is not passed on, so only the list of all of them tells that one is missing.
      const metadata = await call<Metadata>((done) => reader.getMetadata({ allTopics: true, timeout }, done));
      const { partitions } = metadata.topics.find(({ name }) => name === topic) ?? {};
      if (!partitions) throw new Error(`Unknown topic: the metadata doesn't list ${topic}`);
      return {
        partitions: partitions.map(({ id, leader, replicas, isrs }) => ({
          partition: id,
          leader,
          replicas,
          isr: isrs,
        })),
      };
    });
  },
  async 'admin.list_topics'({ handle, timeout }) {
    const { reader } = admins.of({ handle });
    const { topics } = await call<Metadata>((done) => reader.getMetadata({ allTopics: true, timeout }, done));
    return { topics: topics.map(({ name }) => name) };
  },
  'admin.list_offsets'({ handle, partitions, at, timeout }) {
    const { reader } = admins.of({ handle });
    return forEach(partitions, async ({ topic, partition }) => {
      const ends = await call<WatermarkOffsets>((done) =>
        reader.queryWatermarkOffsets(topic, partition, timeout, done),
      );
      return { offset: String(at === 'earliest' ? ends.lowOffset : ends.highOffset) };
    });
  },
};

interface Resource {
  topic: string;
  partition?: number;
}

const resourceOf = (topic: string): Resource => ({ topic });

/** Every call takes one resource. They are made in turn, and each gives its own outcome. */
async function forEach<R extends Resource, T>(
  resources: R[],
  attempt: (resource: R) => Promise<T>,
): Promise<{ outcomes: (Resource & { error?: Failure })[] }> {
  const outcomes = [];
  for (const resource of resources) {
    const outcome = await attempt(resource).catch((error) => ({ error: describeError(error) }));
    outcomes.push({ topic: resource.topic, partition: resource.partition, ...outcome });
  }
  return { outcomes };
}
