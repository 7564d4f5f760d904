import { basename, dirname } from 'node:path';
import * as core from '@actions/core';
import { readJson } from '../evidence/read.ts';
import { showWarning, summarizeDrops } from '../report/comment.ts';
import { type Extent, joinExtents, listDrops } from '../report/drops.ts';
import { escapeMarkdown, fit } from '../report/markdown.ts';
import { plain } from '../report/text.ts';
import type { Task } from '../system/cache.ts';
import { attachToRelease } from './attach.ts';
import { findBaseExtent } from './base/extent.ts';
import { Outcome, writeSummary } from './conclude.ts';
import { findProposedChange, findPullRequest } from './event.ts';
import { input, isEnabled } from './inputs.ts';
import { type Api, connect, explainFailure } from './rest/api.ts';
import { readComment, updateComment } from './rest/comment.ts';
import { linkCells, listJobs } from './rest/jobs.ts';

/** In milliseconds. An API that hangs must not take the job to its time-out, which would close the gate. */
const TIMEOUTS = { call: 90_000, upload: 600_000 };
const MAX_LINKS_BYTES = 200_000;

/**
 * Tells people of an earlier step's outcome, through the REST API. It is the only step that gets the token, and it
 * runs none of the client's code. Only a release asset that was asked for can fail it.
 */
export async function reportStep({ signal }: Task): Promise<number> {
  const api = (limit = TIMEOUTS.call): Api => connect(input('github-token'), signal, limit);
  const file = input('outcome') ?? '';
  const reading = readJson(dirname(file), basename(file), Outcome);

  const links = await orWarn("link to the cells' jobs", 'actions: read', async () => {
    const outcome = await reading;
    if (linkCells(outcome, []).length === 0) return [];
    const items = linkCells(outcome, await listJobs(api()));
    await writeSummary(["The jobs of the cells that didn't pass:", fit(items, MAX_LINKS_BYTES)]);
    return items;
  });
  // The release comes before the comment, which has to say so if it closed the gate.
  const tag = input('release');
  const refusal = tag === undefined ? undefined : await attach(tag, reading, () => api(TIMEOUTS.upload));
  await orWarn('comment on the pull request', 'pull-requests: write', async () => {
    const change = findProposedChange();
    if (!change) return;
    const outcome = await reading;
    await reportOnChange(change.base, refusal === undefined ? outcome : closeGate(outcome, refusal), links ?? [], api);
  });
  return refusal === undefined ? 0 : 3;
}

/** Attaches the evidence to the release. If it can't, it closes the gate and gives the reason. */
async function attach(tag: string, outcome: Promise<Outcome>, api: () => Api): Promise<string | undefined> {
  try {
    const { names, warnings } = await attachToRelease(api(), tag, await outcome);
    for (const warning of warnings) core.warning(plain(warning));
    const attached = escapeMarkdown(`Attached to the release ${tag}: ${names.join(' and ')}.`);
    await writeSummary([attached, ...warnings.map(showWarning)]);
    return undefined;
  } catch (error) {
    const message = `Testlab could not attach the evidence to the release ${tag}, so the gate is closed: ${explainFailure(error, 'contents: write')}.`;
    core.error(plain(message));
    core.setOutput('gate', 'fail');
    core.setOutput('release-eligible', false);
    await writeSummary([escapeMarkdown(message)]);
    return message;
  }
}

function closeGate({ result, problem, ...rest }: Outcome, cause: string): Outcome {
  return {
    ...rest,
    result: result && { ...result, verdict: { ...result.verdict, gate: 'fail', release_eligible: false } },
    problem: problem ?? cause,
  };
}

/**
 * Shows what is no longer run, and keeps the comment. The summary needs no comment: a fork can't write one, and a run in
 * a merge queue has no pull request of its own.
 */
async function reportOnChange(
  baseCommit: string | undefined,
  outcome: Outcome,
  jobs: string[],
  api: () => Api,
): Promise<void> {
  const { result, problem, choice } = outcome;
  const base = await compareWithBase(baseCommit, outcome, api);
  const pull = findPullRequest();
  const comment =
    pull && isEnabled('comment')
      ? await orWarn('comment on the pull request', 'pull-requests: write', () =>
          readComment(api(), pull, input('key') ?? ''),
        )
      : undefined;
  const before = joinExtents([base.extent, comment?.memory.extent].filter((extent) => extent !== undefined));
  const drops = result ? listDrops(before, result.plan) : [];
  if (drops.length > 0) {
    const lead = 'This pull request no longer runs all that its base branch or its earlier pushes did.';
    core.warning(`${lead} The job's summary has the list.`);
    await writeSummary([lead, summarizeDrops(drops)]);
  }
  const warnings = [...(choice?.warnings ?? []), ...base.warnings];
  if (comment) await updateComment(api(), comment, { result, problem, drops, warnings, jobs }, before);
}

/** If the base can't be read, people are told, since an empty list would say that nothing was dropped. */
async function compareWithBase(
  base: string | undefined,
  { result, references }: Outcome,
  api: () => Api,
): Promise<{ extent?: Extent; warnings: string[] }> {
  if (base === undefined || !result || !references) return { warnings: [] };
  try {
    return { extent: await findBaseExtent(base, result.plan, references, api), warnings: [] };
  } catch (error) {
    const warning = `Testlab could not compare what is run with the base branch: ${explainFailure(error, 'contents: read')}.`;
    core.warning(plain(warning));
    await writeSummary([showWarning(warning)]);
    return { warnings: [warning] };
  }
}

async function orWarn<T>(purpose: string, permission: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    core.warning(plain(`Testlab could not ${purpose}: ${explainFailure(error, permission)}.`));
    return undefined;
  }
}
