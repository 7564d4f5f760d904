import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Capability } from '../formats/capabilities.ts';
import { type Environment, environmentId, withWire } from '../formats/environment.ts';
import { EXPLORE_FAMILY } from '../formats/exploration.ts';
import type { Problem } from '../formats/issues.ts';
import { groupBy } from '../formats/lists.ts';
import { type Cell, type CellFields, MAX_CELLS, Qualification } from '../formats/qualification.ts';
import type { Scenario } from '../formats/scenario.ts';
import { SOAK_FAMILY, type Soak } from '../formats/soak.ts';
import { bundledNames, findManifest, MANIFEST_EXTENSION } from './bundled.ts';
import { nameWithSettings } from './cell-names.ts';
import { mapAll, Source } from './document.ts';
import { chooseEnvironment } from './environments.ts';
import { needsOf, whyNotHosted } from './needs.ts';
import { loadPack } from './packs.ts';

/** A cell before a subject is known. A soak's scenario depends on the subject, so until then it has none. */
export type CellSpec = Omit<Cell, 'scenarios' | 'unsupported' | 'not_applicable'> & {
  scenarios: Scenario[];
  soak?: Soak & { name: string };
  optional?: boolean;
  requires?: Capability[];
  /** The ID of the cell as it was written, which all of its parts share. */
  whole?: string;
};

export interface QualificationSpec {
  /** This is null for a plain `run`, which has no qualification. */
  id: string | null;
  /** Whether it is one of the bundled ones, and whether passing it may count as the evidence for a release. */
  isBundled: boolean;
  release: boolean;
  requires: Capability[];
  cells: CellSpec[];
}

/** What a cell that explores needs beyond its budget, to start its cluster and to seal its evidence. */
const TIME_TO_EXPLORE_IN = 10 * 60_000;

type WrittenCell = { fields: CellFields; path: Problem['path'] };

export function loadQualification(reference: string): QualificationSpec {
  const file = findManifest('qualification', reference);
  const source = new Source(file);
  const {
    id = nameOf(file),
    release,
    requires,
    defaults,
    matrix,
    cells: listed,
  } = source.parseManifest('qualification', Qualification);
  const written = [
    ...expandMatrix(matrix, source),
    ...listed.map((fields, index) => ({ fields, path: ['cells', index] })),
  ];
  if (written.length > MAX_CELLS) throw tooMany(source);

  const packs = new Map<string, Scenario[]>();
  const ids = new Set<string>();
  const cells = mapAll(written, ({ fields, path }): CellSpec[] => {
    const {
      id: given,
      pack = 'core',
      witnesses = [],
      attempts = 1,
      gating = true,
      optional,
      requires: needed,
      parts = 1,
      edition = 1,
      budget = null,
      soak,
      explore,
      env,
      options,
      style,
      ...choice
    } = { ...defaults, ...fields };
    const environment = source.at(path, () => chooseEnvironment(choice));
    if (soak && 'pack' in fields) throw source.error([{ path, message: 'a cell has a `pack` or a `soak`, not both' }]);
    if (explore && (soak || 'pack' in fields || 'parts' in fields || attempts > 1))
      throw source.error([
        { path, message: 'a cell with `explore` has no `pack`, `soak`, `attempts` or `parts` beside it' },
      ]);
    if (explore && budget !== null && budget <= explore.budget)
      throw source.error([{ path, message: "the cell's `budget` must be longer than that of its `explore`" }]);
    if (!soak && !explore && !packs.has(pack))
      packs.set(
        pack,
        source.at([...('pack' in fields ? path : ['defaults']), 'pack'], () => loadPack(pack, dirname(file))),
      );
    const scenarios = soak ? [] : (packs.get(pack) ?? []);
    const settings = { ...(env && { env }), ...(options && { options }), ...(style && { style }) };
    const workload = soak ? `${SOAK_FAMILY}-${soak.seed}` : explore ? EXPLORE_FAMILY : nameOf(pack);
    const id = given ?? nameWithSettings(`${environmentId(environment)}-${workload}`, settings);
    if (soak && parts > 1) throw source.error([{ path, message: 'a soak is one run, and has no `parts`' }]);
    const cell = {
      environment,
      ...settings,
      witnesses: withWire(witnesses),
      attempts,
      gating,
      optional,
      requires: needed,
      edition,
      budget: budget ?? (explore ? explore.budget + TIME_TO_EXPLORE_IN : null),
    };
    const shares = explore ? Array.from({ length: explore.parts }, () => []) : deal(scenarios, parts, environment);
    return shares.map((share, index) => {
      // The first part keeps the cell's ID, so that dealing a cell out takes no ID away.
      const own = index === 0 ? id : `${id}-part-${index + 1}`;
      // Some file systems ignore case, and a cell's ID names a directory.
      if (ids.has(own.toLowerCase()))
        throw source.error([{ path, message: `another cell has the ID "${own}": give one an \`id\`` }]);
      ids.add(own.toLowerCase());
      return {
        id: own,
        whole: id,
        ...cell,
        scenarios: share,
        ...(soak && { soak: { ...soak, name: id } }),
        ...(explore && { explore: { ...explore, part: index + 1 } }),
      };
    });
  }).flat();
  if (cells.length > MAX_CELLS) throw tooMany(source);
  if (!cells.some(({ gating }) => gating))
    throw source.error([{ path: ['cells'], message: 'a qualification needs at least one gating cell' }]);
  const isBundled = bundledNames('qualification').some((name) => findManifest('qualification', name) === file);
  return { id, isBundled, release, requires, cells };
}

/** Deals scenarios out in turn. Those that the environment can't host take no time, and stay with the first part. */
function deal(scenarios: Scenario[], parts: number, environment: Environment): Scenario[][] {
  if (parts === 1) return [scenarios];
  let hosted = 0;
  const shares = groupBy(scenarios, (scenario) =>
    whyNotHosted(needsOf(scenario), environment) ? 0 : hosted++ % parts,
  );
  return [...shares.values()];
}

function nameOf(path: string): string {
  return basename(path)
    .replace(MANIFEST_EXTENSION, '')
    .replace(/[^\w.-]+/g, '_');
}

function tooMany(source: Source): Error {
  return source.error([{ path: ['matrix'], message: `a qualification is limited to ${MAX_CELLS} cells` }]);
}

/** As in GitHub Actions: `include` extends each combination that it doesn't contradict, or else is a cell of its own. */
function expandMatrix(matrix: Qualification['matrix'], source: Source): WrittenCell[] {
  const { include = [], exclude = [], ...axes } = matrix ?? {};
  let combinations: CellFields[] = Object.keys(axes).length > 0 ? [{}] : [];
  for (const [axis, values] of Object.entries(axes)) {
    if (values.length === 0)
      throw source.error([{ path: ['matrix', axis], message: 'an axis needs at least one value' }]);
    if (combinations.length * values.length > 100 * MAX_CELLS) throw tooMany(source);
    combinations = combinations.flatMap((fields) => values.map((value) => ({ ...fields, [axis]: value })));
  }
  const agrees = (fields: CellFields, entry: CellFields, keys: string[]): boolean =>
    keys.every((key) => isDeepStrictEqual(fields[key as keyof CellFields], entry[key as keyof CellFields]));
  const idle = exclude.findIndex((entry) => !combinations.some((fields) => agrees(fields, entry, Object.keys(entry))));
  if (idle >= 0)
    throw source.error([{ path: ['matrix', 'exclude', idle], message: 'matches no combination of the axes' }]);

  const kept = combinations.filter((fields) => !exclude.some((entry) => agrees(fields, entry, Object.keys(entry))));
  const added = include.flatMap((entry, index): WrittenCell[] => {
    const extended = kept.filter((fields) =>
      agrees(
        fields,
        entry,
        Object.keys(entry).filter((key) => key in axes),
      ),
    );
    for (const fields of extended) Object.assign(fields, entry);
    return extended.length > 0 ? [] : [{ fields: entry, path: ['matrix', 'include', index] }];
  });
  return [...kept.map((fields) => ({ fields, path: ['matrix'] })), ...added];
}
