import { join } from 'node:path';
import type { BundleVerdict, CellOutcome, RunOutcome } from '../formats/evidence.ts';
import type { ExploredOutcome } from '../formats/exploration.ts';
import type { Gap } from '../formats/qualification.ts';
import type { Subject } from '../formats/subject.ts';
import type { Verdict } from '../formats/verdict.ts';
import type { Bundle } from '../qualification/bundle.ts';
import type { VerifiedRun } from '../qualification/verify.ts';
import { joinExplored } from '../report/exploration.ts';
import { LazyList } from '../system/json.ts';

/** What `--json` prints. Every `evidence` is an absolute path. */
export interface Result extends Omit<BundleVerdict, 'schema' | 'cells'>, Partial<ExploredResult> {
  evidence: string;
  /** The digest of the evidence's seal, and that of its plan. */
  digest: string;
  plan: string;
  subject: Pick<Subject, 'id' | 'edition' | 'package'>;
  cells: Pick<CellOutcome, 'id' | 'gating' | 'status' | 'skipped'>[];
  runs: (RunOutcome & { cell: string })[];
  unsupported: (Gap & { cell: string })[];
  not_applicable: (Gap & { cell: string })[];
}

/** The same, of one run's own directory. */
export interface RunResult extends Pick<Result, 'status' | 'gate' | 'evidence' | 'digest' | 'unsupported'> {
  runs: [Verdict & { scenario: string; evidence: string }];
}

export function resultOf(bundle: Bundle): Result {
  const result = lazyResultOf(bundle);
  return { ...result, runs: [...result.runs.items()] };
}

/** The same, for printing. An aggregate may have tens of thousands of runs. */
export function lazyResultOf(bundle: Bundle): Omit<Result, 'runs'> & { runs: LazyList<Result['runs'][number]> } {
  const { directory, digest, plan, verdict } = bundle;
  const { cells, schema: _schema, ...conclusion } = verdict;
  const gaps = (kind: 'unsupported' | 'not_applicable'): Result['unsupported'] =>
    cells.flatMap((cell) => cell[kind].map((gap) => ({ cell: cell.id, ...gap })));
  return {
    ...conclusion,
    evidence: directory,
    digest,
    plan: plan.digest,
    subject: { id: plan.subject.id, edition: plan.subject.edition, package: plan.subject.package },
    cells: cells.map(({ id, gating, status, skipped }) => ({ id, gating, status, ...(skipped && { skipped }) })),
    runs: new LazyList(function* () {
      for (const { id, runs } of cells)
        for (const run of runs) yield { cell: id, ...run, evidence: run.evidence && join(directory, run.evidence) };
    }),
    unsupported: gaps('unsupported'),
    not_applicable: gaps('not_applicable'),
    ...(cells.some(({ explored }) => explored) && exploredResultOf(bundle)),
  };
}

/**
 * The result of a single run's directory. Known failures apply only to bundles, so the gate passes only if the run
 * passed.
 */
export function resultOfRun({ directory: evidence, digest, scenario, verdict }: VerifiedRun): RunResult {
  const { status } = verdict;
  const run = { scenario: scenario.id, evidence, ...verdict };
  return { status, gate: status === 'passed' ? 'pass' : 'fail', evidence, digest, runs: [run], unsupported: [] };
}

/** What a result has as well if some cell explored. A finding's `file` is an absolute path. */
export type ExploredResult = Omit<ExploredOutcome, 'map'>;

export function exploredResultOf({ directory, verdict }: Bundle): ExploredResult {
  const { map: _, findings, ...counts } = joinExplored(verdict.cells) ?? neverExplored;
  return { ...counts, findings: findings.map((finding) => ({ ...finding, file: join(directory, finding.file) })) };
}

const neverExplored: ExploredOutcome = { tried: 0, unfired: 0, invalid: 0, remaining: 0, map: [], findings: [] };
