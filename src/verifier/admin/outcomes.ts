import type { Resource } from '../../formats/admin/resources.ts';
import { allows, kindOf, showFailure } from '../../formats/protocol/failure.ts';
import { isChange, outcomesOf, showsEffectOf } from '../../program/admin/calls.ts';
import { isEqual } from '../../program/admin/equality.ts';
import { covers, keyOf, type Outcome, showKey } from '../../program/admin/keys.ts';
import { atLine, citeCall, nameCall, scenarioSays } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { State } from '../run/types.ts';
import { contractFor } from './contract.ts';
import { citeReading, type WitnessedCall } from './witnessed-call.ts';

// The rules that compare a call's outcomes with its command and its scenario.
// A function that returns a boolean returns false if it found a violation.

/**
 * No resource may have two outcomes. A change must have an outcome for each of its resources, and for no other. If the
 * client promises the caller's order, it must keep to it.
 */
export function judgeOutcomes(witnessed: WitnessedCall, judge: Judge): boolean {
  const { call, resources } = witnessed;
  const result = call.answer?.result;
  const keys = outcomesOf(result)?.map(keyOf);
  if (!result || !keys) return true;
  const isUnique = keys.every((key, index) => keys.findIndex((each) => isEqual(each, key)) === index);
  const positions = keys.map((key) => resources.findIndex((each) => areRelated(key, each))).filter((at) => at >= 0);
  const isExact = positions.length === keys.length && resources.every((each) => keys.some((key) => covers(key, each)));
  const isInOrder = positions.every((position, index) => position >= (positions[index - 1] ?? 0));
  const promisesOrder = 'ordered' in result && result.ordered === true;
  if (isUnique && (isExact || !isChange(call.command)) && (isInOrder || !promisesOrder)) return true;
  judge.violate(contractFor(witnessed), 'outcomes', call.step, [
    citeCall(call, `outcomes for [${keys.map(showKey).join(', ')}]`),
    atLine(nameCall(call), `was about [${resources.map(showKey).join(', ')}]`, call),
  ]);
  return false;
}

/** A resource may fail only where and how the scenario allows, and must fail where the scenario says so. */
export function judgeErrors(witnessed: WitnessedCall, judge: Judge): boolean {
  const result = witnessed.call.answer?.result;
  // A client may fail a whole call for one resource. CLIENT-001 has judged the kind of that error already.
  if (!result) return true;
  const verdicts = witnessed.resources.map((resource) => {
    const outcomes = outcomesOf(result)?.filter((outcome) => areRelated(outcome, resource));
    return judgeResourceError(witnessed, resource, outcomes, judge);
  });
  return verdicts.every(Boolean);
}

/** If the scenario singles out some resources to fail, a client that promises so must give the others their own outcomes. */
export function judgeOwnOutcomes(witnessed: WitnessedCall, judge: Judge): void {
  const { run, call, resources, expected } = witnessed;
  const others = resources.filter((resource) => !witnessed.isExpectationAbout(resource));
  // A fault can fail a whole call, whatever its resources are.
  if (!run.can('admin.outcomes') || run.hasFaults || !expected.fails || others.length === 0) return;
  const span = { since: call.at, at: call.answer?.at ?? call.at };
  judge.checkInTime('ADMIN-105', 'call-failed', call.answer?.error === undefined, span, call.step, () => [
    citeCall(call),
    scenarioSays(call.step, `expects no error for [${others.map(showKey).join(', ')}]`),
  ]);
}

function judgeResourceError(
  witnessed: WitnessedCall,
  resource: Resource,
  outcomes: Outcome[] | undefined,
  judge: Judge,
): boolean {
  const { run, call, expected } = witnessed;
  const allowed = witnessed.isExpectationAbout(resource)
    ? [...(expected.fails ?? []), ...(expected.may_fail ?? [])]
    : [];
  const error = outcomes?.find((outcome) => outcome.error)?.error;
  // To leave a resource out of an answer is to say that it does not exist, which is as good as an error.
  const isLeftOut = outcomes?.length === 0;
  if (error ? allows(allowed, error) : !witnessed.mustFail(resource) || isLeftOut) return true;

  const contract = contractFor(witnessed, resource);
  const citations = [
    error
      ? { ...witnessed.citeAnswer(resource, `failed: ${showFailure(error)}`), error }
      : witnessed.citeAnswer(resource, 'done'),
    scenarioSays(call.step, allowed.length > 0 ? `expects ${allowed.join(' or ')}` : 'allows no error'),
  ];
  if (!error || kindOf(error) !== 'timeout') {
    judge.violate(contract, error ? 'resource-failed' : 'call-succeeded', call.step, citations);
    return false;
  }
  const deleted = findUnansweredDeletion(witnessed, resource);
  const span = { since: run.firstTriedAt(call), at: call.answer?.at ?? call.at };
  if (deleted)
    judge.violate('HARNESS-001', 'stalled', call.step, [
      citeReading(deleted, 'deleted, with no answer in time'),
      ...citations,
    ]);
  else judge.checkInTime(contract, 'resource-failed', false, span, call.step, () => citations);
  return false;
}

/**
 * A leader answers a deletion of records only once its followers have caught up, and it has been seen never to answer.
 * So if the call timed out and the records are gone, the broker may be to blame. Returns the reading that shows them gone.
 */
function findUnansweredDeletion({ call, after, reads }: WitnessedCall, resource: Resource): State | undefined {
  if (call.command.command !== 'admin.delete_records') return undefined;
  return after.find(({ fact }) => covers(resource, fact) && showsEffectOf(call.command, fact, reads));
}

/** An outcome may be about a whole topic where the command named a partition, or the other way round. */
function areRelated(a: Resource, b: Resource): boolean {
  return covers(a, b) || covers(b, a);
}
