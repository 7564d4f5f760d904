import { InvalidError } from '../../formats/errors.ts';
import { exitCodeOf } from '../../qualification/present.ts';
import { type VerifiedRun, verifyEvidence } from '../../qualification/verify.ts';
import { describeRun, plain } from '../../report/text.ts';
import { print, printBundle, printJson, tell } from '../output.ts';

export async function verify(directory: string, { json }: { json?: boolean }): Promise<number> {
  const verified = await verifyEvidence(directory).catch((error) => {
    throw error instanceof InvalidError
      ? new InvalidError(`${directory} is not intact:\n${error.message.replace(/^/gm, '  ')}`)
      : error;
  });
  const { verdict, rejudged } = verified;
  tell(
    rejudged
      ? `The evidence is intact. Revision ${verdict.revision} of the verifier sealed it as ${verdict.status}, and revision ${rejudged.revision} finds it ${rejudged.status}.`
      : 'The evidence is intact, and judging it again gives the same verdict.',
  );
  return 'plan' in verified ? printBundle(verified, json, { rejudged }) : printRun(verified, json);
}

function printRun(
  { directory, digest, scenario, subject, environment, verdict, rejudged }: VerifiedRun,
  json: boolean | undefined,
): number {
  // Known failures are a qualification's business: a run by itself passes its gate only if it passed.
  const conclusion = { status: verdict.status, gate: verdict.status === 'passed' ? 'pass' : 'fail' } as const;
  const run = { scenario: scenario.id, evidence: directory, ...verdict };
  if (json) printJson({ ...conclusion, evidence: directory, digest, runs: [run], unsupported: [], rejudged });
  else print(`${describeRun(run, subject, environment)}\n${plain(`Status: ${verdict.status}.`)}`);
  return exitCodeOf(conclusion);
}
