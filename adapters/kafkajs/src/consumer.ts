import type { Consumer } from 'kafkajs';
import {
  byTopic,
  type Command,
  emit,
  given,
  type Handlers,
  Handles,
  Refusal,
  startOrStop,
  style,
} from 'testlab/adapter';
import { Application } from './application.ts';
import { closers, connect, describeError, listenTo } from './client.ts';

interface Member {
  consumer: Consumer;
  group: string;
  application: Application;
}

/** It is more than the scenarios of automatic commits deliver, so the count never does the timer's work for it. */
const COMMIT_THRESHOLD = 100;

export const consumers = new Handles<Member>();

export const consumerHandlers: Handlers = {
  async 'consumer.open'(command) {
    const { handle, protocol, group, topics, pattern, reset, auto_commit } = command;
    if (protocol !== 'classic' || reset === 'none' || command.cooperative || command.instance_id !== null) {
      throw new Refusal('kafkajs has only eager, dynamic members of classic groups, which always reset');
    }
    const configuration = {
      groupId: group,
      sessionTimeout: command.session_timeout,
      heartbeatInterval: command.heartbeat_interval,
      maxWaitTimeInMs: command.fetch_max_wait,
      readUncommitted: command.isolation === 'read_uncommitted',
      allowAutoTopicCreation: false,
      ...given({
        maxBytes: command.fetch_max_bytes,
        maxBytesPerPartition: command.partition_max_bytes,
        metadataMaxAge: command.metadata_max_age,
        rackId: command.rack,
      }),
      ...command.native,
    };
    const consumer = connect(command).consumer(configuration);
    const commitsByCount = auto_commit !== null && style.auto_commit === 'by_time_or_count';
    const member: Member = { consumer, group, application: new Application(handle, command.handler_time) };
    consumers.set(handle, member);
    closers.set(handle, closerOf(consumer, handle));
    reportEvents(member, handle);
    listenTo(consumer);

    const start = async (): Promise<void> => {
      await consumer.connect();
      for (const topic of [...topics, ...(pattern === null ? [] : [new RegExp(`^(?:${pattern})$`)])]) {
        await consumer.subscribe({ topic, fromBeginning: reset === 'earliest' });
      }
      await consumer.run({
        autoCommit: auto_commit !== null,
        ...given({ autoCommitInterval: auto_commit }),
        ...(commitsByCount && { autoCommitThreshold: COMMIT_THRESHOLD }),
        ...member.application.handler,
      });
    };
    await startOrStop(start, () => consumer.disconnect());
    return { configuration };
  },

  'consumer.seek'(command) {
    const { consumer, application } = consumers.of(command);
    for (const offset of command.offsets) consumer.seek(offset);
    application.forget(command.offsets);
  },
  'consumer.pause'(command) {
    const { consumer, application } = consumers.of(command);
    if (!application.pauseFromHandler(command.partitions)) consumer.pause(partitionsOf(command));
  },
  'consumer.resume': (command) => consumers.of(command).consumer.resume(partitionsOf(command)),
  'consumer.hold': (command) => consumers.of(command).application.hold.arm(command),
  'consumer.release': (command) => consumers.of(command).application.hold.release(command),
  'consumer.commit'(command) {
    const member = consumers.of(command);
    return member.consumer.commitOffsets(command.offsets ?? member.application.position());
  },
};

function partitionsOf({
  partitions,
}: Command<'consumer.pause' | 'consumer.resume'>): { topic: string; partitions: number[] }[] {
  return byTopic(partitions, ({ partition }) => partition);
}

function reportEvents({ consumer, application }: Member, handle: string): void {
  consumer.on(consumer.events.GROUP_JOIN, ({ payload: { memberAssignment, memberId } }) => {
    const partitions = Object.entries(memberAssignment).flatMap(([topic, numbers]) =>
      numbers.map((partition) => ({ topic, partition })),
    );
    application.forget();
    emit({ event: 'assigned', handle, partitions, whole: true, member_id: memberId });
  });
  consumer.on(consumer.events.CRASH, ({ payload }) =>
    emit({ event: 'error', handle, error: { ...describeError(payload.error), fatal: payload.restart === false } }),
  );
}

/** kafkajs also says STOP at a crash from which it will start again. That ends the stream only if a close comes first. */
function closerOf(consumer: Consumer, handle: string): () => Promise<void> {
  let isClosing = false;
  let isUnreported = false;
  const report = (): void => {
    if (isUnreported) emit({ event: 'stopped', handle });
    isUnreported = false;
  };
  consumer.on(consumer.events.STOP, () => {
    isUnreported = true;
    if (isClosing) report();
  });
  consumer.on(consumer.events.CRASH, ({ payload }) => payload.restart || report());
  return async () => {
    isClosing = true;
    if (style.close === 'stop_first') await consumer.stop();
    await consumer.disconnect();
    report();
  };
}
