import { join } from 'node:path';
import type { Bundle } from '../qualification/bundle.ts';
import type { Execution } from '../qualification/execute.ts';
import { describeBundle, describeError, exitCodeOf } from '../qualification/present.ts';
import { MARKS, plain } from '../report/text.ts';
import type { Task } from '../system/cache.ts';
import { listenForInterruption } from '../system/interruption.ts';

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress and warnings go to stderr, so that stdout holds the result alone. */
export function tell(message: string): void {
  process.stderr.write(`${plain(message)}\n`);
}

export function newTask(): Task {
  return { signal: listenForInterruption(), progress: tell };
}

/** Prints a line as each run is sealed. */
export function showProgress(): Execution['onRun'] {
  let done = 0;
  return ({ scenario, manifest, verdict }, _cell, total) => {
    const counter = `[${String(++done).padStart(String(total).length)}/${total}]`;
    const contracts = [...new Set(verdict.violations.map(({ contract }) => contract))];
    tell(
      [counter, MARKS[verdict.status], scenario.id, ...contracts, `(${(manifest.duration / 1000).toFixed(1)} s)`].join(
        ' ',
      ),
    );
  };
}

/** Runs a command and gives its exit status. With `--json`, evidence that is refused still gets its one JSON value. */
export async function reportErrors(json: boolean | undefined, command: () => Promise<unknown>): Promise<number> {
  try {
    return Number((await command()) ?? 0);
  } catch (error) {
    const { message, exitCode } = describeError(error);
    process.stderr.write(`${message}\n`);
    if (json && exitCode === 3)
      printJson({ status: 'invalid', gate: 'fail', evidence: null, runs: [], unsupported: [], error: message });
    return exitCode;
  }
}

export function printBundle(bundle: Bundle, json: boolean | undefined, extra: object = {}): number {
  const { directory, digest, plan, verdict } = bundle;
  const { cells, schema: _schema, ...conclusion } = verdict;
  const gaps = (kind: 'unsupported' | 'not_applicable'): object[] =>
    cells.flatMap((cell) => cell[kind].map((gap) => ({ cell: cell.id, ...gap })));
  if (!json) print(`\n${describeBundle(bundle)}`);
  else {
    printJson({
      ...conclusion,
      evidence: directory,
      digest,
      plan: plan.digest,
      subject: { id: plan.subject.id, package: plan.subject.package },
      cells: cells.map(({ id, gating, status }) => ({ id, gating, status })),
      runs: cells.flatMap(({ id, runs }) =>
        runs.map((run) => ({ cell: id, ...run, evidence: run.evidence && join(directory, run.evidence) })),
      ),
      unsupported: gaps('unsupported'),
      not_applicable: gaps('not_applicable'),
      ...extra,
    });
  }
  return exitCodeOf(verdict);
}
