import type { Environment } from '../formats/environment.ts';
import type { BundleVerdict, RunOutcome } from '../formats/evidence.ts';
import { groupBy } from '../formats/lists.ts';
import type { Plan } from '../formats/qualification.ts';
import { causeOf, orderViolations } from './violations.ts';

/** Runs that didn't pass, all in the same way. */
export interface Failure {
  /** The first of them, and where it ran. */
  run: RunOutcome;
  environment: Environment;
  runs: number;
  cells: string[];
  contracts: string[];
  gating: boolean;
  /** Whether the subject lists every violation as a known failure. */
  known: boolean;
}

/** A failure, and those of other scenarios that most likely have its cause. */
export interface FailureGroup extends Failure {
  others: Failure[];
}

/** How many of a group's other failures are named. */
const MAX_NAMED = 20;

/** What closes the gate comes first, and known failures last. Runs that never started are one failure for each reason. */
export function listFailures(plan: Plan, verdict: Pick<BundleVerdict, 'cells'>): Failure[] {
  const environments = new Map(plan.cells.map(({ id, environment }) => [id, environment]));
  const failures = new Map<string, Failure>();
  for (const { id, gating, runs } of verdict.cells) {
    const environment = environments.get(id);
    for (const run of runs) {
      if (run.status === 'passed' || !environment) continue;
      const contracts = contractsOf(run);
      const known = isKnown(run);
      const what =
        run.evidence === null
          ? run.violations[0]?.citations
          : [run.scenario, contracts.toSorted(), known || causeOf(run)];
      const key = JSON.stringify([what, gating, known]);
      const failure = failures.get(key) ?? { run, environment, runs: 0, cells: [], contracts, gating, known };
      failures.set(key, failure);
      failure.runs++;
      if (failure.cells.at(-1) !== id) failure.cells.push(id);
    }
  }
  const rank = ({ known, gating, run }: Failure): number =>
    4 * Number(known) + 2 * Number(!gating) + Number(run.status === 'invalid');
  return [...failures.values()]
    .map((failure) =>
      failure.run.evidence === null && failure.runs > 1
        ? { ...failure, run: { ...failure.run, scenario: `${failure.runs} runs` } }
        : failure,
    )
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * Joins the failures that have one cause, and keeps their order. Known failures have one if the same entries excuse them.
 * `tellApart` can keep failures apart by what the verdict doesn't hold.
 */
export function groupByCause(failures: Failure[], tellApart: (failure: Failure) => string = () => ''): FailureGroup[] {
  const keyOf = (failure: Failure): unknown => {
    const { run, known } = failure;
    if (run.evidence === null) return run.violations;
    if (!known) return [run.status, causeOf(run), tellApart(failure)];
    // A later edition excuses failures of any cause.
    const isOfLaterEdition = run.violations.some(({ edition }) => edition !== undefined);
    return [[...new Set(run.violations.map((violation) => violation.known))].sort(), isOfLaterEdition && causeOf(run)];
  };
  const groups = groupBy(failures, (failure) => JSON.stringify([failure.gating, failure.known, keyOf(failure)]));
  return [...groups.values()].flatMap(([first, ...others]) => (first ? [{ ...first, others }] : []));
}

/** Sorts groups under headings such as `New failures (3 runs)`, and keeps their order. */
export function listSections(groups: FailureGroup[]): { heading: string; known: boolean; groups: FailureGroup[] }[] {
  const titleOf = ({ known, gating, run }: Failure): string =>
    known
      ? 'Known failures'
      : `${run.status === 'invalid' ? 'Invalid runs' : 'New failures'}${gating ? '' : ', not gating'}`;
  return [...groupBy(groups, titleOf)].map(([title, own]) => {
    const runs = own.flatMap((group) => [group, ...group.others]).reduce((sum, failure) => sum + failure.runs, 0);
    return {
      heading: `${title} (${runs} ${runs === 1 ? 'run' : 'runs'})`,
      known: own.some(({ known }) => known),
      groups: own,
    };
  });
}

/** Lines that name a group's other failures. Those that broke other contracts than the first come first, and say so. */
export function describeOthers({ others, ...first }: FailureGroup): string[] {
  if (others.length === 0) return [];
  const differs = ({ contracts }: Failure): boolean =>
    contracts.toSorted().join() !== first.contracts.toSorted().join();
  const named = others.toSorted((a, b) => Number(differs(b)) - Number(differs(a))).slice(0, MAX_NAMED);
  const describe = (other: Failure): string =>
    [
      `    ${other.run.scenario}`,
      differs(other) && `which broke ${other.contracts.join(', ')}`,
      other.cells.join() !== first.cells.join() && `in ${describeCells(other)}`,
    ]
      .filter(Boolean)
      .join(', ');
  return [
    `  ${others.length} more ${first.known ? 'with this known failure' : `${first.run.status === 'failed' ? 'failed' : 'ended'} in the same way`}:`,
    ...named.map(describe),
    ...(others.length > named.length ? [`    and ${others.length - named.length} more`] : []),
  ];
}

/** The contracts that a run broke: those of new violations first, and otherwise the earliest. */
export function contractsOf({ violations }: Pick<RunOutcome, 'violations'>): string[] {
  return [...new Set(orderViolations(violations).map(({ contract }) => contract))];
}

export function isKnown({ status, violations }: Pick<RunOutcome, 'status' | 'violations'>): boolean {
  return status === 'failed' && violations.every(({ known }) => known !== undefined);
}

/** Such as `cells one, two, three and 5 more (not gating)`. */
export function describeCells({ cells, gating }: Failure): string {
  const more = cells.length > 3 ? ` and ${cells.length - 3} more` : '';
  return `${cells.length > 1 ? 'cells' : 'cell'} ${cells.slice(0, 3).join(', ')}${more}${gating ? '' : ' (not gating)'}`;
}

/** Says of a failure that is not known what it is, and what it does to the gate. */
export function describeEffect({ run, gating }: Failure): string {
  const what = run.status === 'invalid' ? 'An invalid run' : 'A new failure';
  return gating ? `${what}, which closes the gate.` : `${what}, in a cell that is not gating.`;
}
