import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { BIN, readLines } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';

/** What the built command prints with `--json`, in a directory of its own. `through` is what starts it. */
export async function resultOf(args, { through = [process.execPath, BIN], env = {} } = {}) {
  const [program, ...words] = [...through, ...args, '--json'];
  const { stdout, stderr, exitCode } = await execa(program, words, { env, cwd: scratch(), reject: false });
  expect(stdout, stderr).not.toBe('');
  return { ...JSON.parse(stdout), stderr, exitCode };
}

export const run = (args, options) => resultOf(['run', '--jobs', '2', ...args], options);

export function expectPassed({ runs, status, exitCode, stderr }) {
  expect(runs.flatMap(({ violations }) => violations)).toEqual([]);
  expect([status, exitCode], stderr).toEqual(['passed', 0]);
}

export const fileOf = ({ evidence }, name) => readFileSync(join(evidence, name), 'utf8');
export const linesOf = ({ evidence }, name) => readLines(join(evidence, name)).map((line) => JSON.parse(line));
export const operationsOf = (run) => linesOf(run, 'history.jsonl').flatMap(({ operation }) => operation ?? []);

/** A manifest, in a file of its own. */
export const manifest = (name, fields) =>
  join(scratch({ [`${name}.yaml`]: JSON.stringify({ schema: 1, ...fields }) }), `${name}.yaml`);
