import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { digestScenario } from '../catalog/scenarios.ts';
import { readJson, readJsonLines } from '../evidence/read.ts';
import { REQUESTS, STREAMS } from '../evidence/recorder.ts';
import { readSealed } from '../evidence/versions.ts';
import { type CellOutcome, RunManifest, type RunOutcome } from '../formats/evidence.ts';
import { HistoryEntry } from '../formats/history.ts';
import type { Observation } from '../formats/observation.ts';
import type { Cell, Plan } from '../formats/qualification.ts';
import type { ClientRequest } from '../formats/requests.ts';
import { Scenario } from '../formats/scenario.ts';
import type { StateObservation } from '../formats/state.ts';
import { EDITION } from '../formats/versions.ts';
import { describeClues } from '../report/clues.ts';
import { contractsOf } from '../report/failures.ts';
import type { Findings } from '../report/findings.ts';
import type { RunPage } from '../report/page/data.ts';
import { commandForPage } from '../report/page-command.ts';
import { clip, plain } from '../report/text.ts';
import { TimelineBuilder } from '../report/timeline.ts';
import type { Bundle } from './bundle.ts';
import { CODE_NAMES, readClues } from './clues.ts';
import { concludeBundle } from './gate.ts';
import { slotsOf } from './plan.ts';
import { reproducerFor } from './present.ts';
import { type VerifiedRun, verifyIntact } from './verify.ts';

const LOG_LINES = 40;

export type LocatedFindings = Findings & { directory: string };

/** Reads evidence for a report. What doesn't verify is refused. */
export async function loadFindings(path: string): Promise<LocatedFindings> {
  const verified = await verifyIntact(path);
  return findingsOf('plan' in verified ? verified : asBundle(verified));
}

/** Collects what reports need from a bundle that has just been sealed or verified. */
export async function findingsOf({
  directory,
  digest,
  plan,
  verdict,
  verdicts,
}: Omit<Bundle, 'manifest'>): Promise<LocatedFindings> {
  const titles = new Map<string, string>();
  const runs: Findings['runs'] = new Map();
  const scenarios = { ...plan.scenarios };
  for (const [path, { exercised }] of verdicts) {
    const { scenario: id, duration } = (await readSealed(join(directory, path), 'manifest.json', RunManifest)).value;
    runs.set(path, { duration, exercised });
    if (titles.has(id)) continue;
    const scenario = await readJson(join(directory, path), 'scenario.json', Scenario);
    titles.set(id, scenario.title);
    scenarios[id] = digestScenario(scenario);
  }
  const reproduce = reproducerFor({ ...plan, scenarios });
  return { directory, digest, plan, verdict, titles, scenarios, runs, reproduce };
}

/**
 * Wraps a single run as a bundle of one cell. Known failures and editions apply only to bundles, so nothing excuses
 * this run.
 */
export function asBundle(run: VerifiedRun, verdict = run.verdict): Omit<Bundle, 'manifest'> {
  const { directory, digest, manifest, scenario, subject, environment } = run;
  const cell: Cell = {
    id: manifest.environment,
    environment,
    witnesses: manifest.witnesses,
    attempts: 1,
    gating: true,
    edition: 1,
    budget: null,
    scenarios: [scenario.id],
    unsupported: [],
    not_applicable: [],
  };
  const plan: Plan = {
    schema: manifest.schema,
    digest: manifest.plan,
    qualification: null,
    release: true,
    harness: manifest.harness,
    subject: { ...subject, edition: EDITION, known_failures: [] },
    scenarios: { [scenario.id]: digestScenario(scenario) },
    pins: {},
    editions: {},
    catalogue: null,
    cells: [cell],
  };
  const placed = new Map(slotsOf(cell).map(({ path }) => [path, verdict]));
  const concluded = concludeBundle(plan, { kind: 'runs', cells: [cell.id], not_run: {} }, placed);
  for (const outcome of concluded.cells.flatMap(({ runs }) => runs))
    Object.assign(outcome, { evidence: '.', attempt: manifest.attempt });
  return { directory, digest, plan, verdict: concluded, verdicts: new Map([['.', verdict]]) };
}

/** The page of one run of some evidence that was verified. */
export async function readPage(source: LocatedFindings, cell: CellOutcome, run: RunOutcome): Promise<RunPage> {
  const { plan, reproduce } = source;
  const { evidence: path, violations, omitted } = run;
  const totals = Object.fromEntries(
    contractsOf(run).map((id) => [
      id,
      violations.filter(({ contract }) => contract === id).length + (omitted[id] ?? 0),
    ]),
  );
  const environment = plan.cells.find(({ id }) => id === cell.id)?.environment;
  if (path === null || !environment) {
    const shown = violations.map((violation) => ({
      ...violation,
      citations: violation.citations.map((citation) => ({ ...citation, text: clip(citation.text, 1000) })),
      differences: [],
    }));
    return {
      path,
      totals,
      violations: shown,
      duration: 0,
      lines: [],
      lineCounts: {},
      isSampled: false,
      charts: [],
      exercised: [],
      log: [],
    };
  }

  const directory = join(source.directory, path);
  const scenario = await readJson(directory, 'scenario.json', Scenario);
  const manifest = (await readSealed(directory, 'manifest.json', RunManifest)).value;
  const timeline = new TimelineBuilder({ scenario, subject: plan.subject, environment }, violations, CODE_NAMES);
  await readJsonLines(directory, STREAMS.history, HistoryEntry, (entry) => timeline.history(entry));
  // Verifying has checked the form of these lines, and they have no defaults to fill in.
  await readJsonLines(directory, STREAMS.observations, z.custom<Observation>(), (each) => timeline.observation(each));
  await readJsonLines(directory, STREAMS.states, z.custom<StateObservation>(), (state) => timeline.state(state));
  if (timeline.hasRequests)
    await readJsonLines(directory, REQUESTS, z.custom<ClientRequest>(), (each) => timeline.request(each));
  const log =
    run.status === 'passed' ? '' : await readFile(join(directory, 'adapter.stderr.txt'), 'utf8').catch(() => '');
  return {
    ...timeline.finish((sha256) => readValue(directory, sha256)),
    path,
    totals,
    exercised: source.runs.get(path)?.exercised ?? [],
    reproduce: commandForPage(reproduce, manifest, environment),
    ...(run.status !== 'passed' && { clues: readPageClues(directory, run) }),
    log: log
      .split('\n')
      .filter(Boolean)
      .slice(-LOG_LINES)
      .map((line) => clip(line, 500)),
  };
}

/** The adapter's stderr is named without its directory, so that a report is the same wherever the evidence lies. */
function readPageClues(directory: string, run: RunOutcome): RunPage['clues'] {
  const { firstError, stderr } = readClues(directory, run);
  const lines = describeClues(run, { stderr: stderr && { ...stderr, file: basename(stderr.file) } });
  return {
    firstError: firstError && { text: clip(firstError.text, 1000), location: firstError.location },
    stderr: lines.map((line) => plain(line.trim())),
  };
}

/** Reads a large value by its digest. It may be absent, as a value that holds a secret is not kept. */
function readValue(directory: string, sha256: string): Buffer | undefined {
  try {
    return /^[0-9a-f]{64}$/.test(sha256) ? readFileSync(join(directory, 'values', sha256)) : undefined;
  } catch {
    return undefined;
  }
}
