import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRun, verifyRun } from '../../src/evidence/run.ts';
import { findProgram } from '../../src/system/tool.ts';
import { scratch } from '../support/scratch.ts';
import { refusalOf, rewrite, STORIES, sealRun, sending } from './forge.ts';

const sealed = (status) => sealRun({ parent: scratch() }, STORIES[status]());
const withCitation =
  (fields) =>
  ({
    violations: [
      {
        citations: [first, ...rest],
        ...violation
      },
    ],
  }) => ({
    violations: [{ ...violation, citations: [{ ...first, ...fields }, ...rest] }],
  });

test.each(['passed', 'failed', 'invalid'])('a run that %s is read back, and judged so again', async (status) => {
  const { directory, ...run } = await sealed(status);
  expect(run.verdict.status).toBe(status);
  expect(await readRun(directory)).toEqual(run);
  expect(await verifyRun(directory)).toStrictEqual(await readRun(directory));
  expect(readFileSync(join(directory, 'summary.md'), 'utf8')).toContain('The scenario one');
});

test("a run whose history counts the client's requests is judged with them, and is refused without them", async () => {
  const told = sending().served('p', 'Produce').store('a').evidence();
  const files = { 'client-requests.jsonl': `${JSON.stringify(told.requests[0])}\n` };
  const { directory, verdict } = await sealRun({ parent: scratch() }, told, files);
  expect(verdict).toMatchObject({ status: 'passed', violations: [] });
  rmSync(join(directory, 'client-requests.jsonl'));
  expect(await refusalOf(verifyRun(directory))).toBe('InvalidError: client-requests.jsonl is missing');
});

test('its script hands its own directory to `reproduce`', async () => {
  const { directory } = await sealed('passed');
  const printed = execFileSync(join(directory, 'reproduction.sh'), ['--json'], {
    env: { PATH: process.env.PATH, TESTLAB: 'echo' },
  });
  expect(String(printed)).toBe(`reproduce ${directory} --json\n`);
});

test.each([
  ['is not installed', {}, { 'bin/npx': 'echo "npm error code ENOTCACHED" >&2; exit 1' }, 'ENOTCACHED'],
  ['is not installed, and nor is npx', {}, {}, 'npx'],
  ['is on PATH and does not start', {}, { 'bin/testlab': 'echo "Cannot find module" >&2; exit 1' }, 'Cannot find'],
  ['is not where TESTLAB says', { TESTLAB: './nowhere' }, {}, 'nowhere'],
])('its script blames no client if Testlab %s', async (_name, env, programs, cause) => {
  const { directory } = await sealed('failed');
  const cwd = scratch({ 'bin/.keep': '' });
  for (const [name, text] of Object.entries(programs))
    writeFileSync(join(cwd, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  symlinkSync(findProgram('dirname'), join(cwd, 'bin/dirname'));
  const { status, stderr } = spawnSync(join(directory, 'reproduction.sh'), {
    cwd,
    env: { ...env, PATH: join(cwd, 'bin') },
  });
  expect([status, String(stderr)]).toEqual([3, expect.stringMatching(`${cause}[^]*Testlab is not installed here`)]);
});

test.each([
  ['status', { status: 'passed', violations: [] }, 'passed'],
  ['contracts', ({ violations }) => ({ violations: [{ ...violations[0], contract: 'PROD-004' }] }), 'failed PROD-004'],
  ['step', ({ violations }) => ({ violations: [{ ...violations[0], step: '9' }] }), 'failed PROD-003'],
  ['location', withCitation({ location: 'history:0' }), 'failed PROD-003'],
  ['list of what was exercised', { exercised: [] }, 'failed PROD-003'],
])('a verdict with another %s than its history gives is refused', async (_part, change, claim) => {
  const { directory } = await sealed('failed');
  rewrite(directory, 'verdict.json', change);
  expect(await refusalOf(verifyRun(directory))).toBe(
    `InvalidError: verdict.json says "${claim}", and its history gives another verdict, "failed PROD-003"`,
  );
});

test('other words are no other verdict', async () => {
  const { directory } = await sealed('failed');
  rewrite(directory, 'verdict.json', withCitation({ text: 'as it was once put' }));
  expect((await verifyRun(directory)).rejudged).toBeUndefined();
});

test("another revision's verdict stands beside today's", async () => {
  const { directory, verdict } = await sealed('failed');
  rewrite(directory, 'verdict.json', { revision: 0, status: 'passed' });
  expect(await verifyRun(directory)).toMatchObject({ verdict: { status: 'passed' }, rejudged: verdict });
});
