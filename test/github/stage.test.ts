import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packageRoot } from '../../src/system/paths.ts';
import { scratch } from '../support/scratch.ts';

const readAction = (folder) => parse(readFileSync(join(packageRoot, folder, 'action.yml'), 'utf8'));

test.each([
  ['everything', '', 'must be all, plan, cell or aggregate, not "everything"'],
  ['', '', 'must be all, plan, cell or aggregate, not ""'],
  ['x\n::warning::y', '', 'not "x???warning??y"'],
  ['cell', '', 'needs the input "cell"'],
  ['all', 'one', 'goes with the mode "cell", not "all"'],
])('the mode %j with the cell %j is refused before anything is staged', async (mode, cell, message) => {
  const workspace = scratch();
  const env = { TESTLAB_MODE: mode, TESTLAB_CELL: cell, GITHUB_WORKSPACE: workspace };
  const { exitCode, stdout } = await execa('bash', [join(packageRoot, 'actions/stage.sh')], { env, reject: false });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^::error::.*$/);
  expect(stdout).toContain(message);
  expect(readdirSync(workspace)).toEqual([]);
});

// Act gives the artifact token to shell steps and GitHub doesn't, so a run under act can't show this.
test('the composite has one shell step, which only stages, and all else is a JavaScript step', () => {
  const [stage, ...steps] = readAction('.').runs.steps;
  expect(stage.run).toBe('bash "$GITHUB_ACTION_PATH/actions/stage.sh"');
  expect(steps.map(({ id }) => id)).toEqual(['plan', 'cell', 'aggregate']);
  for (const step of steps) {
    const { runs, inputs } = readAction(`actions/${step.id}`);
    expect(step.uses).toBe(`./.testlab-steps/${step.id}`);
    expect(runs.using).toBe('node24');
    expect(Object.keys(step.with)).toEqual(Object.keys(inputs));
  }
});
