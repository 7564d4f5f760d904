import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contractsOf, testlab, testlabJson } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { writeProgram } from '../../support/stand-ins.ts';
import { describeWith } from '../../support/tools.ts';

const KNOWN_LOSS = expect.objectContaining({ contract: 'PROD-003', known: expect.any(String) });

describeWith(['java', 'mvn'], 'platformatic on real Kafka', () => {
  test('passes the smoke pack, but for the sends that it is known to lose', async () => {
    const { json } = await testlabJson(['run', '--subject', 'platformatic'], { cwd: scratch() });
    // Whether this version survives a rebalance is a race of its own.
    const raced = json.runs.find(({ scenario }) => scenario === 'group/join-and-leave.classic');
    expect(raced.status).toMatch(/^(passed|failed)$/);
    expect(json.runs.filter((run) => run !== raced && run.status !== 'passed')).toMatchObject([
      { scenario: 'producer/overlapping-sends.idempotent', violations: expect.arrayContaining([KNOWN_LOSS]) },
    ]);
  });
});

describe('platformatic by version', () => {
  test('1.22.0 has fewer capabilities, and is caught writing null as empty', async () => {
    const args = ['run', 'producer/null-and-empty', '--driver', 'model', '--subject', 'platformatic@1.22.0'];
    const { json } = await testlabJson(args, { cwd: scratch() });
    expect(json.capabilities).not.toContain('transactions');
    expect([json.status, contractsOf(json.runs[0])]).toEqual(['failed', ['PROD-003', 'PROD-006']]);
  });

  test('a Node that is too old is named for a 2.x, by the version that a candidate really has', async () => {
    const cwd = scratch({ 'candidate/package.json': '{ "name": "@platformatic/kafka", "version": "2.99.0" }' });
    writeProgram(
      join(cwd, 'bin/node'),
      `if [ "$1" = --version ]; then echo v22.21.0; else exec '${process.execPath}' "$@"; fi`,
    );
    const options = { cwd, env: { PATH: join(cwd, 'bin') + delimiter + process.env.PATH } };
    const args = ['run', 'producer/round-trip', '--driver', 'model', '--subject', 'platformatic'];
    const { exitCode, all } = await testlab([...args, '--candidate', 'candidate'], { ...options, all: true });
    expect([exitCode, all]).toEqual([
      3,
      expect.stringContaining('platformatic 2.99.0 needs Node >=22.22.0, and the one on PATH is v22.21.0.'),
    ]);
    const { json } = await testlabJson(['doctor'], options);
    expect(json.checks.find(({ id }) => id === 'subject/platformatic').ready).toBe(true);
  });
});
