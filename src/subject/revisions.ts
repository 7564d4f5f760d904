// The published versions of a client, or the commits of its checkout, that lie between two of them.
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import semver from 'semver';
import { comparable } from '../catalog/client-versions.ts';
import type { SubjectSpec } from '../catalog/subjects.ts';
import { UsageError } from '../formats/errors.ts';
import type { Task } from '../system/cache.ts';
import { makeScratch } from '../system/scratch.ts';
import { runTool } from '../system/tool.ts';
import { ECOSYSTEMS } from './ecosystems/index.ts';

export interface Revisions {
  /** From the good one to the bad one, whichever is older. */
  names: string[];
  /** Gives what a subject needs to be that revision. A commit's checkout lasts until the next call. */
  obtain(name: string): Promise<{ candidate?: string; version?: string }>;
  remove(): Promise<void>;
}

interface Ends {
  good: string;
  bad: string;
  candidate?: string;
}

const RELEASE = /^v?\d+(\.\d+)+$/;
const VERSION = /^v?\d+\.\d+/;

/** The ends are commits if a checkout is given. They are also commits of the subject's own checkout if they are no versions. */
export function listRevisions({ manifest }: SubjectSpec, ends: Ends, task: Task): Promise<Revisions> {
  if (!manifest.package) throw new UsageError(`the subject ${manifest.id} has no \`package\`, so it has no versions`);
  const areVersions = ends.candidate === undefined && VERSION.test(ends.good) && VERSION.test(ends.bad);
  return areVersions
    ? listVersions(manifest.package, ends, task)
    : listCommits(resolve(ends.candidate ?? manifest.candidate ?? '.'), ends, task);
}

async function listVersions(
  { ecosystem, name }: NonNullable<SubjectSpec['manifest']['package']>,
  { good, bad }: Ends,
  task: Task,
): Promise<Revisions> {
  const compare = (a: string, b: string): number => semver.compare(comparable(a), comparable(b));
  if (good === bad) throw new UsageError(`the good and the bad version are both ${good}`);
  const direction = compare(bad, good) || 1;
  const between = (await ECOSYSTEMS[ecosystem].versions(name, task))
    .filter(
      (version) => RELEASE.test(version) && compare(version, good) === direction && compare(bad, version) === direction,
    )
    .sort((a, b) => direction * compare(a, b));
  return { names: [good, ...between, bad], obtain: async (version) => ({ version }), remove: async () => {} };
}

/** The user's checkout is only read. Each commit is checked out in a clone of it. */
async function listCommits(checkout: string, ends: Ends, { signal }: Task): Promise<Revisions> {
  const git = async (cwd: string, purpose: string, ...args: string[]): Promise<string> =>
    (await runTool('git', args, { purpose, signal, cwd })).stdout.trim();
  const find = (name: string): Promise<string> =>
    git(checkout, `find the commit ${name}`, 'rev-parse', '--verify', '--end-of-options', `${name}^{commit}`).catch(
      () => {
        signal.throwIfAborted();
        throw new UsageError(
          `${name} is no commit of a git repository in ${checkout}. Name the checkout with --candidate.`,
        );
      },
    );
  const [good, bad] = [await find(ends.good), await find(ends.bad)];
  const after = async (older: string, newer: string): Promise<string[]> => {
    const parents = await git(
      checkout,
      'list the commits',
      'rev-list',
      '--ancestry-path',
      '--parents',
      `${older}..${newer}`,
    );
    return pathBetween(
      older,
      newer,
      parents.split('\n').map((line) => line.split(' ')),
    );
  };
  const [forwards, backwards] = [await after(good, bad), await after(bad, good)];
  const names = forwards.length > 1 ? forwards.reverse() : backwards;
  if (names.length < 2)
    throw new UsageError(`Neither of ${ends.good} and ${ends.bad} comes after the other in ${checkout}.`);

  const [root = '', folder = ''] = (
    await git(checkout, 'find the repository', 'rev-parse', '--show-toplevel', '--show-prefix')
  ).split('\n');
  const scratch = await makeScratch('bisect');
  const clone = join(scratch.path, 'checkout');
  const obtain = async (commit: string): Promise<{ candidate: string }> => {
    await rm(clone, { recursive: true, force: true });
    await git(scratch.path, `check out ${commit}`, 'clone', '--quiet', '--shared', '--no-checkout', root, clone);
    await git(clone, `check out ${commit}`, 'checkout', '--quiet', '--detach', commit);
    return { candidate: join(clone, folder) };
  };
  return { names, obtain, remove: scratch.remove };
}

/** Goes back from a commit to an older one, by the first parent that leads there. Each line has a commit, and then its parents. */
function pathBetween(older: string, newer: string, lines: string[][]): string[] {
  const parents = new Map(lines.map(([commit, ...own]) => [commit, own]));
  const path = [newer];
  for (let next: string | undefined = newer; next !== undefined && next !== older; ) {
    next = parents.get(next)?.find((parent) => parent === older || parents.has(parent));
    if (next !== undefined) path.push(next);
  }
  return path;
}
