import { existsSync } from 'node:fs';
import { copyFile, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import semver from 'semver';
import { glob } from 'tinyglobby';
import { z } from 'zod';
import { coversVersion } from '../../catalog/client-versions.ts';
import { Source } from '../../catalog/document.ts';
import { UsageError } from '../../formats/errors.ts';
import type { Task } from '../../system/cache.ts';
import { isLeftByTestlab } from '../../system/evidence-folder.ts';
import { MissingToolError } from '../../system/missing.ts';
import { makeScratch } from '../../system/scratch.ts';
import { runTool } from '../../system/tool.ts';
import { listTree } from '../../system/tree.ts';
import { copyKit, digestKit } from '../kits.ts';
import type { Ecosystem } from './ecosystem.ts';
import { extractModule, modulePath, readModuleZip, writeModuleZip } from './go-zip.ts';

/** `build.json`, which a Go adapter may have beside its `go.mod`. The first entry that fits the client is used. */
const Build = z.strictObject({
  older: z.array(
    z.strictObject({
      versions: z.string(),
      modfile: z.string().default('go.mod'),
      tags: z.array(z.string()).default([]),
    }),
  ),
});
type OlderBuild = z.infer<typeof Build>['older'][number];

/** The first Go that refuses a module written for a later one, or fetches that one. */
export const OLDEST_GO = '1.21.0';
/** The go command looks for no packages under a name that starts like this. */
const [CLIENT, KIT] = ['_client', '_kit'];
const KIT_MODULE = 'testlab/adapter';
/** Workspaces are turned off, as a go.work above the cache could replace the client with another copy. */
const NO_WORKSPACE = { GOWORK: 'off', GO111MODULE: 'on' };

export const go: Ecosystem = {
  manager: 'go',
  extension: '.zip',

  async fetch({ name, version }, directory, task) {
    const tag = `v${version.replace(/^v/, '')}`;
    if (!semver.valid(tag)) throw new UsageError(`"${version}" is not an exact version of ${name}, such as v1.2.3`);
    await findGo(task);
    // Outside any module, the command changes no go.mod.
    const scratch = await makeScratch('go');
    try {
      const options = { purpose: `fetch ${name} ${tag}`, signal: task.signal, cwd: scratch.path, env: NO_WORKSPACE };
      const { stdout } = await runTool('go', ['mod', 'download', '-json', `${name}@${tag}`], options);
      await copyFile(JSON.parse(stdout).Zip, join(directory, 'module.zip'));
      return join(directory, 'module.zip');
    } finally {
      await scratch.remove();
    }
  },

  async versions(name, task) {
    await findGo(task);
    const scratch = await makeScratch('go');
    const options = {
      purpose: `list the versions of ${name}`,
      signal: task.signal,
      cwd: scratch.path,
      env: NO_WORKSPACE,
    };
    const { stdout } = await runTool('go', ['list', '-m', '-versions', name], options).finally(scratch.remove);
    return stdout.trim().split(' ').slice(1);
  },

  async pack(checkout, directory, task) {
    const name = modulePath(await readFile(join(checkout, 'go.mod'), 'utf8').catch(() => ''));
    if (name === undefined) throw new UsageError(`The candidate ${checkout} has no go.mod that names a module.`);
    const { version, ignored } = await describeCheckout(checkout, task);
    const files: string[] = [];
    for (const file of (await listTree(checkout)).files) {
      const isIgnored = ignored.some((path) => (path.endsWith('/') ? file.startsWith(path) : file === path));
      if (!isIgnored && !(await isLeftByTestlab(checkout, file))) files.push(file);
    }
    await writeModuleZip(join(directory, 'module.zip'), { name, version }, checkout, files);
    return join(directory, 'module.zip');
  },

  async identify(file) {
    const { name, version } = await readModuleZip(file);
    return { name, version };
  },

  async install(file, sources, { signal }) {
    // In a client's own repository, the adapter's module has a folder to itself.
    const [module = 'go.mod'] = (await glob('**/go.mod', { cwd: sources })).sort((a, b) => a.length - b.length);
    const directory = join(sources, dirname(module));
    const client = await readModuleZip(file);
    await extractModule(client, join(directory, CLIENT));
    await copyKit('go', join(directory, KIT));
    const { modfile = 'go.mod', tags = [] } = buildFor(client.version, directory) ?? {};
    const env = { ...NO_WORKSPACE, CGO_ENABLED: '0' };
    const options = { purpose: `build the adapter with ${client.name}`, signal, cwd: directory, env };
    // This replaces every version of the client that any module requires, and keeps the package out of Go's shared
    // module cache.
    const replacements = [`-replace=${client.name}=./${CLIENT}`, `-replace=${KIT_MODULE}=./${KIT}`];
    await runTool('go', ['mod', 'edit', ...replacements, modfile], options);
    // `-mod=mod` admits the client's own requirements, and `-trimpath` lets Go reuse what it compiled elsewhere.
    const flags = ['-mod=mod', '-trimpath', '-buildvcs=false', `-modfile=${modfile}`, `-tags=${tags}`];
    await runTool('go', ['build', ...flags, '-o', 'adapter', '.'], options);
    for (const folder of [CLIENT, KIT]) await rm(join(directory, folder), { recursive: true });
  },

  toolchain: async (task) => [await findGo(task), await digestKit('go')],
};

async function findGo({ signal }: Task): Promise<string> {
  const purpose = 'build a Go adapter';
  const { stdout } = await runTool('go', ['version'], { purpose, signal, env: { GOTOOLCHAIN: 'local' } });
  if (semver.gte(semver.coerce(stdout) ?? OLDEST_GO, OLDEST_GO)) return stdout;
  throw new MissingToolError(
    ['go'],
    `Testlab needs Go ${OLDEST_GO} or later to ${purpose}, and the one on PATH says: ${stdout}`,
  );
}

function buildFor(version: string, directory: string): OlderBuild | undefined {
  const file = join(directory, 'build.json');
  if (!existsSync(file)) return undefined;
  return new Source(file).parse(Build).older.find(({ versions }) => coversVersion(versions, version));
}

/**
 * Asks Git for a checkout's version and ignored files. A module's version is its nearest tag. Without one it is
 * `devel`, which counts as the newest.
 */
async function describeCheckout(checkout: string, { signal }: Task): Promise<{ version: string; ignored: string[] }> {
  if (!existsSync(join(checkout, '.git'))) return { version: 'devel', ignored: [] };
  const git = async (...args: string[]): Promise<string> =>
    (await runTool('git', args, { purpose: `pack the candidate in ${checkout}`, signal, cwd: checkout })).stdout;
  const nearest = await git('describe', '--tags', '--always', '--abbrev=0', '--match=v[0-9]*');
  const ignored = await git('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');
  return { version: semver.valid(nearest) ? nearest : 'devel', ignored: ignored.split('\0').filter(Boolean) };
}
