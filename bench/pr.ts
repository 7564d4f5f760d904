import { join } from 'node:path';
import { execa } from 'execa';
import type { Result } from '../src/library/index.ts';
import type { Task } from '../src/system/cache.ts';
import { packageRoot } from '../src/system/paths.ts';
import { type Benchmark, runNode, seconds, TESTLAB } from './measure.ts';

/** The first release. Its `pr` was its `core`. */
const RELEASED = '19375aa';

export const pr: Benchmark = async (directory, task) => {
  const released = await buildReleased(directory, task);
  const subject = ['--subject', 'kafkajs'];
  const timeOf = async (command: string, ...args: string[]): Promise<{ time: number; runs: number }> => {
    await execa(process.execPath, [command, 'prepare', '--qualification', 'pr', ...subject], {
      cancelSignal: task.signal,
    });
    const all = [command, ...args, ...subject, '--evidence', join(directory, 'evidence'), '--json'];
    const { time, output } = await runNode<Result>(all, directory, task);
    return { time, runs: output.runs.length };
  };
  const sides = [
    await timeOf(TESTLAB, 'qualify', '--qualification', 'pr'),
    await timeOf(released, 'run', '--pack', 'core'),
  ];
  const [today = NaN, before = NaN] = sides.map(({ time }) => time);
  return [
    {
      measure: "pr with kafkajs: its time over that of the first release's core",
      figures: sides.map(({ time, runs }) => `${seconds(time)} (${runs} runs)`).join(' / '),
      ratio: today / before,
      target: { under: 3 },
    },
  ];
};

/** Builds the released commit with its own dependencies, and gives the path of its command. */
async function buildReleased(directory: string, { signal }: Task): Promise<string> {
  const cwd = join(directory, 'released');
  await execa('git', ['clone', '--quiet', '--no-checkout', packageRoot, cwd]);
  await execa('git', ['checkout', '--quiet', RELEASED], { cwd });
  await execa('npm', ['ci', '--no-audit', '--no-fund'], { cwd, cancelSignal: signal });
  return join(cwd, 'bin/testlab.js');
}
