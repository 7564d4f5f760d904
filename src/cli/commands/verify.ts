import type { BundleVerdict } from '../../formats/evidence.ts';
import type { Verdict } from '../../formats/verdict.ts';
import { resultOfRun } from '../../library/result.ts';
import { readClues } from '../../qualification/clues.ts';
import { exitCodeOf } from '../../qualification/present.ts';
import { type VerifiedRun, verifyIntact } from '../../qualification/verify.ts';
import { describeClues } from '../../report/clues.ts';
import { describeTested } from '../../report/standing.ts';
import { describeRun, plain } from '../../report/text.ts';
import { keepHeapSmall } from '../../system/heap.ts';
import { printBundle } from '../output.ts';
import { print, printJson, tell } from '../terminal.ts';

export async function verify(directory: string, { json }: { json?: boolean }): Promise<number> {
  keepHeapSmall();
  const verified = await verifyIntact(directory);
  const { verdict, rejudged } = verified;
  const [sealed, today] = [summarize(verdict), summarize(rejudged ?? verdict)];
  tell(
    sealed === today
      ? 'The evidence is intact, and judging it again gives the same verdict.'
      : `The evidence is intact. An earlier Testlab sealed it as ${sealed}, and this one finds it ${today}.`,
  );
  return 'plan' in verified ? printBundle(verified, json, { rejudged }) : printRun(verified, json);
}

function summarize(verdict: Verdict | BundleVerdict): string {
  if (!('gate' in verdict)) return verdict.status;
  return `${verdict.status} (gate ${verdict.gate}, ${verdict.release_eligible ? '' : 'not '}eligible for a release)`;
}

function printRun(run: VerifiedRun, json: boolean | undefined): number {
  const result = resultOfRun(run);
  if (json) printJson({ ...result, rejudged: run.rejudged });
  else {
    const { verdict, directory, subject, environment } = run;
    const clues = verdict.status === 'passed' ? [] : describeClues(verdict, readClues(directory, verdict));
    print(describeRun(result.runs[0], subject, environment, undefined, clues));
    print(`Status: ${result.status}.\n${plain(describeTested(subject))}`);
  }
  return exitCodeOf(result);
}
