// Builds the tree that a release tag points at, from a built checkout: `npm run release -- [DIRECTORY] [--as OWNER/REPO@TAG]`.
// It is the npm package and the action, with each dependency bundled to one file. Testlab's own modules stay apart,
// so that whatever finds a file or starts a child by its path works as it does in a checkout.
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build, type Plugin } from 'esbuild';
import { glob } from 'tinyglobby';
import { writeJson } from '../src/evidence/seal.ts';
import { BUILD_FILE } from '../src/system/build.ts';
import { packageRoot } from '../src/system/paths.ts';
import { collectLicenses, FOR_NODE, LICENSES, readManifest } from './bundling.ts';

const DEFAULT_TREE = join(packageRoot, 'release');
const REUSABLE = '.github/workflows/qualify.yml';
/** The files that a release has in addition to those under `files` in `package.json`. */
const MORE_FILES = ['action.yml', 'actions', 'dist', REUSABLE, 'README.md', 'LICENSE'];

const { values, positionals } = parseArgs({ options: { as: { type: 'string' } }, allowPositionals: true });
const [, repository, tag, major] = /^([\w.-]+\/[\w.-]+)@((v\d+)\.\d+\.\d+)$/.exec(values.as ?? '') ?? [];
if (values.as !== undefined && !tag) fail('--as takes a repository and an exact tag, such as testlab/qualify@v1.2.0.');
const tree = resolve(positionals[0] ?? DEFAULT_TREE);
if (tree === DEFAULT_TREE) await rm(tree, { recursive: true, force: true });
if (!existsSync(BUILD_FILE)) fail('Run `npm run build` first.');
await mkdir(tree, { recursive: true });
if ((await readdir(tree)).length > 0) fail(`${tree} is not empty.`);

// Without `scripts`, installing from the tag builds nothing.
const { scripts: _, devDependencies, ...manifest } = await readManifest(packageRoot);
// The npm package has its dependencies in its bundle, so most of what the action's modules import is a development dependency.
const dependencies = { ...manifest.dependencies, ...devDependencies };
// The lists are matched apart, as `files` excludes parts of `dist`.
for (const patterns of [manifest.files as string[], MORE_FILES]) {
  for (const file of await glob(patterns, { cwd: packageRoot, dot: true }))
    await cp(join(packageRoot, file), join(tree, file));
}
await writeJson(join(tree, 'package.json'), manifest);
await bundleDependencies(await findImports());
if (tag) {
  // A workflow can't name the ref that it was called at. With `v1` in it, a caller's pin would not reach the action.
  await stamp(REUSABLE, tag);
  for (const file of await glob('workflows/*', { cwd: tree })) await stamp(file, major);
}
console.log(tree);

async function stamp(file: string, ref: string | undefined): Promise<void> {
  const text = await readFile(join(tree, file), 'utf8');
  await writeFile(join(tree, file), text.replace(/testlab\/qualify(\S*)@v1/g, `${repository}$1@${ref}`));
}

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function packageOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

/** Each specifier by which the built code imports a dependency. */
async function findImports(): Promise<string[]> {
  const entryPoints = await glob('dist/**/*.js', { cwd: tree });
  const { metafile } = await build({
    absWorkingDir: tree,
    entryPoints,
    outdir: 'unused',
    write: false,
    metafile: true,
    bundle: true,
    external: ['*'],
    platform: 'node',
    format: 'esm',
  });
  const specifiers = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  return [...new Set(specifiers)].filter((specifier) => packageOf(specifier) in dependencies);
}

async function bundleDependencies(specifiers: string[]): Promise<void> {
  const modules = join(tree, 'node_modules');
  const { metafile } = await build({
    ...FOR_NODE,
    // The toolkit's storage client tells classes apart by name. In the command, this would slow every closure down.
    keepNames: true,
    entryPoints: specifiers.map((specifier) => ({ in: `facade:${specifier}`, out: `${specifier}/index` })),
    outdir: modules,
    chunkNames: '_shared/[hash]',
    plugins: [facades()],
  });
  const exports = { '.': './index.mjs', './*': './*/index.mjs' };
  for (const name of new Set(specifiers.map(packageOf)))
    await writeJson(join(modules, name, 'package.json'), { name, exports });
  await writeFile(join(tree, LICENSES), await collectLicenses(Object.keys(metafile.inputs)));
}

/** A bundled CommonJS package has only a default export, so a facade names each export that Node itself finds. */
function facades(): Plugin {
  return {
    name: 'facades',
    setup(bundler): void {
      // The extension makes esbuild treat a default import as Node does.
      bundler.onResolve({ filter: /^facade:/ }, ({ path }) => {
        const specifier = path.slice('facade:'.length);
        return { path: `${specifier}.mjs`, namespace: 'facade', pluginData: specifier };
      });
      bundler.onLoad({ filter: /./, namespace: 'facade' }, async ({ pluginData: specifier }) => {
        // It refuses to load without this polyfill.
        if (specifier === '@peculiar/x509') await import('reflect-metadata');
        const names = Object.keys(await import(specifier)).filter((name) => /^[\w$]+$/.test(name));
        const contents = `export { ${names.join(', ')} } from '${specifier}';`;
        return { contents, resolveDir: packageRoot };
      });
    },
  };
}
