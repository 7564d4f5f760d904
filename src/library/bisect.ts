// Finds the version or the commit at which some scenarios began to fail, or ceased to.
import type { z } from 'zod';
import { loadSubject } from '../catalog/subjects.ts';
import { TestlabError, UsageError } from '../formats/errors.ts';
import type { RunOutcome } from '../formats/evidence.ts';
import { qualifyAdHoc } from '../qualification/ad-hoc.ts';
import { type Judgement, narrow, passesNeeded } from '../qualification/bisection.ts';
import { resolveSubject } from '../subject/resolve.ts';
import { listRevisions, type Revisions } from '../subject/revisions.ts';
import { chooseScenarios, planAndExecute } from './execute.ts';
import { type BisectOptions, taskOf } from './options.ts';

type Options = z.output<typeof BisectOptions>;

/** The bad end is run in batches of these sizes until it has failed, to learn how often it does. */
const BATCHES = [4, 16];

export interface Bisection {
  /** Neighbours, but for any that were skipped between them. */
  last_good: string;
  first_bad: string;
  /** Those that could not be judged. */
  skipped: string[];
  /** The contracts that the bad end broke, and how often a version had to pass to count as good. */
  contracts: string[];
  repeat: number;
  /** All that were tried, in that order. `reason` says why one was skipped. */
  tried: { at: string; judgement: Judgement; evidence: string | null; reason?: string }[];
}

export async function executeBisection(options: Options): Promise<Bisection> {
  const task = taskOf(options);
  const scenarios = chooseScenarios({ scenarios: options.scenarios, pack: [] });
  const revisions = await listRevisions(loadSubject(options.subject), options, task);
  try {
    return await new Bisector(options, scenarios, revisions).run();
  } finally {
    await revisions.remove();
  }
}

class Bisector {
  private readonly options: Options;
  private readonly scenarios: ReturnType<typeof chooseScenarios>;
  private readonly revisions: Revisions;
  private readonly tried: Bisection['tried'] = [];
  private contracts: string[] = [];

  constructor(options: Options, scenarios: Bisector['scenarios'], revisions: Revisions) {
    this.options = options;
    this.scenarios = scenarios;
    this.revisions = revisions;
  }

  async run(): Promise<Bisection> {
    const { names } = this.revisions;
    const [good = '', bad = ''] = [names[0], names.at(-1)];
    const repeat = await this.learnFailure(bad);
    if ((await this.judge(good, repeat)) !== 'good')
      throw new UsageError(
        `${good} is not good: ${this.tried.at(-1)?.reason ?? `it breaks ${this.contracts.join(', ')} too`}`,
      );
    const [last_good, first_bad] = await narrow(names, (name) => this.judge(name, repeat));
    const skipped = this.tried.filter(({ judgement }) => judgement === 'skipped').map(({ at }) => at);
    return { last_good, first_bad, skipped, contracts: this.contracts, repeat, tried: this.tried };
  }

  /** Learns how the bad end fails, and returns how often a version must pass to be good. */
  private async learnFailure(bad: string): Promise<number> {
    const { repeat } = this.options;
    let attempts = 0;
    for (const batch of repeat === undefined ? BATCHES : [repeat]) {
      const { runs, evidence } = await this.runAt(bad, batch);
      const failed = runs.filter(({ status }) => status === 'failed');
      attempts += batch;
      if (failed.length === 0 && runs.some(({ status }) => status === 'invalid'))
        throw new UsageError(`${bad} can't be judged, as its runs are invalid: see ${evidence}`);
      if (failed.length === 0) continue;
      this.contracts = [
        ...new Set(failed.flatMap(({ violations }) => violations.map(({ contract }) => contract))),
      ].sort();
      this.note({ at: bad, judgement: 'bad', evidence });
      return repeat ?? passesNeeded(new Set(failed.map(({ attempt }) => attempt)).size, attempts);
    }
    throw new UsageError(`${bad} is not bad: it passed ${attempts} times. For a rarer failure, raise --repeat.`);
  }

  private async judge(at: string, repeat: number): Promise<Judgement> {
    const outcome = await this.runAt(at, repeat).catch((error) => {
      this.options.signal?.throwIfAborted();
      if (error instanceof TestlabError) return error;
      throw error;
    });
    if (outcome instanceof Error)
      return this.note({ at, judgement: 'skipped', evidence: null, reason: outcome.message });
    const { runs, evidence } = outcome;
    const broken = runs.flatMap(({ status, violations }) =>
      status === 'passed' ? [] : violations.map(({ contract }) => contract),
    );
    if (broken.some((contract) => this.contracts.includes(contract)))
      return this.note({ at, judgement: 'bad', evidence });
    if (broken.length === 0) return this.note({ at, judgement: 'good', evidence });
    const how = runs.some(({ status }) => status === 'invalid') ? 'a run is invalid' : 'it fails in another way';
    return this.note({
      at,
      judgement: 'skipped',
      evidence,
      reason: `${how}, under ${[...new Set(broken)].join(', ')}`,
    });
  }

  private async runAt(at: string, repeat: number): Promise<{ runs: RunOutcome[]; evidence: string }> {
    const { options } = this;
    const { driver, kafka, brokers, security, witness } = options;
    const { candidate, version } = await this.revisions.obtain(at);
    const subject = await resolveSubject(loadSubject(options.subject, candidate, version), taskOf(options));
    const qualification = qualifyAdHoc(
      this.scenarios,
      { driver, kafka, brokers, security },
      repeat,
      witness && [witness],
    );
    const { verdict, directory } = await planAndExecute(qualification, subject, options);
    options.signal?.throwIfAborted();
    const [gap] = verdict.cells.flatMap(({ unsupported }) => unsupported);
    if (gap) throw new UsageError(`${gap.scenario} ${gap.reason}, which ${at} lacks`);
    return { runs: verdict.cells.flatMap(({ runs }) => runs), evidence: directory };
  }

  private note(entry: Bisection['tried'][number]): Judgement {
    this.tried.push(entry);
    this.options.onMessage?.(`${entry.at} is ${entry.judgement}${entry.reason ? `: ${entry.reason}` : ''}`);
    return entry.judgement;
  }
}
