import { z } from 'zod';
import { ClusterSetup, WitnessName } from './environment.ts';
import { Explored, ExploredOutcome } from './exploration.ts';
import { Gap, HarnessBuild } from './qualification.ts';
import { Status, Violation } from './verdict.ts';
import { EvidenceVersion } from './versions.ts';

/** `digests.json`: the SHA-256 of every other file in a sealed directory. */
export const Digests = z.strictObject({ schema: z.literal(1), files: z.record(z.string(), z.string()) });

export const RunManifest = z.strictObject({
  schema: EvidenceVersion,
  kind: z.literal('run'),
  id: z.string(),
  scenario: z.string(),
  environment: z.string(),
  /** Null if Testlab started no Apache Kafka for the run, and in evidence of version 1. */
  cluster: ClusterSetup.nullable(),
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
  schema: EvidenceVersion,
  kind: z.enum(['runs', 'shard', 'qualification']),
  id: z.string(),
  /** A shard's is `<qualification>--<cell>`. */
  qualification: z.string().nullable(),
  /** The cells that it holds. */
  cells: z.array(z.string()),
  /** Why each run that the plan asks for and that has no directory never started, by the path that it would have. */
  not_run: z.record(z.string(), z.string()),
  /** By cell, for those that explore. */
  explored: z.record(z.string(), Explored).optional(),
  origin: Origin.nullable(),
  /** Where the candidate was, as seen from the directory in which Testlab was started. Null if that is not known. */
  candidate: z.string().nullable(),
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
  /**
   * `known` says why a violation leaves the gate open. `edition` is set if the only reason is that its check is of a
   * later edition.
   */
  violations: z.array(Violation.extend({ known: z.string().optional(), edition: z.int().optional() })),
  omitted: z.record(z.string(), z.int()),
  /** The contracts that the scenario required and the run did not exercise, if there are any. */
  unproven: z.array(z.string()).optional(),
});
export type RunOutcome = z.infer<typeof RunOutcome>;

export const CellOutcome = z.strictObject({
  id: z.string(),
  gating: z.boolean(),
  /** It is `skipped` if `--bail` left some of its runs out, and the others passed. */
  status: z.enum([...Status.options, 'missing', 'skipped']),
  /** Of a cell that explores, only the cases that passed or failed. */
  runs: z.array(RunOutcome),
  /** How many runs `--bail` left out, if any. */
  skipped: z.int().optional(),
  explored: ExploredOutcome.optional(),
  unsupported: z.array(Gap),
  not_applicable: z.array(Gap),
});
export type CellOutcome = z.infer<typeof CellOutcome>;

/** How many of the bundled scenarios the deciding cells ran. The three add up to the whole catalogue. */
export const Coverage = z.strictObject({ run: z.int(), unsupported: z.int(), left_out: z.int() });
export type Coverage = z.infer<typeof Coverage>;

/**
 * An attempt at a cell that was kept but doesn't count. It says how many runs failed, and how many of those were not
 * excused.
 */
const Superseded = z.strictObject({
  cell: z.string(),
  attempt: z.int(),
  status: Status,
  failed: z.int(),
  unexcused: z.int(),
});

export const BundleVerdict = z.strictObject({
  schema: EvidenceVersion,
  revision: z.int(),
  status: Status,
  gate: z.enum(['pass', 'fail']),
  release_eligible: z.boolean(),
  /** Each reason why it is not eligible. */
  not_eligible: z.array(z.string()),
  /** These two are null where they were not recorded. */
  coverage: Coverage.nullable(),
  bundled_qualification: z.boolean().nullable(),
  capabilities: z.array(z.string()),
  /** Known failures that no longer fail. Each closes the gate until it leaves the subject's manifest. */
  outdated_known_failures: z.array(z.string()),
  superseded: z.array(Superseded),
  cells: z.array(CellOutcome),
});
export type BundleVerdict = z.infer<typeof BundleVerdict>;
