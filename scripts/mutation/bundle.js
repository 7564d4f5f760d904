// Bundles the judge's tests with the source that they test, so that loading them afresh reads no file.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { glob } from 'tinyglobby';
import { collect } from './suite.js';

const TESTS = ['test/{program,verifier,evidence,qualification}/**/*.test.ts', '!**/*.sweep.test.ts'];

/** Gives a function that loads every module of the working directory's tests afresh, and returns those tests. */
export async function bundleTests() {
  const files = (await glob(TESTS, { absolute: true })).sort().map((file) => JSON.stringify(file));
  const { outputFiles } = await build({
    stdin: { contents: files.map((file) => `enter(${file}); require(${file});`).join('\n'), resolveDir: '.' },
    define: { 'import.meta.url': JSON.stringify(pathToFileURL('src/system/paths.ts').href) },
    banner: { js: '"use strict";' },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'cjs',
    write: false,
  });
  const modules = compileFunction(outputFiles[0].text, ['require', 'enter']);
  return () => collect((vitest, enter) => modules((name) => (name === 'vitest' ? vitest : loadPackage(name)), enter));
}

/** The bundle takes whatever `require` gives for a module's default export. */
function loadPackage(name) {
  const module = createRequire(resolve('package.json'))(name);
  return isModuleNamespaceObject(module) && typeof module.default === 'function'
    ? Object.assign(module.default, module)
    : module;
}
