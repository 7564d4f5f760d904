import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { conclusionAsKept, readSealed } from '../../src/evidence/versions.ts';
import { Subject } from '../../src/formats/subject.ts';
import { verifyEvidence } from '../../src/qualification/verify.ts';
import { scratch } from '../support/scratch.ts';
import { readJsonAt, refusalOf, reseal, rewrite } from './forge.ts';

const RELEASED = 'test/fixtures/released/evidence';
const FAILED = 'cells/model/0002-send-lost';

function copyOf(name) {
  const directory = join(scratch(), name);
  cpSync(join(RELEASED, name), directory, { recursive: true });
  return directory;
}

describe.each(['runs', 'faults', 'qualification', 'shard', 'aggregate', 'soak'])('the released %s', (name) => {
  test('is intact, keeps all of its verdict, and is judged the same today', async () => {
    const { schema: _, ...sealed } = readJsonAt(RELEASED, name, 'verdict.json');
    const { verdict, rejudged } = await verifyEvidence(join(RELEASED, name));
    expect(verdict).toMatchObject(sealed);
    expect(rejudged).toMatchObject({
      status: sealed.status,
      gate: sealed.gate,
      release_eligible: sealed.release_eligible,
    });
  });
});

test("today's verdict on released evidence has what that did not record", async () => {
  const { verdict, rejudged } = await verifyEvidence(join(RELEASED, 'aggregate'));
  const rulesOf = ({ cells }) => cells[0].runs.flatMap(({ violations }) => violations.map(({ rule }) => rule));
  expect([rulesOf(verdict), rulesOf(rejudged)]).toEqual([[null], ['lost']]);
  expect(rejudged.superseded).toEqual([{ cell: 'main', attempt: 1, status: 'invalid', failed: 0, unexcused: 0 }]);
});

test.each([
  ['scenario', `${FAILED}/scenario.json`, { deadline: 1 }, 'it is of another scenario'],
  ['subject', `${FAILED}/subject.json`, { id: 'other' }, 'it is of another subject'],
  ['plan', 'plan.json', { pins: { a: 'b' } }, "doesn't match its own digest"],
  ['gate', 'verdict.json', { gate: 'fail' }, "is not what its runs' verdicts give"],
  ['eligibility', 'verdict.json', { release_eligible: true }, "is not what its runs' verdicts give"],
  ['version', 'plan.json', { schema: 3 }, 'is of version 3 of the evidence, which needs a later Testlab'],
])(
  'released evidence whose %s was changed is refused, though it is sealed anew',
  async (_part, file, change, problem) => {
    const directory = copyOf('runs');
    rewrite(directory, file, change);
    await reseal(join(directory, FAILED), directory);
    expect(await refusalOf(verifyEvidence(directory))).toContain(problem);
  },
);

test('a released run does not say what its brokers ran on', async () => {
  const { manifest } = await verifyEvidence(join(RELEASED, 'runs', FAILED));
  expect(manifest.cluster).toBeNull();
});

describe('a subject of version 1', () => {
  const stored = readJsonAt(RELEASED, 'runs', FAILED, 'subject.json');
  const readWith = (known_failures) =>
    readSealed(scratch({ 'subject.json': JSON.stringify({ ...stored, known_failures }) }), 'subject.json', Subject);

  test('inherited none of its known failures', async () => {
    const { value } = await readWith([
      { scenario: ['one'], contract: ['PROD-003'], reason: 'Lost.', intermittent: false },
    ]);
    expect(value.known_failures).toMatchObject([{ reason: 'Lost.', inherited: false }]);
  });

  test.each([
    [null, 'has no value'],
    ['lost', 'expected object, not "lost"'],
  ])('is refused for what it holds, if a known failure is %j', async (entry, problem) => {
    expect(await refusalOf(readWith([entry]))).toBe(
      `InvalidError: subject.json can't be read: known_failures.0: ${problem}`,
    );
  });
});

describe("a bundle's verdict as it was kept", () => {
  const cell = (driver, gating = true) => ({ gating, environment: { driver } });
  const PASSED = { status: 'passed', gate: 'pass', cells: [] };
  const inVersion1 = ({ kind = 'qualification', cells = [cell('native')], ...fields }) =>
    conclusionAsKept(1, { kind }, { cells }, () => ({ ...PASSED, ...fields }));

  test.each([
    ['on Kafka, by either driver', { cells: [cell('native'), cell('compose')] }],
    ['with the model broker in a cell that does not gate', { cells: [cell('native'), cell('model', false)] }],
  ])('in version 1, a qualification that passed %s was eligible', (_name, bundle) => {
    expect(inVersion1(bundle)).toMatchObject({ release_eligible: true, not_eligible: [] });
  });

  test.each([
    ['a shard', { kind: 'shard' }],
    ['a qualification with the model broker in a cell that gates', { cells: [cell('native'), cell('model')] }],
    ['a qualification whose failures were all known', { status: 'failed' }],
    ['a qualification whose gate failed', { gate: 'fail' }],
  ])('in version 1, %s was not eligible', (_name, bundle) => {
    expect(inVersion1(bundle)).toMatchObject({
      release_eligible: false,
      not_eligible: ['Version 1 of the evidence does not say why.'],
    });
  });

  test('only since version 2 does a superseded shard count', () => {
    const conclude = (withSuperseded) => ({ ...PASSED, gate: withSuperseded ? 'fail' : 'pass' });
    const gateIn = (version) => conclusionAsKept(version, { kind: 'qualification' }, { cells: [] }, conclude).gate;
    expect([1, 2].map(gateIn)).toEqual(['pass', 'fail']);
  });
});

test('the fixtures name no path of the machine that sealed them', () => {
  for (const file of globSync(`${RELEASED}/**`))
    expect(readFileSync(file, 'latin1')).not.toMatch(/\/(home|root|tmp|work)\//);
});
