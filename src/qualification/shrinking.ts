import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { needsOf } from '../catalog/needs.ts';
import { startCluster } from '../environment/start.ts';
import type { RunEvidence } from '../evidence/run.ts';
import { describeEnvironment } from '../formats/environment.ts';
import { ROUTES } from '../formats/faults/usage.ts';
import { placeSteps, type Scenario } from '../formats/scenario.ts';
import { describeSubject } from '../formats/subject.ts';
import type { Violation } from '../formats/verdict.ts';
import { defaultJobs } from '../harness/capacity.ts';
import { Clusters } from '../harness/clusters.ts';
import type { Scheduling } from '../harness/scheduler.ts';
import { plain } from '../report/text.ts';
import { shrink, signatureOf } from '../soak/shrink.ts';
import { writeScenarioFile } from '../soak/write.ts';
import type { InstalledSubject } from '../subject/install.ts';
import type { Task } from '../system/cache.ts';
import { withDeadline } from '../system/deadline.ts';
import { makeScratch } from '../system/scratch.ts';
import { CONTRACTS, isContract } from '../verifier/contracts.ts';

/** How often the result is run, to say how reliably it fails, and the share of the budget that is kept for that. */
const CONFIRMATIONS = 10;
const CONFIRMING_SHARE = 0.2;
/** If a soak broke several contracts, these are preferred, in this order, as they cost a user data. */
const DATA_LOSS_CONTRACTS = ['PROD-003', 'TXN-002', 'CONS-103', 'CONS-101'];

export interface Shrunk {
  /** An ordinary scenario file. */
  file: string;
  contract: string;
  steps: number;
  /** In how many of how many further runs it failed in the same way. */
  failures: number;
  runs: number;
}

export interface Shrinking extends Pick<Scheduling, 'bootstrap' | 'jobs'> {
  soak: RunEvidence;
  violation: Violation;
  installed: InstalledSubject;
  /** In milliseconds. */
  budget: number;
  file: string;
}

/** Chooses the violation to shrink a soak for. It is never a leak, which shows only in a long run. */
export function chooseViolation<V extends Violation & { known?: string }>(violations: V[]): V | undefined {
  const rank = ({ contract, known }: V): number =>
    (known === undefined ? 0 : 10) +
    (DATA_LOSS_CONTRACTS.includes(contract) ? DATA_LOSS_CONTRACTS.indexOf(contract) : DATA_LOSS_CONTRACTS.length);
  return violations.filter(({ contract }) => contract !== 'SOAK-101').toSorted((a, b) => rank(a) - rank(b))[0];
}

/**
 * Shrinks a failed soak, and writes the result as a scenario file. Returns undefined if no shorter scenario failed
 * within the budget.
 */
export async function shrinkSoak(shrinking: Shrinking, task: Task): Promise<Shrunk | undefined> {
  const { soak, violation, budget, file, jobs: width = defaultJobs() } = shrinking;
  const searching = withDeadline(task.signal, budget * (1 - CONFIRMING_SHARE));
  const confirming = withDeadline(task.signal, budget);
  const trials = new Trials(shrinking, width, await makeScratch('shrink'), task);
  try {
    const oracle = async (candidates: Scenario[]): Promise<Scenario | undefined> => {
      const failing = await trials.findFailing(candidates, searching);
      if (failing) task.progress(`Shrinking: still fails with ${placeSteps(failing.steps).length} steps`);
      return failing;
    };
    const best = await shrink(soak.scenario, violation.step, { oracle, width, signal: searching });
    if (best.steps === soak.scenario.steps) return undefined;

    const outcomes = await Promise.all(Array.from({ length: CONFIRMATIONS }, () => trials.fails(best, confirming)));
    const [failures, runs] = [outcomes.filter(Boolean).length, outcomes.filter((each) => each !== undefined).length];
    const { contract } = violation;
    const title = isContract(contract) ? CONTRACTS[contract].replace(/\.$/, '') : contract;
    const where = `${describeSubject(soak.subject)} on ${describeEnvironment(trials.environmentFor(best))}`;
    const comment = [
      `Shrunk from ${soak.scenario.id}.`,
      `${where} broke ${contract} in ${failures} of ${runs} further runs.`,
    ];
    await writeFile(file, writeScenarioFile({ ...best, title }, comment.map(plain).join('\n')), { flag: 'wx' });
    return { file, contract, steps: placeSteps(best.steps).length, failures, runs };
  } finally {
    await trials.stop();
  }
}

/** Runs candidates on clusters that stay up between them, and keeps none of their evidence. */
class Trials {
  private readonly shrinking: Shrinking;
  private readonly scratch: Awaited<ReturnType<typeof makeScratch>>;
  private readonly task: Task;
  private readonly width: number;
  /**
   * One pool is for trials that stop brokers, and so need a cluster of three to themselves. The other is for the rest.
   */
  private readonly pools = new Map<boolean, { clusters: Clusters; limit: ReturnType<typeof pLimit> }>();
  private count = 0;

  constructor(shrinking: Shrinking, width: number, scratch: Trials['scratch'], task: Task) {
    this.shrinking = shrinking;
    this.width = width;
    this.scratch = scratch;
    this.task = task;
  }

  environmentFor(scenario: Scenario): RunEvidence['environment'] {
    const { environment } = this.shrinking.soak;
    return environment.driver === 'external' ? environment : { ...environment, brokers: needsOf(scenario).brokers };
  }

  /**
   * Runs the candidates side by side, and returns the first in the list that fails. The later ones are then cancelled.
   */
  async findFailing(candidates: Scenario[], signal: AbortSignal): Promise<Scenario | undefined> {
    const cancel = new AbortController();
    const outcomes = candidates.map((candidate) => this.fails(candidate, AbortSignal.any([signal, cancel.signal])));
    try {
      for (const [index, outcome] of outcomes.entries()) if (await outcome) return candidates[index];
      return undefined;
    } finally {
      cancel.abort(new Error('another candidate failed first'));
      await Promise.allSettled(outcomes);
    }
  }

  /**
   * Runs a scenario, and returns whether it fails in the same way as the soak. Returns undefined if the run was
   * invalid.
   */
  fails(scenario: Scenario, signal: AbortSignal): Promise<boolean | undefined> {
    const { installed, violation, soak } = this.shrinking;
    const environment = this.environmentFor(scenario);
    const stopsBrokers = needsOf(scenario).faults.includes('failover');
    const { clusters, limit } = this.poolFor(stopsBrokers, environment);
    return limit(async () => {
      if (signal.aborted) return undefined;
      const id = `trial-${++this.count}`;
      const job = { id, attempt: 1, plan: '', witnesses: ['wire' as const], installed, parent: this.scratch.path };
      const inputs = { scenario, subject: installed.subject, environment };
      // A run that is cut short leaves its broker down, so one that stops brokers ends only with the whole task.
      const { verdict } = await clusters.run({ ...job, inputs }, stopsBrokers ? this.task.signal : signal);
      await rm(join(this.scratch.path, id), { recursive: true, force: true });
      if (verdict.status === 'invalid') return undefined;
      const wanted = signatureOf(violation, soak.scenario);
      return verdict.violations.some((each) => signatureOf(each, scenario) === wanted);
    });
  }

  async stop(): Promise<void> {
    for (const { clusters } of this.pools.values()) await clusters.stop();
    await this.scratch.remove();
  }

  private poolFor(
    stopsBrokers: boolean,
    environment: RunEvidence['environment'],
  ): { clusters: Clusters; limit: ReturnType<typeof pLimit> } {
    const options = {
      bootstrap: this.shrinking.bootstrap,
      faultSupport: { routes: ROUTES, policies: false, failover: stopsBrokers },
    };
    const pool = this.pools.get(stopsBrokers) ?? {
      clusters: new Clusters(() => startCluster(environment, this.task, options)),
      limit: pLimit(stopsBrokers ? 1 : this.width),
    };
    this.pools.set(stopsBrokers, pool);
    return pool;
  }
}
