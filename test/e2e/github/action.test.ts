import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { packageRoot } from '../../../src/system/paths.ts';
import { makeScratch } from '../../../src/system/scratch.ts';
import { ACT_TOOLS, workflowRun } from '../../support/act.ts';
import { commitAll } from '../../support/checkout.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith } from '../../support/tools.ts';

const SHIPPED = ['--workflows', '.github/workflows/testlab.yml'];
const SINGLE = ['--workflows', '.github/workflows/single-job.yml'];

describeWith([...ACT_TOOLS, 'unzip', 'java', 'mvn'], 'testlab/qualify@v1 under act', () => {
  let place = {};
  let commit = '';
  const testlab = (...args) =>
    execa('node', [join(place.tree, 'bin/testlab.js'), ...args], { env: { TESTLAB_CACHE: place.cache } });

  beforeAll(async () => {
    const { path, remove } = await makeScratch('act');
    place = { repository: join(path, 'client'), tree: join(path, 'release'), cache: join(path, 'cache') };
    await execa('npm', ['run', '--silent', 'release', '--', place.tree], { cwd: packageRoot });
    await testlab('prepare', '--subject', 'kafkajs', '--kafka', '4.3');

    // The client's repository is an unpacked kafkajs, with what its maintainers would add.
    const { repository } = place;
    cpSync(join(packageRoot, 'node_modules/kafkajs'), repository, { recursive: true });
    cpSync(join(packageRoot, 'test/fixtures/github/client'), repository, { recursive: true });
    cpSync(join(packageRoot, 'workflows'), join(repository, '.github/workflows'), { recursive: true });
    await execa('npm', ['pkg', 'set', 'scripts.prepack=node stamp.mjs'], { cwd: repository });
    commit = await commitAll(repository);
    return remove;
  });

  const namesOf = (run) =>
    Object.keys(run.artifacts())
      .map((name) => name.replace(/^testlab-[0-9a-f]{8}-/, '').replace(/^testlab-evidence-.*/, 'evidence'))
      .sort();

  /** Unpacks the newest artifact with this in its name, and verifies it as its reader would. */
  async function verified(run, part) {
    const name = Object.keys(run.artifacts())
      .filter((each) => each.includes(part))
      .sort()
      .at(-1);
    const directory = scratch();
    await execa('unzip', ['-q', run.artifacts()[name], '-d', directory]);
    const { stdout } = await testlab('verify', directory, '--json').catch((failure) => failure);
    const read = (file) => JSON.parse(readFileSync(join(directory, file), 'utf8'));
    return { ...JSON.parse(stdout), directory, manifest: read('manifest.json'), sealedPlan: read('plan.json') };
  }

  test('the shipped workflow goes from plan to cells to gate, and passes on real Kafka', async () => {
    const run = workflowRun(place);
    const { exitCode, log } = await run.attempt(...SHIPPED, '--input', 'qualification=testlab/on-kafka.yaml');
    expect(exitCode, log).toBe(0);
    expect(namesOf(run)).toEqual(['evidence', 'plan-attempt-1', 'shard-kafka-attempt-1', 'shard-model-attempt-1']);

    const evidence = await verified(run, 'evidence');
    expect(evidence).toMatchObject({ status: 'passed', gate: 'pass', manifest: { origin: { run: '1', commit } } });
    expect(evidence.runs.map(({ cell, scenario }) => `${cell} ${scenario}`)).toEqual([
      'kafka producer/round-trip',
      'model producer/round-trip',
    ]);
    expect(evidence.sealedPlan.cells[0].environment.driver).toBe('native');
    expect(log).toMatch(/Gate.*Summary - # kafkajs.*: passed, gate pass/);
    expect(log).toContain(`evidence-digest=${evidence.digest}`);

    // No two packings give the same bytes, so the cells agree only if they had the plan job's.
    const candidate = join(evidence.directory, 'subject/candidate.tgz');
    const stamp = JSON.parse((await execa('tar', ['-xOf', candidate, 'package/stamp.json'])).stdout);
    expect(stamp.variables).toContain('GITHUB_WORKSPACE');
    expect(stamp.variables.filter((name) => /^(ACTIONS_|INPUT_|GITHUB_(TOKEN|OUTPUT|ENV)$)/.test(name))).toEqual([]);
    expect((await execa('tar', ['-tf', candidate])).stdout).not.toContain('.testlab-steps');
  });

  test('a missing upload closes the gate and names its cell, and re-running that cell mends it', async () => {
    const run = workflowRun(place);
    const flags = [...SHIPPED, '--input', 'qualification=testlab/on-model.yaml'];
    const first = await run.attempt(...flags, '--matrix', 'cell:one');
    expect(first.exitCode, first.log).toBe(1);
    expect(first.log).toMatch(/Gate.*::error::The shards are refused:(%0A|\s)+cell two: its shard is missing/);
    expect(first.log).toMatch(/Gate.*Summary - # Testlab: invalid, gate fail[\s\S]*cell two: its shard is missing/);
    expect(namesOf(run)).toEqual(['plan-attempt-1', 'shard-one-attempt-1']);

    const second = await run.attempt(...flags, '--matrix', 'cell:two', '--env', 'GITHUB_RUN_ATTEMPT=2');
    expect(second.exitCode, second.log).toBe(0);
    expect(await verified(run, 'evidence')).toMatchObject({
      gate: 'pass',
      manifest: { origin: { attempt: 2 } },
      cells: [
        { id: 'one', status: 'passed' },
        { id: 'two', status: 'passed' },
        { id: 'extra', status: 'missing' },
      ],
    });
  });

  /** The client's repository with one file changed. */
  function repositoryWith(file, content) {
    const repository = join(scratch(), 'client');
    cpSync(place.repository, repository, { recursive: true });
    writeFileSync(join(repository, file), content);
    return repository;
  }

  test('an invalid cell still uploads, and its adapter gets no token and issues no command', async () => {
    const subject = readFileSync(join(place.repository, 'testlab/noisy.yaml'));
    const run = workflowRun({ ...place, repository: repositoryWith('testlab.yaml', subject) });
    const { exitCode, log } = await run.attempt(...SHIPPED, '--input', 'qualification=testlab/one-cell.yaml');
    expect(exitCode, log).toBe(1);
    expect(namesOf(run)).toEqual(['evidence', 'plan-attempt-1', 'shard-only-attempt-1']);
    expect(log).toMatch(/Gate.*::error::The gate is closed\.(%0A|\s)+cell only/);

    const evidence = await verified(run, 'evidence');
    expect(evidence).toMatchObject({ status: 'invalid', gate: 'fail' });
    const { stdout } = await execa('grep', ['-rhoE', '^variables: .*', evidence.directory]);
    expect(stdout.split('\n')[0]).toBe('variables: GITHUB_WORKSPACE');
    expect(log).toContain('forged');
    expect(log).not.toMatch(/⚙\s+::set-output:: forged|🚧.*forged/);
  });

  test('one job runs a whole qualification, and sets the outputs', async () => {
    const run = workflowRun(place);
    const { exitCode, log } = await run.attempt(...SINGLE);
    expect(exitCode, log).toBe(0);
    expect(namesOf(run)).toEqual(['evidence']);
    const { digest, sealedPlan } = await verified(run, 'evidence');
    expect(sealedPlan.subject.package.source).toBe('candidate');
    expect(log).toContain(`| passed pass false ${digest} ${digest}`);
  });

  test('on Enterprise Server one job still works, without the upload', async () => {
    const run = workflowRun(place);
    const { exitCode, log } = await run.attempt(...SINGLE, '--env', 'GITHUB_SERVER_URL=https://github.example.com');
    expect(exitCode, log).toBe(0);
    expect(log).toContain('The evidence was not uploaded');
    expect(namesOf(run)).toEqual([]);
  });
});
