import { onTestFinished, vi } from 'vitest';
import { Clusters } from '../../src/harness/clusters.ts';
import { execute } from '../../src/qualification/execute.ts';
import { makePlan } from '../../src/qualification/plan.ts';
import { MODEL, STORIES, SUBJECT, scenarioNamed, sealRun } from '../evidence/forge.ts';
import { scratch } from '../support/scratch.ts';

// Qualifications that are planned, scheduled and sealed for real, but whose runs take their histories from stories.

export const cell = (id, more) => ({
  id,
  environment: MODEL,
  witnesses: ['wire'],
  attempts: 1,
  gating: true,
  edition: 1,
  budget: null,
  scenarios: [scenarioNamed('one')],
  ...more,
});
export const qualificationOf = (...cells) => ({ id: 'q', isBundled: false, release: true, requires: [], cells });
export const taskWith = (signal = new AbortController().signal) => ({ signal, progress: vi.fn() });
export const stopped = () => taskWith(AbortSignal.abort(new Error('it was stopped')));

/** Has `run` take the place of the harness, until the test ends. */
export function standIn(run) {
  const spy = vi.spyOn(Clusters.prototype, 'run').mockImplementation(run);
  const starting = vi.spyOn(Clusters.prototype, 'prepare').mockResolvedValue();
  onTestFinished(() => spy.mockRestore());
  onTestFinished(() => starting.mockRestore());
  return spy;
}

/** Executes a qualification. `ends` is the status of every run, or a function from a job to a story's evidence. */
export function qualify(qualification, { ends = 'passed', files, subject = SUBJECT, task = taskWith(), ...more } = {}) {
  standIn((job) => sealRun(job, typeof ends === 'string' ? STORIES[ends]() : ends(job), files));
  const resolved = { subject, spec: { manifest: {}, directory: more.from ?? '.' } };
  const plan = makePlan(qualification, subject);
  return execute({ qualification, subject: resolved, plan, evidence: scratch(), jobs: 1, ...more }, task);
}
