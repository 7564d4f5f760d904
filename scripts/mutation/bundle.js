// Bundles the judge's tests with the source that they test, so that loading them afresh reads no file.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { glob } from 'tinyglobby';
import { collect } from './suite.js';

export const FOLDERS = ['program', 'verifier', 'evidence', 'qualification'];

/** Gives a function that loads the working directory's tests of those folders afresh, with every module that they import. */
export async function bundleTests(folders = FOLDERS, plugins = []) {
  const patterns = [...folders.map((folder) => `test/${folder}/**/*.test.ts`), '!**/*.sweep.test.ts'];
  const files = (await glob(patterns, { absolute: true })).sort().map((file) => JSON.stringify(file));
  const { outputFiles } = await build({
    stdin: { contents: files.map((file) => `enter(${file}); require(${file});`).join('\n'), resolveDir: '.' },
    define: { 'import.meta.url': JSON.stringify(pathToFileURL('src/system/paths.ts').href) },
    banner: { js: '"use strict";' },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'cjs',
    write: false,
    plugins,
  });
  const modules = compileFunction(outputFiles[0].text, ['require', 'enter']);
  return () => collect((vitest, enter) => modules((name) => (name === 'vitest' ? vitest : loadPackage(name)), enter));
}

/**
 * A plugin that takes Stryker's instrumented copy of the files that `isChosen` picks, and all the others from the project.
 * Instrumented code is several times slower, and a mutant needs it only in its own file.
 */
export function instrumentOnly(isChosen, project) {
  return {
    name: 'instrument-only',
    setup(bundler) {
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        const original = join(project, relative('.', path));
        return { contents: await readFile(isChosen(original) ? path : original), loader: 'ts' };
      });
    },
  };
}

/** The bundle takes whatever `require` gives for a module's default export. */
function loadPackage(name) {
  const module = createRequire(resolve('package.json'))(name);
  return isModuleNamespaceObject(module) && typeof module.default === 'function'
    ? Object.assign(module.default, module)
    : module;
}
