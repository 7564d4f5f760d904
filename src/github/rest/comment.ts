import { type CommentParts, listNewlyFailed, writeComment } from '../../report/comment.ts';
import { type Extent, extentOf, joinExtents } from '../../report/drops.ts';
import type { PullRequest } from '../event.ts';
import { runUrl } from '../inputs.ts';
import { type Memory, readMemory, writeMemory } from '../memory.ts';
import type { Api } from './api.ts';

/** The one comment that a key has on a pull request, as earlier runs left it. */
export interface Comment {
  pull: PullRequest;
  key: string;
  /** Absent if it has yet to be written. */
  id?: number;
  memory: Memory;
}

const markerOf = (key: string): string => `<!-- testlab ${key} `;

/**
 * Reads the key's comment. Returns undefined if a later run wrote it, as a slow run or a re-run of an older commit must
 * not overwrite that.
 */
export async function readComment(api: Api, pull: PullRequest, key: string): Promise<Comment | undefined> {
  const existing = await findComment(api, pull.number, markerOf(key));
  const memory = readMemory(existing?.body?.slice(markerOf(key).length) ?? '');
  return memory.run > Number(process.env.GITHUB_RUN_ID) ? undefined : { pull, key, id: existing?.id, memory };
}

/** Writes or rewrites the comment. `before` is all that the base and the earlier pushes ran. */
export async function updateComment(
  { octokit, repository }: Api,
  { pull, key, id, memory }: Comment,
  parts: Omit<CommentParts, 'failedBefore' | 'footer'>,
  before: Extent,
): Promise<void> {
  const { result } = parts;
  const run = Number(process.env.GITHUB_RUN_ID);
  // A re-run tests the same commit, so what failed in another of its attempts is not fixed if it passes now.
  const isRerun = memory.run === run && Number(process.env.GITHUB_RUN_ATTEMPT) > 1;
  const failedInRerun = isRerun ? memory.failed.slice(0, memory.failedInRun) : [];
  const failedBefore = memory.failed.slice(failedInRerun.length);
  const failedInRun = [...new Set([...(result ? listNewlyFailed(result) : []), ...failedInRerun])];
  const hidden = writeMemory({
    run,
    failed: [...new Set([...failedInRun, ...failedBefore])],
    failedInRun: failedInRun.length,
    extent: result ? joinExtents([extentOf(result.plan), before]) : before,
  });
  const footer = `For ${pull.head}. [The run's summary](${runUrl()}) has each violation, and how to reproduce it.`;
  const body = `${markerOf(key)}${hidden} -->\n${writeComment({ ...parts, failedBefore, footer })}`;
  // GitHub may have made the comment although it answered with an error, and a retry would then make a second one.
  const once = { request: { retries: 0 } };
  if (id === undefined)
    await octokit.rest.issues.createComment({ ...repository, issue_number: pull.number, body, ...once });
  else await octokit.rest.issues.updateComment({ ...repository, comment_id: id, body });
}

/**
 * Finds the comment that starts with the marker. Anyone can write the marker, so the author must be the token's owner.
 * A workflow's token has no owner, and then the author must be a bot.
 */
async function findComment(
  { octokit, repository }: Api,
  issue_number: number,
  marker: string,
): Promise<{ id: number; body?: string } | undefined> {
  const all = await octokit.paginate(octokit.rest.issues.listComments, { ...repository, issue_number, per_page: 100 });
  const marked = all.filter(({ body }) => body?.startsWith(marker));
  if (marked.length === 0) return undefined;
  const owner = await octokit.rest.users.getAuthenticated().catch(() => undefined);
  return marked.find(({ user }) => (owner ? user?.login === owner.data.login : user?.type === 'Bot'));
}
