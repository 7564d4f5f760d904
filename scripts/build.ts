// Builds `dist`, the bundle of the command and the library, the script of the HTML report, and each bundled JavaScript adapter into its own `dist`.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { indexBundled, SCENARIO_INDEX } from '../src/catalog/scenario-ids.ts';
import { BUILD_FILE } from '../src/system/build.ts';
import { digestFiles, digestJson } from '../src/system/digest.ts';
import { packageRoot } from '../src/system/paths.ts';
import { collectLicenses, FOR_NODE, LICENSES } from './bundling.ts';

await execa('tsc', ['-p', 'tsconfig.build.json'], { cwd: packageRoot, preferLocal: true, stdout: 2, stderr: 2 });

// Loading some 700 modules one by one would take longer than most commands do. The library shares the command's chunks, so the
// npm package needs no dependency at run time.
const command = join(packageRoot, 'dist/command');
await rm(command, { recursive: true, force: true });
const entryPoints = { main: 'src/cli/main.ts', library: 'src/library/index.ts' };
const { metafile } = await build({ ...FOR_NODE, entryPoints, outdir: command });
await writeFile(join(command, LICENSES), await collectLicenses(Object.keys(metafile.inputs)));
await writeFile(SCENARIO_INDEX, JSON.stringify(indexBundled()));

// The proxy and the adversary start afresh for each run, and as one file each they start in half the time.
const relays = await build({
  ...FOR_NODE,
  entryPoints: await glob('src/environment/faults/*/main.ts', { cwd: packageRoot }),
  outdir: 'dist/environment/faults',
  splitting: false,
  outExtension: {},
});
await writeFile(
  join(packageRoot, 'dist/environment/faults', LICENSES),
  await collectLicenses(Object.keys(relays.metafile.inputs)),
);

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

// The script is not one of Testlab's modules, so it gets a file name that can't be mistaken for one.
await build({
  absWorkingDir: packageRoot,
  entryPoints: ['src/report/page/main.tsx', 'src/report/page/style.css'],
  outdir: 'dist/report/assets',
  outExtension: { '.js': '.txt' },
  banner: { js: await licensesOf(['preact', 'fflate']) },
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2023',
});

// The digest is of the source, so that `dist` and the action's bundle of one commit count as one build.
const sources = (await glob('src/**/*.{ts,tsx,css}', { cwd: packageRoot })).sort();
const { version } = JSON.parse(await readFile(join(packageRoot, 'package.json'), 'utf8'));
await writeFile(BUILD_FILE, JSON.stringify({ version, sha256: digestJson(await digestFiles(packageRoot, sources)) }));

/** Every report carries these libraries, and so their notices. */
async function licensesOf(names: string[]): Promise<string> {
  const read = (name: string): Promise<string> => readFile(join(packageRoot, 'node_modules', name, 'LICENSE'), 'utf8');
  const notices = await Promise.all(names.map(async (name) => `${name}\n\n${await read(name)}`));
  return `/*\n${notices.join('\n')}*/`;
}
