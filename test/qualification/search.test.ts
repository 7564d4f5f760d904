import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Clusters } from '../../src/harness/clusters.ts';
import { knownFailure } from '../evidence/forge.ts';
import { explore, memoryOf, PRODUCER, stopClock } from './explorer.ts';

const LEARN = 'produce.learn';
const WITHOUT_FAULTS = [
  'produce',
  'produce.in-send.and-topic-deleted',
  'produce.in-send.and-topic-grows',
  'produce.with-long-linger',
  'produce.with-no-linger',
];
const FAULTS = [
  ...['delay.stall', 'delay.hold_request', 'loss.drop_request', 'loss.drop_reply'],
  ...['cut.disconnect_before_request', 'cut.disconnect_after_request', 'cut.partial_frame'],
];
const at = (fault, length = 'once') => `produce.in-open.ApiVersions.${fault}.${length}`;
const WITH_FAULTS = FAULTS.flatMap((fault) => ['once', '2s', '6s', '30s'].map((length) => at(fault, length)));
const ALL = [...WITHOUT_FAULTS, ...WITH_FAULTS].sort();
const STALL = at('delay.stall');

const idOf = (name) => `explore/${name}`;
const count = (names, name) => names.filter((each) => each === name).length;
/** A memory in which only these cases are left to try. */
const allBut = (...left) => memoryOf({ tried: ALL.filter((name) => !left.includes(name)).map(idOf) });
const square = (fault, tried, failed, left) => ({ request: 'ApiVersions', fault, tried, failed, left });

test("an exploration learns the client's requests, and then seals each case once", async () => {
  const { names, cases, verdicts, heard, parent, runs, ...rest } = await explore();
  expect([names[0], names.slice(1).sort()]).toEqual([LEARN, ALL]);
  expect(cases.map(({ scenario }) => scenario)).toEqual(names.map(idOf));
  const directories = cases.map(({ id }) => id);
  expect([[...verdicts.keys()], heard, readdirSync(parent)]).toEqual([directories, directories, directories]);
  expect(runs[0]).toMatchObject({ id: '0001-explore-produce-learn', attempt: 1, plan: 'plan', witnesses: ['wire'] });
  expect(rest).toMatchObject({ remaining: 0, findings: [], unfinished: null, said: [] });
  expect(rest.map).toEqual([square('cut', 12, 0, 0), square('delay', 8, 0, 0), square('loss', 8, 0, 0)]);
});

test('an error of the harness ends the exploration, which leaves no cluster and no timer behind', async () => {
  const stop = vi.spyOn(Clusters.prototype, 'stop');
  onTestFinished(() => stop.mockRestore());
  const ends = vi.fn((name) => name !== LEARN && Promise.reject(new Error('no more ports')));
  const clock = stopClock();
  await expect(explore({ ends, clock })).rejects.toThrow('no more ports');
  expect([ends.mock.calls.length, stop.mock.calls.length, clock.timers.size]).toEqual([2, 2, 0]);
});

test('the parts of an exploration share no case and no fault, and together have every case', async () => {
  const parts = [];
  for (const part of [1, 2, 3]) parts.push((await explore({ part, parts: 3 })).names.slice(1));
  expect(parts.flat().sort()).toEqual(ALL);
  for (const fault of FAULTS) expect(parts.filter((own) => own.some((name) => name.includes(fault)))).toHaveLength(1);
  expect(parts.map((own) => own.some((name) => WITH_FAULTS.includes(name)))).toEqual([true, true, true]);
});

describe('learning', () => {
  test.each(['invalid', 'stalled'])('gets a second run if the first is %s', async (end) => {
    const { names, unfinished } = await explore({ ends: (_, runs) => runs.length === 1 && end, memory: allBut(STALL) });
    expect([names, unfinished]).toEqual([[LEARN, LEARN, STALL], null]);
  });

  test('gets no third run, and the workloads that it failed in are named', async () => {
    const { names, unfinished } = await explore({
      ends: (name) => name.endsWith('.learn') && 'stalled',
      subject: { ...PRODUCER, capabilities: ['producer', 'producer.idempotent'] },
      workloads: ['produce', 'idempotent'],
    });
    expect([count(names, LEARN), count(names, 'idempotent.learn')]).toEqual([2, 2]);
    expect(unfinished).toBe(
      "could not learn the client's requests in produce, idempotent, as the runs with no fault were invalid",
    );
  });

  test('that fails leaves the memory of what was tried as it is', async () => {
    const { memory } = await explore({ ends: (name) => name === LEARN && 'stalled', memory: allBut(STALL) });
    expect(memory.tried).toEqual(allBut(STALL).tried);
  });

  test('that outlasts the budget asks for a longer one', async () => {
    const { names, cases, unfinished } = await explore({ budget: 15_000, takes: 15_000, ends: () => 'invalid' });
    expect([names, cases]).toEqual([[LEARN], []]);
    expect(unfinished).toBe("had no time to learn the client's requests: give it a longer budget than 15s");
  });
});

describe('the budget', () => {
  test('leaves out a fault that would outlast it, and counts that as left', async () => {
    const { names, remaining, map, unfinished } = await explore({ budget: 35_000 });
    expect(names.slice(1).sort()).toEqual(ALL.filter((name) => !name.endsWith('.30s')));
    expect([remaining, unfinished]).toEqual([7, null]);
    expect(map).toEqual([square('cut', 9, 0, 3), square('delay', 6, 0, 2), square('loss', 6, 0, 2)]);
  });

  test.each([
    ['ten seconds', 60_000, 16_000, 4],
    ['ten seconds', 60_000, 17_000, 3],
    ['quarter, if that is less', 20_000, 4500, 4],
    ['quarter, if that is less', 20_000, 5500, 3],
  ])('has no case begin in its last %s: %i ms in runs of %i ms', async (_name, budget, takes, runs) => {
    const { names, remaining, unfinished } = await explore({ budget, takes });
    expect([names.length, remaining, unfinished]).toEqual([runs, ALL.length - (runs - 1), null]);
  });

  test('is reported on every half minute', async () => {
    const { said } = await explore({ budget: 50_000, takes: 14_000 });
    expect(said).toEqual([`Exploring: 2 cases tried, ${ALL.length - 2} left, 0 findings, 20 s to go`]);
  });
});

describe('an interruption', () => {
  test.each([
    ['removes the run that it cut short', 'invalid', 2],
    ['keeps a run that still came to a verdict', 'passed', 3],
  ])('%s', async (_name, end, kept) => {
    const ends = (_, runs, interrupt) => runs.length === 3 && (interrupt() ?? end);
    const { names, cases, verdicts, parent, unfinished } = await explore({ ends });
    expect([names.length, unfinished]).toEqual([3, 'was interrupted']);
    expect([cases.length, verdicts.size, readdirSync(parent).length]).toEqual([kept, kept, kept]);
  });

  test('keeps a finding that there was no time to shrink or repeat', async () => {
    const long = at('delay.stall', '6s');
    const ends = (name, _, interrupt) => name === long && (interrupt() ?? 'failed');
    const { names, findings, memory } = await explore({ ends, memory: allBut(long) });
    expect([names, findings]).toMatchObject([[LEARN, long], [{ scenario: idOf(long), failed: 1, of: 1 }]]);
    expect(memory.tried).toContain(idOf(STALL));
  });
});

describe('a run that shows nothing', () => {
  test.each([
    [['stalled', 'passed'], 1],
    [['stalled', 'stalled'], 0],
    [['unfired'], 0],
    [['invalid'], 0],
  ])('is run once more only after a stall, and only a valid run counts: %j', async (verdicts, tried) => {
    const ends = (_, runs) => verdicts[runs.length - 2];
    const { names, map, findings } = await explore({ ends, memory: allBut(STALL) });
    expect([count(names, STALL), map[0]?.tried ?? 0, findings]).toEqual([verdicts.length, tried, []]);
  });

  const makes = { 'producer.open': ['ApiVersions', 'SaslHandshake'] };
  const TOTAL = 1 + WITHOUT_FAULTS.length + 2 * WITH_FAULTS.length;
  test.each([
    ['all are invalid', (run) => run > 1 && 'invalid', 41, 'stopped after 40 invalid runs in a row'],
    ['a valid one comes between', (run) => run % 40 !== 1 && 'invalid', TOTAL, null],
    ['they are only unfired', (run) => run > 1 && 'unfired', TOTAL, null],
  ])('ends the exploration only as the fortieth in a row: %s', async (_name, endOf, runs, reason) => {
    const { names, unfinished } = await explore({ makes, ends: (_, { length }) => endOf(length) });
    expect([names.length, unfinished]).toEqual([runs, reason]);
  });
});

describe('a failure', () => {
  const LONG = at('delay.stall', '30s');
  const stalls = (name) => name.includes('.stall.') && 'failed';

  test('is shrunk by sealed cases that are not run again, and repeated outside the evidence', async () => {
    const memory = memoryOf({ failed: [idOf(LONG)] });
    const { names, runs, cases, findings, map, said, parent, bundle, remaining } = await explore({
      ends: stalls,
      memory,
    });
    const [finding] = findings;
    expect(findings).toMatchObject([{ scenario: idOf(STALL), file: 'findings/a/01-PROD-003.yaml', failed: 3, of: 3 }]);
    expect(finding.cases.toSorted()).toEqual(ALL.filter(stalls).map(idOf));
    expect(readFileSync(join(bundle, finding.file), 'utf8')).toMatch(/mine.* on Kafka .* broke PROD-003 in 3 of 3/);
    expect([names[1], said, map[1], remaining]).toEqual([
      LONG,
      [`Found PROD-003 in ${idOf(STALL)}`],
      square('delay', 8, 4, 0),
      0,
    ]);
    const sealed = cases.map(({ scenario }) => scenario);
    expect([new Set(sealed).size, readdirSync(parent).length]).toEqual([sealed.length, sealed.length]);
    const repeats = runs.filter((run) => run.parent !== parent);
    expect(repeats.map((run) => [run.inputs.scenario.id, existsSync(run.parent)])).toEqual(
      Array(2).fill([idOf(STALL), false]),
    );
  });

  test.each([
    ['passed', 1, 5],
    ['invalid', 1, 1],
  ])('whose repeats have %s failed in %i of %i runs', async (end, failed, of) => {
    const ends = (name, runs) => name === STALL && (count(runs, STALL) === 1 ? 'failed' : end);
    expect((await explore({ ends, memory: allBut(STALL) })).findings).toMatchObject([{ failed, of }]);
  });

  test('that the subject lists is neither shrunk nor repeated', async () => {
    const known_failures = [knownFailure({ scenario: ['explore'], cause: ['stall'] })];
    const { names, findings } = await explore({
      ends: stalls,
      memory: allBut(LONG),
      subject: { ...PRODUCER, known_failures },
    });
    expect([names, findings]).toMatchObject([[LEARN, LONG], [{ scenario: idOf(LONG), failed: 1, of: 1 }]]);
  });

  test('in the run that learns does not keep the requests from being learnt', async () => {
    const ends = (name) => name === LEARN && 'failed';
    const { names, unfinished, findings } = await explore({ ends, memory: allBut(STALL) });
    expect([names.includes(STALL), unfinished, findings.length]).toEqual([true, null, 1]);
  });
});

describe('the memory', () => {
  test.each([
    ['passed', true, false],
    ['unfired', true, false],
    ['failed', false, true],
    ['invalid', false, true],
  ])('of a case that had failed, and now is %s, is tried: %s, failed: %s', async (end, tried, failed) => {
    const ends = (name) => name === STALL && end;
    const memory = memoryOf({ failed: [idOf(STALL)] });
    const { names } = await explore({ ends, memory, budget: 15_000, takes: 6000 });
    expect([names[1], memory.tried.has(idOf(STALL)), memory.failed.has(idOf(STALL))]).toEqual([STALL, tried, failed]);
  });

  test('takes a new failure', async () => {
    const { memory } = await explore({ ends: (name) => name === STALL && 'failed', memory: allBut(STALL) });
    expect([...memory.failed]).toEqual([idOf(STALL)]);
  });

  test('lets the next exploration go on with what is left, and is emptied once all has been tried', async () => {
    const { memory } = await explore({ budget: 35_000 });
    const { names } = await explore({ memory });
    expect([names.slice(1).sort(), memory.tried.size]).toEqual([ALL.filter((name) => name.endsWith('.30s')), 0]);
  });
});

describe('a case that shows a new sequence of requests', () => {
  const recovers = (name) => (name === STALL ? ['SaslHandshake', 'SaslAuthenticate'] : []);

  test('is varied by each setting, and by a second fault at each request that only its recovery made', async () => {
    const { names } = await explore({ recovers, memory: allBut(STALL) });
    const seconds = ['SaslHandshake', 'SaslAuthenticate'].flatMap((api) =>
      FAULTS.map((fault) => `then-${api}.then-${fault.split('.')[1]}`),
    );
    const variations = [...seconds, 'with-no-linger', 'with-long-linger'].map((words) => `${STALL}.${words}`);
    expect(names.slice(2).sort()).toEqual(variations.sort());
  });

  test('gets no second fault at a request that its phase makes anyway', async () => {
    const { names } = await explore({ makes: { 'producer.open': ['ApiVersions', 'SaslHandshake'] }, recovers });
    expect([...new Set(names.flatMap((name) => name.match(/(?<=then-)[A-Z]\w+/) ?? []))]).toEqual(['SaslAuthenticate']);
  });

  test('is varied in the part that found it', async () => {
    const parts = [];
    for (const part of [1, 2]) parts.push((await explore({ recovers, memory: allBut(STALL), part, parts: 2 })).names);
    expect(parts.map(({ length }) => length).sort()).toEqual([1, 18]);
  });

  test('is not varied if an earlier exploration saw that sequence', async () => {
    const { behaviours } = (await explore({ recovers, memory: allBut(STALL) })).memory;
    const { names } = await explore({ recovers, memory: { ...allBut(STALL), behaviours } });
    expect(names).toEqual([LEARN, STALL]);
  });
});

describe('a leader that moves', () => {
  const MOVES = ['', '.and-close', '.and-send'].map(
    (meanwhile) => `produce.in-first-send.Produce.move.leader-moves.once${meanwhile}`,
  );
  const moving = (more) =>
    explore({ makes: { 'producer.send': ['Produce'] }, memory: memoryOf({ failed: MOVES.map(idOf) }), ...more });

  test.each([
    [299_000, [1, 1, 1, 1, 1]],
    [300_000, [1, 3, 3, 3, 1]],
  ])('needs five minutes and three brokers: in %i ms the first runs have %j', async (budget, brokers) => {
    const { runs } = await moving({ budget, ends: (_, { length }, interrupt) => length === 5 && interrupt() });
    expect(runs.map(({ inputs }) => inputs.environment.brokers)).toEqual(brokers);
  });

  test('does so in one case at a time, while other cases go on beside it', async () => {
    const ends = async (name, runs, interrupt) => {
      if (runs.length === 5) interrupt();
      for (let turn = 0; MOVES.includes(name) && runs.length < 5 && turn < 5000; turn++) await setTimeout(1);
    };
    const { names } = await moving({ budget: 300_000, jobs: 2, ends });
    expect([names.length, names.filter((name) => MOVES.includes(name)).length]).toEqual([5, 1]);
  });
});
