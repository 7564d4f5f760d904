// Most of a run is waiting: for a timeout, an election or a rebalance. So the runs of all cells share the machine, each cell
// on clusters of its own, and another run begins whenever the CPU has time to spare.
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Cluster } from '../environment/cluster.ts';
import { faultSupportFor, layoutOf, mostRoutes } from '../environment/faults/support.ts';
import { type StartOptions, startCluster } from '../environment/start.ts';
import type { RunEvidence } from '../evidence/run.ts';
import { messageOf } from '../formats/errors.ts';
import { changesAddresses, runsAlone } from '../formats/faults/usage.ts';
import { groupBy } from '../formats/lists.ts';
import type { Task } from '../system/cache.ts';
import { type Capacity, capacityFor, findDiskShortage } from './capacity.ts';
import { Clusters, type Job } from './clusters.ts';
import type { DebugOptions } from './debug-options.ts';
import { Pacer } from './pacer.ts';

/** Starting another cluster for runs that stop brokers pays off only if it gets at least this many runs. */
const RUNS_FOR_A_CLUSTER = 8;

export interface Scheduling extends StartOptions {
  /** How many runs go side by side. By default that follows the load. */
  jobs?: number;
  /** Gives every run a cluster of its own. */
  isolate?: boolean;
  debug?: DebugOptions;
}

/** A run's evidence, or why it never started. */
export type JobResult = RunEvidence | string;

/** One cluster's share of the work. Lanes for runs that each need a cluster alone take from the same queue. */
interface Lane {
  queue: Iterable<Job>;
  /** How many of its runs may go side by side. */
  width: number;
  start(layout: string): Promise<Cluster>;
}

/** How many clusters serve runs that each need one alone. */
export function clustersFor(runs: number, maxClusters: number): number {
  return Math.max(1, Math.min(Math.floor(runs / RUNS_FOR_A_CLUSTER), maxClusters));
}

/** Runs jobs, the earlier ones first. Those with the same `parent` are of one cell, and share its clusters. */
export function schedule(
  jobs: Job[],
  scheduling: Scheduling,
  task: Task,
  onSealed: (run: RunEvidence, job: Job) => void,
): Promise<Map<Job, JobResult>> {
  return new Scheduler(jobs, scheduling, task, onSealed).run();
}

class Scheduler {
  private readonly ranks: Map<Job, number>;
  private readonly scheduling: Scheduling;
  private readonly task: Task;
  private readonly onSealed: (run: RunEvidence, job: Job) => void;
  private readonly capacity: Capacity;
  private readonly pacer: Pacer;
  /** Starting a cluster takes every core, so one after another gives the first results soonest. */
  private readonly inTurn = pLimit(1);
  private readonly failure = new AbortController();
  private readonly results = new Map<Job, JobResult>();

  constructor(jobs: Job[], scheduling: Scheduling, task: Task, onSealed: Scheduler['onSealed']) {
    this.ranks = new Map(jobs.map((job, index) => [job, index]));
    this.scheduling = scheduling;
    this.task = { ...task, signal: AbortSignal.any([task.signal, this.failure.signal]) };
    this.onSealed = onSealed;
    this.capacity = capacityFor(scheduling);
    this.pacer = new Pacer(this.capacity.least, this.capacity.most);
  }

  async run(): Promise<Map<Job, JobResult>> {
    const batches = groupBy([...this.ranks.keys()], ({ parent, inputs }) => `${runsAlone(inputs.scenario)} ${parent}`);
    const lanes = [...batches.values()].flatMap((batch) => this.lanesFor(batch));
    await pLimit(this.capacity.clusters)
      .map(lanes, (lane) => this.runLane(lane))
      .finally(() => this.pacer.stop());
    this.failure.signal.throwIfAborted();
    return this.results;
  }

  /** Give it the jobs of one cell that share a cluster, or those that each need one alone. */
  private lanesFor(batch: Job[]): Lane[] {
    const { inputs, witnesses } = batch[0] as Job;
    const takeTurns = runsAlone(inputs.scenario) && !this.scheduling.isolate;
    const width = takeTurns ? 1 : Math.min(batch.length, this.capacity.most, mostRoutes(inputs.environment));
    // A cluster whose addresses have changed is replaced, which costs nothing after its last run.
    const isLast = (job: Job): number => Number(changesAddresses(job.inputs.scenario));
    const ordered = batch.toSorted((a, b) => isLast(a) - isLast(b));
    const byLayout = groupBy(ordered, (job) => layoutOf(job.inputs.scenario));
    const start = (layout: string): Promise<Cluster> => {
      const scenarios = (byLayout.get(layout) ?? []).map((job) => job.inputs.scenario);
      const options = { ...this.scheduling, witnesses, faultSupport: faultSupportFor(scenarios, width) };
      return this.inTurn(() => {
        this.task.signal.throwIfAborted();
        return startCluster(inputs.environment, this.task, options);
      });
    };
    const lane = { queue: [...byLayout.values()].flat().values(), width, start };
    return Array(
      takeTurns ? clustersFor(batch.length, Math.min(this.capacity.clusters, availableParallelism())) : 1,
    ).fill(lane);
  }

  private async runLane({ queue, width, start }: Lane): Promise<void> {
    const clusters = new Clusters(start);
    const stopAll = (error: unknown): string => {
      this.failure.abort(error);
      return messageOf(error);
    };
    const work = async (): Promise<void> => {
      for (const job of queue) this.results.set(job, await this.runJob(job, clusters).catch(stopAll));
    };
    await Promise.all(Array.from({ length: width }, work));
    await clusters.stop(this.scheduling.debug?.keepCluster).catch(stopAll);
  }

  private async runJob(job: Job, clusters: Clusters): Promise<JobResult> {
    const { signal } = this.task;
    const { isolate, debug } = this.scheduling;
    // Runs that took their turns while their cluster was starting would all begin at the same moment.
    if (!signal.aborted && !isolate) await clusters.prepare(job);
    // The number of clusters already limits the runs that have one to themselves, and they mostly wait for elections.
    const needsTurn = !runsAlone(job.inputs.scenario) || this.capacity.least === this.capacity.most;
    const endTurn = needsTurn ? await this.pacer.take(this.ranks.get(job)) : undefined;
    try {
      const obstacle = signal.aborted ? messageOf(signal.reason) : await findDiskShortage(job.parent);
      if (obstacle !== undefined) return obstacle;
      const run = await clusters.run({ ...job, debug }, signal, isolate);
      this.pacer.note(run.verdict.status === 'invalid');
      this.onSealed(run, job);
      return run;
    } finally {
      endTurn?.();
    }
  }
}
