import * as core from '@actions/core';
import pLimit from 'p-limit';
import { InvalidError, messageOf } from '../formats/errors.ts';
import { aggregate } from '../qualification/aggregate.ts';
import { escapeMarkdown } from '../report/markdown.ts';
import { plain } from '../report/text.ts';
import { makeScratch } from '../system/scratch.ts';
import { download, listUploads, type Upload } from './artifacts.ts';
import { demandPlan, receiveHandover } from './handover.ts';
import type { Inputs } from './inputs.ts';
import { conclude, logBundle, uploadEvidence } from './publish.ts';

const PARALLEL_DOWNLOADS = 4;

export async function aggregateStep(inputs: Inputs): Promise<number> {
  const { qualification, evidence, run, attempt } = inputs;
  const notes: string[] = [];
  const warn = (message: string): void => {
    core.warning(plain(message));
    notes.push(escapeMarkdown(message));
  };

  const uploads = await listUploads(inputs);
  const handover = await receiveHandover(uploads);
  const shards = await downloadShards(uploads, inputs, warn);
  const bundle = await aggregate({ qualification, shards, evidence, warn });
  // The shards agree with each other. They must also be this run's, of the package that its plan job packed.
  demandPlan(bundle.plan, handover, "The shards'");
  const source = bundle.manifest.origin?.run;
  if (source !== run) throw new InvalidError(`The shards are from CI run ${source ?? 'none'}, and this is run ${run}.`);

  logBundle(bundle);
  if (attempt > 1 && uploads.every((upload) => upload.attempt > 1))
    warn(`This is attempt ${attempt}, and earlier attempts' shards are hidden. A failure in them doesn't count here.`);
  return conclude(bundle, [...(await uploadEvidence(bundle)), ...notes]);
}

/** Every attempt of every cell. A cell that lost one attempt has none, as the lost one might be a failure. */
async function downloadShards(
  uploads: Upload[],
  { qualification }: Inputs,
  warn: (message: string) => void,
): Promise<string[]> {
  const { path } = await makeScratch('shards');
  const lost = new Map<string, string>();
  const shards = uploads.filter(({ kind }) => kind === 'shard');
  const directories = await pLimit(PARALLEL_DOWNLOADS).map(shards, (shard) =>
    download(shard, path).catch((error) => void lost.set(shard.cell, `cell ${shard.cell}: ${messageOf(error)}`)),
  );
  const isGating = (cell: string): boolean => qualification.cells.find(({ id }) => id === cell)?.gating ?? true;
  if ([...lost.keys()].some(isGating))
    throw new InvalidError(['Some shards could not be fetched:', ...lost.values()].join('\n  '));
  for (const message of lost.values()) warn(message);
  return shards.flatMap(({ cell }, index) => (lost.has(cell) ? [] : (directories[index] ?? [])));
}
