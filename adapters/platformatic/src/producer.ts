import type { MessageToProduce, ProduceResult } from '@platformatic/kafka';
import * as kafka from '@platformatic/kafka';
import { decode, emit, given, type Handlers, Handles, Refusal, type SendRecord } from 'testlab/adapter';
import { call, closers, commonOptions, connectionOf, describeError, isAtLeast } from './client.ts';
import { consumers, type Delivery } from './consumer.ts';
import { StreamedSends } from './producer-stream.ts';

type Producer = kafka.Producer<Buffer, Buffer, Buffer, Buffer | undefined>;
type Transaction = NonNullable<Producer['transaction']>;

interface Opened {
  producer: Producer;
  acks: number;
  /** A producer that lingers has this. A transaction takes no stream, so its sends never linger. */
  streamed?: StreamedSends;
  /** The latest one, kept after its end so that a late call reaches the client too. */
  transaction?: Transaction;
}

const producers = new Handles<Opened>();
/** The client's default of five seconds would let a busy machine time a transaction out. This is Java's. */
const TRANSACTION_TIMEOUT = 60_000;

export const producerHandlers: Handlers = {
  'producer.open'(command) {
    const { handle, transactional_id, retries } = command;
    const configuration = {
      ...commonOptions(command),
      acks: command.acks === 'all' ? kafka.ProduceAcks.ALL : command.acks,
      idempotent: command.idempotent || transactional_id !== null,
      compression: command.compression,
      ...given({ retries, retryDelay: command.retry_backoff, maxInflights: command.max_in_flight }),
      ...(transactional_id !== null && {
        transactionalId: transactional_id,
        timeout: command.transaction_timeout ?? TRANSACTION_TIMEOUT,
      }),
      ...command.native,
    };
    const options = {
      ...connectionOf(command.client, command.client_id),
      ...(isAtLeast('1.33.2') && { partitioner: kafka.compatibilityPartitioner }),
      ...configuration,
    };
    const producer: Producer = new kafka.Producer<Buffer, Buffer, Buffer, Buffer | undefined>(options);
    // The constructor overwrites these in the object that it is given, for an idempotent producer.
    const { acks, maxInflights } = options;
    if (options.retries !== (retries ?? options.retries))
      throw new Refusal(`an idempotent producer ignores ${retries} retries`);
    const { linger } = command;
    const streamed = linger === null || transactional_id ? undefined : new StreamedSends(producer, acks, linger);
    producers.set(handle, { producer, acks, streamed });
    closers.set(handle, () => (streamed ? streamed.close().finally(() => producer.close()) : producer.close()));
    return { configuration: { ...configuration, acks, maxInflights, retries: options.retries } };
  },

  'producer.send'(command) {
    const { producer, transaction, acks, streamed } = producers.of(command);
    const { records } = command;
    if (streamed) {
      for (const record of records) report([record], streamed.send(toMessage(record)));
      return;
    }
    const options = { acks, messages: records.map(toMessage) };
    report(
      records,
      call<ProduceResult>((...callback) => (transaction ?? producer).send(options, ...(callback as [never]))),
    );
  },

  async 'transaction.begin'(command) {
    const opened = producers.of(command);
    opened.transaction = await opened.producer.beginTransaction();
  },
  async 'transaction.offsets'(command) {
    const transaction = transactionOf(command);
    const { consumer, latest } = consumers.of({ handle: command.consumer });
    const delivered = [...latest.values()];
    const messages = command.offsets?.map((next) => messageBefore(next, delivered)) ?? delivered;
    await transaction.addConsumer(consumer as never);
    for (const message of messages) await transaction.addOffset(message);
    const offsets = messages.map(({ topic, partition, offset }) => ({ topic, partition, offset: String(offset + 1n) }));
    return { offsets, member_id: consumer.memberId };
  },
  'transaction.commit': (command) => transactionOf(command).commit(),
  'transaction.abort': (command) => transactionOf(command).abort(),
};

/** One promise is all that the client gives, so nothing is rejected, and a failure doesn't say what was stored. */
function report(records: SendRecord[], sending: Promise<ProduceResult>): void {
  for (const { operation } of records) emit({ event: 'accepted', operation });
  sending.then(
    (result) => {
      const places = placesOf(records, result);
      for (const { operation } of records)
        emit({ event: 'terminal', operation, terminal: 'acknowledged', ...places.get(operation) });
    },
    (thrown) => {
      const error = describeError(thrown);
      for (const { operation } of records) emit({ event: 'terminal', operation, terminal: 'possibly_sent', error });
    },
  );
}

function transactionOf(command: { handle: string }): Transaction {
  const { transaction } = producers.of(command);
  if (!transaction) throw new Refusal('the client has no such call before a first transaction');
  return transaction;
}

/** A transaction takes no offset. It takes a delivered message, and commits the offset after it. */
function messageBefore(next: { topic: string; partition: number; offset: string }, delivered: Delivery[]): Delivery {
  const message = delivered.find(({ topic, partition }) => topic === next.topic && partition === next.partition);
  if (!message) throw new Refusal('a transaction takes offsets only for partitions that have delivered a record');
  return { ...message, offset: BigInt(next.offset) - 1n };
}

function toMessage(record: SendRecord): MessageToProduce<Buffer, Buffer, Buffer, Buffer | undefined> {
  const { topic, partition, key, value, headers, timestamp } = record;
  return {
    topic,
    // Each Buffer is a key of its own, so the map keeps repeated names.
    headers: new Map(headers.map((header) => [Buffer.from(header.key), decode(header.value) ?? undefined])),
    ...given({
      partition,
      key: decode(key),
      value: decode(value),
      timestamp: timestamp === null ? null : BigInt(timestamp),
    }),
  };
}

/** The client reports one offset for each partition: that of the call's first record there, where that one is known. */
function placesOf(
  sent: SendRecord[],
  { offsets = [] }: ProduceResult,
): Map<string, { partition: number; offset: string }> {
  const places = new Map<string, { partition: number; offset: string }>();
  for (const { topic, partition, offset } of offsets) {
    const records = sent.filter((record) => record.topic === topic);
    const isAlone = offsets.filter((report) => report.topic === topic).length === 1;
    const isDirected = records.every((record) => record.partition !== null);
    const first = isAlone ? records[0] : records.find((record) => isDirected && record.partition === partition);
    if (first) places.set(first.operation, { partition, offset: String(offset) });
  }
  return places;
}
