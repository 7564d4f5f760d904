// What lets a failure through the gate: an entry among the subject's known failures, or an edition later than the subject's.

import picomatch from 'picomatch';
import { environmentId } from '../formats/environment.ts';
import type { CellOutcome, RunOutcome } from '../formats/evidence.ts';
import { EXPLORE_FAMILY, hasCause, wordsOfCase } from '../formats/exploration.ts';
import { isIntermittent, type KnownFailure, namesStep, type Symptom, symptomsOf } from '../formats/known-failure.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import { SOAK_FAMILY } from '../formats/soak.ts';
import type { Verdict, Violation } from '../formats/verdict.ts';
import { describeOutdated } from '../report/standing.ts';
import { editionOf } from '../verifier/contracts.ts';

type Marked = Pick<RunOutcome, 'status' | 'violations' | 'omitted'>;

/** Gives each violation that is excused a `known`, which says why. Nothing excuses an invalid run. */
export function markKnown(
  plan: Plan,
  cell: Cell,
  scenario: string,
  { status, violations, omitted }: Pick<Verdict, 'status' | 'violations' | 'omitted'>,
): Marked {
  if (status !== 'failed') return { status, violations, omitted };
  const { known_failures, edition: own } = plan.subject;
  const marked = violations.map((violation): Marked['violations'][number] => {
    const entry = known_failures.find((each) =>
      symptomsIn(each, cell, scenario).some((symptom) => matches(symptom, violation)),
    );
    if (entry) return { ...violation, known: entry.reason };
    const edition = Math.max(editionIn(plan, cell, scenario), editionOf(violation.contract));
    if (edition <= own) return violation;
    const known = `This is new in edition ${edition}, and the subject has edition ${own}. \`testlab accept\` raises that.`;
    return { ...violation, known, edition };
  });
  return { status, violations: marked, omitted };
}

/** The first edition in which this cell ran this scenario. */
export function editionIn({ editions }: Pick<Plan, 'editions'>, cell: Pick<Cell, 'edition'>, scenario: string): number {
  return Math.max(cell.edition, Object.hasOwn(editions, scenario) ? Number(editions[scenario]) : 1);
}

/** Whether the client failed in a way that nothing excuses. */
export function isUnexcusedFailure({ status, violations }: Marked): boolean {
  return status === 'failed' && violations.some(({ known }) => known === undefined);
}

export function hasUnexcusedFailure({ cells }: { cells: CellOutcome[] }): boolean {
  return cells.some(({ runs }) => runs.some(isUnexcusedFailure));
}

/**
 * Describes the known failures that no longer excuse anything. If they stayed listed, they would hide the bug's return.
 */
export function findOutdated(plan: Plan, counted: CellOutcome[], superseded: CellOutcome[]): string[] {
  const gating = new Map(plan.cells.filter((cell) => cell.gating).map((cell) => [cell.id, cell]));
  const races = plan.subject.known_failures.filter(isIntermittent);
  const runsOf = (outcomes: CellOutcome[], entry: KnownFailure): Covered[] =>
    outcomes.flatMap(({ id, runs }) => {
      const cell = gating.get(id);
      // An exploration tries only some of the cases with a cause, so their passes don't show that a bug is gone.
      if (!cell || cell.explore) return [];
      return runs
        .map((run) => ({ run, symptoms: symptomsIn(entry, cell, run.scenario) }))
        .filter(({ symptoms }) => symptoms.length > 0);
    });
  // A bug that shows only at times may end a run before it gets as far as another bug.
  const raced = new Set(races.flatMap((race) => runsOf(counted, race).filter(showsBug)).map(({ run }) => run));
  return plan.subject.known_failures.flatMap((entry) => {
    if (isIntermittent(entry) || entry.inherited) return [];
    const runs = runsOf(counted, entry);
    const contracts = symptomsOf(entry).flatMap(({ contract }) => contract);
    const showsNothing = ({ status, unproven = [] }: RunOutcome): boolean =>
      status === 'invalid' || unproven.some((contract) => contracts.includes(contract));
    const isUndecided = runs.length === 0 || runs.some(({ run }) => showsNothing(run) || raced.has(run));
    return isUndecided || [...runs, ...runsOf(superseded, entry)].some(showsBug) ? [] : [describeOutdated(entry)];
  });
}

/** A run that a known failure covers, with the ways in which its bug may show there. */
interface Covered {
  run: RunOutcome;
  symptoms: Symptom[];
}

function showsBug({ run, symptoms }: Covered): boolean {
  return symptoms.some((symptom) => run.violations.some((violation) => matches(symptom, violation)));
}

/** The ways in which an entry's bug may show in one scenario of one cell. */
function symptomsIn(entry: KnownFailure, cell: Cell, scenario: string): Symptom[] {
  const isSoak = scenario.startsWith(`${SOAK_FAMILY}/`);
  const named = symptomsOf(entry).filter(
    ({ scenario: ids, cause = [], message }) =>
      ids.includes(scenario) ||
      (isSoak && ids.includes(SOAK_FAMILY)) ||
      // The client's own message names a bug well enough to know it again in an explored case.
      ((ids.includes(EXPLORE_FAMILY) || message !== undefined) && hasCause(scenario, cause)),
  );
  if (
    named.length === 0 ||
    (entry.environment && !picomatch.isMatch(environmentId(cell.environment), entry.environment))
  )
    return [];
  return wordsOfCase(scenario) ? named.map((symptom) => ({ ...symptom, step: undefined })) : named;
}

function matches({ contract, step, rule, message, rebalancing }: Symptom, violation: Violation): boolean {
  return (
    contract.includes(violation.contract) &&
    (step === undefined || [step].flat().some((name) => namesStep(name, violation.step))) &&
    (rule === undefined || rule.some((key) => key === violation.rule)) &&
    (rebalancing === undefined || violation.rebalancing === true) &&
    (message === undefined || (violation.message ?? '').includes(message))
  );
}
