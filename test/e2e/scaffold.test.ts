import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { contractsOf, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith } from '../support/tools.ts';

/** Puts code in place of each refusal, in turn, as an author would. */
function fillIn(file, ...bodies) {
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(/(throw new|raise|return) .*Refusal\w*\(.*not written yet.*/g, () =>
      bodies.shift(),
    ),
  );
}

test('a scaffold for an npm package says what is left to write, and passes the check once that is written', async () => {
  const cwd = scratch({
    'package.json': JSON.stringify({ name: 'tiny-client', version: '1.0.0', type: 'module', files: ['index.js'] }),
    'index.js': `export { default } from '${pathToFileURL(resolve('node_modules/kafkajs/index.js'))}';`,
  });
  expect((await testlab(['init', '--adapter'], { cwd })).stdout).toContain('fill in each TODO in testlab/adapter.mjs');
  const unfilled = await testlab(['run', 'producer/round-trip', '--driver', 'model'], { cwd });
  expect(unfilled.stdout).toContain('openProducer is not written yet');

  fillIn(
    join(cwd, 'testlab/adapter.mjs'),
    `const { default: client } = await import('tiny-client');
     const producer = new client.Kafka({ brokers: bootstrap, connectionTimeout: 30000 }).producer();
     return producer.connect().then(() => producer);`,
    `const messages = [{ partition: partition ?? undefined, key, value, headers: Object.fromEntries(headers.map((h) => [h.key, h.value])) }];
     return producer.send({ topic, messages }).then(([{ partition, baseOffset }]) => ({ partition, offset: baseOffset }));`,
    'await producer.disconnect();',
  );
  const { json, stderr } = await testlabJson(['check'], { cwd });
  expect([json.status, json.subject.package.source], stderr).toEqual(['passed', 'candidate']);
});

describeWith(['python3'], 'the Python scaffold', () => {
  test('speaks the protocol, and passes on what its client says', async () => {
    const cwd = scratch({ 'pyproject.toml': '[project]\nname = "tiny-client"\nversion = "1.0.0"\n' });
    await testlab(['init', '--adapter'], { cwd });
    // Without its package, it runs where it is. This client acknowledges what it never sends.
    const manifest = readFileSync(join(cwd, 'testlab.yaml'), 'utf8');
    writeFileSync(
      join(cwd, 'testlab.yaml'),
      `pass_env: [PATH, HOME]\n${manifest.replace(/^package:[\s\S]*^candidate:.*\n/m, '')}`,
    );
    fillIn(join(cwd, 'testlab/adapter.py'), 'pass', 'send.acknowledge(0, 0)', 'pass');
    const { json } = await testlabJson(['check'], { cwd });
    expect(json.checks.filter(({ problem }) => problem)).toEqual([]);
    expect(json.runs.map((run) => contractsOf(run)[0])).toEqual(Array(5).fill('PROD-003'));
  });
});

describeWith(['go', 'git'], 'the Go scaffold', () => {
  test('is built with the kit and the checkout, and passes on what its client says', async () => {
    const cwd = scratch({ 'go.mod': 'module example.test/client\n\ngo 1.22\n', 'client.go': 'package client\n' });
    await testlab(['init', '--adapter'], { cwd });
    const bodies = ['return &producer{}, nil', 'send.Admit(nil); send.Acknowledge(0, 0)', 'return nil'];
    fillIn(join(cwd, 'testlab/adapter.go'), ...bodies);
    const { json, stderr } = await testlabJson(['check'], { cwd });
    expect(
      json?.checks.filter(({ problem }) => problem),
      stderr,
    ).toEqual([]);
    expect(json.runs.map((run) => contractsOf(run)[0])).toEqual(Array(5).fill('PROD-003'));
  });
});

test('for another ecosystem it names the adapter to start from, and writes nothing', async () => {
  const cwd = scratch({ 'Cargo.toml': '[package]\nname = "client"\nversion = "1.0.0"\n' });
  const { exitCode, stderr } = await testlab(['init', '--adapter'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('adapters/kafkars')]);
  expect(() => readFileSync(join(cwd, 'testlab.yaml'))).toThrow(/ENOENT/);
});
