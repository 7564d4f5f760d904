import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Environment } from '../formats/environment.ts';
import { InvalidError } from '../formats/errors.ts';
import { RunManifest } from '../formats/evidence.ts';
import { HistoryEntry } from '../formats/history.ts';
import { Observation } from '../formats/observation.ts';
import { ClientRequest } from '../formats/requests.ts';
import { Scenario, writeScenario } from '../formats/scenario.ts';
import { StateObservation } from '../formats/state.ts';
import { Subject } from '../formats/subject.ts';
import { Verdict } from '../formats/verdict.ts';
import { type Program, writeProgram } from '../program/compile.ts';
import { summarizeRun } from '../report/markdown.ts';
import { Verifier } from '../verifier/index.ts';
import { readJsonLines } from './read.ts';
import { REQUESTS, STREAMS } from './recorder.ts';
import { writeJson } from './seal.ts';
import { readSealed, type Sealed } from './versions.ts';

/** What a run was asked to do. */
export interface RunInputs {
  scenario: Scenario;
  subject: Subject;
  environment: Environment;
}

export interface RunEvidence extends RunInputs {
  manifest: RunManifest;
  verdict: Verdict;
}

// The script holds no text from a user or a client, so nothing in it needs quoting. `--no` keeps npx from fetching a
// package by this name. Testlab is tried before it is used, since npx and Node fail with status 1, which blames the client.
const REPRODUCTION = `#!/bin/sh
# Runs this scenario again, from the inputs that are sealed beside this script. Arguments go to \`testlab reproduce\`.
# Testlab is taken from $TESTLAB, from PATH, or from the project in the current directory.
here=$(CDPATH= cd -- "$(dirname -- "$0")" && pwd) || exit 2
launch() {
  if [ -n "$TESTLAB" ]; then exec "$TESTLAB" "$@"; fi
  if command -v testlab >/dev/null 2>&1; then exec testlab "$@"; fi
  exec npx --no --offline -- testlab "$@"
}
if problem=$( (launch --version) 2>&1 </dev/null); then launch reproduce "$here" "$@"; fi
printf '%s\\n' "$problem" >&2
echo "Testlab is not installed here, or does not start, so nothing was run. Install it in this project, put it on PATH, or set TESTLAB to its bin/testlab.js." >&2
exit 3
`;

export async function writeRunInputs(
  directory: string,
  { scenario, subject, environment }: RunInputs,
  program: Program,
): Promise<void> {
  await writeJson(join(directory, 'program.json'), writeProgram(program));
  await writeJson(join(directory, 'scenario.json'), writeScenario(scenario));
  await writeJson(join(directory, 'subject.json'), subject);
  await writeJson(join(directory, 'environment.json'), environment);
  await writeFile(join(directory, 'reproduction.sh'), REPRODUCTION, { mode: 0o755 });
}

export async function writeRunOutcome(directory: string, run: RunEvidence): Promise<void> {
  await writeJson(join(directory, 'manifest.json'), run.manifest);
  await writeJson(join(directory, 'verdict.json'), run.verdict);
  await writeFile(join(directory, 'summary.md'), summarizeRun(run));
}

/**
 * Judges the files in a run's directory. The harness gets its verdict this way too, so a verdict rests only on what is
 * sealed.
 */
export async function judgeRun(
  directory: string,
  inputs: RunInputs,
  witnesses: RunManifest['witnesses'],
): Promise<Verdict> {
  const verifier = new Verifier(inputs, witnesses);
  await readJsonLines(directory, STREAMS.observations, Observation, (observation) => verifier.observation(observation));
  await readJsonLines(directory, STREAMS.history, HistoryEntry, (entry) => verifier.history(entry));
  await readJsonLines(directory, STREAMS.states, StateObservation, (state) => verifier.state(state));
  if (verifier.hasRequests) await readJsonLines(directory, REQUESTS, ClientRequest, (line) => verifier.request(line));
  return verifier.verdict();
}

export async function readRun(directory: string): Promise<RunEvidence> {
  return valuesOf(await readRunFiles(directory, readSealed));
}

/** A run's JSON files. */
export type RunFiles = { [Name in keyof RunEvidence]: Sealed<RunEvidence[Name]> };

/** `readShared` gets the files that other runs are likely to have too. */
export async function readRunFiles(directory: string, readShared: typeof readSealed): Promise<RunFiles> {
  return {
    manifest: await readSealed(directory, 'manifest.json', RunManifest),
    scenario: await readShared(directory, 'scenario.json', Scenario),
    subject: await readShared(directory, 'subject.json', Subject),
    environment: await readShared(directory, 'environment.json', Environment),
    verdict: await readShared(directory, 'verdict.json', Verdict),
  };
}

function valuesOf({ manifest, scenario, subject, environment, verdict }: RunFiles): RunEvidence {
  return {
    manifest: manifest.value,
    scenario: scenario.value,
    subject: subject.value,
    environment: environment.value,
    verdict: verdict.value,
  };
}

/**
 * Reads a run, unless its files are given, and judges it again. `rejudged` is today's verdict, and is there only if another
 * revision of the verifier or another version of the evidence gave the sealed one.
 */
export async function verifyRun(directory: string, given?: RunFiles): Promise<RunEvidence & { rejudged?: Verdict }> {
  const files = given ?? (await readRunFiles(directory, readSealed));
  const run = valuesOf(files);
  const rejudged = await judgeRun(directory, run, run.manifest.witnesses);
  if (rejudged.revision !== run.verdict.revision) return { ...run, rejudged };
  if (isDeepStrictEqual(essence(rejudged), essence(run.verdict))) return run;
  const show = ({ status, violations }: Verdict): string =>
    [status, ...new Set(violations.map(({ contract }) => contract))].join(' ');
  throw new InvalidError(
    `verdict.json says "${show(run.verdict)}", and its history gives another verdict, "${show(rejudged)}"`,
  );
}

/**
 * Returns the parts of a verdict that must match. The wording of citations is left out, as it may change within a
 * revision.
 */
function essence({ violations, ...rest }: Verdict): object {
  return {
    ...rest,
    violations: violations.map(({ citations, ...violation }) => [violation, citations.map(({ location }) => location)]),
  };
}
