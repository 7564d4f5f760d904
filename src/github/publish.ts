import { mkdtemp, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as core from '@actions/core';
import { writeJson } from '../evidence/seal.ts';
import { messageOf } from '../formats/errors.ts';
import type { Bundle } from '../qualification/bundle.ts';
import { findingsOf } from '../qualification/findings.ts';
import { writeReport } from '../qualification/report.ts';
import { makeStatement } from '../report/statement.ts';
import { resultName, upload } from './artifacts.ts';
import { note, warn } from './conclude.ts';
import { type Inputs, runnerTemp, runUrl } from './inputs.ts';

const DAY = 24 * 60 * 60 * 1000;

/** Uploads complete evidence, its statement and its report, and says so in the summary. */
export async function publishEvidence(bundle: Bundle, statement: string | undefined, inputs: Inputs): Promise<void> {
  const name = resultName(inputs, 'evidence', bundle.manifest.id);
  await upload(name, bundle.directory, inputs);
  if (statement !== undefined)
    await upload(resultName(inputs, 'statement', bundle.manifest.id), dirname(statement), inputs);
  // The repository's own setting is both the default and the limit.
  const days = Math.min(inputs.retentionDays ?? Infinity, Number(process.env.GITHUB_RETENTION_DAYS) || Infinity);
  const expiry =
    days < Infinity ? `on ${new Date(Date.now() + days * DAY).toISOString().slice(0, 10)}` : 'with the run';
  note(`The evidence is in the artifact ${name}, which expires ${expiry}. The paths above are within it.`);
  await publishReport(bundle, inputs).catch((error) => warn(`The HTML report was not uploaded: ${messageOf(error)}`));
}

/** Uploads the HTML report. The caller only warns if this fails, so that a report never affects the gate. */
async function publishReport(bundle: Bundle, inputs: Inputs): Promise<void> {
  const name = resultName(inputs, 'report', bundle.manifest.id);
  const directory = await mkdtemp(join(runnerTemp(), 'testlab-report-'));
  await writeFile(join(directory, 'report.html'), await writeReport([await findingsOf(bundle)], 'html'));
  await upload(name, directory, inputs);
  note(`The artifact ${name} is a report to open in a browser, with a timeline of each run.`);
}

/** Writes the in-toto statement, and sets the outputs that sign it. It names the seal's digest, so it lies outside the seal. */
export async function writeStatement(bundle: Bundle): Promise<string | undefined> {
  const statement = makeStatement(bundle, runUrl());
  if (!statement) return undefined;
  const directory = await mkdtemp(join(runnerTemp(), 'testlab-statement-'));
  const [file, predicate] = [join(directory, 'statement.intoto.json'), join(directory, 'predicate.json')];
  await writeJson(file, statement);
  await writeJson(predicate, statement.predicate);
  const [{ name, digest }] = statement.subject;
  core.setOutput('statement', file);
  core.setOutput('predicate', predicate);
  core.setOutput('package-name', name);
  core.setOutput('package-digest', `sha256:${digest.sha256}`);
  return file;
}
