import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { loadPin } from '../../src/catalog/pins.ts';
import { installKafka } from '../../src/environment/drivers/installation.ts';
import { findJava } from '../../src/system/java.ts';
import { packageRoot } from '../../src/system/paths.ts';
import { task } from './clusters.ts';
import { scratch } from './scratch.ts';

const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Sets environment variables until the test ends. Undefined removes one. */
export function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Leaves no Java to be found, and nothing on PATH, but for what `variables` names. */
export function hideTools(variables = {}) {
  const homes = Object.keys(process.env).filter((name) => name.startsWith('JAVA_HOME'));
  setVariables({ ...Object.fromEntries(homes.map((name) => [name, undefined])), PATH: '', ...variables });
}

export function writeProgram(path, script) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

function installStandIn(name, plan) {
  const home = scratch({ 'plan.json': JSON.stringify(plan) });
  const words = [process.execPath, join(packageRoot, `test/fixtures/stand-ins/${name}.mjs`), join(home, 'plan.json')];
  writeProgram(join(home, 'bin', name), `exec ${words.map(quote).join(' ')} "$@"`);
  return home;
}

/** Makes the next starts of a single native broker go wrong, each as `faults` says: 'exit' or 'port'. */
export async function standInForJava(version, faults) {
  const pin = loadPin(version);
  await installKafka(pin, task);
  const java = await findJava(pin.java, { purpose: 'run the tests' });
  const home = installStandIn('java', { java: java.program, faults });
  writeFileSync(join(home, 'release'), `JAVA_VERSION="${java.version}"\n`);
  setVariables({ JAVA_HOME_1_X64: home });
}

/** Puts a stand-in `docker` first on PATH, for the test and its children. Its brokers are of Kafka `version`. */
export async function standInForDocker(version, plan = {}) {
  const { java, flags, jars } = await installKafka(loadPin(version), task);
  const command = [java, ...flags, '-XX:-UsePerfData', '-Djava.io.tmpdir=.', '-cp', jars.join(delimiter)];
  const settings = { faults: [], java: command.map(quote).join(' '), ...plan };
  const home = installStandIn('docker', settings);
  setVariables({ PATH: join(home, 'bin') + delimiter + process.env.PATH });
  return {
    /** The commands that changed something, in order. */
    calls: () => readFileSync(join(home, 'calls'), 'utf8').match(/^(?!ps$|logs$).+$/gm),
    projects: () => (existsSync(join(home, 'projects')) ? readdirSync(join(home, 'projects')) : []),
    change: (changes) => writeFileSync(join(home, 'plan.json'), JSON.stringify({ ...settings, ...changes })),
  };
}
