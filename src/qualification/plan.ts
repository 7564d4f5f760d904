import { capabilitiesFor, needsOf, whyNotHosted, whyUnsupported } from '../catalog/needs.ts';
import { loadPin, previousVersion } from '../catalog/pins.ts';
import type { CellSpec, QualificationSpec } from '../catalog/qualifications.ts';
import { selectOutlines } from '../catalog/scenario-ids.ts';
import { digestScenario, distinctScenarios, isBundled } from '../catalog/scenarios.ts';
import { Space } from '../explore/space.ts';
import { hasCapability } from '../formats/capabilities.ts';
import { withSettings } from '../formats/cell-settings.ts';
import { environmentId } from '../formats/environment.ts';
import { UsageError } from '../formats/errors.ts';
import type { BundleManifest } from '../formats/evidence.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import type { Scenario } from '../formats/scenario.ts';
import type { Subject } from '../formats/subject.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import { generateSoak } from '../soak/generate.ts';
import { harnessBuild } from '../system/build.ts';
import { digestJson } from '../system/digest.ts';
import { editionIn } from './excuses.ts';

/** Decides what each cell runs for this subject, and what it leaves out. The same inputs always give the same digest. */
export function makePlan(written: QualificationSpec, subject: Subject): Plan {
  const qualification = withSoaks(written, subject);
  const scenarios = scenariosOf(qualification);

  const planCell = ({
    scenarios: pack,
    optional: _optional,
    whole: _whole,
    requires = [],
    ...spec
  }: CellSpec): Cell => {
    // This throws if the cell names a style that the subject lacks.
    withSettings(subject, spec);
    const cell: Cell = { ...spec, scenarios: [], unsupported: [], not_applicable: [] };
    for (const scenario of pack) {
      const need = needsOf(scenario);
      const obstacle = whyNotHosted(need, spec.environment);
      const mode = need.security.includes(spec.environment.security)
        ? spec.environment.security
        : (need.security[0] ?? 'plaintext');
      const gap = whyUnsupported(need, subject, [...capabilitiesFor(mode), ...requires]);
      if (gap) cell.unsupported.push({ scenario: scenario.id, reason: gap });
      else if (obstacle) cell.not_applicable.push({ scenario: scenario.id, reason: obstacle });
      else cell.scenarios.push(scenario.id);
    }
    return cell;
  };
  const cells = qualification.cells.map(planCell);
  const required = qualification.requires
    .filter((name) => !hasCapability(subject, name))
    .map((name) => `the qualification requires the capability ${name}, which ${subject.id} lacks`);
  const editions = Object.fromEntries(scenarios.flatMap(({ id, edition = 1 }) => (edition > 1 ? [[id, edition]] : [])));
  const holes =
    qualification.id === null
      ? findNothingToRun(cells.filter(({ explore }) => !explore))
      : findHoles(cells, editions, subject.edition, mayBeEmpty(qualification.cells, cells));
  const problems = [...required, ...holes, ...findNothingToExplore(cells, subject)];
  if (problems.length > 0) throw new UsageError(problems.join('\n'));

  const upgrading = new Set(scenarios.flatMap((scenario) => (needsOf(scenario).older?.kafka ? scenario.id : [])));
  const versions = new Set(
    cells.flatMap(({ environment: { kafka }, scenarios }) => {
      const upgrades = scenarios.some((id) => upgrading.has(id));
      return kafka === null ? [] : [kafka, (upgrades && previousVersion(kafka)) || kafka];
    }),
  );
  const plan = {
    qualification: qualification.id,
    release: qualification.release,
    harness: harnessBuild(),
    subject,
    scenarios: Object.fromEntries(scenarios.map((scenario) => [scenario.id, digestScenario(scenario)])),
    pins: Object.fromEntries([...versions].map((version) => [version, digestJson(loadPin(version))])),
    editions,
    catalogue: {
      scenarios: selectOutlines('**').length,
      own: scenarios.filter((scenario) => !isBundled(scenario)).map(({ id }) => id),
      bundled_qualification: qualification.isBundled,
    },
    cells,
  };
  return { schema: EVIDENCE_VERSION, digest: digestPlan({ schema: EVIDENCE_VERSION, ...plan }), ...plan };
}

/** The qualification with each of its soaks generated, for this subject. */
export function withSoaks(qualification: QualificationSpec, subject: Subject): QualificationSpec {
  const cells = qualification.cells.map(({ soak, ...cell }): CellSpec => {
    if (!soak) return cell;
    const { name, ...spec } = soak;
    return { ...cell, scenarios: [generateSoak(name, spec, subject, cell.environment)] };
  });
  return { ...qualification, cells };
}

export function scenariosOf({ cells }: QualificationSpec): Scenario[] {
  return distinctScenarios(cells.flatMap(({ scenarios }) => scenarios));
}

/** Digests a plan as it is stored, in any version of the evidence. */
export function digestPlan(stored: object): string {
  return digestJson({ ...stored, digest: undefined });
}

function describeGaps({ unsupported, not_applicable }: Cell): string {
  const gaps = [...unsupported, ...not_applicable];
  return (
    gaps
      .slice(0, 3)
      .map(({ scenario, reason }) => `${scenario} ${reason}`)
      .join('; ') + (gaps.length > 3 ? `; and ${gaps.length - 3} more` : '')
  );
}

function findNothingToExplore(cells: Cell[], subject: Subject): string[] {
  const problems = cells.flatMap(({ explore, environment }) => {
    const space = explore && new Space(explore, subject, environment);
    if (!space?.isEmpty) return [];
    const reasons = [...space.leftOut].slice(0, 3).map(([name, reason]) => `${name} ${reason}`);
    return `there is nothing to explore with ${subject.id} on ${environmentId(environment)}: ${reasons.join('; ')}`;
  });
  return [...new Set(problems)];
}

function findNothingToRun(cells: Cell[]): string[] {
  return cells.some(({ scenarios }) => scenarios.length > 0)
    ? []
    : cells.map((cell) => `there is nothing to run: ${describeGaps(cell)}`);
}

/**
 * The IDs of the cells that may have nothing to run: an optional one whose scenarios the subject doesn't support, and
 * a part of a cell that has something to run in another part. Both lists are in the same order.
 */
function mayBeEmpty(specs: CellSpec[], cells: Cell[]): Set<string> {
  const busy = new Set(specs.flatMap(({ whole }, index) => (whole && cells[index]?.scenarios.length ? whole : [])));
  return new Set(
    specs.flatMap(({ id, whole = id, optional }, index) =>
      busy.has(whole) || (optional && cells[index]?.unsupported.length) ? id : [],
    ),
  );
}

/**
 * Finds gating cells with nothing to run, and scenarios that no gating cell can host, as a gate must not pass merely
 * because something never ran. Scenarios and cells of a later edition than the subject's are exempt.
 */
function findHoles(cells: Cell[], editions: Plan['editions'], edition: number, spared: Set<string>): string[] {
  const gating = cells.filter((cell) => cell.gating);
  const run = new Set(gating.flatMap(({ scenarios }) => scenarios));
  const neverRun = new Map(
    gating
      .flatMap((cell) =>
        cell.not_applicable.filter(({ scenario }) => editionIn({ editions }, cell, scenario) <= edition),
      )
      .filter(({ scenario }) => !run.has(scenario))
      .map(({ scenario, reason }) => [scenario, reason]),
  );
  const isExempt = (cell: Cell): boolean => cell.edition > edition || spared.has(cell.id);
  return [
    ...gating
      .filter((cell) => cell.scenarios.length === 0 && !cell.explore && (!isExempt(cell) || run.size === 0))
      .map((cell) => `the gating cell ${cell.id} has nothing to run: ${describeGaps(cell)}`),
    ...[...neverRun].map(([scenario, reason]) => `${scenario} applies in no gating cell: it ${reason}`),
  ];
}

/** One run that a plan asks for. */
export interface Slot {
  scenario: string;
  attempt: number;
  /** Its directory's name, and that directory's path within a bundle. */
  id: string;
  path: string;
}

/** The name of a run's directory. */
export function runName(index: number, scenario: string): string {
  return `${String(index + 1).padStart(4, '0')}-${scenario.replace(/[^\w-]+/g, '-').slice(0, 100)}`;
}

/** A cell's runs, in the order of the evidence. Those of a cell that explores are known only from its bundle's manifest. */
export function slotsOf(
  { id: cell, scenarios, attempts, explore }: Cell,
  { explored }: Pick<BundleManifest, 'explored'> = {},
): Slot[] {
  if (explore)
    return (explored?.[cell]?.cases ?? []).map(({ scenario, id }) => ({
      scenario,
      attempt: 1,
      id,
      path: `cells/${cell}/${id}`,
    }));
  return Array.from({ length: attempts * scenarios.length }, (_, index) => {
    const scenario = scenarios[index % scenarios.length] ?? '';
    const id = runName(index, scenario);
    return { scenario, attempt: Math.floor(index / scenarios.length) + 1, id, path: `cells/${cell}/${id}` };
  });
}

/** Names the parts in which two plans differ, for a message. */
export function comparePlans(a: Plan, b: Plan): string[] {
  if (a.digest === b.digest) return [];
  const parts: Record<string, (plan: Plan) => unknown> = {
    qualification: (plan) => [plan.qualification, plan.release, plan.catalogue?.bundled_qualification],
    'candidate or client version': (plan) => plan.subject.package,
    'subject manifest or adapter': (plan) => ({ ...plan.subject, package: null }),
    'Testlab build': (plan) => plan.harness,
    'scenario catalogue': (plan) => [plan.scenarios, plan.catalogue?.scenarios],
    'Kafka pins': (plan) => plan.pins,
    cells: (plan) => plan.cells,
  };
  return Object.entries(parts).flatMap(([name, part]) =>
    digestJson([part(a)]) === digestJson([part(b)]) ? [] : [name],
  );
}
