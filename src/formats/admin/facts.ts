// What the witness is asked about a resource, and what it records. What the facts mean is in `src/program/admin/`.
import { z } from 'zod';
import { Decimal } from '../values.ts';
import { Acl } from './resources.ts';

export const topicPartition = { topic: z.string(), partition: z.int() };
const setting = { name: z.string(), value: z.string().nullable() };
const Brokers = z.array(z.int());
/** `replicas` has all that hold a copy meanwhile, with those that are being added and those that are being removed. */
export const reassignment = { replicas: Brokers, adding: Brokers, removing: Brokers };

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
