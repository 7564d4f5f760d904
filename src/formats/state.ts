import { z } from 'zod';
import { Fact, type FactOf } from './admin/facts.ts';
import { WitnessName } from './environment.ts';
import { Decimal } from './values.ts';

// The lines of `broker-state-observations.jsonl`: what a witness read of everything but records.
// Each holds one fact. `admin/facts.ts` declares those about the resources of admin calls, and this file the rest.

export { Fact, type FactOf, type Query } from './admin/facts.ts';

/** `state` is Kafka's name for it, such as `Ongoing`, or null if the ID has never been used. */
const TransactionState = z.strictObject({
  kind: z.literal('transaction'),
  transactional_id: z.string(),
  state: z.string().nullable(),
});

/**
 * The records that a share group has settled in a partition. Every record before `start` is settled, but the broker no
 * longer knows with which decision.
 */
const ShareState = z.strictObject({
  kind: z.literal('share'),
  group: z.string(),
  topic: z.string(),
  partition: z.int(),
  start: Decimal,
  settled: z.array(z.strictObject({ first: Decimal, last: Decimal, state: z.enum(['accepted', 'archived']) })),
});
export type ShareState = z.infer<typeof ShareState>;

export const StateObservation = z.strictObject({
  witness: WitnessName,
  /** The command's ID, or `step:<id>` for a step that is no command. */
  about: z.string(),
  /** How many lines the history had when the read ended. */
  history: z.int(),
  phase: z.enum(['before', 'after']),
  fact: z.discriminatedUnion('kind', [...Fact.options, TransactionState, ShareState]),
});
export type StateObservation = z.infer<typeof StateObservation>;
export type AnyFact = StateObservation['fact'];

/**
 * Finds a consumer among the members of its group. A static member is first looked for by its instance ID, because the broker keeps
 * its first client ID when it restarts.
 */
export function findMember(
  { members }: FactOf<'group'>,
  consumer: { client_id: string; instance_id?: string | null },
): FactOf<'group'>['members'][number] | undefined {
  const { client_id, instance_id } = consumer;
  const byInstance = members.find((member) => instance_id != null && member.instance_id === instance_id);
  return byInstance ?? members.find((member) => member.client_id === client_id);
}
