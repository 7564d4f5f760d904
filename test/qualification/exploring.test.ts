import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chooseEnvironment } from '../../src/catalog/environments.ts';
import { loadQualification } from '../../src/catalog/qualifications.ts';
import { faultsFor } from '../../src/explore/faults.ts';
import { identityOf } from '../../src/explore/grouping.ts';
import { Space } from '../../src/explore/space.ts';
import { Capability } from '../../src/formats/capabilities.ts';
import { markKnown } from '../../src/qualification/excuses.ts';
import { Investigator } from '../../src/qualification/exploring/investigator.ts';
import { concludeExplored, isUndecided } from '../../src/qualification/exploring/outcome.ts';
import { readState, writeState } from '../../src/qualification/exploring/state.ts';
import { makePlan } from '../../src/qualification/plan.ts';
import { joinExplored } from '../../src/report/exploration.ts';
import { CONTRACTS } from '../../src/verifier/contracts.ts';
import { refusalOf } from '../evidence/forge.ts';
import { scratch } from '../support/scratch.ts';

const subject = {
  id: 'mine',
  edition: 2,
  protocol: 2,
  package: null,
  capabilities: Capability.options,
  known_failures: [],
};
const load = (cell) => loadQualification(join(scratch({ 'q.yaml': `schema: 2\ncells: [${cell}]` }), 'q.yaml'));

describe('findings', () => {
  const space = new Space({ seed: 1, workloads: ['classic'] }, subject, chooseEnvironment({}));
  const caseOf = (api, name, length, meanwhile) => ({
    workload: space.workloads[0],
    phase: 'running',
    aim: { api, fault: faultsFor(api).find((fault) => fault.name === name), length },
    meanwhile,
    style: 1,
  });
  const violation = (contract, rule) => ({ contract, rule, step: null, citations: [] });
  const [SILENT, LEAK, STORM] = [
    violation('CONS-001', 'not-delivered'),
    violation('LIFE-103', 'leaked-connection'),
    violation('WIRE-105', 'storm'),
  ];

  /** Examines cases with a client whose bugs are a function from a case to its violations. */
  async function investigate(bugs, cases) {
    const run = (explored) => {
      const { scenario } = space.write(explored);
      return scenario && { explored, scenario, violations: bugs(explored).filter(Boolean) };
    };
    const investigator = new Investigator({
      findFailure: async (explored) => (run(explored)?.violations.length > 0 ? run(explored) : undefined),
      repeat: async (explored) => run(explored),
    });
    await Promise.all(cases.map((each) => investigator.examine(run(each))));
    const bundle = scratch({});
    return { bundle, findings: await investigator.write(bundle, 'findings', 'mine') };
  }

  test('are one for each bug, shrunk to what it needs, and repeated', async () => {
    const { bundle, findings } = await investigate(
      ({ aim, meanwhile }) => [
        aim?.api === 'Heartbeat' && aim.length === '30s' && SILENT,
        aim?.api === 'Fetch' && meanwhile === 'seek' && SILENT,
      ],
      [
        caseOf('Heartbeat', 'error-15', '30s', 'pause'),
        caseOf('Heartbeat', 'error-16', '30s', 'commit'),
        caseOf('Fetch', 'stall', '6s', 'seek'),
      ],
    );
    expect(findings.map(({ scenario, cause, failed, of }) => [scenario, cause.join(' '), failed, of])).toEqual([
      [
        'explore/classic.in-running.Heartbeat.retriable.error-15.30s',
        'classic in-running Heartbeat retriable 30s',
        3,
        3,
      ],
      [
        'explore/classic.in-running.Fetch.delay.stall.once.and-seek',
        'classic in-running Fetch delay stall and-seek',
        3,
        3,
      ],
    ]);
    expect(readFileSync(join(bundle, findings[1].file), 'utf8')).toContain('mine broke CONS-001 in 3 of 3 runs.');
  });

  test('tell crashes in two kinds of handle apart, where the signal is all that they say', () => {
    const [member, admin] = new Space({ seed: 1, workloads: ['classic', 'admin'] }, subject, chooseEnvironment({}))
      .workloads;
    const countBugs = (message) =>
      new Set(
        [member, admin].map((workload) => identityOf({ signature: 'CLIENT-102', message }, { workload, style: 1 })),
      ).size;
    expect(['SIGSEGV', 'Assertion failed'].map(countBugs)).toEqual([2, 1]);
  });

  test('keep two bugs of one run apart, and give one leak a cause for each kind of fault', async () => {
    const { findings } = await investigate(
      ({ aim, meanwhile }) => [
        ['loss', 'cut'].includes(aim?.fault.kind) && LEAK,
        aim?.fault.kind === 'cut' && meanwhile === 'seek' && STORM,
      ],
      [
        caseOf('Fetch', 'disconnect_before_request', '6s', 'seek'),
        caseOf('Heartbeat', 'drop_reply', 'once'),
        caseOf('Metadata', 'drop_request', '2s'),
      ].reverse(),
    );
    const causes = findings.map(({ contract, cause, other_causes }) => [contract, cause, ...other_causes].join(' / '));
    expect(causes).toEqual([
      'LIFE-103 / classic,in-running,loss / classic,in-running,Fetch,cut,disconnect_before_request,and-seek,{6s,30s}',
      'WIRE-105 / classic,in-running,Fetch,cut,disconnect_before_request,and-seek',
    ]);
  });

  test('are one for all that half of a reply leads to, and another for what any cut does', async () => {
    const { findings } = await investigate(
      ({ aim }) => [
        aim?.fault.name === 'partial_frame' && { Heartbeat: SILENT, Metadata: SILENT, OffsetCommit: STORM }[aim.api],
        aim?.fault.kind === 'cut' && aim.api === 'Fetch' && LEAK,
      ],
      ['Heartbeat', 'Metadata', 'OffsetCommit', 'Fetch'].map((api) => caseOf(api, 'partial_frame', 'once')),
    );
    expect(findings.map(({ cause, cases }) => [cause.join(' '), cases.length]).sort()).toEqual([
      ['classic in-running Fetch cut', 2],
      ['classic in-running cut partial_frame', 3],
    ]);
  });

  test('are one for a leak of two things, whichever request was cut off', async () => {
    const { findings } = await investigate(
      ({ aim }) => (aim ? [LEAK, violation('LIFE-103', 'leaked-timer')] : []),
      ['Heartbeat', 'Fetch'].map((api) => caseOf(api, 'disconnect_before_request', 'once')),
    );
    expect(findings).toMatchObject([{ cases: { length: 2 } }]);
  });

  test('are one for a member that never joins again, whichever fault had it removed', async () => {
    const { findings } = await investigate(
      ({ aim }) => (aim?.length === '6s' ? [SILENT, violation('WIRE-102', 'not-rejoined')] : []),
      ['Heartbeat', 'Fetch', 'Metadata'].map((api) => caseOf(api, 'drop_reply', '6s')),
    );
    expect(findings).toMatchObject([{ contract: 'WIRE-102', cases: { length: 3 } }]);
  });

  const known = (seen, reason = 'Known.') => ({ ...seen, known: reason });
  const briefly = (findings) => findings.map(({ contract, cases, of }) => `${contract} ${cases.length} of ${of}`);

  test('that are known are one for each reason, come after the new ones, and are run only once', async () => {
    const bugs = {
      Heartbeat: known(SILENT),
      Fetch: known(SILENT),
      Metadata: STORM,
      OffsetCommit: known(LEAK, 'Leaks.'),
    };
    const { findings } = await investigate(
      ({ aim }) => [bugs[aim?.api]],
      Object.keys(bugs).map((api) => caseOf(api, 'drop_reply', '6s')),
    );
    expect(briefly(findings)).toEqual(['WIRE-105 2 of 3', 'CONS-001 2 of 1', 'LIFE-103 1 of 1']);
    expect(findings.map(({ file }) => file)).toEqual([
      'findings/01-WIRE-105.yaml',
      'findings/02-CONS-001.yaml',
      'findings/03-LIFE-103.yaml',
    ]);
  });

  test('leave out a known violation beside a new one', async () => {
    const { findings } = await investigate(
      ({ aim }) => (aim ? [known(LEAK), STORM] : []),
      [caseOf('Fetch', 'stall', 'once')],
    );
    expect(briefly(findings)).toEqual(['WIRE-105 1 of 3']);
  });

  test.each(['stall', 'partial_frame'])('are neither shrunk to a known failure nor put with one: %s', async (fault) => {
    const { findings } = await investigate(
      ({ aim, meanwhile }) => [aim?.fault.name === fault && (meanwhile ? STORM : known(STORM))],
      [caseOf('Fetch', fault, 'once'), caseOf('Fetch', fault, 'once', 'seek')],
    );
    expect(findings.map(({ scenario }) => scenario.split('.').at(-1))).toEqual(['and-seek', 'once']);
  });

  test('are two for two bugs of one run that each need another part of it', async () => {
    const { findings } = await investigate(
      ({ aim, meanwhile }) => [aim && meanwhile === 'seek' && LEAK, aim?.length === '2s' && STORM],
      [caseOf('Fetch', 'stall', '2s', 'seek')],
    );
    expect(findings.map(({ contract, scenario }) => [contract, scenario.split('stall.')[1]])).toEqual([
      ['LIFE-103', 'once.and-seek'],
      ['WIRE-105', '2s'],
    ]);
  });

  test('are one if a new symptom needs no more than an earlier finding does', async () => {
    const { findings } = await investigate(
      ({ aim }) => [aim && LEAK, aim?.fault.name === 'drop_request' && STORM],
      [caseOf('Fetch', 'drop_reply', 'once'), caseOf('Fetch', 'drop_request', 'once')],
    );
    expect(briefly(findings)).toEqual(['LIFE-103 2 of 3']);
  });

  test('keep a bug that needs half of a reply apart from an earlier one that does not', async () => {
    const { findings } = await investigate(
      ({ aim }) => [aim?.fault.name === 'stall' && LEAK, aim?.fault.name === 'partial_frame' && STORM],
      [caseOf('Fetch', 'stall', 'once'), caseOf('Heartbeat', 'partial_frame', 'once')],
    );
    expect(briefly(findings)).toEqual(['LIFE-103 1 of 3', 'WIRE-105 1 of 3']);
  });

  test.each([
    ['a lack of progress', SILENT, ['LIFE-103']],
    ['another bug', STORM, ['LIFE-103', 'WIRE-105']],
  ])('take %s beside a leak at another request for a symptom only if it is vague', async (_name, other, contracts) => {
    const { findings } = await investigate(
      ({ aim }) => (aim ? [LEAK, other] : []),
      ['Heartbeat', 'Fetch'].map((api) => caseOf(api, 'drop_reply', 'once')),
    );
    expect(findings.map(({ contract }) => contract)).toEqual(contracts);
  });

  test('have a short ID, and a file that begins with what was broken', async () => {
    const { bundle, findings } = await investigate(({ aim }) => [aim && LEAK], [caseOf('Fetch', 'stall', 'once')]);
    const [{ bug, file }] = findings;
    expect(bug).toMatch(/^[0-9a-f]{12}$/);
    expect(readFileSync(join(bundle, file), 'utf8')).toContain(`3 of 3 runs.\n# ${CONTRACTS['LIFE-103'].slice(0, 30)}`);
  });

  test('of one bug in two parts are joined', async () => {
    const bugs = ({ aim }) => [aim?.api === 'Heartbeat' && SILENT];
    const parts = await Promise.all(
      ['error-15', 'error-16'].map((name) => investigate(bugs, [caseOf('Heartbeat', name, 'once')])),
    );
    const { findings } = joinExplored(parts.map(({ findings }) => ({ explored: { map: [], findings } })));
    expect(findings).toMatchObject([
      { cause: expect.arrayContaining(['error-15']), other_causes: [expect.arrayContaining(['error-16'])] },
    ]);
  });

  test.each([
    ['explore/classic.in-running.Heartbeat.retriable.error-15.30s', 'Known.'],
    ['explore/cooperative.in-start.Heartbeat.rejoin.error-27.once', 'Known.'],
    ['explore/classic.in-running.Fetch.retriable.error-6.30s', undefined],
    ['adversary/Heartbeat.error-15', undefined],
  ])('a known failure with a cause covers %s: %s', (id, known) => {
    const entry = {
      scenario: ['explore'],
      cause: ['Heartbeat', 'error-*'],
      contract: ['CONS-001'],
      alternatives: [],
      reason: 'Known.',
    };
    const plan = { subject: { ...subject, known_failures: [entry] }, editions: {} };
    const verdict = { status: 'failed', violations: [{ contract: 'CONS-001' }], omitted: {} };
    expect(markKnown(plan, { edition: 1 }, id, verdict).violations[0].known).toBe(known);
  });
});

test.each([
  ['explore/produce.with-gzip', 'It said: no such codec', 'Known.'],
  ['explore/produce.with-gzip', 'It timed out', undefined],
  ['producer/round-trip', 'It said: no such codec', undefined],
])("a bundled scenario's known failure with a message covers %s where the client says %j: %s", (id, message, known) => {
  const entry = { scenario: ['producer/codecs'], step: 2, contract: ['CLIENT-001'], message: 'no such codec' };
  const known_failures = [{ ...entry, alternatives: [], reason: 'Known.' }];
  const verdict = { status: 'failed', violations: [{ contract: 'CLIENT-001', step: '7', message }], omitted: {} };
  const plan = { subject: { ...subject, known_failures }, editions: {} };
  expect(markKnown(plan, { edition: 1 }, id, verdict).violations[0].known).toBe(known);
});

describe('an explored cell', () => {
  const RUNS = {
    p: { status: 'passed', violations: [] },
    f: { status: 'failed', violations: [{ rule: 'lost' }] },
    u: { status: 'invalid', violations: [{ rule: 'fault-unmet' }] },
    i: { status: 'invalid', violations: [{ rule: 'stalled' }] },
  };
  test.each([
    ['ppu', null, 'passed', 2],
    ['pfi', null, 'failed', 2],
    ['ppui', null, 'invalid', 2],
    ['', null, 'invalid', 0],
    ['ppp', 'was interrupted', 'invalid', 3],
  ])('with the runs "%s" that %s is %s', (letters, unfinished, status, tried) => {
    const runs = [...letters].map((letter) => RUNS[letter]);
    expect(concludeExplored({ remaining: 1, map: [], findings: [], unfinished }, runs)).toMatchObject({
      status,
      explored: { tried },
    });
  });

  const conclude = (runs, more) =>
    concludeExplored({ remaining: 0, map: [], findings: [], unfinished: null, ...more }, runs);
  const whole = (text) => ({
    scenario: 'explore',
    attempt: 1,
    status: 'invalid',
    evidence: null,
    omitted: {},
    violations: [
      {
        contract: 'HARNESS-001',
        rule: 'never-started',
        step: null,
        citations: [{ subject: 'the exploration', text, location: 'manifest' }],
      },
    ],
  });

  test('counts a case as unfired only if nothing else was wrong with it', () => {
    const both = { status: 'invalid', violations: [...RUNS.u.violations, ...RUNS.i.violations] };
    const { explored } = conclude([RUNS.p, RUNS.u, RUNS.i, RUNS.i, both]);
    expect(explored).toMatchObject({ tried: 1, unfired: 1, invalid: 3 });
  });

  test('that shows too little says why, and shows its first invalid case', () => {
    expect(conclude([RUNS.p, RUNS.i, RUNS.u, RUNS.u]).runs).toEqual([
      RUNS.p,
      RUNS.i,
      whole('had 4 cases, of which 2 could not be made to fire and 1 were invalid'),
    ]);
    expect(conclude([RUNS.p], { unfinished: 'was interrupted' }).runs).toEqual([RUNS.p, whole('was interrupted')]);
  });

  test('that its manifest lacks is invalid, and has explored nothing', () => {
    expect(concludeExplored(undefined, [])).toEqual({
      status: 'invalid',
      runs: [whole('is not in the manifest')],
      explored: { tried: 0, unfired: 0, invalid: 0, remaining: 0, map: [], findings: [] },
    });
  });

  test('has a finding as known only if all of its cases are excused', () => {
    const runs = [
      { ...RUNS.f, scenario: 'new' },
      { status: 'failed', scenario: 'listed', violations: [{ known: 'Lost.' }] },
    ];
    const findings = [['new'], ['listed'], ['listed', 'new']].map((cases) => ({ cases }));
    expect(conclude(runs, { findings }).explored.findings).toEqual([
      { cases: ['new'], known: false },
      { cases: ['listed'], known: true },
      { cases: ['listed', 'new'], known: false },
    ]);
  });

  test('is dealt out in parts, each with time to spare', () => {
    const { cells } = makePlan(load('{ explore: { seed: 1, budget: 20m, parts: 2 } }'), subject);
    expect(cells.map(({ id, explore, budget }) => [id, explore.part, budget / 60_000])).toEqual([
      ['native-4.3.1-1b-plaintext-explore', 1, 30],
      ['native-4.3.1-1b-plaintext-explore-part-2', 2, 30],
    ]);
  });

  test.each([
    ['{ explore: { seed: 1, budget: 2s } }', subject, "is too short to learn the client's requests"],
    ['{ explore: { seed: 1, budget: 1m }, pack: smoke }', subject, 'a cell with `explore` has no `pack`'],
    ['{ explore: { seed: 1, budget: 1m }, budget: 1m }', subject, 'must be longer than that of its `explore`'],
    [
      '{ explore: { seed: 1, budget: 1m } }',
      { ...subject, capabilities: [] },
      /nothing to explore with mine .* produce needs producer/,
    ],
  ])('%s is refused', (cell, who, message) => expect(() => makePlan(load(cell), who)).toThrow(message));
});

test('a state file keeps what was tried, and one that is damaged or foreign is refused', async () => {
  const folder = scratch({ 'cut.json': '{"schema', 'other.json': '{}' });
  const file = join(folder, 'deep/state.json');
  const memory = await readState(file, 'mine');
  memory.tried.add('explore/produce');
  await writeState(file, 'mine', memory);
  expect(await readState(file, 'mine')).toEqual(memory);
  await expect(readState(file, 'yours')).rejects.toThrow('is of the subject mine, and not of yours');
  await expect(readState(join(folder, 'cut.json'), 'mine')).rejects.toThrow("cut.json can't be read");
  await expect(readState(join(folder, 'other.json'), 'mine')).rejects.toThrow('was not written by `testlab explore`');
});

test.each([
  ['invalid', 'stalled', true],
  ['invalid', 'stalled/unknown_topic/3', true],
  ['invalid', 'fault-unmet', false],
  ['failed', 'stalled', false],
])('a run that is %s by the rule %s is undecided: %s', (status, rule, expected) => {
  expect(isUndecided({ status, violations: [{ rule }] })).toBe(expected);
});

test('a run is undecided if a stall is among its violations', () => {
  expect(isUndecided({ status: 'invalid', violations: [{ rule: 'fault-unmet' }, { rule: 'stalled' }] })).toBe(true);
});

test('a state file keeps failures and behaviours too, and is written again in its place', async () => {
  const file = join(scratch(), 'state.json');
  const memory = { tried: new Set(['a']), failed: new Set(['b']), behaviours: new Set(['c']) };
  await writeState(file, 'mine', await readState(undefined, 'mine'));
  await writeState(file, 'mine', memory);
  expect(await readState(file, 'mine')).toEqual(memory);
  expect(await refusalOf(readState(file, 'yours'))).toMatch(/^UsageError: .* Name another with --state/);
});
