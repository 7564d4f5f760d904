import type { Command } from '../formats/protocol/index.ts';

interface Place {
  topic: string;
  partition: number;
  offset: string | number | bigint;
}

/** What a handler throws when a scenario has it fail. */
export class HandlerError extends Error {}

/** Carries out `consumer.hold` and `consumer.release` for one consumer. */
export class Hold {
  private at?: Place;
  private finish?: (throws: boolean) => void;

  arm(command: Command<'consumer.hold'>): void {
    this.at = command;
  }

  /** Whether the handler is to stop at this record. */
  isAt({ topic, partition, offset }: Place): boolean {
    return this.at?.topic === topic && this.at.partition === partition && this.at.offset === String(offset);
  }

  /** The handler awaits this. It settles at the release, and rejects if the handler is to throw. */
  wait(): Promise<void> {
    this.at = undefined;
    return new Promise((resolve, reject) => {
      this.finish = (throws) => (throws ? reject(new HandlerError('The handler failed.')) : resolve());
    });
  }

  release({ throws }: Command<'consumer.release'>): void {
    this.at = undefined;
    this.finish?.(throws);
  }
}
