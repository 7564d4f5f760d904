import { readdir, readFile, writeFile } from 'node:fs/promises';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { glob } from 'tinyglobby';
import { packageRoot } from '../src/system/paths.ts';
import { type Benchmark, compileProgram, runNode, TESTLAB } from './measure.ts';

/** The project's own copy of kafkajs is of the bundled subject's version. */
const SOURCE = join(packageRoot, 'node_modules/kafkajs/src');
const LEFT_OUT = ['admin/**', 'protocol/**', '**/*.test.js', '**/*.spec.js'];
/** A line with none of the program in it: it is blank, or a comment. */
const EMPTY_LINE = /^\s*($|\/\/|\/\*|\*)/;

/** For one file: where the code of each line begins, and which of those lines have been run. */
interface Lines {
  starts: Map<number, number>;
  run: Set<number>;
}

/** How much of kafkajs the whole catalogue runs, by V8's coverage. It lists the lines that were never run as it ends. */
export const coverage: Benchmark = async (directory, task) => {
  const reports = join(directory, 'coverage');
  const subject = join(directory, 'subject.yaml');
  const preload = pathToFileURL(await compileProgram('take-coverage', directory));
  const env = { NODE_V8_COVERAGE: reports, NODE_OPTIONS: `--import=${preload}` };
  await writeFile(subject, JSON.stringify({ schema: 2, edition: 2, extends: 'kafkajs', env }));
  const args = [
    'run',
    '--pack',
    'all',
    '--subject',
    subject,
    '--jobs',
    '8',
    '--evidence',
    join(directory, 'evidence'),
    '--json',
  ];
  await runNode([TESTLAB, ...args], directory, task);

  const files = new Map<string, Lines>();
  for (const file of (await glob('**/*.js', { cwd: SOURCE, ignore: LEFT_OUT })).sort())
    files.set(file, { starts: findStarts(await readFile(join(SOURCE, file), 'utf8')), run: new Set() });
  for (const report of await readdir(reports)) {
    const { result }: { result: Profiler.ScriptCoverage[] } = JSON.parse(await readFile(join(reports, report), 'utf8'));
    for (const script of result) {
      const lines = files.get(script.url.split('/kafkajs/src/')[1] ?? '');
      if (lines) markRun(lines, script);
    }
  }

  let [run, all] = [0, 0];
  for (const [file, lines] of files) {
    run += lines.run.size;
    all += lines.starts.size;
    const missed = [...lines.starts.keys()].filter((line) => !lines.run.has(line));
    if (missed.length > 0) task.progress(`  ${file} never ran ${missed.length} lines: ${missed.join(' ')}`);
  }
  const measure = 'the lines of kafkajs, outside admin/ and protocol/, that the catalogue runs';
  return [{ measure, figures: `${run} / ${all}`, ratio: run / all, target: { atLeast: 0.88 } }];
};

function findStarts(text: string): Lines['starts'] {
  const starts = new Map<number, number>();
  let offset = 0;
  for (const [index, line] of text.split('\n').entries()) {
    if (!EMPTY_LINE.test(line)) starts.set(index + 1, offset + line.search(/\S/));
    offset += line.length + 1;
  }
  return starts;
}

/** V8 lists a range before those inside it, so the last range that holds a line's start has its count. */
function markRun({ starts, run }: Lines, { functions }: Profiler.ScriptCoverage): void {
  const ranges = functions.flatMap((each) => each.ranges);
  for (const [line, start] of starts)
    if (!run.has(line) && ranges.findLast((range) => range.startOffset <= start && start < range.endOffset)?.count)
      run.add(line);
}
