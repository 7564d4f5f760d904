// A subject's known failures: checking them as they are read, and choosing those that hold for one version of its client.

import { dirname } from 'node:path';
import semver from 'semver';
import { EXPLORE_FAMILY } from '../formats/exploration.ts';
import { type Problem, unknownName } from '../formats/issues.ts';
import { type KnownFailure, namesStep, type SealedFailure, type Symptom } from '../formats/known-failure.ts';
import { SOAK_FAMILY } from '../formats/soak.ts';
import type { Subject } from '../formats/subject.ts';
import { CONTRACTS, VALIDITY } from '../verifier/contracts.ts';
import { RULES } from '../verifier/rules.ts';
import { checkRange, comparable, coversVersion } from './client-versions.ts';
import { mapAll, type Source } from './document.ts';
import { selectOutlines } from './scenario-ids.ts';

/** The first release blamed these on the client, so its manifests may name them. Such an entry no longer matches anything. */
const ONCE_EXCUSABLE = ['CONCUR-001', 'CONCUR-002'];

/** A bundled subject's entries, and the release of its client that it tests by default. */
export interface BundledFailures {
  entries: KnownFailure[];
  release: string | undefined;
  /** Whether the user's own manifest extends the bundled one. */
  isExtended: boolean;
}

/** Checks a manifest's entries, and names their scenarios by exact ID. An entry that could never match is an error. */
export function resolveKnownFailures(entries: KnownFailure[], source: Source): KnownFailure[] {
  return mapAll(entries, (entry, index) => {
    const path = ['known_failures', index];
    checkRange(entry.versions, [...path, 'versions'], source);
    const scenario = resolveSymptom(entry, path, source);
    const alternatives = entry.alternatives.map((alternative, at) => {
      const { scenario = entry.scenario, variant = alternative.scenario ? undefined : entry.variant } = alternative;
      const ids = resolveSymptom({ ...alternative, scenario, variant }, [...path, 'alternatives', at], source);
      return { ...alternative, scenario: ids };
    });
    return { ...entry, scenario, alternatives };
  });
}

/** Gives the IDs of the symptom's scenarios. */
function resolveSymptom(symptom: Symptom, path: Problem['path'], source: Source): string[] {
  const refuse = (field: keyof Symptom, message: string): Error => source.error([{ path: [...path, field], message }]);
  const excusable = Object.keys(CONTRACTS).filter((id) => !(id in VALIDITY) || ONCE_EXCUSABLE.includes(id));
  for (const id of symptom.contract.filter((each) => !excusable.includes(each)))
    throw refuse(
      'contract',
      id in VALIDITY ? 'nothing excuses an invalid run' : unknownName('contract', id, excusable),
    );
  for (const rule of symptom.rule ?? []) {
    const withoutCode = rule.replace(/(?<=\/\w+)\/-?\d+$/, '');
    if (!RULES.includes(withoutCode)) throw refuse('rule', unknownName('rule', withoutCode, RULES));
  }

  const { variant, step = [] } = symptom;
  const generated = symptom.scenario.filter((pattern) => pattern === SOAK_FAMILY || pattern === EXPLORE_FAMILY);
  if (symptom.cause && !generated.includes(EXPLORE_FAMILY))
    throw refuse('cause', `goes with \`scenario: ${EXPLORE_FAMILY}\``);
  const named = symptom.scenario.flatMap((pattern, index) =>
    generated.includes(pattern as never)
      ? []
      : source.at([...path, 'scenario', index], () => selectOutlines(pattern, dirname(source.file))),
  );
  const chosen = named.filter(({ id }) => variant === undefined || id.endsWith(`.${variant}`));
  if (chosen.length === 0 && variant !== undefined)
    throw refuse('variant', `none of the scenarios has the variant "${variant}"`);
  const ids = chosen.map(({ id }) => id);
  // The steps of a soak or an explored case are not known until it is generated.
  if (generated.length > 0) return [...generated, ...ids];
  for (const number of [step]
    .flat()
    .filter((each) => !chosen.some(({ steps }) => steps.some((id) => namesStep(each, id)))))
    throw refuse('step', `${ids.length === 1 ? `${ids[0]} has no` : 'none of the scenarios has a'} step ${number}`);
  return ids;
}

/** The entries that hold for a client: those of the bundled subject that it has, and then its manifest's own. */
export function knownFailuresFor(
  client: Subject['package'],
  own: KnownFailure[],
  bundled: BundledFailures | undefined,
): SealedFailure[] {
  const isCandidate = client?.source === 'candidate';
  const release = bundled && isCandidate ? releaseInheritedBy(client.version, bundled) : client?.version;
  const inherited = isCandidate || bundled?.isExtended === true;
  return [
    ...(bundled?.entries ?? []).flatMap((entry) =>
      coversVersion(entry.versions, release) ? { ...entry, inherited } : [],
    ),
    ...own.flatMap((entry) => (coversVersion(entry.versions, client?.version) ? { ...entry, inherited: false } : [])),
  ];
}

/**
 * The release whose entries a candidate inherits: the newest that the bundled subject knows, and that isn't above the
 * candidate. A checkout has the bugs of the release that it grew from, whatever number it has been given since.
 */
export function releaseInheritedBy(version: string | undefined, { entries, release }: BundledFailures): string {
  const own = comparable(version);
  const named = entries.flatMap(({ versions }) => (versions && semver.minVersion(versions)?.version) || []);
  return semver.maxSatisfying(release === undefined ? named : [comparable(release), ...named], `<=${own}`) ?? own;
}
