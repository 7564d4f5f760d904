import * as core from '@actions/core';
import type { BundleVerdict } from '../formats/evidence.ts';
import type { Bundle } from '../qualification/bundle.ts';
import { describeBundle, exitCodeOf } from '../qualification/present.ts';
import { escapeMarkdown, summarizeBundle, tallyCells } from '../report/markdown.ts';
import { upload } from './artifacts.ts';

const DAY = 24 * 60 * 60 * 1000;

/** Writes the summary and the outputs, and gives the exit status. It comes last, once the evidence is safe. */
export async function conclude({ directory, digest, plan, verdict }: Bundle, notes: string[] = []): Promise<number> {
  await writeSummary([summarizeBundle(plan, verdict), `Evidence digest: \`${digest}\``, ...notes]);
  core.setOutput('evidence-directory', directory);
  core.setOutput('evidence-digest', digest);
  setResult(verdict);
  if (verdict.gate === 'fail') {
    const cells = verdict.cells.filter(({ gating, status }) => gating && status !== 'passed');
    const causes = [
      ...cells.map((cell) => `cell ${cell.id}: ${tallyCells([cell])}`),
      ...verdict.outdated_known_failures,
    ];
    core.error(['The gate is closed.', ...causes].join('\n'));
  }
  return exitCodeOf(verdict);
}

export function logBundle(bundle: Bundle): void {
  core.info(describeBundle(bundle));
}

/** Uploads complete evidence, under a name that no other job has, and gives what the summary should say of it. */
export async function uploadEvidence({ manifest, directory }: Bundle): Promise<string[]> {
  const name = `testlab-evidence-${manifest.id}`;
  await upload(name, directory);
  const days = Number(process.env.GITHUB_RETENTION_DAYS);
  const expiry = days > 0 ? `on ${new Date(Date.now() + days * DAY).toISOString().slice(0, 10)}` : 'with the run';
  return [`The evidence is in the artifact ${escapeMarkdown(name)}, which expires ${expiry}.`];
}

export function setResult(result: Pick<BundleVerdict, 'status' | 'gate' | 'release_eligible'>): void {
  core.setOutput('status', result.status);
  core.setOutput('gate', result.gate);
  core.setOutput('release-eligible', result.release_eligible);
}

export async function writeSummary(paragraphs: string[]): Promise<void> {
  await core.summary.addRaw(paragraphs.join('\n\n'), true).write();
}
