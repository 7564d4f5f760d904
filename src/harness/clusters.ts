import type { Cluster } from '../environment/cluster.ts';
import { layoutOf } from '../environment/faults/support.ts';
import type { RunEvidence } from '../evidence/run.ts';
import { messageOf, UsageError } from '../formats/errors.ts';
import { leaseFor } from './faults/lease.ts';
import { type RunRequest, runScenario } from './run.ts';

export type Job = Omit<RunRequest, 'cluster' | 'lease' | 'interruption'>;

interface Shared {
  cluster: Promise<Cluster | Error>;
  users: number;
  /** The `layoutOf` the scenarios that it was started for. */
  layout: string;
}

/**
 * The cluster that runs share. One that proves unhealthy, has been changed for good or doesn't suit the next run is replaced, and
 * stopped once its last run has ended.
 */
export class Clusters {
  private readonly start: (layout: string) => Promise<Cluster>;
  private current?: Shared;

  constructor(start: (layout: string) => Promise<Cluster>) {
    this.start = start;
  }

  /** Waits until the shared cluster that a job needs has started, or has failed to. */
  async prepare(job: Job): Promise<void> {
    await (await this.sharedFor(job)).cluster;
  }

  /** Runs a job on the shared cluster, or `alone` on one of its own. */
  async run(job: Job, interruption: AbortSignal, alone = false): Promise<RunEvidence> {
    const shared = alone ? this.startFor(job) : await this.sharedFor(job);
    shared.users++;
    try {
      const cluster = await shared.cluster;
      const lease = await leaseFor(job.inputs.scenario, cluster);
      try {
        const { isClusterHealthy, ...run } = await runScenario({ ...job, cluster, lease, interruption });
        // A cluster that didn't start isn't tried again: every run gets that same failure.
        if (!isClusterHealthy && !(cluster instanceof Error) && this.current === shared) this.current = undefined;
        return run;
      } finally {
        lease.release();
      }
    } finally {
      if (--shared.users === 0 && this.current !== shared) await (await runningIn(shared))?.stop();
    }
  }

  /** Stops the shared cluster, or hands it to `keep`. */
  async stop(keep?: (cluster: Cluster) => void): Promise<void> {
    const cluster = await runningIn(this.current);
    if (cluster && keep) keep(cluster);
    else await cluster?.stop();
  }

  private async sharedFor(job: Job): Promise<Shared> {
    // Layouts differ only among runs that take turns, so no other run is using the cluster.
    if (this.current && this.current.layout !== layoutOf(job.inputs.scenario)) {
      await this.stop();
      this.current = undefined;
    }
    this.current ??= this.startFor(job);
    return this.current;
  }

  private startFor({ inputs }: Job): Shared {
    const layout = layoutOf(inputs.scenario);
    return { users: 0, layout, cluster: this.start(layout).catch(asEnvironmentFailure) };
  }
}

function asEnvironmentFailure(error: unknown): Error {
  if (error instanceof UsageError) throw error;
  return error instanceof Error ? error : new Error(messageOf(error));
}

async function runningIn(shared: Shared | undefined): Promise<Cluster | undefined> {
  const cluster = await shared?.cluster.catch(() => undefined);
  return cluster instanceof Error ? undefined : cluster;
}
