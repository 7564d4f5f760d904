import kafkajs, { type IHeaders, type Message, type Producer, type RecordMetadata, type Transaction } from 'kafkajs';
import {
  byTopic,
  type Command,
  decode,
  emit,
  given,
  type Handlers,
  Handles,
  Refusal,
  type SendRecord,
  style,
} from 'testlab/adapter';
import { closers, connect, describeError, listenTo, major } from './client.ts';
import { consumers } from './consumer.ts';

interface Opened {
  producer: Producer;
  options: { acks: number; compression: number };
  /** The latest one, kept after its end so that a late call reaches the client too. */
  transaction?: Transaction;
}

const producers = new Handles<Opened>();

export const producerHandlers: Handlers = {
  async 'producer.open'(command) {
    const { handle, acks, compression, transactional_id, retries } = command;
    if (compression !== 'none' && compression !== 'gzip') throw new Refusal(`kafkajs has no ${compression} codec`);
    const retry = given({ retries, initialRetryTime: command.retry_backoff });
    const configuration = {
      idempotent: command.idempotent || transactional_id !== null,
      allowAutoTopicCreation: false,
      ...given({
        transactionalId: transactional_id,
        transactionTimeout: command.transaction_timeout,
        metadataMaxAge: command.metadata_max_age,
        maxInFlightRequests: command.max_in_flight,
        retry: Object.keys(retry).length > 0 ? retry : null,
      }),
      ...command.native,
    };
    const producer = connect(command).producer({
      ...configuration,
      // From 2.0 on, this is the default.
      ...(major < 2 && { createPartitioner: kafkajs.Partitioners.JavaCompatiblePartitioner }),
    });
    listenTo(producer);
    const { None, GZIP } = kafkajs.CompressionTypes;
    const options = { acks: acks === 'all' ? -1 : acks, compression: compression === 'gzip' ? GZIP : None };
    producers.set(handle, { producer, options });
    closers.set(handle, () => producer.disconnect());
    await producer.connect();
    return { configuration: { ...configuration, ...options } };
  },

  'producer.send'(command) {
    const { producer, transaction, options } = producers.of(command);
    const { records } = command;
    const topicMessages = byTopic(records, toMessage).map(({ topic, partitions: messages }) => ({ topic, messages }));
    // One promise is all that kafkajs gives, so it has no rejection, and a failure doesn't say whether anything was stored.
    const sender = transaction ?? producer;
    const [first, ...others] = topicMessages;
    const sending =
      style.send === 'send' && first && others.length === 0
        ? sender.send({ ...options, ...first })
        : sender.sendBatch({ ...options, topicMessages });
    for (const { operation } of records) emit({ event: 'accepted', operation });
    sending.then(
      (metadata) => {
        for (const record of records)
          emit({
            event: 'terminal',
            operation: record.operation,
            terminal: 'acknowledged',
            ...placeOf(record, records, metadata),
          });
      },
      (error) => {
        for (const { operation } of records)
          emit({ event: 'terminal', operation, terminal: 'possibly_sent', error: describeError(error) });
      },
    );
  },

  async 'transaction.begin'(command) {
    const opened = producers.of(command);
    opened.transaction = await opened.producer.transaction();
  },
  async 'transaction.offsets'(command) {
    const member = consumers.of({ handle: command.consumer });
    const offsets = command.offsets ?? member.application.position();
    const topics = byTopic(offsets, ({ partition, offset }) => ({ partition, offset }));
    await transactionOf(command).sendOffsets({ consumerGroupId: member.group, topics });
    return { offsets };
  },
  'transaction.commit': (command) => transactionOf(command).commit(),
  'transaction.abort': (command) => transactionOf(command).abort(),
};

function transactionOf(command: Pick<Command<'transaction.commit'>, 'handle'>): Transaction {
  const { transaction } = producers.of(command);
  if (!transaction) throw new Refusal('kafkajs has no such call before a first transaction');
  return transaction;
}

function toMessage({ key, value, partition, headers, timestamp }: SendRecord): Message {
  const values = (name: string): (Buffer | null)[] =>
    headers.filter((header) => header.key === name).map((header) => decode(header.value));
  const entries = headers.map(({ key: name }) => [name, values(name).length === 1 ? values(name)[0] : values(name)]);
  return {
    key: decode(key),
    value: decode(value),
    headers: Object.fromEntries(entries) as IHeaders,
    ...given({ partition, timestamp }),
  };
}

/** kafkajs reports one offset for each partition: that of the call's first record in it. */
function placeOf(
  record: SendRecord,
  call: SendRecord[],
  metadata: RecordMetadata[],
): { partition?: number; offset?: string } {
  const rivals = call.filter(
    ({ topic, partition }) =>
      topic === record.topic && (partition ?? record.partition) === (record.partition ?? partition),
  );
  const reports = metadata.filter(
    ({ topicName, partition }) => topicName === record.topic && (record.partition ?? partition) === partition,
  );
  const isKnown =
    rivals[0] === record && reports.length === 1 && rivals.every(({ partition }) => partition === record.partition);
  return isKnown ? { partition: reports[0]?.partition, offset: reports[0]?.baseOffset } : {};
}
