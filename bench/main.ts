// Measures Testlab against its baselines, and prints each ratio. It exits with 1 if one misses its target.
import { availableParallelism, cpus } from 'node:os';
import { Argument, Command } from 'commander';
import { table } from '../scripts/generated/markdown.ts';
import { listenForInterruption } from '../src/system/interruption.ts';
import { makeScratch } from '../src/system/scratch.ts';
import { aggregate } from './aggregate.ts';
import { core } from './core.ts';
import { coverage } from './coverage.ts';
import { explore, exploreMemory } from './explore.ts';
import { help } from './help.ts';
import type { Benchmark, Row } from './measure.ts';
import { pr } from './pr.ts';
import { proxy } from './proxy.ts';
import { soak } from './soak.ts';
import { startUp } from './start-up.ts';
import { verify } from './verify.ts';
import { watching } from './watching.ts';

const BENCHMARKS: Record<string, Benchmark> = {
  'core-kafkajs': core('kafkajs'),
  'core-java': core('java'),
  pr,
  watching,
  coverage,
  explore,
  'explore-memory': exploreMemory,
  'start-up': startUp,
  soak,
  verify,
  aggregate,
  proxy,
  help,
};

const { args: chosen } = new Command('npm run bench --')
  .addArgument(new Argument('[benchmark...]', 'by default all of them').choices(Object.keys(BENCHMARKS)))
  .parse();
const task = { signal: listenForInterruption(), progress: console.error };
const rows: Row[] = [];

for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  task.progress(`Measuring ${name}`);
  const scratch = await makeScratch('bench');
  const measured = await benchmark(scratch.path, task).finally(scratch.remove);
  for (const row of measured) task.progress(`  ${cellsOf(row).join('  ')}`);
  rows.push(...measured);
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
console.log(table(['Measure', 'Figures', 'Ratio', 'Target'], rows.map(cellsOf)));
process.exitCode = rows.every(isMet) ? 0 : 1;

function isMet({ ratio, target }: Row): boolean {
  return 'atLeast' in target ? ratio >= target.atLeast : ratio < target.under;
}

function cellsOf(row: Row): string[] {
  const { measure, figures, ratio, target } = row;
  const wanted = 'atLeast' in target ? `${target.atLeast} or more` : `under ${target.under}`;
  return [measure, figures, ratio.toPrecision(3), isMet(row) ? wanted : `${wanted}: missed`];
}
