// Records the histories that `test/fixtures/histories/index.yaml` lists, from real clients on real Kafka.
// Given directories of evidence, it takes the listed runs from those and starts nothing.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { parse } from 'yaml';
import { checkSeal } from '../src/evidence/seal.ts';
import { writeScenario } from '../src/formats/scenario.ts';
import { readRun } from '../src/library/index.ts';
import { cacheRoot, packageRoot } from '../src/system/paths.ts';
import { makeScratch } from '../src/system/scratch.ts';

const FIXTURES = join(packageRoot, 'test/fixtures/histories');
const wanted: Record<string, string[]> = parse(await readFile(join(FIXTURES, 'index.yaml'), 'utf8'));
const missing = new Set(Object.entries(wanted).flatMap(([subject, ids]) => ids.map((id) => `${subject}/${id}`)));

const given = process.argv.slice(2);
for (const evidence of given) await keepRunsIn(evidence);
if (given.length === 0) await record();
if (missing.size > 0) {
  console.error(`These have no valid run, and are left as they were:\n${[...missing].join('\n')}`);
  process.exitCode = 1;
}

async function record(): Promise<void> {
  const scratch = await makeScratch('histories');
  for (const [subject, ids] of Object.entries(wanted)) {
    const args = [join(packageRoot, 'bin/testlab.js'), 'run', ...ids, '--subject', subject, '--evidence', scratch.path];
    await execa(process.execPath, args, { stdio: 'inherit', reject: false });
  }
  await keepRunsIn(scratch.path);
  await scratch.remove();
}

async function keepRunsIn(evidence: string): Promise<void> {
  for (const seal of await glob('**/cells/*/*/digests.json', { cwd: evidence, absolute: true })) {
    const directory = dirname(seal);
    const run = await readRun(directory);
    const { manifest, scenario, subject, verdict, history, observations, states, requests } = run;
    const name = `${subject.id}/${scenario.id}`;
    if (verdict.status === 'invalid' || !missing.delete(name)) continue;
    await checkSeal(directory);
    const fixture = {
      scenario: writeScenario(scenario),
      subject: { package: subject.package, protocol: subject.protocol, capabilities: subject.capabilities },
      environment: run.environment,
      witnesses: manifest.witnesses,
      sealed: { status: verdict.status, contracts: [...new Set(verdict.violations.map(({ contract }) => contract))] },
      history,
      observations,
      states,
      requests,
    };
    const file = join(FIXTURES, `${name}.json.br`);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, brotliCompressSync(withoutPaths(JSON.stringify(fixture))));
  }
}

/** A stack trace or a command line may say where things are on the machine that recorded it. */
function withoutPaths(text: string): string {
  const places = { cache: cacheRoot(), testlab: packageRoot, tmp: tmpdir(), home: homedir() };
  return Object.entries(places).reduce((rest, [name, path]) => rest.replaceAll(`${path}/`, `<${name}>/`), text);
}
