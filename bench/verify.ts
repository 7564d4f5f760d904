import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { REQUESTS, STREAMS } from '../src/evidence/recorder.ts';
import { cached, type Task } from '../src/system/cache.ts';
import { makeScratch } from '../src/system/scratch.ts';
import { REVISION } from '../src/verifier/judge.ts';
import { type Benchmark, compileProgram, medians, runNode, seconds, TESTLAB } from './measure.ts';
import { recordSoak, SOAK_FLAGS } from './soak.ts';

const ROUNDS = 3;

export const verify: Benchmark = async (directory, task) => {
  const [small, large] = [await findOrRecordSoak(100_000, task), await findOrRecordSoak(1_000_000, task)];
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

/** Recording takes long, so the soak is kept in the cache. */
async function findOrRecordSoak(operations: number, task: Task): Promise<string> {
  const directory = await cached(
    {
      name: `bench-soak-${operations}`,
      key: [SOAK_FLAGS, operations, REVISION],
      async fill(evidence) {
        const scratch = await makeScratch('bench');
        // This uses the task's own signal, because recording may take longer than the cache's deadline.
        await recordSoak(operations, evidence, scratch.path, task).finally(scratch.remove);
      },
    },
    task,
  );
  return join(directory, (await readdir(directory)).find((name) => !name.startsWith('.')) ?? '');
}
