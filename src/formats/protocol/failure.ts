import { z } from 'zod';
import { listOf } from '../values.ts';

/** Kafka's error codes for the kinds that have any. */
export const CODES = {
  offset_out_of_range: [1],
  unknown_topic: [3, 100],
  timeout: [7],
  too_large: [10, 18],
  rebalance: [22, 25, 27, 110, 113],
  authorization: [29, 30, 31, 53],
  authentication: [33, 34, 58],
  already_exists: [36],
  invalid_argument: [17, 24, 32, 37, 38, 39, 40, 42, 50, 87],
  fenced: [47, 82, 90, 111],
  invalid_state: [48, 120, 121],
  group_not_empty: [68, 86],
  unknown_group: [69],
  network: [13],
  no_offset: [],
  tls: [],
  cancelled: [],
  other: [],
} satisfies Record<string, number[]>;

export type ErrorKind = keyof typeof CODES;
export const ErrorKind = z.enum(Object.keys(CODES) as ErrorKind[]);

export const Failure = z
  .strictObject({
    kind: ErrorKind.describe('What went wrong. A known `code` overrides it, so `other` will do beside one.'),
    code: z.int().nullish().describe("Kafka's error code, from anywhere in the chain of causes."),
    message: z.string(),
    fatal: z.boolean().nullish().describe('True only if the client says that the handle can no longer be used.'),
    unsent: z
      .boolean()
      .nullish()
      .describe('True only if the client promises that the request never reached the broker.'),
  })
  .meta({ title: 'error' });
export type Failure = z.infer<typeof Failure>;

/** The codes with which Kafka reports a state that soon passes, such as a leader that is moving. A retry mends each. */
export const PASSING_CODES = [5, 6, 7, 13, 14, 15, 16, 19, 20, 51, 56, 74, 75, 78, 88];

export function kindOfCode(code: Failure['code']): ErrorKind | undefined {
  return ErrorKind.options.find((each) => CODES[each].some((known) => known === code));
}

export function kindOf({ kind, code }: Failure): ErrorKind {
  return kindOfCode(code) ?? kind;
}

/** The errors that a scenario allows somewhere. */
export const AllowedErrors = listOf(z.enum([...ErrorKind.options, 'any']));
export type AllowedErrors = z.infer<typeof AllowedErrors>;

/** Retries a call as an application would after a fault. Clients differ in how many calls fail before one succeeds again. */
export const mayFailFirst = AllowedErrors.optional();

export const mayReport = AllowedErrors.optional().describe(
  "The errors that it may report as it runs. For a share member, also those of an acknowledgement's partitions.",
);

export function allows(allowed: AllowedErrors | undefined, failure: Failure): boolean {
  return allowed !== undefined && (allowed.includes('any') || allowed.includes(kindOf(failure)));
}

/** What a call failed with, as a whole or for any of its resources. */
export function errorIn(answer: { error?: Failure; result?: object } | undefined): Failure | undefined {
  const { outcomes, partitions } = (answer?.result ?? {}) as Record<string, { error?: Failure | null }[] | null>;
  return answer?.error ?? (outcomes ?? partitions)?.find(({ error }) => error)?.error ?? undefined;
}

export function showFailure(failure: Failure): string {
  return `${kindOf(failure)} (${failure.message.slice(0, 300)})`;
}
