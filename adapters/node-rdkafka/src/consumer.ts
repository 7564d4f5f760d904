import kafka, {
  type ConsumerGlobalConfig,
  type KafkaConsumer,
  type TopicPartitionOffset,
  type WatermarkOffsets,
} from 'node-rdkafka';
import { type Command, emit, given, type Handlers, Handles, style } from 'testlab/adapter';
import { call, closers, commonOptions, connect, connectionOf, describeError, TIMEOUT } from './client.ts';
import { Poller } from './poller.ts';

const { ERR__ASSIGN_PARTITIONS, ERR__NO_OFFSET } = kafka.CODES.ERRORS;
const BEGINNING = -2;
/** How many records a poll asks for, in the style `batch`. */
const BATCH = 100;

export const consumers = new Handles<Poller>();
/** For a consumer without automatic commits: who waits for the outcome of each commit, in their order. */
const committing = new Handles<((error: unknown) => void)[]>();
/** These take no more calls, though `isConnected` may still be true. */
const disconnecting = new WeakSet<KafkaConsumer>();

export const consumerHandlers: Handlers = {
  async 'consumer.open'(command) {
    const { handle, topics, pattern, reset } = command;
    const configuration = configurationOf(command);
    const forTopics = { 'auto.offset.reset': reset === 'none' ? 'error' : reset } as const;
    const callbacks = { rebalance_cb: true, offset_commit_cb: true };
    const consumer = new kafka.KafkaConsumer({ ...connectionOf(command), ...configuration, ...callbacks }, forTopics);
    // A poll for several records holds the first ones back while rebalances are reported, so a member polls for one.
    const isBatched = style.poll === 'batch' && command.protocol === 'direct';
    const poller = new Poller(consumer, handle, command.max_records ?? (isBatched ? BATCH : 1));
    consumers.set(handle, poller);
    // To unsubscribe is to leave the group, which a static member must not do as it closes.
    const unsubscribesFirst =
      style.close === 'unsubscribe_first' && command.protocol !== 'direct' && command.instance_id === null;
    closers.set(handle, () =>
      poller.between(() => {
        if (unsubscribesFirst && consumer.isConnected()) consumer.unsubscribe();
        disconnecting.add(consumer);
        return call<unknown>((done) => consumer.disconnect(done));
      }),
    );
    if (command.auto_commit === null) committing.set(handle, []);
    reportEvents(consumer, command);

    await connect(consumer, command.client);
    const subscription = pattern === null ? topics : [...topics, `^(${pattern})$`];
    await poller.between(() => command.protocol === 'direct' || consumer.subscribe(subscription));
    return { configuration: { ...configuration, ...forTopics } };
  },

  'consumer.assign': (command) =>
    consumers.of(command).between(async (consumer) => {
      if (command.change === 'remove') return void consumer.incrementalUnassign(command.partitions);
      const partitions = await Promise.all(command.partitions.map((each) => startOf(consumer, each)));
      consumer[command.change === 'add' ? 'incrementalAssign' : 'assign'](partitions);
    }),
  'consumer.seek': (command) =>
    consumers.of(command).between(async (consumer) => {
      for (const offset of command.offsets.map(toNative)) await call((done) => consumer.seek(offset, TIMEOUT, done));
    }),
  'consumer.pause': (command) => consumers.of(command).between((consumer) => void consumer.pause(command.partitions)),
  'consumer.resume': (command) => consumers.of(command).between((consumer) => void consumer.resume(command.partitions)),
  'consumer.subscribe': (command) =>
    consumers
      .of(command)
      .between(
        (consumer) => void (command.topics.length > 0 ? consumer.subscribe(command.topics) : consumer.unsubscribe()),
      ),
  'consumer.hold': (command) => consumers.of(command).hold.arm(command),
  'consumer.release': (command) => consumers.of(command).hold.release(command),

  async 'consumer.commit'(command) {
    const poller = consumers.of(command);
    const waiting = committing.get(command.handle);
    const offsets = command.offsets?.map(toNative);
    // `commitSync` blocks the whole process. It is used only where an automatic commit's outcome could be taken for ours, and
    // inside a handler, as the outcome of any other commit comes with a poll.
    if (!waiting || poller.isHeld)
      return void (await poller.between((consumer) => commitAndWait(consumer, command.handle, offsets)));
    await call((done) =>
      poller
        .between((consumer) => {
          if (offsets) consumer.commit(offsets);
          else consumer.commit();
          waiting.push(done);
        })
        .catch(done),
    );
  },
};

/** The outcome is also reported by an event, which must not be taken for that of the next commit. */
function commitAndWait(consumer: KafkaConsumer, handle: string, offsets?: TopicPartitionOffset[]): void {
  committing.get(handle)?.push(() => {});
  try {
    consumer.commitSync(offsets ?? null);
  } catch (error) {
    if (!isNothingToCommit(error)) throw error;
  }
}

/** librdkafka documents this code, for a position that has not moved since its last commit, as no error. */
function isNothingToCommit(error: unknown): boolean {
  return (error as { code?: number } | null)?.code === ERR__NO_OFFSET;
}

function configurationOf(command: Command<'consumer.open'>): ConsumerGlobalConfig {
  const { auto_commit, fetch_max_bytes } = command;
  return {
    ...commonOptions(command),
    'group.id': command.group,
    'isolation.level': command.isolation,
    'enable.auto.commit': auto_commit !== null,
    'enable.partition.eof': style.end_of_partition === 'reported',
    // librdkafka checks a batch's checksum only if it is told to.
    'check.crcs': true,
    'fetch.wait.max.ms': command.fetch_max_wait,
    ...(command.protocol === 'kip848'
      ? { 'group.protocol': 'consumer' }
      : {
          'partition.assignment.strategy': command.cooperative ? 'cooperative-sticky' : (command.assignor ?? 'range'),
          'session.timeout.ms': command.session_timeout,
          'heartbeat.interval.ms': command.heartbeat_interval,
        }),
    ...given({
      'auto.commit.interval.ms': auto_commit,
      'max.poll.interval.ms': command.max_poll_interval,
      'client.rack': command.rack,
      'group.instance.id': command.instance_id,
      'fetch.max.bytes': fetch_max_bytes,
      // librdkafka refuses a limit for a fetch that is below the one for a request.
      'message.max.bytes': fetch_max_bytes,
      'max.partition.fetch.bytes': command.partition_max_bytes,
    }),
    ...command.native,
  };
}

function reportEvents(consumer: KafkaConsumer, { handle, commit_on_revoke }: Command<'consumer.open'>): void {
  const reportError = (error: unknown): void => emit({ event: 'error', handle, error: describeError(error) });
  consumer.on('rebalance', ({ code }, moved) => {
    const partitions = moved.map(({ topic, partition }) => ({ topic, partition }));
    const event = code === ERR__ASSIGN_PARTITIONS ? 'assigned' : 'revoked';
    try {
      // The client reports the revocation of a close only when it is too late to commit.
      if (event === 'revoked' && commit_on_revoke && !disconnecting.has(consumer)) commitAndWait(consumer, handle);
    } catch (error) {
      reportError(error);
    }
    emit({ event, handle, partitions });
  });
  consumer.on('offset.commit', (outcome) => {
    const error = isNothingToCommit(outcome) ? undefined : outcome;
    const done = committing.get(handle)?.shift();
    if (done) done(error);
    else if (error) reportError(error);
  });
  consumer.on('rebalance.error', reportError);
  consumer.once('disconnected', () => emit({ event: 'stopped', handle }));
}

/** `assign` looks up the end some time after it returns, so that is asked for first. */
async function startOf(
  consumer: KafkaConsumer,
  { topic, partition, start }: Command<'consumer.assign'>['partitions'][number],
): Promise<TopicPartitionOffset> {
  if (start !== 'latest') return { topic, partition, offset: start === 'earliest' ? BEGINNING : Number(start) };
  const ends = await call<WatermarkOffsets>((done) => consumer.queryWatermarkOffsets(topic, partition, TIMEOUT, done));
  return { topic, partition, offset: ends.highOffset };
}

function toNative({
  topic,
  partition,
  offset,
}: {
  topic: string;
  partition: number;
  offset: string;
}): TopicPartitionOffset {
  return { topic, partition, offset: Number(offset) };
}
