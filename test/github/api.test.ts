import { expect, onTestFinished, test } from 'vitest';
import { connect, explainFailure } from '../../src/github/rest/api.ts';
import { listJobs } from '../../src/github/rest/jobs.ts';
import { REST_TOKEN, startGitHub } from '../fixtures/github/fake-github.mjs';
import { setVariables } from '../support/stand-ins.ts';

const JOBS = [{ name: 'cell', run_attempt: 1, html_url: 'job-1' }];
const limited = (seconds) => [
  429,
  { message: 'You have exceeded a secondary rate limit.' },
  { 'retry-after': seconds },
];

/** Lists the jobs on a GitHub that first gives these refusals, one for each call. */
async function listAfter(refusals) {
  const github = await startGitHub({ jobs: JOBS, refuse: () => refusals.shift() });
  onTestFinished(github.stop);
  setVariables({ GITHUB_API_URL: github.origin, GITHUB_REPOSITORY: 'acme/client', GITHUB_RUN_ID: '7' });
  const api = connect(REST_TOKEN, new AbortController().signal, 50_000);
  return listJobs(api).catch((error) => explainFailure(error, 'actions: read'));
}

test.each([
  ["a server's error", [502, { message: 'Bad gateway' }]],
  ['a secondary rate limit', limited('1')],
  ['a rate limit that has ended', [403, { message: 'API rate limit exceeded' }, { 'x-ratelimit-remaining': '0' }]],
])('a call is made again after %s', async (_cause, refusal) => {
  const refusals = [refusal];
  expect([await listAfter(refusals), refusals]).toEqual([JOBS, []]);
});

test.each([
  [limited('600'), "GitHub's rate limit was reached"],
  [[403, { message: 'Resource not accessible by integration' }], 'the token lacks `actions: read`'],
])('a call that waiting would not help is not made again', async (refusal, cause) => {
  expect(await listAfter([refusal])).toContain(cause);
});
