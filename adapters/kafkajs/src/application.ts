import { setTimeout } from 'node:timers/promises';
import type {
  ConsumerRunConfig,
  EachBatchPayload,
  EachMessagePayload,
  KafkaMessage,
  TopicPartition,
  TopicPartitionOffset,
} from 'kafkajs';
import { type DeliveredRecord, emit, encode, Hold, style } from 'testlab/adapter';

/** The application's side of one consumer: its handler, and what it knows of the consumer's position. */
export class Application {
  readonly hold = new Hold();
  readonly #handle: string;
  /** How many milliseconds the handler takes for each record, if it is slow. */
  readonly #handlerTime: number | null;
  /** kafkajs tells its own position only through a function that comes with each batch. */
  #uncommittedOffsets?: EachBatchPayload['uncommittedOffsets'];
  /** `eachMessage` has no such function. Its manual has the application commit the offset after the last message. */
  readonly #handled = new Map<string, TopicPartitionOffset>();
  /** What the handler was called with, while it is held. It has had its own `pause` since kafkajs 2.1. */
  #held?: TopicPartition & Partial<Pick<EachMessagePayload, 'pause'>>;

  constructor(handle: string, handlerTime: number | null) {
    this.#handle = handle;
    this.#handlerTime = handlerTime;
  }

  get handler(): ConsumerRunConfig {
    return style.consume === 'each_message'
      ? { eachMessage: (payload) => this.#takeMessage(payload) }
      : { eachBatch: (payload) => this.#takeBatch(payload) };
  }

  position(): TopicPartitionOffset[] {
    const uncommitted = (this.#uncommittedOffsets?.().topics ?? []).flatMap(({ topic, partitions }) =>
      partitions.map(({ partition, offset }) => ({ topic, partition: Number(partition), offset })),
    );
    return [...uncommitted, ...this.#handled.values()];
  }

  /** Forgets the last messages of these partitions, or of all, after a seek or a rebalance. */
  forget(places: TopicPartition[] = [...this.#handled.values()]): void {
    for (const { topic, partition } of places) this.#handled.delete(`${topic}:${partition}`);
  }

  /** Uses the `pause` of a handler that is held, if just its partition is to be paused. Returns whether it did. */
  pauseFromHandler([place, ...others]: TopicPartition[]): boolean {
    const { topic, partition, pause } = this.#held ?? {};
    if (!pause || others.length > 0 || place?.topic !== topic || place?.partition !== partition) return false;
    pause();
    return true;
  }

  async #wait(held: TopicPartition & Pick<EachMessagePayload, 'pause'>): Promise<void> {
    this.#held = held;
    await this.hold.wait().finally(() => {
      this.#held = undefined;
    });
  }

  async #takeMessage({ topic, partition, message, pause }: EachMessagePayload): Promise<void> {
    const record = { topic, partition, ...contentOf(message) };
    const key = `${topic}:${partition}`;
    emit({ event: 'records', handle: this.#handle, records: [record] });
    if (this.hold.isAt(record)) await this.#wait({ topic, partition, pause });
    if (this.#handlerTime) await setTimeout(this.#handlerTime);
    this.#handled.set(key, { topic, partition, offset: String(BigInt(message.offset) + 1n) });
  }

  async #takeBatch(payload: EachBatchPayload): Promise<void> {
    const { batch, heartbeat, isStale, pause, resolveOffset, uncommittedOffsets } = payload;
    this.#uncommittedOffsets = uncommittedOffsets;
    const { topic, partition, messages } = batch;
    const left = messages.map((message) => ({ topic, partition, ...contentOf(message) }));
    // A batch is stale once a seek has overtaken it.
    while (left.length > 0 && !isStale()) {
      const held = left.find((record) => this.hold.isAt(record));
      const count = held ? left.indexOf(held) + 1 : left.length;
      const records = left.splice(0, this.#handlerTime ? 1 : count);
      emit({ event: 'records', handle: this.#handle, records });
      for (const record of records) {
        if (record === held) await this.#wait({ topic, partition, pause });
        if (this.#handlerTime) await setTimeout(this.#handlerTime);
        resolveOffset(record.offset);
        // The manual has a slow handler of batches send the heartbeats.
        if (this.#handlerTime) await heartbeat();
      }
    }
  }
}

function contentOf({
  offset,
  key,
  value,
  headers = {},
  timestamp,
}: KafkaMessage): Omit<DeliveredRecord, 'topic' | 'partition'> {
  const flat = Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((each) => ({ key: name, value: encode(each) })),
  );
  return { offset, key: encode(key), value: encode(value), headers: flat, timestamp };
}
