import { z } from 'zod';
import { listOf, Text } from './values.ts';

const StepId = Text.pipe(
  z
    .string()
    .regex(
      /^[1-9]\d*(\.\*|\.[\w.-]+\.[1-9]\d*)?$/,
      "expected a step's number, such as 3, or 4.left.2 or 4.* for those of actors",
    ),
);

const symptom = {
  scenario: listOf(z.string()).describe(
    'IDs, globs or paths. `soak` stands for every soak, and `explore` for explored cases.',
  ),
  cause: listOf(Text)
    .optional()
    .describe("For `explore`: words or globs that a case's ID must all have, as in a finding's `cause`."),
  variant: Text.optional().describe('Only this variant of the scenarios, such as `classic.gzip`.'),
  contract: listOf(z.string()),
  step: z
    .union([StepId, z.array(StepId).min(1)])
    .optional()
    .describe("The step's number from 1, or several. `4.*` is any step of the actors that step 4 starts."),
  rule: listOf(z.string()).optional().describe("The violation's `rule`, or several."),
  message: Text.pipe(z.string().trim().min(1, 'is empty')).optional().describe("A part of the client's message."),
  rebalancing: z
    .literal(true)
    .optional()
    .describe('Only a wait that ran out, or a core that was kept busy, while a member was stuck in a rebalance.'),
};

/** One way in which a bug shows. A violation must agree with every field that is given. */
export const Symptom = z.strictObject(symptom);
export type Symptom = z.infer<typeof Symptom>;

/** One bug of a client, which the gate lets pass. */
export const KnownFailure = Symptom.extend({
  alternatives: z
    .array(Symptom.partial({ scenario: true }))
    .default([])
    .describe("Other ways in which the same bug shows. Each is in the entry's scenarios, unless it names its own."),
  reason: z.string().min(1),
  versions: Text.optional().describe('A range of client versions, as npm writes them: `>=2.0.0`.'),
  environment: z.string().optional().describe('A glob over environment IDs, such as `native-3.*`.'),
  intermittent: z.boolean().default(false),
});
export type KnownFailure = z.infer<typeof KnownFailure>;

/** An entry as it is sealed: it holds for the version that was tested, and names scenarios by their exact IDs. */
export const SealedFailure = KnownFailure.extend({
  /** Whether it came from a bundled subject. Those who inherit an entry can't remove it, so it is never outdated. */
  inherited: z.boolean(),
});
export type SealedFailure = z.infer<typeof SealedFailure>;

/** Whether a step as an entry names it stands for the step with this ID. */
export function namesStep(name: string, id: string | null): boolean {
  return name.endsWith('.*') ? id?.startsWith(name.slice(0, -1)) === true : name === id;
}

export function symptomsOf(entry: KnownFailure): Symptom[] {
  return [entry, ...entry.alternatives.map(({ scenario = entry.scenario, ...rest }) => ({ scenario, ...rest }))];
}

/** A client can keep a core busy, or storm a broker, only if it gets enough CPU time. */
const NEED_CPU_TIME = ['CLIENT-104', 'WIRE-105'];

/** Whether a client that has the entry's bug may pass all the same, by chance or because the machine is busy. */
export function isIntermittent(entry: KnownFailure): boolean {
  const contracts = symptomsOf(entry).flatMap(({ contract }) => contract);
  return entry.intermittent || contracts.every((contract) => NEED_CPU_TIME.includes(contract));
}
