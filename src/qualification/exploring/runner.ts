import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import { mostRoutes } from '../../environment/faults/support.ts';
import { startCluster } from '../../environment/start.ts';
import { readJsonLines } from '../../evidence/read.ts';
import { STREAMS } from '../../evidence/recorder.ts';
import type { RunEvidence } from '../../evidence/run.ts';
import { type Case, movesRole } from '../../explore/case.ts';
import type { Space } from '../../explore/space.ts';
import type { HistoryEntry } from '../../formats/history.ts';
import type { Scenario } from '../../formats/scenario.ts';
import { Clusters, type Job } from '../../harness/clusters.ts';
import type { Task } from '../../system/cache.ts';

export type Fixed = Pick<Job, 'plan' | 'witnesses' | 'installed'> & { subject: Job['inputs']['subject'] };

/** Runs cases on two clusters: one that they share, and one for those that move a role, which take turns. */
export class Runner {
  private readonly space: Space;
  private readonly fixed: Fixed;
  private readonly shared: Clusters;
  private readonly moving: Clusters;
  private readonly inTurn = pLimit(1);

  constructor(space: Space, fixed: Fixed, task: Task) {
    this.space = space;
    this.fixed = fixed;
    const start = (failover: boolean): Clusters => {
      const environment = space.environmentOf(failover);
      const routes = failover ? 1 : mostRoutes(environment);
      const options = { witnesses: fixed.witnesses, faultSupport: { routes, policies: false, failover } };
      return new Clusters(() => startCluster(environment, task, options));
    };
    this.shared = start(false);
    this.moving = start(true);
  }

  /** Seals a run in `parent`. One that the signal cut short shows nothing, so it is removed, and undefined is returned. */
  async run(
    explored: Case,
    scenario: Scenario,
    parent: string,
    id: string,
    signal: AbortSignal,
  ): Promise<RunEvidence | undefined> {
    const { subject, ...fixed } = this.fixed;
    const moves = movesRole(explored);
    const job = {
      ...fixed,
      id,
      attempt: 1,
      parent,
      inputs: { scenario, subject, environment: this.space.environmentOf(moves) },
    };
    const runOn = (clusters: Clusters): Promise<RunEvidence> | undefined =>
      signal.aborted ? undefined : clusters.run(job, signal);
    const run = await (moves ? this.inTurn(() => runOn(this.moving)) : runOn(this.shared));
    if (!signal.aborted || run?.verdict.status !== 'invalid') return run;
    await rm(join(parent, id), { recursive: true, force: true });
    return undefined;
  }

  async stop(): Promise<void> {
    await Promise.all([this.shared.stop(), this.moving.stop()]);
  }
}

/** The verifier has just checked the form of these lines. */
export async function readHistory(directory: string): Promise<HistoryEntry[]> {
  const history: HistoryEntry[] = [];
  await readJsonLines(directory, STREAMS.history, z.custom<HistoryEntry>(), (entry) => history.push(entry));
  return history;
}
