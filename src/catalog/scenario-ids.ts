// A subject's known failures name a good part of the catalogue, and every command reads them. They need only the IDs of
// scenarios and of their steps, so the build notes those of each bundled file.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { placeSteps, type Scenario } from '../formats/scenario.ts';
import { sha256 } from '../system/digest.ts';
import { packageRoot } from '../system/paths.ts';
import { bundledFilesFor, loadScenarios, matcherFor, selectScenarios } from './scenarios.ts';

export const SCENARIO_INDEX: string = join(packageRoot, 'dist', 'scenario-outlines.json');

/** A scenario's ID, and those of its steps. */
export interface Outline {
  id: string;
  steps: string[];
}

type Index = Record<string, Outline[]>;
let index: Index | undefined;
const byFile = new Map<string, Outline[]>();

/** The key covers a file's path and text, so a file that was edited or moved since the build misses the index and is parsed. */
const keyOf = (file: string): string => sha256(`${file.slice(packageRoot.length)}\n${readFileSync(file, 'utf8')}`);
const outlineOf = ({ id, steps }: Scenario): Outline => ({ id, steps: placeSteps(steps).map((step) => step.id) });

export function indexBundled(): Index {
  return Object.fromEntries(bundledFilesFor('**').map((file) => [keyOf(file), loadScenarios(file).map(outlineOf)]));
}

/** The outlines of what `selectScenarios` gives. */
export function selectOutlines(pattern: string, directory = '.'): Outline[] {
  const matches = matcherFor([pattern]);
  const outlines = bundledFilesFor(pattern)
    .flatMap(outlinesIn)
    .filter(({ id }) => matches(id));
  return outlines.length > 0 ? outlines : selectScenarios(pattern, directory).map(outlineOf);
}

function outlinesIn(file: string): Outline[] {
  index ??= existsSync(SCENARIO_INDEX) ? JSON.parse(readFileSync(SCENARIO_INDEX, 'utf8')) : {};
  const outlines = byFile.get(file) ?? index?.[keyOf(file)] ?? loadScenarios(file).map(outlineOf);
  byFile.set(file, outlines);
  return outlines;
}
