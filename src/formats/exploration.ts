// What an exploration is asked to do, what it leaves in the evidence, and what it keeps for the next one.

import picomatch from 'picomatch';
import { z } from 'zod';
import { Soak } from './soak.ts';
import { Duration, listOf } from './values.ts';

/** What a known failure names, to cover explored cases. A case's ID is this, a slash, and its words with dots between them. */
export const EXPLORE_FAMILY = 'explore';

export const WORKLOADS = [
  'produce',
  'idempotent',
  'transaction',
  'transform',
  'direct',
  'classic',
  'cooperative',
  'kip848',
  'auto-commit',
  'share',
  'admin',
  'groups',
  'arrangements',
] as const;
export type WorkloadName = (typeof WORKLOADS)[number];

/** Each workload runs once without a fault before any case can be derived from it, and the slowest takes about this long. */
const SHORTEST_BUDGET = 15_000;
const LONGEST_BUDGET = 5 * 3_600_000;
export const MAX_PARTS = 100;

export const Exploration = z.strictObject({
  seed: Soak.shape.seed,
  budget: Duration.refine(
    (time) => time >= SHORTEST_BUDGET,
    `is too short to learn the client's requests: give at least ${SHORTEST_BUDGET / 1000}s`,
  )
    .refine((time) => time <= LONGEST_BUDGET, 'an exploration lasts up to 5 hours')
    .describe('How long each part explores.'),
  parts: z.int().min(1).max(MAX_PARTS).default(1).describe('Deals the cases out to this many cells.'),
  workloads: listOf(z.enum(WORKLOADS)).optional().describe('By default, all that the subject supports.'),
});
export type Exploration = z.infer<typeof Exploration>;

/** One cell's share of an exploration. */
export const ExplorationPart = Exploration.extend({ part: z.int().min(1) });
export type ExplorationPart = z.infer<typeof ExplorationPart>;

/** One bug, as far as the cases that failed can tell. */
export const Finding = z.strictObject({
  /** It is the same wherever this bug is found, as far as its simplest case can tell. */
  bug: z.string(),
  contract: z.string(),
  rule: z.string().nullable(),
  /** The words or globs that the IDs of its cases have in common. A known failure can name them. */
  cause: z.array(z.string()),
  /** The same for its cases with other kinds of fault, if they have little in common with the simplest. */
  other_causes: z.array(z.array(z.string())),
  /** The ID and the title of the simplest case that failed in this way. */
  scenario: z.string(),
  title: z.string(),
  /** That case as a scenario file, relative to the bundle. */
  file: z.string(),
  /** In how many of how many runs that case failed in this way. */
  failed: z.int(),
  of: z.int(),
  /** The sealed cases that failed in this way, the simplest first. */
  cases: z.array(z.string()),
});
export type Finding = z.infer<typeof Finding>;

/** How many cases with one kind of fault at one request were tried, failed, and are left. */
export const MapSquare = z.strictObject({
  request: z.string(),
  fault: z.string(),
  tried: z.int(),
  failed: z.int(),
  left: z.int(),
});
export type MapSquare = z.infer<typeof MapSquare>;

/** What a cell explored. No plan can list its cases, so the bundle's manifest does. */
export const Explored = z.strictObject({
  /** In the order in which they began, each with its directory's name. */
  cases: z.array(z.strictObject({ scenario: z.string(), id: z.string().regex(/^[\w-]+$/) })),
  remaining: z.int(),
  map: z.array(MapSquare),
  findings: z.array(Finding),
  /** Why it did not get to use its budget, if it didn't. */
  unfinished: z.string().nullable(),
});
export type Explored = z.infer<typeof Explored>;

/** The same with its conclusions, in a bundle's verdict. */
export const ExploredOutcome = Explored.pick({ remaining: true, map: true }).extend({
  tried: z.int(),
  /** The cases whose fault the client never met, and those that were invalid for another reason. They count for nothing. */
  unfired: z.int(),
  invalid: z.int(),
  findings: z.array(Finding.extend({ known: z.boolean() })),
});
export type ExploredOutcome = z.infer<typeof ExploredOutcome>;

/** The file in which explorations of one subject keep what they have tried. */
export const ExplorationState = z.strictObject({
  schema: z.literal(1),
  kind: z.literal('exploration'),
  subject: z.string(),
  /** The cases that need not be tried again, and those that failed, which the next exploration tries first. */
  tried: z.array(z.string()),
  failed: z.array(z.string()),
  behaviours: z.array(z.string()),
});
export type ExplorationState = z.infer<typeof ExplorationState>;

/** The words of an explored case's ID. Any other scenario has none. */
export function wordsOfCase(id: string): string[] | undefined {
  return id.startsWith(`${EXPLORE_FAMILY}/`) ? id.slice(EXPLORE_FAMILY.length + 1).split('.') : undefined;
}

/** Whether an explored case's ID has a word for each of a cause's words or globs. */
export function hasCause(id: string, cause: string[]): boolean {
  const words = wordsOfCase(id);
  return words !== undefined && cause.every((glob) => words.some((word) => picomatch.isMatch(word, glob)));
}
