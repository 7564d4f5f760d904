import { readFileSync } from 'node:fs';
import { cp, mkdir, readdir, rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { InvalidError } from '../../../formats/errors.ts';
import { type CacheEntry, cached, isCached, type Task } from '../../../system/cache.ts';
import { sha256 } from '../../../system/digest.ts';
import { packageRoot } from '../../../system/paths.ts';
import { runTool } from '../../../system/tool.ts';
import { CXX_COMPILER, checkToolchain, flagsIn, NODE_HEADERS } from './toolchain.ts';

const PIN = join(packageRoot, 'manifests', 'librdkafka');
const CODECS = ['gzip', 'snappy', 'lz4', 'zstd'];
/** The witness reads a plaintext listener, and little of it: TLS and the optimizer would only lengthen the build. */
const CONFIGURE = [
  '--enable-zlib',
  '--enable-zstd',
  ...['optimization', 'debug-symbols', 'ssl', 'gssapi', 'curl', 'lz4-ext'].map((feature) => `--disable-${feature}`),
];
const NEEDED_AT_RUN_TIME = ['LICENSE.txt', 'package.json', 'librdkafka.js', 'lib', 'build'];

/** The directory of node-rdkafka, which is compiled into the cache on first use. */
export async function installAddon(task: Task): Promise<string> {
  return packageIn(await cached(addonEntry(), task));
}

export function isAddonInstalled(): Promise<boolean> {
  return isCached(addonEntry());
}

export function addonEntry(): CacheEntry {
  const lock = sha256(readFileSync(join(PIN, 'package-lock.json')));
  const { platform, arch, versions } = process;
  return { name: 'librdkafka-witness', key: { lock, CONFIGURE, platform, arch, abi: versions.modules }, fill: build };
}

function packageIn(directory: string): string {
  return join(directory, 'node_modules', 'node-rdkafka');
}

/** The package's own install script takes several times as long, and needs Python and a download of Node's headers. */
async function build(directory: string, { signal, progress }: Task): Promise<void> {
  await checkToolchain();
  const addon = packageIn(directory);
  const library = join(addon, 'deps', 'librdkafka');
  const run = (cwd: string, program: string, args: string[]): Promise<{ stdout: string }> =>
    runTool(program, args, { purpose: 'build the librdkafka witness', signal, cwd });
  const jobs = `-j${availableParallelism()}`;

  progress('Building the librdkafka witness, 1 of 4: fetching node-rdkafka');
  await cp(PIN, directory, { recursive: true });
  await run(directory, 'npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']);
  progress('Building the librdkafka witness, 2 of 4: configuring librdkafka');
  await run(library, 'bash', ['./configure', ...CONFIGURE]);
  progress('Building the librdkafka witness, 3 of 4: compiling librdkafka, for about a minute');
  await run(library, 'make', [jobs, '-C', 'src', 'librdkafka.a']);
  await run(library, 'make', [jobs, '-C', 'src-cpp', 'librdkafka++.a']);
  progress('Building the librdkafka witness, 4 of 4: compiling the addon');
  await mkdir(join(addon, 'build'));
  await run(addon, CXX_COMPILER, await addonArguments(addon));

  await rm(join(directory, 'node_modules', 'nan'), { recursive: true });
  for (const name of await readdir(addon)) {
    if (!NEEDED_AT_RUN_TIME.includes(name)) await rm(join(addon, name), { recursive: true });
  }
  const { stdout } = await run(addon, process.execPath, ['-p', 'require("./").features.join()']);
  const lacking = CODECS.filter((codec) => !stdout.split(',').includes(codec));
  if (lacking.length > 0)
    throw new InvalidError(`librdkafka was built without ${lacking.join(' and ')}, so it can't be a witness.`);
}

/** All sources go into one translation unit, as most of the time goes on V8's headers. */
async function addonArguments(addon: string): Promise<string[]> {
  const sources = (await readdir(join(addon, 'src'))).filter((name) => name.endsWith('.cc')).sort();
  const includes = ['.', '../nan', 'deps/librdkafka/src', 'deps/librdkafka/src-cpp', NODE_HEADERS];
  return [
    ...['-std=c++20', '-w', '-fPIC', '-shared', '-pthread', '-DBUILDING_NODE_EXTENSION'],
    ...(process.platform === 'darwin' ? ['-undefined', 'dynamic_lookup'] : ['-s']),
    ...includes.map((path) => `-I${path}`),
    // A Node that is linked against a shared libuv, as conda's is, has `uv.h` one level up.
    ...['-idirafter', dirname(NODE_HEADERS)],
    ...sources.flatMap((name) => ['-include', `src/${name}`]),
    ...['-x', 'c++', '/dev/null', '-x', 'none'],
    ...['deps/librdkafka/src-cpp/librdkafka++.a', 'deps/librdkafka/src/librdkafka.a'],
    ...flagsIn('LDFLAGS'),
    ...['-lz', '-lzstd', '-o', 'build/node-librdkafka.node'],
  ];
}
