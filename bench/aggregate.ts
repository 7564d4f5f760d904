import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { loadQualification } from '../src/catalog/qualifications.ts';
import { beginEvidence } from '../src/evidence/seal.ts';
import { plan, qualify } from '../src/library/index.ts';
import { sealBundle } from '../src/qualification/bundle.ts';
import { verifyBundle } from '../src/qualification/verify.ts';
import type { Task } from '../src/system/cache.ts';
import { type Benchmark, compileProgram, runNode, seconds, TESTLAB, type Usage } from './measure.ts';

const SUBJECT = 'kafkajs';
const RUNS = 100;
const SHARDS = { few: 64, many: 256 };

export const aggregate: Benchmark = async (directory, task) => {
  const few = await measure(SHARDS.few, directory, task);
  const many = await measure(SHARDS.many, directory, task);
  return [
    {
      measure: `aggregate of ${SHARDS.many} shards of ${RUNS} runs over a script that reads, hashes, parses and copies them`,
      figures: `${seconds(many.ours.time)} / ${seconds(many.plain.time)}`,
      ratio: many.ours.time / many.plain.time,
      target: { under: 2 },
    },
    {
      measure: `aggregate: its peak memory with ${SHARDS.many} shards over that with ${SHARDS.few}`,
      figures: `${Math.round(many.ours.memory)} MiB / ${Math.round(few.ours.memory)} MiB`,
      ratio: many.ours.memory / few.ours.memory,
      // The plan and the verdict have a line for each run, so memory must grow a little with the number of shards.
      target: { under: 1.25 },
    },
  ];
};

async function measure(count: number, parent: string, task: Task): Promise<{ ours: Usage; plain: Usage }> {
  const directory = join(parent, String(count));
  const [qualification, shards] = await makeShards(count, directory, task);
  const copier = await compileProgram('copy-tree', directory);
  // Earlier writes are flushed first, so that neither measurement includes the time for them.
  await execa('sync');
  const plain = await runNode([copier, shards, join(directory, 'copy')], directory, task);
  await execa('sync');
  const flags = ['--qualification', qualification, '--shard', shards, '--evidence', join(directory, 'whole'), '--json'];
  const ours = await runNode([TESTLAB, 'aggregate', ...flags], directory, task);
  await rm(directory, { recursive: true });
  return { ours, plain };
}

/** The cells are alike, so one is run on real Kafka, and its runs are sealed as the shard of each. */
async function makeShards(count: number, directory: string, { signal }: Task): Promise<[string, string]> {
  const [qualification, shards] = [join(directory, 'q.json'), join(directory, 'shards')];
  await mkdir(directory);
  await writeFile(qualification, JSON.stringify({ schema: 1, cells: [{ pack: 'core' }] }));
  const supported = (await plan({ qualification, subject: SUBJECT })).cells[0]?.scenarios ?? [];
  const scenarios = Array.from(
    { length: RUNS },
    (_, index) => supported[Math.floor((index * supported.length) / RUNS)],
  );
  const cells = Array.from({ length: count }, (_, index) => ({ id: `cell-${index}` }));
  await writeFile(join(directory, 'pack.json'), JSON.stringify({ schema: 1, scenarios }));
  await writeFile(qualification, JSON.stringify({ schema: 1, defaults: { pack: './pack.json' }, cells }));

  const first = await qualify({ qualification, subject: SUBJECT, cell: 'cell-0', evidence: shards, signal });
  const real = await verifyBundle(first.evidence);
  for (const { id } of loadQualification(qualification).cells.slice(1)) {
    const partial = await beginEvidence(join(shards, id));
    await mkdir(join(partial, 'cells'));
    await execa('cp', ['-R', join(real.directory, 'cells', 'cell-0'), join(partial, 'cells', id)]);
    const verdicts = new Map([...real.verdicts].map(([path, verdict]) => [path.replace('cell-0', id), verdict]));
    await sealBundle(partial, real.plan, { ...real.manifest, qualification: `q--${id}`, cells: [id] }, verdicts);
  }
  return [qualification, shards];
}
