import { statfs } from 'node:fs/promises';
import { availableParallelism, freemem } from 'node:os';
import type { Cluster } from '../environment/cluster.ts';
import { faultSupportFor, layoutOf } from '../environment/faults/support.ts';
import { type StartOptions, startCluster } from '../environment/start.ts';
import type { RunEvidence } from '../evidence/run.ts';
import type { Environment } from '../formats/environment.ts';
import { messageOf } from '../formats/errors.ts';
import { runsAlone } from '../formats/faults/usage.ts';
import { groupBy } from '../formats/lists.ts';
import type { Task } from '../system/cache.ts';
import { Clusters, type Job } from './clusters.ts';
import type { DebugOptions } from './debug-options.ts';

const MIB = 1024 * 1024;
/** Enough to seal and upload what has finished. */
const DISK_RESERVE = 64 * MIB;
/** The memory that a run needs for a JVM, and for a cluster as well. */
const [RUN_MEMORY, CLUSTER_MEMORY] = [384 * MIB, 1536 * MIB];
/** Starting another cluster for runs that stop brokers pays off only if it gets at least this many runs. */
const RUNS_FOR_A_CLUSTER = 8;

export interface Scheduling extends StartOptions {
  /** How many runs go side by side. */
  jobs?: number;
  /** Gives every run a cluster of its own. */
  isolate?: boolean;
  debug?: DebugOptions;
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

/** How many clusters serve runs that each need one alone. Such a run, with its three brokers, counts as two jobs. */
export function clustersFor(runs: number, jobs: number, maxClusters = defaultJobs(true)): number {
  return Math.max(1, Math.min(Math.floor(runs / RUNS_FOR_A_CLUSTER), Math.floor(jobs / 2), maxClusters));
}

/**
 * Runs jobs side by side on a shared cluster, and then those that stop brokers, on clusters that are set up for that and
 * take one at a time. For each job, in order, it gives the evidence or why the run never started.
 */
export async function schedule(
  jobs: Job[],
  environment: Environment,
  scheduling: Scheduling,
  task: Task,
  onSealed: (run: RunEvidence) => void,
): Promise<(RunEvidence | string)[]> {
  const concurrency = scheduling.jobs ?? defaultJobs(scheduling.isolate);
  const results = new Map<Job, RunEvidence | string>();
  for (const isAlone of [false, true]) {
    const batch = jobs.filter(({ inputs }) => runsAlone(inputs.scenario) === isAlone);
    const layout =
      isAlone && !scheduling.isolate
        ? { clusters: clustersFor(batch.length, concurrency), runsPerCluster: 1 }
        : { clusters: 1, runsPerCluster: concurrency };
    for (const [job, result] of await runBatch(batch, environment, { ...scheduling, ...layout }, task, onSealed))
      results.set(job, result);
  }
  return jobs.map((job) => results.get(job) ?? '');
}

async function runBatch(
  jobs: Job[],
  environment: Environment,
  scheduling: Scheduling & { clusters: number; runsPerCluster: number },
  task: Task,
  onSealed: (run: RunEvidence) => void,
): Promise<[Job, RunEvidence | string][]> {
  const failure = new AbortController();
  const signal = AbortSignal.any([task.signal, failure.signal]);
  const byLayout = groupBy(jobs, ({ inputs }) => layoutOf(inputs.scenario));
  const start = (layout: string): Promise<Cluster> => {
    const faultSupport = faultSupportFor((byLayout.get(layout) ?? []).map(({ inputs }) => inputs.scenario));
    return startCluster(
      environment,
      { ...task, signal },
      { ...scheduling, witnesses: jobs[0]?.witnesses, faultSupport },
    );
  };
  const all = Array.from({ length: scheduling.clusters }, () => new Clusters(start));
  const queue = [...byLayout.values()].flat().values();
  const results: [Job, RunEvidence | string][] = [];

  const runJob = async (job: Job, clusters: Clusters): Promise<RunEvidence | string> => {
    if (signal.aborted) return messageOf(signal.reason);
    const shortage = await findDiskShortage(job.parent);
    if (shortage) return shortage;
    const run = await clusters.run({ ...job, debug: scheduling.debug }, signal, scheduling.isolate);
    onSealed(run);
    return run;
  };
  const stopAll = (error: unknown): string => {
    failure.abort(error);
    return messageOf(error);
  };
  const runWorker = async (clusters: Clusters): Promise<void> => {
    for (const job of queue) results.push([job, await runJob(job, clusters).catch(stopAll)]);
  };
  await Promise.all(
    all.map(async (clusters) => {
      await Promise.all(
        Array.from({ length: Math.min(scheduling.runsPerCluster, jobs.length) }, () => runWorker(clusters)),
      );
      await clusters.stop(scheduling.debug?.keepCluster);
    }),
  );
  failure.signal.throwIfAborted();
  return results;
}
