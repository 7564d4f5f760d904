import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { packageRoot } from '../../../src/system/paths.ts';
import { scratch } from '../../support/scratch.ts';

export const BIN = join(packageRoot, 'bin/testlab.js');

/** The built command, with `--json`. `through` is what starts it. */
export async function testlab(args, { through = [process.execPath, BIN], env = {} } = {}) {
  const [program, ...words] = [...through, ...args, '--json'];
  const { stdout, stderr, exitCode } = await execa(program, words, { env, cwd: scratch(), reject: false });
  expect(stdout, stderr).not.toBe('');
  return { ...JSON.parse(stdout), stderr, exitCode };
}

export const run = (args, options) => testlab(['run', '--jobs', '2', ...args], options);

export function expectPassed({ runs, status, exitCode, stderr }) {
  expect(runs.flatMap(({ violations }) => violations)).toEqual([]);
  expect([status, exitCode], stderr).toEqual(['passed', 0]);
}

export const fileOf = ({ evidence }, name) => readFileSync(join(evidence, name), 'utf8');
export const linesOf = (run, name) =>
  fileOf(run, name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
export const operationsOf = (run) => linesOf(run, 'history.jsonl').flatMap(({ operation }) => operation ?? []);

/** A manifest, in a file of its own. */
export const manifest = (name, fields) =>
  join(scratch({ [`${name}.yaml`]: JSON.stringify({ schema: 1, ...fields }) }), `${name}.yaml`);
