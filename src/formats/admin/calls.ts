// The admin calls, each with its arguments, its result and the capabilities that it needs.
import { z } from 'zod';
import type { Feature } from '../features.ts';
import {
  BrokerId,
  Duration,
  GroupName,
  Int64,
  listOf,
  Partition,
  Settings,
  Text,
  TopicName,
  TopicOffset,
  TopicPartition,
  topicFields,
} from '../values.ts';
import type { ADMIN_CAPABILITIES } from './capabilities.ts';
import { reassignment, topicPartition } from './facts.ts';
import { changeResult, expectFailures, questionResult } from './outcomes.ts';
import { Acl, AclKey, aclFilter, hasOneTarget, Place } from './resources.ts';

type Shape = Record<string, z.ZodType>;
interface CallSpec<Args extends Shape> {
  summary: string;
  args: Args;
  result: Shape;
  expect?: Shape;
  needs(args: { [K in keyof Args]: z.output<Args[K]> }): (keyof typeof ADMIN_CAPABILITIES | Feature | false)[];
}

/** Declares a command on an admin handle. */
function call<Args extends Shape, const Spec extends CallSpec<Args>>(
  spec: Spec & Pick<CallSpec<Args>, 'args' | 'needs'>,
): Spec & { on: readonly ['admin'] } {
  return { ...spec, on: ['admin'] };
}

const timeout = Duration.default(20_000).describe('The deadline, for a client that retries a call until a deadline.');
const validate_only = z.boolean().default(false).describe('Have the broker check the request, and change nothing.');
const group = GroupName.default('group');
const settings = z.record(z.string(), z.string().nullable()).nullish();

export const ADMIN_CALLS = {
  'admin.describe_cluster': call({
    summary: 'Describes the cluster.',
    args: { timeout },
    result: {
      cluster_id: z.string().nullable(),
      brokers: z.array(z.int()),
      controller: z.int().nullish().describe('Any live broker will do, as Kafka names one at random.'),
    },
    needs: () => ['admin.describe_cluster'],
  }),

  'admin.create_topics': call({
    summary: 'Creates topics. It need not wait for their leaders.',
    args: {
      topics: listOf(
        z.strictObject({ topic: TopicName, ...topicFields, replicas: z.int().min(1).max(100).default(1) }),
      ),
      validate_only,
      timeout,
    },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: (args) => ['admin.create_topics', args.validate_only && 'admin.create_topics.validate'],
  }),
  'admin.add_partitions': call({
    summary: 'Grows each topic to this many partitions in all.',
    args: {
      topics: listOf(z.strictObject({ topic: TopicName, partitions: z.int().min(1).max(1000) })),
      validate_only,
      timeout,
    },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: (args) => ['admin.add_partitions', args.validate_only && 'admin.add_partitions.validate'],
  }),
  'admin.delete_topics': call({
    summary: 'Deletes topics.',
    args: { topics: listOf(TopicName), timeout },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: () => ['admin.delete_topics'],
  }),
  'admin.describe_topics': call({
    summary: 'Describes the partitions of topics.',
    args: { topics: listOf(TopicName), timeout },
    result: questionResult({
      ...Place.shape,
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
    expect: expectFailures(Place),
    needs: () => ['admin.describe_topics'],
  }),
  'admin.list_topics': call({
    summary: "Lists the cluster's topics. Only those under the run's prefix are judged.",
    args: { timeout },
    result: { topics: z.array(z.string()) },
    needs: () => ['admin.list_topics'],
  }),

  'admin.list_offsets': call({
    summary: 'Gives the earliest or the latest offset of partitions.',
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
    result: questionResult({
      ...Place.shape,
      offset: Int64.nullish(),
    }),
    expect: expectFailures(Place),
    needs: (args) => ['admin.list_offsets', args.isolation !== null && 'admin.list_offsets.isolation'],
  }),
  'admin.offsets_by_time': call({
    summary: "Gives the offset of each partition's first record at or after a timestamp.",
    args: { partitions: listOf(TopicPartition), timestamp: Int64, timeout },
    result: questionResult({
      ...Place.shape,
      offset: Int64.nullish().describe("If no record is that late: null, a negative number, or the log's end."),
    }),
    expect: expectFailures(Place),
    needs: () => ['admin.offsets_by_time'],
  }),
  'admin.delete_records': call({
    summary: 'Deletes the records before each offset. An offset of -1 stands for the high watermark.',
    args: { offsets: listOf(TopicOffset), timeout },
    result: changeResult({
      ...Place.shape,
      low: Int64.nullish().describe('The new low watermark, if the client gives it.'),
    }),
    expect: expectFailures(Place),
    needs: () => ['admin.delete_records'],
  }),
  'admin.describe_settings': call({
    summary: 'Gives the values of these settings for each topic. More settings than were asked for do no harm.',
    args: { topics: listOf(TopicName), names: listOf(z.string()), timeout },
    result: questionResult({
      ...Place.shape,
      settings,
    }),
    expect: expectFailures(Place),
    needs: () => ['admin.describe_settings'],
  }),
  'admin.alter_settings': call({
    summary: "Changes topics' settings, incrementally if the client can. A null value restores the default.",
    args: {
      topics: listOf(z.strictObject({ topic: TopicName, settings: z.record(z.string(), Text.nullable()) })),
      validate_only,
      timeout,
    },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: (args) => [
      'admin.alter_settings',
      args.validate_only && 'admin.alter_settings.validate',
      args.topics.some(({ settings }) => Object.values(settings).includes(null)) && 'admin.alter_settings.incremental',
    ],
  }),
  'admin.describe_broker_settings': call({
    summary: 'Gives the values of these settings for each broker. More settings than were asked for do no harm.',
    args: { brokers: listOf(BrokerId), names: listOf(z.string()), timeout },
    result: questionResult({ broker: z.int(), settings }),
    needs: () => ['admin.describe_broker_settings'],
  }),
  'admin.alter_broker_settings': call({
    summary: 'Changes settings of single brokers, incrementally. The scenario gets a cluster that no other uses.',
    args: { brokers: listOf(z.strictObject({ broker: BrokerId, settings: Settings })), timeout },
    result: changeResult({ broker: z.int() }),
    expect: expectFailures(z.strictObject({ broker: BrokerId })),
    needs: () => ['admin.alter_broker_settings'],
  }),
  'admin.describe_group_settings': call({
    summary: 'Gives the values of these settings for each group. More settings than were asked for do no harm.',
    args: { groups: listOf(GroupName), names: listOf(z.string()), timeout },
    result: questionResult({ ...Place.shape, settings }),
    needs: () => ['admin.describe_group_settings', 'KIP-848 groups'],
  }),
  'admin.alter_group_settings': call({
    summary: "Changes groups' settings, incrementally.",
    args: { groups: listOf(z.strictObject({ group: GroupName, settings: Settings })), timeout },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: () => ['admin.alter_group_settings', 'KIP-848 groups'],
  }),

  'admin.reassign_partitions': call({
    summary:
      'Gives partitions new replicas, of which the first is the preferred leader. It need not wait for the move.',
    args: { partitions: listOf(TopicPartition.extend({ replicas: listOf(z.int().min(1)) })), timeout },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: () => ['admin.reassign_partitions'],
  }),
  'admin.list_reassignments': call({
    summary: 'Says which of these partitions are still being moved, and from where to where.',
    args: { partitions: listOf(TopicPartition), timeout },
    result: { reassignments: z.array(z.strictObject({ ...topicPartition, ...reassignment })) },
    needs: () => ['admin.list_reassignments'],
  }),
  'admin.elect_leaders': call({
    summary: "Makes each partition's preferred replica its leader.",
    args: { partitions: listOf(TopicPartition), timeout },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: () => ['admin.elect_leaders'],
  }),

  'admin.list_groups': call({
    summary: "Lists the cluster's groups. Only those under the run's prefix are judged.",
    args: { timeout },
    result: { groups: z.array(z.string()) },
    needs: () => ['admin.list_groups'],
  }),
  'admin.describe_groups': call({
    summary:
      'Describes consumer groups. A missing group is an error or has the state `Dead`, depending on the client and the broker.',
    args: { groups: listOf(GroupName), timeout },
    result: questionResult({
      ...Place.shape,
      state: z.string().nullish().describe("Kafka's name for it. Case and underscores don't matter."),
      members: z
        .array(z.strictObject({ member_id: z.string(), client_id: z.string(), partitions: z.array(TopicPartition) }))
        .nullish(),
    }),
    expect: expectFailures(Place),
    needs: () => ['admin.describe_groups'],
  }),
  'admin.delete_groups': call({
    summary: 'Deletes consumer groups, and their offsets with them.',
    args: { groups: listOf(GroupName), timeout },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: () => ['admin.delete_groups'],
  }),
  'admin.list_group_offsets': call({
    summary:
      "Gives each group's committed offsets in these partitions. Null means every partition in which it has one.",
    args: {
      groups: listOf(GroupName).default(['group']),
      partitions: listOf(TopicPartition).nullable().default(null),
      timeout,
    },
    result: questionResult({
      ...Place.shape,
      offset: Int64.nullish().describe('Null, or a negative number, if there is none.'),
    }),
    expect: expectFailures(Place),
    needs: () => ['admin.list_group_offsets'],
  }),
  'admin.alter_group_offsets': call({
    summary: 'Sets the committed offsets of a group that has no members.',
    args: { group, offsets: listOf(TopicOffset), timeout },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: () => ['admin.alter_group_offsets'],
  }),
  'admin.delete_group_offsets': call({
    summary: "Deletes a group's committed offsets in these partitions.",
    args: { group, partitions: listOf(TopicPartition), timeout },
    result: changeResult(Place.shape),
    expect: expectFailures(Place),
    needs: () => ['admin.delete_group_offsets'],
  }),

  'admin.create_acls': call({
    summary: 'Creates ACLs, each on one topic, group or transactional ID. It is no error if one exists already.',
    args: { acls: listOf(Acl), timeout },
    result: changeResult({ acl: AclKey }),
    expect: expectFailures(z.strictObject({ acl: AclKey })),
    needs: ({ acls }) => [
      'admin.create_acls',
      'an authorizer',
      // Older brokers store a principal that lacks its type, where newer ones refuse it.
      acls.some(({ principal }) => !principal.includes(':')) && 'checks of ACL principals',
    ],
  }),
  'admin.describe_acls': call({
    summary:
      'Lists the ACLs on one topic, group or transactional ID that match a filter. A null field matches anything.',
    args: { filter: z.strictObject(aclFilter).check(hasOneTarget), timeout },
    result: { acls: z.array(AclKey) },
    needs: () => ['admin.describe_acls', 'an authorizer'],
  }),
  'admin.delete_acls': call({
    summary:
      "Deletes the ACLs that match any of the filters. An outcome's `acl` is its filter, which need not match any.",
    // A filter must name a principal, so that a client which loses its name can't delete the ACLs that all runs rely on.
    args: { filters: listOf(z.strictObject({ ...aclFilter, principal: z.string() }).check(hasOneTarget)), timeout },
    result: changeResult({ acl: AclKey, deleted: z.array(AclKey).nullish() }),
    expect: expectFailures(z.strictObject({ acl: AclKey })),
    needs: () => ['admin.delete_acls', 'an authorizer'],
  }),
};
