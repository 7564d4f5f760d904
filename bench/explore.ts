import { join } from 'node:path';
import type { Result } from '../src/library/index.ts';
import { type Benchmark, runNode, TESTLAB } from './measure.ts';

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
