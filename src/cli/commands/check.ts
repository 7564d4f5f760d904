import { loadPack } from '../../catalog/packs.ts';
import { type CheckResult, checkAdapter } from '../../harness/adapter-check.ts';
import { chooseSubject } from '../../library/subject.ts';
import { qualifyAdHoc } from '../../qualification/ad-hoc.ts';
import { MARKS } from '../../report/text.ts';
import { installSubject } from '../../subject/install.ts';
import { resolveSubject } from '../../subject/resolve.ts';
import { newTask } from '../output.ts';
import { executeAndPrint, type Flags } from '../session.ts';
import { printJson, tell } from '../terminal.ts';

const [FAILED, INVALID] = [1, 3];

/** Checks the adapter's protocol. If that passes, it runs a few scenarios on the model broker. */
export async function check(options: Flags): Promise<number> {
  const task = newTask();
  const subject = await resolveSubject(chooseSubject(options), task);
  const checks: CheckResult[] = [];
  for await (const result of checkAdapter(await installSubject(subject, task), task.signal)) {
    checks.push(result);
    const { id, problem, fix, note } = result;
    tell(`${MARKS[problem ? 'failed' : 'passed']} ${id}${note ? ` (${note})` : ''}`);
    for (const line of [problem, fix && `Fix: ${fix}`].flatMap((text) => text?.split('\n') ?? [])) tell(`    ${line}`);
  }
  const hasPassed = checks.every(({ problem }) => !problem);
  if (hasPassed && subject.subject.capabilities.includes('producer')) {
    const scenarios = qualifyAdHoc(loadPack('adapter-check'), { driver: 'model' });
    const status = await executeAndPrint(scenarios, subject, options, { task, extra: { checks } });
    if (status === FAILED)
      tell(
        'While an adapter is new, suspect the adapter first: does it give the client exactly what each command holds?',
      );
    return status;
  }

  const conclusion = hasPassed ? { status: 'passed', gate: 'pass' } : { status: 'invalid', gate: 'fail' };
  if (options.json) printJson({ ...conclusion, evidence: null, runs: [], unsupported: [], checks });
  return hasPassed ? 0 : INVALID;
}
