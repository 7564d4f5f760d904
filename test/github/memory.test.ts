import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { loadQualification } from '../../src/catalog/qualifications.ts';
import { Capability } from '../../src/formats/capabilities.ts';
import { readMemory, writeMemory } from '../../src/github/memory.ts';
import { writeComment } from '../../src/report/comment.ts';
import { extentOf, listDrops } from '../../src/report/drops.ts';
import { describeOutdated } from '../../src/report/standing.ts';

const NOTHING = { capabilities: [], groups: [] };

test('a comment remembers all that the largest bundled qualification runs', () => {
  const cells = loadQualification('release').cells.map((cell) => ({
    ...cell,
    scenarios: cell.scenarios.map(({ id }) => id),
  }));
  const extent = extentOf({ subject: { capabilities: Capability.options }, cells });
  const memory = { run: 7, failed: ['a', 'b'], failedInRun: 1, extent };
  expect(readMemory(writeMemory(memory))).toEqual(memory);
});

test("the first release's memory is read, and a damaged one is forgotten", () => {
  const released = Buffer.from('{"run":7,"failed":["a"]}').toString('base64');
  expect(readMemory(`${released} -->\n### Testlab`)).toEqual({
    run: 7,
    failed: ['a'],
    failedInRun: 0,
    extent: NOTHING,
  });
  expect(readMemory('AAAA AAAA -->')).toEqual({ run: 0, failed: [], failedInRun: 0, extent: NOTHING });
});

test('a memory that is too large keeps its first part, and leaves the comment its room', () => {
  const names = Array.from({ length: 2000 }, (_, index) => createHash('sha256').update(String(index)).digest('hex'));
  const groups = names.map((name) => ({ environment: name, gating: true, scenarios: [name] }));
  const text = writeMemory({ run: 7, failed: names, failedInRun: 0, extent: { capabilities: ['tls'], groups } });
  const { failed, extent } = readMemory(text);
  expect([failed[0], extent.capabilities, extent.groups[0]]).toEqual([names[0], ['tls'], groups[0]]);
  expect(text.length).toBeLessThan(22_000);
});

test('a scenario that passes where it still runs is not fixed if another environment has lost it', () => {
  const cell = (security, scenarios, unsupported = []) => ({
    id: security,
    environment: { driver: 'native', kafka: '4.3.1', brokers: 1, security },
    gating: true,
    scenarios,
    unsupported,
    not_applicable: [],
  });
  const entry = { scenario: ['send'], contract: ['PROD-003'], alternatives: [] };
  const planOf = (capabilities, cells) => ({
    qualification: 'q',
    subject: { id: 'mine', package: null, capabilities, known_failures: [entry] },
    cells,
  });
  const before = planOf(['tls'], [cell('plaintext', ['send']), cell('tls', ['send']), cell('sasl-plain', ['send'])]);
  const plan = planOf([], [cell('plaintext', ['send']), cell('tls', [], [{ scenario: 'send', reason: 'needs tls' }])]);
  const verdict = {
    cells: [{ ...plan.cells[0], status: 'passed', runs: [{ scenario: 'send', status: 'passed', violations: [] }] }],
    outdated_known_failures: [describeOutdated(entry)],
    superseded: [],
  };
  const drops = listDrops(extentOf(before), plan);
  const comment = writeComment({ result: { plan, verdict }, failedBefore: ['send'], drops, jobs: [], footer: '' });
  expect(drops.map(({ text }) => text)).toEqual([
    'The capability tls was dropped',
    'No cell runs on Kafka 4.3.1, sasl-plain any more',
    'send is now unsupported: it needs tls (on Kafka 4.3.1, tls)',
  ]);
  expect(comment).toMatch(/No longer run \(4\)[\s\S]*PROD-003 in send no longer fails/);
  expect(comment).not.toContain('Fixed');
});

test('a cell that had settings of its own is missed, though another runs in the same environment', () => {
  const environment = { driver: 'native', kafka: '4.3.1', brokers: 1, security: 'plaintext' };
  const cell = (env) => ({ environment, env, gating: true, scenarios: ['send'], unsupported: [], not_applicable: [] });
  const planOf = (...cells) => ({ subject: { capabilities: [] }, cells });
  const drops = listDrops(extentOf(planOf(cell(), cell({ BACKEND: 'rust' }))), planOf(cell()));
  expect(drops.map(({ text }) => text)).toEqual(['No cell runs on Kafka 4.3.1 with BACKEND=rust any more']);
});
