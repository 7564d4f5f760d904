import { z } from 'zod';
import { control } from '../protocol/define.ts';
import { Duration, listOf, Name } from '../values.ts';
import { client } from './network.ts';

const COORDINATOR = [14, 15, 16];

/**
 * The APIs that a fault can be aimed at, each with the codes that may replace its answer. The broker has done the work by
 * then, so these are only the codes that Kafka itself can give afterwards, or that ask for no more than a retry.
 */
export const TARGETS = {
  Metadata: [5],
  DescribeTopicPartitions: [],
  FindCoordinator: [15],
  Produce: [6, 7, 20],
  Fetch: [6, 56, 75],
  ListOffsets: [5, 6, 78],
  OffsetCommit: COORDINATOR,
  OffsetFetch: COORDINATOR,
  JoinGroup: COORDINATOR,
  SyncGroup: [15, 16, 27],
  Heartbeat: [15, 16, 22, 27],
  LeaveGroup: [],
  ConsumerGroupHeartbeat: COORDINATOR,
  ShareGroupHeartbeat: COORDINATOR,
  ShareFetch: [],
  ShareAcknowledge: [],
  InitProducerId: [...COORDINATOR, 51],
  AddPartitionsToTxn: [],
  AddOffsetsToTxn: [...COORDINATOR, 51],
  TxnOffsetCommit: COORDINATOR,
  EndTxn: [...COORDINATOR, 51],
  CreateTopics: [],
  DeleteTopics: [],
} satisfies Record<string, number[]>;
export type TargetApi = keyof typeof TARGETS;

/** A connection's requests, and its replies, keep their order: whatever holds one back holds those behind it too. */
export const FAULT_KINDS = {
  disconnect_before_request: 'closes the connection, and the broker never sees the request',
  disconnect_after_request: 'closes the connection once the broker has answered, with no reply',
  disconnect_after_reply: 'delivers the reply, then closes the connection',
  drop_request: 'swallows the request, and closes the connection on release',
  drop_reply: 'swallows the reply, and closes the connection on release',
  hold_request: 'gives the request to the broker on release, even if the client has gone by then',
  stall: 'gives the reply to the client on release',
  partial_frame: 'delivers half of the reply, then closes the connection',
  wrong_correlation_id: 'delivers the reply under an ID that was never used',
  stale_reply: 'delivers an earlier reply again, ahead of the right one',
  absurd_length: 'announces the reply as 2 GiB long, and closes the connection on release',
  error: 'replaces the answer with the error `code`',
  throttle: 'makes the reply say that the client is throttled for `time`, as a broker does over a quota',
};
export type FaultKind = keyof typeof FAULT_KINDS;

const rule = {
  api: listOf(z.enum(Object.keys(TARGETS) as TargetApi[])).describe('Requests of these APIs are counted together.'),
  fault: z.enum(Object.keys(FAULT_KINDS) as FaultKind[]).describe(
    Object.entries(FAULT_KINDS)
      .map(([name, effect]) => `\`${name}\` ${effect}.`)
      .join(' '),
  ),
  code: z.int().optional().describe("Kafka's error code, for the fault `error`."),
  time: Duration.optional().describe('How long the client is throttled, for the fault `throttle`.'),
  nth: z.int().min(1).default(1).describe('The first request to hit, counting from this step.'),
  times: z
    .union([z.int().min(1), z.literal('all')])
    .default(1)
    .describe('How many requests in a row to hit. `all` goes on until the release.'),
};
export type Rule = z.output<z.ZodObject<typeof rule>>;

export const adversaryControls = {
  'adversary.arm': control({
    summary: "Aims a fault at the client's next requests to an API.",
    args: { as: Name, client, ...rule },
  }),
  'adversary.release': control({
    summary:
      'Waits until a fault has hit `times` requests, then ends it and releases the requests or replies that it holds.',
    args: { fault: Name },
  }),
};
