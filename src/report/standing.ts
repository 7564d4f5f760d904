// Sentences on what a result is worth: what was tested, how much of the catalogue was run, and what was set aside.

import type { BundleManifest, BundleVerdict } from '../formats/evidence.ts';
import type { KnownFailure } from '../formats/known-failure.ts';
import type { Ecosystem, Subject } from '../formats/subject.ts';
import { MEASURED } from '../verifier/watch/unmeasured.ts';

const REGISTRIES: Record<Ecosystem, string> = {
  npm: 'the npm registry',
  maven: 'the Maven repository',
  go: 'the Go module proxy',
  pypi: 'the Python package index',
  cargo: 'the crate registry',
};

/** The last line of a result: which package was tested, and where it came from. */
export function describeTested(
  { id, package: client }: Subject,
  manifest?: Pick<BundleManifest, 'candidate' | 'origin'>,
): string {
  if (!client) return `Tested: ${id}, with whichever client its adapter loads, as its manifest names no package.`;
  const name = client.name === id ? id : `${id} (${client.name})`;
  const commit = manifest?.origin?.commit && ` of commit ${manifest.origin.commit.slice(0, 12)}`;
  const place = manifest?.candidate ? ` at ${JSON.stringify(manifest.candidate)}` : (commit ?? '');
  const source = describeSource(client) + (client.source === 'candidate' ? place : '');
  return `Tested: ${name} ${client.version}, ${source}, SHA-256 ${client.sha256.slice(0, 12)}.`;
}

export function describeSource({ source, ecosystem }: NonNullable<Subject['package']>): string {
  return source === 'candidate' ? 'from the candidate' : `from ${REGISTRIES[ecosystem]}`;
}

/** The coverage, and each reason why the evidence is not eligible for a release. */
export function describeStanding({ coverage, bundled_qualification, not_eligible }: BundleVerdict): string[] {
  const lines = not_eligible.map((reason) => `Not eligible: ${reason}`);
  if (!coverage) return lines;
  const { run, unsupported, left_out } = coverage;
  const counts = `${run} were run, ${unsupported} are unsupported and ${left_out} were left out`;
  const whose = bundled_qualification ? 'This is a bundled qualification.' : 'This is no bundled qualification.';
  return [`Coverage: of ${run + unsupported + left_out} bundled scenarios, ${counts}. ${whose}`, ...lines];
}

/** What a verdict's `outdated_known_failures` says of an entry. */
export function describeOutdated({ contract, rule, scenario }: KnownFailure): string {
  const rules = rule ? ` (${rule.join(', ')})` : '';
  return `${contract.join(', ')}${rules} in ${scenario.join(', ')} no longer fails: remove it from known_failures, or mark it intermittent`;
}

export function describeSuperseded({
  cell,
  attempt,
  status,
  failed,
  unexcused,
}: BundleVerdict['superseded'][number]): string {
  const failures = failed > 0 ? `, with ${failed} failed (${failed - unexcused} known)` : '';
  return `Superseded: attempt ${attempt} of the cell ${cell}, which was ${status}${failures}.`;
}

/**
 * Says what the passes don't show. A scenario of version 1 passes even if steps were skipped, and gets a line of its own. What a
 * machine can't measure is the same in every run, and gets one line.
 */
export function describeUnproven({ cells }: Pick<BundleVerdict, 'cells'>): string[] {
  const passed = cells.flatMap(({ runs }) => runs).filter(({ status }) => status === 'passed');
  const lines = passed.flatMap(({ scenario, unproven = [] }) => {
    const skipped = unproven.filter((contract) => !MEASURED.includes(contract));
    return skipped.length > 0 ? `${scenario} passed, and left ${skipped.join(', ')} unproven.` : [];
  });
  const unmeasured = MEASURED.filter((contract) => passed.some(({ unproven }) => unproven?.includes(contract)));
  if (unmeasured.length > 0)
    lines.push(
      `Leaks and busy loops were not checked, as that needs Linux's /proc: ${unmeasured.join(', ')} are unproven.`,
    );
  return [...new Set(lines)];
}
