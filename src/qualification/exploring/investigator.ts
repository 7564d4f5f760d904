// Turns failed cases into findings: it groups them, shrinks the first of each group, and repeats what is left.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Case, idOf, simplerThan, wordsOf } from '../../explore/case.ts';
import { isExplained, type Sign } from '../../explore/grouping.ts';
import type { RunOutcome } from '../../formats/evidence.ts';
import type { Finding } from '../../formats/exploration.ts';
import type { Scenario } from '../../formats/scenario.ts';
import type { Violation } from '../../formats/verdict.ts';
import { plain } from '../../report/text.ts';
import { signatureOf } from '../../soak/shrink.ts';
import { writeScenarioFile } from '../../soak/write.ts';
import { CONTRACTS, isContract } from '../../verifier/contracts.ts';
import { chooseViolation } from '../shrinking.ts';
import { stablePartOf } from '../unlisted.ts';

/** How often the simplest case is run again, and the most cases that one round of shrinking tries. */
const REPEATS = 4;
const WIDTH = 6;

export interface Failure {
  explored: Case;
  scenario: Scenario;
  violations: RunOutcome['violations'];
}

/** Runs a case without keeping it. It gives undefined if the case can't be run, or its run was invalid. */
export type Trial = (explored: Case) => Promise<Failure | undefined>;

interface Group {
  /** The simplest case that fails in this way, and the violation that stands for it. */
  simplest: Failure;
  violation: Violation;
  signs: Sign[];
  /** The reason of the known failure that covers it. */
  known?: string;
  cases: Case[];
  failed: number;
  of: number;
}

function signOf(violation: Violation, scenario: Scenario): Sign {
  const { contract, message } = violation;
  return { signature: signatureOf(violation, scenario), contract, message: stablePartOf(message) };
}

export class Investigator {
  private readonly trial: Trial;
  private readonly tell: (message: string) => void;
  private readonly groups: Group[] = [];
  /** The investigation that is under way for each signature. Later failures with it wait, as it may well explain them. */
  private readonly underWay = new Map<string, Promise<unknown>>();

  constructor(trial: Trial, tell: (message: string) => void = () => {}) {
    this.trial = trial;
    this.tell = tell;
  }

  get count(): number {
    return this.groups.length;
  }

  /** Adds a failure to its finding, which it makes if need be. Returns the simplest case that fails in that way. */
  async examine(failure: Failure): Promise<Case> {
    const { explored, scenario, violations } = failure;
    const unknown = violations.filter(({ known }) => known === undefined);
    if (unknown.length === 0) return this.addKnown(failure);
    for (;;) {
      const explaining = unknown.map((violation) => this.findGroup(signOf(violation, scenario), explored));
      const violation = chooseViolation(unknown.filter((_, index) => !explaining[index]));
      if (!violation) {
        for (const group of new Set(explaining)) group?.cases.push(explored);
        return explaining[0]?.simplest.explored ?? explored;
      }
      const { signature } = signOf(violation, scenario);
      const earlier = this.underWay.get(signature);
      if (earlier) {
        await earlier;
        continue;
      }
      const shrinking = this.shrink({ ...failure, violations: unknown }, violation).finally(() =>
        this.underWay.delete(signature),
      );
      this.underWay.set(signature, shrinking);
      const group = await shrinking;
      if (group.cases.length === 1) await this.repeat(group, signature);
      return group.simplest.explored;
    }
  }

  /** Writes each finding's scenario under `folder` of the bundle, the new ones first. */
  async write(bundle: string, folder: string, where: string): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const group of this.groups.toSorted((a, b) => Number(a.known !== undefined) - Number(b.known !== undefined))) {
      const { simplest, violation, cases, failed, of } = group;
      const { contract, rule } = violation;
      const { id: scenario, title } = simplest.scenario;
      const file = `${folder}/${String(findings.length + 1).padStart(2, '0')}-${contract}.yaml`;
      const comment = [
        `${where} broke ${contract} in ${failed} of ${of} runs.`,
        ...(isContract(contract) ? [CONTRACTS[contract]] : []),
      ];
      await mkdir(dirname(join(bundle, file)), { recursive: true });
      await writeFile(join(bundle, file), writeScenarioFile(simplest.scenario, comment.map(plain).join('\n')));
      const cause = wordsOf(simplest.explored).filter((word) => cases.every((each) => wordsOf(each).includes(word)));
      findings.push({ contract, rule, cause, scenario, title, file, failed, of, cases: cases.map(idOf) });
    }
    return findings;
  }

  /** The budget is not spent on a bug that the subject lists. */
  private addKnown(failure: Failure): Case {
    const [violation] = failure.violations;
    const group = this.groups.find(({ known }) => known === violation?.known);
    if (group) group.cases.push(failure.explored);
    else if (violation)
      this.groups.push({
        simplest: failure,
        violation,
        signs: [],
        known: violation.known,
        cases: [failure.explored],
        failed: 1,
        of: 1,
      });
    return failure.explored;
  }

  private findGroup(sign: Sign, explored: Case): Group | undefined {
    return this.groups.find(({ signs, simplest }) => isExplained(sign, explored, signs, simplest.explored));
  }

  private async shrink(failure: Failure, violation: Violation): Promise<Group> {
    const sign = signOf(violation, failure.scenario);
    let simplest = failure;
    for (let simpler: Failure | undefined = failure; simpler; ) {
      simplest = simpler;
      const trials = await Promise.all(simplerThan(simplest.explored).slice(0, WIDTH).map(this.trial));
      simpler = trials.find((trial) => trial && failsAs(trial, sign.signature));
    }
    // Only now may it show that the case had nothing to it but an earlier finding.
    const earlier = this.findGroup(sign, simplest.explored);
    const signs = failure.violations.map((each) => signOf(each, failure.scenario));
    const group = earlier ?? { simplest, violation, signs, cases: [], failed: 1, of: 1 };
    group.cases.push(failure.explored);
    if (earlier) return group;
    this.groups.push(group);
    this.tell(`Found ${violation.contract} in ${simplest.scenario.id}`);
    return group;
  }

  private async repeat(group: Group, signature: string): Promise<void> {
    const trials = await Promise.all(Array.from({ length: REPEATS }, () => this.trial(group.simplest.explored)));
    for (const trial of trials.filter((each) => each !== undefined)) {
      group.of++;
      if (failsAs(trial, signature)) group.failed++;
    }
  }
}

function failsAs({ violations, scenario }: Failure, signature: string): boolean {
  return violations.some((violation) => signatureOf(violation, scenario) === signature);
}
