import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeRun, moodyCheckout, shown } from '../../support/action.ts';

const ONE_CELL = { qualification: 'testlab/one-cell.yaml' };
const FORBIDDEN = [403, { message: 'Resource not accessible by integration' }];
const PERSON = { login: 'someone', type: 'User' };

test('one comment is kept up to date, past a hundred others and one that imitates it', async () => {
  const run = await fakeRun(moodyCheckout(), ONE_CELL);
  const failed = await run.step('cell', {}, { FLAW: 'false-acknowledgement' });
  const others = Array.from({ length: 120 }, (_, id) => ({
    id,
    user: PERSON,
    body: `<!-- testlab ${failed.outputs.key} -->`,
  }));
  run.state.comments = structuredClone(others);
  const own = () => run.state.comments.slice(others.length).map(({ body }) => shown(body));

  expect(await run.report(failed)).toMatchObject({ exitCode: 0, log: '' });
  expect(own()).toEqual([
    expect.stringMatching(/failed, gate fail[\s\S]*New failures \(1\)\*\*\n\n- producer\/round-trip, PROD-003/),
  ]);

  await run.report(await run.step('cell'), {}, { GITHUB_RUN_ID: '8' });
  const fixed = [expect.stringMatching(/passed, gate pass[\s\S]*Fixed \(1\)\*\*\n\n- producer\/round-trip passes/)];
  expect(own()).toEqual(fixed);
  await run.report(failed);
  expect(own(), 'an older run leaves it alone').toEqual(fixed);

  await run.report(await run.step('cell', { subject: '', budget: 'soon' }), {}, { GITHUB_RUN_ID: '9' });
  expect(own()).toEqual([expect.stringMatching(/invalid, gate fail[\s\S]*The input "budget"/)]);
  expect(run.state.comments.slice(0, others.length)).toEqual(others);
});

test('trouble with the API is a warning, and sets no output', async () => {
  const run = await fakeRun(moodyCheckout(), ONE_CELL);
  await run.step('plan');
  const gate = await run.step('aggregate');
  const limit = "GitHub's rate limit was reached";
  for (const [refusal, cause] of [
    [FORBIDDEN, /lacks `actions: read`.*\n.*lacks `pull-requests: write`. A fork's pull request/],
    [[403, { message: 'API rate limit exceeded for installation' }, { 'x-ratelimit-remaining': '0' }], limit],
    [[429, { message: 'You have exceeded a secondary rate limit.' }, { 'retry-after': '600' }], limit],
    [[502, { message: 'Bad gateway\n::error::forged' }], 'GitHub answered 502'],
  ]) {
    run.state.refuse = (method, path) => (method === 'GET' && path.endsWith('/comments') ? undefined : refusal);
    const { exitCode, log, outputs } = await run.report(gate);
    expect([exitCode, outputs, log.split('\n').map((line) => line.slice(0, 11))]).toEqual([
      0,
      {},
      ['::warning::', '::warning::'],
    ]);
    expect(log).toMatch(cause);
  }

  Object.assign(run.state, {
    refuse: undefined,
    jobs: [{ name: 'cell (only, true)', run_attempt: 1, html_url: 'job-1' }],
  });
  expect((await run.report(gate, { comment: 'false' })).summary).toContain('- [only](job-1): missing');
  expect(run.state.comments).toEqual([]);
});

test('a pass is no fix where the failure is intermittent, or where only a re-run lies between the two', async () => {
  const entry = '{ scenario: producer/round-trip, contract: PROD-003, reason: A race., intermittent: true }';
  const workspace = moodyCheckout();
  const run = await fakeRun(workspace, ONE_CELL);
  const comment = () => shown(run.state.comments[0].body);
  await run.report(await run.step('cell', {}, { FLAW: 'false-acknowledgement' }));
  expect(comment()).toContain('New failures (1)');

  // "Re-run all jobs" hides the artifacts of the attempt that failed.
  run.state.artifacts = [];
  const rerun = { GITHUB_RUN_ATTEMPT: '2' };
  await run.report(await run.step('cell', {}, rerun), {}, rerun);
  const afterRerun = comment();

  appendFileSync(join(workspace, 'testlab.yaml'), `known_failures: [${entry}]\n`);
  await run.report(await run.step('cell'), {}, { GITHUB_RUN_ID: '8' });
  for (const text of [comment(), afterRerun]) {
    expect(text).toContain('passed, gate pass');
    expect(text).not.toContain('Fixed');
  }
});
