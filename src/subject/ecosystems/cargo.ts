import { existsSync } from 'node:fs';
import { copyFile, cp, readFile, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import semver from 'semver';
import { escapePath, glob } from 'tinyglobby';
import { InvalidError, UsageError } from '../../formats/errors.ts';
import type { Task } from '../../system/cache.ts';
import { copyWithoutEvidence, ignoreEvidenceIn, isEvidencePath } from '../../system/evidence-folder.ts';
import { MissingToolError } from '../../system/missing.ts';
import { makeScratch } from '../../system/scratch.ts';
import { requireProgram, runTool } from '../../system/tool.ts';
import type { Ecosystem, PackageIdentity } from './ecosystem.ts';

/** A package, as `cargo metadata` describes it. */
interface Crate extends PackageIdentity {
  manifest_path: string;
  dependencies: { name: string; kind: 'dev' | 'build' | null; path?: string }[];
}

/** The first Cargo that can pack crates which depend on each other before any of them is published. */
export const OLDEST_CARGO = '1.90.0';

/**
 * A package file is a `.crate`, which is a gzipped tar. That of a checkout is followed, in the same file, by the crates
 * that it depends on by path: Cargo would otherwise take those from the registry, and test old code under a new name.
 */
export const cargo: Ecosystem = {
  manager: 'cargo',
  extension: '.crate',

  async fetch({ name, version }, directory, task) {
    if (semver.valid(version) !== version)
      throw new UsageError(`"${version}" is not an exact version of ${name}, such as 1.2.0`);
    const { host } = await findCargo(task);
    const crates = await withScratchDirectory(async (project) => {
      const manifest = `package = { name = "testlab-fetch", edition = "2024" }\nlib.path = "lib.rs"\nworkspace = {}\n`;
      await writeFile(join(project, 'Cargo.toml'), `${manifest}dependencies.${JSON.stringify(name)} = "=${version}"\n`);
      return readMetadata(project, ['--filter-platform', host], `fetch ${name} ${version}`, task);
    });
    // Cargo unpacks registry/cache/<registry>/<crate>.crate into registry/src/<registry>/<crate>.
    const source = dirname(
      crates.find((crate) => crate.name === name && crate.version === version)?.manifest_path ?? '',
    );
    const kept = join(source, '../../../cache', basename(dirname(source)), `${basename(source)}.crate`);
    if (!existsSync(kept))
      throw new InvalidError(
        `Cargo has no .crate file of ${name} ${version}, only ${source}. Name one as the candidate.`,
      );
    await copyFile(kept, join(directory, basename(kept)));
    return join(directory, basename(kept));
  },

  // Cargo has no command that lists versions. Looking a crate up leaves its entry of the index in Cargo's cache.
  async versions(name, task) {
    await withScratchDirectory((cwd) =>
      runTool('cargo', ['info', '--quiet', name], { purpose: `look up ${name}`, signal: task.signal, cwd }),
    );
    const cwd = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
    const entries = await glob(`registry/index/*/.cache/**/${escapePath(name)}`, { cwd, absolute: true, dot: true });
    const texts = await Promise.all(entries.map((file) => readFile(file, 'utf8')));
    return [...new Set([...texts.join().matchAll(/"vers": ?"([^"]+)"/g)].map(([, version = '']) => version))];
  },

  async pack(checkout, directory, task, name) {
    if (!existsSync(join(checkout, 'Cargo.toml'))) throw new UsageError(`The candidate ${checkout} has no Cargo.toml.`);
    await findCargo(task);
    const purpose = `pack the candidate in ${checkout}`;
    const members = await readMetadata(checkout, ['--no-deps'], purpose, task);
    const names = new Set([name]);
    for (const each of names) {
      const member = members.find((crate) => crate.name === each);
      if (!member) {
        const found = members.map((crate) => crate.name).join(', ');
        throw new UsageError(`The workspace of the candidate ${checkout} has no crate ${each}, only ${found}.`);
      }
      for (const { name, kind, path } of member.dependencies) if (path && kind !== 'dev') names.add(name);
    }
    const crates = [...names].flatMap((each) => members.filter((crate) => crate.name === each));
    const flags = ['--quiet', '--no-verify', '--allow-dirty', '--target-dir', directory];
    const selection = crates.flatMap((crate) => ['--package', crate.name]);
    const run = (...args: string[]): Promise<string> => runCargoIn(checkout, args, purpose, task);
    const manifest = await run('locate-project', '--workspace', '--message-format=plain');
    const workspace = dirname(manifest);
    await ignoreEvidenceIn(workspace);
    // Cargo reads a .gitignore only in a Git repository, and only for a crate that has no `include` list.
    if ((await run('package', '--list', ...flags, ...selection)).split('\n').some(isEvidencePath)) {
      const copy = join(directory, 'workspace');
      await copyWithoutEvidence(workspace, copy, 'target');
      flags.push('--manifest-path', join(copy, basename(manifest)));
    }
    await run('package', ...flags, ...selection);
    const parts = crates.map((crate) => readFile(join(directory, 'package', `${crate.name}-${crate.version}.crate`)));
    const file = join(directory, 'candidate.crate');
    await writeFile(file, await Promise.all(parts));
    return file;
  },

  async identify(file, task) {
    const [{ name, version }] = await withScratchDirectory((directory) => unpack(file, directory, task));
    return { name, version };
  },

  /**
   * Leaves the adapter's programs in `bin/`. Each build has a scratch directory of its own, so no two candidates share
   * anything.
   */
  install: (file, directory, task) =>
    withScratchDirectory(async (scratch) => {
      const [client, ...others] = await unpack(file, scratch, task);
      const cwd = join(scratch, 'adapter');
      await cp(directory, cwd, { recursive: true });
      // An adapter with no lock file gets the versions that the client was packed with.
      const [lock, packedLock] = [join(cwd, 'Cargo.lock'), join(rootOf(client), 'Cargo.lock')];
      if (!existsSync(lock) && existsSync(packedLock)) await copyFile(packedLock, lock);

      const patches = others.flatMap((crate) => [
        '--config',
        `patch.crates-io.${crate.name}.path=${JSON.stringify(rootOf(crate))}`,
      ]);
      const run = (purpose: string, ...args: string[]): Promise<unknown> =>
        runTool('cargo', [...args, '--quiet', ...patches], { purpose, signal: task.signal, cwd });
      await run('give the client to the adapter', 'add', client.name, '--path', rootOf(client));
      task.progress(`Compiling ${client.name} ${client.version}, which can take minutes`);
      const places = ['--path', '.', '--root', directory, '--target-dir', join(scratch, 'target')];
      await run('compile the client and the adapter', 'install', '--debug', '--locked', '--no-track', ...places);
    }),

  async toolchain(task) {
    await findCargo(task);
    requireProgram('cc', 'link a Rust adapter');
    requireProgram('tar', 'unpack a crate');
    const options = { purpose: 'compile a Rust adapter', signal: task.signal, cwd: tmpdir() };
    return (await runTool('rustc', ['--version'], options)).stdout;
  },
};

/**
 * Checks Cargo's version in the temporary directory, where builds are made. In a checkout, rustup might choose another
 * toolchain.
 */
async function findCargo({ signal }: Task): Promise<{ host: string }> {
  const { stdout } = await runTool('cargo', ['-vV'], { purpose: 'build a Rust adapter', signal, cwd: tmpdir() });
  const version = semver.coerce(stdout);
  if (version && semver.gte(version, OLDEST_CARGO)) return { host: /^host: (.*)/m.exec(stdout)?.[1] ?? '' };
  throw new MissingToolError(
    ['cargo'],
    `Testlab needs Cargo ${OLDEST_CARGO} or later, and the one on PATH is ${version}.`,
  );
}

/** Unpacks each crate of a package file into `directory`. The client is the first. */
async function unpack(file: string, directory: string, task: Task): Promise<[Crate, ...Crate[]]> {
  const options = { purpose: 'read the crate', signal: task.signal, cwd: directory };
  const { stdout } = await runTool('tar', ['--ignore-zeros', '-tzf', file], options);
  await runTool('tar', ['--ignore-zeros', '-xzf', file], options);
  const crates: Crate[] = [];
  for (const manifest of stdout.split('\n').filter((entry) => /^\w[^/]*\/Cargo\.toml$/.test(entry)))
    crates.push(...(await readMetadata(join(directory, dirname(manifest)), ['--no-deps'], options.purpose, task)));
  const [client, ...others] = crates;
  if (!client) throw new UsageError("The candidate isn't a crate: it has no Cargo.toml. `cargo package` makes one.");
  return [client, ...others];
}

async function readMetadata(cwd: string, flags: string[], purpose: string, task: Task): Promise<Crate[]> {
  const args = ['metadata', '--quiet', '--format-version', '1', ...flags];
  return JSON.parse(await runCargoIn(cwd, args, purpose, task)).packages;
}

/**
 * Runs the Cargo that `findCargo` checked. In a client's own files, rustup would choose the one that their
 * rust-toolchain.toml names, which is often the oldest that the client supports, and too old to pack a workspace.
 */
async function runCargoIn(cwd: string, args: string[], purpose: string, { signal }: Task): Promise<string> {
  const { stdout: toolchain } = await runTool('rustc', ['--print', 'sysroot'], { purpose, signal, cwd: tmpdir() });
  return (await runTool('cargo', args, { purpose, signal, cwd, env: { RUSTUP_TOOLCHAIN: toolchain } })).stdout;
}

function rootOf(crate: Crate): string {
  return dirname(crate.manifest_path);
}

async function withScratchDirectory<T>(work: (directory: string) => Promise<T>): Promise<T> {
  const scratch = await makeScratch('cargo');
  try {
    return await work(scratch.path);
  } finally {
    await scratch.remove();
  }
}
