import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { aggregate } from '../../src/qualification/aggregate.ts';
import { readState, writeState } from '../../src/qualification/exploring/state.ts';
import { verifyBundle } from '../../src/qualification/verify.ts';
import { refusalOf } from '../evidence/forge.ts';
import { scratch } from '../support/scratch.ts';
import { cell, qualificationOf, qualify, stopped, taskWith } from './bench.ts';
import { memoryOf, PRODUCER } from './explorer.ts';

// How a cell that explores gets into a bundle. No story fits a case, so the exploration is interrupted after its first run.

const explore = { seed: 1, budget: 60_000, part: 1, parts: 1, workloads: ['produce'] };
const EXPLORING = qualificationOf(cell('a', { scenarios: [], explore }));
const RUN = 'cells/a/0001-explore-produce-learn';

async function exploreOnce(more) {
  const interruption = new AbortController();
  const task = taskWith(interruption.signal);
  const heard = [];
  const onRun = ({ scenario }, { id }, total) => {
    heard.push([scenario.id, id, total]);
    interruption.abort(new Error('was interrupted'));
  };
  const bundle = await qualify(EXPLORING, { subject: PRODUCER, ends: 'invalid', task, onRun, ...more });
  return { ...bundle, heard, said: task.progress.mock.calls.flat() };
}

test("an exploration's cases are reported, listed in the manifest and sealed in a bundle that verifies", async () => {
  const { directory, manifest, verdict, verdicts, heard, said } = await exploreOnce();
  expect([heard, [...verdicts.keys()]]).toEqual([[['explore/produce.learn', 'a', 0]], [RUN]]);
  expect(said.join()).not.toContain('Warning');
  expect(manifest.explored).toMatchObject({ a: { cases: { length: 1 }, unfinished: 'was interrupted' } });
  expect(verdict.cells[0].runs[0]).toMatchObject({ scenario: 'explore/produce.learn', attempt: 1, evidence: RUN });
  expect((await verifyBundle(directory)).verdict).toEqual(verdict);
});

test("an exploration's shard is aggregated with its cases", async () => {
  const shard = await exploreOnce({ cell: 'a' });
  const whole = await aggregate({ qualification: EXPLORING, shards: [shard.directory], evidence: scratch() });
  expect([whole.manifest.explored, existsSync(join(whole.directory, RUN))]).toEqual([shard.manifest.explored, true]);
});

test('an exploration that was stopped before it began seals its reason', async () => {
  const { manifest, verdict } = await qualify(EXPLORING, { subject: PRODUCER, task: stopped() });
  expect([manifest.explored.a.unfinished, verdict.status]).toEqual(['it was stopped', 'invalid']);
  expect(manifest.explored.a.cases).toEqual([]);
});

test("a cell's state file is made, and an earlier one keeps what it has", async () => {
  const folder = scratch();
  const stateOf = (id) => join(folder, `${id}.json`);
  await exploreOnce({ stateOf });
  expect(existsSync(stateOf('a'))).toBe(true);
  const memory = memoryOf({ tried: ['explore/produce'] });
  await writeState(stateOf('a'), PRODUCER.id, memory);
  await exploreOnce({ stateOf });
  expect(await readState(stateOf('a'), PRODUCER.id)).toEqual(memory);
});

test('a damaged state file is refused, and one that cannot be written costs only a warning', async () => {
  const file = join(scratch({ file: 'damaged' }), 'file');
  expect(await refusalOf(exploreOnce({ stateOf: () => file }))).toMatch(/^UsageError: The state file/);
  const { said } = await exploreOnce({ stateOf: () => join(file, 'a.json') });
  expect(said.at(-1)).toContain(`Warning: what was tried could not be kept in ${join(file, 'a.json')}: `);
});
