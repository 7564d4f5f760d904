import { UsageError } from '../formats/errors.ts';
import type { Cell, Job } from '../formats/qualification.ts';

const MINUTE = 60_000;
/** GitHub's limits: the jobs of a matrix, and the artifacts of a job. */
export const MAX_JOBS = 256;
const MAX_CELLS_IN_JOB = 500;
/** The time that a job gets beyond its budget, for the steps before Testlab's and for the upload. */
const MARGIN = 20 * MINUTE;
/** GitHub's own runners end a job after six hours. */
export const LONGEST_BUDGET = 360 * MINUTE - MARGIN;
/** The time allowed for a cell that has no budget of its own. */
const CELL_BUDGET = 100 * MINUTE;
const MAX_NAME_LENGTH = 60;

export interface Packing {
  maxJobs?: number;
  /** Each job's time. By default that of its cells. */
  budget?: number;
  /** The milliseconds that each cell took when it last ran. */
  durations?: Map<string, number>;
}

interface Load {
  cells: Cell[];
  time: number;
}

/**
 * Spreads cells over jobs, the longest first. Gating and non-gating cells never share a job, so that a non-gating cell
 * can't use up a gating cell's time or crash its job.
 */
export function packCells(cells: Cell[], { maxJobs = MAX_JOBS, budget, durations = new Map() }: Packing = {}): Job[] {
  const timeOf = estimator(cells, durations);
  const [gating = [], others = []] = [true, false].map((kind) => cells.filter((cell) => cell.gating === kind));
  const fewest = ({ length }: Cell[]): number => Math.ceil(length / MAX_CELLS_IN_JOB);
  if (fewest(gating) + fewest(others) > maxJobs) {
    throw new UsageError(
      `These cells need ${fewest(gating) + fewest(others)} jobs, and the limit is ${maxJobs}: a job takes ${MAX_CELLS_IN_JOB} cells at most, and never both gating and non-gating ones.`,
    );
  }
  const count = Math.min(maxJobs, cells.length);
  const share = Math.round((count * sum(gating.map(timeOf))) / sum(cells.map(timeOf)));
  const forGating = Math.min(
    Math.max(share, fewest(gating), count - others.length),
    gating.length,
    count - fewest(others),
  );
  return [...spread(gating, forGating, timeOf), ...spread(others, count - forGating, timeOf)]
    .sort((a, b) => b.time - a.time)
    .map((load, index) => ({
      name: nameOf(load.cells, index),
      cells: load.cells.map(({ id }) => id),
      gating: load.cells.every((cell) => cell.gating),
      budget: budget ?? Math.min(LONGEST_BUDGET, sum(load.cells.map((cell) => cell.budget ?? CELL_BUDGET))),
    }));
}

/** The value of `strategy.matrix`. */
export function matrixOf(jobs: Job[]): { include: { cell: string; gating: boolean; name: string; timeout: number }[] } {
  return {
    include: jobs.map(({ cells, gating, name, budget }) => ({
      cell: cells.join(','),
      gating,
      name,
      timeout: Math.ceil((budget + MARGIN) / MINUTE),
    })),
  };
}

/**
 * Returns a function that estimates a cell's duration. For a cell that has never run, it scales the recorded durations
 * by the cell's size.
 */
function estimator(cells: Cell[], durations: Map<string, number>): (cell: Cell) => number {
  // A run takes about a second of a cell's time.
  const size = ({ scenarios, attempts, environment, explore }: Cell): number =>
    explore ? explore.budget / 1000 : (1 + scenarios.length * attempts) * environment.brokers;
  const recorded = cells.filter(({ id }) => durations.has(id));
  const timePerUnit = sum(recorded.map(({ id }) => durations.get(id) ?? 0)) / sum(recorded.map(size)) || 1;
  return (cell) => Math.max(1, durations.get(cell.id) ?? size(cell) * timePerUnit);
}

/** Gives each cell, the longest first, to the job that has the least so far. */
function spread(cells: Cell[], count: number, timeOf: (cell: Cell) => number): Load[] {
  const loads = Array.from({ length: count }, (): Load => ({ cells: [], time: 0 }));
  for (const cell of cells.toSorted((a, b) => timeOf(b) - timeOf(a))) {
    const lightest = loads
      .filter((load) => load.cells.length < MAX_CELLS_IN_JOB)
      .reduce((best, load) => (load.time < best.time ? load : best));
    lightest.cells.push(cell);
    lightest.time += timeOf(cell);
  }
  return loads;
}

/** Names a job after its first cell. Names are unique, as the report step finds a job by its name. */
function nameOf([first, ...rest]: Cell[], index: number): string {
  const id = first?.id ?? '';
  const shown = id.length > MAX_NAME_LENGTH ? `${id.slice(0, MAX_NAME_LENGTH)} #${index + 1}` : id;
  return rest.length > 0 ? `${shown} and ${rest.length} more` : shown;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
