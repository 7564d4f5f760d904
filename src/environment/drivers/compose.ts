import { randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import semver from 'semver';
import { stringify } from 'yaml';
import { z } from 'zod';
import { InvalidError, messageOf, UsageError } from '../../formats/errors.ts';
import type { KafkaPin } from '../../formats/pins.ts';
import type { Task } from '../../system/cache.ts';
import type { Child } from '../../system/child.ts';
import { withDeadline } from '../../system/deadline.ts';
import { MissingToolError } from '../../system/missing.ts';
import { reapOnExit } from '../../system/reaper.ts';
import { findProgram, runTool } from '../../system/tool.ts';
import { type Operation, StartupError } from '../cluster.ts';
import { followRequests, LOGGING_SETTINGS, loggingFor, withoutRequests } from './compose-logging.ts';
import { type ClusterDescription, type NodeDescription, nodeName } from './description.ts';
import { type Driver, endOfLog, type Nodes } from './driver.ts';
import { SHOW_BANNER } from './java-banner.ts';
import { OperationLog } from './operations.ts';
import { LOOPBACK } from './ports.ts';
import { allowKeySet, formatArguments, HEAP_FLAGS, JVM_FLAGS, serverProperties } from './settings.ts';

const PULL_DEADLINE = 20 * 60_000;
/** For the commands that must run even after the caller's own deadline: reading logs and cleaning up. */
const COMMAND_DEADLINE = 60_000;
/** Most of these are about requests, and are left out of the log that is kept. */
const LOG_LINES = 20_000;
const SETTINGS = '/etc/testlab/server.properties';
const KEY_SET = '/etc/testlab/keys.json';
/** The data is in the container's own layer, so it survives a stop and is removed with the container. */
const DATA = '/tmp/testlab-data';
/** The first version that takes the content of a config from the Compose file itself. */
const OLDEST_COMPOSE = '2.23.1';
const DOWN = ['down', '--volumes', '--remove-orphans', '--timeout', '0'];

const Container = z.object({ Service: z.string(), State: z.string(), ExitCode: z.number() });

/** Pulls a version's image, and checks by a separate command that Docker now has the pinned digest. */
export async function pullImage(pin: KafkaPin, task: Task): Promise<Operation[]> {
  const image = imageOf(pin);
  const signal = withDeadline(task.signal, PULL_DEADLINE);
  const log = new OperationLog();
  task.progress(`Pulling ${image}`);
  // Without a network the pull fails, and an image from an earlier pull is just as good.
  const pullError = await log
    .record('image.pull', `Pull ${image}`, () => docker(['pull', image], `pull ${image}`, signal))
    .catch((error: unknown) => error);
  try {
    await log.record('image.inspect', `Check the digest of ${image}`, async () => {
      const inspect = ['image', 'inspect', '--format', '{{join .RepoDigests " "}}', image];
      const { stdout } = await runTool('docker', inspect, { purpose: `inspect ${image}`, signal });
      if (stdout.split(/\s+/).some((found) => found.endsWith(image.slice(image.indexOf('@'))))) return stdout;
      throw new InvalidError(
        `Kafka ${pin.version} is pinned as ${image}, and the digest of the image that Docker has differs: ` +
          `${stdout.trim() || 'it has none'}. Remove that image, check your registry mirror, and try again.`,
      );
    });
  } catch (error) {
    throw new StartupError(messageOf(pullError ?? error), log.operations);
  }
  return log.succeeded();
}

/** Rejects, saying what is missing, unless this machine can run the version's image. */
export async function checkComposeTools(pin: KafkaPin): Promise<void> {
  imageOf(pin);
  const signal = AbortSignal.timeout(COMMAND_DEADLINE);
  const reportMissing =
    (tool: string) =>
    (error: unknown): never => {
      throw error instanceof MissingToolError ? error : new MissingToolError([tool], messageOf(error));
    };
  const banner = await docker(['compose', 'version'], 'run Docker Compose', signal).catch(
    reportMissing('docker compose'),
  );
  const version = semver.coerce(banner);
  if (version && semver.lt(version, OLDEST_COMPOSE))
    throw new MissingToolError(
      ['docker compose'],
      `Testlab needs Docker Compose ${OLDEST_COMPOSE} or later, and found ${version}.`,
    );
  await docker(['version'], 'reach a Docker engine', signal).catch(reportMissing('docker engine'));
}

/** Runs each node as a service of a Compose project of its own. */
export function composeDriver(pin: KafkaPin): Driver {
  return async (cluster, directory, requests): Promise<Nodes> => {
    const image = imageOf(pin);
    const file = await writeProject(cluster, image, directory);
    const project = ['compose', '--project-name', `testlab-${randomBytes(6).toString('hex')}`, '--file', file];
    const compose = (
      args: string[],
      purpose: string,
      signal = AbortSignal.timeout(COMMAND_DEADLINE),
    ): Promise<string> => docker([...project, ...args], purpose, signal);
    const forget = reapOnExit({ command: [findProgram('docker') ?? 'docker', ...project, ...DOWN] });

    let created = false;
    // On a first start the whole log is read, which works even if the engine's clock is behind ours.
    const logsFromNow = (): string[] => [
      ...['logs', '--no-color', '--no-log-prefix'],
      ...(created ? ['--since', new Date().toISOString()] : []),
    ];
    const followers = new Map<number, Child>();
    return {
      kafka: { image },
      async start(ids, signal) {
        const names = ids.map(nodeName);
        const command = created ? ['start'] : ['up', '--detach', '--pull', 'never'];
        const follow = [...project, ...logsFromNow(), '--follow'];
        created = true;
        const output = await compose([...command, ...names], `start ${names.join(', ')}`, signal);
        for (const id of ids) {
          await followers.get(id)?.kill();
          followers.set(id, await followRequests([...follow, nodeName(id)], (line) => requests.addLine(id, line)));
        }
        return output;
      },
      async stop(id, how, signal) {
        // `kill` may return before the container has ended, and `stop` waits for that.
        const killed = how === 'kill' ? await compose(['kill', nodeName(id)], `kill ${nodeName(id)}`, signal) : '';
        return killed + (await compose(['stop', '--timeout', '60', nodeName(id)], `stop ${nodeName(id)}`, signal));
      },
      setPaused(id, isPaused, signal) {
        const command = isPaused ? 'pause' : 'unpause';
        return compose([command, nodeName(id)], `${command} ${nodeName(id)}`, signal);
      },
      async down(signal) {
        const list = [...project, 'ps', '--all', '--format', 'json'];
        const containers = parseContainers((await runTool('docker', list, { purpose: 'list brokers', signal })).stdout);
        const down = new Map<number, string>();
        for (const { id } of cluster.nodes) {
          const { State = 'gone', ExitCode } = containers.find(({ Service }) => Service === nodeName(id)) ?? {};
          if (State !== 'running') down.set(id, State === 'exited' ? `exited with code ${ExitCode}` : `is ${State}`);
        }
        return down;
      },
      markLog(id) {
        const logs = [...logsFromNow(), '--tail', String(LOG_LINES), nodeName(id)];
        return async () =>
          endOfLog(Buffer.from(withoutRequests(await compose(logs, `read the log of ${nodeName(id)}`))));
      },
      async remove() {
        await Promise.all([...followers.values()].map((follower) => follower.kill()));
        await compose(DOWN, 'remove the cluster');
        forget();
      },
    };
  };
}

/**
 * Writes the Compose file into `directory`, and returns its path. The settings are in it as configs, which Compose copies into
 * the containers. A mount would need an engine that can see `directory`, and one in a virtual machine often can't.
 */
export async function writeProject(cluster: ClusterDescription, image: string, directory: string): Promise<string> {
  // Inside its container a node listens on every interface. Only the published ports are reachable, on loopback.
  const placement = { dataDirectory: DATA, keySetFile: KEY_SET, bindHost: '', hostOf: nodeName };
  // Compose would take a single dollar sign, as in a password, for the start of a variable.
  const config = (text: string): object => ({ content: text.replaceAll('$', () => '$$') });
  const keySet = cluster.security.sasl?.keySet;
  const configs = {
    ...Object.fromEntries(
      cluster.nodes.map((node) => [nodeName(node.id), config(serverProperties(cluster, node, placement))]),
    ),
    logging: config(loggingFor(cluster.version).settings),
    ...(keySet && { keys: config(keySet) }),
  };
  const services = Object.fromEntries(cluster.nodes.map((node) => [nodeName(node.id), service(cluster, node, image)]));
  const file = join(directory, 'compose.yaml');
  await mkdir(directory, { recursive: true });
  await writeFile(file, stringify({ services, configs }, { lineWidth: 0, version: '1.1' }), { mode: 0o600 });
  return file;
}

function service(cluster: ClusterDescription, node: NodeDescription, image: string): object {
  const format = ['--ignore-formatted', '--config', SETTINGS, '--cluster-id', cluster.id];
  const commands = [
    ['/opt/kafka/bin/kafka-storage.sh', 'format', ...format, ...formatArguments(cluster)],
    ['exec', '/opt/kafka/bin/kafka-server-start.sh', SETTINGS],
  ];
  const hasKeySet = Boolean(cluster.security.sasl?.keySet);
  return {
    image,
    // The image's own start script would make other settings, out of environment variables.
    entrypoint: ['/bin/sh', '-c'],
    command: [commands.map((words) => words.join(' ')).join(' && ')],
    environment: {
      KAFKA_HEAP_OPTS: HEAP_FLAGS.join(' '),
      KAFKA_JVM_PERFORMANCE_OPTS: [...JVM_FLAGS, SHOW_BANNER].join(' '),
      // Left empty, Kafka's scripts would switch the JMX agent on.
      KAFKA_JMX_OPTS: '-Dtestlab.jmx=off',
      KAFKA_LOG4J_OPTS: loggingFor(cluster.version).flag,
      LOG_DIR: '/tmp/testlab-logs',
      ...(hasKeySet && { KAFKA_OPTS: allowKeySet(KEY_SET) }),
    },
    ports: node.listeners.filter(({ internal }) => !internal).map(({ port }) => `${LOOPBACK}:${port}:${port}`),
    configs: [
      { source: nodeName(node.id), target: SETTINGS },
      { source: 'logging', target: LOGGING_SETTINGS },
      ...(hasKeySet ? [{ source: 'keys', target: KEY_SET }] : []),
    ],
    // The lines about requests would otherwise fill the engine's disk.
    logging: { driver: 'json-file', options: { 'max-size': '32m', 'max-file': '2' } },
  };
}

function imageOf({ version, image }: KafkaPin): string {
  if (image) return image;
  throw new UsageError(`Kafka ${version} has no pinned image, so it runs only with the \`native\` driver.`);
}

/** Compose printed one array before its version 2.21, and has printed a line for each container since. */
function parseContainers(output: string): z.infer<typeof Container>[] {
  const lines = output.split('\n').filter((line) => line.trim());
  return z.array(Container).parse(lines.flatMap((line) => JSON.parse(line)));
}

async function docker(args: string[], purpose: string, signal: AbortSignal): Promise<string> {
  const { stdout, stderr } = await runTool('docker', args, { purpose, signal });
  return [stdout, stderr].map((text) => text && `${text}\n`).join('');
}
