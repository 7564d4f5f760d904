import { z } from 'zod';
import { control, type Fields } from '../protocol/define.ts';
import { Duration, GroupName, Name, Size, TopicName, TransactionalId } from '../values.ts';

const denial = {
  topic: TopicName.optional().describe('The resource is this topic, or else a group or a transactional ID.'),
  group: GroupName.optional(),
  transactional_id: TransactionalId.optional(),
  operation: z.enum(['read', 'write', 'create', 'all']).default('all'),
};
export type Denial = Fields<typeof denial>;

const quota = {
  direction: z.enum(['produce', 'fetch']),
  rate: Size.refine((rate) => rate > 0, 'a rate is at least one byte').describe('Bytes per second, on each broker.'),
};
export type Quota = Fields<typeof quota>;

export const policyControls = {
  'policy.deny': control({
    summary: "Denies the run's own principal an operation on a resource, with an ACL.",
    args: { as: Name, ...denial },
  }),
  'policy.quota': control({
    summary: "Puts the run's own principal under a byte quota. The client must move over a second's worth of bytes.",
    args: {
      as: Name,
      ...quota,
      hold: Duration.default(2000).describe('`policy.remove` waits until the quota has been in force for this long.'),
    },
  }),
  'policy.remove': control({
    summary: 'Confirms that a policy is still in force, then removes it.',
    args: { fault: Name },
  }),
};

/** What a query of its own showed of a policy. `held` is asked just before the removal. */
export const PolicyFact = z.strictObject({
  phase: z.enum(['applied', 'held', 'removed']),
  principal: z.string(),
  /** The policy in words, such as `deny write on topic orders`. */
  policy: z.string(),
  /** Whether each broker has it in force. */
  in_force: z.array(z.boolean()),
});
export type PolicyFact = z.infer<typeof PolicyFact>;

export function describePolicy(policy: Denial | Quota): string {
  if ('rate' in policy) return `${policy.direction} at most ${policy.rate} bytes per second`;
  const { kind, name } = resourceOf(policy);
  return `deny ${policy.operation} on ${kind} ${name}`;
}

export const DENIABLE = ['topic', 'group', 'transactional_id'] as const;

export function resourceOf(policy: Denial): { kind: (typeof DENIABLE)[number]; name: string } {
  const kind = DENIABLE.find((each) => policy[each] !== undefined) ?? 'topic';
  return { kind, name: policy[kind] ?? '' };
}
