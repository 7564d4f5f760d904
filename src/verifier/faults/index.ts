import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import { findUnmetIdleness, proveAddresses } from './addresses.ts';
import { findUnmetAdversaryFaults, proveAdversary, proveEvictions } from './adversary.ts';
import { attemptsOf } from './attempts.ts';
import { proveChanges } from './changes.ts';
import { judgeFailover, proveOutages } from './failover.ts';
import { findUnmetNetworkFaults, judgeNetwork, proveNetwork } from './network.ts';
import { findUnmetPolicies, judgePolicies, provePolicies } from './policy.ts';
import { judgeShortages } from './replicas.ts';
import { judgeStuckGroups, unmetWaitsOf } from './stuck-groups.ts';

/** Checks that each fault happened as its step says. If one did not, the run shows nothing about the client. */
export function proveFaults(run: Run, judge: Judge): void {
  for (const prove of [
    proveOutages,
    proveChanges,
    provePolicies,
    proveNetwork,
    proveAddresses,
    proveAdversary,
    proveEvictions,
  ])
    prove(run, judge);
}

/**
 * Checks how the client behaved under the faults. It runs after the other rules, because it must know whether a failure
 * of the client ended the run.
 */
export function judgeFaults(run: Run, judge: Judge): void {
  if (!run.hasFaults) return;
  const attempts = attemptsOf(run);
  for (const family of [judgeFailover, judgeShortages, judgePolicies, judgeNetwork]) family(run, attempts, judge);

  const hasTimedOutWait = unmetWaitsOf(run).length > 0;
  // If the client failed early, that explains why it never met a fault. Otherwise an unmet fault makes the run invalid.
  if ((!run.finished && judge.hasViolations && !hasTimedOutWait) || judgeStuckGroups(run, judge)) return;
  for (const [step, why] of findUnmetPolicies(run, attempts)) judge.violate('POLICY-001', 'fault-unmet', step, [why]);
  for (const [step, why] of [...findUnmetNetworkFaults(run), ...findUnmetIdleness(run)])
    judge.violate('NET-001', 'fault-unmet', step, [why]);
  for (const [step, why] of findUnmetAdversaryFaults(run)) judge.violate('ADV-002', 'fault-unmet', step, [why]);
}
