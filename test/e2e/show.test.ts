import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { flawedSubject, testlab } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

const RELEASED = resolve('test/fixtures/released/evidence');
const LOST = 'cells/model/0002-send-lost';

function copyOfRuns() {
  const cwd = scratch();
  cpSync(join(RELEASED, 'runs'), join(cwd, 'out/runs'), { recursive: true });
  return cwd;
}

test('three causes among five failures are three blocks, each of which names its cause', async () => {
  const scenario = (key) =>
    `{ schema: 2, title: Sends ${key}, topics: { t: {} }, steps: [producer.open: { as: p }, producer.send: { on: p, as: after, topic: t, key: ${key}, within: 8s }] }`;
  const keys = { a: 'lose', b: 'hang', c: 'lose', d: 'crash', e: 'lose' };
  const files = Object.fromEntries(Object.entries(keys).map(([name, key]) => [`mine/${name}.yaml`, scenario(key)]));
  const cwd = scratch({ ...files, 'testlab.yaml': flawedSubject('by-key') });
  const { stdout, exitCode } = await testlab(['run', './mine', '--driver', 'model'], { cwd });
  const [heading, lost, hung, crashed] = stdout.trim().split('\n\n');
  expect([exitCode, heading], stdout).toEqual([1, 'New failures (5 runs)']);
  expect(lost).toMatch(
    /^✗ a .*\n {2}PROD-003 .*\n {4}send "after" +the client said[\s\S]*2 more failed in the same way:\n {4}c\n {4}e\n/,
  );
  expect(hung).toMatch(
    /^✗ b .*\n {2}CLIENT-101 [\s\S]*has a stack trace: \S+stderr.txt\n +│ Error: the sender has died\n/,
  );
  expect(crashed).toMatch(/^✗ d .*\n {2}CLIENT-102 [\s\S]*│ SyntaxError: [\s\S]*The adapter's stderr: \S+stderr.txt\n/);

  const [, ...command] = /Timeline: npx (.*)/.exec(hung)[1].split(' ');
  expect((await testlab(command, { cwd })).stdout).toMatch(
    /^Step 2 {2}producer.send \{ on: p, as: after, topic: t, key: hang, within: 8s \}\n[\s\S]*^✗ .*send "after" has not settled after \d+ ms {3}✗ CLIENT-101$/m,
  );
  expect((await testlab(['show'], { cwd })).stdout).toContain(stdout.trim());
});

test('a scenario is shown as its steps, by its ID or its file', async () => {
  const { stdout, exitCode } = await testlab(['show', 'producer/round-trip']);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/^producer\/round-trip {3}\w.*\n[\s\S]*^ {2}1 +producer.open \{ as: p/m),
  ]);
  expect((await testlab(['show', 'scenarios/producer/round-trip.yaml'])).stdout).toBe(stdout);
});

test.each([
  [`runs/${LOST}`, /^✗ .*send "a" is acknowledged {3}✗ PROD-003 \(known\)$[\s\S]*Status: failed, as a known failure/m],
  [`runs/${LOST}/history.jsonl`, /^✗ send.lost /],
  [
    'faults/cells/native-4.3.1-3b-plaintext/0001-failover-producer-leader-kill',
    /^~ .*broker 2 is stopped\n~ .*broker 3 has taken the role over$/m,
  ],
  [
    'faults/cells/native-4.3.1-1b-sasl-plain/0001-policy-topic-write-plain',
    /^! .*code 29 \(TOPIC_AUTHORIZATION_FAILED\)/m,
  ],
  [
    'aggregate',
    /^Known failures[\s\S]*for its timeline:\n✗ \S+0002-send-lost PROD-003 \(known\)\n✓ \S+0001-send-kept$/,
  ],
  ['runs/cells/model', /for its timeline:/],
])('released evidence is shown: %s', async (path, expected) => {
  const { stdout, exitCode } = await testlab(['show', path], { cwd: RELEASED });
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(expected)]);
});

test('damaged evidence gets no verdict, and is shown as far as it can be read', async () => {
  const cwd = copyOfRuns();
  const run = join('out/runs', LOST);
  const history = join(cwd, run, 'history.jsonl');
  writeFileSync(history, readFileSync(history, 'utf8').replace(/^\{"seq":11,.*/m, '{'));
  rmSync(join(cwd, run, 'subject.json'));
  const shown = await testlab(['show', run], { cwd });
  expect([shown.exitCode, shown.stdout, shown.stderr]).toEqual([
    3,
    expect.stringMatching(/^This run is not intact[\s\S]*send "a" is accepted\n[\s\S]*history.jsonl:11 can't be read/),
    expect.stringMatching(/history.jsonl was altered\n {2}subject.json is missing/),
  ]);
  expect(shown.stdout).not.toContain('Status');
  const bundle = await testlab(['show', 'out'], { cwd });
  expect([bundle.exitCode, bundle.stderr]).toEqual([
    3,
    expect.stringMatching(/is not intact[\s\S]*each of its runs:\n.*0001-send-kept/),
  ]);
});

test.each([
  ['out/typo', /out\/typo does not exist, and is no bundled scenario. `testlab show` alone/],
  ['producer/round-trp', /Did you mean "producer\/round-trip"/],
  ['out', /unfinished. Name it, such as out\/runs.partial$/],
])('show %s is wrong usage', async (target, message) => {
  const cwd = copyOfRuns();
  renameSync(join(cwd, 'out/runs'), join(cwd, 'out/runs.partial'));
  const { exitCode, stderr } = await testlab(['show', target], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});
