import { z } from 'zod';
import { Driver, SecurityMode, WitnessName } from '../formats/environment.ts';
import { UsageError } from '../formats/errors.ts';
import type { RunOutcome } from '../formats/evidence.ts';
import { Exploration, MAX_PARTS, WORKLOADS } from '../formats/exploration.ts';
import { EXPLAINED, showProblems } from '../formats/issues.ts';
import { MAX_ATTEMPTS } from '../formats/qualification.ts';
import { Soak } from '../formats/soak.ts';
import { Duration, listOf, Text } from '../formats/values.ts';
import type { Task } from '../system/cache.ts';

// Each option is the command's flag of the same name. Paths are relative to the current directory.

/** A run that has just been sealed, and how many of all the runs have been. */
export interface Progress extends Pick<RunOutcome, 'scenario' | 'attempt' | 'status' | 'violations'> {
  cell: string;
  /** In milliseconds. */
  duration: number;
  done: number;
  /** It is 0 in an exploration, which goes on until its budget is spent. */
  total: number;
}

const callback = <T>(): z.ZodOptional<z.ZodCustom<T, T>> =>
  z.custom<T>((value) => typeof value === 'function', 'expected a function').optional();

const control = {
  /** Aborting it seals what has finished, and the rest as invalid. */
  signal: z.instanceof(AbortSignal).optional(),
  /** Called with progress messages, such as what is being fetched or started, and with warnings. */
  onMessage: callback<(message: string) => void>(),
};
const subject = {
  subject: z.string().optional(),
  candidate: z.string().optional(),
  version: z.string().optional(),
  ...control,
};
const execution = {
  ...subject,
  evidence: z.string().optional(),
  jobs: z.int().min(1).optional(),
  isolate: z.boolean().optional(),
  bootstrap: listOf(z.string()).optional(),
  onRun: callback<(progress: Progress) => void>(),
};
const environment = {
  driver: Driver.optional(),
  kafka: Text.optional(),
  brokers: z.int().min(1).optional(),
  security: SecurityMode.optional(),
  witness: WitnessName.optional(),
};
const repeat = z.int().min(1).max(MAX_ATTEMPTS, `is limited to ${MAX_ATTEMPTS}`);
const shrinking = { shrink: Duration.default(120_000) };

export const RunOptions = z.strictObject({
  ...execution,
  ...environment,
  /** IDs, globs or files. With neither these nor a pack, the `smoke` pack. */
  scenarios: listOf(z.string()).default([]),
  pack: listOf(z.string()).default([]),
  bail: z.boolean().optional(),
  repeat: repeat.default(1),
});
export const PlanOptions = z.strictObject({ ...subject, qualification: z.string() });
export const QualifyOptions = z.strictObject({
  ...execution,
  qualification: z.string(),
  cell: z.string().optional(),
  bail: z.boolean().optional(),
});
export const AggregateOptions = z.strictObject({
  qualification: z.string(),
  shard: listOf(z.string()),
  evidence: z.string().optional(),
  /** Aborting it rejects with its reason, and leaves no evidence. */
  signal: control.signal,
  onMessage: control.onMessage,
});
export const SoakOptions = z.strictObject({ ...execution, ...environment, ...shrinking, ...Soak.shape });
export const ExploreOptions = z.strictObject({
  ...subject,
  evidence: execution.evidence,
  jobs: execution.jobs,
  onRun: execution.onRun,
  ...environment,
  seed: Exploration.shape.seed,
  budget: Exploration.shape.budget.prefault('10m'),
  workload: listOf(z.enum(WORKLOADS)).optional(),
  /** Which part of how many, as in `2/4`. */
  part: z
    .string()
    .transform((text) => (/^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : []))
    .refine(
      ([part = 0, parts = 0]) => part >= 1 && part <= parts && parts <= MAX_PARTS,
      `expected a part of up to ${MAX_PARTS}, such as 2/4`,
    )
    .default([1, 1]),
  /** The file that keeps what has been tried, from one exploration to the next. */
  state: z.string().optional(),
});
export const BisectOptions = z
  .strictObject({
    ...execution,
    ...environment,
    scenarios: listOf(z.string()).refine(({ length }) => length > 0, 'name at least one scenario'),
    /** Two versions or, with a `candidate`, two commits of that checkout. */
    good: Text,
    bad: Text,
    /** How often a version must pass to count as good. By default that follows from how often the bad one fails. */
    repeat: repeat.optional(),
  })
  .omit({ version: true });
export const ShrinkOptions = z.strictObject({
  ...subject,
  ...shrinking,
  jobs: execution.jobs,
  bootstrap: execution.bootstrap,
  out: z.string().optional(),
});

export type RunOptions = z.input<typeof RunOptions>;
export type PlanOptions = z.input<typeof PlanOptions>;
export type QualifyOptions = z.input<typeof QualifyOptions>;
export type AggregateOptions = z.input<typeof AggregateOptions>;
export type SoakOptions = z.input<typeof SoakOptions>;
export type ExploreOptions = z.input<typeof ExploreOptions>;
export type BisectOptions = z.input<typeof BisectOptions>;
export type ShrinkOptions = z.input<typeof ShrinkOptions>;
export type ExecutionOptions = z.output<z.ZodObject<typeof execution>>;

/**
 * Validates options at run time, so that a caller in plain JavaScript gets the same clear errors as a manifest does.
 */
export function readOptions<S extends z.ZodType>(schema: S, options: unknown): z.output<S> {
  const parsed = schema.safeParse(options, EXPLAINED);
  if (parsed.success) return parsed.data;
  throw new UsageError(showProblems(parsed.error.issues));
}

export function taskOf({ signal, onMessage }: Pick<ExecutionOptions, 'signal' | 'onMessage'>): Task {
  return { signal: signal ?? new AbortController().signal, progress: onMessage ?? (() => {}) };
}
