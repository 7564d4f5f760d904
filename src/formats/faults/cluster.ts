// The steps that change a cluster while it runs, other than by stopping a broker for a while.
import { z } from 'zod';
import { control } from '../protocol/define.ts';
import { BrokerId, Decimal, Name, Text, TopicName, TopicPartition } from '../values.ts';
import { BROKERS, Role, roleFields } from './failover.ts';

/** The ID of the broker that `broker.join` starts. */
export const SPARE_BROKER = BROKERS + 1;

/** Each broker of a cluster of several is in a rack of its own. */
export function rackOf(broker: number): string {
  return `rack-${broker}`;
}

export const OlderCluster = z
  .strictObject({
    kafka: z
      .literal('previous')
      .optional()
      .describe("Starts the brokers on the pinned Kafka version before the environment's, until `broker.upgrade`."),
    feature_levels: Text.pipe(
      z.string().regex(/^(3\.[3-9]|[4-9]\.\d+)$/, 'expected a release from 3.3 on, such as "3.9"'),
    )
      .optional()
      .describe('The feature levels of this older release, until `broker.finalize`.'),
  })
  .refine(({ kafka, feature_levels }) => !kafka !== !feature_levels, 'give either `kafka` or `feature_levels`');

const needs = (): ['real Kafka'] => ['real Kafka'];
const node = z.int().min(1).max(SPARE_BROKER);

export const clusterControls = {
  'broker.move': control({
    summary: 'Gives a role to another broker, while every broker stays up.',
    args: {
      role: Role.exclude(['controller']),
      ...roleFields,
      by: z
        .enum(['election', 'reassignment'])
        .default('election')
        .describe(
          "After a reassignment, which only a leader can have, the old leader doesn't hold the partition at all.",
        ),
      to: node.optional().describe('For a leader: the broker that takes over. By default the first that can.'),
    },
    needs: ({ role }) => [role === 'share_coordinator' ? 'share groups' : 'real Kafka'],
  }),
  'broker.join': control({
    summary: `Starts a further broker, number ${SPARE_BROKER}, which holds nothing yet.`,
    args: {},
    needs,
  }),
  'broker.leave': control({
    summary: "Moves all of a broker's partitions to the others, and stops it for good.",
    args: { node },
    needs,
  }),
  'broker.elect': control({
    summary:
      'Holds an unclean election for each partition of a topic that has no leader. The new leader must have missed some records, which are then lost.',
    args: { topic: TopicName },
    needs,
  }),
  'broker.lag': control({
    summary:
      'Keeps a broker from copying its leaders, while it goes on serving. The next write waits until it has been dropped from the in-sync replicas.',
    args: { as: Name, node: BrokerId },
    needs,
  }),
  'broker.catch_up': control({
    summary: 'Ends a `broker.lag`, and waits until all replicas are in sync.',
    args: { fault: Name },
  }),
  'broker.upgrade': control({
    summary:
      "Restarts the controller, and then each broker in turn, on the environment's version. The feature levels stay.",
    args: {},
    needs: () => ['KRaft'],
  }),
  'broker.finalize': control({
    summary: 'Raises each feature to the highest level that the brokers support.',
    args: {},
    needs: () => ['KRaft'],
  }),
};

function change<const Kind extends string, Value extends z.ZodType, S extends z.ZodRawShape>(
  kind: Kind,
  value: Value,
  subject: S,
): z.ZodObject<{ change: z.ZodLiteral<Kind>; before: Value; after: Value } & S, z.core.$strict> {
  return z.strictObject({ change: z.literal(kind), before: value, after: value, ...subject }) as never;
}

/** What the environment read of the cluster before a step changed it, and after. */
export const ClusterChange = z.discriminatedUnion('change', [
  /** The broker that has the step's role. */
  change('owner', z.int().nullable(), {}),
  /** The brokers that are live. */
  change('brokers', z.array(z.int()), {}),
  /** Which of its two addresses for clients a broker accepts connections at. */
  change('address', z.array(z.string()), { node: z.int() }),
  /** The version of Kafka that a broker has announced in its log. */
  change('version', z.string().nullable(), { node: z.int() }),
  /** The level of each feature. */
  change('features', z.record(z.string(), z.int()), {}),
  /** Where a partition's log ended under its old leader, and up to where the new leader has the same. */
  change('log', Decimal, TopicPartition.shape),
  /** For how many partitions a broker that is live holds a replica which is not in sync. */
  change('lag', z.int(), { node: z.int() }),
]);
export type ClusterChange = z.infer<typeof ClusterChange>;

export function describeChange(fact: ClusterChange): string {
  const show = (value: ClusterChange['before']): string =>
    value !== null && typeof value === 'object' && !Array.isArray(value)
      ? Object.entries(value)
          .map((level) => level.join(' '))
          .join(', ')
      : String(value ?? '') || 'none';
  const broker = 'node' in fact ? `broker ${fact.node}` : '';
  const subject = {
    owner: 'the broker in the role',
    brokers: 'the live brokers',
    address: `the address of ${broker}`,
    version: `the version of ${broker}`,
    features: 'the feature levels',
    log: `the end of ${fact.change === 'log' ? `${fact.topic}[${fact.partition}]` : ''}`,
    lag: `the partitions in which ${broker} was behind`,
  }[fact.change];
  return `${subject} went from ${show(fact.before)} to ${show(fact.after)}`;
}
