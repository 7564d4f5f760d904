import { resultOfRun } from '../../library/result.ts';
import { exitCodeOf } from '../../qualification/present.ts';
import { type VerifiedRun, verifyIntact } from '../../qualification/verify.ts';
import { describeRun, plain } from '../../report/text.ts';
import { printBundle } from '../output.ts';
import { print, printJson, tell } from '../terminal.ts';

export async function verify(directory: string, { json }: { json?: boolean }): Promise<number> {
  const verified = await verifyIntact(directory);
  const { verdict, rejudged } = verified;
  tell(
    rejudged
      ? `The evidence is intact. Revision ${verdict.revision} of the verifier sealed it as ${verdict.status}, and revision ${rejudged.revision} finds it ${rejudged.status}.`
      : 'The evidence is intact, and judging it again gives the same verdict.',
  );
  return 'plan' in verified ? printBundle(verified, json, { rejudged }) : printRun(verified, json);
}

function printRun(run: VerifiedRun, json: boolean | undefined): number {
  const result = resultOfRun(run);
  if (json) printJson({ ...result, rejudged: run.rejudged });
  else print(`${describeRun(result.runs[0], run.subject, run.environment)}\n${plain(`Status: ${result.status}.`)}`);
  return exitCodeOf(result);
}
