import { z } from 'zod';
import { EvidenceVersion } from './versions.ts';

export const Status = z.enum(['passed', 'failed', 'invalid']);
export type Status = z.infer<typeof Status>;

/** `invalid` outranks `failed`, which outranks `passed`. */
export function worstStatus(statuses: Status[]): Status {
  return Status.options.findLast((status) => statuses.includes(status)) ?? 'passed';
}

/** One thing that a violation rests on: what it is about, what was said or seen, and where the evidence has it. */
export const Citation = z.strictObject({ subject: z.string(), text: z.string(), location: z.string() });
export type Citation = z.infer<typeof Citation>;

export const Violation = z.strictObject({
  contract: z.string(),
  step: z.string().nullable(),
  citations: z.array(Citation),
  /** Which check of the contract failed, and the kind and code of the client's error. Null where it was not recorded. */
  rule: z.string().nullable(),
  /** What the client said in that error, or as it crashed. */
  message: z.string().optional(),
  /** Set if a wait ran out, or the client kept a core busy, while a member had reported no assignment since it opened, or since it gave partitions up. */
  rebalancing: z.literal(true).optional(),
});
export type Violation = z.infer<typeof Violation>;

export const Verdict = z.strictObject({
  schema: EvidenceVersion,
  /** The verifier's revision. Within one, the same evidence always gets the same verdict. */
  revision: z.int(),
  status: Status,
  violations: z.array(Violation),
  /** For each contract, how many more violations there were than are listed. */
  omitted: z.record(z.string(), z.int()),
  /** The contracts whose preconditions were witnessed. */
  exercised: z.array(z.string()),
  /** The contracts that the scenario had to exercise and that the run didn't, and those that the machine can't measure. */
  unproven: z.array(z.string()),
  /** How often the verifier let something pass for each of its named reasons. */
  excuses: z.record(z.string(), z.int()),
});
export type Verdict = z.infer<typeof Verdict>;
