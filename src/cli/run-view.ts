// What `testlab show` prints of one run.
import { lstatSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { z } from 'zod';
import { showPath } from '../catalog/document.ts';
import { readJsonLines } from '../evidence/read.ts';
import { REQUESTS, STREAMS } from '../evidence/recorder.ts';
import { readSealed } from '../evidence/versions.ts';
import { InvalidError } from '../formats/errors.ts';
import { BundleVerdict, type RunOutcome } from '../formats/evidence.ts';
import { HistoryEntry } from '../formats/history.ts';
import { Observation } from '../formats/observation.ts';
import { ClientRequest } from '../formats/requests.ts';
import { Scenario } from '../formats/scenario.ts';
import { StateObservation } from '../formats/state.ts';
import { Verdict } from '../formats/verdict.ts';
import { CODE_NAMES, readClues, readStderr } from '../qualification/clues.ts';
import type { VerifiedRun } from '../qualification/verify.ts';
import { describeClues } from '../report/clues.ts';
import { isKnown } from '../report/failures.ts';
import { MODEL_NOTE } from '../report/markdown.ts';
import { LEGEND, RunLines } from '../report/run-lines.ts';
import { describeRun, plain, quoteLines, sealedScript } from '../report/text.ts';
import { print } from './terminal.ts';

/** Prints the verdict with its violations, and then the timeline. */
export async function showRun(run: VerifiedRun, showsAll: boolean): Promise<void> {
  const { directory, scenario, subject, environment, verdict, rejudged } = run;
  const { violations, gating } = (await findInBundle(run)) ?? { violations: verdict.violations, gating: true };
  const outcome = { ...verdict, violations, scenario: scenario.id };
  const hasPassed = verdict.status === 'passed';
  const clues = hasPassed ? [] : describeClues(outcome, readClues(directory, outcome));
  const reproduce = hasPassed ? undefined : sealedScript(showPath(directory), environment);
  print(describeRun(outcome, subject, environment, reproduce, clues));
  print(`\nScenario: ${plain(scenario.title)}`);
  await printTimeline(directory, new RunLines(scenario.steps, violations, CODE_NAMES, showsAll));
  const notes = [
    `Status: ${verdict.status}${isKnown(outcome) ? ', as a known failure' : ''}.`,
    !gating && 'Its cell is not gating.',
    rejudged &&
      rejudged.status !== verdict.status &&
      `That is the sealed verdict. This Testlab finds it ${rejudged.status}.`,
    environment.driver === 'model' && MODEL_NOTE,
  ];
  print(`\n${notes.filter(Boolean).join(' ')}`);
}

/** Prints as much as can be read of a run that is damaged, or that was never finished. It gives no verdict. */
export async function showDamagedRun(directory: string, showsAll: boolean): Promise<void> {
  const scenario = await readIfPossible(directory, 'scenario.json', Scenario);
  const verdict = await readIfPossible(directory, 'verdict.json', Verdict);
  print('This run is not intact, so it has no verdict, and what follows may be incomplete or untrue.');
  if (scenario) print(plain(`Scenario: ${scenario.id}   ${scenario.title}`));
  await printTimeline(directory, new RunLines(scenario?.steps ?? [], verdict?.violations ?? [], CODE_NAMES, showsAll));
  const stderr = readStderr(directory);
  if (stderr?.lines.length) print(['', ...[`From ${stderr.file}:`, ...quoteLines(stderr.lines)].map(plain)].join('\n'));
}

async function printTimeline(directory: string, lines: RunLines): Promise<void> {
  const problems: string[] = [];
  const read = async <T>(file: string, schema: z.ZodType<T>, take: (value: T) => void): Promise<void> => {
    if (!isFile(join(directory, file))) return;
    await readJsonLines(directory, file, schema, take).catch((error) =>
      problems.push(`${error.message}. The rest of that file is left out.`),
    );
  };
  await read(STREAMS.history, HistoryEntry, (entry) => lines.history(entry));
  await read(REQUESTS, ClientRequest, (request) => lines.request(request));
  await read(STREAMS.observations, Observation, (observation) => lines.observation(observation));
  await read(STREAMS.states, StateObservation, (state) => lines.state(state));
  const broker = lines.broker();
  const sections = [
    [`Timeline, in seconds   ${LEGEND}`, ...lines.timeline()],
    broker.length > 0 ? ['What the broker holds', ...broker] : [],
    problems.map(plain),
  ];
  for (const section of sections.filter(({ length }) => length > 0)) for (const line of ['', ...section]) print(line);
}

/** Only the bundle around a run knows which of its violations are known failures, and whether its cell gates. */
async function findInBundle({
  directory,
  verdict,
}: VerifiedRun): Promise<(Pick<RunOutcome, 'violations'> & { gating: boolean }) | undefined> {
  const bundle = resolve(directory, '../../..');
  for (const { runs, gating } of (await readIfPossible(bundle, 'verdict.json', BundleVerdict))?.cells ?? []) {
    const marked = runs.find(({ evidence }) => evidence === relative(bundle, directory))?.violations;
    // The bundle is not verified, so only its marks are taken.
    if (marked)
      return {
        gating,
        violations: verdict.violations.map((each, index) => ({ ...each, known: marked[index]?.known })),
      };
  }
  return undefined;
}

async function readIfPossible<T>(directory: string, file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  if (!isFile(join(directory, file))) return undefined;
  try {
    return (await readSealed(directory, file, schema)).value;
  } catch (error) {
    if (error instanceof InvalidError) return undefined;
    throw error;
  }
}

/** Damaged evidence may hold a link or a pipe, and neither is followed. */
function isFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() === true;
}
