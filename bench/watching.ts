import { cp, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { loadPack } from '../src/catalog/packs.ts';
import { type Result, run } from '../src/library/index.ts';
import { packageRoot } from '../src/system/paths.ts';
import { type Benchmark, medians, runNode, seconds } from './measure.ts';

const ROUNDS = 3;
const PARTS = ['package.json', 'dist', 'adapters', 'manifests', 'scenarios'];
/** Testlab has no switch for watching, so the baseline is a copy of the build with these edits. */
const UNWATCHED: [file: string, from: RegExp, to: string][] = [
  ['dist/environment/drivers/native.js', /(REQUEST_LOGGER\}`\]: )["']debug["']/, "$1'info'"],
  ['dist/harness/run.js', /cluster\.requests &&/, 'undefined &&'],
  ['dist/harness/run.js', /processes\.recordConnections\(\)/, 'undefined'],
];

export const watching: Benchmark = async (directory, task) => {
  const baseline = await copyWithoutWatching(join(directory, 'baseline'));
  await run({ subject: 'kafkajs', evidence: join(directory, 'evidence'), signal: task.signal });
  // A scenario that must prove something about requests would be invalid in the baseline.
  const scenarios = loadPack('core', packageRoot).filter(
    ({ proves = [] }) => !proves.some((id) => /^WIRE|CONS-107/.test(id)),
  );
  const sizes = new Map<string, number>();
  const running = (root: string) => async (): Promise<number> => {
    const args = ['run', ...scenarios.map(({ id }) => id), '--evidence', join(directory, 'evidence'), '--json'];
    const { time, output } = await runNode<Result>(
      [join(root, 'dist/cli/main.js'), ...args, '--subject', 'kafkajs'],
      directory,
      task,
    );
    sizes.set(root, await sizeOfPassed(output));
    return time;
  };
  const [watched = NaN, unwatched = NaN] = await medians(ROUNDS, [running(packageRoot), running(baseline)]);
  const [larger = NaN, smaller = NaN] = [packageRoot, baseline].map((root) => sizes.get(root));
  return [
    {
      measure: 'core with kafkajs: its time with watching over that without',
      figures: `${seconds(watched)} / ${seconds(unwatched)}`,
      ratio: watched / unwatched,
      target: { under: 1.1 },
    },
    {
      measure: "core with kafkajs: a passed run's evidence with watching over that without",
      figures: `${Math.round(larger)} bytes / ${Math.round(smaller)} bytes`,
      ratio: larger / smaller,
      target: { under: 1.3 },
    },
  ];
};

async function copyWithoutWatching(root: string): Promise<string> {
  for (const part of PARTS) await cp(join(packageRoot, part), join(root, part), { recursive: true });
  await symlink(join(packageRoot, 'node_modules'), join(root, 'node_modules'));
  for (const [file, from, to] of UNWATCHED) {
    const text = await readFile(join(root, file), 'utf8');
    if (!from.test(text)) throw new Error(`${file} no longer has ${from}, which the baseline edits.`);
    await writeFile(join(root, file), text.replace(from, to));
  }
  return root;
}

/**
 * The mean size of a passed run. Its large values are left out, as are failed runs with their brokers' logs: the few of
 * either would hide what watching adds to all the rest.
 */
async function sizeOfPassed({ runs }: Result): Promise<number> {
  const passed = runs.filter(({ status }) => status === 'passed');
  let size = 0;
  for (const { evidence } of passed)
    for (const file of await glob('*', { cwd: evidence ?? '', absolute: true })) size += (await stat(file)).size;
  return size / passed.length;
}
