import { showPath } from '../../catalog/document.ts';
import { loadSubject } from '../../catalog/subjects.ts';
import { readOptions, ShrinkOptions, SoakOptions } from '../../library/options.ts';
import { carryOutSoak, shrinkEvidence } from '../../library/soak.ts';
import type { Shrunk } from '../../qualification/shrinking.ts';
import { plain } from '../../report/text.ts';
import { newTask, printBundle } from '../output.ts';
import { attend, locateEvidence, type RunFlags } from '../session.ts';
import { print, printJson, tell } from '../terminal.ts';

const DEFAULT_OPERATIONS = 20_000;

type SoakFlags = RunFlags & { seed?: number; operations?: number; duration?: string; shrink?: string };

export async function soak(flags: SoakFlags): Promise<number> {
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
  return attend(
    loadSubject(flags.subject, flags.candidate),
    flags,
    (subject, options) => carryOutSoak({ ...own, ...options }, subject),
    ({ bundle, shrunk }) => {
      const status = printBundle(bundle, flags.json, { shrunk });
      if (shrunk && !flags.json) print(describeShrunk(shrunk));
      return status;
    },
  );
}

export async function shrink(path: string | undefined, flags: SoakFlags & { out?: string }): Promise<number> {
  const { subject, candidate, jobs, bootstrap, out, json } = flags;
  const options = {
    subject,
    candidate,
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

/** Nothing needs no unit. */
function budgetOf(text: string | undefined): string | number | undefined {
  return text === '0' ? 0 : text;
}

function describeShrunk({ file, contract, steps, failures, runs }: Shrunk): string {
  return plain(
    `Shrunk to ${steps} steps, which broke ${contract} in ${failures} of ${runs} further runs: ${showPath(file)}`,
  );
}
