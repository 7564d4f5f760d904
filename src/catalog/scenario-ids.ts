// A subject's known failures name a good part of the catalogue, and every command reads them. They need only the IDs, so
// the build notes those of each bundled file.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../system/digest.ts';
import { packageRoot } from '../system/paths.ts';
import { bundledFilesFor, loadScenarios, matcherFor, selectScenarios } from './scenarios.ts';

export const SCENARIO_INDEX: string = join(packageRoot, 'dist', 'scenario-ids.json');

type Index = Record<string, string[]>;
let index: Index | undefined;

/** A file that was edited or moved since the build has another key, and is read. */
const keyOf = (file: string): string => sha256(`${file.slice(packageRoot.length)}\n${readFileSync(file, 'utf8')}`);
const readIds = (file: string): string[] => loadScenarios(file).map(({ id }) => id);

export function indexBundled(): Index {
  return Object.fromEntries(bundledFilesFor('**').map((file) => [keyOf(file), readIds(file)]));
}

/** The IDs of what `selectScenarios` gives. */
export function selectIds(pattern: string, directory: string): string[] {
  index ??= existsSync(SCENARIO_INDEX) ? JSON.parse(readFileSync(SCENARIO_INDEX, 'utf8')) : {};
  const matches = matcherFor([pattern]);
  const ids = bundledFilesFor(pattern)
    .flatMap((file) => index?.[keyOf(file)] ?? readIds(file))
    .filter((id) => matches(id));
  return ids.length > 0 ? ids : selectScenarios(pattern, directory).map(({ id }) => id);
}
