// What an explored cell's runs add up to. It is derived from their verdicts, so `verify` derives it again.
import type { CellOutcome, RunOutcome } from '../../formats/evidence.ts';
import type { Explored } from '../../formats/exploration.ts';
import { type Verdict, worstStatus } from '../../formats/verdict.ts';
import { checkOf, ruleOf } from '../../verifier/rules.ts';
import { isUnexcusedFailure } from '../excuses.ts';

/** With more than this share of cases that show nothing, the exploration as a whole shows too little. */
const TOLERATED_SHARE = 1 / 3;

/** Whether all that is wrong with a run is that the client never made the request that its fault was aimed at. */
export function isUnfired({ status, violations }: Pick<Verdict, 'status' | 'violations'>): boolean {
  return status === 'invalid' && violations.every(({ rule }) => rule === 'fault-unmet');
}

/** Whether a run would have failed, had the machine not stalled. Only another run can tell whether the client is at fault. */
export function isUndecided({ status, violations }: Pick<Verdict, 'status' | 'violations'>): boolean {
  return status === 'invalid' && violations.some(({ rule }) => checkOf(rule) === 'stalled');
}

export function neverBegun(reason: string): Explored {
  return { cases: [], remaining: 0, map: [], findings: [], unfinished: reason };
}

export function concludeExplored(
  { remaining, map, findings, unfinished }: Explored = neverBegun('is not in the manifest'),
  all: RunOutcome[],
): Pick<CellOutcome, 'status' | 'runs' | 'explored'> {
  const runs = all.filter(({ status }) => status !== 'invalid');
  const unfired = all.filter(isUnfired).length;
  const invalid = all.length - runs.length - unfired;
  const isNew = new Set(runs.filter(isUnexcusedFailure).map(({ scenario }) => scenario));
  const explored = {
    tried: runs.length,
    unfired,
    invalid,
    remaining,
    map,
    findings: findings.map((finding) => ({ ...finding, known: !finding.cases.some((id) => isNew.has(id)) })),
  };
  const isThin = runs.length === 0 || unfired + invalid > all.length * TOLERATED_SHARE;
  const problem =
    unfinished ??
    (isThin
      ? `had ${all.length} cases, of which ${unfired} could not be made to fire and ${invalid} were invalid`
      : null);
  if (problem === null) return { status: worstStatus(runs.map(({ status }) => status)), runs, explored };

  const citations = [{ subject: 'the exploration', text: problem, location: 'manifest' }];
  const whole: RunOutcome = {
    scenario: 'explore',
    attempt: 1,
    status: 'invalid',
    evidence: null,
    violations: [{ contract: 'HARNESS-001', step: null, citations, rule: ruleOf('never-started') }],
    omitted: {},
  };
  // One invalid case shows what went wrong with the others.
  const sample = all.find(({ status }) => status === 'invalid');
  return { status: 'invalid', runs: [...runs, ...(sample ? [sample] : []), whole], explored };
}
