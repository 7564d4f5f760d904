import type { AclKey } from '../formats/admin/resources.ts';

/** An ACL or a filter with Kafka's own codes, which clients take as they are. A filter leaves out the text that it doesn't match on. */
export interface CodedAcl {
  resourceType: number;
  resourceName?: string | null;
  resourcePatternType: number;
  principal?: string | null;
  host?: string | null;
  operation: number;
  permissionType: number;
}

// A word's place in its list is its code. Null is the code that matches anything.
const RESOURCES = ['unknown', null, 'topic', 'group', 'cluster', 'transactional_id'];
const PATTERN_TYPES = ['unknown', null, 'match', 'literal', 'prefixed'];
const PERMISSIONS = ['unknown', null, 'deny', 'allow'];
const OPERATIONS = [
  ...['unknown', null, 'all', 'read', 'write', 'create', 'delete', 'alter', 'describe', 'cluster_action'],
  ...['describe_configs', 'alter_configs', 'idempotent_write', 'create_tokens', 'describe_tokens', 'two_phase_commit'],
];
const TARGETS = ['topic', 'group', 'transactional_id'] as const;

export function encodeAcl(acl: AclKey): CodedAcl {
  const target = TARGETS.find((each) => acl[each]) ?? 'topic';
  return {
    resourceType: RESOURCES.indexOf(target),
    resourceName: acl[target],
    resourcePatternType: PATTERN_TYPES.indexOf(acl.pattern_type ?? null),
    principal: acl.principal ?? undefined,
    host: acl.host ?? undefined,
    operation: OPERATIONS.indexOf(acl.operation ?? null),
    permissionType: PERMISSIONS.indexOf(acl.permission ?? null),
  };
}

/** The protocol has no field for other resources, such as the cluster, so an ACL on one of those names none. */
export function decodeAcl(acl: CodedAcl): AclKey {
  const target = TARGETS.find((each) => each === RESOURCES[acl.resourceType]);
  return {
    ...(target && { [target]: acl.resourceName }),
    pattern_type: PATTERN_TYPES[acl.resourcePatternType],
    principal: acl.principal,
    host: acl.host,
    operation: OPERATIONS[acl.operation],
    permission: PERMISSIONS[acl.permissionType],
  };
}
