import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa, execaSync } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { loadPin } from '../../../src/catalog/pins.ts';
import { StartupError } from '../../../src/environment/cluster.ts';
import { writeProject } from '../../../src/environment/drivers/compose.ts';
import { describeCluster, nodeName, portOf } from '../../../src/environment/drivers/description.ts';
import { reservePorts } from '../../../src/environment/drivers/ports.ts';
import { createSecurity } from '../../../src/environment/drivers/security.ts';
import { serverProperties } from '../../../src/environment/drivers/settings.ts';
import { missingFor, prepareEnvironment } from '../../../src/environment/start.ts';
import {
  clusterFor,
  environment,
  expectRestartable,
  failureOf,
  KAFKA,
  outcomes,
  task,
} from '../../support/clusters.ts';
import { scratch } from '../../support/scratch.ts';
import { standInForDocker } from '../../support/stand-ins.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';
import { expectPassed, fileOf, operationsOf, run } from './runs.ts';

const driver = 'compose';
const { image } = loadPin(KAFKA);
const hasPlugin = execaSync('docker', ['compose', 'version'], { reject: false }).exitCode === 0;
const [program, ...prefix] = hasPlugin ? ['docker', 'compose'] : ['docker-compose'];

describeWith([program], 'the real Docker Compose', () => {
  test('reads the project as three pinned services that publish only their outer ports, on loopback', async () => {
    const ports = await reservePorts();
    onTestFinished(ports.release);
    const cluster = describeCluster(KAFKA, 3, await createSecurity('sasl-plain-tls'), ports);
    const file = await writeProject(cluster, image, join(scratch(), 'a $dir: é'));
    const config = [...prefix, '--project-name', 'testlab', '--file', file, 'config', '--format', 'json'];
    const { stdout, stderr } = await execa(program, config);
    const { services, configs } = JSON.parse(stdout);

    expect(stderr).toBe('');
    expect(Object.keys(services)).toEqual(['broker-1', 'broker-2', 'broker-3']);
    for (const node of cluster.nodes) {
      const service = services[`broker-${node.id}`];
      const outer = ['CLIENT', 'DIRECT', 'EXPIRING'].map((listener) => portOf(node, listener));
      expect(service.image).toBe(image);
      expect(service.ports).toMatchObject(
        outer.map((port) => ({ host_ip: '127.0.0.1', published: `${port}`, target: port })),
      );
      expect(service.volumes).toBeUndefined();
      const { source } = service.configs.find(({ target }) => target === '/etc/testlab/server.properties');
      // `config` doubles each dollar sign, so that its output can be read again.
      const settings = configs[source].content.replaceAll('$$', '$');
      const placement = { dataDirectory: '/tmp/testlab-data', bindHost: '', hostOf: nodeName };
      expect(settings, 'a password has a dollar sign').toContain('$');
      expect(settings).toBe(serverProperties(cluster, node, placement));
      expect(settings).toContain(
        `advertised.listeners=CLIENT://127.0.0.1:${outer[0]},DIRECT://127.0.0.1:${outer[1]},` +
          `BROKER://broker-${node.id}:${portOf(node, 'BROKER')},EXPIRING://127.0.0.1:${outer[2]}\n`,
      );
      expect(settings).toContain(`${node.id}@broker-${node.id}:${portOf(node, 'CONTROLLER')}`);
    }
    for (const secret of cluster.security.secrets) expect(JSON.stringify(services)).not.toContain(secret);
    expect([readdirSync(dirname(file)), statSync(file).mode & 0o077]).toEqual([['compose.yaml'], 0]);
  });

  test('gives the brokers the keys that sign tokens', async () => {
    const ports = await reservePorts();
    onTestFinished(ports.release);
    const cluster = describeCluster(KAFKA, 1, await createSecurity('oauthbearer'), ports);
    const file = await writeProject(cluster, image, scratch());
    const config = [...prefix, '--project-name', 'testlab', '--file', file, 'config', '--format', 'json'];
    const { services, configs } = JSON.parse((await execa(program, config)).stdout);
    const { source } = services['broker-1'].configs.find(({ target }) => target === '/etc/testlab/keys.json');
    expect(configs[source].content).toBe(cluster.security.sasl.keySet);
  });
});

describeWith(['java', 'mvn'], 'the compose driver, with a stand-in for docker', () => {
  test.each([[3, 'scram-sha-256-tls', ['cluster.users']], ...(RUNS_SLOW_TESTS ? [[1, 'plaintext', []]] : [])])(
    'passes smoke on %i broker(s) in %s mode, and leaves nothing',
    async (brokers, security, users) => {
      const docker = await standInForDocker(KAFKA);
      const result = await run([
        '--driver',
        driver,
        '--brokers',
        `${brokers}`,
        '--security',
        security,
        '--witness',
        'librdkafka',
      ]);
      expectPassed(result);
      const steps = ['image.pull', 'image.inspect', 'cluster.start', 'cluster.ready', ...users, 'cluster.warm'];
      expect(outcomes(operationsOf(result.runs[0])).slice(0, steps.length)).toEqual(
        steps.map((step) => `${step}.1 ok`),
      );
      expect(JSON.parse(fileOf(result.runs[0], 'manifest.json')).cluster).toMatchObject({
        kafka: { image },
        java: { version: expect.stringMatching(/^\d+/) },
        settings: { 'default.replication.factor': brokers },
      });
      expect(fileOf(result.runs[0], 'client-requests.jsonl')).toContain('"api":"Produce","asked":{"acks":-1}');
      expect(docker.calls().slice(-4)).toEqual(['pull', 'image', 'up', 'down']);
      expect(docker.projects()).toEqual([]);
    },
  );

  test('a broker that logs no requests makes the run invalid', async () => {
    await standInForDocker(KAFKA, { noRequestLog: true });
    const [{ status, violations }] = (await run(['producer/round-trip', '--driver', driver])).runs;
    expect([status, violations[0].citations[0].text]).toEqual([
      'invalid',
      "the request log of broker 1 is silent, or can't be read",
    ]);
  });

  test('recovers from one lost port and one exit, and then stops and restarts its broker', async () => {
    const docker = await standInForDocker(KAFKA, { faults: ['port', 'exit'] });
    const cluster = await clusterFor({ driver });
    const [lost, exited, ...others] = cluster.startup.filter(({ outcome }) => outcome !== 'ok');
    expect(others).toEqual([]);
    expect(lost).toMatchObject({ id: 'cluster.start.1', outcome: 'recovered' });
    expect(lost.detail).toContain('port is already allocated');
    expect(lost.detail).not.toContain(cluster.connection.bootstrap[0]);
    expect(exited).toMatchObject({
      id: 'cluster.ready.1',
      outcome: 'recovered',
      detail: 'broker 1 exited with code 7',
    });
    expect(docker.calls()).toEqual(['pull', 'image', 'up', 'down', 'up', 'start']);
    await expectRestartable(cluster, 1);
  });

  test.each([
    ['exit', /broker 1 exited with code 7\. Its last lines:\n {2}ERROR this start was made to fail/],
    ['port', /another program took one of its ports, twice/],
  ])('gives up at a second %s', async (fault, message) => {
    const docker = await standInForDocker(KAFKA, { faults: [fault, fault] });
    const error = await failureOf({ driver });
    expect(error).toBeInstanceOf(StartupError);
    expect(error.message).toMatch(message);
    expect(error.operations.filter(({ outcome }) => outcome === 'failed')).toHaveLength(2);
    expect(docker.projects()).toEqual([]);
  });

  test('refuses an image whose digest differs before Compose hears of it', async () => {
    const served = `apache/kafka@sha256:${'0'.repeat(64)}`;
    const docker = await standInForDocker(KAFKA, { served });
    const error = await failureOf({ driver });
    expect(error).toBeInstanceOf(StartupError);
    expect(error.message).toContain(
      `is pinned as ${image}, and the digest of the image that Docker has differs: ${served}`,
    );
    expect(outcomes(error.operations)).toEqual(['image.pull.1 ok', 'image.inspect.1 failed']);
    expect(docker.calls()).toEqual(['pull', 'image']);
  });

  test('does without the network only once the image has been pulled', async () => {
    const docker = await standInForDocker(KAFKA, { offline: true });
    const prepare = () => prepareEnvironment(environment({ driver }), task);
    await expect(prepare()).rejects.toThrow('network is unreachable');
    docker.change({ offline: false });
    await prepare();
    docker.change({ offline: true });
    await expect(prepare()).resolves.toBeUndefined();
  });

  test('says when no engine is running', async () => {
    const docker = await standInForDocker(KAFKA);
    expect(await missingFor(environment({ driver }))).toBeUndefined();
    docker.change({ noEngine: true });
    expect(await missingFor(environment({ driver }))).toContain('Cannot connect to the Docker daemon');
  });

  test('removes the project even when Testlab is killed', async () => {
    const docker = await standInForDocker(KAFKA);
    const script = `
      import { startCluster } from './src/environment/start.ts';
      await startCluster(${JSON.stringify(environment({ driver }))}, { signal: new AbortController().signal, progress() {} });
      console.log('ready');
      setInterval(() => {}, 1000);`;
    const testlab = execa('node', ['--import', 'tsx', '--input-type=module', '-e', script]);
    const ended = testlab.catch((error) => error);
    await Promise.race([once(testlab.stdout, 'data'), testlab]);
    expect(docker.projects()).toHaveLength(1);
    testlab.kill('SIGKILL');
    await ended;
    await expect.poll(docker.projects, { timeout: 60_000 }).toEqual([]);
  });
});
