import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Cluster } from '../../../src/environment/cluster.ts';
import { commitOffsets, createTopics, deleteRecordsBefore } from '../../../src/environment/provision.ts';
import { startCluster } from '../../../src/environment/start.ts';
import { addonEntry } from '../../../src/environment/witness/librdkafka/addon.ts';
import { queryState } from '../../../src/environment/witness/state.ts';
import { Writer } from '../../../src/environment/writer.ts';
import { Recorder } from '../../../src/evidence/recorder.ts';
import { Observer } from '../../../src/harness/observer.ts';
import { cached } from '../../../src/system/cache.ts';
import { packageRoot } from '../../../src/system/paths.ts';
import { environment, task } from '../../support/clusters.ts';
import { COMPRESSIONS, readLog } from '../../support/log.ts';
import { scratch } from '../../support/scratch.ts';
import { setVariables } from '../../support/stand-ins.ts';
import { describeWith } from '../../support/tools.ts';
import { expectPassed, fileOf, linesOf, manifest, resultOf, run } from './runs.ts';

const { signal } = task;
const WITNESS = ['--witness', 'librdkafka'];
const record = { key: null, value: Buffer.from('v'), headers: [] };

describeWith(['java', 'mvn', 'c++'], 'a cluster that the test runs', () => {
  let cluster: Cluster;
  let writer: Writer;
  beforeAll(async () => {
    cluster = await startCluster(environment(), task, { witnesses: ['librdkafka'] });
    writer = new Writer(cluster.kafka, '');
  });
  afterAll(() => cluster?.stop());

  const runThere = (args, options) =>
    run([...args, '--driver', 'external', '--bootstrap', cluster.connection.bootstrap.join()], options);
  const create = (topic) => createTopics(cluster.kafka, [{ topic, partitions: 1, settings: {} }], signal);
  const write = (topic, more) =>
    writer.write({ topic, partition: 0, codec: 'none', records: [record], ...more }, signal);

  test('a run says that it does not know what the brokers run on', async () => {
    const result = await runThere(['producer/round-trip']);
    expectPassed(result);
    expect(JSON.parse(fileOf(result.runs[0], 'manifest.json')).cluster).toBeNull();
    expect(fileOf(result.runs[0], 'summary.md')).toContain("doesn't know their software, JDK or settings");
  });

  test('smoke passes through `external` with both witnesses, and leaves the cluster as it was', async () => {
    // The names that the scenarios use, without a prefix.
    const place = { topic: 't', partition: 0 };
    await create('t');
    await write('t');
    await commitOffsets(cluster.kafka, 'group', [{ ...place, offset: '1' }], signal);
    const look = async () => [
      (await queryState(cluster.kafka, { kind: 'topics', prefix: '' }, signal)).topics,
      (await queryState(cluster.kafka, { kind: 'groups', prefix: '' }, signal)).groups,
      await queryState(cluster.kafka, { kind: 'committed', group: 'group', ...place }, signal),
      await readLog(cluster.kafka, 't'),
    ];
    const before = await look();
    expectPassed(await runThere(WITNESS));
    expect(await look()).toEqual(before);
  });

  test('two processes fill a cold cache once between them', async () => {
    const options = { env: { TESTLAB_CACHE: scratch() } };
    const results = await Promise.all([1, 2].map(() => runThere(['producer/round-trip'], options)));
    results.forEach(expectPassed);
    const fills = results.flatMap(({ stderr }) => stderr.match(/(?<=^Preparing )\w+-kafkajs/gm) ?? []);
    expect(fills.sort()).toEqual(['client-kafkajs', 'package-kafkajs', 'subject-kafkajs']);
  });

  test('the witnesses agree on an awkward log, also when Testlab is a bundle', async () => {
    mkdirSync(join(packageRoot, 'node_modules/.cache'), { recursive: true });
    const home = mkdtempSync(join(packageRoot, 'node_modules/.cache/bundle-'));
    onTestFinished(() => rmSync(home, { recursive: true }));
    const bundle = join(home, 'testlab.mjs');
    const banner = { js: "const require = (await import('node:module')).createRequire(import.meta.url);" };
    await build({
      entryPoints: ['src/cli/main.ts'],
      outfile: bundle,
      bundle: true,
      platform: 'node',
      format: 'esm',
      banner,
    });

    const writes = (as, fields) => ({ 'broker.write': { as, topic: 't', ...fields } });
    const headers = ['', '__proto__', '7', 'é', 'a\0b', 'a', 'a'].map((key, index) => ({
      key,
      value: ['', 'v', null][index % 3],
    }));
    const scenario = manifest('awkward', {
      title: 'An awkward log',
      topics: {
        t: { partitions: 3, settings: { 'message.timestamp.after.max.ms': '9223372036854775807' } },
        again: {},
      },
      steps: [
        ...COMPRESSIONS.filter((codec) => codec !== 'none')
          .map((codec) => ({
            'broker.configure_topic': { topic: 't', settings: { 'compression.type': codec.replace('-raw', '') } },
          }))
          .flatMap((step, index) => [step, writes(`packed${index}-`, { count: 3, value: { size: '70KiB' } })]),
        writes('odd', { key: '', value: null, headers, timestamp: '9007199254740993' }),
        { 'broker.delete_records': { topic: 't', partition: 0, offset: 1 } },
        writes('aborted', { partition: 1, transaction: 'a' }),
        writes('committed', { partition: 1, transaction: 'c' }),
        { 'broker.end': { transaction: 'a', outcome: 'abort' } },
        { 'broker.end': { transaction: 'c', outcome: 'commit' } },
        writes('open', { transaction: 'o' }),
        writes('behind'),
        writes('first', { topic: 'again' }),
        { 'broker.delete_topic': { topic: 'again' } },
        { 'broker.create_topic': { topic: 'again', partitions: 2 } },
        writes('second', { topic: 'again' }),
        { 'broker.commit': { offsets: { topic: 't', partition: 1, offset: 2 } } },
      ],
    });
    const result = await runThere([scenario, ...WITNESS], { through: [process.execPath, bundle] });
    expectPassed(result);
    const [passed] = result.runs;
    const second = (file) => linesOf(passed, file).filter(({ witness }) => witness === 'librdkafka');
    const visibilityOf = (name) => second('broker-observations.jsonl').find(({ value }) => value === name).visibility;
    expect(['aborted', 'committed', 'open', 'behind'].map(visibilityOf)).toEqual([
      'aborted',
      'committed',
      'undecided',
      'undecided',
    ]);
    expect(second('broker-state-observations.jsonl').at(-1).fact).toMatchObject({ kind: 'committed', offset: '2' });
    expect(second('history.jsonl')).toMatchObject(
      Array(3).fill({ moved: [], unseen: expect.arrayContaining(['transaction markers']) }),
    );
    expect(JSON.parse(fileOf(passed, 'manifest.json')).witnesses).toEqual(['wire', 'librdkafka']);
    expect((await resultOf(['verify', result.evidence])).status).toBe('passed');
  });

  test('a witness that misreads makes the run invalid, and so does one that dies', async () => {
    const genuine = await cached(addonEntry(), task);
    setVariables({ TESTLAB_CACHE: scratch() });
    const sabotage = `
      const { prototype } = module.exports.KafkaConsumer;
      const { consume } = prototype;
      prototype.consume = function (count, done) {
        consume.call(this, count, (error, messages) => {
          for (const { value } of messages ?? []) String(value) === 'dies' ? process.abort() : value.reverse();
          done(error, messages);
        });
      };`;
    const fill = async (directory) => {
      cpSync(genuine, directory, { recursive: true });
      appendFileSync(join(directory, 'node_modules/node-rdkafka/lib/index.js'), sabotage);
    };
    await cached({ ...addonEntry(), fill }, task);
    const scenarios = ['dies', 'misread'].map((as) =>
      manifest(as, { title: as, topics: { t: {} }, steps: [{ 'broker.write': { as, topic: 't' } }] }),
    );
    const { runs, exitCode } = await runThere([...scenarios, ...WITNESS, '--isolate']);
    expect([exitCode, ...runs.map(({ status }) => status)]).toEqual([3, 'invalid', 'invalid']);
    const [died, misread] = runs.map(({ violations }) => violations);
    expect(died[0]).toMatchObject({
      contract: 'HARNESS-001',
      citations: [{ text: expect.stringContaining('witness ended (SIGABRT)') }],
    });
    const texts = [/^wire read: .*"misread"/, /^librdkafka read: .*"daersim"/];
    expect(misread).toMatchObject([
      { contract: 'WITNESS-101', citations: texts.map((text) => ({ text: expect.stringMatching(text) })) },
    ]);
    expect((await resultOf(['verify', runs[1].evidence])).runs[0].violations).toEqual(misread);
  });

  test('what changes between the two reads is put on record, and nothing else is', async () => {
    await create('moving');
    await write('moving', { records: [record, record] });
    await write('moving', { transaction: 'late' });
    const ask = async (...question) => {
      await deleteRecordsBefore(cluster.kafka, { topic: 'moving', partition: 0, offset: '1' }, signal);
      await writer.end('late', 'commit', signal);
      return cluster.librdkafka.ask(...question);
    };
    const evidence = scratch();
    const recorder = new Recorder(evidence, [], () => {});
    await new Observer({ ...cluster, librdkafka: { ask } }, recorder, '').read(['moving'], signal);
    recorder.close();
    expect(linesOf({ evidence }, 'history.jsonl')).toMatchObject([
      { moved: [{ read: 1, watermarks: true, offsets: ['0', '2'] }] },
    ]);
  });
});
