import { z } from 'zod';
import { WitnessName } from './environment.ts';
import { Decimal } from './values.ts';

// The lines of `broker-state-observations.jsonl`: what a witness read of everything but records.
// Absence is a fact (null, or an empty list). A read that failed is not, and makes the run invalid.

const place = { topic: z.string(), partition: z.int() };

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
  z.strictObject({ kind: z.literal('setting'), topic: z.string(), name: z.string(), value: z.string().nullable() }),
  z.strictObject({
    kind: z.literal('watermarks'),
    ...place,
    range: z.strictObject({ low: Decimal, high: Decimal, last_stable: Decimal }).nullable(),
  }),
  z.strictObject({ kind: z.literal('committed'), group: z.string(), ...place, offset: Decimal.nullable() }),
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
        partitions: z.array(z.strictObject(place)),
      }),
    ),
  }),
]);
export type Fact = z.infer<typeof Fact>;
export type FactOf<K extends Fact['kind']> = Extract<Fact, { kind: K }>;

/** What to ask a witness. The answer is the fact of the same kind, with the same identifying fields. */
export type Query =
  | { kind: 'cluster' }
  | { kind: 'topics' | 'groups'; prefix: string }
  | { kind: 'topic'; topic: string }
  | { kind: 'setting'; topic: string; name: string }
  | { kind: 'watermarks'; topic: string; partition: number }
  | { kind: 'committed'; group: string; topic: string; partition: number }
  | { kind: 'group'; group: string };

export const StateObservation = z.strictObject({
  witness: WitnessName,
  /** The command's ID, or `step:<id>` for a step that is no command. */
  about: z.string(),
  /** How many lines the history had when the read ended. */
  history: z.int(),
  phase: z.enum(['before', 'after']),
  fact: Fact,
});
export type StateObservation = z.infer<typeof StateObservation>;

/** A consumer's entry in its group. A static member that restarts keeps its first client ID there, so it goes by instance. */
export function findMember(
  { members }: FactOf<'group'>,
  consumer: { client_id: string; instance_id?: string | null },
): FactOf<'group'>['members'][number] | undefined {
  const key = consumer.instance_id == null ? 'client_id' : 'instance_id';
  return members.find((member) => member[key] === consumer[key]);
}
