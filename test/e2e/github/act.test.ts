import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ACT_TOOLS, workflowRun } from '../../support/act.ts';
import { copyClient, moodyCheckout, releaseTree, shown, verifyZip } from '../../support/action.ts';
import { commitAll } from '../../support/checkout.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';

const RETRY = ['--env', 'GITHUB_RUN_ATTEMPT=2'];
const statusesOf = ({ verdict }) => verdict.cells.map(({ id, status }) => `${id} ${status}`);

describeWith([...ACT_TOOLS, 'java', 'mvn', 'make', 'c++'], 'the shipped workflows, under act', () => {
  const testlab = async (cwd, ...args) =>
    execa('node', [join(await releaseTree(), 'bin/testlab.js'), ...args], { cwd });

  /** What a new user does: `testlab init` and a commit, with no edit. */
  async function adopt(repository) {
    await testlab(repository, 'init');
    return { repository, commit: await commitAll(repository) };
  }

  async function pullRequest(...flags) {
    const { repository, commit } = await adopt(copyClient(scratch()));
    await testlab(repository, 'prepare', '--subject', 'kafkajs', '--kafka', '4.3', '--witness', 'librdkafka');
    const event = scratch({ 'event.json': JSON.stringify({ pull_request: { number: 5, head: { sha: commit } } }) });
    const run = workflowRun(repository, 'testlab-pr.yml', 'pull_request');
    const { exitCode, log, summary } = await run.attempt('--eventpath', join(event, 'event.json'), ...flags);
    expect(exitCode, log).toBe(0);
    expect(run.names()).toEqual(['evidence-attempt-1', 'report-attempt-1', 'statement-attempt-1']);
    const evidence = await verifyZip(run.zip('evidence-attempt-1'));
    expect(evidence.plan).toMatchObject({
      subject: { adapter: 'kafkajs', package: { source: 'candidate' } },
    });
    for (const cell of evidence.plan.cells)
      expect(cell).toMatchObject({ environment: { driver: 'native' }, witnesses: ['wire', 'librdkafka'] });
    expect(summary).toContain(evidence.digest);
    expect(log).toContain(`evidence-digest=${evidence.digest}`);
    const [comment, ...others] = run.rest().comments;
    expect([comment.body, others]).toEqual([expect.stringContaining(commit), []]);
    return { evidence, comment: shown(comment.body) };
  }

  test('a pull request is qualified in one job, on real Kafka and with both witnesses', async () => {
    const { evidence, comment } = await pullRequest('--var', 'TESTLAB_PR_QUALIFICATION=testlab/on-kafka.yaml');
    expect(evidence.verdict).toMatchObject({ status: 'passed', release_eligible: true });
    expect(comment).toContain('on-kafka for kafkajs 2.2.4 (candidate): passed, gate pass');
  });

  test.runIf(RUNS_SLOW_TESTS)(
    'and with the whole of `pr`, its known failures leave it green',
    async () => {
      const { evidence, comment } = await pullRequest();
      expect([evidence.plan.qualification, evidence.verdict.status]).toEqual(['pr', 'failed']);
      expect(comment).toMatch(/failed, gate pass[\s\S]*Known failures/);
    },
    3_600_000,
  );

  test('in the matrix, a cell that dies closes the gate, its re-run opens it, and a failed non-gating cell leaves it open', async () => {
    const repository = moodyCheckout();
    cpSync(join(await releaseTree(), 'workflows/testlab.yml'), join(repository, '.github/workflows/testlab.yml'));
    await commitAll(repository);
    const run = workflowRun(repository, 'testlab.yml', 'workflow_dispatch');
    const input = ['--input', 'qualification=testlab/on-model.yaml'];

    const first = await run.attempt(...input, '--env', 'FATAL=SIGKILL');
    expect(first.log).toMatch(/Gate.*Job failed/);
    expect(first.summary).toMatch(/moody: invalid, gate fail[\s\S]*cell two: its shard is missing/);
    expect(run.names()).toEqual(['plan', 'refused', 'shard-extra', 'shard-one'].map((name) => `${name}-attempt-1`));

    const second = await run.attempt(...input, ...RETRY, '--matrix', 'cell:two');
    expect(second.exitCode, second.log).toBe(0);
    expect(second.summary).toMatch(/moody: passed, gate pass[\s\S]*In cell extra \(not gating\):[\s\S]*✗ impossible/);
    expect(statusesOf(await verifyZip(run.zip('evidence-attempt-2')))).toEqual([
      'one passed',
      'two passed',
      'extra failed',
    ]);
  });

  test("the dispatch qualifies the chosen ref, a failing client closes the gate, and a passing re-run doesn't open it", async () => {
    const { repository, commit } = await adopt(moodyCheckout());
    await execa('git', ['tag', 'v9'], { cwd: repository });
    writeFileSync(join(repository, 'testlab.yaml'), 'not a manifest');
    await commitAll(repository);
    const jobs = [1, 2].map((run_attempt) => ({ name: 'Testlab / only', run_attempt, html_url: `job-${run_attempt}` }));
    const run = workflowRun(repository, 'testlab-release.yml', 'workflow_dispatch', { jobs });
    const inputs = ['--input', 'ref=v9', '--input', 'qualification=testlab/one-cell.yaml'];

    for (const flags of [['--env', 'FLAW=false-acknowledgement'], RETRY]) {
      const { exitCode, log, summary } = await run.attempt(...inputs, ...flags);
      expect([exitCode, /Gate.*Job failed/.test(log)], log).toEqual([1, true]);
      expect(summary).toMatch(/moody: failed, gate fail[\s\S]*PROD-003[\s\S]*Reproduce: sh cells\/only\//);
      expect(summary).toContain('[only](job-1): failed');
      expect(summary.includes('attempt 2 is passed, but attempt 1 counts')).toBe(flags === RETRY);
    }
    expect((await verifyZip(run.zip('shard-only-attempt-2'))).verdict.status).toBe('passed');
    expect((await verifyZip(run.zip('evidence-attempt-2'))).manifest.origin).toEqual({ run: '1', attempt: 2, commit });
  });

  test('the dispatch qualifies a published version, attaches the evidence to a release, and signs it', async () => {
    const { repository, commit } = await adopt(copyClient(scratch()));
    await testlab(repository, 'prepare', '--subject', 'kafkajs@2.2.4', '--kafka', '4.3', '--witness', 'librdkafka');
    const releases = [{ id: 1, tag_name: 'v2.2.4', assets: [] }];
    const refs = { 'tags/v2.2.4': { type: 'commit', sha: commit } };
    const run = workflowRun(repository, 'testlab-release.yml', 'workflow_dispatch', { releases, refs });
    const inputs = ['qualification=testlab/on-kafka.yaml', 'version=2.2.4', 'release=v2.2.4', 'attest=true'];
    const { exitCode, log } = await run.attempt(...inputs.flatMap((input) => ['--input', input]));
    expect(exitCode, log).toBe(0);

    const { plan } = await verifyZip(Buffer.from(run.rest().releases[0].assets[0].base64, 'base64'));
    const { source, sha256 } = plan.subject.package;
    expect(source).toBe('registry');
    expect(log).toContain(
      `Signed kafkajs@2.2.4 sha256:${sha256} https://in-toto.io/attestation/test-result/v0.1 PASSED`,
    );
  });

  test.runIf(RUNS_SLOW_TESTS)('the nightly explores in parts, and its gate adds them up', async () => {
    const { repository } = await adopt(copyClient(scratch()));
    const run = workflowRun(repository, 'testlab-nightly.yml', 'schedule');
    const { log } = await run.attempt(
      '--job',
      'explore',
      '--var',
      'TESTLAB_EXPLORE_QUALIFICATION=testlab/explore.yaml',
    );
    expect(run.names(), log).toContain('evidence-attempt-1');
    const { verdict } = await verifyZip(run.zip('evidence-attempt-1'));
    expect(verdict.cells.map(({ id, explored }) => [id, explored.tried > 1])).toEqual([
      ['x', true],
      ['x-part-2', true],
    ]);
  });

  test('the nightly packs the candidate once, and its build sees no token', async () => {
    const { repository } = await adopt(copyClient(scratch()));
    const run = workflowRun(repository, 'testlab-nightly.yml', 'schedule');
    const { exitCode, log } = await run.attempt(
      '--job',
      'testlab',
      '--var',
      'TESTLAB_NIGHTLY_QUALIFICATION=testlab/one-cell.yaml',
    );
    expect(exitCode, log).toBe(0);

    // No two packings give the same bytes, so the cell's plan is the plan job's only if it had that job's package.
    const candidate = join((await verifyZip(run.zip('evidence-attempt-1'))).directory, 'subject/candidate.tgz');
    const { variables } = JSON.parse((await execa('tar', ['-xOf', candidate, 'package/stamp.json'])).stdout);
    expect(variables).toContain('GITHUB_WORKSPACE');
    expect(variables.filter((name) => /^(ACTIONS_|INPUT_|GITHUB_(TOKEN|OUTPUT|ENV)$)/.test(name))).toEqual([]);
    expect((await execa('tar', ['-tf', candidate])).stdout).not.toContain('.testlab-');
    const reusable = readFileSync(join(await releaseTree(), '.github/workflows/qualify.yml'), 'utf8');
    expect(reusable).not.toMatch(/testlab\/qualify@v1$/m);
  });
});
