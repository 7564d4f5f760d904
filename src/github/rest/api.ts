import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import { messageOf, UsageError } from '../../formats/errors.ts';
import { withDeadline } from '../../system/deadline.ts';

export interface Api {
  octokit: Octokit;
  repository: { owner: string; repo: string };
}

const RetryingOctokit = Octokit.plugin(retry, throttling);
/** How often a call is repeated. After a server's error or a broken connection, the pauses are 1 s and 4 s. */
const RETRIES = 2;
/** The plugin's own list, and 429: GitHub forbids repeating such a call before the time that it names. */
const NOT_RETRIED = [400, 401, 403, 404, 410, 422, 429, 451];

/**
 * A client for this run's repository. It repeats a call that GitHub failed to serve, and waits for a rate limit that ends in
 * time. No request goes on after `limit` milliseconds.
 */
export function connect(token: string | undefined, signal: AbortSignal, limit: number): Api {
  if (token === undefined) throw new UsageError('the input "github-token" is empty');
  const { GITHUB_API_URL: baseUrl, GITHUB_REPOSITORY = '' } = process.env;
  const [owner = '', repo = ''] = GITHUB_REPOSITORY.split('/');
  const ignore = (): void => {};
  const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };
  const request = { signal: withDeadline(signal, limit) };
  const deadline = Date.now() + limit;
  const shouldWait = (seconds: number, _call: unknown, _octokit: unknown, retries: number): boolean =>
    retries < RETRIES && Date.now() + seconds * 1000 < deadline;
  const plugins = {
    retry: { retries: RETRIES, doNotRetry: NOT_RETRIED },
    throttle: { onRateLimit: shouldWait, onSecondaryRateLimit: shouldWait },
  };
  return {
    octokit: new RetryingOctokit({ auth: token, baseUrl, userAgent: 'testlab', log, request, ...plugins }),
    repository: { owner, repo },
  };
}

/** Why a call failed, and what would help. `permission` is the one that it needs. */
export function explainFailure(error: unknown, permission: string): string {
  const { status, response } = error as { status?: number; response?: { headers: Record<string, unknown> } };
  if (!response) return messageOf(error);
  const { 'x-ratelimit-remaining': remaining, 'retry-after': retryAfter } = response.headers;
  const isLimited = remaining === '0' || retryAfter !== undefined || /rate limit/i.test(messageOf(error));
  if (status === 429 || (status === 403 && isLimited)) return "GitHub's rate limit was reached";
  if (status === 403) return `the token lacks \`${permission}\`. A fork's pull request can only ever read`;
  return `GitHub answered ${status}: ${messageOf(error).slice(0, 300)}`;
}

/** For `catch`, where GitHub's 404 is an answer and no failure. */
export function ignoreNotFound(error: unknown): undefined {
  if ((error as { status?: number }).status === 404) return undefined;
  throw error;
}
