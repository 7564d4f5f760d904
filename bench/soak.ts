import { join } from 'node:path';
import type { Result } from '../src/library/result.ts';
import type { Task } from '../src/system/cache.ts';
import { type Benchmark, runNode, seconds, TESTLAB, type Usage } from './measure.ts';

/** A real soak of the Java client, with its faults. */
export const SOAK_FLAGS = ['--subject', 'java', '--seed', '1', '--brokers', '1', '--shrink', '0'];

export const soak: Benchmark = async (directory, task) => {
  const { memory, time } = await recordSoak(1_000_000, join(directory, 'evidence'), directory, task);
  return [
    {
      measure: "soak of a million operations: the harness's peak memory, from its start to its verdict, over 1 GB",
      figures: `${Math.round(memory)} MiB, in ${seconds(time)}`,
      ratio: (memory * 2 ** 20) / 1e9,
      target: { under: 1 },
    },
  ];
};

/** Runs the command, with its evidence in `evidence`. The soak must pass: one that stops early would measure too little. */
export async function recordSoak(operations: number, evidence: string, directory: string, task: Task): Promise<Usage> {
  const flags = [...SOAK_FLAGS, '--operations', String(operations), '--evidence', evidence, '--json'];
  const { output, ...usage } = await runNode<Result>([TESTLAB, 'soak', ...flags], directory, task);
  if (output.status === 'passed') return usage;
  throw new Error(`The soak is ${output.status}: ${JSON.stringify(output.runs[0]?.violations[0])}`);
}
