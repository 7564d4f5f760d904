import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { showPath } from '../catalog/document.ts';
import { chooseEnvironment } from '../catalog/environments.ts';
import { type RunEvidence, readRun, verifyRun } from '../evidence/run.ts';
import { messageOf, UsageError } from '../formats/errors.ts';
import { BROKERS } from '../formats/faults/failover.ts';
import { Soak } from '../formats/soak.ts';
import type { Violation } from '../formats/verdict.ts';
import type { DebugOptions } from '../harness/debug-options.ts';
import { qualifyAdHoc } from '../qualification/ad-hoc.ts';
import type { Bundle } from '../qualification/bundle.ts';
import { chooseViolation, type Shrunk, shrinkSoak } from '../qualification/shrinking.ts';
import { verifyIntact } from '../qualification/verify.ts';
import { shellWord } from '../report/text.ts';
import { generateSoak } from '../soak/generate.ts';
import { installSubject } from '../subject/install.ts';
import { type ResolvedSubject, resolveSubject } from '../subject/resolve.ts';
import { planAndExecute, surveyEnvironment } from './execute.ts';
import { readOptions, type ShrinkOptions, type SoakOptions, taskOf } from './options.ts';
import { chooseSealedSubject, type SubjectChoice } from './subject.ts';

type Shrinking = Omit<z.output<typeof ShrinkOptions>, keyof SubjectChoice>;

/**
 * Generates a soak, runs it, and shrinks it if it failed other than as its subject expects. `onSealed` gets the verdict
 * before shrinking starts. Whatever stops the shrinking, the soak's result stands.
 */
export async function executeSoak(
  options: z.output<typeof SoakOptions> & { debug?: DebugOptions; onSealed?(bundle: Bundle): void },
  subject: ResolvedSubject,
): Promise<{ bundle: Bundle; shrunk: Shrunk | null }> {
  const { seed, operations, duration, driver, kafka, brokers, security, witness } = options;
  const soak = readOptions(Soak, { seed, operations, duration });
  const choice = { driver, kafka, brokers, security };
  const startsKafka = driver !== 'model' && driver !== 'external';
  const largest = chooseEnvironment({ ...choice, brokers: brokers ?? (startsKafka ? BROKERS : 1) });
  const scenario = generateSoak(`seed-${seed}`, soak, subject.subject, await surveyEnvironment(largest, options));
  const bundle = await planAndExecute(qualifyAdHoc([scenario], choice, 1, witness && [witness]), subject, options);
  options.onSealed?.(bundle);

  const [run] = bundle.verdict.cells.flatMap(({ runs }) => runs);
  const violation = run?.status === 'failed' ? chooseViolation(run.violations) : undefined;
  if (!run?.evidence || !violation || violation.known !== undefined || options.shrink === 0 || options.signal?.aborted)
    return { bundle, shrunk: null };
  try {
    const sealed = await readRun(join(bundle.directory, run.evidence));
    return {
      bundle,
      shrunk: await installAndShrink(sealed, violation, subject, `${bundle.directory}.shrunk.yaml`, options),
    };
  } catch (error) {
    const reason = options.signal?.aborted ? 'Shrinking was interrupted.' : `Shrinking failed: ${messageOf(error)}`;
    options.onMessage?.(`${reason} To try again, run: npx testlab shrink ${shellWord(showPath(bundle.directory))}`);
    return { bundle, shrunk: null };
  }
}

/** Shrinks a soak that was sealed earlier, such as a cell's in CI. */
export async function shrinkEvidence(
  directory: string,
  options: z.output<typeof ShrinkOptions>,
): Promise<Shrunk | null> {
  const verified = await verifyIntact(directory);
  const paths =
    'plan' in verified
      ? [...verified.verdicts].flatMap(([path, { status }]) => (status === 'failed' ? path : []))
      : ['.'];
  for (const path of paths.map((each) => join(verified.directory, each))) {
    const run = await verifyRun(path);
    // The trials get today's verdicts, so the violation to look for comes from today's verdict on the soak.
    const { status, violations } = run.rejudged ?? run.verdict;
    const violation = run.scenario.soak && status === 'failed' && chooseViolation(violations);
    if (!violation) continue;
    const subject = await resolveSubject(chooseSealedSubject(run.subject, path, options), taskOf(options));
    return installAndShrink(run, violation, subject, 'shrunk.yaml', options);
  }
  throw new UsageError(`${directory} holds no soak that failed, other than by a leak, which only a long run shows.`);
}

async function installAndShrink(
  soak: RunEvidence,
  violation: Violation,
  subject: ResolvedSubject,
  defaultFile: string,
  options: Shrinking,
): Promise<Shrunk | null> {
  const task = taskOf(options);
  const { shrink: budget, out: file = defaultFile, jobs, bootstrap } = options;
  if (existsSync(file)) throw new UsageError(`${file} exists already. Name another file with --out.`);
  task.progress(`Shrinking the soak for ${violation.contract}, for up to ${Math.round(budget / 1000)} s`);
  const installed = await installSubject(subject, task);
  const shrunk = await shrinkSoak({ soak, violation, installed, budget, file, jobs, bootstrap }, task);
  // A search that was interrupted doesn't show that there is no shorter scenario.
  if (!shrunk) task.signal.throwIfAborted();
  return shrunk ?? null;
}
