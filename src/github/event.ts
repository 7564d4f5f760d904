import { existsSync, readFileSync } from 'node:fs';

export interface PullRequest {
  number: number;
  /** The commit that was pushed, and that of the branch into which it is to be merged. */
  head: string;
  base?: string;
}

/** The parts of a run's event that Testlab reads. */
interface Event {
  pull_request?: { number?: number; head?: { sha?: string }; base?: { sha?: string } };
  merge_group?: { base_sha?: string };
}

/** The pull request that started this run, if one did. */
export function findPullRequest(): PullRequest | undefined {
  const { number, head, base } = readEvent().pull_request ?? {};
  return typeof number === 'number' ? { number, head: head?.sha ?? '', base: base?.sha } : undefined;
}

/** The change whose merging waits for this run, if any: a pull request, or a group of them in a merge queue. */
export function findProposedChange(): { base?: string } | undefined {
  const group = readEvent().merge_group;
  return group ? { base: group.base_sha } : findPullRequest();
}

function readEvent(): Event {
  const { GITHUB_EVENT_PATH = '' } = process.env;
  return existsSync(GITHUB_EVENT_PATH) ? JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8')) : {};
}
