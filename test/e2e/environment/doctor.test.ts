import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pinnedVersions } from '../../../src/catalog/pins.ts';
import { findProgram } from '../../../src/system/tool.ts';
import { testlab } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { hideTools, writeProgram } from '../../support/stand-ins.ts';
import { describeWith } from '../../support/tools.ts';
import { resultOf, run } from './runs.ts';

const TOOLS = ['java', 'mvn', 'node', 'npm', 'bash', 'make', 'cc', 'c++'];
const NATIVE = pinnedVersions().map((version) => `native/${version}`);
const WITNESS = 'witness/librdkafka';
const CHECKED = [...NATIVE, 'compose', WITNESS, 'subject/kafkajs', 'subject/java'];

/** A cold cache, and a PATH with every tool but `missing`. Each of `scripts` stands in for a tool. */
function machine(missing, scripts = {}) {
  const bin = scratch();
  for (const [tool, script] of Object.entries({ docker: 'exit 0', ...scripts }))
    if (tool !== missing) writeProgram(join(bin, tool), script);
  for (const tool of TOOLS) if (tool !== missing && !scripts[tool]) symlinkSync(findProgram(tool), join(bin, tool));
  hideTools({ PATH: bin, TESTLAB_CACHE: scratch() });
}

async function gaps() {
  const { checks, exitCode } = await resultOf(['doctor']);
  expect(exitCode).toBe(0);
  expect(checks.map(({ id }) => id)).toEqual(expect.arrayContaining(CHECKED));
  return checks.filter(({ id, ready }) => CHECKED.includes(id) && !ready);
}

describeWith(TOOLS, 'doctor', () => {
  test('finds no gap on a machine with every tool', async () => {
    machine();
    expect(await gaps()).toEqual([]);
  });

  test.each([
    ['java', [...NATIVE, 'subject/java'], 'sudo apt-get install openjdk-17-jdk-headless'],
    ['mvn', [...NATIVE, 'subject/java'], 'sudo apt-get install maven'],
    ['docker', ['compose'], 'sudo apt-get install docker.io'],
    ['node', ['subject/kafkajs'], 'nvm install --lts'],
    ['npm', [WITNESS, 'subject/kafkajs'], 'sudo apt-get install npm'],
    ['bash', [WITNESS], 'sudo apt-get install bash'],
    ['make', [WITNESS], 'sudo apt-get install make'],
    ['cc', [WITNESS], 'sudo apt-get install gcc'],
    ['c++', [WITNESS], 'sudo apt-get install g++'],
  ])('without %s, names what is lost and the fix', async (tool, lost, fix) => {
    machine(tool);
    const problem = expect.stringContaining(tool === 'java' ? 'no Java' : `\`${tool}\``);
    expect(await gaps()).toEqual(lost.map((id) => ({ id, ready: false, problem, fix })));
  });

  test.each([
    ['a Docker engine', { docker: '[ "$1" = compose ]' }, 'sudo systemctl start docker'],
    ['Compose', { docker: '[ "$1" != compose ]' }, 'sudo apt-get install docker-compose-v2'],
    ['a recent Compose', { docker: 'echo Docker Compose version v2.20.2' }, 'sudo apt-get install docker-compose-v2'],
    ['a library', { cc: 'read -r line; [ "$line" != "#include <zstd.h>" ]' }, 'sudo apt-get install libzstd-dev'],
  ])('without %s, prints the fix', async (_what, scripts, fix) => {
    machine(undefined, scripts);
    const { stdout } = await testlab(['doctor']);
    expect(stdout).toContain('✓ native/4.3.1\n');
    expect(stdout).toContain(`Fix: ${fix}\n`);
  });

  test('a run that needs the witness names a missing compiler too', async () => {
    machine('c++');
    const subject = join(
      scratch({ 's.yaml': '{ schema: 1, id: s, command: [node], capabilities: [producer] }' }),
      's.yaml',
    );
    const { exitCode, error } = await run(['producer/round-trip', '--witness', 'librdkafka', '--subject', subject]);
    expect(exitCode).toBe(3);
    expect(error).toMatch(/^Testlab needs `c\+\+` to build the librdkafka witness\..*install g\+\+/);
  });
});
