import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { packageRoot } from '../../src/system/paths.ts';
import { scratch } from './scratch.ts';

export const ACT_TOOLS = ['act', 'unshare', 'ip', 'git'];

/** One workflow run in a client's repository, with `tree` as testlab/qualify@v1. Its attempts share their artifacts. */
export function workflowRun({ repository, tree, cache }) {
  const home = scratch();
  const store = join(home, 'artifacts');
  // Act's server can't list a run that has no folder yet. Its run ID is always 1.
  mkdirSync(join(store, '1'), { recursive: true });
  const env = { PATH: process.env.PATH, JAVA_HOME: process.env.JAVA_HOME, HOME: home, TESTLAB_CACHE: cache };
  const namespace = process.getuid() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  const launcher = [process.execPath, join(packageRoot, 'test/fixtures/github/offline-act.mjs')];
  return {
    async attempt(...args) {
      const flags = ['--local-repository', `testlab/qualify@v1=${tree}`, '--artifact-server-path', store];
      const { exitCode, all } = await execa(
        'unshare',
        [...namespace, ...launcher, 'workflow_dispatch', ...flags, ...args],
        {
          cwd: repository,
          env: { ...env, npm_config_offline: 'true', npm_config_update_notifier: 'false' },
          extendEnv: false,
          stdin: 'ignore',
          all: true,
          reject: false,
        },
      );
      return { exitCode, log: all };
    },
    /** The zip of each artifact, by its name. */
    artifacts: () =>
      Object.fromEntries(globSync('1/*/*.zip', { cwd: store }).map((zip) => [zip.split('/')[1], join(store, zip)])),
  };
}
