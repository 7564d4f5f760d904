import { readFileSync } from 'node:fs';
import { cp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type CacheEntry, cached, isCached, type Task } from '../../../system/cache.ts';
import { sha256 } from '../../../system/digest.ts';
import { compileAddon, configureFlags } from '../../../system/node-rdkafka/compile.ts';
import { type Build, checkToolchain } from '../../../system/node-rdkafka/toolchain.ts';
import { packageRoot } from '../../../system/paths.ts';
import { nativePlatform } from '../../../system/platform.ts';
import { runTool } from '../../../system/tool.ts';

const PIN = join(packageRoot, 'manifests', 'librdkafka');
/** The witness reads a plaintext listener, so TLS would only lengthen the build. */
const BUILD: Build = { title: 'the librdkafka witness', node: process.execPath, tls: false };
const NEEDED_AT_RUN_TIME = ['LICENSE.txt', 'package.json', 'librdkafka.js', 'lib', 'build'];

/** The directory of node-rdkafka, which is compiled into the cache on first use. */
export async function installAddon(task: Task): Promise<string> {
  return packageIn(await cached(addonEntry(), task));
}

/** Rejects, naming all that is missing, unless the witness is built or can be. */
export async function checkAddon(): Promise<void> {
  if (!(await isCached(addonEntry()))) await checkToolchain(BUILD);
}

export function addonEntry(): CacheEntry {
  const lock = sha256(readFileSync(join(PIN, 'package-lock.json')));
  const key = { lock, CONFIGURE: configureFlags(BUILD), platform: nativePlatform(), abi: process.versions.modules };
  return { name: 'librdkafka-witness', key, fill: build };
}

function packageIn(directory: string): string {
  return join(directory, 'node_modules', 'node-rdkafka');
}

async function build(directory: string, task: Task): Promise<void> {
  await checkToolchain(BUILD);
  await cp(PIN, directory, { recursive: true });
  await runTool('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], {
    purpose: `build ${BUILD.title}`,
    signal: task.signal,
    cwd: directory,
  });
  const addon = packageIn(directory);
  await compileAddon(addon, BUILD, task);

  await rm(join(directory, 'node_modules', 'nan'), { recursive: true });
  for (const name of await readdir(addon)) {
    if (!NEEDED_AT_RUN_TIME.includes(name)) await rm(join(addon, name), { recursive: true });
  }
}
