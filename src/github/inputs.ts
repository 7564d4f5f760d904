import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as core from '@actions/core';
import { loadQualification, type QualificationSpec } from '../catalog/qualifications.ts';
import { UsageError } from '../formats/errors.ts';
import { DEFAULT_EVIDENCE } from '../qualification/bundle.ts';
import { digestJson } from '../system/digest.ts';

export interface Inputs {
  qualification: QualificationSpec;
  subject?: string;
  candidate?: string;
  cell?: string;
  evidence: string;
  /** The same in all jobs of one qualification and subject. It keeps their artifacts apart from others in the run. */
  key: string;
  /** The workflow run, and which attempt at it this is. */
  run: string;
  attempt: number;
}

export function readInputs(): Inputs {
  const qualification = input('qualification');
  if (qualification === undefined)
    throw new UsageError('The input "qualification" is empty. Name a bundled one, such as pr, or a manifest.');
  const subject = input('subject');
  const { GITHUB_RUN_ID = '', GITHUB_RUN_ATTEMPT, RUNNER_TEMP = tmpdir() } = process.env;
  return {
    qualification: loadQualification(qualification),
    subject,
    candidate: input('candidate'),
    cell: input('cell'),
    // Outside the workspace, so that a later step doesn't pack it into the client.
    evidence: input('evidence-directory') ?? join(RUNNER_TEMP, DEFAULT_EVIDENCE),
    key: digestJson([qualification, subject ?? '']).slice(0, 8),
    run: GITHUB_RUN_ID,
    attempt: Number(GITHUB_RUN_ATTEMPT || 1),
  };
}

function input(name: string): string | undefined {
  const value = core.getInput(name);
  if (/\p{Cc}/u.test(value)) throw new UsageError(`The input "${name}" takes one value, on one line.`);
  return value || undefined;
}
