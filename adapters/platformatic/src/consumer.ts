import type { Readable } from 'node:stream';
import { Consumer, type ConsumerOptions, type GroupAssignment, type Message, type Offsets } from '@platformatic/kafka';
import {
  byTopic,
  type Command,
  type DeliveredRecord,
  emit,
  encode,
  given,
  type Handlers,
  Handles,
  Hold,
  Refusal,
  type Result,
  startOrStop,
  style,
} from 'testlab/adapter';
import { call, closers, commonOptions, connectionOf, describeError, isAtLeast } from './client.ts';

export type Delivery = Message;

interface Member {
  consumer: Consumer;
  /** The last message of each owned partition. Committing those is the client's way to commit its own position. */
  latest: Map<string, Delivery>;
  commitsByItself: boolean;
  hold: Hold;
  isolationLevel: number;
  /** The assignment that was last reported. */
  reported?: GroupAssignment[];
}

export const consumers = new Handles<Member>();
/**
 * By default a stream gives up after three seconds, and the client's documentation says to allow more retries if it should
 * survive a broker's crash. A second apart, these outlast an election, and still let a call fail within its bound.
 */
const RETRIES = 20;

export const consumerHandlers: Handlers = {
  async 'consumer.open'(command) {
    const { handle, topics, reset } = command;
    if (command.protocol === 'direct' || command.pattern !== null)
      throw new Refusal('the client only consumes named topics, as a member of a group');
    const configuration = configurationOf(command);
    const { autocommit, maxBytes, maxBytesPerPartition, ...ofConsumer } = configuration;
    const isPerStream = style.options === 'stream';
    const ofStream = isPerStream ? { autocommit, maxBytes, maxBytesPerPartition } : {};
    const options = {
      ...connectionOf(command.client, command.client_id),
      ...(isPerStream ? ofConsumer : configuration),
    };
    const consumer = new Consumer(options as Options);
    const member: Member = {
      consumer,
      latest: new Map(),
      commitsByItself: command.auto_commit !== null,
      hold: new Hold(),
      isolationLevel: levelOf(command),
    };
    consumers.set(handle, member);
    // Under KIP-848 a forced close leaves the stream as it is, so then the close itself is the stream's end.
    let hasStopped = false;
    const reportStop = (): void => {
      if (!hasStopped) emit({ event: 'stopped', handle });
      hasStopped = true;
    };
    closers.set(handle, async () => {
      await consumer.close(true);
      reportStop();
    });

    const reportError = (error: unknown): void => emit({ event: 'error', handle, error: describeError(error) });
    consumer.on('error', reportError);
    consumer.on('consumer:group:join', () => reportAssignment(handle, member));
    // Under KIP-848 an assignment comes with a heartbeat, and has no event of its own.
    consumer.on('consumer:heartbeat:end', () => reportAssignment(handle, member));

    const stream = await startOrStop(
      () =>
        consumer.consume({
          topics,
          mode: 'committed',
          fallbackMode: reset === 'none' ? 'fail' : reset,
          ...(ofStream as object),
        }),
      async () => consumer.close(true),
    );
    if (style.close !== 'force') closers.set(handle, () => stream.close().finally(() => consumer.close(true)));
    stream.on('error', reportError);
    stream.on('autocommit', (error) => error && reportError(error));
    stream.on('close', reportStop);
    read(stream, handle, member).catch(() => {});
    return { configuration };
  },

  async 'consumer.commit'(command) {
    const { consumer, latest, commitsByItself } = consumers.of(command);
    const messages = [...latest.values()];
    // The client documents that a message's own `commit` does nothing where commits are automatic.
    if (command.offsets === null && !commitsByItself)
      return void (await Promise.all(messages.map((message) => message.commit())));
    const positions = messages.map(({ topic, partition, offset }) => ({ topic, partition, offset: offset + 1n }));
    const offsets = (command.offsets ?? positions).map((each) => ({
      ...each,
      offset: BigInt(each.offset),
      leaderEpoch: -1,
    }));
    await call((...callback) => consumer.commit({ offsets }, ...(callback as [never])));
  },
  'consumer.hold': (command) => consumers.of(command).hold.arm(command),
  'consumer.release': (command) => consumers.of(command).hold.release(command),

  async 'consumer.committed'(command) {
    const topics = byTopic(command.partitions, ({ partition }) => partition);
    return answerOf(command, await consumers.of(command).consumer.listCommittedOffsets({ topics }));
  },
  async 'consumer.list_offsets'(command) {
    const { consumer, isolationLevel } = consumers.of(command);
    const topics = [...new Set(command.partitions.map(({ topic }) => topic))];
    const timestamp = BigInt({ earliest: -2, latest: -1 }[command.at] ?? command.at);
    return answerOf(command, await consumer.listOffsets({ topics, timestamp, isolationLevel }));
  },
};

/** The client lists each topic's offsets by partition, with -1 where there is none. */
function answerOf(
  { partitions }: Command<'consumer.committed' | 'consumer.list_offsets'>,
  found: Offsets,
): Result<'consumer.list_offsets'> {
  const offsets = partitions.map(({ topic, partition }) => {
    const offset = found.get(topic)?.[partition] ?? -1n;
    return { topic, partition, offset: offset < 0n ? null : String(offset) };
  });
  return { offsets };
}

function levelOf({ isolation }: Command<'consumer.open'>): number {
  return isolation === 'read_committed' ? 1 : 0;
}

/** Reads a stream in the run's style, until it ends. Its errors are reported by their events. */
async function read(stream: Readable, handle: string, member: Member): Promise<void> {
  const report = (message: Delivery): void => {
    reportAssignment(handle, member);
    member.latest.set(`${message.topic}:${message.partition}`, message);
    emit({ event: 'records', handle, records: [toRecord(message)] });
  };
  if (style.consume === 'iterator') {
    for await (const message of stream) {
      report(message);
      if (member.hold.isAt(message)) await member.hold.wait();
    }
    return;
  }
  stream.on('data', async (message) => {
    report(message);
    if (!member.hold.isAt(message)) return;
    stream.pause();
    await member.hold.wait();
    stream.resume();
  });
}

type Options = ConsumerOptions<Buffer, Buffer, Buffer, Buffer>;

function configurationOf(command: Command<'consumer.open'>): Record<string, unknown> {
  const { protocol, isolation } = command;
  return {
    ...commonOptions(command),
    retries: RETRIES,
    retryDelay: 1000,
    groupId: command.group,
    autocommit: command.auto_commit ?? false,
    maxWaitTime: command.fetch_max_wait,
    // Early versions take the level by its name.
    isolationLevel: isAtLeast('1.27.0') ? levelOf(command) : isolation.toUpperCase(),
    ...(protocol === 'kip848'
      ? { groupProtocol: 'consumer' }
      : { sessionTimeout: command.session_timeout, heartbeatInterval: command.heartbeat_interval }),
    ...(command.cooperative && { protocols: [{ name: 'cooperative-sticky', version: 3 }] }),
    ...given({
      groupInstanceId: command.instance_id,
      maxBytes: command.fetch_max_bytes,
      maxBytesPerPartition: command.partition_max_bytes,
    }),
    ...command.native,
  };
}

function reportAssignment(handle: string, member: Member): void {
  const { assignments, memberId, generationId } = member.consumer;
  if (!assignments || assignments === member.reported) return;
  member.reported = assignments;
  const partitions = assignments.flatMap(({ topic, partitions }) =>
    partitions.map((partition) => ({ topic, partition })),
  );
  const owned = partitions.map(({ topic, partition }) => `${topic}:${partition}`);
  for (const key of member.latest.keys()) if (!owned.includes(key)) member.latest.delete(key);
  // The client keeps the member epoch of KIP-848 to itself, and leaves the generation at zero.
  emit({ event: 'assigned', handle, partitions, whole: true, member_id: memberId, epoch: generationId || null });
}

function toRecord({ topic, partition, offset, key, value, headers, timestamp }: Delivery): DeliveredRecord {
  return {
    topic,
    partition,
    offset: String(offset),
    key: encode(key),
    value: encode(value),
    headers: [...headers].map(([name, bytes]) => ({ key: String(name), value: encode(bytes) })),
    timestamp: String(timestamp),
  };
}
