import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packageRoot } from '../../src/system/paths.ts';

const read = (file) => readFileSync(join(packageRoot, file), 'utf8');
const find = (...patterns) => globSync(patterns, { cwd: packageRoot }).sort();
const { steps } = parse(read('action.yml')).runs;
const workflows = find('workflows/*.yml', '.github/workflows/*.yml').map((file) => parse(read(file)));

test.each([
  [{ MODE: 'everything' }, 'must be all, plan, cell or aggregate, not "everything"'],
  [{ MODE: '' }, 'must be all, plan, cell or aggregate, not ""'],
  [{ MODE: 'x\n::warning::y' }, 'not "x???warning??y"'],
  [{ MODE: 'cell' }, 'needs the input "cell"'],
  [{ MODE: 'cell', CELL: ' , ' }, 'needs the input "cell"'],
  [{ CELL: 'one' }, 'goes with the mode "cell", not "all"'],
  [{ MODE: 'plan', RELEASE: 'v1' }, 'goes with the mode "all" or "aggregate", not "plan"'],
  [{ COMMENT: 'no' }, '"comment" must be true or false, not "no"'],
  [{ USE_CACHE: 'off' }, '"cache" must be true or false, not "off"'],
])('the inputs %j are refused', async (inputs, message) => {
  const given = { MODE: 'all', CELL: '', RELEASE: '', USE_CACHE: 'true', COMMENT: 'False', ...inputs };
  const env = Object.fromEntries(Object.entries(given).map(([name, value]) => [`TESTLAB_${name}`, value]));
  const { exitCode, stdout } = await execa('bash', [join(packageRoot, 'actions/check.sh')], { env, reject: false });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^::error::.*$/);
  expect(stdout).toContain(message);
});

// Act gives the artifact token to shell steps and GitHub doesn't, so a run under act can't show this.
test('the artifact and cache clients run only in JavaScript steps', () => {
  const importing = (pattern) =>
    find('{src,scripts,bin,actions}/**/*.{ts,js}').filter((file) => pattern.test(read(file)));
  expect(importing(/@actions\/(artifact|cache)/)).toEqual(['src/github/artifacts.ts', 'src/github/cache.ts']);
  const names = readdirSync(join(packageRoot, 'actions')).filter((name) => !name.endsWith('.sh'));
  expect(importing(/['"][./\w]*\/github\//)).toEqual(names.map((name) => `actions/${name}/index.js`));

  expect(steps.flatMap(({ uses }) => uses ?? []).sort()).toEqual(names.map((name) => `./.testlab-steps/${name}`));
  for (const step of steps.filter(({ uses }) => uses)) {
    const { runs, inputs } = parse(read(`actions/${step.id}/action.yml`));
    expect([runs, Object.keys(step.with)]).toEqual([{ using: 'node24', main: 'index.js' }, Object.keys(inputs)]);
  }
  for (const { run } of steps.filter(({ run }) => run))
    expect(run).toMatch(/^(bash "\$GITHUB_ACTION_PATH\/actions\/(check|stage)\.sh"( && )?)+$/);
  for (const script of find('actions/*.sh')) expect(read(script)).not.toMatch(/(^|[(&;|])\s*(node|npx) /m);
});

test("only the step that runs none of the client's code gets the token", () => {
  expect(steps.filter((step) => /token/i.test(JSON.stringify(step))).map(({ id }) => id)).toEqual(['report']);
});

test('no expression is spliced into a shell line, and every job has a time-out', () => {
  const jobs = workflows.flatMap((workflow) => Object.values(workflow.jobs)).filter((job) => job.steps);
  const lines = [...steps, ...jobs.flatMap((job) => job.steps)].flatMap(({ run }) => run ?? []);
  expect(lines.length).toBeGreaterThan(10);
  expect(lines.filter((line) => /\$\{\{/.test(line))).toEqual([]);
  expect(jobs.filter((job) => !job['timeout-minutes'])).toEqual([]);
});

// Act can neither cancel a job nor time one out, and it ignores permissions.
test.each(['workflows/testlab.yml', '.github/workflows/qualify.yml'])(
  'in %s the gate runs whatever became of the cells, which can only read',
  (file) => {
    const { permissions, jobs } = parse(read(file));
    expect(jobs.gate).toMatchObject({ if: 'always()', needs: ['plan', 'cell'] });
    expect(JSON.stringify(jobs.gate)).not.toContain('.result');
    expect(jobs.cell).toMatchObject({
      strategy: { 'fail-fast': false },
      'continue-on-error': expect.stringContaining('!matrix.gating'),
    });
    for (const job of [jobs.plan, jobs.cell]) expect(job.permissions ?? permissions).toEqual({ contents: 'read' });
  },
);

test('every input of the reusable workflow is part of the key, in each of its jobs', () => {
  const { on, env, jobs } = parse(read('.github/workflows/qualify.yml'));
  const inKey = [...env.TESTLAB_CALL.matchAll(/inputs\.([\w-]+)/g)].map(([, name]) => name);
  expect([...inKey, 'qualification', 'subject', 'version'].sort()).toEqual(Object.keys(on.workflow_call.inputs).sort());
  const uses = Object.values(jobs).flatMap((job) => job.steps.filter((step) => step.with?.mode));
  expect(uses.map((step) => step.with.key)).toEqual(Array(3).fill(expect.stringContaining('env.TESTLAB_CALL')));
});

test("what a client's repository runs uses each of GitHub's actions at one commit", () => {
  const files = find('workflows/*.yml', '.github/workflows/qualify.yml', 'src/cli/init/workflows.ts');
  const used = new Set(files.flatMap((file) => read(file).match(/\bactions\/[\w-]+@[\w.]+/g) ?? []));
  expect([...used].sort().map((action) => action.replace(/@[0-9a-f]{40}$/, ''))).toEqual([
    'actions/attest',
    'actions/checkout',
    'actions/setup-node',
  ]);
});

test('every job of the reusable workflow passes on for how long to keep its artifacts', () => {
  const { jobs } = parse(read('.github/workflows/qualify.yml'));
  const uses = Object.values(jobs).flatMap((job) => job.steps.filter((step) => step.with?.mode));
  expect(uses.map((step) => step.with['retention-days'])).toEqual(
    Array(3).fill(expect.stringContaining('inputs.retention-days')),
  );
});
