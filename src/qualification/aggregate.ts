import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { QualificationSpec } from '../catalog/qualifications.ts';
import { DIGESTS, newEvidenceId } from '../evidence/seal.ts';
import { InvalidError, messageOf, UsageError } from '../formats/errors.ts';
import type { BundleManifest, BundleVerdict, Origin } from '../formats/evidence.ts';
import type { Plan } from '../formats/qualification.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import { Assembly } from './assembly.ts';
import { attemptOf, type Bundle, cellOf, DEFAULT_EVIDENCE, sealBundle } from './bundle.ts';
import { hasUnexcusedFailure } from './excuses.ts';
import { chooseAttempt, concludeBundle } from './gate.ts';
import { makePlan } from './plan.ts';
import { collect, describeOtherPlan, ReadCache, verifyBundle } from './verify.ts';

/** A shard whose cell and attempt are known without reading it, for example from an artifact's name. */
export interface Delivery {
  name: string;
  cell: string;
  attempt: number;
  /** Where it is, or why it didn't arrive. */
  directory: string | Error;
}

export interface Aggregation {
  qualification: QualificationSpec;
  /** A path is of a shard, or of a directory of shards. */
  shards: (string | Delivery)[];
  /** The plan and the CI run that every shard must have. By default they are those of most of the shards. */
  expected?: { plan: Plan; origin: Source };
  evidence?: string;
  /** Aborting it ends the work with its reason, and leaves nothing behind. */
  signal?: AbortSignal;
  /**
   * Called for each non-gating shard that is refused, whose cell then counts as missing, and when attempts disagree.
   */
  warn(message: string): void;
}

const SHARD_PARTS = ['cells', 'manifest.json', 'plan.json', DIGESTS];

type Source = Pick<Origin, 'run' | 'commit'> | null;
/** `place` is the shard's name in messages. */
type Shard = Bundle & { place: string };
type Aggregate = Bundle & { counted: Bundle[] };

export class RefusedShardsError extends InvalidError {
  /** For each cell that has no problem, the shard that would have counted. */
  readonly counted: Bundle[];

  constructor(problems: string[], counted: Bundle[]) {
    super(['The shards are refused:', ...problems].join('\n  '));
    this.counted = counted;
  }
}

/** Joins one shard for each cell into complete evidence. Whatever is wrong with any of them is in one RefusedShardsError. */
export async function aggregate(aggregation: Aggregation): Promise<Aggregate> {
  const id = newEvidenceId(aggregation.qualification.id ?? '');
  const assembly = new Assembly(resolve(aggregation.evidence ?? DEFAULT_EVIDENCE, id));
  try {
    return await joinShards(aggregation, id, assembly);
  } finally {
    await assembly.discard();
  }
}

async function joinShards(aggregation: Aggregation, id: string, assembly: Assembly): Promise<Aggregate> {
  const { qualification, expected, signal, warn } = aggregation;
  const began = Date.now();
  const problems = new Map<string, string[]>();
  const problemsOf = (cell: string): string[] => {
    const own = problems.get(cell) ?? [];
    problems.set(cell, own);
    return own;
  };
  const isGating = (cell: string): boolean => qualification.cells.find(({ id }) => id === cell)?.gating ?? true;

  const shards: Shard[] = [];
  const cache = new ReadCache();
  for (const { found, cell, place } of await listShards(aggregation.shards)) {
    signal?.throwIfAborted();
    const shard = await collect(problemsOf(cell), place, () =>
      typeof found === 'string' ? readShard(found, aggregation, cache) : readDelivery(found, aggregation, cache),
    );
    if (!shard) continue;
    shards.push({ ...shard, place });
    await assembly.copyEarly(shard);
  }

  const reference = mostCommon(shards.filter((shard) => isGating(cellOf(shard))));
  const plan = expected?.plan ?? (reference && replan(qualification, reference.plan));
  const source = expected?.origin ?? reference?.manifest.origin;
  const chosen: Bundle[] = [];
  for (const { id, gating } of qualification.cells) {
    const own = shards.filter((shard) => cellOf(shard) === id).sort((a, b) => attemptOf(a) - attemptOf(b));
    problemsOf(id).push(
      ...own.flatMap((shard, index) =>
        findMismatches(shard, own[index - 1], source, plan).map((text) => `${shard.place}: ${text}`),
      ),
    );
    if (own.length === 0 && gating && problemsOf(id).length === 0) problemsOf(id).push('its shard is missing');
    const counted = chooseAttempt(own);
    if (!counted || problemsOf(id).length > 0) continue;
    chosen.push(counted);
    if (!hasUnexcusedFailure(counted.verdict)) continue;
    for (const other of own.filter((each) => !hasUnexcusedFailure(each.verdict)))
      warn(
        `cell ${id}: attempt ${attemptOf(other)} is ${other.verdict.status}, but attempt ${attemptOf(counted)} counts, as no re-run erases a failure`,
      );
  }

  const lines = (gating: boolean): string[] =>
    [...problems]
      .filter(([cell]) => isGating(cell) === gating)
      .flatMap(([cell, texts]) => texts.map((text) => (cell ? `cell ${cell}: ${text}` : text)));
  for (const line of lines(false)) warn(line);
  if (lines(true).length > 0 || !plan || !reference) throw new RefusedShardsError(lines(true), chosen);

  const superseded = shards.filter((shard) => problemsOf(cellOf(shard)).length === 0 && !chosen.includes(shard));
  const partial = await assembly.complete(chosen, superseded, reference);
  signal?.throwIfAborted();
  const manifest: BundleManifest = {
    schema: EVIDENCE_VERSION,
    kind: 'qualification',
    id,
    qualification: plan.qualification,
    cells: chosen.map(cellOf),
    not_run: notRunOf(chosen),
    explored: exploredOf(chosen),
    origin: reference.manifest.origin && { ...reference.manifest.origin, attempt: Math.max(...shards.map(attemptOf)) },
    candidate: reference.manifest.candidate,
    started: new Date(began).toISOString(),
    duration: Date.now() - began,
  };
  return { ...(await sealBundle(partial, plan, manifest, verdictsOf(chosen), superseded)), counted: chosen };
}

/**
 * Concludes some of a plan's shards, for display only. If `kind` is `qualification`, the other cells are listed as
 * missing.
 */
export function concludeShards(plan: Plan, shards: Bundle[], kind: BundleManifest['kind']): BundleVerdict {
  return concludeBundle(
    plan,
    { kind, cells: shards.map(cellOf), not_run: notRunOf(shards), explored: exploredOf(shards) },
    verdictsOf(shards),
  );
}

const verdictsOf = (shards: Bundle[]): Bundle['verdicts'] => new Map(shards.flatMap(({ verdicts }) => [...verdicts]));
const notRunOf = (shards: Bundle[]): BundleManifest['not_run'] =>
  Object.fromEntries(shards.flatMap(({ manifest }) => Object.entries(manifest.not_run)));

function exploredOf(shards: Bundle[]): BundleManifest['explored'] {
  const entries = shards.flatMap(({ manifest }) => Object.entries(manifest.explored ?? {}));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Each shard, with its cell and what a message calls it. */
async function listShards(
  given: Aggregation['shards'],
): Promise<{ found: string | Delivery; cell: string; place: string }[]> {
  const listed = [];
  for (const found of (await Promise.all(given.map(findShards))).flat()) {
    const [cell, place] = typeof found === 'string' ? [await claimedCell(found), found] : [found.cell, found.name];
    listed.push({ found, cell, place });
  }
  return listed;
}

/** Expands a folder of shards into its shards. A path that holds any of a shard's own files is taken to be a shard. */
async function findShards(path: string | Delivery): Promise<(string | Delivery)[]> {
  if (typeof path !== 'string') return [path];
  if (SHARD_PARTS.some((part) => existsSync(join(path, part)))) return [path];
  const folders = await listFolders(path);
  return folders.length > 0 ? folders.map((name) => join(path, name)) : [path];
}

/** Lists the subfolders, without the hidden ones and those that an archiver leaves behind. */
async function listFolders(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => !entry.isFile() && !entry.name.startsWith('.') && entry.name !== '__MACOSX')
    .map(({ name }) => name)
    .sort();
}

/**
 * Returns the cell that an unverified shard claims to be of. It is used only in messages, as a damaged shard is never
 * counted.
 */
async function claimedCell(directory: string): Promise<string> {
  const [folder] = await listFolders(join(directory, 'cells'));
  const manifest = await readFile(join(directory, 'manifest.json'), 'utf8').catch(() => '');
  return folder ?? /"cells": \[\s*"([\w.-]+)"/.exec(manifest)?.[1] ?? '';
}

/**
 * Reads a delivered shard. Any error becomes a problem of that shard's cell, so that a non-gating cell can't close the
 * gate.
 */
async function readDelivery(
  { cell, attempt, directory }: Delivery,
  aggregation: Aggregation,
  cache: ReadCache,
): Promise<Bundle> {
  if (typeof directory !== 'string') throw new InvalidError(directory.message);
  const shard = await readShard(directory, aggregation, cache).catch((error) => {
    throw new InvalidError(messageOf(error));
  });
  if (cellOf(shard) === cell && attemptOf(shard) === attempt) return shard;
  throw new InvalidError(`it holds attempt ${attemptOf(shard)} of the cell ${cellOf(shard)}`);
}

async function readShard(
  directory: string,
  { qualification, expected }: Aggregation,
  cache: ReadCache,
): Promise<Bundle> {
  if (!existsSync(join(directory, '.'))) throw new InvalidError('there is no such directory');
  const shard = await verifyBundle(directory, expected?.plan, cache);
  if (shard.manifest.kind !== 'shard') throw new InvalidError('it is no shard: make one with `qualify --cell`');
  if (shard.rejudged) throw new InvalidError('another release of Testlab sealed it');
  if (!qualification.cells.some(({ id }) => id === cellOf(shard)))
    throw new InvalidError('the qualification has no such cell');
  return shard;
}

/** Returns a shard with the plan that most shards have, so that errors name the shard that differs. */
function mostCommon(shards: Bundle[]): Bundle | undefined {
  const count = (shard: Bundle): number => shards.filter(({ plan }) => plan.digest === shard.plan.digest).length;
  return shards.reduce<Bundle | undefined>(
    (best, shard) => (best && count(best) >= count(shard) ? best : shard),
    undefined,
  );
}

/** The plan that the given qualification and this catalogue make for the shards' subject. */
function replan(qualification: QualificationSpec, { subject }: Plan): Plan {
  try {
    return makePlan(qualification, subject);
  } catch (error) {
    throw error instanceof UsageError
      ? new InvalidError(`The shards' subject doesn't fit the qualification: ${error.message}`)
      : error;
  }
}

function findMismatches(
  shard: Shard,
  earlier: Shard | undefined,
  source: Source | undefined,
  plan: Plan | undefined,
): string[] {
  const describe = (origin: Source): string => `CI run ${origin?.run ?? 'none'} at ${origin?.commit ?? 'no commit'}`;
  const { origin } = shard.manifest;
  return [
    ...(plan && shard.plan.digest !== plan.digest ? [describeOtherPlan(shard.plan, plan)] : []),
    ...(source !== undefined && describe(origin) !== describe(source)
      ? [`it is from ${describe(origin)}, not from ${describe(source)}`]
      : []),
    ...(earlier && attemptOf(earlier) === attemptOf(shard)
      ? [`it is repeated: ${earlier.place} is of the same cell`]
      : []),
  ];
}
