// Builds `dist`, and each bundled JavaScript adapter into its own `dist`.
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { BUILD_FILE } from '../src/system/build.ts';
import { digestFiles, digestJson } from '../src/system/digest.ts';
import { packageRoot } from '../src/system/paths.ts';

await execa('tsc', ['-p', 'tsconfig.build.json'], { cwd: packageRoot, preferLocal: true, stdout: 2, stderr: 2 });

for (const entry of await glob('adapters/*/src/adapter.ts', { cwd: packageRoot })) {
  await build({
    absWorkingDir: packageRoot,
    entryPoints: [entry],
    outfile: join(dirname(entry), '../dist/adapter.js'),
    bundle: true,
    // The kit is bundled in, through tsconfig's `paths`. The client is whatever the cache installs beside the file.
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
}

// The digest is of the source, so that `dist` and the action's bundle of one commit count as one build.
const sources = (await glob('src/**/*.ts', { cwd: packageRoot })).sort();
const { version } = JSON.parse(await readFile(join(packageRoot, 'package.json'), 'utf8'));
await writeFile(BUILD_FILE, JSON.stringify({ version, sha256: digestJson(await digestFiles(packageRoot, sources)) }));
