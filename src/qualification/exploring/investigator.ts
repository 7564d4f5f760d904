// Turns failed cases into findings: it groups them, shrinks the first of each group, and repeats what is left.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Case, hasHalfReply, idOf, simplerThan } from '../../explore/case.ts';
import { causesOf, hasPartsOf, identityOf, isExplained, isVague, type Sign } from '../../explore/grouping.ts';
import type { RunOutcome } from '../../formats/evidence.ts';
import type { Finding } from '../../formats/exploration.ts';
import type { Scenario } from '../../formats/scenario.ts';
import type { Violation } from '../../formats/verdict.ts';
import { plain } from '../../report/text.ts';
import { signatureOf } from '../../soak/shrink.ts';
import { writeScenarioFile } from '../../soak/write.ts';
import { digestJson } from '../../system/digest.ts';
import { CONTRACTS, isContract } from '../../verifier/contracts.ts';
import { chooseViolation } from '../shrinking.ts';
import { stablePartOf } from '../unlisted.ts';

/** How often the simplest case is run again. If it then fails only sometimes, it gets as many more. */
const REPEATS = 2;
/** The most cases that one round of shrinking tries, and how many side by side. A failure can take a minute to show. */
const WIDTH = 6;
const SIDE_BY_SIDE = 2;

/** How a case went. One that passed has no violations. */
export interface Outcome {
  explored: Case;
  scenario: Scenario;
  violations: RunOutcome['violations'];
}

export interface Trials {
  /** Gives a case's outcome if it fails. It is run, and kept, unless it has been already. */
  findFailure(explored: Case): Promise<Outcome | undefined>;
  /** Runs a case again without keeping it. It gives undefined if the run was invalid. */
  repeat(explored: Case): Promise<Outcome | undefined>;
}

interface Group {
  /** The simplest case that fails in this way, and the violation that stands for it. */
  simplest: Outcome;
  violation: Violation;
  sign: Sign;
  /** The signatures of its further symptoms. They count as this bug's only beside its own: see `isSymptom`. */
  symptoms: Set<string>;
  /** The reason of the known failure that covers it. */
  known?: string;
  /** By their IDs, the simplest first. */
  cases: Map<string, Case>;
  failed: number;
  of: number;
}

function signOf(violation: Violation, scenario: Scenario): Sign {
  const { contract, rule, message } = violation;
  return { signature: signatureOf(violation, scenario), contract, rule, message: stablePartOf(message) };
}

function signaturesOf({ violations, scenario }: Outcome): string[] {
  return violations.map((violation) => signatureOf(violation, scenario));
}

/** Whether a case that shows a group's bug has this sign for the same reason. */
function isSymptom({ sign, symptoms, simplest }: Group, other: Sign, explored: Case): boolean {
  const isLike = other.contract === sign.contract || hasPartsOf(explored, simplest.explored);
  return symptoms.has(other.signature) && (isLike || (isVague(other) && !isVague(sign)));
}

export class Investigator {
  private readonly trials: Trials;
  private readonly tell: (message: string) => void;
  private readonly groups: Group[] = [];
  /** The shrinking that is under way for each signature. Later failures with it wait, as it may well explain them. */
  private readonly underWay = new Map<string, Promise<unknown>>();

  constructor(trials: Trials, tell: (message: string) => void = () => {}) {
    this.trials = trials;
    this.tell = tell;
  }

  get count(): number {
    return this.groups.length;
  }

  /** Adds a failure to its findings, which it makes if need be. `onPlaced` gets the simplest case of each, before it is repeated. */
  async examine(failure: Outcome, onPlaced: (simplest: Case) => void = () => {}): Promise<void> {
    const { explored, scenario } = failure;
    let left = failure.violations.filter(({ known }) => known === undefined);
    const own = new Set<Group>(left.length === 0 ? this.findKnown(failure) : []);
    const repeats: Promise<void>[] = [];
    for (;;) {
      for (const violation of left) {
        const group = this.findGroup(signOf(violation, scenario), explored);
        if (group) own.add(group);
      }
      left = left.filter(
        (violation) => ![...own].some((group) => isSymptom(group, signOf(violation, scenario), explored)),
      );
      const violation = chooseViolation(left.filter((each) => !isVague(each))) ?? chooseViolation(left);
      if (!violation) break;
      const sign = signOf(violation, scenario);
      const earlier = this.underWay.get(sign.signature);
      if (earlier) {
        await earlier;
        continue;
      }
      const shrinking = this.shrink(failure, sign.signature).then((simplest) => {
        const placed = this.place(simplest, sign);
        const group = placed ?? this.open(simplest, violation, sign);
        if (!placed) repeats.push(this.repeat(group));
        own.add(group);
        this.underWay.delete(sign.signature);
      });
      this.underWay.set(sign.signature, shrinking);
      await shrinking;
      left = left.filter((each) => signatureOf(each, scenario) !== sign.signature);
    }
    for (const group of own) {
      group.cases.set(idOf(explored), explored);
      onPlaced(group.known === undefined ? group.simplest.explored : explored);
    }
    await Promise.all(repeats);
  }

  /** Writes each finding's scenario under `folder` of the bundle, the new ones first. */
  async write(bundle: string, folder: string, where: string): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const group of this.groups.toSorted((a, b) => Number(a.known !== undefined) - Number(b.known !== undefined))) {
      const { simplest, violation, sign, known, cases, failed, of } = group;
      const { contract, rule } = violation;
      const { id: scenario, title } = simplest.scenario;
      const file = `${folder}/${String(findings.length + 1).padStart(2, '0')}-${contract}.yaml`;
      const comment = [
        `${where} broke ${contract} in ${failed} of ${of} runs.`,
        ...(isContract(contract) ? [CONTRACTS[contract]] : []),
      ];
      await mkdir(dirname(join(bundle, file)), { recursive: true });
      await writeFile(join(bundle, file), writeScenarioFile(simplest.scenario, comment.map(plain).join('\n')));
      const bug = digestJson(known ?? identityOf(sign, simplest.explored)).slice(0, 12);
      const [cause = [], ...other_causes] = causesOf([...cases.values()]);
      const found = { scenario, title, file, failed, of, cases: [...cases.keys()] };
      findings.push({ bug, contract, rule, cause, other_causes, ...found });
    }
    return findings;
  }

  /** The budget is not spent on a bug that the subject lists. */
  private findKnown(failure: Outcome): Group[] {
    return failure.violations.map(
      (violation) =>
        this.groups.find(({ known }) => known === violation.known) ??
        this.open(failure, violation, signOf(violation, failure.scenario), violation.known),
    );
  }

  private findGroup(sign: Sign, explored: Case): Group | undefined {
    const group = this.groups.find(
      (each) => each.known === undefined && isExplained(sign, explored, each.sign, each.simplest.explored),
    );
    const ofHalfReply = this.findHalfReplyGroup(explored);
    return group ?? (ofHalfReply?.symptoms.has(sign.signature) ? ofHalfReply : undefined);
  }

  /** A client that keeps half of a reply reads nonsense from then on, which can break any contract. So all of that is one finding. */
  private findHalfReplyGroup(explored: Case): Group | undefined {
    if (!hasHalfReply(explored)) return undefined;
    return this.groups.find(({ known, simplest }) => known === undefined && hasHalfReply(simplest.explored));
  }

  private async shrink(failure: Outcome, signature: string): Promise<Outcome> {
    const trials = simplerThan(failure.explored).slice(0, WIDTH);
    for (const index of trials.keys()) {
      const [next] = trials.slice(index, index + SIDE_BY_SIDE).map((each) => this.trials.findFailure(each));
      const simpler = await next;
      const isSame = simpler?.violations.some(
        (each) => each.known === undefined && signatureOf(each, simpler.scenario) === signature,
      );
      if (simpler && isSame) return this.shrink(simpler, signature);
    }
    return failure;
  }

  /** Only once a case is shrunk may it show that there is nothing to it but an earlier finding, or one more symptom of that. */
  private place(simplest: Outcome, sign: Sign): Group | undefined {
    const { explored, scenario, violations } = simplest;
    // A symptom that takes more to bring out than the other finding does is a bug of its own.
    const group =
      this.findGroup(sign, explored) ??
      this.findHalfReplyGroup(explored) ??
      violations
        .map((each) => this.findGroup(signOf(each, scenario), explored))
        .find((each) => each && hasPartsOf(each.simplest.explored, explored));
    group?.symptoms.add(sign.signature);
    return group;
  }

  private open(simplest: Outcome, violation: Violation, sign: Sign, known?: string): Group {
    const cases = new Map([[idOf(simplest.explored), simplest.explored]]);
    const group = {
      simplest,
      violation,
      sign,
      symptoms: new Set(signaturesOf(simplest)),
      known,
      cases,
      failed: 1,
      of: 1,
    };
    this.groups.push(group);
    if (known === undefined) this.tell(`Found ${violation.contract} in ${simplest.scenario.id}`);
    return group;
  }

  private async repeat(group: Group): Promise<void> {
    await this.runAgain(group);
    if (group.failed < group.of) await this.runAgain(group);
  }

  private async runAgain(group: Group): Promise<void> {
    const trials = await Promise.all(
      Array.from({ length: REPEATS }, () => this.trials.repeat(group.simplest.explored)),
    );
    for (const trial of trials.filter((each) => each !== undefined)) {
      group.of++;
      if (signaturesOf(trial).includes(group.sign.signature)) group.failed++;
    }
  }
}
