import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';
import { inject, onTestFinished } from 'vitest';
import { DiskQuota, extractZip } from '../../src/github/zip.ts';
import { verifyBundle } from '../../src/qualification/verify.ts';
import { cacheRoot, packageRoot } from '../../src/system/paths.ts';
import { REST_TOKEN, runtimeToken, startGitHub } from '../fixtures/github/fake-github.mjs';
import { scratch } from './scratch.ts';

export const CLIENT_FILES = join(packageRoot, 'test/fixtures/github/client');
export const FLAWED_ADAPTER = join(packageRoot, 'test/fixtures/flawed-adapter.mjs');
export const TAG = 'v1.0.0';

/** The tree that a release tag points at. Whichever test file comes first builds it. */
export async function releaseTree() {
  const tree = join(inject('shared'), 'release');
  const release = await lock(tree, { realpath: false, stale: 120_000, retries: { retries: 600, factor: 1 } });
  const args = ['run', '--silent', 'release', '--', tree, '--as', `testlab/qualify@${TAG}`];
  await Promise.resolve(existsSync(tree) || execa('npm', args, { cwd: packageRoot })).finally(release);
  return tree;
}

/** Fills a directory with an unpacked kafkajs and the fixtures. Its build never gives the same bytes twice. */
export function copyClient(directory) {
  cpSync(join(packageRoot, 'node_modules/kafkajs'), directory, { recursive: true });
  cpSync(CLIENT_FILES, directory, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
  const scripts = { postpack: 'rm stamp.json', prepack: 'node stamp.mjs' };
  const { devDependencies: _, ...rest } = manifest;
  writeFileSync(join(directory, 'package.json'), JSON.stringify({ ...rest, scripts }));
  return directory;
}

/** A checkout whose subject is the moody adapter. */
export function moodyCheckout(files = {}) {
  const directory = scratch({ 'testlab.yaml': readFileSync(join(CLIENT_FILES, 'testlab/moody.yaml')), ...files });
  cpSync(join(CLIENT_FILES, 'testlab'), join(directory, 'testlab'), { recursive: true });
  return directory;
}

/** The variables of a run for pull request 5. */
export function pullRequest({ head = 'abc123', base = undefined } = {}) {
  const event = { pull_request: { number: 5, head: { sha: head }, base: { sha: base } } };
  return { GITHUB_EVENT_PATH: join(scratch({ 'event.json': JSON.stringify(event) }), 'event.json') };
}

/** The variables of a run in a merge queue. */
export function mergeGroup(base = undefined) {
  const event = { merge_group: { head_sha: 'c0ffee', base_sha: base } };
  return { GITHUB_EVENT_PATH: join(scratch({ 'event.json': JSON.stringify(event) }), 'event.json') };
}

/** A workflow run on a fake GitHub, whose steps are the release tree's, started as the runner starts them. */
export async function fakeRun(workspace, common, state = {}) {
  const [tree, github] = [await releaseTree(), await startGitHub(state)];
  onTestFinished(github.stop);

  async function step(name, inputs = {}, env = {}, wrapper = []) {
    const temp = scratch({ output: '', summary: '', 'event.json': '{}' });
    const given = Object.entries({ ...common, ...inputs }).map(([key, value]) => [`INPUT_${key.toUpperCase()}`, value]);
    const [program, ...args] = [...wrapper, process.execPath, join(tree, 'actions', name, 'index.js')];
    const { exitCode, all } = await execa(program, args, {
      cwd: workspace,
      extendEnv: false,
      reject: false,
      all: true,
      stdin: 'ignore',
      env: {
        PATH: process.env.PATH,
        HOME: temp,
        JAVA_HOME: process.env.JAVA_HOME,
        npm_config_offline: 'true',
        npm_config_update_notifier: 'false',
        TESTLAB_CACHE: cacheRoot(),
        ADAPTER: FLAWED_ADAPTER,
        ACTIONS_RESULTS_URL: github.origin,
        ACTIONS_RUNTIME_TOKEN: runtimeToken(randomUUID()),
        GITHUB_API_URL: github.origin,
        GITHUB_SERVER_URL: 'https://github.localhost',
        GITHUB_REPOSITORY: 'acme/client',
        GITHUB_RUN_ID: '7',
        GITHUB_SHA: 'c0ffee',
        GITHUB_WORKSPACE: workspace,
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        RUNNER_TEMP: temp,
        GITHUB_EVENT_PATH: join(temp, 'event.json'),
        ...Object.fromEntries(given),
        ...env,
      },
    });
    const written = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
    const outputs = Object.fromEntries([...written].map(([, key, , value]) => [key, value]));
    const log = all.replace(/^::(debug|add-mask)::.*\n/gm, '');
    return { exitCode, log, outputs, summary: readFileSync(join(temp, 'summary'), 'utf8') };
  }

  return {
    state: github.state,
    step,
    /** The step that follows a gate, in a run for pull request 5. */
    report({ outputs: { outcome, key } }, inputs = {}, env = {}) {
      const variables = { ...pullRequest(), ...env };
      return step('report', { outcome, key, 'github-token': REST_TOKEN, ...inputs }, variables);
    },
    names: () => github.state.artifacts.map(({ name }) => shortName(name)).sort(),
    find: (short) => github.state.artifacts.findLast(({ name }) => shortName(name) === short),
  };
}

/** Such as `shard-one-attempt-1` or `evidence-attempt-2`. */
export function shortName(name) {
  return name.replace(/^testlab-[0-9a-f]{8}-/, '').replace(/^testlab-([a-z]+)-.*(?=-attempt-\d+$)/, '$1');
}

export async function unzip(bytes) {
  const directory = scratch({ 'a.zip': bytes });
  await extractZip(join(directory, 'a.zip'), join(directory, 'a'), new DiskQuota(Infinity));
  return join(directory, 'a');
}

/** Evidence as its reader gets it: unzipped, and verified. */
export const verifyZip = async (bytes) => verifyBundle(await unzip(bytes));

/** Markdown as it is shown. */
export const shown = (markdown) => markdown.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
