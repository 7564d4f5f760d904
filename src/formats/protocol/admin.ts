import { z } from 'zod';
import type { Capability } from '../capabilities.ts';
import { topicFields } from '../controls.ts';
import { Duration, Int64, listOf, Name, Partition, Text, TopicOffset, TopicPartition } from '../values.ts';
import { command, opening, type Shape } from './define.ts';
import { AllowedErrors, Failure } from './failure.ts';

/** A topic, a partition, a group, or a group's place in a partition. Fewer fields stand for all that lies below. */
export const Resource = z.strictObject({
  group: z.string().optional(),
  topic: z.string().optional(),
  partition: Partition.optional(),
});
export type Resource = z.infer<typeof Resource>;

const outcomeFields = {
  ...Resource.shape,
  error: Failure.nullish().describe('Set if this resource failed. One for a topic or a group covers its partitions.'),
};
export type Outcome = z.infer<z.ZodObject<typeof outcomeFields>>;

const ordered = z.boolean().nullish().describe("True if the client promises its outcomes in the caller's order.");

function described<S extends Shape>(
  fields: S,
): { outcomes: z.ZodArray<z.ZodObject<typeof outcomeFields & S, z.core.$strict>>; ordered: typeof ordered } {
  const outcomes = z
    .array(z.strictObject({ ...outcomeFields, ...fields }) as z.ZodObject<typeof outcomeFields & S, z.core.$strict>)
    .describe('One for each resource that the client reported. To leave one out is to say that it does not exist.');
  return { outcomes, ordered };
}

const changed = {
  outcomes: z
    .array(z.strictObject(outcomeFields))
    .nullish()
    .describe('One for each resource, or null from a client that only succeeds or fails as a whole.'),
  ordered,
};

const timeout = Duration.default(20_000).describe('For a client that retries a call until a deadline: that deadline.');
const validate_only = z.boolean().default(false).describe('Have the broker check the request, and change nothing.');
const group = Name.default('group');
const on = ['admin'] as const;
const needs = (capability: Capability) => (): Capability[] => [capability];

const expect = {
  fails: AllowedErrors.optional().describe('Each resource, or else the whole call, must fail with one of these.'),
  only: listOf(Resource).optional().describe('The resources that `fails` and `may_fail` are about. By default, all.'),
};

export const adminCommands = {
  'admin.open': command({
    summary:
      'Creates an admin handle. Where a client takes one resource at a time, its adapter makes one call for each.',
    opens: 'admin',
    args: opening.args,
    given: opening.given,
    result: opening.result,
    needs: (args) => ['real Kafka', 'admin', ...opening.needs(args)],
  }),
  'admin.describe_cluster': command({
    summary: 'Describes the cluster.',
    on,
    args: { timeout },
    result: {
      cluster_id: z.string().nullable(),
      brokers: z.array(z.int()),
      controller: z.int().nullish().describe('Any live broker will do, as Kafka names one at random.'),
    },
    needs: needs('admin.describe_cluster'),
  }),

  'admin.create_topics': command({
    summary: 'Creates topics. It need not wait for their leaders.',
    on,
    args: {
      topics: listOf(z.strictObject({ topic: Name, ...topicFields, replicas: z.int().min(1).max(100).default(1) })),
      validate_only,
      timeout,
    },
    result: changed,
    expect,
    needs: (args) => ['admin.create_topics', args.validate_only && 'admin.create_topics.validate'],
  }),
  'admin.add_partitions': command({
    summary: 'Grows each topic to this many partitions in all.',
    on,
    args: {
      topics: listOf(z.strictObject({ topic: Name, partitions: z.int().min(1).max(1000) })),
      validate_only,
      timeout,
    },
    result: changed,
    expect,
    needs: (args) => ['admin.add_partitions', args.validate_only && 'admin.add_partitions.validate'],
  }),
  'admin.delete_topics': command({
    summary: 'Deletes topics.',
    on,
    args: { topics: listOf(Name), timeout },
    result: changed,
    expect,
    needs: needs('admin.delete_topics'),
  }),
  'admin.describe_topics': command({
    summary: 'Describes the partitions of topics.',
    on,
    args: { topics: listOf(Name), timeout },
    result: described({
      partitions: z
        .array(
          z.strictObject({
            partition: Partition,
            leader: z.int().describe('-1 if there is none.'),
            replicas: z.array(z.int()),
            isr: z.array(z.int()),
          }),
        )
        .nullish(),
    }),
    expect,
    needs: needs('admin.describe_topics'),
  }),
  'admin.list_topics': command({
    summary: "Lists the cluster's topics. Only those under the run's prefix are judged.",
    on,
    args: { timeout },
    result: { topics: z.array(z.string()) },
    needs: needs('admin.list_topics'),
  }),

  'admin.list_offsets': command({
    summary: 'Gives the earliest or the latest offset of partitions.',
    on,
    args: {
      partitions: listOf(TopicPartition),
      at: z.enum(['earliest', 'latest']).default('latest'),
      isolation: z
        .enum(['read_uncommitted', 'read_committed'])
        .nullable()
        .default(null)
        .describe("Null leaves the client's default, and then either end of the log is right."),
      timeout,
    },
    result: described({ offset: Int64.nullish() }),
    expect,
    needs: (args) => ['admin.list_offsets', args.isolation !== null && 'admin.list_offsets.isolation'],
  }),
  'admin.delete_records': command({
    summary: 'Deletes the records before each offset. An offset of -1 stands for the high watermark.',
    on,
    args: { offsets: listOf(TopicOffset), timeout },
    result: {
      outcomes: described({ low: Int64.nullish().describe('The new low watermark, if the client gives it.') })
        .outcomes.nullish()
        .describe(changed.outcomes.description ?? ''),
      ordered,
    },
    expect,
    needs: needs('admin.delete_records'),
  }),
  'admin.describe_settings': command({
    summary: 'Gives the values of these settings for each topic. More settings than were asked for do no harm.',
    on,
    args: { topics: listOf(Name), names: listOf(z.string()), timeout },
    result: described({ settings: z.record(z.string(), z.string().nullable()).nullish() }),
    expect,
    needs: needs('admin.describe_settings'),
  }),
  'admin.alter_settings': command({
    summary: "Changes topics' settings, incrementally if the client can. A null value restores the default.",
    on,
    args: {
      topics: listOf(z.strictObject({ topic: Name, settings: z.record(z.string(), Text.nullable()) })),
      validate_only,
      timeout,
    },
    result: changed,
    expect,
    needs: (args) => [
      'admin.alter_settings',
      args.validate_only && 'admin.alter_settings.validate',
      args.topics.some(({ settings }) => Object.values(settings).includes(null)) && 'admin.alter_settings.incremental',
    ],
  }),

  'admin.list_groups': command({
    summary: "Lists the cluster's groups. Only those under the run's prefix are judged.",
    on,
    args: { timeout },
    result: { groups: z.array(z.string()) },
    needs: needs('admin.list_groups'),
  }),
  'admin.describe_groups': command({
    summary: 'Describes consumer groups. A missing one is an error or `Dead`, as the client and the broker have it.',
    on,
    args: { groups: listOf(Name), timeout },
    result: described({
      state: z.string().nullish().describe("Kafka's name for it. Case and underscores don't matter."),
      members: z
        .array(z.strictObject({ member_id: z.string(), client_id: z.string(), partitions: z.array(TopicPartition) }))
        .nullish(),
    }),
    expect,
    needs: needs('admin.describe_groups'),
  }),
  'admin.delete_groups': command({
    summary: 'Deletes consumer groups, and their offsets with them.',
    on,
    args: { groups: listOf(Name), timeout },
    result: changed,
    expect,
    needs: needs('admin.delete_groups'),
  }),
  'admin.list_group_offsets': command({
    summary: "Gives each group's committed offsets in these partitions, or with null in all where it has one.",
    on,
    args: {
      groups: listOf(Name).default(['group']),
      partitions: listOf(TopicPartition).nullable().default(null),
      timeout,
    },
    result: described({ offset: Int64.nullish().describe('Null, or a negative number, if there is none.') }),
    expect,
    needs: needs('admin.list_group_offsets'),
  }),
  'admin.alter_group_offsets': command({
    summary: 'Sets the committed offsets of a group that has no members.',
    on,
    args: { group, offsets: listOf(TopicOffset), timeout },
    result: changed,
    expect,
    needs: needs('admin.alter_group_offsets'),
  }),
  'admin.delete_group_offsets': command({
    summary: "Deletes a group's committed offsets in these partitions.",
    on,
    args: { group, partitions: listOf(TopicPartition), timeout },
    result: changed,
    expect,
    needs: needs('admin.delete_group_offsets'),
  }),
};
