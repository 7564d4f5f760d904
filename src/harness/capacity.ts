// What this machine has room for.
import { statfs } from 'node:fs/promises';
import { availableParallelism, freemem } from 'node:os';

const MIB = 1024 * 1024;
/** Enough to seal and upload what has finished. */
const DISK_RESERVE = 64 * MIB;
/** The memory that a run needs for a JVM, and for a cluster as well. */
const [RUN_MEMORY, CLUSTER_MEMORY] = [384 * MIB, 1536 * MIB];
/** A run with a fault waits for nineteen twentieths of its time, or more. */
const MOST_RUNS_PER_CORE = 16;
/** A broker that is idle still takes some CPU time. */
const CLUSTERS_PER_CORE = 3;

export interface Capacity {
  /** This many runs go side by side whatever the load. */
  least: number;
  /** Up to this many do while the CPU has time to spare. */
  most: number;
  /** This many clusters may be up at once. */
  clusters: number;
}

/** A number of `jobs` is kept to exactly, and a cluster then counts as two of them. */
export function capacityFor({ jobs, isolate }: { jobs?: number; isolate?: boolean }): Capacity {
  const least = jobs ?? defaultJobs(isolate);
  const cores = availableParallelism();
  const isFixed = jobs !== undefined || isolate;
  const wanted = isFixed ? least / 2 : cores * CLUSTERS_PER_CORE;
  return {
    least,
    most: isFixed ? least : cores * MOST_RUNS_PER_CORE,
    clusters: Math.max(1, Math.floor(Math.min(wanted, availableMemory() / CLUSTER_MEMORY))),
  };
}

export function availableMemory(): number {
  return process.availableMemory?.() ?? freemem();
}

/** A run spends most of its time waiting, so two share a core. */
export function defaultJobs(isolate = false): number {
  const memory = availableMemory();
  return Math.max(
    1,
    Math.min(availableParallelism() * (isolate ? 1 : 2), Math.floor(memory / (isolate ? CLUSTER_MEMORY : RUN_MEMORY))),
  );
}

/** Says so if the disk has no room for another run's evidence. */
export async function findDiskShortage(directory: string): Promise<string | undefined> {
  const { bavail, bsize } = await statfs(directory);
  return bavail * bsize < DISK_RESERVE
    ? `the disk is full: less than ${DISK_RESERVE / MIB} MiB is free for evidence`
    : undefined;
}
