import type { HistoryEntry } from '../formats/history.ts';
import type { Observation } from '../formats/observation.ts';
import type { Scenario } from '../formats/scenario.ts';
import type { StateObservation } from '../formats/state.ts';
import type { Subject } from '../formats/subject.ts';
import type { Verdict } from '../formats/verdict.ts';
import { judgeCalls } from './calls.ts';
import { judgeConcurrency } from './concurrency.ts';
import { judgeConsumers } from './consumer/index.ts';
import { Judge } from './judge.ts';
import { judgeLifecycle } from './lifecycle.ts';
import { judgeMetrics } from './metrics.ts';
import { judgeSends } from './producer.ts';
import { Intake } from './run/intake.ts';
import { Run } from './run/run.ts';
import { tieRecords } from './run/tie.ts';
import { judgeStorage } from './storage.ts';
import { judgeTransactions } from './transaction.ts';
import { judgeCompleteness, judgeValidity } from './validity.ts';

const FAMILIES: ((run: Run, judge: Judge) => void)[] = [
  judgeCalls,
  judgeSends,
  judgeStorage,
  judgeTransactions,
  judgeConsumers,
  judgeLifecycle,
  judgeMetrics,
  judgeConcurrency,
];

/** Judges one run. Give it each line of the three evidence streams, each stream in order, then ask for the verdict. */
export class Verifier {
  private readonly run: Run;
  private readonly intake: Intake;

  constructor(scenario: Scenario, subject: Subject) {
    this.run = new Run(scenario, subject);
    this.intake = new Intake(this.run);
  }

  history(entry: HistoryEntry): void {
    this.intake.take(entry);
  }

  observation(observation: Observation): void {
    this.run.log.add(observation, `broker-observation:${this.run.counts.observations++}`);
  }

  state(state: StateObservation): void {
    const { states, counts } = this.run;
    const about = states.get(state.about) ?? [];
    states.set(state.about, about);
    about.push({ ...state, location: `broker-state-observation:${counts.states++}` });
  }

  verdict(): Verdict {
    const { run } = this;
    const judge = new Judge(run);
    judgeValidity(run, judge);
    if (judge.isInvalid) return judge.verdict();
    tieRecords(run);
    for (const family of FAMILIES) family(run, judge);
    judgeCompleteness(run, judge);
    return judge.verdict();
  }
}
