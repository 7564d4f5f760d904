import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { cacheRoot, packageRoot } from '../../src/system/paths.ts';
import { FLAWED_ADAPTER, releaseTree, shortName, shown, TAG } from './action.ts';
import { scratch } from './scratch.ts';

export const ACT_TOOLS = ['act', 'unshare', 'ip', 'git'];

const FIXTURES = join(packageRoot, 'test/fixtures/github');
/** GitHub's own actions, at the commits to which the reusable workflow pins them. Under act no other ref is found. */
const PINNED = [
  ...readFileSync(join(packageRoot, '.github/workflows/qualify.yml'), 'utf8').matchAll(/actions\/([\w-]+)@\w{40}/g),
];
/** Flags for `unshare` that give a user who isn't root the right to make a namespace. */
export const AS_ROOT = process.getuid() === 0 ? [] : ['--map-root-user'];

/** One run of a workflow in a client's repository, with the release tree as the action. Its attempts share their artifacts. */
export function workflowRun(repository, workflow, event, state = {}) {
  const home = scratch({ 'rest.json': JSON.stringify(state) });
  const store = join(home, 'artifacts');
  // Act's server can't list a run that has no folder yet. Its run ID is always 1.
  mkdirSync(join(store, '1'), { recursive: true });
  const env = {
    PATH: process.env.PATH,
    JAVA_HOME: process.env.JAVA_HOME,
    HOME: home,
    TESTLAB_CACHE: cacheRoot(),
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    SOURCE: repository,
    ADAPTER: FLAWED_ADAPTER,
  };
  const launcher = [process.execPath, join(FIXTURES, 'offline-act.mjs'), join(home, 'rest.json')];
  const zips = () =>
    globSync('1/*/*.zip', { cwd: store }).map((zip) => [shortName(zip.split('/')[1]), join(store, zip)]);
  return {
    async attempt(...args) {
      const tree = await releaseTree();
      const actions = [
        ...['v1', TAG].map((ref) => `testlab/qualify@${ref}=${tree}`),
        ...PINNED.map(([action, name]) => `${action}=${join(FIXTURES, 'stand-ins', name)}`),
      ];
      const flags = [
        ...['--workflows', `.github/workflows/${workflow}`, '--artifact-server-path', store],
        ...actions.flatMap((action) => ['--local-repository', action]),
      ];
      const { exitCode, all } = await execa('unshare', ['--net', ...AS_ROOT, ...launcher, event, ...flags, ...args], {
        cwd: repository,
        env,
        extendEnv: false,
        stdin: 'ignore',
        all: true,
        reject: false,
      });
      // A summary runs from its first line to the next that act marks with a job's name.
      const summaries = [...all.matchAll(/^\[[^\n]*(?:Gate|\/Testlab) *\].*Summary - ([\s\S]*?)(?=^\[[^\n]*\] )/gm)];
      return { exitCode, log: all, summary: shown(summaries.map(([, text]) => text).join('\n')) };
    },
    names: () =>
      zips()
        .map(([name]) => name)
        .sort(),
    zip: (name) => readFileSync(Object.fromEntries(zips())[name]),
    rest: () => JSON.parse(readFileSync(join(home, 'rest.json'), 'utf8')),
  };
}
