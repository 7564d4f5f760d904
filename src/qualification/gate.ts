import type { BundleManifest, BundleVerdict, CellOutcome, RunOutcome } from '../formats/evidence.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import { type Verdict, worstStatus } from '../formats/verdict.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import { REVISION } from '../verifier/judge.ts';
import { ruleOf } from '../verifier/rules.ts';
import { BAILED } from './bail.ts';
import { measureCoverage, whyNotEligible } from './eligibility.ts';
import { findOutdated, hasUnexcusedFailure, isUnexcusedFailure, markKnown } from './excuses.ts';
import { concludeExplored } from './exploring/outcome.ts';
import { slotsOf } from './plan.ts';

/** An attempt at a cell other than the one that counts. `verdicts` are those of its runs, by their paths. */
export interface OtherAttempt {
  manifest: Pick<BundleManifest, 'cells' | 'not_run' | 'explored' | 'origin'>;
  verdicts: Map<string, Verdict>;
}

/** Derives a bundle's status and gate from its plan and from the verdicts of its runs, which are keyed by path. */
export function concludeBundle(
  plan: Plan,
  manifest: Pick<BundleManifest, 'kind' | 'cells' | 'not_run' | 'explored'>,
  verdicts: Map<string, Verdict>,
  others: OtherAttempt[] = [],
): BundleVerdict {
  const isWhole = manifest.kind === 'qualification';
  const conclude = (mayBail: boolean): CellOutcome[] =>
    plan.cells
      .filter(({ id }) => isWhole || manifest.cells.includes(id))
      .map((cell) => concludeCell(plan, cell, manifest, verdicts, mayBail));
  const whole = conclude(false);
  const hasBailed =
    Object.values(manifest.not_run).includes(BAILED) &&
    hasUnexcusedFailure({ cells: whole.filter(({ gating }) => gating) });
  const cells = hasBailed ? conclude(true) : whole;
  const attempts = concludeOthers(plan, others);
  const deciding = cells.filter(({ gating }) => gating || !isWhole);
  const outdated = isWhole ? findOutdated(plan, whole, attempts) : [];
  const conclusion = {
    status: worstStatus(
      deciding.flatMap(({ status }) => (status === 'skipped' ? [] : status === 'missing' ? 'invalid' : status)),
    ),
    outdated_known_failures: outdated,
    superseded: attempts.map(({ id, attempt, runs }) => ({
      cell: id,
      attempt,
      status: worstStatus(runs.map(({ status }) => status)),
      failed: runs.filter(({ status }) => status === 'failed').length,
      unexcused: runs.filter(isUnexcusedFailure).length,
    })),
    cells,
  };

  const isComplete = cells.every(({ gating, status }) => !gating || status === 'passed' || status === 'failed');
  const hasFailed = [...cells, ...attempts].some(({ gating, runs }) => gating && runs.some(isUnexcusedFailure));
  const reasons = whyNotEligible(plan, manifest.kind, conclusion, verdicts);
  const { status, ...details } = conclusion;
  return {
    schema: EVIDENCE_VERSION,
    revision: REVISION,
    status,
    gate: isComplete && !hasFailed && outdated.length === 0 ? 'pass' : 'fail',
    release_eligible: reasons.length === 0,
    not_eligible: reasons,
    coverage: measureCoverage(plan, deciding),
    bundled_qualification: plan.catalogue?.bundled_qualification ?? null,
    capabilities: plan.subject.capabilities,
    ...details,
  };
}

/**
 * Which of a cell's attempts counts, given them oldest first. A failure that nothing excuses always does, whichever attempt
 * it came in. Otherwise an attempt with no invalid run does, and of those, one that shows a known failure.
 */
export function chooseAttempt<T extends { verdict: Pick<BundleVerdict, 'status' | 'cells'> }>(
  attempts: T[],
): T | undefined {
  return (
    attempts.find(({ verdict }) => hasUnexcusedFailure(verdict)) ??
    attempts.find(({ verdict }) => verdict.status === 'failed') ??
    attempts.find(({ verdict }) => verdict.status === 'passed') ??
    attempts.at(-1)
  );
}

/** In the order of the plan's cells, and then of their attempts. */
function concludeOthers(plan: Plan, others: OtherAttempt[]): (CellOutcome & { attempt: number })[] {
  return plan.cells.flatMap((cell) =>
    others
      .filter(({ manifest }) => manifest.cells.includes(cell.id))
      .map(({ manifest, verdicts }) => ({
        ...concludeCell(plan, cell, manifest, verdicts),
        attempt: manifest.origin?.attempt ?? 1,
      }))
      .sort((a, b) => a.attempt - b.attempt),
  );
}

function concludeCell(
  plan: Plan,
  cell: Cell,
  manifest: Pick<BundleManifest, 'cells' | 'not_run' | 'explored'>,
  verdicts: Map<string, Verdict>,
  mayBail = false,
): CellOutcome {
  const { id, gating, unsupported, not_applicable } = cell;
  if (!manifest.cells.includes(id)) return { id, gating, status: 'missing', runs: [], unsupported, not_applicable };
  const slots = slotsOf(cell, manifest);
  const due = slots.filter(({ path }) => !mayBail || verdicts.has(path) || manifest.not_run[path] !== BAILED);
  const runs = due.map(({ scenario, attempt, path }): RunOutcome => {
    const verdict = verdicts.get(path);
    if (verdict) {
      const unproven = verdict.unproven.length > 0 && { unproven: verdict.unproven };
      return { scenario, attempt, evidence: path, ...markKnown(plan, cell, scenario, verdict), ...unproven };
    }
    const citation = { subject: 'the run', text: `never started: ${manifest.not_run[path]}`, location: 'manifest' };
    return {
      scenario,
      attempt,
      evidence: null,
      status: 'invalid',
      violations: [{ contract: 'HARNESS-001', step: null, citations: [citation], rule: ruleOf('never-started') }],
      omitted: {},
    };
  });
  const outcome = cell.explore
    ? concludeExplored(manifest.explored?.[id], runs)
    : { status: worstStatus(runs.map(({ status }) => status)), runs };
  const skipped = slots.length - due.length;
  const rest = skipped > 0 && { skipped, ...(outcome.status === 'passed' && { status: 'skipped' as const }) };
  return { id, gating, ...outcome, ...rest, unsupported, not_applicable };
}
