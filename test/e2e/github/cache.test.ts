import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { loadPin } from '../../../src/catalog/pins.ts';
import { fetchKafka } from '../../../src/environment/drivers/installation.ts';
import { digestFiles, digestJson } from '../../../src/system/digest.ts';
import { cacheRoot } from '../../../src/system/paths.ts';
import { AS_ROOT } from '../../support/act.ts';
import { fakeRun, moodyCheckout } from '../../support/action.ts';
import { KAFKA, task } from '../../support/clusters.ts';
import { testlab } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { writeProgram } from '../../support/stand-ins.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';

const CACHED = { ACTIONS_CACHE_SERVICE_V2: 'true' };
const unitOf = ({ key }) => key.replace(/^testlab-|-[0-9a-f]{16}/g, '');

/** Starts a step with `directory` in place of this machine's cache, at the same path, as on a fresh runner. */
const withCache = (directory) => [
  ...['unshare', '--mount', ...AS_ROOT],
  ...['bash', '-c', 'mount --bind "$0" "$TESTLAB_CACHE" && exec "$@"', directory],
];

/** Edits the files of a saved cache. */
async function alter(cache, edit) {
  const directory = scratch({ archive: cache.bytes });
  const compression = cache.bytes[0] === 0x1f ? '--gzip' : '--zstd';
  await execa('tar', [compression, '-xf', 'archive'], { cwd: directory });
  await edit(join(directory, '.testlab-transfer'));
  await execa('tar', [compression, '-cf', 'archive', '.testlab-transfer'], { cwd: directory });
  cache.bytes = readFileSync(join(directory, 'archive'));
}

describeWith(['java', 'mvn', 'make', 'c++', 'tar', 'unshare', 'mount'], "GitHub's cache", () => {
  test.runIf(RUNS_SLOW_TESTS)(
    'keeps what an exploration has tried, so that the next run tries other cases',
    async () => {
      const cell = { driver: 'model', explore: { seed: 1, budget: '15s', workloads: 'produce' } };
      const workspace = moodyCheckout({ 'q.json': JSON.stringify({ schema: 2, cells: [cell] }) });
      const run = await fakeRun(workspace, { qualification: 'q.json', subject: 'kafkajs' });
      const logOf = async (GITHUB_RUN_ID) => (await run.step('cell', {}, { ...CACHED, GITHUB_RUN_ID })).log;
      const passedIn = (log) => (log.match(/(?<=✓ )explore\/\S+/g) ?? []).filter((id) => !id.endsWith('.learn'));
      const [first, second] = [await logOf('7'), await logOf('8')];
      expect([passedIn(first).length, passedIn(second).length]).not.toContain(0);
      // To shrink a failure, it tries simpler cases, whether or not they were tried before.
      const [beforeFailures] = second.split('✗ explore/');
      expect(passedIn(beforeFailures).filter((id) => passedIn(first).includes(id))).toEqual([]);
    },
  );

  test('gets a Kafka version that several jobs need from the plan job, once', async () => {
    await fetchKafka(loadPin(KAFKA), task);
    const cells = [KAFKA, KAFKA, '4.0'].map((kafka, index) => ({ id: `cell-${index}`, kafka }));
    const defaults = { pack: './testlab/pack.yaml' };
    const workspace = moodyCheckout({ 'q.json': JSON.stringify({ schema: 1, defaults, cells }) });
    const run = await fakeRun(workspace, { qualification: 'q.json' });
    // This runner has an empty cache, and a Maven and a Java that fail.
    const tools = scratch({ release: 'JAVA_VERSION="17"' });
    for (const name of ['mvn', 'java']) writeProgram(join(tools, 'bin', name), 'exit 1');
    const fresh = () => ({
      ...CACHED,
      TESTLAB_CACHE: scratch(),
      JAVA_HOME: tools,
      PATH: `${tools}/bin:${process.env.PATH}`,
    });
    const planAnew = (env) => {
      run.state.artifacts = [];
      return run.step('plan', {}, env);
    };

    const unable = await planAnew(fresh());
    expect([unable.exitCode, unable.log]).toEqual([0, expect.stringContaining('::warning::Each job will fetch Kafka')]);
    await planAnew(CACHED);
    const later = await planAnew(fresh());
    expect([later.exitCode, later.log]).toEqual([0, expect.not.stringContaining('::warning::')]);
    expect(run.state.caches.map(unitOf)).toEqual([`kafka-${KAFKA}-7-1-seed`]);

    const { log } = await run.step('cell', { cell: 'cell-0' }, fresh());
    expect(log.match(/Preparing kafka\S+/g), log).toEqual([`Preparing kafka-${KAFKA}-storage`]);
  });

  test.runIf(RUNS_SLOW_TESTS)(
    'gives a fresh runner Kafka, the witness and the client, and what was altered in it is not used',
    async () => {
      await testlab(['prepare', '--subject', 'kafkajs', '--kafka', '4.3', '--witness', 'librdkafka']);
      const workspace = moodyCheckout();
      const run = await fakeRun(workspace, { qualification: 'testlab/on-kafka.yaml', subject: 'kafkajs' });
      const first = await run.step('cell', {}, { ...CACHED, TESTLAB_CACHE: cacheRoot() });
      expect(first.outputs.gate, first.log).toBe('pass');
      const units = ['package-kafkajs-2.2.4', 'librdkafka-witness', 'kafka-4.3.1', 'client-kafkajs'];
      expect(run.state.caches.map(unitOf)).toEqual(units.map((unit) => `${unit}-7-1`));

      const second = await run.step('cell', {}, { ...CACHED, GITHUB_RUN_ID: '8' }, withCache(scratch()));
      expect(second.outputs.gate, second.log).toBe('pass');
      expect(second.log).not.toContain('Preparing');
      expect([run.state.caches.length, readdirSync(workspace).sort()]).toEqual([4, ['testlab', 'testlab.yaml']]);

      // The client is merely damaged. The jar is forged: its entry's own digest is made to fit.
      await alter(run.state.caches[3], (entries) =>
        appendFileSync(
          globSync('*/node_modules/kafkajs/index.js', { cwd: entries, absolute: true })[0],
          'process.exit(1)',
        ),
      );
      const model = { qualification: 'testlab/one-cell.yaml' };
      const third = await run.step('cell', model, { ...CACHED, GITHUB_RUN_ID: '9' }, withCache(scratch()));
      expect([third.outputs.gate, third.log]).toEqual(['pass', expect.stringContaining('Preparing client-kafkajs')]);
      expect(unitOf(run.state.caches[4])).toBe('client-kafkajs-9-1');

      await alter(run.state.caches[2], async (entries) => {
        const [jars, ...others] = readdirSync(entries).sort((a, b) => a.length - b.length);
        for (const other of others) rmSync(join(entries, other), { recursive: true });
        const files = globSync('*.jar', { cwd: join(entries, jars) });
        appendFileSync(join(entries, jars, files[0]), 'forged');
        writeFileSync(join(entries, jars, '.contents'), digestJson(await digestFiles(join(entries, jars), files)));
      });
      // This Maven fails at once, which shows that the jars were to be fetched again.
      const bin = scratch();
      writeFileSync(join(bin, 'mvn'), '#!/bin/sh\nexit 1', { mode: 0o755 });
      const env = { ...CACHED, GITHUB_RUN_ID: '10', PATH: `${bin}:${process.env.PATH}` };
      const { log } = await run.step('cell', {}, env, withCache(scratch()));
      expect(log).toMatch(
        /::warning::The restored kafka-4.3.1-\w+ doesn't have its pinned checksums[\s\S]*failed to fetch Kafka/,
      );
    },
  );
});
