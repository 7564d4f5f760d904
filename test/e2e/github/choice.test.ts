import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { CLIENT_FILES, copyClient, fakeRun, mergeGroup, pullRequest, shown } from '../../support/action.ts';
import { testlab } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';

const ONE_CELL = { qualification: 'testlab/one-cell.yaml' };
const NO_CANDIDATE = 'This tests the published kafkajs 2.2.4, and not the code of this pull request';

function checkout(files = {}) {
  const directory = scratch(files);
  cpSync(CLIENT_FILES, directory, { recursive: true });
  return directory;
}

/** The annotation, the summary and the comment must each have the warning. */
async function expectWarning(run, gate, warning) {
  await run.report(gate);
  expect([gate.exitCode, gate.outputs.gate], gate.log).toEqual([0, 'pass']);
  expect(gate.log).toContain(`::warning::${warning}`);
  expect(shown(gate.summary)).toContain(warning);
  expect(shown(run.state.comments[0].body)).toContain(warning);
}

beforeAll(() => testlab(['prepare', '--subject', 'kafkajs', '--driver', 'model']));

describe('with no testlab.yaml and no subject', () => {
  test.each([
    ['cell', {}, 'package.json', '{ "name": "kafkajs" }', 'kafkajs'],
    ['plan', {}, 'go.mod', 'module example.com/mine', 'example.com/mine'],
    ['cell', { version: '2.2.4' }, 'pyproject.toml', '[project]\nname = "mine"', 'mine'],
  ])('the step %s with %j refuses a checkout that has a %s', async (step, inputs, file, content, name) => {
    const run = await fakeRun(checkout({ [file]: content }), ONE_CELL);
    const { exitCode, outputs, log } = await run.step(step, inputs);
    expect([exitCode, outputs.gate], log).toEqual([2, 'fail']);
    expect(log).toContain(`which has the package ${name} in ${file}. Run \`npx testlab init\``);
  });

  test('a checkout with no package gets a warning', async () => {
    const run = await fakeRun(checkout(), ONE_CELL);
    const warning = 'There is no testlab.yaml and no input "subject", so this tests the published kafkajs 2.2.4';
    await expectWarning(run, await run.step('cell'), warning);
  });
});

test('a pull request is warned if its manifest has no candidate, by a gate that packs nothing itself', async () => {
  const run = await fakeRun(checkout({ 'testlab.yaml': '{ schema: 1, extends: kafkajs }' }), ONE_CELL);
  const event = pullRequest();
  await run.step('plan', {}, event);
  await run.step('cell', { cell: 'only' }, event);
  await expectWarning(run, await run.step('aggregate', {}, event), NO_CANDIDATE);
});

test('a checkout of kafkajs is warned only where nothing asks for a version or a candidate', async () => {
  const workspace = copyClient(scratch());
  writeFileSync(join(workspace, 'pinned.yaml'), '{ schema: 1, extends: kafkajs, version: 2.2.4 }');
  const run = await fakeRun(workspace, ONE_CELL);
  const warningsFor = async (inputs, event = pullRequest()) => {
    run.state.artifacts = [];
    const { exitCode, log } = await run.step('plan', inputs, event);
    expect(exitCode, log).toBe(0);
    return log.match(/^::warning::.*/gm) ?? [];
  };
  expect(await warningsFor({ subject: 'kafkajs' })).toEqual([expect.stringContaining(NO_CANDIDATE)]);
  expect(await warningsFor({ subject: 'kafkajs' }, mergeGroup())).toEqual([expect.stringContaining(NO_CANDIDATE)]);
  expect(await warningsFor({ subject: 'kafkajs' }, {}), 'outside a pull request').toEqual([]);
  for (const inputs of [
    { version: '2.2.4' },
    { candidate: '.' },
    { subject: 'kafkajs@2.2.4' },
    { subject: 'pinned.yaml' },
  ])
    expect(await warningsFor(inputs), JSON.stringify(inputs)).toEqual([]);
});
