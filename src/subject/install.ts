import { existsSync } from 'node:fs';
import { cp, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import semver from 'semver';
import { coversVersion } from '../catalog/client-versions.ts';
import type { SubjectSpec } from '../catalog/subjects.ts';
import { type CellSettings, withSettings } from '../formats/cell-settings.ts';
import type { Subject } from '../formats/subject.ts';
import { type CacheEntry, cached, type Task } from '../system/cache.ts';
import { MissingToolError } from '../system/missing.ts';
import { nativePlatform } from '../system/platform.ts';
import { findProgram, requireProgram, runTool } from '../system/tool.ts';
import type { Ecosystem } from './ecosystems/ecosystem.ts';
import { ecosystemOf } from './ecosystems/index.ts';
import { interpreterOf } from './ecosystems/pypi.ts';
import { kitFolder } from './kits.ts';
import type { ResolvedSubject } from './resolve.ts';

/** How to start the adapter. */
export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  /** The adapter's whole environment, except for the variables that the cluster adds. */
  env: Record<string, string>;
}

export type InstalledSubject = ResolvedSubject & { launch: Launch };

/** Installs the client beside a copy of the adapter, in the cache. A subject without a package runs where it is. */
export async function installSubject(resolved: ResolvedSubject, task: Task): Promise<InstalledSubject> {
  const { subject, spec, packageFile } = resolved;
  await checkNode(spec, subject.package?.version, task);
  const ecosystem = subject.package && ecosystemOf(subject.package.ecosystem, spec);
  const cwd =
    ecosystem && packageFile !== undefined
      ? await installInCache(resolved, ecosystem, packageFile, task)
      : spec.directory;
  const [name = '', ...args] = subject.command;
  // A program that isn't there is left as it was named: starting it then fails, and the run says so.
  const program = (await ecosystem?.program?.(name, task)) ?? findProgram(name, cwd) ?? name;
  const env = ecosystem ? ecosystem.env?.(cwd) : kitVariablesOf(subject, spec.directory);
  return { ...resolved, launch: { program, args, cwd, env: { ...env, ...variablesOf(subject) } } };
}

async function installInCache(
  resolved: ResolvedSubject,
  ecosystem: Ecosystem,
  packageFile: string,
  task: Task,
): Promise<string> {
  const { subject, spec } = resolved;
  const name = `${subject.id}-${subject.package?.version}`;
  const files = Object.keys(subject.sources);
  const common = [subject.package?.sha256, await ecosystem.toolchain(task), nativePlatform()];
  const entryFor = (kind: string, inputs: string[], finish: CacheEntry['fill']): CacheEntry => ({
    name: `${kind}-${name}`,
    key: [common, inputs.map((file) => [file, subject.sources[file]])],
    async fill(directory, task) {
      for (const file of inputs) await cp(join(spec.directory, file), join(directory, file), { dereference: true });
      await finish(directory, task);
    },
  });
  const install: CacheEntry['fill'] = (directory, task) =>
    ecosystem.install(packageFile, directory, task, subject.package?.name);
  const dependencies = ecosystem.dependencies?.(files, spec.directory);
  if (!dependencies) return cached(entryFor('subject', files, install), task);

  const client = await cached(entryFor('client', dependencies.inputs, install), task);
  const link: CacheEntry['fill'] = async (directory) => {
    // The link is relative, so that the cache can be moved. npm's manifest says that the adapter is made of modules.
    await symlink(join('..', basename(client), dependencies.packages), join(directory, dependencies.packages));
    if (existsSync(join(client, 'package.json')))
      await cp(join(client, 'package.json'), join(directory, 'package.json'));
  };
  return cached(entryFor('subject', files, link), task);
}

/** A Python adapter that runs where it is gets the kit from Testlab's own folder. */
function kitVariablesOf({ protocol, command }: Subject, directory: string): Record<string, string> {
  if (protocol === 1 || interpreterOf(command, directory) === undefined) return {};
  return { PYTHONPATH: kitFolder('python'), PYTHONDONTWRITEBYTECODE: '1' };
}

/** The same installation, to be started with a cell's settings. */
export function applySettings(installed: InstalledSubject, settings: CellSettings): InstalledSubject {
  const subject = withSettings(installed.subject, settings);
  const env = { ...installed.launch.env, ...variablesOf(subject) };
  return { ...installed, subject, launch: { ...installed.launch, env } };
}

/** A variable that is passed through takes the place of one that is written. */
function variablesOf({ env, pass_env }: Subject): Record<string, string> {
  const passed = pass_env.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]]));
  return { ...env, ...Object.fromEntries(passed) };
}

/** Rejects, saying what is missing, unless this machine has the tools to install a subject and to run it. */
export async function checkSubject(spec: SubjectSpec, task: Task): Promise<void> {
  const { package: client } = spec.manifest;
  await checkNode(spec, client?.version, task);
  if (!client) return;
  const ecosystem = ecosystemOf(client.ecosystem, spec);
  await ecosystem.toolchain(task);
  requireProgram(ecosystem.manager, `fetch ${client.name}`);
  await ecosystem.check?.(client.name, task);
}

async function checkNode({ manifest }: SubjectSpec, version: string | undefined, { signal }: Task): Promise<void> {
  const { id, node = [] } = manifest;
  const ranges =
    typeof node === 'string'
      ? [node]
      : node.filter((entry) => coversVersion(entry.versions, version)).map((entry) => entry.needs);
  if (ranges.length === 0) return;
  const { stdout } = await runTool('node', ['--version'], { purpose: 'run the adapter', signal });
  const unmet = ranges.find((range) => !semver.satisfies(stdout, range));
  if (unmet === undefined) return;
  const name = version === undefined ? id : `${id} ${version}`;
  throw new MissingToolError(['node'], `The subject ${name} needs Node ${unmet}, and the one on PATH is ${stdout}.`);
}
