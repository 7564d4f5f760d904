import type { Resource } from '../../formats/admin/resources.ts';
import { type AnyDescription, type AnyListing, outcomesOf, stateOf } from '../../program/admin/calls.ts';
import { haveSameItems, isEqual } from '../../program/admin/equality.ts';
import { itemFor, keyOf, sameFact, showKey } from '../../program/admin/keys.ts';
import type { Judge } from '../judge.ts';
import { contractFor } from './contract.ts';
import { citeReading, type WitnessedCall } from './witnessed-call.ts';

// The rules for calls that change nothing. The client's answer must agree with what the witness read after the call.
// If a resource changed during the call, or might have, any answer about that resource is accepted.

/** The description of each resource must be one that the witness's fact makes correct. */
export function judgeDescription(witnessed: WitnessedCall, declaration: AnyDescription, judge: Judge): void {
  const { command, answer, step } = witnessed.call;
  const result = answer?.result;
  for (const after of witnessed.after) {
    const { fact } = after;
    const before = sameFact(witnessed.reads.before, fact);
    if (!before) continue;
    const resource = keyOf(fact);
    const contract = contractFor(witnessed, resource);
    if (!result || itemFor(outcomesOf(result), fact)?.error) {
      // An error proves something only if the resource is really missing, or if the adversary damaged the reply.
      if ((witnessed.mustFail(resource) && stateOf(fact) === null) || contract === 'ADV-004') judge.exercise(contract);
      continue;
    }
    const claimed = declaration.claimed(result, fact);
    const correct = declaration.correct(fact, command);
    const isCorrect = correct.some((each) => isEqual(each, claimed));
    const hasChanged = !isEqual(declaration.correct(before, command), correct);
    if (!isCorrect && (hasChanged || witnessed.isContested(resource))) continue;
    judge.check(contract, 'wrong-answer', isCorrect, step, () => [
      witnessed.citeAnswer(resource, declaration.show(claimed, fact)),
      citeReading(after, [...new Set(correct.map((each) => declaration.show(each, fact)))].join(' or ')),
    ]);
  }
}

/** A list must hold each resource that exists, once, and no other. */
export function judgeListing(witnessed: WitnessedCall, declaration: AnyListing, judge: Judge): void {
  const { command, answer, step } = witnessed.call;
  for (const after of witnessed.after) {
    const before = sameFact(witnessed.reads.before, after.fact);
    if (!before || !answer?.result) continue;
    const existedBefore = declaration.existing(before, command);
    const existsAfter = declaration.existing(after.fact, command);
    const isSteady = (resource: Resource): boolean =>
      includes(existedBefore, resource) === includes(existsAfter, resource) && !witnessed.isContested(resource);
    const listed = declaration.listed(answer.result, witnessed.run.prefix).filter(isSteady);
    const existing = existsAfter.filter(isSteady);
    judge.check(contractFor(witnessed), 'wrong-answer', haveSameItems(listed, existing), step, () => [
      witnessed.citeAnswer({}, showList(listed)),
      citeReading(after, showList(existing)),
    ]);
  }
}

function includes(resources: Resource[], resource: Resource): boolean {
  return resources.some((each) => isEqual(each, resource));
}

function showList(resources: Resource[]): string {
  return `[${resources.map(showKey).sort().join(', ')}]`;
}
