import { z } from 'zod';
import { control } from '../protocol/define.ts';
import { Duration, listOf, Name, Partition } from '../values.ts';
import { TARGETS, type TargetApi } from './codes.ts';
import { client } from './network.ts';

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
  error: 'answers with the error `code`',
  prolong: 'waits for the broker itself to give a retriable error, and answers every later request with that one',
  throttle: 'makes the reply say that the client is throttled for `time`, as a broker does over a quota',
  reorder: 'reverses each list in the reply whose order means nothing',
  stale_metadata: 'describes each topic as the first reply to this client did, as a broker that lags would',
  narrow_versions: 'offers no higher `versions` than these, and no feature levels',
  forged_signature: 'changes the signature with which the broker ends a SCRAM login',
  bad_checksum: "changes a byte of a fetched batch's records, and not its checksum",
  bad_batch_length: 'gives a fetched batch a length that is too short for its header',
  bad_record_count: 'gives a fetched batch two billion records, under a right checksum',
  bad_record_length: "makes a fetched batch's first record 2 GiB long, under a right checksum",
};
export type FaultKind = keyof typeof FAULT_KINDS;

const TargetName = z.enum(Object.keys(TARGETS) as TargetApi[]);

const rule = {
  api: listOf(TargetName).describe('Requests of these APIs are counted together.'),
  fault: z.enum(Object.keys(FAULT_KINDS) as FaultKind[]).describe(
    Object.entries(FAULT_KINDS)
      .map(([name, effect]) => `\`${name}\` ${effect}.`)
      .join('\n'),
  ),
  code: z.int().optional().describe("Kafka's error code, for the fault `error`."),
  forward: z
    .boolean()
    .optional()
    .describe(
      'For the fault `error`: whether the request also reaches the broker. By default it does if Kafka can give that code after acting on a request.',
    ),
  partition: Partition.optional().describe('For the fault `error`: only partitions with this number get the error.'),
  versions: z
    .partialRecord(TargetName, z.int().min(0))
    .optional()
    .describe('For the fault `narrow_versions`: the highest version to offer of each API.'),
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
