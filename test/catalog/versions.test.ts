import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { loadQualification } from '../../src/catalog/qualifications.ts';
import { bundledScenarios } from '../../src/catalog/scenarios.ts';
import { validateFiles } from '../../src/catalog/validate.ts';
import { findNewerFields, inProtocol1 } from '../../src/formats/version-1.ts';
import { CONTRACTS, editionOf } from '../../src/verifier/contracts.ts';
import { scratch } from '../support/scratch.ts';

const RELEASED = JSON.parse(readFileSync('test/fixtures/released/catalogue.json', 'utf8'));
const firstEdition = (items) =>
  items
    .filter(({ edition = 1 }) => edition === 1)
    .map(({ id }) => id)
    .sort();

// What is added without `edition: 2` would close the gate of everyone who follows the newest release.
test('edition 1 has exactly the scenarios, contracts and cells that were released', () => {
  expect(firstEdition(bundledScenarios())).toEqual(RELEASED.scenarios.toSorted());
  expect(firstEdition(Object.keys(CONTRACTS).map((id) => ({ id, edition: editionOf(id) })))).toEqual(
    RELEASED.contracts.toSorted(),
  );
  for (const [name, cells] of Object.entries(RELEASED.cells)) {
    const firstParts = loadQualification(name).cells.filter(({ id, whole }) => id === whole);
    expect(firstEdition(firstParts)).toEqual(cells.toSorted());
  }
});

test.each([
  ['edition', 'extends: kafkajs\nedition: 2'],
  ['inherit_known_failures', 'extends: kafkajs\ninherit_known_failures: false'],
  ['rule', 'extends: kafkajs\nknown_failures: [{ scenario: soak, contract: PROD-003, rule: lost, reason: x }]'],
  ['env', 'title: T\ncells: [{ pack: smoke, env: { A: b } }]'],
  ['options', 'title: T\nmatrix: { pack: smoke, options: [{ producer: { a: 1 } }] }'],
  ['release', 'cells: [pack: smoke]\nrelease: false'],
  ['edition', 'title: T\nmatrix: { include: [{ pack: smoke, edition: 2 }] }'],
  ['edition', 'title: T\nedition: 2\nsteps: [producer.open: { as: p }]'],
])('a manifest that uses %s must say `schema: 2`', (field, content) => {
  const validate = (schema) => validateFiles([join(scratch({ 'a.yaml': `schema: ${schema}\n${content}` }), 'a.yaml')]);
  expect(validate(2)).toHaveLength(1);
  expect(() => validate(1)).toThrow(new RegExp(`a.yaml:3:\\d+: ${field}: is new in version 2 .* to \`schema: 2\``));
  expect(() => validate(3)).toThrow('a.yaml:1:1: schema: unknown value "3"');
});

test("a newer step or field is found wherever it stands, and an author's own keys are not taken for one", () => {
  const steps = [{ 'producer.open': { as: 'p', backoff: 1 } }, { 'producer.dance': {} }];
  const topics = { newer: { settings: { newer: 1 }, newer: 1 } };
  const scenario = {
    schema: 1,
    topics,
    steps: [{ 'actors.start': { actors: { left: steps } }, expect: { newer: 1 } }],
  };
  expect(findNewerFields('scenario', scenario).map(({ path }) => path.join('/'))).toEqual([
    'topics/newer/newer',
    'steps/0/actors.start/actors/left/0/producer.open/backoff',
    'steps/0/actors.start/actors/left/1/producer.dance',
    'steps/0/expect/newer',
  ]);
});

test('every command that the release sent crosses the pipe as it did, and a newer field does not', () => {
  const commands = globSync('test/fixtures/released/evidence/**/history.jsonl')
    .flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'))
    .flatMap((line) => JSON.parse(line).command ?? []);
  expect(new Set(commands.map(({ command }) => command)).size).toBeGreaterThan(15);
  for (const command of commands.filter((each) => 'handle' in each))
    expect(inProtocol1({ ...command, newer: null })).toEqual(command);
});
