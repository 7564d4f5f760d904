import { z } from 'zod';
import { control } from './protocol/define.ts';
import { Duration } from './values.ts';

export const MAX_OPERATIONS = 1_500_000;
const LONGEST_SOAK = 4 * 3_600_000;

/** What a soak is generated from, beside its subject's capabilities and its environment. */
export const Soak = z
  .strictObject({
    seed: z
      .int()
      .min(0)
      .max(2 ** 32 - 1),
    operations: z.int().min(1).max(MAX_OPERATIONS).optional().describe('How many records to send.'),
    duration: Duration.refine((time) => time > 0 && time <= LONGEST_SOAK, 'a soak lasts up to 4 hours')
      .optional()
      .describe('How long to go on for.'),
  })
  .refine(({ operations, duration }) => (operations ?? duration) !== undefined, 'give `operations` or a `duration`');
export type Soak = z.infer<typeof Soak>;

/** What a known failure names, to cover every soak. A soak's ID is this, a slash, and its cell or its seed. */
export const SOAK_FAMILY = 'soak';

export const soakControls = {
  round: control({
    summary:
      'Begins a round of a soak, which has the steps up to the next `round`. Times count from the start of the run.',
    args: {
      not_before: Duration.default(0).describe('The round waits until this time before it begins.'),
      not_after: Duration.optional().describe("If this time has passed, the round's steps are skipped."),
    },
  }),
  rest: control({
    summary:
      'Sleeps for a fixed time, for example between two faults. To wait for something to happen, use a step that waits for it.',
    args: { for: Duration },
  }),
  drain: control({
    summary:
      "Waits until these consumers' groups have delivered all that their topics hold for them. They must have started at the beginning, and never sought forwards.",
    on: ['consumer'],
    args: {},
  }),
};
