// Whether two failures are most likely one bug.
import type { Case } from './case.ts';

/** How a run failed. `signature` is the contract, the rule and, for a call, its kind. */
export interface Sign {
  signature: string;
  contract: string;
  /** The part of the client's message that is the same in every run. */
  message?: string;
}

/** These say only that the client made no progress, which any number of bugs can lead to. */
const VAGUE_CONTRACTS = ['CLIENT-001', 'CLIENT-101', 'CONS-001', 'CONS-005', 'CONS-011', 'FAULT-003', 'WIRE-102'];

/** Whether a failure is explained by an earlier one, given the simplest case that shows the earlier one. */
export function isExplained(sign: Sign, explored: Case, earlier: Sign[], simplest: Case): boolean {
  const same = earlier.find(({ signature }) => signature === sign.signature);
  if (!same) return false;
  if (same.message !== undefined && same.message === sign.message) return true;
  const isVague = VAGUE_CONTRACTS.includes(sign.contract);
  if (simplest.workload.family !== explored.workload.family) return !isVague && !simplest.aim && !simplest.meanwhile;
  const apis = [explored.aim?.api, explored.second?.api];
  const hasItsFaults = [simplest.aim, simplest.second].every((aim) => !aim || apis.includes(aim.api));
  const hasItsRest = (['meanwhile', 'setting'] as const).every(
    (part) => (simplest[part] ?? explored[part]) === explored[part],
  );
  const hasItsShape = simplest.workload.shape?.[0] === explored.workload.shape?.[0];
  if (hasItsFaults && hasItsRest && (hasItsShape || !isVague)) return true;
  return !isVague && simplest.aim !== undefined && simplest.aim.fault.kind === explored.aim?.fault.kind;
}
