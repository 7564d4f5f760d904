import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { showPath } from '../../catalog/document.ts';
import { needsOf } from '../../catalog/needs.ts';
import { bundledScenarios, selectScenarios } from '../../catalog/scenarios.ts';
import { findLatestIn } from '../../evidence/latest.ts';
import { STREAMS } from '../../evidence/recorder.ts';
import { InvalidError, UsageError } from '../../formats/errors.ts';
import { findNearName } from '../../formats/suggestions.ts';
import type { Bundle } from '../../qualification/bundle.ts';
import { describeBundle } from '../../qualification/present.ts';
import { verifyIntact } from '../../qualification/verify.ts';
import { contractsOf, isKnown } from '../../report/failures.ts';
import { describeScenario } from '../../report/steps.ts';
import { MARKS, plain, shellWord } from '../../report/text.ts';
import { keepHeapSmall } from '../../system/heap.ts';
import { showDamagedRun, showRun } from '../run-view.ts';
import { locateEvidence } from '../session.ts';
import { print } from '../terminal.ts';

/** How many runs are listed of those that passed, or of those in evidence that can't be verified. */
const MOST_LISTED = 20;

/** Prints a scenario, a run or a bundle. The exit status is 0 whatever the verdict was, and 3 for damaged evidence. */
export async function show(target: string | undefined, { all = false }: { all?: boolean }): Promise<void> {
  const directory = target ? findEvidence(target) : locateEvidence(undefined);
  if (directory === undefined) return showScenarios(target ?? '');
  keepHeapSmall();
  const verified = await verifyIntact(directory).catch(async (error) => {
    if (!(error instanceof InvalidError)) throw error;
    if (!isRun(directory)) throw new InvalidError([error.message, ...listRunsIn(directory)].join('\n'));
    await showDamagedRun(directory, all);
    throw error;
  });
  if (!('plan' in verified)) return showRun(verified, all);
  const runs = verified.verdict.cells.flatMap((cell) => cell.runs);
  const only = runs.length === 1 && runs[0]?.evidence;
  if (only) return show(join(directory, only), { all });
  print([describeBundle(verified), ...listRuns(verified)].join('\n'));
}

const isRun = (directory: string): boolean => existsSync(join(directory, STREAMS.history));
const isEvidence = (directory: string): boolean =>
  isRun(directory) || ['digests.json', 'plan.json', 'cells'].some((name) => existsSync(join(directory, name)));

/** The evidence that a path stands for: itself, the newest in it, or that which it is a file or a cell of. */
function findEvidence(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  if (!statSync(path).isDirectory())
    return isEvidence(dirname(path)) && !isScenarioFile(path) ? dirname(path) : undefined;
  if (isEvidence(path)) return path;
  const around = ['..', '../..'].map((up) => resolve(path, up)).find((each) => existsSync(join(each, 'digests.json')));
  if (around !== undefined) return showPath(around);
  if (findLatestIn(path) !== undefined) return locateEvidence(path);
  const inner = globSync(`**/${STREAMS.history}`, { cwd: path, ignore: '**/node_modules', deep: 6 }).sort().at(-1);
  if (inner === undefined) return undefined;
  const example = join(path, dirname(inner)).replace(/\/cells\/[^/]+\/[^/]+$/, '');
  throw new UsageError(`${path} has evidence further down, or some that is unfinished. Name it, such as ${example}`);
}

const isScenarioFile = (path: string): boolean => /(\.ya?ml|scenario\.json)$/.test(path);

function showScenarios(pattern: string): void {
  try {
    const scenarios = selectScenarios(pattern);
    print(scenarios.map((scenario) => describeScenario(scenario, needsOf(scenario).capabilities)).join('\n\n'));
  } catch (error) {
    if (!(error instanceof UsageError) || existsSync(pattern) || isDynamicPattern(pattern)) throw error;
    // This may as well be a mistyped path to a run.
    const near = findNearName(
      pattern,
      bundledScenarios().map(({ id }) => id),
    );
    const hint = near
      ? `Did you mean ${JSON.stringify(near)}?`
      : '`testlab show` alone shows the newest evidence, and `testlab list scenarios` has every scenario.';
    throw new UsageError(`${pattern} does not exist, and is no bundled scenario. ${hint}`);
  }
}

/** Every run that didn't pass, and the first of those that did, each with its directory. */
function listRuns({ directory, verdict }: Bundle): string[] {
  const runs = verdict.cells.flatMap((cell) => cell.runs).filter(({ evidence }) => evidence !== null);
  const passed = runs.filter(({ status }) => status === 'passed');
  const others = runs
    .filter(({ status }) => status !== 'passed')
    .sort((a, b) => Number(isKnown(a)) - Number(isKnown(b)));
  const lines = [...others, ...passed.slice(0, MOST_LISTED)].map((run) =>
    [
      MARKS[run.status],
      shellWord(showPath(join(directory, run.evidence ?? ''))),
      ...contractsOf(run),
      ...(isKnown(run) ? ['(known)'] : []),
    ].join(' '),
  );
  if (passed.length > MOST_LISTED) lines.push(`And ${passed.length - MOST_LISTED} more that passed, beside those.`);
  return lines.length > 0 ? ['', 'Give `testlab show` one of these runs for its timeline:', ...lines.map(plain)] : [];
}

function listRunsIn(directory: string): string[] {
  const runs = globSync(`cells/*/*/${STREAMS.history}`, { cwd: directory }).sort();
  const lines = runs.slice(0, MOST_LISTED).map((file) => `  ${shellWord(join(directory, dirname(file)))}`);
  const more = runs.length > MOST_LISTED ? [`  and ${runs.length - MOST_LISTED} more`] : [];
  return runs.length > 0 ? ['`testlab show` still takes each of its runs:', ...lines, ...more] : [];
}
