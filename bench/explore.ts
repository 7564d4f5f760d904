import { join } from 'node:path';
import type { Result } from '../src/library/index.ts';
import { type Benchmark, median, runNode, TESTLAB } from './measure.ts';

/** The baseline runs this many of the cases, spread evenly over them. */
const SAMPLE = 80;
/** Two jobs for each of two cores, which is what the first release of `run` did there. */
const JOBS = '4';

export const explore: Benchmark = async (directory, task) => {
  const common = ['--subject', 'kafkajs', '--evidence', join(directory, 'evidence'), '--json'];
  const explored = await runNode<Result>(
    [TESTLAB, 'explore', '--budget', '4m', '--seed', '1', ...common],
    directory,
    task,
  );
  const { runs } = explored.output;
  const files = Array.from({ length: SAMPLE }, (_, index) =>
    join(runs[Math.floor(((index + 0.5) * runs.length) / SAMPLE)]?.evidence ?? '', 'scenario.json'),
  );
  const plain = await runNode<Result>([TESTLAB, 'run', ...files, '--jobs', JOBS, ...common], directory, task);
  const [quick = 0, slow = 0] = [explored, plain].map(({ output, time }) => (60 * output.runs.length) / time);
  return [
    {
      measure: 'explore with kafkajs: its cases in a minute over those of `run`',
      figures: `${Math.round(quick)} / ${Math.round(slow)}`,
      ratio: quick / slow,
      target: { atLeast: 3 },
    },
  ];
};

/** The first ten minutes are left out, as the cases are still being derived and the code compiled. */
export const exploreMemory: Benchmark = async (directory, task) => {
  const flags = ['--subject', 'java', '--budget', '1h', '--seed', '5', '--evidence', join(directory, 'evidence')];
  const { resident, output } = await runNode<Result>([TESTLAB, 'explore', ...flags, '--json'], directory, task);
  const [early, late] = [median(resident.slice(60, 120)), median(resident.slice(300, 360))];
  return [
    {
      measure: "explore with java for an hour: the harness's memory in the last ten minutes, over the second ten",
      figures: `${Math.round(late)} MiB / ${Math.round(early)} MiB, with ${output.runs.length} cases`,
      ratio: late / early,
      target: { under: 1.25 },
    },
  ];
};
