import { symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../src/system/tool.ts';
import { testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith } from '../support/tools.ts';

test.each(['scenarios', 'contracts', 'subjects', 'packs'])('list %s gives objects with IDs', async (what) => {
  const { json } = await testlabJson(['list', what]);
  expect(json.length).toBeGreaterThan(0);
  expect(new Set(json.map(({ id }) => id)).size).toBe(json.length);
});

test('explain prints the statement', async () => {
  expect((await testlab(['explain', 'prod-003'])).stdout).toMatch(
    /^PROD-003 {2}An acknowledged send must be in the log\.\n.*has failed/,
  );
});

test('validate tells the kinds apart, and reports every bad file at once', async () => {
  const cwd = scratch({
    'testlab.yaml': 'schema: 1\nid: my-client\ncommand: [node, adapter.js]\ncapabilities: [producer]',
    'p.yml': 'schema: 1\ninclude: smok',
    'q.yaml': 'schema: 1\ncells: [atempts: 2]',
  });
  expect((await testlab(['validate'], { cwd })).stdout).toMatch(
    /^testlab.yaml: a valid subject\nBundled and valid: \d+ scenarios/,
  );
  const { exitCode, stderr } = await testlab(['validate', 'p.yml', 'q.yaml', 'gone.yaml'], { cwd });
  expect([exitCode, ...stderr.split('\n')]).toEqual([
    2,
    'p.yml:2:1: include: unknown pack "smok": did you mean "smoke"?',
    'q.yaml:2:9: unknown key "atempts": did you mean "attempts"?',
    'gone.yaml: no such file',
  ]);
});

test.each([
  [['rnu'], /Did you mean run/],
  [['run', '--isolat'], /Did you mean --isolate/],
  [['run', '--security', 'scram-sha256'], /did you mean "scram-sha-256"/],
  [['report', '--format', 'htm'], /did you mean "html"/],
  [['report'], /no evidence in testlab-evidence/],
  [['soak', '--duration', 'long'], /duration: expected a duration/],
  [['run', '--jobs', '0'], /whole number from 1/],
  [['run', '--subject', 'kafkjs'], /did you mean "kafkajs"/],
  [['run', '--kafka', '9.9'], /Choose one of 2\.8/],
  [['run', 'producer/compression.zstd'], /nothing to run: producer\/compression.zstd needs codec.zstd/],
  [['qualify', '--qualification', 'self-test', '--cell', 'tow'], /did you mean "two"/],
  [['verify', 'nowhere'], /nowhere does not exist/],
  [['explain', 'PROD-3'], /unknown contract "PROD-3": did you mean "PROD-003"/],
  [['run', '--seed', '1'], /unknown option '--seed'$/],
  [['list', 'scenarios', 'grop/*'], /no scenario matches "grop\/\*"/],
  [['list', 'packs', 'smok'], /unknown pack "smok": did you mean "smoke"/],
])('%j is wrong usage', async (args, message) => {
  const { exitCode, stderr } = await testlab(args, { cwd: scratch() });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  [['scenarios', 'group/*'], /^group\//],
  [['scenarios', 'producer/headers', 'share'], /^(producer\/headers\.|share\/)/],
  [['contracts', 'prod'], /^PROD-/],
  [['contracts', '*-101'], /-101$/],
  [['subjects', 'kafka*'], /^kafka/],
  [['packs', 'smoke'], /^smoke$/],
  [['qualifications', 's*'], /^s/],
])('list %j has only what matches', async ([what, ...patterns], expected) => {
  const idsOf = async (...args) => (await testlabJson(['list', what, ...args])).json.map(({ id }) => id);
  expect(await idsOf(...patterns)).toEqual((await idsOf()).filter((id) => expected.test(id)));
});

test('a whole qualification runs the cells of its plan', async () => {
  const cwd = scratch();
  const plan = (await testlabJson(['plan', '--qualification', 'self-test'], { cwd })).json;
  const { json } = await testlabJson(['qualify', '--qualification', 'self-test'], { cwd });
  expect(json).toMatchObject({
    status: 'passed',
    gate: 'pass',
    release_eligible: false,
    plan: plan.digest,
    cells: plan.cells.map(({ id }) => ({ id })),
  });
});

describeWith(['java', 'mvn'], 'with a cold cache and a tool missing', () => {
  function without(tool) {
    const cwd = scratch({ 'bin/.keep': '' });
    for (const name of ['node', 'npm', 'sh', 'java', 'mvn'].filter((each) => each !== tool))
      symlinkSync(findProgram(name), join(cwd, 'bin', name));
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('JAVA_HOME'));
    return {
      cwd,
      extendEnv: false,
      env: {
        npm_config_userconfig: join(homedir(), '.npmrc'),
        ...Object.fromEntries(inherited),
        // Jars in the user's own Maven repository would do in place of a download.
        HOME: cwd,
        PATH: join(cwd, 'bin'),
        TESTLAB_CACHE: join(cwd, 'cache'),
      },
    };
  }

  test.each([
    ['java', /Java/],
    ['mvn', /mvn|Maven/],
  ])('no %s is a one-paragraph error', async (tool, message) => {
    const { exitCode, stderr } = await testlab(['run', 'producer/round-trip'], without(tool));
    expect([exitCode, stderr.split('\n').filter((line) => !line.startsWith('Preparing'))]).toEqual([
      3,
      [expect.stringMatching(message)],
    ]);
  });

  test('only a bare run falls back to the model broker, and says so', async () => {
    const { json, stderr } = await testlabJson(['run'], without('java'));
    expect([json.status, json.cells[0].id, stderr]).toEqual([
      'passed',
      'model',
      expect.stringContaining('Falling back to the model broker'),
    ]);
  });
});
