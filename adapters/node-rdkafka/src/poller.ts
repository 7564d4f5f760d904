import type { KafkaConsumer, Message } from 'node-rdkafka';
import { type DeliveredRecord, emit, encode, Hold } from 'testlab/adapter';
import { call, describeError } from './client.ts';

/** How long a command may have to wait for its turn, in milliseconds. */
const POLL_TIMEOUT = 25;

/**
 * Polls a consumer, and makes other calls between two polls. The client's flowing mode reads ahead on a thread of its
 * own, so there a record could be delivered after the seek or pause that should have stopped it.
 */
export class Poller {
  readonly consumer: KafkaConsumer;
  readonly hold = new Hold();
  readonly #handle: string;
  readonly #limit: number;
  #poll?: Promise<void>;
  #calls = 0;
  /** Whether the application's handler has stopped at a record. */
  isHeld = false;

  constructor(consumer: KafkaConsumer, handle: string, limit: number) {
    this.consumer = consumer;
    this.#handle = handle;
    this.#limit = limit;
    consumer.setDefaultConsumeTimeout(POLL_TIMEOUT);
  }

  /** Calls start in their order, and may overlap. Polling goes on once the last one's answer is out. */
  async between<T>(start: (consumer: KafkaConsumer) => T): Promise<Awaited<T>> {
    this.#calls++;
    try {
      await this.#poll;
      return await start(this.consumer);
    } finally {
      this.#calls--;
      setImmediate(() => this.#next());
    }
  }

  #report(messages: Message[]): void {
    if (messages.length > 0) emit({ event: 'records', handle: this.#handle, records: messages.map(toRecord) });
    this.isHeld = messages.some((message) => this.hold.isAt(message));
    if (!this.isHeld) return;
    void this.hold.wait().then(() => {
      this.isHeld = false;
      this.#next();
    });
  }

  #next(): void {
    if (this.#poll || this.#calls > 0 || this.isHeld || !this.consumer.isConnected()) return;
    const handle = this.#handle;
    this.#poll = call<Message[]>((done) => this.consumer.consume(this.#limit, done))
      .then(
        (messages) => this.#report(messages),
        (error) => emit({ event: 'error', handle, error: describeError(error) }),
      )
      .then(() => {
        this.#poll = undefined;
        this.#next();
      });
  }
}

function toRecord({ topic, partition, offset, key, value, headers = [], timestamp }: Message): DeliveredRecord {
  return {
    topic,
    partition,
    offset: String(offset),
    key: encode(key),
    value: encode(value),
    headers: headers.flatMap(Object.entries).map(([name, bytes]) => ({ key: name, value: encode(bytes) })),
    timestamp: timestamp?.toString(),
  };
}
