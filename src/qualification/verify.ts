import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { readJson } from '../evidence/read.ts';
import { type RunEvidence, readRunFiles, verifyRun } from '../evidence/run.ts';
import { checkSeal, compareSeal, DIGESTS, digestEvidence } from '../evidence/seal.ts';
import { conclusionAsKept, readSealed, type Sealed } from '../evidence/versions.ts';
import { withSettings } from '../formats/cell-settings.ts';
import { InvalidError, UsageError } from '../formats/errors.ts';
import { BundleManifest, BundleVerdict } from '../formats/evidence.ts';
import { type Cell, Plan } from '../formats/qualification.ts';
import type { Subject } from '../formats/subject.ts';
import type { Verdict } from '../formats/verdict.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import { digestJson } from '../system/digest.ts';
import { REVISION } from '../verifier/judge.ts';
import type { Bundle } from './bundle.ts';
import { concludeBundle } from './gate.ts';
import { comparePlans, digestPlan, type Slot, slotsOf } from './plan.ts';

/** `rejudged` is today's verdict on evidence that another revision of the verifier sealed, or that is of an older version. */
export type VerifiedBundle = Bundle & { rejudged?: BundleVerdict };
export type VerifiedRun = RunEvidence & { directory: string; digest: string; rejudged?: Verdict };

/**
 * Caches what is parsed or computed from a file, by the file's digest, as runs and shards have many files in common.
 */
export class ReadCache {
  private readonly values = new Map<string, unknown>();

  of<T>(key: string, make: () => T): T {
    if (!this.values.has(key)) this.values.set(key, make());
    return this.values.get(key) as T;
  }
}

/** Checks the seal of a run or a bundle, and judges every run again. All that is wrong is in one InvalidError. */
export async function verifyEvidence(path: string): Promise<VerifiedBundle | VerifiedRun> {
  const directory = resolve(path);
  if (!existsSync(directory)) throw new UsageError(`${path} does not exist`);
  const names = await readdir(directory).catch(() => Promise.reject(new UsageError(`${path} is not a directory`)));
  const inner = names.findLast((name) => existsSync(join(directory, name, DIGESTS)));
  if (inner && !names.includes('manifest.json'))
    throw new UsageError(
      `${path} holds evidence, but isn't any itself. Name a directory in it, such as ${join(path, inner)}`,
    );
  const digests = await checkSeal(directory);
  const { kind } = await readJson(directory, 'manifest.json', z.looseObject({ kind: z.string() }));
  if (kind !== 'run') return (await verifyContents(directory, digests, new ReadCache())).bundle;
  return { ...(await verifyRun(directory)), directory, digest: await digestEvidence(directory) };
}

/** The same, with an error that says which directory is not intact. */
export function verifyIntact(path: string): Promise<VerifiedBundle | VerifiedRun> {
  return verifyEvidence(path).catch((error) => {
    if (!(error instanceof InvalidError)) throw error;
    throw new InvalidError(`${path} is not intact:\n${error.message.replace(/^/gm, '  ')}`);
  });
}

/**
 * Verifies a bundle. If `expected` is given, a bundle with another plan is refused before any of its runs is judged.
 */
export async function verifyBundle(
  directory: string,
  expected?: Plan,
  cache = new ReadCache(),
): Promise<VerifiedBundle> {
  return (await verifyContents(directory, await checkSeal(directory), cache, expected)).bundle;
}

async function readPlan(directory: string): Promise<Sealed<Plan>> {
  const plan = await readSealed(directory, 'plan.json', Plan);
  if (plan.value.digest !== digestPlan(plan.stored)) throw new InvalidError("plan.json doesn't match its own digest");
  return plan;
}

/** A bundle, and today's verdict on each of its runs. */
type Verified = { bundle: VerifiedBundle; today: Map<string, Verdict> };

async function verifyContents(
  directory: string,
  digests: Record<string, string>,
  cache: ReadCache,
  expected?: Plan,
): Promise<Verified> {
  const { value: manifest } = await readSealed(directory, 'manifest.json', BundleManifest);
  const { value: plan, stored } = await cache.of(`plan.json ${digests['plan.json']}`, () => readPlan(directory));
  if (expected && plan.digest !== expected.digest) throw new InvalidError(describeOtherPlan(plan, expected));
  const { value: verdict, version } = await readSealed(directory, 'verdict.json', BundleVerdict);
  const problems = checkShape(manifest, plan);
  const runs = groupByRun(digests);
  const sealed = new Map<string, Verdict>();
  const today = new Map<string, Verdict>();

  for (const cell of plan.cells.filter(({ id }) => manifest.cells.includes(id))) {
    for (const slot of slotsOf(cell, manifest)) {
      const files = runs.get(slot.path);
      runs.delete(slot.path);
      if (!files && manifest.not_run[slot.path] === undefined)
        problems.push(`attempt ${slot.attempt} of ${slot.scenario} is missing (${slot.path})`);
      if (!files) continue;
      await collect(problems, slot.path, async () => {
        const folder = join(directory, slot.path);
        await compareSeal(folder, files, digests[`${slot.path}/${DIGESTS}`]);
        const read = await readRunFiles(folder, (_folder, file, schema) =>
          cache.of(`${file} ${files[file]}`, () => readSealed(folder, file, schema)),
        );
        const run = await verifyRun(folder, read);
        checkBelongs(run, slot, cell, plan, {
          scenario: cache.of(`digest ${files['scenario.json']}`, () => digestJson(read.scenario.stored)),
          subject: cache.of(`digest ${files['subject.json']}`, () => digestJson(read.subject.stored)),
          planned: cache.of(`subject ${plan.digest} ${cell.id}`, () =>
            digestJson(withSettings(stored.subject as Subject, cell)),
          ),
        });
        if (run.verdict.revision !== verdict.revision || read.verdict.version !== version)
          throw new InvalidError('its verdict is of another revision than the rest');
        sealed.set(slot.path, run.verdict);
        today.set(slot.path, run.rejudged ?? run.verdict);
      });
    }
  }
  problems.push(...[...runs.keys()].map((path) => `${path} is no run of the plan`));
  const superseded: Verified[] = [];
  for (const path of new Set(Object.keys(digests).flatMap((file) => /^superseded\/[^/]+/.exec(file) ?? []))) {
    const folder = join(directory, path);
    await collect(problems, path, async () =>
      superseded.push(await verifyContents(folder, await checkSeal(folder), cache, plan)),
    );
  }
  if (problems.length > 0) throw new InvalidError(problems.join('\n'));

  const recomputed = conclusionAsKept(version, manifest, plan, (withSuperseded) =>
    concludeBundle(plan, manifest, sealed, withSuperseded ? superseded.map(({ bundle }) => bundle) : []),
  );
  if (!isDeepStrictEqual(comparablePart({ ...recomputed, revision: verdict.revision }), comparablePart(verdict)))
    throw new InvalidError("verdict.json is not what its runs' verdicts give");
  const others = superseded.map(({ bundle, today: verdicts }) => ({ manifest: bundle.manifest, verdicts }));
  const isCurrent = verdict.revision === REVISION && version === EVIDENCE_VERSION;
  const rejudged = isCurrent ? undefined : concludeBundle(plan, manifest, today, others);
  const digest = await digestEvidence(directory);
  // These cells equal the ones that were read, and share their parts with the plan and the runs' verdicts. That saves memory.
  const shared = { ...verdict, cells: recomputed.cells };
  return { bundle: { directory, digest, manifest, plan, verdict: shared, verdicts: sealed, rejudged }, today };
}

/** Returns a bundle's verdict with its explaining sentences replaced by their counts, as their wording may change. */
function comparablePart({ not_eligible, outdated_known_failures, ...rest }: BundleVerdict): object {
  return { ...rest, reasons: not_eligible.length, outdated: outdated_known_failures.length };
}

/** Adds each line of an InvalidError to `problems`, under the place where it arose. */
export async function collect<T>(problems: string[], place: string, check: () => Promise<T>): Promise<T | undefined> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof InvalidError)) throw error;
    problems.push(...error.message.split('\n').map((line) => `${place}: ${line}`));
    return undefined;
  }
}

function checkShape({ kind, cells, qualification }: BundleManifest, plan: Plan): string[] {
  const name = kind === 'shard' ? `${plan.qualification}--${cells.join()}` : plan.qualification;
  const fits = qualification === name && (kind === 'runs') === (plan.qualification === null) && cells.length > 0;
  const holdsAll = kind !== 'runs' || cells.length === plan.cells.length;
  const isPlanned = cells.every((id) => plan.cells.some((cell) => cell.id === id));
  return fits && holdsAll && isPlanned ? [] : ["manifest.json doesn't match plan.json"];
}

export function describeOtherPlan(found: Plan, expected: Plan): string {
  return `it is of another plan, which differs in its ${comparePlans(found, expected).join(', ')}`;
}

function groupByRun(digests: Record<string, string>): Map<string, Record<string, string>> {
  const runs = new Map<string, Record<string, string>>();
  for (const [file, digest] of Object.entries(digests)) {
    const [, path, inner = ''] = /^(cells\/[^/]+\/?[^/]*)\/?(.*)$/s.exec(file) ?? [];
    if (path === undefined) continue;
    const files = runs.get(path) ?? {};
    runs.set(path, files);
    if (inner !== DIGESTS) files[inner] = digest;
  }
  return runs;
}

function checkBelongs(
  { manifest, scenario, environment }: RunEvidence,
  slot: Slot,
  cell: Cell,
  plan: Plan,
  digests: Record<'scenario' | 'subject' | 'planned', string>,
): void {
  // An explored case that moves a role has three brokers, however many its cell has.
  const planned = { ...cell.environment, ...(cell.explore && { brokers: environment.brokers }) };
  const agreements = {
    plan: manifest.plan === plan.digest,
    attempt: manifest.id === slot.id && manifest.attempt === slot.attempt,
    scenario: cell.explore ? scenario.id === slot.scenario : digests.scenario === plan.scenarios[slot.scenario],
    subject: digests.subject === digests.planned,
    environment: isDeepStrictEqual(environment, planned) && isDeepStrictEqual(manifest.witnesses, cell.witnesses),
  };
  const foreign = Object.entries(agreements).flatMap(([part, agrees]) => (agrees ? [] : [part]));
  if (foreign.length > 0) throw new InvalidError(`it is of another ${foreign.join(' and ')} than the plan has there`);
}
