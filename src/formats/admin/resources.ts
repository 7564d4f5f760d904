// How a resource of a cluster is named, in an admin call and in what the witness records.
import { z } from 'zod';
import { GroupName, Partition, resourceName, TopicName, TransactionalId } from '../values.ts';

// A client may report any text as a name. Where a step's `expect` uses the same fields, they get the run's prefix.
const anyTopic = resourceName('topic', z.string());
const anyGroup = resourceName('group', z.string());

/** A topic, a partition, a group, or a group's offset in a partition. With fewer fields it stands for all that lies below. */
export const Place = z.strictObject({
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
export const hasOneTarget = z.refine<{ topic?: string; group?: string; transactional_id?: string }>(
  (acl) => [acl.topic, acl.group, acl.transactional_id].filter((name) => name !== undefined).length === 1,
  'give exactly one of `topic`, `group` and `transactional_id`',
);

export const Acl = z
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
export const aclFilter = {
  ...aclTarget,
  pattern_type: AclPatternType.nullable().default(null),
  principal: z.string().nullable().default(null),
  host: z.string().nullable().default(null),
  operation: AclOperation.nullable().default(null),
  permission: AclPermission.nullable().default(null),
};

/** An ACL or a filter, as a client reports it. It takes any text, so that a wrong value fails the client, not its adapter. */
export const AclKey = z.strictObject({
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
