import { z } from 'zod';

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
});
export type Violation = z.infer<typeof Violation>;

export const Verdict = z.strictObject({
  schema: z.literal(1),
  /** The verifier's revision. Within one, the same evidence always gets the same verdict. */
  revision: z.int(),
  status: Status,
  violations: z.array(Violation),
  /** For each contract, how many more violations there were than are listed. */
  omitted: z.record(z.string(), z.int()),
  /** The contracts whose preconditions were witnessed. */
  exercised: z.array(z.string()),
});
export type Verdict = z.infer<typeof Verdict>;
