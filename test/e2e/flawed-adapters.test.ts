import { cpSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { BIN, contractsOf, flawedSubject, isAlive, readLines, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

const scenario = ({ within = '30s', deadline = '2m' } = {}) => `
schema: 1
title: One send
deadline: ${deadline}
topics: { t: {} }
steps:
  - producer.open: { as: p, within: ${within} }
  - producer.send: { on: p, as: s, topic: t, key: k, within: ${within} }
    expect: { may_fail: any }
`;

async function run(flaw, { subject, text, ...timing } = {}) {
  const cwd = scratch({
    'one.yaml': text ?? scenario(timing),
    'testlab.yaml': flawedSubject(flaw, { pass_env: ['PIDS'], ...subject }),
  });
  // Far less than a flood would take if it were kept.
  const env = { PIDS: join(cwd, 'pids'), NODE_OPTIONS: '--max-old-space-size=256', GITHUB_TOKEN: 'must-not-leak' };
  const { json, exitCode, stderr } = await testlabJson(['run', 'one.yaml', '--driver', 'model'], { cwd, env });
  expect(json?.runs, stderr).toHaveLength(1);
  const [only] = json.runs;
  const verified = await testlab(['verify', json.evidence]);
  expect([verified.exitCode, verified.stderr]).toEqual([exitCode, expect.stringContaining('The evidence is intact')]);
  const said = only.violations.flatMap(({ citations }) => citations.map(({ text }) => text)).join('\n');
  return { ...only, exitCode, said, pids: readLines(env.PIDS) };
}

test('an honest adapter passes, in an environment that holds only what its manifest names', async () => {
  const { status, exitCode, evidence } = await run('prints-environment', { subject: { env: { DECLARED: 'yes' } } });
  expect([status, exitCode]).toEqual(['passed', 0]);
  const [environment] = readLines(join(evidence, 'adapter.stderr.txt'));
  expect(
    Object.keys(JSON.parse(environment))
      .filter((name) => !name.startsWith('__CF'))
      .sort(),
  ).toEqual(['DECLARED', 'PIDS']);
});

describe('a client at fault has failed', () => {
  test("a crash amid the environment's writes isn't blamed for their records too", async () => {
    const writers = [...'abcdef'].map((name) => `${name}: [broker.write: { as: ${name}, topic: t, repeat: 400 }]`);
    const sender =
      'sender: [broker.write: { as: lead, topic: t, repeat: 5 }, producer.send: { on: p, as: s, topic: t }]';
    const steps = [
      'producer.open: { as: p }',
      `actors.start: { as: all, actors: { ${[...writers, sender, 'opener: [producer.open: { as: q }]'].join(', ')} } }`,
      'actors.join: { actors: all }',
    ];
    const result = await run('crashes', { text: `{ schema: 1, title: x, topics: { t: {} }, steps: [${steps}] }` });
    expect([result.status, contractsOf(result)], result.said).toEqual(['failed', ['CLIENT-102']]);
  });

  test("a crash amid the environment's deletions isn't blamed for the records of those topics too", async () => {
    const shares = [...'abcdef'].map((actor) => [...'01234567'].map((number) => actor + number));
    const topics = shares.flat();
    const actors = [
      ...shares.map((own) => `${own[0]}: [${own.map((topic) => `broker.delete_topic: { topic: ${topic} }`)}]`),
      'sender: [broker.write: { as: lead, topic: t, repeat: 5 }, producer.send: { on: p, as: s, topic: t, key: k }]',
      'opener: [producer.open: { as: q }]',
    ];
    const steps = [
      'producer.open: { as: p }',
      ...topics.map((topic) => `producer.send: { on: p, as: to-${topic}, topic: ${topic} }`),
      `actors.start: { as: all, actors: { ${actors.join(', ')} } }`,
      'actors.join: { actors: all }',
    ];
    const declared = ['t', ...topics].map((topic) => `${topic}: {}`).join(', ');
    const text = `{ schema: 1, title: x, topics: { ${declared} }, steps: [${steps}] }`;
    const result = await run('crashes-keyed', { text });
    expect([result.status, contractsOf(result)], result.said).toEqual(['failed', ['CLIENT-102']]);
  });

  test.skipIf(process.platform !== 'linux')('a spin is shown by its CPU time', async () => {
    const result = await run('spins', { within: '15s' });
    expect([result.status, contractsOf(result)], result.said).toEqual(['failed', ['CLIENT-103', 'CLIENT-101']]);
    expect(result.said).toMatch(/used \d+ ms of CPU time in \d+ ms, and answered nothing/);
  });

  test.each([
    ['false-acknowledgement', 'PROD-003'],
    ['false-not-sent', 'PROD-004'],
    ['wrong-offset', 'PROD-010'],
    ['two-terminals', 'PROD-002'],
    ['changed-bytes', 'PROD-006'],
    ['hangs', 'CLIENT-101'],
    ['crashes', 'CLIENT-102'],
    ['segfaults', 'CLIENT-102'],
  ])('%s: %s', async (flaw, contract) => {
    // With this bound it takes a stall of two seconds, as with the default, to excuse a hang.
    const result = await run(flaw, { within: '8s' });
    expect([result.status, contractsOf(result), result.exitCode], result.said).toEqual(['failed', [contract], 1]);
  });
});

describe('an adapter at fault makes the run invalid, and is told what to fix', () => {
  test.each([
    [
      'missing',
      'HARNESS-001',
      /`no-such-adapter` was not found. Fix `command`/,
      { subject: { command: ['no-such-adapter'] } },
    ],
    ['exits', 'HARNESS-001', /ended \(status 7\) before it answered `hello`/],
    ['exits-quietly', 'HARNESS-001', /ended \(status 0\) before it was told to finish/],
    ['silent', 'HARNESS-001', /did not answer `hello`. It must read commands from stdin/, { deadline: '5s' }],
    ['deaf', 'HARNESS-001', /did not answer a ping|stalled|slow/, { within: '1s' }],
    ['blocks', 'HARNESS-001', /did not answer a ping|stalled|slow/, { within: '8s' }],
    ['not-json', 'PROTO-001', /"Starting up\.\.\." to stdout, which is not JSON.*log to stderr/],
    ['malformed', 'PROTO-001', /unknown key "reslt": did you mean "result"/],
    ['floods-stdout', 'PROTO-001', /flooded stdout: a line is limited to 64 MiB/],
    ['floods-events', 'PROTO-001', /flooded stdout with far more events/],
    ['floods-stderr', 'PROTO-001', /flooded stderr/],
    ['answers-twice', 'PROTO-001', /answered already: answer each command once/],
    ['other-version', 'PROTO-001', /speaks protocol 2, and its manifest declares 1/],
    ['other-capabilities', 'CAP-001', /does not offer producer, which its manifest declares/],
  ])('%s', async (flaw, contract, message, options = {}) => {
    const result = await run(flaw, options);
    expect([result.status, contractsOf(result), result.exitCode], result.said).toEqual(['invalid', [contract], 3]);
    expect(result.said).toMatch(message);
    expect(statSync(join(result.evidence, 'adapter.stderr.txt'), { throwIfNoEntry: false })?.size ?? 0).toBeLessThan(
      300_000,
    );
  });

  test.each(['leaves-child', 'leaves-daemon'])('%s, which is killed', async (flaw) => {
    const { status, said, pids } = await run(flaw);
    expect([status, said]).toEqual(['invalid', expect.stringContaining('left processes behind')]);
    expect(pids).toHaveLength(2);
    for (const pid of pids) expect(await isAlive(pid)).toBe(false);
  });

  test('the deadline ends a run, and its adapter', async () => {
    const { status, said, pids, evidence } = await run('hangs', { deadline: '8s' });
    expect([status, said]).toEqual(['invalid', 'passed its deadline of 8000 ms']);
    expect(await isAlive(pids[0])).toBe(false);
    expect(readFileSync(join(evidence, 'broker-observations.jsonl'), 'utf8')).toContain('"range"');
  });
});

test("a failure with a user's own adapter is reproduced from a copy of its run alone", async () => {
  const adapter = `process.argv[2] = 'wrong-offset'; await import(${JSON.stringify(join(process.cwd(), 'test/fixtures/flawed-adapter.mjs'))});`;
  const cwd = scratch({
    'one.yaml': scenario(),
    'my adapter.mjs': adapter,
    'testlab.yaml': flawedSubject('mine', { command: ['node', 'my adapter.mjs'] }),
  });
  const { json } = await testlabJson(['run', 'one.yaml', '--driver', 'model'], { cwd });
  const elsewhere = scratch();
  cpSync(json.runs[0].evidence, join(elsewhere, 'copy é'), { recursive: true });
  rmSync(cwd, { recursive: true });
  const again = await execa('sh', ['copy é/reproduction.sh', '--json'], {
    cwd: elsewhere,
    env: { TESTLAB: BIN },
    reject: false,
  });
  expect(JSON.parse(again.stdout).runs.map(contractsOf)).toEqual([['PROD-010']]);
});
