import { resolve } from 'node:path';
import * as core from '@actions/core';
import { InvalidError, messageOf } from '../formats/errors.ts';
import type { Plan } from '../formats/qualification.ts';
import { concludeShards } from '../qualification/aggregate.ts';
import { withBudget } from '../qualification/budget.ts';
import type { Bundle } from '../qualification/bundle.ts';
import { showsRecord } from '../qualification/eligibility.ts';
import { type Execution, execute, selectCells } from '../qualification/execute.ts';
import { LONGEST_BUDGET } from '../qualification/jobs.ts';
import { makePlan } from '../qualification/plan.ts';
import { describeBundle, describeError } from '../qualification/present.ts';
import { MARKS } from '../report/text.ts';
import type { ResolvedSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { keepHeapSmallForSoak } from '../system/heap.ts';
import { listUploads, NoArtifactsError, upload, uploadName } from './artifacts.ts';
import { withExploredState } from './cache.ts';
import { checkChoice } from './choice.ts';
import { conclude, warn } from './conclude.ts';
import { findCommit } from './git.ts';
import { requireSamePlan } from './handover.ts';
import { type Inputs, listInput, readInputs } from './inputs.ts';
import { receiveOwnPlan } from './ownership.ts';
import { cellProvider, provideSubject } from './provide.ts';
import { publishEvidence, writeStatement } from './publish.ts';
import { fetchEarlierAttempts, restoreFailure, supersede } from './rerun.ts';
import { withoutSecrets } from './secrets.ts';

/** Runs some cells of the plan job's plan or, given none, the whole qualification. */
export function cellStep(task: Task): Promise<number> {
  const isWhole = listInput('cell').length === 0;
  const inputs = readInputs(isWhole);
  return isWhole ? runWhole(inputs, task) : runCells(inputs, task);
}

async function runCells(inputs: Inputs, unlimited: Task): Promise<number> {
  const handover = await receiveOwnPlan(await listUploads(inputs));
  const subject = await provideSubject({ ...inputs, candidate: handover.candidate }, unlimited);
  const plan = makePlan(inputs.qualification, subject.subject);
  requireSamePlan(plan, handover);
  const cells = inputs.cells.flatMap((id) => selectCells(plan, id));
  const job = handover.jobs.find((each) => inputs.cells.some((id) => each.cells.includes(id)));
  const task = withJobBudget(unlimited, inputs.budget ?? job?.budget);
  const provide = cellProvider(subject, inputs, task);

  const shards: Bundle[] = [];
  const uploadErrors: string[] = [];
  for (const cell of cells) {
    const run = (task: Task): Promise<Bundle> => runPlan(plan, subject, handover.commit, inputs, task, cell.id);
    // A cell that can't run is still sealed, with the reason, so that the gate can say why and not only that it is
    // missing.
    const shard = await provide(cell)
      .then(() => run(task))
      .catch((error) => run({ ...task, signal: AbortSignal.abort(describeError(error).message) }));
    shards.push(shard);
    await upload(uploadName(inputs, cell.id), shard.directory, inputs).catch((error) =>
      uploadErrors.push(messageOf(error)),
    );
  }
  if (uploadErrors.length > 0) throw new InvalidError(uploadErrors.join('\n'));
  const [only] = shards.length === 1 ? shards : [];
  const evidence = only ?? { directory: resolve(inputs.evidence), digest: '' };
  const result = { plan, verdict: concludeShards(plan, shards, 'shard') };
  return conclude({ result, evidence, hasRecord: shards.some(showsRecord), isPart: true });
}

async function runWhole(inputs: Inputs, unlimited: Task): Promise<number> {
  const context = { choice: await checkChoice(inputs), references: inputs.references };
  const attempts = await fetchEarlierAttempts(inputs);
  const earlier = await restoreFailure(attempts, inputs);
  if (earlier) {
    warn(
      `Attempt ${earlier.manifest.origin?.attempt} failed, and a re-run never erases a failure. This is its result.`,
    );
    core.info(describeBundle(earlier));
    const statement = await writeStatement(earlier);
    return conclude({
      ...context,
      result: earlier,
      evidence: earlier,
      hasRecord: showsRecord(earlier),
      commit: earlier.manifest.origin?.commit,
      statement,
    });
  }
  const commit = await findCommit();
  const task = withJobBudget(unlimited, inputs.budget);
  const subject = await provideSubject(inputs, unlimited);
  const plan = makePlan(inputs.qualification, subject.subject);
  const provide = cellProvider(subject, inputs, task);
  try {
    for (const cell of plan.cells) await provide(cell).catch((error) => cell.gating && Promise.reject(error));
  } catch (error) {
    if (!task.signal.aborted) throw error;
  }
  const bundle = supersede(attempts, await runPlan(plan, subject, commit, inputs, task));
  const statement = await writeStatement(bundle);
  await publishEvidence(bundle, statement, inputs).catch((error) => {
    if (!(error instanceof NoArtifactsError)) throw error;
    warn('The evidence was not uploaded. Keep it with a step of your own, from the output evidence-directory.');
  });
  return conclude({ ...context, result: bundle, evidence: bundle, hasRecord: showsRecord(bundle), commit, statement });
}

/** The budget runs from the start of the step. */
function withJobBudget(task: Task, budget = LONGEST_BUDGET): Task {
  return withBudget(task, 'the job', budget, budget - performance.now());
}

async function runPlan(
  plan: Plan,
  subject: ResolvedSubject,
  commit: string,
  inputs: Inputs,
  task: Task,
  cell?: string,
): Promise<Bundle> {
  const { qualification, evidence, run, attempt, buildEnv } = inputs;
  const onRun: Execution['onRun'] = ({ scenario, verdict }, { id }) =>
    task.progress(`${MARKS[verdict.status]} ${scenario.id} in ${id}`);
  const execution = { qualification, subject, plan, cell, evidence, origin: { run, attempt, commit }, onRun };
  if (selectCells(plan, cell).some(({ id }) => qualification.cells.find((each) => each.id === id)?.soak))
    keepHeapSmallForSoak();
  const exploring = selectCells(plan, cell).flatMap(({ id, explore }) => (explore ? id : []));
  const bundle = await withExploredState(exploring, inputs, (stateOf) =>
    withoutSecrets([...buildEnv, ...plan.subject.pass_env], () => execute({ ...execution, stateOf }, task)),
  );
  core.info(describeBundle(bundle));
  return bundle;
}
