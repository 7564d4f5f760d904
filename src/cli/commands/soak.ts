import { showPath } from '../../catalog/document.ts';
import { readOptions, ShrinkOptions, SoakOptions } from '../../library/options.ts';
import { executeSoak, shrinkEvidence } from '../../library/soak.ts';
import { chooseSubject } from '../../library/subject.ts';
import type { Bundle } from '../../qualification/bundle.ts';
import { describeOutcome, exitCodeOf } from '../../qualification/present.ts';
import type { Shrunk } from '../../qualification/shrinking.ts';
import { describeTested } from '../../report/standing.ts';
import { plain } from '../../report/text.ts';
import { keepHeapSmallForSoak } from '../../system/heap.ts';
import { newTask, printBundle } from '../output.ts';
import { locateEvidence, type RunFlags, withDebugging } from '../session.ts';
import { print, printJson, tell } from '../terminal.ts';

const DEFAULT_OPERATIONS = 20_000;

type SoakFlags = RunFlags & { seed?: number; operations?: number; duration?: string; shrink?: string };

export async function soak(flags: SoakFlags): Promise<number> {
  keepHeapSmallForSoak();
  const { driver, kafka, brokers, security, witness, duration, shrink } = flags;
  const {
    seed = Math.floor(Math.random() * 1e6),
    operations = duration === undefined ? DEFAULT_OPERATIONS : undefined,
  } = flags;
  const own = readOptions(SoakOptions, {
    driver,
    kafka,
    brokers,
    security,
    witness,
    seed,
    operations,
    duration,
    shrink: budgetOf(shrink),
  });
  if (flags.seed === undefined) tell(`The seed is ${seed}.`);

  // Shrinking takes minutes, so the verdict is printed before it starts. JSON is one value, and has to wait for its end.
  let sealed: Bundle | undefined;
  const onSealed = (bundle: Bundle): void => {
    sealed = bundle;
    if (!flags.json) print(`\n${describeOutcome(bundle)}`);
  };
  const conclude = (bundle: Bundle, shrunk: Shrunk | null): number => {
    sealed = undefined;
    if (flags.json) return printBundle(bundle, true, { shrunk });
    if (shrunk) print(describeShrunk(shrunk));
    print(plain(describeTested(bundle.plan.subject, bundle.manifest)));
    return exitCodeOf(bundle.verdict);
  };
  // A second Ctrl-C ends the process at once, and the verdict stands even then.
  process.once('exit', () => {
    if (sealed) process.exitCode = conclude(sealed, null);
  });
  return withDebugging(
    chooseSubject(flags),
    flags,
    (subject, options) => executeSoak({ ...own, ...options, onSealed }, subject),
    ({ bundle, shrunk }) => conclude(bundle, shrunk),
  );
}

export async function shrink(path: string | undefined, flags: SoakFlags & { out?: string }): Promise<number> {
  const { subject, candidate, version, jobs, bootstrap, out, json } = flags;
  const options = {
    subject,
    candidate,
    version,
    jobs,
    bootstrap,
    out,
    shrink: budgetOf(flags.shrink),
    signal: newTask().signal,
    onMessage: tell,
  };
  const shrunk = await shrinkEvidence(locateEvidence(path), readOptions(ShrinkOptions, options));
  if (json) printJson(shrunk);
  else print(shrunk ? describeShrunk(shrunk) : 'No shorter scenario failed in the same way, in the time given.');
  return shrunk ? 0 : 1;
}

/** Lets `--shrink 0` go without a unit of time. */
function budgetOf(text: string | undefined): string | number | undefined {
  return text === '0' ? 0 : text;
}

function describeShrunk({ file, contract, steps, failures, runs }: Shrunk): string {
  return plain(
    `Shrunk to ${steps} steps, which broke ${contract} in ${failures} of ${runs} further runs: ${showPath(file)}`,
  );
}
