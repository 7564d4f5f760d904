import { z } from 'zod';
import { WitnessName } from './environment.ts';
import { Gap, HarnessBuild } from './qualification.ts';
import { Status, Violation } from './verdict.ts';

/** `digests.json`: the SHA-256 of every other file in a sealed directory. */
export const Digests = z.strictObject({ schema: z.literal(1), files: z.record(z.string(), z.string()) });

export const RunManifest = z.strictObject({
  schema: z.literal(1),
  kind: z.literal('run'),
  id: z.string(),
  scenario: z.string(),
  environment: z.string(),
  attempt: z.int(),
  /** The digest of the plan that asked for it. */
  plan: z.string(),
  witnesses: z.array(WitnessName),
  /** False on the model broker, which only tests Testlab and adapters. */
  supports_compatibility_claim: z.boolean(),
  harness: HarnessBuild,
  protocol: z.int(),
  started: z.string(),
  duration: z.number(),
});
export type RunManifest = z.infer<typeof RunManifest>;

/** The CI run that made a shard. `attempt` tells a re-run's shard from a repeated one. */
export const Origin = z.strictObject({ run: z.string(), attempt: z.int().min(1), commit: z.string() });
export type Origin = z.infer<typeof Origin>;

/** The manifest of a directory of runs: a plain `run`, one cell's shard, or a whole qualification. */
export const BundleManifest = z.strictObject({
  schema: z.literal(1),
  kind: z.enum(['runs', 'shard', 'qualification']),
  id: z.string(),
  /** A shard's is `<qualification>--<cell>`. */
  qualification: z.string().nullable(),
  /** The cells that it holds. */
  cells: z.array(z.string()),
  /** Why each run that the plan asks for and that has no directory never started, by the path that it would have. */
  not_run: z.record(z.string(), z.string()),
  origin: Origin.nullable(),
  started: z.string(),
  duration: z.number(),
});
export type BundleManifest = z.infer<typeof BundleManifest>;

export const RunOutcome = z.strictObject({
  scenario: z.string(),
  attempt: z.int(),
  status: Status,
  /** Relative to the bundle. Null for a run that never started. */
  evidence: z.string().nullable(),
  /** `known` is the reason that the subject gives, where it lists the violation as a known failure. */
  violations: z.array(Violation.extend({ known: z.string().optional() })),
  omitted: z.record(z.string(), z.int()),
});
export type RunOutcome = z.infer<typeof RunOutcome>;

export const CellOutcome = z.strictObject({
  id: z.string(),
  gating: z.boolean(),
  status: z.enum([...Status.options, 'missing']),
  runs: z.array(RunOutcome),
  unsupported: z.array(Gap),
  not_applicable: z.array(Gap),
});
export type CellOutcome = z.infer<typeof CellOutcome>;

export const BundleVerdict = z.strictObject({
  schema: z.literal(1),
  revision: z.int(),
  status: Status,
  gate: z.enum(['pass', 'fail']),
  release_eligible: z.boolean(),
  capabilities: z.array(z.string()),
  /** Known failures that no longer fail. Each closes the gate until it leaves the subject's manifest. */
  outdated_known_failures: z.array(z.string()),
  cells: z.array(CellOutcome),
});
export type BundleVerdict = z.infer<typeof BundleVerdict>;
