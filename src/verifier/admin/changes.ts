// The rules for admin calls that change something.
//
// The model. The witness reads the same facts before and after a call: those of the resources that the call names, and
// those of their neighbours. Each fact has a state, such as a topic's count of partitions. For each fact, the call either
// has an effect, which is the state that it asks for, or has none. `src/program/admin/` declares states and effects.
//
// An example. The client is told to grow the topics `t` and `ghost` to 3 partitions. It reports `t` as done, and gives
// `ghost` an error, as the scenario expects.
//
//   fact    before         effect        the client said   so after the call, every broker must show
//   t       1 partition    3 partitions  done              3 partitions    (rule 1)
//   ghost   no such topic  3 partitions  unknown_topic     no such topic   (rule 2)
//   u       2 partitions   none          nothing           2 partitions    (rule 3)
//
// The rules.
//   1. What the client reported as done must have the state that was asked for (`not-done`).
//   2. What was surely refused must be as it was (`side-effect`). After any other error, such as a timeout, either state
//      is right.
//   3. What the call asks nothing of must be as it was (`side-effect`). A call that only validates asks nothing at all.
//   4. A call may declare further checks on a fact that has passed these, such as on a number that the client reported.
//
// Overlaps. A rival is another admin change that overlapped the call and named the same resource. If every rival is the
// same command, the effect of any of them satisfies rule 1. Otherwise a fact with rivals is not judged, and neither is a
// fact that a `broker.…` step or a consumer may have changed meanwhile. `races.ts` judges which rival may win or lose.
import type { Resource } from '../../formats/admin/resources.ts';
import { kindOf } from '../../formats/protocol/failure.ts';
import {
  type AnyChange,
  effectOf,
  haveSameState,
  isReplicated,
  isReportedDone,
  isValidation,
  showState,
  showsEffectOf,
  stateOf,
} from '../../program/admin/calls.ts';
import { isEqual } from '../../program/admin/equality.ts';
import type { State as Effect } from '../../program/admin/index.ts';
import { covers, isSameQuery, keyOf } from '../../program/admin/keys.ts';
import { isSentinel } from '../../program/admin/sentinel.ts';
import type { AdminName, Flaw, Observed } from '../../program/admin/types.ts';
import { citeCall } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { State } from '../run/types.ts';
import { contractFor, declaredContract } from './contract.ts';
import { judgeRaces } from './races.ts';
import { citeReading, type WitnessedCall } from './witnessed-call.ts';

/** What the witness read of one thing before a change, and after it on one broker. */
interface Readings {
  resource: Resource;
  before: State;
  after: State;
}

export function judgeChange(witnessed: WitnessedCall, change: AnyChange, judge: Judge): void {
  for (const before of witnessed.before) {
    const resource = keyOf(before.fact);
    if (witnessed.isDisturbed(resource)) continue;
    const views = witnessed.after.filter(({ fact }) => isSameQuery(fact, before.fact));
    // Brokers that show the same state make one violation between them.
    const distinct = views.filter((view) => view === views.findLast(({ fact }) => haveSameState(fact, view.fact)));
    for (const after of distinct) judgeFact(witnessed, change, { resource, before, after }, judge);
  }
  judgeRaces(witnessed, change, judge);
}

function judgeFact(witnessed: WitnessedCall, change: AnyChange, readings: Readings, judge: Judge): void {
  const { call, reads } = witnessed;
  const { resource, after } = readings;
  const rivals = witnessed.rivalsFor(resource);
  const effect = effectOf(call.command, after.fact, reads);
  const isDone = effect !== undefined && isReportedDone(call.answer?.result, after.fact);
  const observed = observe(witnessed, readings, isDone);

  let holds = true;
  if (isDone) {
    if (rivals.some((rival) => rival.command.command !== call.command.command)) return;
    const rivalWasLast = rivals.some((rival) => showsEffectOf(rival.command, after.fact, reads));
    if (rivalWasLast && !showsEffectOf(call.command, after.fact, reads)) return;
    holds = judgeDone(witnessed, readings, effect, judge);
  } else if (rivals.length === 0) {
    const mustStay = effect === undefined ? !change.mayChange?.(observed) : wasSurelyRefused(witnessed, resource);
    if (mustStay) holds = judgeUnchanged(witnessed, readings, judge);
  }
  if (holds && rivals.length === 0)
    for (const flaw of change.findFlaws?.(observed) ?? []) reportFlaw(witnessed, readings, flaw, judge);
}

/** Rule 1. If the fact had that state already, the call proves nothing, and does not exercise its contract. */
function judgeDone(
  witnessed: WitnessedCall,
  { resource, before, after }: Readings,
  effect: Effect,
  judge: Judge,
): boolean {
  const { call } = witnessed;
  const holds = isEqual(stateOf(after.fact), effect);
  if (holds && isEqual(stateOf(before.fact), effect)) return true;
  const span = { since: call.at, at: call.answer?.at ?? call.at };
  return judge.checkInTime(contractFor(witnessed, resource), 'not-done', holds, span, call.step, () => [
    witnessed.citeAnswer(resource, `done, which leaves ${showState(after.fact, effect)}`),
    citeReading(after),
  ]);
}

/** Most errors leave it open whether the change was made, because a retry may have been refused for the first try's work. */
function wasSurelyRefused(witnessed: WitnessedCall, resource: Resource): boolean {
  const error = witnessed.errorFor(resource);
  return witnessed.mustFail(resource) || (error !== undefined && kindOf(error) === 'authorization');
}

/**
 * Rules 2 and 3. The contract is exercised only by a resource that the call named. If a broker's copy of it may lag, a
 * sentinel must also show that the broker had caught up.
 */
function judgeUnchanged(witnessed: WitnessedCall, { resource, before, after }: Readings, judge: Judge): boolean {
  const { call, reads } = witnessed;
  const contract = contractFor(witnessed, resource);
  if (!haveSameState(before.fact, after.fact)) {
    judge.violate(contract, 'side-effect', call.step, [
      citeCall(call, isValidation(call.command) ? 'only validated' : 'done, but not to this'),
      citeReading(before),
      citeReading(after),
    ]);
    return false;
  }
  const isUpToDate = !isReplicated(after.fact) || reads.after.some(isSentinel);
  const isNamed = witnessed.resources.some((each) => covers(each, resource));
  if (isUpToDate && isNamed && (isValidation(call.command) || witnessed.mustFail(resource))) judge.exercise(contract);
  return true;
}

/** Rule 4. */
function reportFlaw(witnessed: WitnessedCall, readings: Readings, flaw: Flaw, judge: Judge): void {
  const citations =
    flaw.check === 'wrong-answer'
      ? [witnessed.citeAnswer(readings.resource, flaw.claimed), citeReading(readings[flaw.phase], flaw.shown)]
      : [citeReading(readings.before, flaw.before), citeReading(readings.after, flaw.after)];
  judge.violate(declaredContract(witnessed.call.command), flaw.check, witnessed.call.step, citations);
}

/** Gathers what the call's own declaration may ask about a fact. */
function observe(witnessed: WitnessedCall, { before, after }: Readings, isDone: boolean): Observed<AdminName> {
  const { run, call } = witnessed;
  return {
    command: call.command,
    result: call.answer?.result,
    before: before.fact,
    after: after.fact,
    isDone,
    concurrent: witnessed.concurrentChanges.map(({ command }) => command),
    hasFaults: run.hasFaults,
    can: (capability) => run.can(capability),
    wasSentTo: (topic) => [...run.sends.values()].some(({ record }) => record.topic === topic),
  };
}
