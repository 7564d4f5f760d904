// What a bundle covers, and whether it may stand as the evidence for a release.

import type { BundleManifest, BundleVerdict, CellOutcome, Coverage } from '../formats/evidence.ts';
import { wordsOfCase } from '../formats/exploration.ts';
import type { Plan } from '../formats/qualification.ts';
import type { Verdict } from '../formats/verdict.ts';
import type { ContractId } from '../verifier/contracts.ts';

/** A run exercises one of these only by comparing a record of the client's with the one that the broker holds. */
const SHOW_A_RECORD: ContractId[] = ['PROD-006', 'TXN-005', 'CONS-012', 'SHARE-006'];

/** How much of the bundled catalogue these cells ran. An invalid run shows nothing, so its scenario is left out. */
export function measureCoverage({ catalogue }: Plan, cells: CellOutcome[]): Coverage | null {
  if (!catalogue) return null;
  const own = new Set(catalogue.own);
  const bundled = (items: { scenario: string }[]): string[] =>
    items.map(({ scenario }) => scenario).filter((id) => !own.has(id) && !wordsOfCase(id));
  const run = new Set(bundled(cells.flatMap(({ runs }) => runs).filter(({ status }) => status !== 'invalid')));
  const unsupported = new Set(bundled(cells.flatMap((cell) => cell.unsupported)).filter((id) => !run.has(id)));
  return { run: run.size, unsupported: unsupported.size, left_out: catalogue.scenarios - run.size - unsupported.size };
}

/** Whether any run of a gating cell saw a record stored or delivered. `verdicts` are those of the runs, by their paths. */
export function showsRecord(bundle: {
  verdict: Pick<BundleVerdict, 'cells'>;
  verdicts: Map<string, Verdict>;
}): boolean {
  const runs = bundle.verdict.cells.filter((cell) => cell.gating).flatMap((cell) => cell.runs);
  const exercised = runs.flatMap(({ evidence }) => bundle.verdicts.get(evidence ?? '')?.exercised ?? []);
  return SHOW_A_RECORD.some((id) => exercised.includes(id));
}

/** Returns a sentence for each reason why a bundle is not release evidence. It is eligible if the list is empty. */
export function whyNotEligible(
  plan: Plan,
  kind: BundleManifest['kind'],
  verdict: Pick<BundleVerdict, 'status' | 'cells' | 'outdated_known_failures' | 'superseded'>,
  verdicts: Map<string, Verdict>,
): string[] {
  const gating = verdict.cells.filter((cell) => cell.gating);
  const isGating = (id: string): boolean => gating.some((cell) => cell.id === id);
  const drivers = new Set(plan.cells.filter(({ id }) => isGating(id)).map(({ environment }) => environment.driver));
  return [
    kind === 'runs' && 'It is a plain run, and no qualification.',
    kind === 'shard' && 'It is only a part of its qualification.',
    !plan.release && 'Its qualification says `release: false`.',
    drivers.has('model') && 'A gating cell ran on the model broker.',
    drivers.has('external') && 'A gating cell ran on an external cluster.',
    verdict.status !== 'passed' && `Its status is ${verdict.status}.`,
    verdict.status !== 'failed' &&
      verdict.superseded.some(({ cell, failed }) => failed > 0 && isGating(cell)) &&
      'The client failed in a shard that was superseded.',
    verdict.outdated_known_failures.length > 0 && 'A known failure is outdated.',
    !showsRecord({ verdict, verdicts }) && 'No record was seen to be stored or delivered.',
  ].filter((reason) => reason !== false);
}
