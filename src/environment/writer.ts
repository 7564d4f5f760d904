import pLimit, { type LimitFunction } from 'p-limit';
import { partitionKey, type TopicPartition } from '../formats/values.ts';
import type { KafkaClient } from '../kafka/client.ts';
import type { Api, Draft, Requests, Responses } from '../kafka/codec/messages.ts';
import { checked, TransientError } from '../kafka/errors.ts';
import { advanceSequence, encodeBatch, type RecordContent } from '../kafka/records/batch.ts';
import type { Compression } from '../kafka/records/compression.ts';
import { retry } from '../kafka/retry.ts';
import { transactionState } from './witness/state-transactions.ts';

export interface Write extends TopicPartition {
  codec: Compression;
  /** Names a transactional producer. Its transaction begins with its first write. */
  transaction?: string;
  /** Writes without a producer ID. The epoch and the sequence are -1 for `blank`, and 0 for `zeroed`. */
  anonymous?: 'blank' | 'zeroed';
  /** A record without a timestamp has the present time. */
  records: (RecordContent & { timestamp?: bigint })[];
}

interface Producer {
  transactionalId: string | null;
  producerId: bigint;
  producerEpoch: number;
  /** The next sequence number of each partition that it has written to. */
  sequences: Map<string, number>;
}

/** Longer than a run, so that a transaction left open stays open, and below a broker's default limit of 15 minutes. */
const TRANSACTION_TIMEOUT = 600_000;
const PRODUCE_TIMEOUT = 10_000;
const ALL_REPLICAS = -1;

/** Writes records for the environment. Unless it is anonymous, a write that is retried is stored once. */
export class Writer {
  readonly #kafka: KafkaClient;
  readonly #prefix: string;
  readonly #open = new Map<string, Producer>();
  readonly #queues = new Map<string, LimitFunction>();

  constructor(kafka: KafkaClient, prefix: string) {
    this.#kafka = kafka;
    this.#prefix = prefix;
  }

  /** Writes one batch to all in-sync replicas, and gives its base offset. */
  async write(write: Write, signal: AbortSignal): Promise<bigint> {
    const { transaction, anonymous } = write;
    if (write.records.length === 0) throw new Error(`A write to ${partitionKey(write)} has no records.`);
    if (anonymous) {
      const unused = anonymous === 'zeroed' ? 0 : -1;
      const sequences = new Map([[partitionKey(write), unused]]);
      return this.#produce({ transactionalId: null, producerId: -1n, producerEpoch: unused, sequences }, write, signal);
    }
    // Each write gets a producer ID of its own, so that it can overlap other writes, or follow one that failed.
    if (transaction === undefined) return this.#produce(await this.#start(null, signal), write, signal);
    return this.#serialize(transaction, async () => {
      const producer = this.#open.get(transaction) ?? (await this.#start(this.#prefix + transaction, signal));
      this.#open.set(transaction, producer);
      if (!producer.sequences.has(partitionKey(write))) await this.#addToTransaction(producer, write, signal);
      return this.#produce(producer, write, signal);
    });
  }

  /** Adds a partition to an open transaction. The partition then gets a marker, even if no record is written to it. */
  include(transaction: string, place: TopicPartition, signal: AbortSignal): Promise<void> {
    return this.#serialize(transaction, async () => {
      const producer = this.#open.get(transaction);
      if (!producer) throw new Error(`Could not add to the transaction ${transaction}: it is not open.`);
      await this.#addToTransaction(producer, place, signal);
    });
  }

  /** Returns once the markers are in the log. The name can then begin another transaction. */
  end(transaction: string, outcome: 'commit' | 'abort', signal: AbortSignal): Promise<void> {
    return this.#serialize(transaction, async () => {
      const producer = this.#open.get(transaction);
      if (!producer) throw new Error(`Could not ${outcome} the transaction ${transaction}: it is not open.`);
      const transactionalId = this.#prefix + transaction;
      const purpose = `${outcome} the transaction ${transactionalId}`;
      const request = { ...producer, transactionalId, committed: outcome === 'commit' };
      await retry(purpose, signal, async () => checked(await this.#sendToCoordinator('EndTxn', request, signal)));
      // EndTxn is answered before the markers are written.
      await retry(purpose, signal, async () => {
        const state = await transactionState(this.#kafka, transactionalId, signal);
        if (state !== (request.committed ? 'CompleteCommit' : 'CompleteAbort'))
          throw new TransientError(`It is ${state}`);
      });
      this.#open.delete(transaction);
    });
  }

  /** Aborts the open transactions, in whatever state a failed call left them, and returns once their markers are written. */
  async abortOpen(signal: AbortSignal): Promise<void> {
    // A coordinator starts a transactional ID anew only after it has finished that ID's last transaction.
    const abort = async (transaction: string): Promise<void> => {
      if (this.#open.has(transaction)) await this.#start(this.#prefix + transaction, signal);
      this.#open.delete(transaction);
    };
    await Promise.all([...this.#queues.keys()].map((name) => this.#serialize(name, () => abort(name))));
  }

  #serialize<T>(transaction: string, work: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(transaction) ?? pLimit(1);
    this.#queues.set(transaction, queue);
    return queue(work);
  }

  async #sendToCoordinator<A extends Api>(
    api: A,
    request: Draft<Requests[A]>,
    signal: AbortSignal,
  ): Promise<Responses[A]> {
    const { transactionalId } = request as { transactionalId: string | null };
    const node =
      transactionalId === null ? undefined : await this.#kafka.coordinatorOf('transaction', transactionalId, signal);
    return this.#kafka.send(api, request, { node, signal });
  }

  #start(transactionalId: string | null, signal: AbortSignal): Promise<Producer> {
    return retry(`start the producer ${transactionalId ?? 'of a write'}`, signal, async () => {
      const request = { transactionalId, transactionTimeoutMs: TRANSACTION_TIMEOUT };
      const { producerId, producerEpoch } = checked(await this.#sendToCoordinator('InitProducerId', request, signal));
      return { transactionalId, producerId, producerEpoch, sequences: new Map() };
    });
  }

  async #addToTransaction(producer: Producer, place: TopicPartition, signal: AbortSignal): Promise<void> {
    const transactionalId = String(producer.transactionalId);
    const request = {
      transactionalId,
      v3AndBelowTransactionalId: transactionalId,
      v3AndBelowProducerId: producer.producerId,
      v3AndBelowProducerEpoch: producer.producerEpoch,
      v3AndBelowTopics: [{ name: place.topic, partitions: [place.partition] }],
    };
    await retry(`add ${partitionKey(place)} to the transaction ${transactionalId}`, signal, async () => {
      const response = await this.#sendToCoordinator('AddPartitionsToTxn', request, signal);
      const result = response.resultsByTopicV3AndBelow[0]?.resultsByPartition[0];
      checked(result && { errorCode: result.partitionErrorCode });
    });
  }

  async #produce(producer: Producer, write: Write, signal: AbortSignal): Promise<bigint> {
    const { transactionalId, sequences, ...identity } = producer;
    const { topic, partition, codec } = write;
    const baseSequence = sequences.get(partitionKey(write)) ?? 0;
    const now = BigInt(Date.now());
    const records = write.records.map(({ key, value, headers, timestamp = now }) => ({
      key,
      value,
      headers,
      timestamp,
    }));
    const batch = await encodeBatch({
      ...identity,
      baseSequence,
      transactional: transactionalId !== null,
      codec,
      records,
    });
    const topicData = [{ name: topic, partitionData: [{ index: partition, records: batch }] }];
    const request = { transactionalId, acks: ALL_REPLICAS, timeoutMs: PRODUCE_TIMEOUT, topicData };
    const { baseOffset } = await retry(`write to ${partitionKey(write)}`, signal, async () => {
      const node = await this.#kafka.leaderOf(topic, partition, signal);
      return checked(
        (await this.#kafka.send('Produce', request, { node, signal })).responses[0]?.partitionResponses[0],
      );
    });
    sequences.set(partitionKey(write), advanceSequence(baseSequence, records.length));
    return baseOffset;
  }
}
