import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import semver from 'semver';
import type { SubjectSpec } from '../catalog/subjects.ts';
import { cached, type Task } from '../system/cache.ts';
import { MissingToolError } from '../system/missing.ts';
import { findProgram, requireProgram, runTool } from '../system/tool.ts';
import { ECOSYSTEMS } from './ecosystems/index.ts';
import type { ResolvedSubject } from './resolve.ts';

/** How to start the adapter. */
export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  /** Its whole environment, but for what the cluster adds. */
  env: Record<string, string>;
}

export type InstalledSubject = ResolvedSubject & { launch: Launch };

/** Installs the client beside a copy of the adapter, in the cache. A subject without a package runs where it is. */
export async function installSubject(resolved: ResolvedSubject, task: Task): Promise<InstalledSubject> {
  const { subject, spec, packageFile } = resolved;
  await checkNode(spec, task);
  const ecosystem = subject.package && ECOSYSTEMS[subject.package.ecosystem];
  let cwd = spec.directory;
  if (ecosystem && packageFile !== undefined) {
    const key = [
      subject.package?.sha256,
      subject.sources,
      await ecosystem.toolchain(task),
      process.platform,
      process.arch,
    ];
    const fill = async (directory: string, task: Task): Promise<void> => {
      await copySources(resolved, directory);
      await ecosystem.install(packageFile, directory, task);
    };
    cwd = await cached({ name: `subject-${subject.id}-${subject.package?.version}`, key, fill }, task);
  }
  const [name = '', ...args] = subject.command;
  // A program that isn't there is left as it was named: starting it then fails, and the run says so.
  const program = (await ecosystem?.program?.(name)) ?? findProgram(name, cwd) ?? name;
  const passed = subject.pass_env.flatMap((variable) =>
    process.env[variable] === undefined ? [] : [[variable, process.env[variable]]],
  );
  return { ...resolved, launch: { program, args, cwd, env: { ...subject.env, ...Object.fromEntries(passed) } } };
}

/** Rejects, saying what is missing, unless this machine has the tools to install a subject and to run it. */
export async function checkSubject(spec: SubjectSpec, task: Task): Promise<void> {
  await checkNode(spec, task);
  const { package: client } = spec.manifest;
  if (!client) return;
  await ECOSYSTEMS[client.ecosystem].toolchain(task);
  requireProgram(ECOSYSTEMS[client.ecosystem].manager, `fetch ${client.name}`);
}

export async function copySources({ subject, spec }: ResolvedSubject, target: string): Promise<void> {
  for (const file of Object.keys(subject.sources))
    await cp(join(spec.directory, file), join(target, file), { dereference: true });
}

async function checkNode({ manifest }: SubjectSpec, { signal }: Task): Promise<void> {
  if (manifest.node === undefined) return;
  const { stdout } = await runTool('node', ['--version'], { purpose: 'run the adapter', signal });
  if (semver.satisfies(stdout, manifest.node)) return;
  throw new MissingToolError(
    ['node'],
    `The subject ${manifest.id} needs Node ${manifest.node}, and the one on PATH is ${stdout}.`,
  );
}
