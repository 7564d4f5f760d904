// What a program imports as `testlab`. Each function is the command of its name, and gives what that prints with `--json`.

import { join } from 'node:path';
import { loadQualification } from '../catalog/qualifications.ts';
import { readJsonLines } from '../evidence/read.ts';
import { REQUESTS, STREAMS } from '../evidence/recorder.ts';
import type { RunEvidence } from '../evidence/run.ts';
import { REPORT_FORMATS, type ReportFormat } from '../formats/choices.ts';
import { UsageError } from '../formats/errors.ts';
import type { BundleVerdict } from '../formats/evidence.ts';
import { HistoryEntry } from '../formats/history.ts';
import { unknownName } from '../formats/issues.ts';
import { Observation } from '../formats/observation.ts';
import type { Plan } from '../formats/qualification.ts';
import { ClientRequest } from '../formats/requests.ts';
import { StateObservation } from '../formats/state.ts';
import type { Verdict } from '../formats/verdict.ts';
import { qualifyAdHoc } from '../qualification/ad-hoc.ts';
import { aggregate as aggregateShards } from '../qualification/aggregate.ts';
import { loadFindings } from '../qualification/findings.ts';
import { makePlan } from '../qualification/plan.ts';
import { writeReport } from '../qualification/report.ts';
import type { Shrunk } from '../qualification/shrinking.ts';
import { verifyIntact } from '../qualification/verify.ts';
import { type Comparison, compareFindings } from '../report/comparison.ts';
import { type ResolvedSubject, resolveSubject } from '../subject/resolve.ts';
import { type Bisection, executeBisection } from './bisect.ts';
import { chooseScenarios, planAndExecute } from './execute.ts';
import { executeExploration } from './explore.ts';
import {
  AggregateOptions,
  BisectOptions,
  type ExecutionOptions,
  ExploreOptions,
  PlanOptions,
  QualifyOptions,
  RunOptions,
  readOptions,
  ShrinkOptions,
  SoakOptions,
  taskOf,
} from './options.ts';
import { type ExploredResult, exploredResultOf, type Result, type RunResult, resultOf, resultOfRun } from './result.ts';
import { executeSoak, shrinkEvidence } from './soak.ts';
import { chooseSubject } from './subject.ts';

export { InvalidError, TestlabError, UsageError } from '../formats/errors.ts';
export type { Scenario } from '../formats/scenario.ts';
export type { Citation, Status, Violation } from '../formats/verdict.ts';
export type { Progress } from './options.ts';
export type {
  AggregateOptions,
  Bisection,
  BisectOptions,
  Comparison,
  ExploredResult,
  ExploreOptions,
  HistoryEntry,
  Observation,
  Plan,
  PlanOptions,
  QualifyOptions,
  ReportFormat,
  Result,
  RunOptions,
  RunResult,
  ShrinkOptions,
  Shrunk,
  SoakOptions,
  StateObservation,
  Verdict,
};

/** All that a run's directory says. */
export interface RunRecord extends RunEvidence {
  history: HistoryEntry[];
  observations: Observation[];
  states: StateObservation[];
  /** It is empty if the run's requests were not watched. */
  requests: ClientRequest[];
}

export async function plan(given: PlanOptions): Promise<Plan> {
  const options = readOptions(PlanOptions, given);
  return makePlan(loadQualification(options.qualification), (await subjectOf(options)).subject);
}

/** A run that fails or is invalid is a result, and no error: look at `gate`. */
export async function run(given: RunOptions = {}): Promise<Result> {
  const options = readOptions(RunOptions, given);
  const { driver, kafka, brokers, security, repeat, witness } = options;
  const qualification = qualifyAdHoc(
    chooseScenarios(options),
    { driver, kafka, brokers, security },
    repeat,
    witness && [witness],
  );
  return resultOf(await planAndExecute(qualification, await subjectOf(options), options));
}

export async function qualify(given: QualifyOptions): Promise<Result> {
  const options = readOptions(QualifyOptions, given);
  return resultOf(await planAndExecute(loadQualification(options.qualification), await subjectOf(options), options));
}

export async function aggregate(given: AggregateOptions): Promise<Result> {
  const {
    qualification,
    shard: shards,
    evidence,
    signal,
    onMessage: warn = () => {},
  } = readOptions(AggregateOptions, given);
  return resultOf(
    await aggregateShards({ qualification: loadQualification(qualification), shards, evidence, signal, warn }),
  );
}

export async function soak(given: SoakOptions): Promise<Result & { shrunk: Shrunk | null }> {
  const options = readOptions(SoakOptions, given);
  const { bundle, shrunk } = await executeSoak(options, await subjectOf(options));
  return { ...resultOf(bundle), shrunk };
}

export async function explore(given: ExploreOptions): Promise<Result & ExploredResult> {
  const options = readOptions(ExploreOptions, given);
  const bundle = await executeExploration(options, await subjectOf(options));
  return { ...resultOf(bundle), ...exploredResultOf(bundle) };
}

export async function bisect(given: BisectOptions): Promise<Bisection> {
  return executeBisection(readOptions(BisectOptions, given));
}

export async function shrink(directory: string, given: ShrinkOptions = {}): Promise<Shrunk | null> {
  return shrinkEvidence(directory, readOptions(ShrinkOptions, given));
}

/** Rejects with an InvalidError unless the evidence is intact. `rejudged` is there if another revision sealed it. */
export async function verify(
  directory: string,
): Promise<(Result & { rejudged?: BundleVerdict }) | (RunResult & { rejudged?: Verdict })> {
  const verified = await verifyIntact(directory);
  if ('plan' in verified) return { ...resultOf(verified), rejudged: verified.rejudged };
  return { ...resultOfRun(verified), rejudged: verified.rejudged };
}

/** Verifies one run, such as a result's `runs[0].evidence`, and reads it whole. */
export async function readRun(directory: string): Promise<RunRecord> {
  const verified = await verifyIntact(directory);
  if ('plan' in verified)
    throw new UsageError(`${directory} holds several runs. Name one under ${join(directory, 'cells')}.`);
  const { manifest, scenario, subject, environment, verdict } = verified;
  const record: RunRecord = {
    manifest,
    scenario,
    subject,
    environment,
    verdict,
    history: [],
    observations: [],
    states: [],
    requests: [],
  };
  await readJsonLines(directory, STREAMS.history, HistoryEntry, (entry) => record.history.push(entry));
  await readJsonLines(directory, STREAMS.observations, Observation, (each) => record.observations.push(each));
  await readJsonLines(directory, STREAMS.states, StateObservation, (state) => record.states.push(state));
  if (record.history.some((entry) => entry.kind === 'ended' && entry.requests !== undefined))
    await readJsonLines(directory, REQUESTS, ClientRequest, (request) => record.requests.push(request));
  return record;
}

export async function report(directories: string | string[], format: ReportFormat): Promise<string> {
  if (!REPORT_FORMATS.includes(format)) throw new UsageError(unknownName('format', String(format), REPORT_FORMATS));
  const sources = [];
  for (const directory of [directories].flat()) sources.push(await loadFindings(directory));
  if (sources.length === 0) throw new UsageError('A report needs at least one directory of evidence.');
  return writeReport(sources, format);
}

export async function compare(before: string, after: string): Promise<Comparison> {
  return compareFindings(await loadFindings(before), await loadFindings(after));
}

function subjectOf(options: ExecutionOptions): Promise<ResolvedSubject> {
  return resolveSubject(chooseSubject(options), taskOf(options));
}
