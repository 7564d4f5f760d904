import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as core from '@actions/core';
import { z } from 'zod';
import { BundleVerdict } from '../formats/evidence.ts';
import { Plan } from '../formats/qualification.ts';
import { exitCodeOf, reproducerFor } from '../qualification/present.ts';
import { type Result, showWarning } from '../report/comment.ts';
import { describeCells, describeEffect, groupByCause, listFailures } from '../report/failures.ts';
import { codeBlock, describeFailure, escapeMarkdown, fit, summarizeBundle, tallyCells } from '../report/markdown.ts';
import { plain } from '../report/text.ts';
import type { Upload } from './artifacts.ts';
import { Choice } from './choice.ts';
import { type Inputs, References, runnerTemp } from './inputs.ts';

/** How a step ended. The step that talks to the REST API reads it from a file. */
export const Outcome = z.object({
  /** Absent if nothing got as far as a verdict. */
  result: z.object({ plan: Plan, verdict: BundleVerdict }).optional(),
  /** Why there is no evidence. */
  problem: z.string().optional(),
  evidence: z.object({ directory: z.string(), digest: z.string() }).optional(),
  /** Whether the evidence shows a record that was stored or delivered. */
  hasRecord: z.boolean().optional(),
  /** The commit that the evidence is sealed with. */
  commit: z.string().optional(),
  choice: Choice.optional(),
  /** With these the same plan can be made for a pull request's base. */
  references: References.optional(),
  /** The path of the in-toto statement. */
  statement: z.string().optional(),
  /** The name of each cell's job, and the attempt whose shard counts. */
  jobs: z.array(z.object({ cell: z.string(), name: z.string(), attempt: z.int().optional() })).optional(),
  /** Whether it is of some cells only, and a gate is yet to come. */
  isPart: z.boolean().optional(),
});
export type Outcome = z.infer<typeof Outcome>;

/** GitHub shows ten annotations of each kind for a step, and one error says that the gate is closed. */
const MAX_ANNOTATIONS = 9;
const MAX_ANNOTATION_LENGTH = 4000;
/** With the summary of a bundle, these keep a step's summary below the 1 MiB past which GitHub drops it. */
const MAX_PROBLEM_LENGTH = 30_000;
const MAX_NOTES_BYTES = 50_000;
const NO_VERDICT = { status: 'invalid', gate: 'fail', release_eligible: false } as const;

const notes: string[] = [];

/** Adds a paragraph to the summary. */
export function note(message: string): void {
  notes.push(escapeMarkdown(message.slice(0, MAX_ANNOTATION_LENGTH)));
}

export function warn(message: string): void {
  core.warning(plain(message).slice(0, MAX_ANNOTATION_LENGTH));
  note(message);
}

export function noteHiddenAttempts(uploads: Upload[], { attempt }: Inputs): void {
  if (attempt > 1 && uploads.every((upload) => upload.attempt > 1))
    warn(`This is attempt ${attempt}, and what earlier attempts left is hidden. A failure there doesn't count here.`);
}

/** Writes the summary, annotations and outputs, and gives the exit status. It comes last, once the evidence is safe. */
export async function conclude(outcome: Outcome): Promise<number> {
  const { result, problem, evidence, choice, isPart } = outcome;
  const verdict = result?.verdict ?? NO_VERDICT;
  const warnings = choice?.warnings ?? [];
  for (const warning of warnings) core.warning(plain(warning));
  await writeSummary([
    ...warnings.map(showWarning),
    result ? summarizeBundle(result.plan, result.verdict, reproducerFor(result.plan)) : '# Testlab: invalid, gate fail',
    problem && codeBlock(problem.slice(0, MAX_PROBLEM_LENGTH)),
    evidence?.digest && `Evidence digest: \`${evidence.digest}\``,
    fit(notes, MAX_NOTES_BYTES, '\n\n'),
  ]);
  if (verdict.gate === 'fail') core.error((problem ?? explainGate(result)).slice(0, MAX_ANNOTATION_LENGTH));
  if (result && !isPart) annotate(result);

  const file = join(await mkdtemp(join(runnerTemp(), 'testlab-outcome-')), 'outcome.json');
  await writeFile(file, JSON.stringify(Outcome.parse(outcome)));
  core.setOutput('outcome', file);
  core.setOutput('evidence-directory', evidence?.directory);
  core.setOutput('evidence-digest', evidence?.digest);
  core.setOutput('status', verdict.status);
  core.setOutput('gate', verdict.gate);
  core.setOutput('release-eligible', verdict.release_eligible);
  return exitCodeOf(verdict);
}

export async function writeSummary(paragraphs: (string | false | undefined)[]): Promise<void> {
  await core.summary.addRaw(paragraphs.filter(Boolean).join('\n\n'), true).write();
}

function explainGate(result: Result | undefined): string {
  const cells = result?.verdict.cells.filter(({ gating, status }) => gating && status !== 'passed') ?? [];
  const outdated = result?.verdict.outdated_known_failures ?? [];
  const causes = [...cells.map((cell) => `cell ${cell.id}: ${tallyCells([cell])}`), ...outdated];
  return ['The gate is closed.', ...causes.map(plain)].join('\n');
}

/** An error for each cause of failures that close the gate, and a warning for each in a non-gating cell. */
function annotate({ plan, verdict }: Result): void {
  const failures = groupByCause(listFailures(plan, verdict).filter(({ known }) => !known));
  const reproduce = reproducerFor(plan);
  for (const gating of [true, false]) {
    for (const failure of failures.filter((each) => each.gating === gating).slice(0, MAX_ANNOTATIONS)) {
      const title = plain(`${failure.run.scenario} in ${describeCells(failure)}`).slice(0, 200);
      const text = `${describeEffect(failure)}\n${describeFailure(failure, plan.subject, reproduce)}`.slice(
        0,
        MAX_ANNOTATION_LENGTH,
      );
      (gating ? core.error : core.warning)(text, { title });
    }
  }
}
