// Asks a gate about each regression, and prints how many it stops.
import { join } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { table } from '../../scripts/generated/markdown.ts';
import { qualify, type Result } from '../../src/library/index.ts';
import { isUnexcusedFailure } from '../../src/qualification/excuses.ts';
import { listenForInterruption } from '../../src/system/interruption.ts';
import { makeScratch } from '../../src/system/scratch.ts';
import { seconds, timed } from '../measure.ts';
import { buildCandidate, type Regression, readSet, SETS } from './candidates.ts';

interface Trial {
  regression: Regression;
  isStopped: boolean;
  time: number;
}

const command = new Command('npm run regressions --')
  .addArgument(new Argument('[regression...]', 'their IDs, or clients; by default all'))
  .addOption(new Option('--set <name>').choices(SETS).default('seen'))
  .option('--qualification <name|file>', 'the gate', 'pr')
  .option('--evidence <dir>', 'keep the evidence there, to read why each was stopped')
  .parse();
const { set, qualification, evidence } = command.opts<{
  set: (typeof SETS)[number];
  qualification: string;
  evidence?: string;
}>();
const task = { signal: listenForInterruption(), progress: console.error };
const trials: Trial[] = [];

for (const { subject, regressions } of readSet(set)) {
  const [name = ''] = subject.split('@');
  const chosen = regressions.filter(
    ({ id }) => command.args.length === 0 || [name, id].some((each) => command.args.includes(each)),
  );
  if (chosen.length === 0) continue;
  // A gate that also stops the unchanged client shows nothing.
  const [, unchanged] = await ask(subject, { id: 'unchanged', edits: [] });
  if (unchanged.gate !== 'pass') throw new Error(`The gate stops ${subject} unchanged: ${describe(unchanged)}`);
  for (const regression of chosen) {
    const [time, result] = await ask(subject, regression);
    task.signal.throwIfAborted();
    trials.push({ regression, isStopped: result.status === 'failed' && result.runs.some(isUnexcusedFailure), time });
    task.progress(`${name} ${regression.id}: ${describe(result)}, after ${seconds(time)}`);
  }
}
if (trials.length === 0) command.error(`The set ${set} has nothing named ${command.args.join(' or ')}.`);

const needs = [...new Set(trials.map(({ regression }) => regression.needs))];
const rows = needs.map((need) =>
  rowOf(
    need,
    trials.filter(({ regression }) => regression.needs === need),
  ),
);
console.log(table(['Needs', 'Stopped', 'Median time to stop'], [...rows, rowOf('All', trials)]));

async function ask(
  subject: string,
  { id, edits }: Pick<Regression, 'id' | 'edits'>,
): Promise<[time: number, result: Result]> {
  const scratch = await makeScratch('regression');
  try {
    const candidate = await buildCandidate(subject, edits, scratch.path, task);
    const options = { qualification, subject: subject.split('@')[0], candidate, bail: true, signal: task.signal };
    return await timed(() => qualify({ ...options, evidence: join(evidence ?? scratch.path, subject, id) }));
  } finally {
    await scratch.remove();
  }
}

function describe({ runs, status, gate }: Result): string {
  const run = runs.find(isUnexcusedFailure);
  const violation = run?.violations.find(({ known }) => known === undefined);
  return run ? `${run.scenario} breaks ${violation?.contract}` : `its status is ${status}, and the gate says ${gate}`;
}

function rowOf(title: string, own: Trial[]): string[] {
  const times = own.flatMap(({ isStopped, time }) => (isStopped ? time : [])).sort((a, b) => a - b);
  return [title, `${times.length} of ${own.length}`, times.length > 0 ? seconds(times[times.length >> 1] ?? 0) : ''];
}
