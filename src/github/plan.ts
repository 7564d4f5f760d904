import * as core from '@actions/core';
import { loadSubject } from '../catalog/subjects.ts';
import { UsageError } from '../formats/errors.ts';
import type { Plan } from '../formats/qualification.ts';
import { describeSubject } from '../formats/subject.ts';
import { makePlan } from '../qualification/plan.ts';
import { resolveSubject } from '../subject/resolve.ts';
import type { Task } from '../system/cache.ts';
import { listUploads } from './artifacts.ts';
import { findCommit, receiveHandover, sendHandover } from './handover.ts';
import type { Inputs } from './inputs.ts';
import { withoutCredentials } from './step.ts';

/** GitHub's limit. */
const MAX_JOBS = 256;

export async function planStep(inputs: Inputs, task: Task): Promise<number> {
  const { length } = inputs.qualification.cells;
  if (length > MAX_JOBS)
    throw new UsageError(`The qualification has ${length} cells, and a matrix is limited to ${MAX_JOBS} jobs.`);
  // Packing again may give other bytes, which would disown the shards of earlier attempts.
  const earlier = inputs.attempt > 1 ? await listUploads(inputs) : [];
  const isPlanned = earlier.some(({ kind, attempt }) => kind === 'plan' && attempt < inputs.attempt);
  const plan = isPlanned ? (await receiveHandover(earlier)).plan : await planAfresh(inputs, task);
  task.progress(`${plan.qualification} for ${describeSubject(plan.subject)}, plan ${plan.digest}`);
  for (const { id, scenarios } of plan.cells) task.progress(`  ${id}: ${scenarios.length} scenarios`);
  core.setOutput('matrix', { include: plan.cells.map(({ id, gating }) => ({ cell: id, gating })) });
  return 0;
}

async function planAfresh(inputs: Inputs, task: Task): Promise<Plan> {
  const { subject, packageFile } = await withoutCredentials(() =>
    resolveSubject(loadSubject(inputs.subject, inputs.candidate), task),
  );
  const plan = makePlan(inputs.qualification, subject);
  const candidate = subject.package?.source === 'candidate' ? packageFile : undefined;
  await sendHandover({ plan, commit: await findCommit(), candidate }, inputs);
  return plan;
}
