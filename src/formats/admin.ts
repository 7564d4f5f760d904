import { z } from 'zod';
import type { Feature } from './features.ts';
import { changeResult, expectFailures, questionResult } from './protocol/admin-calls.ts';
import {
  BrokerId,
  Decimal,
  Duration,
  GroupName,
  Int64,
  listOf,
  Partition,
  resourceName,
  Settings,
  Text,
  TopicName,
  TopicOffset,
  TopicPartition,
  TransactionalId,
  topicFields,
} from './values.ts';

// The formats of a cluster's resources: how one is named, what the witness records of it, and the admin calls on it with
// their capabilities. What these mean is in `src/program/admin/`.

// A client may report any text as a name. Where a step's `expect` uses the same fields, they get the run's prefix.
const anyTopic = resourceName('topic', z.string());
const anyGroup = resourceName('group', z.string());

/** A topic, a partition, a group, or a group's offset in a partition. With fewer fields it stands for all that lies below. */
const Place = z.strictObject({
  group: anyGroup.optional(),
  topic: anyTopic.optional(),
  partition: Partition.optional(),
});

const AclPatternType = z.enum(['literal', 'prefixed']);
const AclPermission = z.enum(['allow', 'deny']);
const AclOperation = z.enum([
  'all',
  'read',
  'write',
  'create',
  'delete',
  'alter',
  'describe',
  'cluster_action',
  'describe_configs',
  'alter_configs',
  'idempotent_write',
  'create_tokens',
  'describe_tokens',
  'two_phase_commit',
]);

/** An ACL is on a topic, a group or a transactional ID. Those names get the run's prefix, which keeps runs apart. */
const aclTarget = {
  topic: TopicName.optional(),
  group: GroupName.optional(),
  transactional_id: TransactionalId.optional(),
};
const hasOneTarget = z.refine<{ topic?: string; group?: string; transactional_id?: string }>(
  (acl) => [acl.topic, acl.group, acl.transactional_id].filter((name) => name !== undefined).length === 1,
  'give exactly one of `topic`, `group` and `transactional_id`',
);

const Acl = z
  .strictObject({
    ...aclTarget,
    pattern_type: AclPatternType.default('literal'),
    principal: z.string(),
    host: z.string().default('*'),
    operation: AclOperation,
    permission: AclPermission.default('allow'),
  })
  .check(hasOneTarget);
export type Acl = z.infer<typeof Acl>;

/** Null matches any value. Kafka's pattern type `match` is left out, as it finds ACLs that all runs share. */
const aclFilter = {
  ...aclTarget,
  pattern_type: AclPatternType.nullable().default(null),
  principal: z.string().nullable().default(null),
  host: z.string().nullable().default(null),
  operation: AclOperation.nullable().default(null),
  permission: AclPermission.nullable().default(null),
};

/** An ACL or a filter, as a client reports it. It takes any text, so that a wrong value fails the client, not its adapter. */
const AclKey = z.strictObject({
  topic: anyTopic.nullish(),
  group: anyGroup.nullish(),
  transactional_id: resourceName('transactional_id', z.string()).nullish(),
  pattern_type: z.string().nullish(),
  principal: z.string().nullish(),
  host: z.string().nullish(),
  operation: z.string().nullish(),
  permission: z.string().nullish(),
});
export type AclKey = z.infer<typeof AclKey>;

/** The key of any resource. An outcome names its resource with these fields, and so does a fact. */
export const Resource = z.strictObject({ ...Place.shape, broker: z.int().optional(), acl: AclKey.optional() });
export type Resource = z.infer<typeof Resource>;

const topicPartition = { topic: z.string(), partition: z.int() };
const setting = { name: z.string(), value: z.string().nullable() };
const Brokers = z.array(z.int());
/** `replicas` has all that hold a copy meanwhile, with those that are being added and those that are being removed. */
const reassignment = { replicas: Brokers, adding: Brokers, removing: Brokers };

/** What a witness read. Absence is a fact too (null, or an empty list). A read that fails makes the run invalid. */
export const Fact = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('cluster'), cluster_id: z.string().nullable(), brokers: z.array(z.int()) }),
  /** The names under the run's prefix, sorted. */
  z.strictObject({ kind: z.literal('topics'), topics: z.array(z.string()) }),
  z.strictObject({ kind: z.literal('groups'), groups: z.array(z.string()) }),
  z.strictObject({
    kind: z.literal('topic'),
    topic: z.string(),
    partitions: z
      .array(z.strictObject({ partition: z.int(), leader: z.int(), replicas: z.array(z.int()), isr: z.array(z.int()) }))
      .nullable(),
  }),
  z.strictObject({ kind: z.literal('setting'), topic: z.string(), ...setting }),
  z.strictObject({ kind: z.literal('broker_setting'), broker: z.int(), ...setting }),
  z.strictObject({ kind: z.literal('group_setting'), group: z.string(), ...setting }),
  /** The lists are empty if there is no such partition. */
  z.strictObject({ kind: z.literal('replicas'), ...topicPartition, ...reassignment }),
  z.strictObject({
    kind: z.literal('leader'),
    ...topicPartition,
    leader: z.int().nullable(),
    preferred: z.int().nullable(),
  }),
  /** `offset` is that of the first record at or after the timestamp, if there is one, and `high` is where the log ends. */
  z.strictObject({
    kind: z.literal('offset_by_time'),
    ...topicPartition,
    timestamp: Decimal,
    offset: Decimal.nullable(),
    high: Decimal.nullable(),
  }),
  z.strictObject({
    kind: z.literal('watermarks'),
    ...topicPartition,
    range: z.strictObject({ low: Decimal, high: Decimal, last_stable: Decimal }).nullable(),
  }),
  z.strictObject({ kind: z.literal('committed'), group: z.string(), ...topicPartition, offset: Decimal.nullable() }),
  z.strictObject({
    kind: z.literal('group'),
    group: z.string(),
    /** Null when there is no such group. `consumer` is KIP-848's protocol. */
    protocol: z.enum(['classic', 'consumer', 'share']).nullable(),
    /** Kafka's name for it, such as `Stable` or `Empty`. */
    state: z.string().nullable(),
    members: z.array(
      z.strictObject({
        member_id: z.string(),
        client_id: z.string(),
        instance_id: z.string().nullable(),
        /** Null under the classic protocol, whose description has no generation. */
        epoch: z.int().nullable(),
        partitions: z.array(z.strictObject(topicPartition)),
      }),
    ),
  }),
  /** The ACLs on names under the run's prefix. */
  z.strictObject({ kind: z.literal('acls'), acls: z.array(Acl) }),
  z.strictObject({ kind: z.literal('acl'), acl: Acl, exists: z.boolean() }),
]);
export type Fact = z.infer<typeof Fact>;
export type FactOf<K extends Fact['kind']> = Extract<Fact, { kind: K }>;

/** What to ask a witness. The answer is the fact of the same kind, with the same identifying fields. */
export type Query =
  | { kind: 'cluster' }
  | { kind: 'topics'; prefix: string }
  | { kind: 'groups'; prefix: string }
  | { kind: 'topic'; topic: string }
  | { kind: 'setting'; topic: string; name: string }
  | { kind: 'broker_setting'; broker: number; name: string }
  | { kind: 'group_setting'; group: string; name: string }
  | { kind: 'replicas'; topic: string; partition: number }
  | { kind: 'leader'; topic: string; partition: number }
  | { kind: 'offset_by_time'; topic: string; partition: number; timestamp: string }
  | { kind: 'watermarks'; topic: string; partition: number }
  | { kind: 'committed'; group: string; topic: string; partition: number }
  | { kind: 'group'; group: string }
  | { kind: 'acls'; prefix: string }
  | { kind: 'acl'; acl: Acl };

export const ADMIN_CAPABILITIES = {
  'admin.outcomes': 'Promises that a resource which the broker refuses fails alone, and not the whole call with it.',
  'admin.error_codes': "Promises that when the broker refuses a change of offsets, the error keeps Kafka's code.",
  'admin.describe_cluster': 'Describes the cluster.',
  'admin.create_topics': 'Creates topics.',
  'admin.create_topics.validate': 'Can validate a creation without making it.',
  'admin.add_partitions': 'Adds partitions to topics.',
  'admin.add_partitions.validate': 'Can validate new partitions without adding them.',
  'admin.delete_topics': 'Deletes topics.',
  'admin.describe_topics': 'Describes topics.',
  'admin.list_topics': 'Lists topics.',
  'admin.list_offsets': 'Gives the earliest and latest offsets of partitions.',
  'admin.list_offsets.isolation': 'Takes an isolation level for the latest offset.',
  'admin.delete_records': 'Deletes the records before an offset.',
  'admin.describe_settings': 'Describes the settings of topics.',
  'admin.alter_settings': 'Alters the settings of topics.',
  'admin.alter_settings.validate': 'Can validate settings without applying them.',
  'admin.alter_settings.incremental': 'Promises that altering or restoring one setting spares the others.',
  'admin.list_groups': 'Lists groups.',
  'admin.describe_groups': 'Describes consumer groups.',
  'admin.delete_groups': 'Deletes consumer groups.',
  'admin.list_group_offsets': 'Gives the committed offsets of a group.',
  'admin.alter_group_offsets': 'Alters the committed offsets of a group.',
  'admin.delete_group_offsets': 'Deletes the committed offsets of a group.',
  'admin.offsets_by_time': 'Looks offsets up by a timestamp.',
  'admin.describe_broker_settings': 'Describes the settings of brokers.',
  'admin.alter_broker_settings': 'Alters one setting of a broker, and spares its others.',
  'admin.describe_group_settings': 'Describes the settings of groups.',
  'admin.alter_group_settings': 'Alters one setting of a group, and spares its others.',
  'admin.reassign_partitions': 'Moves partitions to other brokers.',
  'admin.list_reassignments': 'Lists the partitions that are still being moved.',
  'admin.elect_leaders': 'Makes the preferred replicas of partitions their leaders.',
  'admin.create_acls': 'Creates ACLs.',
  'admin.describe_acls': 'Lists the ACLs that match a filter.',
  'admin.delete_acls': 'Deletes the ACLs that match filters.',
} as const;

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
