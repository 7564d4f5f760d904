import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { stringify } from 'yaml';
import { isPath } from '../../catalog/bundled.ts';
import { comparable } from '../../catalog/client-versions.ts';
import { editSubject, referTo, type WrittenFailure } from '../../catalog/edit-subject.ts';
import { knownFailuresFor } from '../../catalog/known-failures.ts';
import { DEFAULT_FILES, loadSubject, type SubjectSpec } from '../../catalog/subjects.ts';
import { UsageError } from '../../formats/errors.ts';
import type { BundleVerdict } from '../../formats/evidence.ts';
import type { Plan } from '../../formats/qualification.ts';
import type { Subject } from '../../formats/subject.ts';
import { EDITION, MANIFEST_VERSION } from '../../formats/versions.ts';
import { editionIn } from '../../qualification/excuses.ts';
import { asBundle } from '../../qualification/findings.ts';
import { findUnlisted, type Unlisted } from '../../qualification/unlisted.ts';
import { verifyIntact } from '../../qualification/verify.ts';
import { clip, plain } from '../../report/text.ts';
import { findCheckoutOf, warnIfCheckoutIsUntested } from '../init/checkout.ts';
import { locateEvidence } from '../session.ts';
import { print, printJson, tell } from '../terminal.ts';

interface Flags {
  subject?: string;
  candidate?: string;
  reason?: string;
  json?: boolean;
}

/** Adds the failures of some evidence to a subject's known failures, unless they are listed already. */
export async function accept(path: string | undefined, flags: Flags): Promise<number> {
  const { subject: file = DEFAULT_FILES.find(existsSync) ?? 'testlab.yaml', reason } = flags;
  if (!isPath(file))
    throw new UsageError(`--subject must be a manifest of your own here, such as ./testlab.yaml, not ${file}`);
  const { plan, verdict, candidate } = await readResult(locateEvidence(path));
  const { subject } = plan;
  const present = existsSync(file) ? loadSubject(file) : undefined;
  if (present ? present.manifest.id !== subject.id : subject.adapter === null)
    throw new UsageError(
      `The evidence is of the subject ${subject.id}, and ${file} is not. Name its manifest with --subject.`,
    );

  const folder = dirname(resolve(file));
  const listed = listedIn(present ?? loadSubject(subject.adapter ?? ''), subject);
  const failures = findUnlisted(
    { ...plan, subject: { ...subject, edition: EDITION, known_failures: listed } },
    verdict,
  );
  const added = failures.flatMap((failure): WrittenFailure[] => {
    const reference = referTo(failure.scenario, folder);
    if (!reference) tell(`Left out ${failure.scenario}: its file is not below ${folder}.`);
    return reference ? [{ ...reference, ...describeFailure(failure, subject, reason) }] : [];
  });
  const edition = present?.manifest.edition ?? EDITION;
  const isRaised = edition < EDITION && (added.length > 0 || hasRunLaterEdition(plan, edition));
  if (added.length > 0 || isRaised) {
    editSubject(file, added, () => startManifest(subject, folder, flags.candidate, candidate));
    warnIfCheckoutIsUntested(file);
  }
  const invalid = verdict.cells.flatMap(({ runs }) => runs).filter(({ status }) => status === 'invalid').length;
  if (invalid > 0) tell(`${invalid} ${invalid === 1 ? 'run was' : 'runs were'} invalid, which no entry can excuse.`);

  if (flags.json) printJson({ file, added, edition: isRaised ? EDITION : edition });
  else print(describeChanges(file, added, isRaised, reason).map(plain).join('\n'));
  return added.length < failures.length ? 2 : 0;
}

/**
 * Reads evidence with today's verdict on it. The gate matches entries against today's verdicts, so they are written
 * from those.
 */
async function readResult(path: string): Promise<{ plan: Plan; verdict: BundleVerdict; candidate: string | null }> {
  const verified = await verifyIntact(path);
  if (!('plan' in verified)) return { ...asBundle(verified, verified.rejudged), candidate: null };
  return {
    plan: verified.plan,
    verdict: verified.rejudged ?? verified.verdict,
    candidate: verified.manifest.candidate,
  };
}

function listedIn({ manifest, bundledFailures }: SubjectSpec, { package: client }: Subject): Subject['known_failures'] {
  return knownFailuresFor(client, manifest.known_failures, bundledFailures);
}

function hasRunLaterEdition(plan: Plan, edition: number): boolean {
  return plan.cells.some((cell) => cell.scenarios.some((scenario) => editionIn(plan, cell, scenario) > edition));
}

function describeFailure(
  { contracts, steps, cause, rule, message, isIntermittent, first }: Unlisted,
  { package: client }: Subject,
  reason: string | undefined,
): Omit<WrittenFailure, 'scenario' | 'variant'> {
  const oneOrMany = <T>(items: T[]): T | T[] => (items.length === 1 ? (items[0] as T) : items);
  const seen = first.citations.map((citation) => `${citation.subject}, ${citation.text}`).join('; ');
  return {
    ...(cause && { cause }),
    contract: oneOrMany(contracts),
    ...(steps.length > 0 && { step: oneOrMany(steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step))) }),
    ...(rule !== null && { rule }),
    ...(message !== undefined && { message }),
    ...(client?.source === 'registry' && { versions: comparable(client.version) }),
    ...(isIntermittent && { intermittent: true }),
    reason: reason ?? clip(`Not traced yet: ${seen}`, 300),
  };
}

/** A new manifest goes on testing what the evidence tested: the same published version, or the same candidate. */
function startManifest(subject: Subject, folder: string, given: string | undefined, sealed: string | null): string {
  const { adapter, package: client } = subject;
  const start = { schema: MANIFEST_VERSION, edition: EDITION, extends: adapter };
  if (client?.source !== 'candidate') return stringify({ ...start, version: client?.version });
  const path = given ?? (sealed !== null && existsSync(sealed) ? sealed : findCheckoutOf(client));
  if (path === undefined || !existsSync(path))
    throw new UsageError(
      `The evidence is of a candidate, which is not ${path === undefined ? 'in this directory' : `at ${path}`}. Say where it is with --candidate.`,
    );
  return stringify({ ...start, candidate: relative(folder, resolve(path)) || '.' });
}

function describeChanges(
  file: string,
  added: WrittenFailure[],
  isRaised: boolean,
  reason: string | undefined,
): string[] {
  const lines = added.map(({ scenario, variant, contract, step, rule }) =>
    ['', scenario, variant, [contract].flat().join(', '), step && `at step ${[step].flat().join(', ')}`, rule]
      .filter((part) => part !== undefined)
      .join('  '),
  );
  return [
    ...(added.length > 0 ? [`Added to the known failures in ${file}:`, ...lines] : ['There is no new failure to add.']),
    ...(added.length > 0 && reason === undefined
      ? ['Each reason is what the evidence shows. Replace it once you know the cause.']
      : []),
    ...(isRaised
      ? [
          `${file} now has edition ${EDITION}, whose failures close the gate. Run your whole qualification before you commit it.`,
        ]
      : []),
  ];
}
