import { existsSync, readFileSync, statSync } from 'node:fs';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import semver from 'semver';
import { glob } from 'tinyglobby';
import { UsageError } from '../../formats/errors.ts';
import type { Task } from '../../system/cache.ts';
import { copyWithoutEvidence, findEvidenceIn, isEvidencePath } from '../../system/evidence-folder.ts';
import { MissingToolError } from '../../system/missing.ts';
import { runTool, type ToolOptions } from '../../system/tool.ts';
import { copyKit, digestKit } from '../kits.ts';
import type { Ecosystem, PackageIdentity } from './ecosystem.ts';

interface Python {
  /** The interpreter itself: a version manager's shim doesn't work in an adapter's empty environment. */
  program: string;
  version: string;
  /** What decides which wheels fit it. */
  platform: unknown;
  hasPip: boolean;
}

export const OLDEST_PYTHON = '3.10';
const PACKAGES = 'site-packages';
const KIT = 'testlab_adapter';
const REQUIREMENTS = 'requirements.txt';
/**
 * The earliest time that a zip can hold. Builds use it for every file, so that the same checkout always has the same
 * digest.
 */
const EPOCH = '315532800';

// An old Python must be able to run this too. Its second line keeps the working directory's modules out.
const DESCRIBE_PYTHON = `
import sys
sys.path = [entry for entry in sys.path if entry]
import importlib.util, json, os, sysconfig
print(json.dumps({
    "program": sys.executable,
    "version": "%d.%d.%d" % sys.version_info[:3],
    "platform": [sysconfig.get_config_var("SOABI"), sysconfig.get_platform()],
    "hasPip": importlib.util.find_spec("pip") is not None,
}))`;

const DESCRIBE_WHEEL = `
import email, json, re, sys, zipfile
def read(name):
    [entry] = [each for each in wheel.namelist() if re.fullmatch(r"[^/]+\\.dist-info/" + name, each)]
    return email.message_from_bytes(wheel.read(entry))
try:
    wheel = zipfile.ZipFile(sys.argv[1])
    about, tags = read("METADATA"), read("WHEEL").get_all("Tag")
    print(json.dumps({"name": about["Name"].strip(), "version": about["Version"].strip(), "tags": list(tags), "files": wheel.namelist()}))
except (zipfile.BadZipFile, ValueError, AttributeError, TypeError):
    sys.exit("It is not a wheel: a zip with one .dist-info folder that gives a name, a version and tags.")`;

/** The Python that a command starts, if it starts one. Plain `python` may be version 2, so that means `python3`. */
export function interpreterOf([program = '']: string[], directory: string): string | undefined {
  if (!/(^|\/)(python|pypy)[\d.]*t?$/.test(program)) return undefined;
  return program.includes('/') ? resolve(directory, program) : program.replace(/^python$/, 'python3');
}

export const pypiFor = (interpreter: string): Ecosystem => ({
  manager: interpreter,
  extension: '.whl',
  sourceArchive: /\.(tar\.gz|tgz|zip)$/i,

  async fetch({ name, version }, directory, task) {
    if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name))
      throw new UsageError(`"${name}" is not a package's name as PyPI lists it: lower case, with only hyphens.`);
    if (!/^\d[\w.!+]*$/.test(version))
      throw new UsageError(`"${version}" is not an exact version of ${name}, such as 2.6.1`);
    const python = await findPython(interpreter, task);
    const args = ['download', '--no-deps', '--only-binary=:all:', '--dest=.', `${name}===${version}`];
    const purpose = `fetch a wheel of ${name} ${version} for Python ${python.version}`;
    await runPip(python, args, { purpose, signal: task.signal, cwd: directory });
    return wheelIn(directory);
  },

  async versions(name, task) {
    const options = { purpose: `list the versions of ${name}`, signal: task.signal };
    const { stdout } = await runTool(
      (await findPython(interpreter, task)).program,
      ['-m', 'pip', 'index', 'versions', '--', name],
      options,
    );
    return /^Available versions: (.*)$/m.exec(stdout)?.[1]?.split(', ') ?? [];
  },

  async pack(source, directory, task) {
    const hasProject = ['pyproject.toml', 'setup.py'].some((file) => existsSync(join(source, file)));
    if (statSync(source).isDirectory() && !hasProject)
      throw new UsageError(`The candidate ${source} has neither a pyproject.toml nor a setup.py.`);
    const purpose = `pack the candidate in ${source}`;
    const hasEvidence = statSync(source).isDirectory() && (await findEvidenceIn(source)).length > 0;
    const inPlace = buildWheel(interpreter, source, directory, purpose, task);
    if (!hasEvidence) return inPlace;

    // setuptools reads no .gitignore. It can take a folder of evidence for a package, and then packs it or refuses to build.
    // A copy is only the second choice, as a build may need what lies around its checkout.
    const wheel = await inPlace.catch(() => undefined);
    if (wheel !== undefined && !(await describeWheel(interpreter, wheel, task)).files.some(isEvidencePath))
      return wheel;
    const copy = join(directory, 'checkout');
    await copyWithoutEvidence(source, copy);
    return buildWheel(interpreter, copy, join(directory, 'copied'), purpose, task);
  },

  async identify(file, task) {
    const { name, version } = await describeWheel(interpreter, file, task);
    return { name, version };
  },

  async install(file, directory, task) {
    // pip reads a wheel's tags from its file name, which the cache doesn't keep.
    const { name, version, tags } = await describeWheel(interpreter, file, task);
    const tagSets = [0, 1, 2].map((part) => [...new Set(tags.map((tag) => tag.split('-')[part]))].join('.'));
    const wheel = `./${[name, version, ...tagSets].map((part) => part.replace(/[^\w.!+]/g, '_')).join('-')}.whl`;
    await copyFile(file, join(directory, wheel));
    const more = existsSync(join(directory, REQUIREMENTS)) ? ['--requirement', REQUIREMENTS] : [];
    const args = ['install', '--no-user', `--target=${PACKAGES}`, wheel, ...more];
    await runPip(await findPython(interpreter, task), args, {
      purpose: 'install the client',
      signal: task.signal,
      cwd: directory,
    });
    await rm(join(directory, wheel));
    const kit = join(directory, PACKAGES, KIT);
    await copyKit('python', join(directory, PACKAGES));
    await runTool(interpreter, ['-I', '-m', 'compileall', '-q', kit], {
      purpose: 'install the kit',
      signal: task.signal,
    });
  },

  dependencies(files, directory) {
    const inputs = files.filter((file) => file === REQUIREMENTS);
    // A line that is no plain requirement may name any of the adapter's files.
    const isPlain = inputs.every(
      (file) => !/^\s*[-./]|\//m.test(readFileSync(join(directory, file), 'utf8').replace(/#.*/g, '')),
    );
    return isPlain ? { inputs, packages: PACKAGES } : undefined;
  },

  async toolchain(task) {
    const { version, platform } = await findPython(interpreter, task);
    return { version, platform, kit: await digestKit('python') };
  },

  platform: async (task) => (await findPython(interpreter, task)).platform,

  program: async (name, task) =>
    interpreterOf([name], '.') ? (await findPython(interpreter, task)).program : undefined,

  // Bytecode that a run wrote would look like damage to the cache.
  env: (directory) => ({ PYTHONPATH: join(directory, PACKAGES), PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' }),
});

export const pypi = pypiFor('python3');

async function buildWheel(
  interpreter: string,
  source: string,
  directory: string,
  purpose: string,
  task: Task,
): Promise<string> {
  await mkdir(directory, { recursive: true });
  // setuptools would pack whatever an earlier build left in the checkout's build/, deleted modules included.
  const settings = join(directory, 'setuptools.cfg');
  await writeFile(settings, `[build]\nbuild_base = ${join(directory, 'build').replaceAll('%', '%%')}\n`);
  // pip's cache knows an sdist by its path, and would answer with the wheel of an earlier one.
  await runPip(await findPython(interpreter, task), ['wheel', '--no-deps', '--no-cache-dir', '--wheel-dir=.', source], {
    purpose,
    signal: task.signal,
    cwd: directory,
    env: { DIST_EXTRA_CONFIG: settings, SOURCE_DATE_EPOCH: process.env.SOURCE_DATE_EPOCH ?? EPOCH },
  });
  return wheelIn(directory);
}

async function findPython(interpreter: string, { signal }: Task): Promise<Python> {
  const purpose = 'install and run a Python adapter';
  const python: Python = JSON.parse((await runTool(interpreter, ['-c', DESCRIBE_PYTHON], { purpose, signal })).stdout);
  if (!semver.satisfies(python.version, `>=${OLDEST_PYTHON}`)) {
    const message = `Testlab needs Python ${OLDEST_PYTHON} or later to ${purpose}, and the \`${interpreter}\`${interpreter.includes('/') ? '' : ' on PATH'} is ${python.version}.`;
    throw new MissingToolError(['python3'], message);
  }
  if (python.hasPip) return python;
  throw new MissingToolError(['pip'], `Testlab needs \`pip\` to ${purpose}, and ${python.program} has none.`);
}

async function runPip({ program }: Python, args: string[], options: ToolOptions): Promise<void> {
  const flags = ['--quiet', '--no-input', '--disable-pip-version-check'];
  // Nothing is installed into the interpreter's own packages, so no virtual environment is needed to protect them.
  const env = { ...options.env, PIP_REQUIRE_VIRTUALENV: 'false' };
  await runTool(program, ['-m', 'pip', ...flags, ...args], { ...options, env });
}

async function describeWheel(
  interpreter: string,
  file: string,
  task: Task,
): Promise<PackageIdentity & { tags: string[]; files: string[] }> {
  const options = { purpose: "read the client's wheel", signal: task.signal };
  const wheel = JSON.parse((await runTool(interpreter, ['-I', '-c', DESCRIBE_WHEEL, file], options)).stdout);
  return { ...wheel, name: normalName(wheel.name) };
}

/** PyPI takes `Confluent_Kafka` and `confluent-kafka` for one name. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

async function wheelIn(directory: string): Promise<string> {
  const [wheel = ''] = await glob('*.whl', { cwd: directory });
  return join(directory, wheel);
}
