import { createReadStream, statSync } from 'node:fs';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { UsageError } from '../../formats/errors.ts';
import { type Child, type Exit, startChild } from '../../system/child.ts';
import { REQUEST_LOGGER, TIME_FORMAT } from '../requests/log.ts';
import { allNodes, type ClusterDescription, type NodeDescription, nodeName, randomKafkaId } from './description.ts';
import { type Driver, endOfLog, LOG_LIMIT, type Nodes } from './driver.ts';
import { SHOW_BANNER } from './java-banner.ts';
import { BrokerOutput } from './output.ts';
import { IPV6_LOOPBACK, LOOPBACK } from './ports.ts';
import { allowKeySet, formatProperties, HEAP_FLAGS, JVM_FLAGS, serverProperties } from './settings.ts';

/** A Kafka version that is ready to run on this machine. */
export interface Installation {
  java: string;
  jars: string[];
  /** The digest of the pin's list of jars with their checksums. */
  jarsDigest: string;
  /** A formatted data directory. Each node gets a copy, which saves starting a JVM to format one. ZooKeeper's brokers need none. */
  template: string | null;
  flags: string[];
}

const LOGGING = {
  showDateTime: true,
  dateTimeFormat: TIME_FORMAT,
  showThreadName: false,
  showShortLogName: true,
  [`log.${REQUEST_LOGGER}`]: 'debug',
  // At the default level, these two loggers print every setting several times.
  'log.kafka.server.KafkaConfig': 'warn',
  'log.org.apache.kafka.common.config': 'warn',
};

/**
 * These save a broker about a fifth of the CPU time of its start. Its jars were checked against their pins, so their bytecode
 * needs no check. Only Linux has the flag for huge pages, and other systems' JVMs are told to ignore it.
 */
const QUICK_START = [
  '-XX:+IgnoreUnrecognizedVMOptions',
  '-XX:+UseTransparentHugePages',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:-BytecodeVerificationRemote',
];

const KEY_SET = 'keys.json';
/** How often each broker's output is read, in milliseconds. */
const READ_INTERVAL = 100;
/** How long all of a broker's threads get to stop, before its output is emptied. */
const FREEZING_TIME = 10;

/** Runs each node as a JVM process of our own. Given an `earlier` installation, a node runs that until it is upgraded. */
export function nativeDriver(installation: Installation, earlier = installation): Driver {
  return async (cluster, directory, requests): Promise<Nodes> => {
    const home = (id: number): string => join(directory, nodeName(id));
    const logFile = (id: number): string => join(home(id), 'server.log');
    const nodes = allNodes(cluster);
    for (const node of nodes) await writeNodeFiles(cluster, node, home(node.id), earlier.template);
    const upgraded = new Set<number>();

    const processes = new Map<number, { child: Child; exit?: Exit }>();
    const paused = new Set<number>();
    const outputs = new Map(
      nodes.map(({ id }) => [
        id,
        new BrokerOutput(join(home(id), 'output.log'), logFile(id), (line) => requests.addLine(id, line)),
      ]),
    );
    requests.catchUp = () => {
      for (const output of outputs.values()) output.read();
    };
    const emptyOutput = async (id: number): Promise<void> => {
      const child = processes.get(id)?.child;
      child?.signal('SIGSTOP');
      await delay(FREEZING_TIME);
      outputs.get(id)?.empty();
      if (!paused.has(id)) child?.signal('SIGCONT');
    };
    const reading = setInterval(() => {
      requests.catchUp();
      for (const [id, output] of outputs) if (output.isLarge) void emptyOutput(id);
    }, READ_INTERVAL).unref();
    return {
      kafka: { jars: installation.jarsDigest },
      async start(ids) {
        for (const node of nodes.filter(({ id }) => ids.includes(id))) {
          const { id } = node;
          if (processes.has(id) && !processes.get(id)?.exit) continue;
          const child = await startNode(upgraded.has(id) ? installation : earlier, node, home(id));
          processes.set(id, { child });
          paused.delete(id);
          void child.exited.then((exit) => processes.set(id, { child, exit }));
        }
        return '';
      },
      async stop(id, how, signal) {
        const child = processes.get(id)?.child;
        const kill = (): void => child?.signal('SIGKILL');
        signal.throwIfAborted();
        signal.addEventListener('abort', kill);
        child?.signal(how === 'kill' ? 'SIGKILL' : 'SIGTERM');
        await child?.exited;
        signal.removeEventListener('abort', kill);
        signal.throwIfAborted();
        return '';
      },
      async setPaused(id, isPaused) {
        paused[isPaused ? 'add' : 'delete'](id);
        processes.get(id)?.child.signal(isPaused ? 'SIGSTOP' : 'SIGCONT');
        return '';
      },
      upgrade: (id) => void upgraded.add(id),
      rewriteSettings: (node) => writeSettings(cluster, node, home(node.id)),
      async down() {
        return new Map([...processes].flatMap(([id, { exit }]) => (exit ? [[id, describeExit(exit)] as const] : [])));
      },
      markLog(id) {
        requests.catchUp();
        const mark = statSync(logFile(id)).size;
        return async () => {
          requests.catchUp();
          const start = Math.max(mark, statSync(logFile(id)).size - LOG_LIMIT - 1);
          return endOfLog(await buffer(createReadStream(logFile(id), { start })));
        };
      },
      async remove() {
        clearInterval(reading);
        for (const output of outputs.values()) output.close();
        outputs.clear();
        await Promise.all([...processes.values()].map(({ child }) => child.kill()));
      },
    };
  };
}

/** The arguments of `java` for any of Kafka's programs, up to the name of the class. */
export function javaArguments(jars: string[]): string[] {
  // Performance data would be left in /tmp by a JVM that is killed.
  return [...JVM_FLAGS, ...HEAP_FLAGS, '-XX:-UsePerfData', '-cp', jars.join(delimiter)];
}

/** The JVM decodes paths by its locale, and with none it can't open one that has an accent. */
export const JAVA_ENVIRONMENT = { LC_ALL: 'C.UTF-8' };

export async function writeSettings(cluster: ClusterDescription, node: NodeDescription, home: string): Promise<void> {
  const keySetFile = join(home, KEY_SET);
  const placement = { dataDirectory: 'data', keySetFile, bindHost: LOOPBACK, hostOf: () => LOOPBACK };
  await mkdir(home, { recursive: true });
  const keySet = cluster.security.sasl?.keySet;
  if (keySet) {
    // Kafka takes the file's path from a URL without unescaping it, and a comma would split the JVM's flag.
    if (/[\s,%#?"<>[\\\]^`{|}]/.test(keySetFile))
      throw new UsageError(
        `Kafka can't read its OAuth keys from ${home}. Set TMPDIR to a path without spaces or punctuation.`,
      );
    await writeFile(keySetFile, keySet);
  }
  await writeFile(join(home, 'server.properties'), serverProperties(cluster, node, placement));
}

async function writeNodeFiles(
  cluster: ClusterDescription,
  node: NodeDescription,
  home: string,
  template: string | null,
): Promise<void> {
  await writeSettings(cluster, node, home);
  await writeFile(join(home, 'server.log'), '');
  if (template === null) return;
  await cp(template, join(home, 'data'), { recursive: true });
  const identity = { version: 1, 'cluster.id': cluster.id, 'node.id': node.id, 'directory.id': randomKafkaId() };
  await writeFile(join(home, 'data', 'meta.properties'), formatProperties(identity));
}

async function startNode({ java, jars, flags }: Installation, node: NodeDescription, home: string): Promise<Child> {
  const isZooKeeper = node.role === 'zookeeper';
  const command = [
    java,
    SHOW_BANNER,
    ...QUICK_START,
    ...(isZooKeeper ? ['-Dzookeeper.jmx.log4j.disable=true'] : flags),
    ...Object.entries(LOGGING).map(([name, value]) => `-Dorg.slf4j.simpleLogger.${name}=${value}`),
    '-Duser.timezone=UTC',
    `-Djava.net.preferIPv4Stack=${!node.listeners.some(({ host }) => host === IPV6_LOOPBACK)}`,
    // The compression libraries unpack themselves there, and a killed broker doesn't tidy up.
    `-Djava.io.tmpdir=${home}`,
    allowKeySet(join(home, KEY_SET)),
    ...javaArguments(jars),
    isZooKeeper ? 'org.apache.zookeeper.server.ZooKeeperServerMain' : 'kafka.Kafka',
    'server.properties',
  ];
  // The log goes straight to a file: through a pipe, a pause in the harness would stall the broker.
  const redirected = ['-c', 'exec "$@" >>output.log 2>&1', 'sh', ...command];
  const child = await startChild('/bin/sh', redirected, { cwd: home, env: JAVA_ENVIRONMENT });
  child.stdout.resume();
  child.stderr.resume();
  return child;
}

function describeExit({ code, signal }: Exit): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
