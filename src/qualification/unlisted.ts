// Turns the failures of some evidence into known failures that excuse those and no others.

import type { BundleVerdict } from '../formats/evidence.ts';
import { wordsOfCase } from '../formats/exploration.ts';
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
  const findingOf = new Map(findings.flatMap((finding) => finding.cases.map((id) => [id, finding] as const)));
  const runs = plan.cells.flatMap((cell) =>
    (cells.find(({ id }) => id === cell.id)?.runs ?? [])
      .filter(({ status }) => status !== 'invalid')
      .map((run) => {
        const violations = run.violations.map(({ known: _known, edition: _edition, ...violation }) => violation);
        const marked = markKnown(plan, cell, run.scenario, { ...run, violations }).violations;
        return { scenario: run.scenario, violations: marked.filter(({ known }) => known === undefined) };
      }),
  );
  // The cases of one finding count as one scenario.
  return [...groupBy(runs, ({ scenario }) => findingOf.get(scenario)?.cases[0] ?? scenario)].flatMap(
    ([scenario, own]) => {
      const words = findingOf.get(scenario)?.cause ?? wordsOfCase(scenario);
      const isGenerated = words !== undefined || scenario.startsWith(`${SOAK_FAMILY}/`);
      const causeOf = ({ rule, message, step }: Violation): string =>
        JSON.stringify([rule, stablePartOf(message), isGenerated || step === null]);
      const causes = groupBy(
        own.flatMap(({ violations }) => violations),
        causeOf,
      );
      return [...causes].map(([cause, violations]): Unlisted => {
        const first = violations[0] as Violation;
        return {
          scenario,
          contracts: [...new Set(violations.map(({ contract }) => contract))],
          ...(words && { cause: words }),
          steps: isGenerated ? [] : [...new Set(violations.flatMap(({ step }) => step?.replace(/\..*/, '.*') ?? []))],
          rule: first.rule,
          message: stablePartOf(first.message),
          isIntermittent: own.some((run) => !run.violations.some((violation) => causeOf(violation) === cause)),
          first,
        };
      });
    },
  );
}

/** The longest stretch of a message's first line that has no number or path in it, as those differ from run to run. */
export function stablePartOf(message = ''): string | undefined {
  const [line = ''] = message.trim().split(/[\r\n]/, 1);
  const stretches = line.split(/\S*[\d/\\]\S*/).map((stretch) => stretch.trim());
  const longest = stretches.reduce((best, stretch) => (stretch.length > best.length ? stretch : best));
  return longest.slice(0, MAX_FRAGMENT_LENGTH).trim() || undefined;
}
