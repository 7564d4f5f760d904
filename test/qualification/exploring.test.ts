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
