import { dirname } from 'node:path';
import { UsageError } from '../formats/errors.ts';
import { Pack } from '../formats/qualification.ts';
import type { Scenario } from '../formats/scenario.ts';
import { findManifest } from './bundled.ts';
import { mapAll, Source, showPath } from './document.ts';
import { distinctScenarios, matcherFor, selectScenarios } from './scenarios.ts';

/** A pack's scenarios, in its order. A path is relative to `directory`. */
export function loadPack(reference: string, directory = '.', including: string[] = []): Scenario[] {
  const file = findManifest('pack', reference, directory);
  if (including.includes(file)) throw new UsageError(`the pack ${showPath(file)} includes itself`);
  const source = new Source(file);
  const pack = source.parseManifest('pack', Pack);
  const parts = [
    ...pack.include.map(
      (name, index) => () => source.at(['include', index], () => loadPack(name, dirname(file), [...including, file])),
    ),
    ...pack.scenarios.map(
      (pattern, index) => () => source.at(['scenarios', index], () => selectScenarios(pattern, dirname(file))),
    ),
  ];
  const all = distinctScenarios(mapAll(parts, (load) => load()).flat());

  const idle = pack.exclude.flatMap((pattern, index) => {
    const matches = matcherFor([pattern]);
    return all.some(({ id }) => matches(id)) ? [] : [index];
  });
  if (idle.length > 0)
    throw source.error(idle.map((index) => ({ path: ['exclude', index], message: 'matches no scenario of the pack' })));
  const isExcluded = matcherFor(pack.exclude);
  const scenarios = all.filter(({ id }) => !isExcluded(id));
  if (scenarios.length === 0) throw source.error([{ path: [], message: 'the pack has no scenarios' }]);
  return scenarios;
}
