import type { TopicPartition } from '../../../formats/values.ts';

// What Testlab and its reader process say to each other. Numbers are doubles, as node-rdkafka gives them.

export interface ReadRecord extends TopicPartition {
  offset: number;
  timestamp: number;
  /** Bytes are in base64. */
  key: string | null;
  value: string | null;
  headers: { key: string; value: string }[];
  /** Whether a read-committed consumer got it too. */
  isCommitted: boolean;
}

/** Each question, and the items of its answer. */
export interface Questions {
  /** For each range its partition's watermarks as they are now, and then the records from `from` up to `to`. */
  log: {
    args: { ranges: (TopicPartition & { from: number; to: number })[] };
    item: (TopicPartition & { low: number; high: number; lastStable: number }) | ReadRecord;
  };
  metadata: {
    args: { prefix: string };
    item: {
      brokers: number[];
      topics: { name: string; partitions: { id: number; leader: number; replicas: number[]; isrs: number[] }[] }[];
    };
  };
  committed: { args: { group: string; partitions: TopicPartition[] }; item: TopicPartition & { offset?: number } };
}
export type Question = keyof Questions;

export type Request<Q extends Question = Question> = {
  id: number;
  question: Q;
  bootstrap: string;
} & Questions[Q]['args'];

/** An answer is a line for each item, so that no line grows with the log, and then a last line. */
export type Reply = { id: number; item: unknown } | { id: number; error: string | null };
