import { on } from 'node:events';
import kafka, { type DeliveryReport, type MessageHeader, type Producer } from 'node-rdkafka';
import {
  decode,
  emit,
  given,
  type Handlers,
  Handles,
  type Result,
  type SendRecord,
  startOrStop,
} from 'testlab/adapter';
import { call, closers, commonOptions, connect, connectionOf, describeError, TIMEOUT } from './client.ts';
import { consumers } from './consumer.ts';

const producers = new Handles<Producer>();
/** Delivery reports come only when the producer is polled. */
const POLL_INTERVAL = 5;

export const producerHandlers: Handlers = {
  async 'producer.open'(command) {
    const { handle, transactional_id } = command;
    const configuration = {
      ...commonOptions(command),
      'enable.idempotence': command.idempotent || transactional_id !== null,
      'compression.codec': command.compression,
      'statistics.interval.ms': 200,
      ...given({
        'transactional.id': transactional_id,
        'transaction.timeout.ms': command.transaction_timeout,
        retries: command.retries,
        'retry.backoff.ms': command.retry_backoff,
        'linger.ms': command.linger,
        'batch.size': command.batch_size,
        'max.in.flight': command.max_in_flight,
      }),
      ...command.native,
    };
    const forTopics = {
      acks: command.acks === 'all' ? -1 : command.acks,
      partitioner: 'murmur2_random',
      ...given({ 'request.timeout.ms': command.request_timeout, 'message.timeout.ms': command.delivery_timeout }),
    };
    const producer = new kafka.Producer({ ...connectionOf(command), ...configuration, dr_cb: true }, forTopics);
    producers.set(handle, producer);
    closers.set(handle, () => {
      // The timer would poll an instance that another thread is freeing. `disconnect` flushes, which polls too.
      producer.setPollInterval(0);
      return call<unknown>((done) => producer.disconnect(TIMEOUT, done));
    });
    producer.on('delivery-report', reportTerminal).setPollInterval(POLL_INTERVAL);
    await connect(producer, command.client);
    if (transactional_id !== null)
      await startOrStop(() => call((done) => producer.initTransactions(TIMEOUT, done)), closers.of(command));
    return { configuration: { ...configuration, ...forTopics } };
  },

  'producer.send'(command) {
    const producer = producers.of(command);
    for (const record of command.records) send(producer, record);
  },
  'producer.flush': (command) => call((done) => producers.of(command).flush(TIMEOUT, done)),
  'producer.metrics': (command) => nextStatistics(producers.of(command)),

  'transaction.begin': (command) => call((done) => producers.of(command).beginTransaction(done)),
  async 'transaction.offsets'(command) {
    const { consumer } = consumers.of({ handle: command.consumer });
    const offsets =
      command.offsets?.map((each) => ({ ...each, offset: Number(each.offset) })) ??
      // A partition that has delivered nothing has no position.
      consumer.position().filter(({ offset }) => offset !== undefined);
    await call((done) => producers.of(command).sendOffsetsToTransaction(offsets, consumer, TIMEOUT, done));
    return { offsets: offsets.map((each) => ({ ...each, offset: String(each.offset) })) };
  },
  'transaction.commit': (command) => call((done) => producers.of(command).commitTransaction(TIMEOUT, done)),
  'transaction.abort': (command) => call((done) => producers.of(command).abortTransaction(TIMEOUT, done)),
};

function send(producer: Producer, { operation, topic, partition, key, value, headers, timestamp }: SendRecord): void {
  const list = headers.map((header) => ({ [header.key]: decode(header.value) }) as MessageHeader);
  try {
    const time = timestamp === null ? null : Number(timestamp);
    producer.produce(topic, partition, decode(value), decode(key), time, operation, list);
    emit({ event: 'accepted', operation });
  } catch (error) {
    emit({ event: 'rejected', operation, error: describeError(error) });
  }
}

/** librdkafka knows whether a failed record may have been stored, but node-rdkafka doesn't pass that on. */
function reportTerminal(error: unknown, { opaque: operation, partition, offset }: DeliveryReport): void {
  if (error) emit({ event: 'terminal', operation, terminal: 'possibly_sent', error: describeError(error) });
  else
    emit({
      event: 'terminal',
      operation,
      terminal: 'acknowledged',
      partition,
      offset: offset < 0 ? null : String(offset),
    });
}

/** Statistics come at an interval and wait in a queue, so those from before the call say nothing of the present. */
async function nextStatistics(producer: Producer): Promise<Result<'producer.metrics'>> {
  const asked = Number(process.hrtime.bigint() / 1000n);
  // A closed producer throws here, and would never emit any.
  producer.poll();
  for await (const [{ message }] of on(producer, 'event.stats')) {
    const { ts, client_id, txmsgs, msg_cnt, tx, rx } = JSON.parse(message);
    if (ts >= asked)
      return { client_id, records_sent: txmsgs, records_in_flight: msg_cnt, requests: tx, responses: rx };
  }
  throw new Error('The statistics have ended.');
}
