import { z } from 'zod';
import { AllowedErrors, Failure } from '../protocol/failure.ts';
import { listOf } from '../values.ts';

// How an admin call reports on each of its resources, and what a scenario may expect of that.

type Shape = Record<string, z.ZodType>;
type Outcomes<S extends Shape> = z.ZodArray<z.ZodObject<S & { error: typeof error }, z.core.$strict>>;

const error = Failure.nullish().describe(
  'Set if this resource failed. One for a topic or a group covers its partitions.',
);
const ordered = z.boolean().nullish().describe("True if the client promises its outcomes in the caller's order.");

/** The result of a call that describes resources. `fields` name one resource, and hold its description. */
export function questionResult<S extends Shape>(fields: S): { outcomes: Outcomes<S>; ordered: typeof ordered } {
  const outcomes = outcomesWith(fields).describe(
    'One for each resource that the client reported. To leave one out is to say that it does not exist.',
  );
  return { outcomes, ordered };
}

/** The result of a call that changes resources. `fields` name one resource, and hold what else the client says of it. */
export function changeResult<S extends Shape>(
  fields: S,
): { outcomes: z.ZodOptional<z.ZodNullable<Outcomes<S>>>; ordered: typeof ordered } {
  const outcomes = outcomesWith(fields)
    .nullish()
    .describe('One for each resource, or null from a client that only succeeds or fails as a whole.');
  return { outcomes, ordered };
}

/** What a scenario may expect of a call whose resources can fail one by one. */
export function expectFailures<R extends z.ZodType>(
  resource: R,
): { fails: z.ZodOptional<typeof AllowedErrors>; only: z.ZodOptional<ReturnType<typeof listOf<R>>> } {
  return {
    fails: AllowedErrors.optional().describe('Each resource, or else the whole call, must fail with one of these.'),
    only: listOf(resource).optional().describe('The resources that `fails` and `may_fail` are about. By default, all.'),
  };
}

function outcomesWith<S extends Shape>(fields: S): Outcomes<S> {
  return z.array(z.strictObject({ ...fields, error })) as Outcomes<S>;
}
