import { z } from 'zod';
import { Bytes, contentOf } from '../bytes.ts';
import type { Capability } from '../capabilities.ts';
import {
  Duration,
  GroupName,
  Int64,
  listOf,
  Name,
  Partition,
  partitionKey,
  Size,
  TopicName,
  TopicOffset,
  TopicPartition,
  TopicPattern,
  TransactionalId,
} from '../values.ts';
import { command, opening, option, optionNeeds } from './define.ts';
import { Failure, mayReport } from './failure.ts';

export const DeliveredRecord = z.strictObject({
  topic: z.string(),
  partition: Partition,
  offset: Int64,
  ...contentOf(Bytes),
  timestamp: Int64.nullish(),
  delivery_count: z.int().nullish().describe('Required of a share member, and of no other.'),
});
export type DeliveredRecord = z.infer<typeof DeliveredRecord>;

/** Null means the consumer's own position, as the client has it: the adapter never works one out. */
export const offsetsOrPosition = listOf(TopicOffset).nullable().default(null);

export function commitNeed({ offsets }: { offsets: unknown }): Capability {
  return offsets === null ? 'consumer.commit_position' : 'consumer.commit_offsets';
}

const partitions = listOf(TopicPartition);

export const consumerCommands = {
  'consumer.open': command({
    summary: 'Creates a consumer and starts it. It then runs until it is closed, and reports what happens as events.',
    opens: 'consumer',
    args: {
      ...opening.args,
      protocol: z.enum(['direct', 'classic', 'kip848']).default('classic'),
      group: GroupName.default('group').describe('A direct consumer joins none, and only commits under this name.'),
      topics: listOf(TopicName)
        .default([])
        .describe('What to subscribe to. For a direct consumer the adapter gets none: `consumer.assign` follows.'),
      pattern: TopicPattern.nullable().default(null).describe('A regular expression to subscribe by, for whole names.'),
      reset: z.enum(['earliest', 'latest', 'none']).default('earliest').describe('Where to go with no valid position.'),
      isolation: z.enum(['read_uncommitted', 'read_committed']).default('read_uncommitted'),
      auto_commit: Duration.nullable()
        .default(null)
        .describe('The interval of automatic commits. Null turns them off.'),
      cooperative: z
        .boolean()
        .default(false)
        .describe('For a classic group: a cooperative assignor, not an eager one.'),
      assignor: z
        .enum(['range', 'roundrobin', 'sticky'])
        .nullable()
        .default(null)
        .describe(
          'For a classic group: which eager assignor. Null leaves the choice to the adapter. A cooperative member offers it as its second choice.',
        ),
      commit_on_revoke: z
        .boolean()
        .default(false)
        .describe("Commit the consumer's own position before saying `revoked`. A failure is an `error` event."),
      instance_id: Name.nullable().default(null).describe('Makes it a static member.'),
      // A long session, so that a busy machine evicts nobody, and short waits, so that a rebalance or close is quick.
      session_timeout: Duration.default(45_000).describe('For a classic group.'),
      heartbeat_interval: Duration.default(200).describe('For a classic group.'),
      fetch_max_wait: Duration.default(100),
      fetch_max_bytes: option(Size),
      partition_max_bytes: option(Size),
      max_records: option(z.int().min(1)),
      max_poll_interval: option(Duration),
      rack: option(z.enum(['rack-1', 'rack-2', 'rack-3'])).describe('Each broker is in the rack that has its number.'),
      handler_time: Duration.nullable()
        .default(null)
        .describe("How long the application's handler takes for each record, after it has reported it."),
      transactional_id: TransactionalId.nullable()
        .default(null)
        .describe(
          "The producer that is later opened with this ID is this member's own client, and keeps its default settings. Its transactions carry the member's position with no `transaction.offsets`. A commit that the client turns into an abort fails.",
        ),
    },
    expect: { may_report: mayReport },
    given: opening.given,
    result: opening.result,
    needs: (args) => [
      'real Kafka',
      args.protocol === 'direct' ? 'consumer.direct' : `group.${args.protocol}`,
      args.protocol === 'kip848' && 'KIP-848 groups',
      args.protocol === 'direct' && args.reset === 'latest' && args.topics.length > 0 && 'consumer.direct_latest',
      args.pattern !== null && 'group.pattern',
      args.isolation === 'read_committed' && 'consumer.read_committed',
      args.reset === 'none' && 'consumer.reset_none',
      args.auto_commit !== null && 'group.auto_commit',
      args.cooperative && 'group.cooperative',
      args.assignor !== null && `assignor.${args.assignor}`,
      args.assignor !== null && args.cooperative && 'group.mixed_assignors',
      args.commit_on_revoke && 'group.commit_on_revoke',
      args.instance_id !== null && 'group.static',
      args.handler_time !== null && 'group.heartbeats_between_records',
      args.transactional_id !== null && 'transactions.session',
      ...opening.needs(args),
      ...optionNeeds(args, ['fetch_max_bytes', 'partition_max_bytes', 'max_records', 'max_poll_interval', 'rack']),
    ],
  }),
  'consumer.assign': command({
    summary: "Changes a direct consumer's partitions. It completes once each new one has its position.",
    on: ['consumer'],
    args: {
      change: z.enum(['replace', 'add', 'remove']).default('replace'),
      partitions: listOf(
        TopicPartition.extend({
          start: z
            .union([z.enum(['earliest', 'latest']), Int64])
            .default('earliest')
            .describe('Unused by `remove`.'),
        }),
      ),
    },
    needs: ({ partitions }) => [partitions.some(({ start }) => start === 'latest') && 'consumer.direct_latest'],
  }),
  'consumer.seek': command({
    summary: 'Moves the position of partitions that the consumer owns.',
    on: ['consumer'],
    args: {
      offsets: listOf(TopicOffset).default([]),
      back: z
        .int()
        .min(0)
        .optional()
        .describe('In place of `offsets`: go this far before the last delivery, in each partition that has had one.'),
    },
    local: ['back'],
    needs: () => ['consumer.seek'],
  }),
  'consumer.pause': command({
    summary: 'Pauses partitions.',
    on: ['consumer'],
    args: { partitions },
    needs: () => ['consumer.pause'],
  }),
  'consumer.resume': command({
    summary: 'Resumes partitions.',
    on: ['consumer'],
    args: { partitions },
    needs: () => ['consumer.pause'],
  }),
  'consumer.commit': command({
    summary:
      "Commits these offsets, or with null the consumer's own position. It completes once the broker has answered. " +
      'A position that is stored already is no error, even if the client has an error code for it.',
    on: ['consumer'],
    args: {
      offsets: offsetsOrPosition,
      metadata: z.string().nullable().default(null).describe('A text to store with each of `offsets`.'),
    },
    needs: (args) => [commitNeed(args), args.metadata !== null && 'consumer.commit_metadata'],
  }),
};

const handle = Name;
export const membership = {
  member_id: z.string().nullish(),
  epoch: z.int().nullish().describe('The generation, or the member epoch.'),
};

export const RecordsEvent = z
  .strictObject({
    event: z.literal('records'),
    handle,
    records: z.array(DeliveredRecord),
    epoch: z.int().nullish().describe("A share member's epoch, if the client exposes it."),
  })
  .describe('What the client delivered, in its order.');

export const consumerEvents = [
  z
    .strictObject({
      event: z.literal('assigned'),
      handle,
      partitions: z.array(TopicPartition),
      whole: z.boolean().nullish().describe('True if this is the whole assignment, and not what was added to it.'),
      ...membership,
    })
    .describe('A group member was given partitions. Send this before any record from those partitions.'),
  z
    .strictObject({ event: z.literal(['revoked', 'lost']), handle, partitions: z.array(TopicPartition) })
    .describe(
      'A group member gave partitions up, or found that they were no longer its own. Send this as soon as the client says so, and after the last record from those partitions.',
    ),
  z
    .strictObject({ event: z.literal('error'), handle, error: Failure })
    .describe('A running consumer reported an error. Send this for each error that is not the answer to a command.'),
  z
    .strictObject({ event: z.literal('stopped'), handle })
    .describe(
      "A consumer's stream of records has ended. For a group or share member, send this once: when it is closed, or earlier if the client gives up.",
    ),
] as const;

/** Brings the partitions that a member says it owns up to date with one of its events. */
export function applyAssignment(
  owned: Set<string>,
  {
    event,
    partitions,
    whole,
  }: { event: 'assigned' | 'revoked' | 'lost'; partitions: TopicPartition[]; whole?: boolean | null },
): void {
  if (whole) owned.clear();
  for (const place of partitions) owned[event === 'assigned' ? 'add' : 'delete'](partitionKey(place));
}
