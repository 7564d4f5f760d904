import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { chooseEnvironment } from '../../src/catalog/environments.ts';
import { STREAMS } from '../../src/evidence/recorder.ts';
import { exploreCell } from '../../src/qualification/exploring/search.ts';
import { SUBJECT } from '../evidence/forge.ts';
import { scratch } from '../support/scratch.ts';
import { cell, standIn, taskWith } from './bench.ts';

// Explorations of a made-up producer, whose runs are told and take only the time of a fake clock.

/** No exploration here has this many cases, so one that asks for more would never end. */
const MOST_RUNS = 200;

const verdict = (status, contract, rule) => ({
  status,
  violations: contract ? [{ contract, rule, step: null, citations: [] }] : [],
  omitted: {},
});
const VERDICTS = {
  passed: verdict('passed'),
  failed: verdict('failed', 'PROD-003', 'lost'),
  unfired: verdict('invalid', 'HARNESS-001', 'fault-unmet'),
  stalled: verdict('invalid', 'HARNESS-001', 'stalled'),
  invalid: verdict('invalid', 'HARNESS-001', 'spoilt'),
};

export const PRODUCER = { ...SUBJECT, protocol: 2, capabilities: ['producer', 'option.linger'] };

export function memoryOf({ tried = [], failed = [], behaviours = [] } = {}) {
  return { tried: new Set(tried), failed: new Set(failed), behaviours: new Set(behaviours) };
}

/** Has time pass only by `advance`, until the test ends. Vitest's fake timers don't work in a mutation run. */
export function stopClock() {
  let now = 0;
  const timers = new Set();
  const set = (repeats) => (fire, delay) => {
    const timer = { fire, delay, repeats, due: now + delay };
    timers.add(timer);
    return timer;
  };
  const clear = (timer) => timers.delete(timer);
  const fakes = { setTimeout: set(false), setInterval: set(true), clearTimeout: clear, clearInterval: clear };
  const spies = Object.entries(fakes).map(([name, fake]) => vi.spyOn(globalThis, name).mockImplementation(fake));
  spies.push(vi.spyOn(performance, 'now').mockImplementation(() => now));
  for (const spy of spies) onTestFinished(() => spy.mockRestore());

  /** Each timer that is due fires once. */
  function advance(time) {
    const end = now + time;
    for (const timer of [...timers].filter(({ due }) => due <= end).sort((a, b) => a.due - b.due)) {
      now = timer.due;
      if (timer.repeats) timer.due = end + timer.delay;
      else timers.delete(timer);
      timer.fire();
    }
    now = end;
  }
  return { timers, advance };
}

/** The client makes the requests that `makes` has for each action, and those of `recovers` after a fault. */
function historyOf({ id, steps }, makes, recovers) {
  const request = (api, fault) => ({ kind: 'relay', event: { event: 'request', api, fault } });
  const lines = id.endsWith('.learn')
    ? steps.flatMap(({ action }, index) => [
        { kind: 'command', step: String(index + 1) },
        ...(makes[action] ?? []).map((api) => request(api)),
      ])
    : [request('ApiVersions', 'f'), ...recovers.map((api) => request(api))];
  return lines.map((line, seq) => `${JSON.stringify({ seq, ...line })}\n`).join('');
}

/**
 * Explores the workload `produce`. Cases are named by their IDs without `explore/`. `ends` gets a case's name, the names of
 * the runs so far and a function that interrupts the exploration, and gives the name of a verdict, by default `passed`.
 */
export async function explore({
  ends = () => 'passed',
  makes = { 'producer.open': ['ApiVersions'] },
  recovers = () => [],
  takes = 0,
  clock = stopClock(),
  memory = memoryOf(),
  subject = PRODUCER,
  jobs = 1,
  ...asked
} = {}) {
  const [names, runs, heard] = [[], [], []];
  const interruption = new AbortController();
  standIn(async (job) => {
    const { scenario } = job.inputs;
    const name = scenario.id.replace('explore/', '');
    if (names.push(name) > MOST_RUNS) throw new Error('The exploration does not end.');
    runs.push(job);
    const directory = join(job.parent, job.id);
    mkdirSync(directory);
    writeFileSync(join(directory, STREAMS.history), historyOf(scenario, makes, recovers(name)));
    clock.advance(takes);
    const end = await ends(name, names, () => interruption.abort(new Error('was interrupted')));
    return { scenario, manifest: { id: job.id }, verdict: VERDICTS[end || 'passed'] };
  });
  const bundle = scratch();
  const parent = join(bundle, 'cells/a');
  mkdirSync(parent, { recursive: true });
  const task = taskWith(interruption.signal);
  const exploring = {
    plan: { subject, editions: {} },
    cell: cell('a', { environment: chooseEnvironment({}) }),
    exploration: { seed: 1, budget: 60_000, part: 1, parts: 1, workloads: ['produce'], ...asked },
    fixed: { plan: 'plan', witnesses: ['wire'], subject },
    onRun: ({ manifest }) => heard.push(manifest.id),
    bundle,
    memory,
    jobs,
  };
  const { explored, verdicts } = await exploreCell(exploring, task);
  const said = task.progress.mock.calls.flat();
  return { ...explored, verdicts, names, runs, heard, said, memory, bundle, parent };
}
