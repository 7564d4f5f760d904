import type { WitnessName } from '../formats/environment.ts';
import type { HistoryEntry } from '../formats/history.ts';
import { append } from '../formats/lists.ts';
import type { Observation } from '../formats/observation.ts';
import type { ClientRequest } from '../formats/requests.ts';
import type { StateObservation } from '../formats/state.ts';
import type { Verdict } from '../formats/verdict.ts';
import { judgeAdmin } from './admin/index.ts';
import { judgeCalls } from './calls.ts';
import { judgeCompleteness } from './completeness.ts';
import { judgeConcurrency } from './concurrency.ts';
import { judgeConsumers } from './consumer/index.ts';
import { judgeFaults, proveFaults } from './faults/index.ts';
import { proveRelays } from './faults/relays.ts';
import { Judge } from './judge.ts';
import { judgeLifecycle } from './lifecycle.ts';
import { judgeMetrics } from './metrics.ts';
import { judgeSends } from './producer.ts';
import { judgeProofs } from './proofs.ts';
import { HistoryIndexer } from './run/history-indexer.ts';
import { matchRecords } from './run/match.ts';
import { Run, type RunInputs } from './run/run.ts';
import { observedAt } from './run/stored.ts';
import { judgeSecurity } from './security.ts';
import { judgeShares } from './share/index.ts';
import { judgeSoak } from './soak.ts';
import { judgeStorage } from './storage.ts';
import { judgeTransactions } from './transaction.ts';
import { judgeValidity } from './validity.ts';
import { auditWaits } from './waits.ts';
import { judgeWatched } from './watch/index.ts';
import { Witnesses } from './witnesses.ts';

const FAMILIES: ((run: Run, judge: Judge) => void)[] = [
  judgeCalls,
  judgeSecurity,
  judgeSends,
  judgeStorage,
  judgeTransactions,
  judgeConsumers,
  judgeShares,
  judgeAdmin,
  judgeLifecycle,
  judgeMetrics,
  judgeConcurrency,
  judgeSoak,
  judgeWatched,
  judgeFaults,
];

/**
 * Judges one run. Give it each line of the evidence's streams, each stream in order, then ask for the verdict.
 * With the observations first it takes far less memory, as deliveries then share the log's records.
 */
export class Verifier {
  private readonly run: Run;
  private readonly indexer: HistoryIndexer;
  private readonly witnesses: Witnesses;

  constructor(inputs: RunInputs, witnesses: WitnessName[] = ['wire']) {
    this.witnesses = new Witnesses(witnesses.includes('librdkafka'));
    this.run = new Run(inputs);
    this.indexer = new HistoryIndexer(this.run);
  }

  history(entry: HistoryEntry): void {
    this.indexer.add(entry);
  }

  observation(observation: Observation): void {
    const line = this.run.counts.observations++;
    this.witnesses.observation(observation, line);
    if (observation.witness !== 'wire') return;
    if (this.run.log.holds(observation))
      this.run.damage.push({ subject: 'the observations', text: 'have this offset twice', location: observedAt(line) });
    else this.run.log.add(observation, line);
  }

  state(state: StateObservation): void {
    const { states, counts } = this.run;
    const located = { ...state, location: `broker-state-observation:${counts.states++}` };
    this.witnesses.state(located);
    if (state.witness === 'wire') append(states, state.about, located);
  }

  /** Whether the history says that the run has a stream of requests. */
  get hasRequests(): boolean {
    return this.run.isWatched;
  }

  request(request: ClientRequest): void {
    this.run.noteRequest(request);
  }

  verdict(): Verdict {
    const { run } = this;
    const judge = new Judge(run);
    proveRelays(run, judge);
    judgeValidity(run, judge);
    if (!judge.isInvalid) auditWaits(run, judge);
    if (!judge.isInvalid) proveFaults(run, judge);
    if (!judge.isInvalid) this.witnesses.judge(run, judge);
    if (judge.isInvalid) return judge.verdict();
    matchRecords(run);
    for (const family of FAMILIES) family(run, judge);
    judgeCompleteness(run, judge);
    judgeProofs(run, judge);
    return judge.verdict();
  }
}
