import { existsSync } from 'node:fs';
import { cp, readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { QualificationSpec } from '../catalog/qualifications.ts';
import { beginEvidence, DIGESTS, newEvidenceId } from '../evidence/seal.ts';
import { InvalidError, UsageError } from '../formats/errors.ts';
import type { BundleManifest } from '../formats/evidence.ts';
import type { Plan } from '../formats/qualification.ts';
import { type Bundle, DEFAULT_EVIDENCE, sealBundle } from './bundle.ts';
import { comparePlans, makePlan } from './plan.ts';
import { collect, verifyBundle } from './verify.ts';

export interface Aggregation {
  qualification: QualificationSpec;
  /** Each is a shard, or a directory of shards. */
  shards: string[];
  evidence?: string;
  /** Told of each non-gating shard that was refused, whose cell then counts as missing. */
  warn(message: string): void;
}

/** Joins one shard for each cell into complete evidence. Whatever is wrong with any of them is in one InvalidError. */
export async function aggregate({
  qualification,
  shards: given,
  evidence = DEFAULT_EVIDENCE,
  warn,
}: Aggregation): Promise<Bundle> {
  const began = Date.now();
  const problems = new Map<string, string[]>();
  const problemsOf = (cell: string): string[] => problems.set(cell, problems.get(cell) ?? []).get(cell) ?? [];
  const isGating = (cell: string): boolean => qualification.cells.find(({ id }) => id === cell)?.gating ?? true;

  const shards: Bundle[] = [];
  for (const directory of (await Promise.all(given.map(findShards))).flat()) {
    const cell = await claimedCell(directory);
    const shard = await collect(problemsOf(cell), directory, () => readShard(directory, qualification));
    if (shard) shards.push(shard);
  }

  const reference = mostCommon(shards.filter((shard) => isGating(cellOf(shard))));
  const plan = reference && replan(qualification, reference.plan);
  const chosen: Bundle[] = [];
  for (const { id, gating } of qualification.cells) {
    const own = shards.filter((shard) => cellOf(shard) === id).sort((a, b) => attemptOf(a) - attemptOf(b));
    problemsOf(id).push(
      ...own.flatMap((shard, index) =>
        findMismatches(shard, own[index - 1], reference, plan).map((text) => `${shard.directory}: ${text}`),
      ),
    );
    if (own.length === 0 && gating && problemsOf(id).length === 0) problemsOf(id).push('its shard is missing');
    // A re-run mends only what never had a result: it can't erase a failure.
    const counted =
      own.find(
        ({ verdict }) =>
          verdict.status !== 'invalid' || verdict.cells[0]?.runs.some(({ status }) => status === 'failed'),
      ) ?? own.at(-1);
    if (counted && problemsOf(id).length === 0) chosen.push(counted);
  }

  const lines = (gating: boolean): string[] =>
    [...problems]
      .filter(([cell]) => isGating(cell) === gating)
      .flatMap(([cell, texts]) => texts.map((text) => (cell ? `cell ${cell}: ${text}` : text)));
  for (const line of lines(false)) warn(line);
  if (lines(true).length > 0 || !plan || !reference)
    throw new InvalidError(['The shards are refused:', ...lines(true)].join('\n  '));

  const id = newEvidenceId(plan.qualification ?? '');
  const partial = await beginEvidence(resolve(evidence, id));
  for (const shard of shards.filter((each) => problemsOf(cellOf(each)).length === 0))
    await copyShard(shard, partial, chosen.includes(shard));
  await copyIfPresent(join(reference.directory, 'subject'), join(partial, 'subject'));
  const manifest: BundleManifest = {
    schema: 1,
    kind: 'qualification',
    id,
    qualification: plan.qualification,
    cells: chosen.map(cellOf),
    not_run: Object.assign({}, ...chosen.map((shard) => shard.manifest.not_run)),
    origin: reference.manifest.origin && { ...reference.manifest.origin, attempt: Math.max(...shards.map(attemptOf)) },
    started: new Date(began).toISOString(),
    duration: Date.now() - began,
  };
  return sealBundle(partial, plan, manifest, new Map(chosen.flatMap(({ verdicts }) => [...verdicts])));
}

const cellOf = ({ manifest }: Bundle): string => manifest.cells[0] ?? '';
const attemptOf = ({ manifest }: Bundle): number => manifest.origin?.attempt ?? 1;

async function findShards(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
  const isFolderOfShards =
    entries.length > 0 && entries.every((entry) => entry.isDirectory() && entry.name !== 'cells');
  return isFolderOfShards ? entries.map(({ name }) => join(path, name)).sort() : [path];
}

/** The cell that a shard says it is of, trusted only for naming it: a damaged shard is never counted. */
async function claimedCell(directory: string): Promise<string> {
  const [folder] = await readdir(join(directory, 'cells')).catch(() => []);
  const manifest = await readFile(join(directory, 'manifest.json'), 'utf8').catch(() => '');
  return folder ?? /"cells": \[\s*"([\w.-]+)"/.exec(manifest)?.[1] ?? '';
}

async function readShard(directory: string, qualification: QualificationSpec): Promise<Bundle> {
  if (!existsSync(join(directory, '.'))) throw new InvalidError('there is no such directory');
  const shard = await verifyBundle(directory);
  if (shard.manifest.kind !== 'shard') throw new InvalidError('it is no shard: make one with `qualify --cell`');
  if (shard.rejudged) throw new InvalidError('another revision of the verifier judged it');
  if (!qualification.cells.some(({ id }) => id === cellOf(shard)))
    throw new InvalidError('the qualification has no such cell');
  return shard;
}

/** The shard whose plan most shards have, so that the odd one out is the one that gets named. */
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
  shard: Bundle,
  earlier: Bundle | undefined,
  reference: Bundle | undefined,
  plan: Plan | undefined,
): string[] {
  const differences = plan ? comparePlans(shard.plan, plan) : [];
  const source = (bundle: Bundle | undefined): string =>
    `CI run ${bundle?.manifest.origin?.run ?? 'none'} at ${bundle?.manifest.origin?.commit ?? 'no commit'}`;
  return [
    ...(differences.length > 0 ? [`it is of another plan, which differs in its ${differences.join(', ')}`] : []),
    ...(reference && source(shard) !== source(reference)
      ? [`it is from ${source(shard)}, and the others from ${source(reference)}`]
      : []),
    ...(earlier && attemptOf(earlier) === attemptOf(shard)
      ? [`it is repeated: ${earlier.directory} is of the same cell`]
      : []),
  ];
}

async function copyShard(shard: Bundle, partial: string, counts: boolean): Promise<void> {
  const cell = cellOf(shard);
  if (!counts)
    return cp(shard.directory, join(partial, 'superseded', `${cell}--attempt-${attemptOf(shard)}`), {
      recursive: true,
    });
  await copyIfPresent(join(shard.directory, 'cells', cell), join(partial, 'cells', cell));
  for (const file of ['manifest.json', DIGESTS])
    await cp(join(shard.directory, file), join(partial, 'shards', cell, file));
}

async function copyIfPresent(from: string, to: string): Promise<void> {
  if (existsSync(from)) await cp(from, to, { recursive: true });
}
