// Two calls of a workflow in one run may have the same key. Then only one of them can upload a plan, and the other must
// not take that plan and its shards for its own. Three checks prevent it:
//
// 1. The plan job outputs its plan's ID, and the cells and the gate are given it. A plan job that failed outputs none.
// 2. A plan job that fails leaves a notice among the artifacts, and so does a gate that was given no ID. A notice that is
//    no older than the plan shows that there are two calls. This serves workflows that pass no ID, and re-runs.
// 3. The plan must be of the commit that the job has checked out.
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as core from '@actions/core';
import { InvalidError, messageOf } from '../formats/errors.ts';
import { plain } from '../report/text.ts';
import { makeScratch } from '../system/scratch.ts';
import { resultName, type Upload, upload } from './artifacts.ts';
import { findPullRequest } from './event.ts';
import { findCheckedOut, findCommit } from './git.ts';
import { type Handover, receiveHandover } from './handover.ts';
import { type Inputs, input } from './inputs.ts';

/** What action.yml passes as `plan-id` if the workflow has no such input, and if it has one that is empty. */
const ANY_PLAN = 'any';
const NO_PLAN = 'none';
const GIVE_KEYS = 'If this run has several qualifications, give each its own "key", the same in all of its jobs.';

export function hasPlanJobFailed(): boolean {
  return input('plan-id') === NO_PLAN;
}

/** Gives a cell or a gate the plan of its own plan job, or refuses. */
export async function receiveOwnPlan(uploads: Upload[]): Promise<Handover> {
  if (hasPlanJobFailed())
    throw new InvalidError('This job has no plan: its input "plan-id" is empty, so its plan job did not succeed.');
  const handover = await receiveHandover(uploads);
  const id = input('plan-id') ?? ANY_PLAN;
  if (id === ANY_PLAN) refuseIfContested(uploads);
  else if (id !== handover.id)
    throw new InvalidError(`The uploaded plan is another plan job's: it doesn't have this "plan-id". ${GIVE_KEYS}`);

  const checkedOut = await findCheckedOut();
  const own = checkedOut === undefined ? [process.env.GITHUB_SHA ?? '', findPullRequest()?.head] : [checkedOut];
  if (own.includes(handover.commit)) return handover;
  throw new InvalidError(
    `The plan is of the commit ${handover.commit}, and this job is at ${own[0]}. Check out the plan job's output "commit". ${GIVE_KEYS}`,
  );
}

/** Gives a plan job the plan that an earlier attempt of the same job made, or refuses. */
export async function receiveEarlierPlan(uploads: Upload[]): Promise<Handover> {
  const handover = await receiveHandover(uploads);
  refuseIfContested(uploads);
  if (handover.author !== describeAuthor())
    throw new InvalidError(`Another plan job of this run has uploaded a plan for the same inputs. ${GIVE_KEYS}`);
  const commit = await findCommit();
  if (handover.commit === commit) return handover;
  throw new InvalidError(
    `An earlier attempt planned the commit ${handover.commit}, and this job is at ${commit}. If the branch has moved, re-run all jobs. ${GIVE_KEYS}`,
  );
}

/** What tells a plan job from another with the same key, as far as a step can know. */
export function describeAuthor(): string {
  return JSON.stringify([process.env.GITHUB_JOB, input('job-index'), input('candidate')]);
}

/** Leaves the notice that a call with this key has no plan. Its own failure must not hide the error that led to it. */
export async function leaveNotice(inputs: Inputs, cause: string): Promise<void> {
  try {
    const { path } = await makeScratch('notice');
    await writeFile(join(path, 'problems.txt'), `${cause}\n`);
    await upload(resultName(inputs, 'unplanned', randomUUID()), path, inputs);
  } catch (error) {
    core.info(plain(messageOf(error)));
  }
}

function refuseIfContested(uploads: Upload[]): void {
  const planned = uploads.find(({ kind }) => kind === 'plan')?.attempt ?? 1;
  const notice = uploads.find(({ kind, attempt }) => kind === 'unplanned' && attempt >= planned);
  if (!notice) return;
  throw new InvalidError(
    `A plan job with the same inputs failed in attempt ${notice.attempt}, so the uploaded plan may be another job's. ${GIVE_KEYS} Otherwise re-run all jobs.`,
  );
}
