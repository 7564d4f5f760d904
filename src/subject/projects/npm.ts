import { existsSync } from 'node:fs';
import semver from 'semver';
import { z } from 'zod';
import { list, type ProjectFile, table, text } from './project.ts';

/** The oldest Node that a runner may have on its PATH. */
const RUNNER_NODE = '20.20.0';
const INSTALL_COMMANDS = {
  'package-lock.json': 'npm ci',
  'pnpm-lock.yaml': 'npx --yes pnpm install --frozen-lockfile',
  'yarn.lock': 'npx --yes corepack yarn install',
};

export function readNpm(content: string): ProjectFile {
  const scripts = table({ build: text, prepack: text, prepare: text });
  const found = table({
    name: text,
    version: text,
    private: z.unknown().optional(),
    main: text,
    exports: z.unknown().optional(),
    workspaces: list,
    scripts,
    engines: table({ node: text }),
  }).parse(JSON.parse(content));
  const { build, prepack, prepare } = found?.scripts ?? {};
  const main = found?.main ?? 'index.js';
  const hasCode = found?.exports || build || prepack || prepare || existsSync(main) || existsSync(`${main}.js`);
  const node = semver.validRange(found?.engines?.node ?? '*') === null ? undefined : found?.engines?.node;
  return {
    // A private package is a repository's tooling, or the root of its workspaces.
    name: found?.private ? undefined : found?.name,
    version: found?.version,
    members: found?.workspaces,
    isTooling: !hasCode,
    build: commandBeforePacking(build, Boolean(prepack || prepare)),
    node: node !== undefined && !semver.satisfies(RUNNER_NODE, node) ? node : undefined,
  };
}

/**
 * A native addon is compiled when its package is installed. Compiling it in the checkout as well would take minutes, and
 * leave object files to be packed.
 */
function commandBeforePacking(buildScript: string | undefined, hasPackScript: boolean): string | undefined {
  const command = Object.entries(INSTALL_COMMANDS).find(([lock]) => existsSync(lock))?.[1] ?? 'npm install';
  // Yarn 2 and later refuse the flag.
  const install = existsSync('binding.gyp') && !command.includes('yarn') ? `${command} --ignore-scripts` : command;
  if (buildScript && !/^node-gyp [\w -]+$/.test(buildScript)) return `${install} && npm run build --if-present`;
  return hasPackScript ? install : undefined;
}
