import { z } from 'zod';
import { Capability } from './capabilities.ts';
import { CellSettings } from './cell-settings.ts';
import { Driver, Environment, SecurityMode, WitnessName } from './environment.ts';
import { Exploration, ExplorationPart, MAX_PARTS } from './exploration.ts';
import { Soak } from './soak.ts';
import { Subject } from './subject.ts';
import { Duration, listOf, Name, Text } from './values.ts';
import { Edition, EvidenceVersion, ManifestVersion } from './versions.ts';

export const MAX_CELLS = 2000;
export const MAX_ATTEMPTS = 100;

export const Pack = z.strictObject({
  schema: ManifestVersion,
  title: Text.optional(),
  include: listOf(z.string()).default([]).describe('Other packs, by name or by path.'),
  scenarios: listOf(z.string())
    .default([])
    .describe('IDs or globs of bundled scenarios, or paths that start with `./` or `../`.'),
  exclude: listOf(z.string()).default([]).describe('IDs or globs to leave out.'),
});
export type Pack = z.infer<typeof Pack>;

const axes = {
  driver: Driver,
  kafka: Text,
  brokers: z.literal([1, 3]),
  security: SecurityMode,
  pack: z.string().describe('A bundled pack, or a path.'),
  env: CellSettings.shape.env.unwrap(),
  options: CellSettings.shape.options.unwrap(),
  style: CellSettings.shape.style.unwrap(),
};

export const CellFields = z
  .strictObject({
    id: Name.refine((id) => !id.startsWith('.'), "a cell's ID doesn't start with a dot"),
    ...axes,
    witnesses: listOf(WitnessName).describe('The `wire` witness always reads.'),
    attempts: z.int().min(1).max(MAX_ATTEMPTS).describe('Repetitions, not retries: all of them count.'),
    soak: Soak.describe('Run a generated workload, in place of a pack.'),
    explore: Exploration.describe('Search for bugs that no scenario was written for, in place of a pack.'),
    gating: z.boolean(),
    optional: z
      .boolean()
      .describe('Whether a subject may lack what every scenario of the cell needs, such as its login.'),
    requires: listOf(Capability).describe("Without these, a subject supports none of the cell's scenarios."),
    parts: z
      .int()
      .min(1)
      .max(MAX_PARTS)
      .describe("Deals the pack's scenarios out to this many cells, which can run side by side."),
    edition: Edition.describe('The edition that added the cell. By default 1.'),
    budget: Duration.describe("The cell's time. What has not run by then is invalid."),
  })
  .partial();
export type CellFields = z.infer<typeof CellFields>;

export const Qualification = z.strictObject({
  schema: ManifestVersion,
  id: Name.optional().describe("By default the file's name."),
  title: Text.optional(),
  release: z.boolean().default(true).describe('Whether passing it may count as the evidence for a release.'),
  requires: listOf(Capability).default([]).describe('The plan fails for a subject without these.'),
  defaults: CellFields.omit({ id: true }).default({}),
  matrix: z
    .strictObject({
      driver: listOf(axes.driver),
      kafka: listOf(axes.kafka),
      brokers: listOf(axes.brokers),
      security: listOf(axes.security),
      pack: listOf(axes.pack),
      env: z.array(axes.env),
      options: z.array(axes.options),
      style: z.array(axes.style),
      exclude: z.array(z.strictObject(axes).partial()),
      include: z.array(CellFields),
    })
    .partial()
    .optional()
    .describe('Axes, with `include` and `exclude` as in a GitHub Actions matrix.'),
  cells: z.array(CellFields).default([]),
});
export type Qualification = z.infer<typeof Qualification>;

/** A scenario that a cell leaves out, and why. */
export const Gap = z.strictObject({ scenario: z.string(), reason: z.string() });
export type Gap = z.infer<typeof Gap>;

export const Cell = z.strictObject({
  id: Name,
  environment: Environment,
  ...CellSettings.shape,
  witnesses: z.array(WitnessName),
  attempts: z.int().min(1),
  gating: z.boolean(),
  edition: z.int(),
  budget: z.int().nullable(),
  /** A cell that explores has no scenarios. */
  explore: ExplorationPart.optional(),
  scenarios: z.array(z.string()),
  unsupported: z.array(Gap),
  not_applicable: z.array(Gap),
});
export type Cell = z.infer<typeof Cell>;

export const HarnessBuild = z.strictObject({ version: z.string(), sha256: z.string() });
export type HarnessBuild = z.infer<typeof HarnessBuild>;

export const Plan = z.strictObject({
  schema: EvidenceVersion,
  /** Covers every other field. */
  digest: z.string(),
  /** Null for the plan of a plain `run`. */
  qualification: z.string().nullable(),
  release: z.boolean(),
  harness: HarnessBuild,
  subject: Subject,
  /** The digest of each scenario, and of each Kafka version's pin. */
  scenarios: z.record(z.string(), z.string()),
  pins: z.record(z.string(), z.string()),
  /** The edition of each scenario that is of a later one than the first. */
  editions: z.record(z.string(), z.int()),
  /** How the plan's scenarios compare with the bundled ones. It is null in evidence that did not record this. */
  catalogue: z
    .strictObject({
      /** How many scenarios are bundled. */
      scenarios: z.int(),
      /** The plan's scenarios that are not among those, or differ from the one with their ID. */
      own: z.array(z.string()),
      bundled_qualification: z.boolean(),
    })
    .nullable(),
  cells: z.array(Cell),
});
export type Plan = z.infer<typeof Plan>;

/** The cells that one CI job runs in turn, and the milliseconds that it has for them. It is no part of the plan's digest. */
export const Job = z.strictObject({
  name: z.string(),
  cells: z.array(z.string()),
  gating: z.boolean(),
  budget: z.int(),
});
export type Job = z.infer<typeof Job>;
