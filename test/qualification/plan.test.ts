import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadQualification } from '../../src/catalog/qualifications.ts';
import { bundledScenarios } from '../../src/catalog/scenarios.ts';
import { loadSubject } from '../../src/catalog/subjects.ts';
import { Capability } from '../../src/formats/capabilities.ts';
import { UsageError } from '../../src/formats/errors.ts';
import { concludeBundle } from '../../src/qualification/gate.ts';
import { comparePlans, makePlan, slotsOf } from '../../src/qualification/plan.ts';
import { scratch } from '../support/scratch.ts';

const PACK = '{ schema: 1, scenarios: [producer/round-trip, producer/compression.zstd, consumer/round-trip.kip848] }';
const load = (content, schema = 1) =>
  loadQualification(join(scratch({ 'q.yaml': `schema: ${schema}\n${content}`, 'pack.yaml': PACK }), 'q.yaml'));
const subject = (more) => ({
  id: 'mine',
  edition: 1,
  protocol: 1,
  package: null,
  capabilities: ['producer', 'group.kip848'],
  known_failures: [],
  ...more,
});
const plan = (cells, more, head = '') =>
  makePlan(load(`${head}\ndefaults: { pack: ./pack.yaml }\ncells: ${cells}`), subject(more));

describe('a qualification', () => {
  test('expands its axes as an Actions matrix does, with versions written bare', () => {
    const { cells } = load(`
defaults: { pack: smoke }
matrix:
  kafka: [4.0, 4.3]
  brokers: [1, 3]
  exclude: [{ kafka: 4.0, brokers: 3 }]
  include: [{ kafka: 4.3, attempts: 2 }, { kafka: 3.9, gating: False }]`);
    expect(cells.map(({ id, attempts, gating }) => `${id} ${attempts} ${gating}`)).toEqual([
      'native-4.0.2-1b-plaintext-smoke 1 true',
      'native-4.3.1-1b-plaintext-smoke 2 true',
      'native-4.3.1-3b-plaintext-smoke 2 true',
      'native-3.9.2-1b-plaintext-smoke 1 false',
    ]);
  });

  test.each([
    ['cells: [kafka: 2.7]', /q.yaml:2:9: cells: Kafka "2.7" is not pinned. Choose one of 2.8/],
    ['cells: [{ id: a }, { id: A }]', /another cell has the ID "A"/],
    ['cells: [gating: false]', /at least one gating cell/],
    ['cells: [attempts: 101]', /attempts: Too big/],
    ['cells: [{ driver: model, brokers: 3 }]', /the model driver takes no/],
    ['matrix: { kafka: [4.3], exclude: [kafka: 4.2] }', /matches no combination/],
  ])('with %s is an error', (content, message) => {
    expect(() => load(content)).toThrow(message);
  });
});

describe('a plan', () => {
  test('says what each cell leaves out, and why', () => {
    const [old, recent] = plan('[kafka: 3.9, kafka: 4.3]').cells;
    expect(old).toMatchObject({
      scenarios: ['producer/round-trip'],
      unsupported: [{ scenario: 'producer/compression.zstd', reason: 'needs codec.zstd' }],
      not_applicable: [{ scenario: 'consumer/round-trip.kip848', reason: 'needs KIP-848 groups, from Kafka 4.0.0' }],
    });
    expect(recent.scenarios).toEqual(['producer/round-trip', 'consumer/round-trip.kip848']);
  });

  test.each([
    ['consumer.commit: { on: auto }', false],
    ['receive: { on: [manual, auto], records: a, commit: true }', false],
    ['receive: { on: auto, records: a }', true],
    ['consumer.commit: { on: manual }', true],
  ])('for a client whose commit only marks offsets, supports `%s`: %s', (step, isSupported) => {
    const directory = scratch({
      'q.yaml': 'schema: 2\ncells: [pack: ./pack.yaml]',
      'pack.yaml': '{ schema: 2, scenarios: [producer/round-trip, ./commits.yaml] }',
      'commits.yaml': `
schema: 2
title: Two members commit
topics: { t: {} }
steps:
  - broker.write: { as: a, topic: t }
  - consumer.open: { as: manual, topics: t }
  - consumer.open: { as: auto, topics: t, auto_commit: 1s }
  - ${step}`,
    });
    const unsupportedBy = (...more) => {
      const capabilities = ['producer', 'group.classic', 'group.auto_commit', 'consumer.commit_position', ...more];
      return makePlan(loadQualification(join(directory, 'q.yaml')), subject({ capabilities })).cells[0].unsupported;
    };
    expect(unsupportedBy()).toEqual([]);
    expect(unsupportedBy('group.commit_only_marks').map(({ reason }) => reason)).toEqual(
      isSupported ? [] : ['needs a client without group.commit_only_marks'],
    );
  });

  test('fails where a gate could be open because something never ran', () => {
    expect(() => plan('[kafka: 4.3]', {}, 'requires: tls')).toThrow('requires the capability tls, which mine lacks');
    expect(() => plan('[kafka: 4.3, security: tls]')).toThrow(/the gating cell .*-tls-pack has nothing to run/);
    expect(() => plan('[kafka: 3.9, { kafka: 4.3, gating: false }]')).toThrow(
      'consumer/round-trip.kip848 applies in no gating cell',
    );
  });

  test('lets a subject lack the login of an optional cell, but not if no other cell runs', () => {
    const planOf = (cells) =>
      makePlan(load(`defaults: { pack: ./pack.yaml }\ncells: ${cells}`, 2), subject({ edition: 2 }));
    const { cells } = planOf('[kafka: 4.3, { security: mtls, optional: true }]');
    expect([cells[1].scenarios, cells[1].unsupported[0].reason]).toEqual([[], 'needs tls.mutual']);
    expect(() => planOf('[{ security: mtls, optional: true }]')).toThrow('has nothing to run');
  });

  test('deals a cell out in parts, of which some may have nothing that the subject supports', () => {
    const planOf = (capabilities) =>
      makePlan(load('cells: [{ id: c, pack: ./pack.yaml, parts: 5 }]', 2), subject({ capabilities }));
    expect(planOf(['producer']).cells.map(({ id, scenarios }) => [id, scenarios])).toEqual([
      ['c', ['producer/round-trip']],
      ['c-part-2', []],
      ['c-part-3', []],
    ]);
    expect(() => planOf(['admin'])).toThrow('the gating cell c-part-2 has nothing to run');
  });

  test('runs nothing in a cell that requires what the subject lacks', () => {
    const cells = '[kafka: 4.3, { kafka: 3.9, requires: client.old_brokers, optional: true }]';
    const planOf = (more) => makePlan(load(`defaults: { pack: ./pack.yaml }\ncells: ${cells}`, 2), subject(more));
    expect(planOf().cells[1].unsupported[0].reason).toBe('needs client.old_brokers');
    expect(planOf({ capabilities: ['producer', 'client.old_brokers'] }).cells[1].scenarios).toEqual([
      'producer/round-trip',
    ]);
  });

  test('owes nothing that a later edition added than the subject has', () => {
    const cells = '[kafka: 4.3, { security: tls, edition: 2 }]';
    const later = (edition) =>
      makePlan(load(`defaults: { pack: ./pack.yaml }\ncells: ${cells}`, 2), subject({ edition }));
    expect(later(1).cells.map(({ scenarios }) => scenarios.length)).toEqual([2, 0]);
    expect(() => later(2)).toThrow('has nothing to run');

    const old = load('cells: [{ kafka: 3.9, pack: ./pack.yaml }]');
    for (const cell of old.cells)
      cell.scenarios = cell.scenarios.map((each, index) => ({ ...each, edition: index ? 2 : 1 }));
    expect(makePlan(old, subject()).editions).toEqual({
      'producer/compression.zstd': 2,
      'consumer/round-trip.kip848': 2,
    });
    expect(() => makePlan(old, subject({ edition: 2 }))).toThrow('applies in no gating cell');
  });

  test('says which of its scenarios are not the bundled ones, and whether its qualification is bundled', () => {
    const own = load('cells: [pack: ./pack.yaml]');
    own.cells[0].scenarios[0] = { ...own.cells[0].scenarios[0], deadline: 1 };
    expect(makePlan(own, subject()).catalogue).toEqual({
      scenarios: bundledScenarios().length,
      own: ['producer/round-trip'],
      bundled_qualification: false,
    });
    const bundled = ['pr', 'self-test', 'explore'].map((name) => makePlan(loadQualification(name), subject()));
    expect(bundled.map(({ release, catalogue }) => [release, catalogue.bundled_qualification])).toEqual([
      [false, true],
      [false, true],
      [false, true],
    ]);
  });

  test('names the first three gaps of what has nothing to run, and every problem', () => {
    const [{ scenarios: pack, ...cell }] = load('cells: [{ id: a, pack: ./pack.yaml }]').cells;
    const scenarios = [...'wxyz'].map((id) => ({ ...pack[1], id }));
    const planOf = (id, ...cells) => makePlan({ id, requires: [], cells }, subject({ capabilities: [] }));
    const gaps = [...'wxy'].map((id) => `${id} needs codec.zstd, producer`).join('; ');
    expect(() => planOf('q', { ...cell, scenarios }, { ...cell, id: 'b', scenarios: scenarios.slice(0, 3) })).toThrow(
      new UsageError(
        `the gating cell a has nothing to run: ${gaps}; and 1 more\nthe gating cell b has nothing to run: ${gaps}`,
      ),
    );
    expect(() => planOf(null, { ...cell, scenarios })).toThrow(
      new UsageError(`there is nothing to run: ${gaps}; and 1 more`),
    );
  });

  test('of runs that were asked for by name needs only one cell with something to run', () => {
    const qualification = load('defaults: { pack: ./pack.yaml }\ncells: [kafka: 4.3, security: tls]');
    const { cells } = makePlan({ ...qualification, id: null }, subject());
    expect(cells.map(({ scenarios }) => scenarios.length)).toEqual([2, 0]);
  });

  test("generates a cell's soak, and holds the digest of each Kafka pin", () => {
    const { cells, pins } = plan('[kafka: 4.3, { id: long, kafka: 4.2, soak: { seed: 1, operations: 10 } }]');
    expect(cells[1].scenarios).toEqual(['soak/long']);
    expect(Object.keys(pins)).toEqual(cells.map(({ environment }) => environment.kafka));
    expect(new Set(Object.values(pins)).size).toBe(2);
  });

  test("numbers its runs by attempt, in folders that any scenario's ID can name", () => {
    const slots = slotsOf({ id: 'c', scenarios: ['a/../b', 'x'.repeat(200)], attempts: 2 });
    const long = 'x'.repeat(100);
    expect(slots.map(({ attempt, path }) => `${attempt} ${path}`)).toEqual([
      '1 cells/c/0001-a-b',
      `1 cells/c/0002-${long}`,
      '2 cells/c/0003-a-b',
      `2 cells/c/0004-${long}`,
    ]);
  });

  test.each([
    ['candidate or client version', { subject: subject({ package: { version: '2' } }) }],
    ['Testlab build', { harness: 'other' }],
    ['scenario catalogue', { scenarios: {} }],
    ['Kafka pins', { pins: {} }],
  ])('differs from another in its %s', (part, change) => {
    const made = plan('[kafka: 4.3]');
    expect(comparePlans(made, { ...made, ...change, digest: 'other' })).toEqual([part]);
  });

  test('has a digest that follows its inputs and nothing else', () => {
    const digests = [
      plan('[kafka: 4.3]'),
      plan('[kafka: 4.3.1]'),
      plan('[{ kafka: 4.3, attempts: 2 }]'),
      plan('[kafka: 4.3]', { sources: { a: 'b' } }),
    ].map(({ digest }) => digest);
    expect(digests.map((digest) => digest === digests[0])).toEqual([true, true, false, false]);
  });
});

describe('the gate', () => {
  const PASSED = { status: 'passed', violations: [], omitted: {}, exercised: ['PROD-006'], unproven: [] };
  const failed = (contract = 'PROD-003', status = 'failed') => ({
    status,
    violations: [{ contract, step: '2', citations: [] }],
    omitted: {},
    exercised: [],
    unproven: [],
  });
  const known = (more) => ({
    scenario: ['producer/round-trip'],
    contract: ['PROD-003'],
    alternatives: [],
    reason: 'It loses sends.',
    intermittent: false,
    ...more,
  });

  /** Concludes two cells whose only interesting run is the first, `producer/round-trip`. */
  function conclude(firstRuns, known_failures = [], kind = 'qualification') {
    const made = plan('[{ id: a, kafka: 4.3 }, { id: b, kafka: 4.2 }]', { known_failures });
    const cells = made.cells.slice(0, firstRuns.length);
    const verdicts = new Map(
      cells.flatMap((cell, index) =>
        slotsOf(cell).map(({ path }, slot) => [path, slot === 0 ? firstRuns[index] : PASSED]),
      ),
    );
    const { status, gate, release_eligible } = concludeBundle(
      made,
      { kind, cells: cells.map(({ id }) => id), not_run: {} },
      verdicts,
    );
    return [status, gate, release_eligible];
  }

  test.each([
    ['everything passed', [PASSED, PASSED], [], ['passed', 'pass', true]],
    ['a run failed', [PASSED, failed()], [], ['failed', 'fail', false]],
    ['a gating cell is missing', [PASSED], [], ['invalid', 'fail', false]],
    ['the failure is known, and status is not adjusted', [PASSED, failed()], [known()], ['failed', 'pass', false]],
    ['another contract is known', [failed('PROD-004'), failed()], [known()], ['failed', 'fail', false]],
    ['another step is known', [failed(), PASSED], [known({ step: '1' })], ['failed', 'fail', false]],
    [
      'it is known in another environment',
      [failed(), failed()],
      [known({ environment: 'native-4.3*' })],
      ['failed', 'fail', false],
    ],
    ['a known failure no longer fails', [PASSED, PASSED], [known()], ['passed', 'fail', false]],
    ['an intermittent one did not show', [PASSED, PASSED], [known({ intermittent: true })], ['passed', 'pass', true]],
    ['a run is invalid', [failed('PROD-003', 'invalid'), failed()], [known()], ['invalid', 'fail', false]],
  ])('when %s', (_name, runs, entries, conclusion) => {
    expect(conclude(runs, entries)).toEqual(conclusion);
  });

  test('of one shard never judges whether a known failure is outdated, and is never release evidence', () => {
    expect(conclude([PASSED], [known()], 'shard')).toEqual(['passed', 'pass', false]);
  });
});

describe('a subject', () => {
  const read = (content) =>
    loadSubject(join(scratch({ 'testlab.yaml': `schema: 1\nextends: kafkajs\n${content}` }), 'testlab.yaml')).manifest;

  test('extends a bundled one with its candidate and its own known failures', () => {
    const manifest = read(
      'candidate: .\nknown_failures: [{ scenario: producer/acks, contract: PROD-003, reason: Lost. }]',
    );
    expect(manifest).toMatchObject({
      id: 'kafkajs',
      package: { name: 'kafkajs' },
      candidate: expect.stringContaining('testlab-test-'),
    });
    expect(manifest.known_failures.at(-1).scenario).toEqual(['producer/acks.0', 'producer/acks.1']);
  });

  test.each([
    [
      '{ scenario: producer/ack, contract: PROD-003, reason: x }',
      /3:\d+: scenario: unknown scenario "producer\/ack"|3:\d+: unknown scenario/,
    ],
    ['{ scenario: producer/acks, contract: PROD-03, reason: x }', /unknown contract "PROD-03"/],
    ['{ scenario: producer/acks, contract: HARNESS-001, reason: x }', /nothing excuses an invalid run/],
    ['{ scenario: producer/acks, contract: PROD-003, reason: x, versions: newest }', /no range of versions/],
  ])('with the known failure %s is an error', (entry, message) => {
    expect(() => read(`known_failures: [${entry}]`)).toThrow(message);
  });
});

test('a plan pins the Kafka that a cell upgrades from, too', () => {
  const all = subject({ protocol: 2, edition: 2, capabilities: Capability.options });
  const pinsOf = (scenarios) => {
    const files = {
      'q.yaml': 'schema: 2\ncells: [{ kafka: 4.3, brokers: 3, pack: ./pack.yaml }]',
      'pack.yaml': `{ schema: 1, scenarios: [${scenarios}] }`,
    };
    return Object.keys(makePlan(loadQualification(join(scratch(files), 'q.yaml')), all).pins);
  };
  expect(pinsOf('producer/round-trip')).toEqual(['4.3.1']);
  expect(pinsOf('producer/round-trip, cluster/rolling-upgrade')).toEqual(['4.3.1', expect.stringMatching(/^4\.2\./)]);
});

test('a qualification is planned for a subject that has what it requires', () => {
  const qualification = load('requires: [producer]\ncells: [pack: ./pack.yaml]', 2);
  expect(makePlan(qualification, subject()).cells[0].scenarios).toContain('producer/round-trip');
});
