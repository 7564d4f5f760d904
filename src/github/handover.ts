import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { readJson } from '../evidence/read.ts';
import { beginEvidence, checkSeal, seal, writeJson } from '../evidence/seal.ts';
import { InvalidError } from '../formats/errors.ts';
import { Job, Plan } from '../formats/qualification.ts';
import { comparePlans } from '../qualification/plan.ts';
import { makeScratch } from '../system/scratch.ts';
import { Downloads, type Upload, upload, uploadName } from './artifacts.ts';
import { Choice } from './choice.ts';
import type { Inputs } from './inputs.ts';

/** What the plan job hands to the others. */
const Handover = z.strictObject({
  /** The output `plan-id`. It is random, so it tells apart even two plans with one digest. */
  id: z.string(),
  /** Which job of the workflow made it, and from which `candidate`. */
  author: z.string(),
  plan: Plan,
  jobs: z.array(Job),
  commit: z.string(),
  choice: Choice,
  /** The path of the packed file. */
  candidate: z.string().optional(),
});
export type Handover = z.infer<typeof Handover>;

const FILE = 'handover.json';

export async function sendHandover(handover: Handover, inputs: Inputs): Promise<void> {
  const partial = await beginEvidence(join((await makeScratch('plan')).path, 'plan'));
  const { candidate } = handover;
  if (candidate !== undefined) await cp(candidate, join(partial, basename(candidate)));
  await writeJson(join(partial, FILE), { ...handover, candidate: candidate && basename(candidate) });
  await upload(uploadName(inputs), await seal(partial), inputs);
}

export async function receiveHandover(uploads: Upload[]): Promise<Handover> {
  const [artifact, another] = uploads.filter(({ kind }) => kind === 'plan');
  if (!artifact) {
    throw new InvalidError(
      'This run has no plan for this qualification and subject. A job with the mode "plan" must succeed first, with the same "qualification", "subject", "version" and "key" inputs.',
    );
  }
  // If a second plan were accepted, a job could replace the plan, and the shards that failed would no longer count.
  if (another) throw new InvalidError(`This run has two plans, ${artifact.name} and ${another.name}. Re-run all jobs.`);
  const directory = await (await Downloads.open()).fetch(artifact);
  await checkSeal(directory).catch((error) => {
    throw error instanceof InvalidError ? new InvalidError(`${artifact.name} is damaged: ${error.message}`) : error;
  });
  const handover = await readJson(directory, FILE, Handover);
  return { ...handover, candidate: handover.candidate && join(directory, basename(handover.candidate)) };
}

/** Refuses to go on unless this job's own plan is the plan job's. */
export function requireSamePlan(own: Plan, { plan }: Handover): void {
  if (own.digest === plan.digest) return;
  throw new InvalidError(
    `This job's plan differs from the plan job's in its ${comparePlans(own, plan).join(', ') || 'digest'}. Every job must check out the same commit and use the same ref of Testlab.`,
  );
}
