// The order in which runs begin, so that bad news comes early. The evidence keeps the order of the plan.
import { z } from 'zod';
import { loadPack } from '../catalog/packs.ts';
import { findLatestIn } from '../evidence/latest.ts';
import { readJson } from '../evidence/read.ts';
import { groupBy } from '../formats/lists.ts';
import type { Job } from '../harness/clusters.ts';

/** The bundled pack of the scenarios that have caught the most for their time, in that order. */
const LIKELIEST = 'likeliest';

/** A cell with no more runs than this is over in seconds. Several brokers take much CPU time even when idle, so their limit is higher. */
const SMALL_CELL = { oneBroker: 25, severalBrokers: 75 };

/** What the order needs of a bundle's verdict, in any version of the evidence. */
const EarlierVerdict = z.object({
  cells: z.array(
    z.object({
      runs: z.array(
        z.object({ scenario: z.string(), violations: z.array(z.object({ known: z.string().optional() })) }),
      ),
    }),
  ),
});

/**
 * Returns the scenarios that had a new failure or an invalid run in the newest evidence of a folder. They only ever order
 * runs, so that evidence isn't verified, and one that can't be read gives none.
 */
export async function findLastFailures(folder: string): Promise<Set<string>> {
  const latest = findLatestIn(folder);
  const verdict = latest && (await readJson(latest, 'verdict.json', EarlierVerdict).catch(() => undefined));
  const runs = verdict ? verdict.cells.flatMap((cell) => cell.runs) : [];
  const failed = runs.filter(({ violations }) => violations.some(({ known }) => known === undefined));
  return new Set(failed.map(({ scenario }) => scenario));
}

/**
 * Puts what failed last time first, then the pack `likeliest`, and then the small cells, which soon free their clusters.
 * Variants of one file tend to fail together, so the rest goes in rounds: the first variant of each file in each cell,
 * then the second, and so on. Known failures are all in the first round, as many sit out a long bound, which would leave the
 * machine idle at the end. Repetitions come last.
 */
export function orderJobs<T extends Pick<Job, 'attempt' | 'parent' | 'inputs'>>(jobs: T[], failed: Set<string>): T[] {
  const likeliest = loadPack(LIKELIEST).map(({ id }) => id);
  const ranked = [...groupBy(jobs, ({ parent, attempt }) => `${parent} ${attempt}`).values()].flatMap((cell) => {
    const { environment, subject } = (cell[0] as T).inputs;
    const isOverSoon = cell.length <= (environment.brokers > 1 ? SMALL_CELL.severalBrokers : SMALL_CELL.oneBroker);
    const known = new Set(
      subject.known_failures.flatMap(({ scenario, intermittent }) => (intermittent ? [] : scenario)),
    );
    const rankOf = (id: string, round: number): number => {
      if (failed.has(id)) return -1;
      if (likeliest.includes(id)) return likeliest.indexOf(id);
      return likeliest.length + (isOverSoon ? 0 : 1 + (known.has(id) ? 0 : round));
    };
    const files = groupBy(cell, ({ inputs }) => inputs.scenario.id.replace(/\..*/, ''));
    return [...files.values()].flatMap((variants) =>
      variants.map((job, round) => ({ job, rank: rankOf(job.inputs.scenario.id, round) })),
    );
  });
  return ranked.sort((a, b) => a.job.attempt - b.job.attempt || a.rank - b.rank).map(({ job }) => job);
}
