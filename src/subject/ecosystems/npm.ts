import { existsSync } from 'node:fs';
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import semver from 'semver';
import { z } from 'zod';
import { coversVersion } from '../../catalog/client-versions.ts';
import { Source } from '../../catalog/document.ts';
import { UsageError } from '../../formats/errors.ts';
import type { Task } from '../../system/cache.ts';
import { digestFiles } from '../../system/digest.ts';
import { ignoreEvidenceIn, isEvidencePath } from '../../system/evidence-folder.ts';
import { packageRoot } from '../../system/paths.ts';
import { runTool } from '../../system/tool.ts';
import { listTree } from '../../system/tree.ts';
import type { Ecosystem, PackageIdentity } from './ecosystem.ts';
import { addAddon, checkCompiler, NODE_RDKAFKA, RECIPE } from './node-rdkafka.ts';

/** `build.json`, which an adapter may have for releases that import a package without depending on it. */
const Build = z.strictObject({
  older: z.array(z.strictObject({ versions: z.string(), packages: z.array(z.string()) })),
});

/** What `npm pack --json` says of a package. */
interface Listing extends PackageIdentity {
  files: { path: string }[];
}

const DIST = join(packageRoot, 'dist');
const QUIET = ['--no-audit', '--no-fund', '--loglevel=error'];

export const npm: Ecosystem = {
  manager: 'npm',
  extension: '.tgz',

  fetch({ name, version }, directory, task) {
    if (semver.valid(version) !== version)
      throw new UsageError(`"${version}" is not an exact version of ${name}, such as 2.0.1`);
    return packInto(directory, [`${name}@${version}`], directory, `fetch ${name} ${version}`, task);
  },

  async versions(name, { signal }) {
    const options = { purpose: `list the versions of ${name}`, signal };
    return [JSON.parse((await runTool('npm', ['view', '--json', '--', name, 'versions'], options)).stdout)].flat();
  },

  async pack(checkout, directory, task) {
    await ignoreEvidenceIn(checkout);
    return packInto(directory, [], checkout, `pack the candidate in ${checkout}`, task);
  },

  async identify(file, { signal, progress }) {
    const { stdout } = await runTool('npm', ['pack', '--dry-run', '--json', ...QUIET, `file:${file}`], {
      purpose: `read ${file}`,
      signal,
    });
    const [{ name, version, files }] = Object.values(JSON.parse(stdout)) as [Listing];
    const evidence = files.find(({ path }) => isEvidencePath(path));
    if (evidence)
      progress(
        `Warning: the package ${name} holds Testlab's evidence, such as ${evidence.path}. Move that out of the checkout before you publish.`,
      );
    // A manifest may write `v3.6.1`, which the registry serves as 3.6.1.
    return { name, version: semver.valid(version) ?? version };
  },

  async install(file, directory, task, name) {
    const options = { purpose: 'install the client', signal: task.signal, cwd: directory };
    const hasRecipe = name === NODE_RDKAFKA;
    // Without a package.json, npm would install into whatever project it finds above the cache.
    if (!existsSync(join(directory, 'package.json')))
      await writeFile(join(directory, 'package.json'), '{ "type": "module" }');
    if (existsSync(join(directory, 'package-lock.json'))) await runTool('npm', ['ci', '--omit=dev', ...QUIET], options);
    const scripts = hasRecipe ? ['--ignore-scripts'] : [];
    const packages = [`file:${file}`, ...(await findUndeclaredDependencies(file, directory, task))];
    await runTool('npm', ['install', '--no-save', '--omit=dev', ...scripts, ...QUIET, ...packages], options);
    if (hasRecipe) await addAddon(join(directory, 'node_modules'), task);
    const kit = join(directory, 'node_modules', 'testlab');
    for (const path of await listKitFiles()) await cp(join(DIST, path), join(kit, path));
    await writeFile(
      join(kit, 'package.json'),
      JSON.stringify({ type: 'module', exports: { './adapter': './adapter-kit/index.js' } }),
    );
  },

  // An adapter's own package.json may have scripts, or dependencies among its files.
  dependencies: (files) =>
    files.includes('package.json')
      ? undefined
      : { inputs: files.filter((file) => file === 'build.json'), packages: 'node_modules' },

  async toolchain({ signal }) {
    const { stdout } = await runTool('node', ['--version'], { purpose: 'run the adapter', signal });
    return { node: semver.major(stdout), kit: await digestFiles(DIST, await listKitFiles()), RECIPE };
  },

  async check(name, task) {
    if (name === NODE_RDKAFKA) await checkCompiler(task);
  },
};

/** The adapter kit's own files, and the only one that it loads from outside its folder. */
async function listKitFiles(): Promise<string[]> {
  const { files } = await listTree(join(DIST, 'adapter-kit'));
  return [...files.map((file) => `adapter-kit/${file}`), 'formats/protocol/version-1.js'];
}

async function findUndeclaredDependencies(file: string, directory: string, task: Task): Promise<string[]> {
  const build = join(directory, 'build.json');
  if (!existsSync(build)) return [];
  const { version } = await npm.identify(file, task);
  const { older } = new Source(build).parse(Build);
  return older.flatMap(({ versions, packages }) => (coversVersion(versions, version) ? packages : []));
}

async function packInto(
  directory: string,
  args: string[],
  cwd: string,
  purpose: string,
  { signal }: Task,
): Promise<string> {
  await runTool('npm', ['pack', '--pack-destination', directory, ...QUIET, ...args], { purpose, signal, cwd });
  // A package's own scripts may print anything, so the file is found and not read from the output.
  return join(directory, (await listTree(directory)).files.find((file) => file.endsWith('.tgz')) ?? '');
}
