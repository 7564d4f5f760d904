import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { REQUESTS, STREAMS } from '../src/evidence/recorder.ts';
import { soak } from '../src/library/index.ts';
import { cached, type Task } from '../src/system/cache.ts';
import { REVISION } from '../src/verifier/judge.ts';
import { type Benchmark, compileProgram, medians, runNode, seconds, TESTLAB } from './measure.ts';

const ROUNDS = 3;

export const verify: Benchmark = async (directory, task) => {
  const [small, large] = [await recordSoak(100_000, task), await recordSoak(1_000_000, task)];
  const lines = await glob(`**/{${Object.values(STREAMS)},${REQUESTS}}`, { cwd: large, absolute: true });
  const parser = await compileProgram('parse-lines', directory);
  let peak = 0;
  const verifying = (evidence: string) => async (): Promise<number> => {
    const { time, memory } = await runNode([TESTLAB, 'verify', evidence, '--json'], directory, task);
    peak = Math.max(peak, memory);
    return time;
  };
  const [tenth = NaN, whole = NaN, parsing = NaN] = await medians(ROUNDS, [
    verifying(small),
    verifying(large),
    async () => (await runNode([parser, ...lines], directory, task)).time,
  ]);
  return [
    {
      measure: 'verify of a million operations over JSON.parse of their lines',
      figures: `${seconds(whole)} / ${seconds(parsing)}`,
      ratio: whole / parsing,
      target: { under: 4 },
    },
    {
      measure: 'verify of a million operations: its peak memory over 1 GB',
      figures: `${Math.round(peak)} MiB`,
      ratio: (peak * 2 ** 20) / 1e9,
      target: { under: 1 },
    },
    {
      measure: 'verify of a million operations over that of 100,000',
      figures: `${seconds(whole)} / ${seconds(tenth)}`,
      ratio: whole / tenth,
      target: { under: 12 },
    },
  ];
};

/** A real soak of the Java client, with its faults. It takes long, so it is kept in the cache. */
async function recordSoak(operations: number, task: Task): Promise<string> {
  const options = { subject: 'java', seed: 1, brokers: 1, operations, shrink: 0 };
  const directory = await cached(
    {
      name: `bench-soak-${operations}`,
      key: [options, REVISION],
      async fill(evidence) {
        // This uses the task's own signal, because recording may take longer than the cache's deadline.
        const { status, runs } = await soak({ ...options, evidence, signal: task.signal });
        if (status !== 'passed') throw new Error(`The soak is ${status}: ${JSON.stringify(runs[0]?.violations[0])}`);
      },
    },
    task,
  );
  return join(directory, (await readdir(directory)).find((name) => !name.startsWith('.')) ?? '');
}
