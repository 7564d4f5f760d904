// Turns the failures of some evidence into known failures that excuse those and no others.

import type { BundleVerdict } from '../formats/evidence.ts';
import { hasCause, wordsOfCase } from '../formats/exploration.ts';
import { groupBy } from '../formats/lists.ts';
import type { Plan } from '../formats/qualification.ts';
import { SOAK_FAMILY } from '../formats/soak.ts';
import type { Violation } from '../formats/verdict.ts';
import { markKnown } from './excuses.ts';

const MAX_FRAGMENT_LENGTH = 120;

/** Violations of one scenario that share their rule and the client's message, and so most likely their cause. */
export interface Unlisted {
  scenario: string;
  contracts: string[];
  /**
   * The steps at which they occurred. It is empty if they have no step, and in a generated scenario, whose steps
   * change with its seed. All steps of a group of actors are named together, as timing decides which actor meets a bug.
   */
  steps: string[];
  /** For explored cases: the words that their IDs have in common. */
  cause?: string[];
  rule: string | null;
  message?: string;
  /** Whether another valid run of the scenario had none of them. */
  isIntermittent: boolean;
  first: Violation;
}

/** The failures that the known failures of the plan's subject leave unexcused, with its edition. */
export function findUnlisted(plan: Plan, { cells }: BundleVerdict): Unlisted[] {
  const findings = cells.flatMap(({ explored }) => explored?.findings ?? []);
  /** The cause of the finding that a violation belongs to, which may be one whose rule is another. */
  const causeOf = (scenario: string, { contract, rule }: Violation): string[] | undefined => {
    const own = findings.filter(({ cases }) => cases.includes(scenario));
    const finding = own.find((each) => each.contract === contract && each.rule === rule) ?? own[0];
    const causes = finding ? [finding.cause, ...finding.other_causes] : [];
    return causes.find((cause) => hasCause(scenario, cause)) ?? wordsOfCase(scenario);
  };
  const runs = plan.cells.flatMap((cell) =>
    (cells.find(({ id }) => id === cell.id)?.runs ?? [])
      .filter(({ status }) => status !== 'invalid')
      .map((run) => {
        const violations = run.violations.map(({ known: _known, edition: _edition, ...violation }) => violation);
        const marked = markKnown(plan, cell, run.scenario, { ...run, violations }).violations;
        return { scenario: run.scenario, violations: marked.filter(({ known }) => known === undefined) };
      }),
  );
  const failures = runs.flatMap(({ scenario, violations }) =>
    violations.map((violation) => {
      const cause = causeOf(scenario, violation);
      const isGenerated = cause !== undefined || scenario.startsWith(`${SOAK_FAMILY}/`);
      // The cases with one cause count as one scenario.
      const key = JSON.stringify([cause ?? scenario, symptomOf(violation), isGenerated || violation.step === null]);
      return { scenario, violation, cause, isGenerated, key };
    }),
  );
  return [...groupBy(failures, ({ key }) => key).values()].map((own): Unlisted => {
    const { scenario, violation: first, cause, isGenerated } = own[0] as (typeof own)[number];
    const violations = own.map(({ violation }) => violation);
    return {
      scenario,
      contracts: [...new Set(violations.map(({ contract }) => contract))],
      ...(cause && { cause }),
      steps: isGenerated ? [] : [...new Set(violations.flatMap(({ step }) => step?.replace(/\..*/, '.*') ?? []))],
      rule: first.rule,
      message: stablePartOf(first.message),
      isIntermittent: runs.some(
        (run) => run.scenario === scenario && !run.violations.some((violation) => violations.includes(violation)),
      ),
      first,
    };
  });
}

function symptomOf({ rule, message }: Violation): (string | null | undefined)[] {
  return [rule, stablePartOf(message)];
}

/** The longest stretch of a message's first line that has no number or path in it, as those differ from run to run. */
export function stablePartOf(message = ''): string | undefined {
  const [line = ''] = message.trim().split(/[\r\n]/, 1);
  const stretches = line.split(/\S*[\d/\\]\S*/).map((stretch) => stretch.trim());
  const longest = stretches.reduce((best, stretch) => (stretch.length > best.length ? stretch : best));
  return longest.slice(0, MAX_FRAGMENT_LENGTH).trim() || undefined;
}
