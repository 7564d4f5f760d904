import { join } from 'node:path';
import { z } from 'zod';
import { Source } from '../../src/catalog/document.ts';
import { isContract } from '../../src/verifier/contracts.ts';
import { type Outcome, RESULTS, type Summaries } from './summaries.ts';

const Bug = z.strictObject({
  /** A subject, as `name@version`, that has the bug. */
  buggy: z.string(),
  /** A later version with the fix, or for an open bug another client. */
  fixed: z.string(),
  what: z.string(),
  source: z.string(),
  /** The scenario that comes closest to the bug, and the contract that the bug would break there. */
  scenario: z.string(),
  contract: z.string().refine(isContract, 'is no contract'),
  /** What the scenario lacks. It is shown only while the bug is missed. */
  gap: z.string().optional(),
});
export type Bug = z.infer<typeof Bug>;

const Bugs = z.strictObject({
  first: z.array(Bug),
  further: z.array(Bug),
  recent: z.array(Bug),
  changelogs: z.array(Bug),
});
export type Bugs = z.infer<typeof Bugs>;

export function readBugs(): Bugs {
  return new Source(join(RESULTS, 'bugs.yaml')).parse(Bugs);
}

export type Finding = { result: 'caught' | 'not run' } | { result: 'missed'; why: string };

/** A bug is caught if its scenario breaks its contract on the buggy subject, and passes on the fixed one. */
export function judgeBug({ buggy, fixed, scenario, contract }: Bug, summaries: Summaries): Finding {
  const [before, after] = [buggy, fixed].map((subject) => summaries.outcomesOf(subject).get(scenario));
  if (!isSettled(before) || !isSettled(after)) return { result: 'not run' };
  if (!before.contracts.includes(contract)) return { result: 'missed', why: `${describe(before)} with the bug` };
  if (after.status !== 'passed') return { result: 'missed', why: `${describe(after)} without the bug` };
  return { result: 'caught' };
}

/** An invalid run says nothing about the client. */
export function isSettled(outcome: Outcome | undefined): outcome is Outcome {
  return outcome !== undefined && outcome.status !== 'invalid';
}

function describe({ status, contracts }: Outcome): string {
  return {
    passed: 'passes',
    failed: `breaks ${contracts.join(', ')}`,
    invalid: 'is invalid',
    unsupported: 'is unsupported',
  }[status];
}
