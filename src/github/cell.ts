import * as core from '@actions/core';
import { loadSubject, type SubjectSpec } from '../catalog/subjects.ts';
import type { Bundle } from '../qualification/bundle.ts';
import { type Execution, execute } from '../qualification/execute.ts';
import { makePlan } from '../qualification/plan.ts';
import { MARKS } from '../report/text.ts';
import { resolveSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { listUploads, NoArtifactsError, upload, uploadName } from './artifacts.ts';
import { demandPlan, findCommit, type Handover, receiveHandover } from './handover.ts';
import type { Inputs } from './inputs.ts';
import { conclude, logBundle, uploadEvidence } from './publish.ts';
import { withoutCredentials } from './step.ts';

/** Runs one cell of the plan job's plan or, given no cell, the whole qualification. */
export function cellStep(inputs: Inputs, task: Task): Promise<number> {
  return inputs.cell === undefined ? runWhole(inputs, task) : runCell(inputs, task);
}

async function runCell(inputs: Inputs, task: Task): Promise<number> {
  const handover = await receiveHandover(await listUploads(inputs));
  const spec = loadSubject(inputs.subject, handover.candidate);
  const shard = await run(spec, handover, inputs, task);
  await upload(uploadName(inputs, inputs.cell), shard.directory);
  return conclude(shard);
}

async function runWhole(inputs: Inputs, task: Task): Promise<number> {
  const bundle = await run(loadSubject(inputs.subject, inputs.candidate), undefined, inputs, task);
  const notes = await uploadEvidence(bundle).catch((error) => {
    if (!(error instanceof NoArtifactsError)) throw error;
    core.warning('The evidence was not uploaded. Keep it with a step of your own, from the output evidence-directory.');
    return [];
  });
  return conclude(bundle, notes);
}

async function run(spec: SubjectSpec, handover: Handover | undefined, inputs: Inputs, task: Task): Promise<Bundle> {
  const { qualification, cell, evidence } = inputs;
  const origin = { run: inputs.run, attempt: inputs.attempt, commit: handover?.commit ?? (await findCommit()) };
  const onRun: Execution['onRun'] = ({ scenario, verdict }, { id }) =>
    task.progress(`${MARKS[verdict.status]} ${scenario.id} in ${id}`);
  const bundle = await withoutCredentials(async () => {
    const subject = await resolveSubject(spec, task);
    const plan = makePlan(qualification, subject.subject);
    if (handover) demandPlan(plan, handover, "This job's");
    return execute({ qualification, subject, plan, cell, evidence, origin, onRun }, task);
  });
  logBundle(bundle);
  return bundle;
}
