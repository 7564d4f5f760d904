import { executeExploration } from '../../library/explore.ts';
import { ExploreOptions, type Progress, readOptions } from '../../library/options.ts';
import { chooseSubject } from '../../library/subject.ts';
import { contractsOf, isKnown } from '../../report/failures.ts';
import { MARKS } from '../../report/text.ts';
import { resolveSubject } from '../../subject/resolve.ts';
import { newTask, printBundle } from '../output.ts';
import { tell } from '../terminal.ts';

export async function explore({ json, ...flags }: Partial<ExploreOptions> & { json?: boolean }): Promise<number> {
  const task = newTask();
  const { seed = Math.floor(Math.random() * 1e6) } = flags;
  const options = readOptions(ExploreOptions, {
    ...flags,
    seed,
    signal: task.signal,
    onMessage: tell,
    onRun: showFailure,
  });
  if (flags.seed === undefined) tell(`The seed is ${seed}.`);
  return printBundle(await executeExploration(options, await resolveSubject(chooseSubject(options), task)), json);
}

/** There are thousands of cases, so only those that fail get a line. */
function showFailure(progress: Progress): void {
  if (progress.status !== 'failed') return;
  tell(
    [MARKS.failed, progress.scenario, ...contractsOf(progress), ...(isKnown(progress) ? ['(known)'] : [])].join(' '),
  );
}
