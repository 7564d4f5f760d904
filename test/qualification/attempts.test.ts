import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseAttempt, concludeBundle } from '../../src/qualification/gate.ts';
import { slotsOf } from '../../src/qualification/plan.ts';
import { knownFailure, SUBJECT } from '../evidence/forge.ts';
import { cell } from './bench.ts';

// Any order of attempts, outcomes and known failures, against a model of the gate that shares no code with it.

const SCENARIOS = ['one', 'two'];
const BUGS = [
  { contract: 'PROD-003', rule: 'lost' },
  { contract: 'PROD-003', rule: 'duplicated' },
  { contract: 'PROD-011', rule: 'out-of-order' },
];

/** A run is `invalid`, `unstarted`, or the bugs that it showed. */
const run = fc.oneof(
  { arbitrary: fc.constant([]), weight: 6 },
  { arbitrary: fc.subarray(BUGS, { minLength: 1, maxLength: 2 }), weight: 2 },
  { arbitrary: fc.constantFrom('invalid', 'unstarted'), weight: 1 },
);
const attempts = fc.array(fc.tuple(run, run), { minLength: 1, maxLength: 4 });
const cells = fc.array(fc.record({ gating: fc.boolean(), attempts }), { maxLength: 1 });
const listed = fc.subarray(SCENARIOS.flatMap((scenario) => BUGS.map((bug) => ({ scenario, bug }))));
const cases = fc.record({
  first: attempts,
  others: cells,
  listed,
  intermittent: fc.boolean(),
  edition: fc.constantFrom(1, 2),
});

function verdictOf(bugs) {
  const status = bugs === 'invalid' ? 'invalid' : bugs.length > 0 ? 'failed' : 'passed';
  const violations = bugs === 'invalid' ? [{ contract: 'HARNESS-001', rule: 'spoilt' }] : bugs;
  return {
    status,
    violations: violations.map((bug) => ({ ...bug, step: '2', citations: [] })),
    omitted: {},
    exercised: ['PROD-006'],
    unproven: [],
  };
}

/** Joins the attempts as `aggregate` does. The scenario `two` is of edition 2. */
function join({ first, others, listed, intermittent, edition }) {
  const environment = { driver: 'native', kafka: '4.3.1', brokers: 1, security: 'plaintext' };
  const written = [{ gating: true, attempts: first }, ...others];
  const planned = written.map(({ gating }, index) => ({
    id: `c${index}`,
    gating,
    attempts: 1,
    edition: 1,
    environment,
    scenarios: SCENARIOS,
    unsupported: [],
    not_applicable: [],
  }));
  const known_failures = listed.map(({ scenario, bug }) =>
    knownFailure({ scenario: [scenario], contract: [bug.contract], rule: [bug.rule], intermittent }),
  );
  const plan = {
    cells: planned,
    subject: { edition, known_failures },
    release: true,
    editions: { two: 2 },
    catalogue: null,
  };
  const shards = planned.map((cell, index) =>
    written[index].attempts.map((runs, attempt) => {
      const manifest = { kind: 'shard', cells: [cell.id], not_run: {}, origin: { attempt: attempt + 1 } };
      const verdicts = new Map(
        slotsOf(cell).flatMap(({ path }, at) => (runs[at] === 'unstarted' ? [] : [[path, verdictOf(runs[at])]])),
      );
      return { manifest, verdicts, verdict: concludeBundle(plan, manifest, verdicts) };
    }),
  );
  const chosen = shards.map(chooseAttempt);
  const whole = { kind: 'qualification', cells: planned.map(({ id }) => id), not_run: {} };
  const verdicts = new Map(chosen.flatMap((shard) => [...shard.verdicts]));
  const superseded = shards.flat().filter((shard) => !chosen.includes(shard));
  return { gating: written.filter((cell) => cell.gating), verdict: concludeBundle(plan, whole, verdicts, superseded) };
}

const isExcused = ({ listed, edition }, scenario, bug) =>
  (scenario === 'two' && edition === 1) || listed.some((entry) => entry.scenario === scenario && entry.bug === bug);
const bugsIn = (cells) =>
  cells
    .flatMap((cell) => cell.attempts)
    .flatMap((runs) =>
      runs.flatMap((bugs, at) => (Array.isArray(bugs) ? bugs.map((bug) => [SCENARIOS[at], bug]) : [])),
    );
const hasValidAttempt = (cell) => cell.attempts.some((runs) => runs.every(Array.isArray));

test('the gate never passes where any attempt has a failure that nothing excuses, and otherwise a valid attempt opens it', () => {
  const seen = { unexcused: 0, mended: 0, eligible: 0 };
  fc.assert(
    fc.property(cases, (given) => {
      const { gating, verdict } = join(given);
      const bugs = bugsIn(gating);
      const isUnexcused = bugs.some(([scenario, bug]) => !isExcused(given, scenario, bug));
      const isFixed = (entry) => !bugs.some(([scenario, bug]) => scenario === entry.scenario && bug === entry.bug);
      const isOutdated = !given.intermittent && given.listed.some(isFixed);
      expect(verdict.gate).toBe(!isUnexcused && !isOutdated && gating.every(hasValidAttempt) ? 'pass' : 'fail');
      expect(verdict.release_eligible).toBe(verdict.gate === 'pass' && bugs.length === 0);
      if (isUnexcused) expect(verdict.status).not.toBe('passed');

      seen.unexcused += Number(isUnexcused);
      seen.mended += Number(verdict.gate === 'pass' && bugs.length > 0 && !given.first[0].every(Array.isArray));
      seen.eligible += Number(verdict.release_eligible);
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});

test('superseded attempts are listed in their order, and a failure in one stands against a release', () => {
  const environment = { driver: 'native', kafka: '4.3.1', brokers: 1, security: 'plaintext' };
  const only = cell('a', { environment, scenarios: ['one'], unsupported: [] });
  const plan = { cells: [only], subject: SUBJECT, release: true, editions: {}, catalogue: null };
  const attempt = (number, bugs) => ({
    manifest: { kind: 'qualification', cells: ['a'], not_run: {}, origin: { attempt: number } },
    verdicts: new Map([['cells/a/0001-one', verdictOf(bugs)]]),
  });
  const conclude = (bugs) => {
    const { manifest, verdicts } = attempt(3, bugs);
    return concludeBundle(plan, manifest, verdicts, [attempt(2, [BUGS[0]]), attempt(1, 'invalid')]);
  };
  expect(conclude([])).toMatchObject({
    superseded: [
      { attempt: 1, status: 'invalid' },
      { attempt: 2, status: 'failed' },
    ],
    not_eligible: ['The client failed in a shard that was superseded.'],
  });
  expect(conclude([BUGS[0]]).not_eligible).toEqual(['Its status is failed.']);
});
