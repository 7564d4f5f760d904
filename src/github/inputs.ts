import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as core from '@actions/core';
import { z } from 'zod';
import { bundledNames, isPath } from '../catalog/bundled.ts';
import { loadQualification, type QualificationSpec } from '../catalog/qualifications.ts';
import { DEFAULT_FILES, loadSubject, type SubjectSpec } from '../catalog/subjects.ts';
import { UsageError } from '../formats/errors.ts';
import { Duration } from '../formats/values.ts';
import { DEFAULT_EVIDENCE } from '../qualification/bundle.ts';
import { MAX_JOBS } from '../qualification/jobs.ts';
import { publishKey } from './key.ts';

/** The longest that GitHub lets any repository keep an artifact. */
const MAX_RETENTION_DAYS = 400;

/** The inputs that say what to plan, as they were written. */
export const References = z.object({
  qualification: z.string(),
  subject: z.string().optional(),
  version: z.string().optional(),
});
export type References = z.infer<typeof References>;

export interface Inputs {
  qualification: QualificationSpec;
  references: References;
  subject?: string;
  version?: string;
  candidate?: string;
  /** Empty unless the mode is `cell`. */
  cells: string[];
  maxJobs?: number;
  budget?: number;
  cache: boolean;
  /** For how long artifacts are kept. Without it, the repository's setting holds. */
  retentionDays?: number;
  /** Variables that the client's build may see, although they look like secrets. */
  buildEnv: string[];
  evidence: string;
  key: string;
  /** The workflow run, and which attempt at it this is. */
  run: string;
  attempt: number;
}

/** `isWhole` is for the mode `all`. */
export function readInputs(isWhole = false): Inputs {
  const key = publishKey(isWhole);
  const qualification = input('qualification');
  if (qualification === undefined)
    throw new UsageError('The input "qualification" is empty. Name a bundled one, such as pr, or a manifest.');
  const [version, candidate] = [input('version'), input('candidate')];
  if (version !== undefined && candidate !== undefined)
    throw new UsageError('Give either the input "version" or the input "candidate", not both.');
  const { GITHUB_RUN_ID = '', GITHUB_RUN_ATTEMPT } = process.env;
  return {
    qualification: loadQualification(qualification),
    references: { qualification, subject: input('subject'), version },
    subject: input('subject'),
    version,
    candidate,
    cells: listInput('cell'),
    maxJobs: parsedInput('max-jobs', z.coerce.number().int().min(1).max(MAX_JOBS), `a number from 1 to ${MAX_JOBS}`),
    budget: parsedInput('budget', Duration.refine(Boolean), 'a duration such as 45m or 2h'),
    cache: isEnabled('cache'),
    // A reusable workflow passes 0 for a number that it was not given.
    retentionDays:
      parsedInput(
        'retention-days',
        z.coerce.number().int().min(0).max(MAX_RETENTION_DAYS),
        `a number of days from 0 to ${MAX_RETENTION_DAYS}`,
      ) || undefined,
    buildEnv: listInput('build-env'),
    // Outside the workspace, so that a later step doesn't pack it into the client.
    evidence: input('evidence-directory') ?? join(runnerTemp(), DEFAULT_EVIDENCE),
    key,
    run: GITHUB_RUN_ID,
    attempt: Number(GITHUB_RUN_ATTEMPT || 1),
  };
}

/** The subject that the inputs name. A version takes the place of the manifest's candidate. */
export function loadClient({ subject, version, candidate }: Inputs): SubjectSpec {
  return loadSubject(subject, candidate, version);
}

/** Where the input `subject` may have its manifest in the checkout. A name that isn't bundled is the ID in the default one. */
export function listOwnManifests(subject: string | undefined): string[] {
  if (subject === undefined) return DEFAULT_FILES;
  if (isPath(subject)) return [subject];
  return bundledNames('subject').includes(subject.replace(/@.*/, '')) ? [] : DEFAULT_FILES;
}

/** The published version that the inputs ask for, if they do. */
export function findAskedVersion({ subject = '', version }: Omit<References, 'qualification'>): string | undefined {
  return version ?? (isPath(subject) ? undefined : subject.split(/@(.*)/)[1]);
}

export function input(name: string): string | undefined {
  const value = core.getInput(name);
  if (/\p{Cc}/u.test(value)) throw new UsageError(`The input "${name}" takes one value, on one line.`);
  return value || undefined;
}

/** actions/stage.sh has checked the value. */
export function isEnabled(name: string): boolean {
  return input(name)?.toLowerCase() !== 'false';
}

export function runnerTemp(): string {
  return process.env.RUNNER_TEMP ?? tmpdir();
}

export function runUrl(): string {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_RUN_ID } = process.env;
  return `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}/actions/runs/${GITHUB_RUN_ID}`;
}

export function listInput(name: string): string[] {
  return [...new Set(core.getInput(name).match(/[^\s,]+/g))];
}

function parsedInput<T>(name: string, schema: z.ZodType<T>, expected: string): T | undefined {
  const value = input(name);
  if (value === undefined) return undefined;
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new UsageError(`The input "${name}" must be ${expected}, not ${JSON.stringify(value)}.`);
}
