import type { EnvironmentChoice } from '../catalog/environments.ts';
import type { QualificationSpec } from '../catalog/qualifications.ts';
import type { SubjectSpec } from '../catalog/subjects.ts';
import { findLatestIn } from '../evidence/latest.ts';
import type { WitnessName } from '../formats/environment.ts';
import { UsageError } from '../formats/errors.ts';
import type { DebugOptions } from '../harness/debug-options.ts';
import { planAndExecute } from '../library/execute.ts';
import type { ExecutionOptions } from '../library/options.ts';
import { type Bundle, DEFAULT_EVIDENCE } from '../qualification/bundle.ts';
import { type ResolvedSubject, resolveSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { type DebugFlags, Debugging } from './debugging.ts';
import { newTask, printBundle } from './output.ts';
import { ProgressView } from './progress.ts';
import { tell } from './terminal.ts';

/** The flags of every command that runs scenarios. */
export type Flags = Omit<ExecutionOptions, 'signal' | 'onMessage' | 'onRun'> &
  DebugFlags & { cell?: string; bail?: boolean; json?: boolean };

export type RunFlags = Flags & EnvironmentChoice & { pack?: string[]; repeat?: number; witness?: WitnessName };
export type SessionOptions = ExecutionOptions & { cell?: string; bail?: boolean; debug: DebugOptions };

/**
 * Resolves the subject, runs `work` while showing progress, and has `conclude` print its outcome. Then it waits on any
 * cluster that `--keep` left running.
 */
export async function withDebugging<T>(
  chosen: SubjectSpec | ResolvedSubject,
  flags: Flags,
  work: (subject: ResolvedSubject, options: SessionOptions) => Promise<T>,
  conclude: (outcome: T) => number,
  task: Task = newTask(),
): Promise<number> {
  const debugging = new Debugging(flags);
  const { debug, jobs } = debugging;
  const [spec, earlier] = 'spec' in chosen ? [chosen.spec, chosen] : [chosen];
  const subject = await resolveSubject(debugging.addDebugVariables(spec), task, earlier);
  const view = new ProgressView(flags.stream || flags.debugger);
  const { cell, evidence, isolate, bail, bootstrap } = flags;
  const options = {
    cell,
    evidence,
    isolate,
    bail,
    bootstrap,
    jobs,
    debug,
    signal: task.signal,
    onMessage: tell,
    onRun: view.onRun,
  };
  let isDone = false;
  try {
    const status = conclude(await work(subject, options).finally(() => view.stop()));
    isDone = true;
    return status;
  } finally {
    await debugging.finish(isDone ? task.signal : AbortSignal.abort());
  }
}

export function executeAndPrint(
  qualification: QualificationSpec,
  chosen: SubjectSpec | ResolvedSubject,
  flags: Flags,
  { task, extra }: { task?: Task; extra?: object } = {},
): Promise<number> {
  const conclude = (bundle: Bundle): number => printBundle(bundle, flags.json, extra);
  return withDebugging(
    chosen,
    flags,
    (subject, options) => planAndExecute(qualification, subject, options),
    conclude,
    task,
  );
}

/**
 * Returns the path if it is evidence, and otherwise the newest evidence in it. With no path, it looks in the default
 * folder.
 */
export function locateEvidence(path: string | undefined): string {
  const latest = findLatestIn(path ?? DEFAULT_EVIDENCE);
  if (latest !== undefined) tell(`Using ${latest}`);
  if ((latest ?? path) === undefined)
    throw new UsageError(`There is no evidence in ${DEFAULT_EVIDENCE}. Run something first, or name a directory.`);
  return latest ?? path ?? '';
}
