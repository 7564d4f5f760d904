import { randomUUID } from 'node:crypto';
import * as core from '@actions/core';
import { messageOf } from '../formats/errors.ts';
import { describeSubject } from '../formats/subject.ts';
import { matrixOf, packCells } from '../qualification/jobs.ts';
import { makePlan } from '../qualification/plan.ts';
import type { Task } from '../system/cache.ts';
import { listUploads } from './artifacts.ts';
import { restoreDurations } from './cache.ts';
import { checkChoice } from './choice.ts';
import { warn } from './conclude.ts';
import { findCommit } from './git.ts';
import { type Handover, sendHandover } from './handover.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { describeAuthor, leaveNotice, receiveEarlierPlan } from './ownership.ts';
import { provideSharedKafka, provideSubject } from './provide.ts';

export async function planStep(task: Task): Promise<number> {
  const inputs = readInputs();
  const { id, plan, jobs, commit, choice } = await obtainPlan(inputs, task).catch(async (error) => {
    await leaveNotice(inputs, messageOf(error));
    throw error;
  });
  for (const warning of choice.warnings) warn(warning);
  task.progress(`${plan.qualification} for ${describeSubject(plan.subject)}, plan ${plan.digest}`);
  for (const cell of plan.cells) task.progress(`  ${cell.id}: ${cell.scenarios.length} scenarios`);
  await provideSharedKafka(plan.cells, jobs, inputs, task);
  core.setOutput('matrix', matrixOf(jobs));
  core.setOutput('commit', commit);
  core.setOutput('plan-id', id);
  return 0;
}

/**
 * A re-run reuses the earlier plan. Packing again may give other bytes, and the earlier shards would then belong to
 * another plan.
 */
async function obtainPlan(inputs: Inputs, task: Task): Promise<Handover> {
  const earlier = inputs.attempt > 1 ? await listUploads(inputs) : [];
  const isPlanned = earlier.some(({ kind, attempt }) => kind === 'plan' && attempt < inputs.attempt);
  return isPlanned ? receiveEarlierPlan(earlier) : makeNewPlan(inputs, task);
}

async function makeNewPlan(inputs: Inputs, task: Task): Promise<Handover> {
  const choice = await checkChoice(inputs);
  // The candidate's build may make a commit, which the other jobs could not check out.
  const commit = await findCommit();
  const { subject, packageFile } = await provideSubject(inputs, task);
  const plan = makePlan(inputs.qualification, subject);
  const handover = {
    id: randomUUID(),
    author: describeAuthor(),
    plan,
    jobs: packCells(plan.cells, { ...inputs, durations: await restoreDurations(inputs) }),
    commit,
    choice,
    candidate: subject.package?.source === 'candidate' ? packageFile : undefined,
  };
  await sendHandover(handover, inputs);
  return handover;
}
