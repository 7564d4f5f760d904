import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as core from '@actions/core';
import pLimit from 'p-limit';
import { newEvidenceId } from '../evidence/seal.ts';
import { messageOf } from '../formats/errors.ts';
import { aggregate, concludeShards, type Delivery, RefusedShardsError } from '../qualification/aggregate.ts';
import { attemptOf, type Bundle, cellOf } from '../qualification/bundle.ts';
import { showsRecord } from '../qualification/eligibility.ts';
import { makePlan } from '../qualification/plan.ts';
import { describeBundle, describeError } from '../qualification/present.ts';
import { keepHeapSmall } from '../system/heap.ts';
import { Downloads, listUploads, resultName, type Upload, upload } from './artifacts.ts';
import { saveDurations } from './cache.ts';
import { conclude, note, noteHiddenAttempts, type Outcome, warn } from './conclude.ts';
import { type Handover, requireSamePlan } from './handover.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { hasPlanJobFailed, leaveNotice, receiveOwnPlan } from './ownership.ts';
import { publishEvidence, writeStatement } from './publish.ts';

const PARALLEL_DOWNLOADS = 4;

export async function aggregateStep(): Promise<number> {
  keepHeapSmall();
  const inputs = readInputs();
  const { qualification, references, evidence, run } = inputs;
  if (hasPlanJobFailed()) await leaveNotice(inputs, "A gate's plan job did not succeed.");
  const uploads = await listUploads(inputs);
  const handover = await receiveOwnPlan(uploads);
  const { plan, commit, choice } = handover;
  requireSamePlan(makePlan(qualification, plan.subject), handover);
  noteHiddenAttempts(uploads, inputs);

  const downloads = await Downloads.open();
  const shards = await fetchShards(uploads, downloads, inputs);
  const expected = { plan, origin: { run, commit } };
  const bundle = await aggregate({ qualification, shards, expected, evidence, warn }).catch((error) =>
    error instanceof RefusedShardsError ? error : Promise.reject(error),
  );
  const context = { commit, choice, references, jobs: locateCells(handover, bundle.counted) };
  if (bundle instanceof RefusedShardsError) {
    const problem = describeError(bundle).message;
    await uploadReceived(downloads, problem, inputs).catch((error) => warn(messageOf(error)));
    const rest = concludeShards(plan, bundle.counted, 'qualification');
    const closed = { status: 'invalid', gate: 'fail', release_eligible: false } as const;
    // With cells left out, nothing is known of whether a known failure is outdated.
    const verdict = { ...rest, ...closed, not_eligible: ['Its shards were refused.'], outdated_known_failures: [] };
    return conclude({ ...context, result: { plan, verdict }, problem });
  }

  core.info(describeBundle(bundle));
  const statement = await writeStatement(bundle);
  await publishEvidence(bundle, statement, inputs);
  const complete = bundle.counted.filter(({ verdict }) => verdict.status !== 'invalid');
  await saveDurations(new Map(complete.map((shard) => [cellOf(shard), shard.manifest.duration])), inputs);
  return conclude({ ...context, result: bundle, evidence: bundle, hasRecord: showsRecord(bundle), statement });
}

/**
 * Downloads every attempt of every cell. Gating cells come first, so that the others can't use up the disk space that
 * they need.
 */
async function fetchShards(uploads: Upload[], downloads: Downloads, { qualification }: Inputs): Promise<Delivery[]> {
  const nonGating = new Set(qualification.cells.filter(({ gating }) => !gating).map(({ id }) => id));
  const deliveries: Delivery[] = [];
  for (const isNonGating of [false, true]) {
    const shards = uploads.filter(({ kind, cell }) => kind === 'shard' && nonGating.has(cell) === isNonGating);
    const deliver = async (shard: Upload): Promise<Delivery> => ({
      ...shard,
      directory: await downloads.fetch(shard).catch((error) => new Error(messageOf(error))),
    });
    deliveries.push(...(await pLimit(PARALLEL_DOWNLOADS).map(shards, deliver)));
  }
  return deliveries;
}

function locateCells({ jobs }: Handover, counted: Bundle[]): Outcome['jobs'] {
  const attempts = new Map(counted.map((shard) => [cellOf(shard), attemptOf(shard)]));
  return jobs.flatMap(({ name, cells }) => cells.map((cell) => ({ cell, name, attempt: attempts.get(cell) })));
}

async function uploadReceived({ received }: Downloads, problem: string, inputs: Inputs): Promise<void> {
  const name = resultName(inputs, 'refused', newEvidenceId(inputs.qualification.id ?? ''));
  await writeFile(join(received, 'problems.txt'), `${problem}\n`);
  await upload(name, received, inputs);
  note(`What the gate received is in the artifact ${name}.`);
}
