import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import type { Task } from '../src/system/cache.ts';
import { packageRoot } from '../src/system/paths.ts';

/** One line of the table. */
export interface Row {
  measure: string;
  /** The two sides of the ratio, as they were measured. */
  figures: string;
  ratio: number;
  target: { atLeast: number } | { under: number };
}

/** `directory` is the benchmark's own, and is removed after it. */
export type Benchmark = (directory: string, task: Task) => Promise<Row[]>;

/** What a Node process took. Times are in seconds, and `memory` is its peak resident set in MiB. */
export interface Usage {
  time: number;
  memory: number;
  /** Its resident set in MiB, every ten seconds. */
  resident: number[];
  cpu: number;
  /** The CPU time of all the child processes that it started and waited for. */
  childrenCpu: number;
}

export const TESTLAB = join(packageRoot, 'bin/testlab.js');

export async function timed<T>(work: () => Promise<T>): Promise<[seconds: number, result: T]> {
  const began = performance.now();
  const result = await work();
  return [(performance.now() - began) / 1000, result];
}

/** The median of each side. They take turns, so that a change in the machine's load falls on all of them. */
export async function medians(rounds: number, sides: (() => Promise<number>)[]): Promise<number[]> {
  const samples = sides.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, side] of sides.entries()) samples[index]?.push(await side());
  return samples.map(median);
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export const seconds = (time: number): string => `${Number(time.toPrecision(3))} s`;

/** A file of `programs/` as JavaScript, so that no side of a comparison pays for loading TypeScript. */
export async function compileProgram(name: string, directory: string): Promise<string> {
  const outfile = join(directory, `${name}.mjs`);
  await build({ entryPoints: [join(packageRoot, 'bench/programs', `${name}.ts`)], outfile, format: 'esm' });
  return outfile;
}

/** Runs a script that prints JSON. Exit status 1 is a client's failure, and as good a measurement as 0. */
export async function runNode<T>(args: string[], directory: string, { signal }: Task): Promise<Usage & { output: T }> {
  const [meter, file] = [await compileProgram('meter', directory), join(directory, 'usage.json')];
  const options = { env: { USAGE_FILE: file }, reject: false, cancelSignal: signal, maxBuffer: 1e9 };
  const [time, ended] = await timed(() => execa(process.execPath, ['--import', meter, ...args], options));
  if (ended.exitCode !== 0 && !(ended.exitCode === 1 && ended.stdout !== ''))
    throw new Error(`${args.join(' ')} ended with ${ended.exitCode ?? ended.signal}:\n${ended.stderr.slice(-2000)}`);
  return { time, ...JSON.parse(await readFile(file, 'utf8')), output: JSON.parse(ended.stdout) };
}
