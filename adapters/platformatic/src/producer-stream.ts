import * as kafka from '@platformatic/kafka';

type Message = kafka.MessageToProduce<Buffer, Buffer, Buffer, Buffer | undefined>;
type Stream = ReturnType<kafka.Producer<Buffer, Buffer, Buffer, Buffer | undefined>['asStream']>;

/** Sends through a producer's stream, which is the only part of the client that waits for a batch to fill. */
export class StreamedSends {
  readonly #open: () => Stream;
  #stream?: Stream;
  readonly #waiting = new Map<Message, (error?: Error) => void>();

  constructor(producer: { asStream(options: object): Stream }, acks: number, batchTime: number) {
    this.#open = () => producer.asStream({ acks, batchTime, reportMode: kafka.ProducerStreamReportModes.MESSAGE });
  }

  /** The stream's report on a message has no offset. */
  async send(message: Message): Promise<kafka.ProduceResult> {
    this.#stream ??= this.#listenTo(this.#open());
    return new Promise((resolve, reject) => {
      this.#waiting.set(message, (error) => (error ? reject(error) : resolve({})));
      this.#stream?.write(message);
    });
  }

  async close(): Promise<void> {
    await this.#stream?.close();
    this.#stream = undefined;
  }

  #listenTo(stream: Stream): Stream {
    stream.on('delivery-report', ({ message }: { message: Message }) => {
      this.#waiting.get(message)?.();
      this.#waiting.delete(message);
    });
    // An error ends a stream, with all that it holds, so the next send opens another.
    return stream.on('error', (error: Error) => {
      this.#stream = undefined;
      for (const settle of this.#waiting.values()) settle(error);
      this.#waiting.clear();
    });
  }
}
