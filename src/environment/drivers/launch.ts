import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { ClusterSetup, Environment } from '../../formats/environment.ts';
import { codeOf, messageOf } from '../../formats/errors.ts';
import { redact } from '../../formats/secrets.ts';
import { KafkaClient } from '../../kafka/client.ts';
import { TransientError } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';
import { withDeadline } from '../../system/deadline.ts';
import { makeScratch } from '../../system/scratch.ts';
import { lastLines } from '../../system/tool.ts';
import { type Cluster, type Operation, StartupError } from '../cluster.ts';
import { allowEverything } from '../faults/policies.ts';
import { ReplicationTaps } from '../faults/replication.ts';
import { type FaultSupport, NO_FAULT_SUPPORT, Pool } from '../faults/support.ts';
import { checkOlderLevels } from '../features.ts';
import { RequestLog } from '../requests/log.ts';
import { describeAccess } from './access.ts';
import {
  allNodes,
  type ClusterDescription,
  countPorts,
  describeCluster,
  nodeName,
  portOf,
  routesOf,
} from './description.ts';
import { describeFullDisk, describeFullDiskIn } from './disk.ts';
import type { Driver, Nodes } from './driver.ts';
import { readJavaBanner } from './java-banner.ts';
import { Layout } from './layout.ts';
import { OperationLog } from './operations.ts';
import { LOOPBACK, reservePorts } from './ports.ts';
import { addScramUsers, checkBrokers, STARTUP_TIMEOUT, warmUp } from './readiness.ts';
import { BROKER_LOGINS } from './sasl.ts';
import { createSecurity, knownUsers, type Security } from './security.ts';
import { sharedSettings } from './settings.ts';

/** How long a start-up may take, including any recovery. */
const STARTUP_DEADLINE = 180_000;
const EXIT_POLL_INTERVAL = 500;
/** Kafka's last line at start-up, written once every listener is bound. */
const STARTED = /Kafka Server started|\[KafkaServer id=\d+\] started/;
/** How the JVM, Docker Engine and Docker Desktop each report a port that somebody else holds. */
const LOST_PORT = /address already in use|port is already allocated|failed to bind host port|ports are not available/i;

/** A cluster laid out on one set of ports. */
interface Deployment {
  description: ClusterDescription;
  nodes: Nodes;
  kafka: KafkaClient;
  requests: RequestLog;
  taps: ReplicationTaps;
  /** Each node's log since the node was last started. */
  logs: Map<number, () => Promise<string>>;
  remove(): Promise<void>;
}

class NodeExit extends Error {
  readonly ids: number[];

  constructor(down: Map<number, string>) {
    super([...down].map(([id, state]) => `${nodeName(id).replace('-', ' ')} ${state}`).join(', and '));
    this.ids = [...down.keys()];
  }
}

/**
 * Starts a cluster and waits until it is ready. It recovers once from a broker that exits, by starting that broker
 * again, and once from a lost port, by starting afresh on other ports. `earlier` holds the operations that came before,
 * such as pulling an image.
 */
export async function launchCluster(
  environment: Environment & { kafka: string },
  driver: Driver,
  earlier: Operation[],
  stopped: AbortSignal,
  faultSupport = NO_FAULT_SUPPORT,
): Promise<Cluster> {
  const security = await createSecurity(environment.security, faultSupport.policies);
  const log = new OperationLog(security.secrets);
  const signal = withDeadline(stopped, STARTUP_DEADLINE);
  const recoveries = new Set(['exit', 'port']);
  let deployment: Deployment | undefined;
  try {
    checkDisk();
    deployment = await deploy(environment, security, driver, faultSupport);
    let toStart = [...deployment.logs.keys()];
    for (;;) {
      try {
        await startAndPrepare(deployment, toStart, log, signal);
        return asCluster(environment, deployment, await readSetup(deployment), [...earlier, ...log.succeeded()]);
      } catch (error) {
        const exited = error instanceof NodeExit ? error.ids : [];
        const exitLogs = await recordLogs(deployment, exited, log);
        const fullDisk = describeFullDisk() ?? describeFullDiskIn(exitLogs, environment.driver);
        if (fullDisk) throw new Error(fullDisk);
        const lostPort = LOST_PORT.test(messageOf(error) + exitLogs);
        if (!signal.aborted && lostPort && recoveries.delete('port')) {
          // The old ports stay reserved until the new ones are, so that the same can't be drawn again.
          const { remove } = deployment;
          deployment = await deploy(environment, security, driver, faultSupport);
          await log.record('cluster.remove', 'Remove the cluster that lost a port', remove);
          toStart = [...deployment.logs.keys()];
        } else if (!signal.aborted && !lostPort && exited.length === 1 && recoveries.delete('exit')) {
          toStart = exited;
        } else {
          const cause = lostPort ? 'another program took one of its ports, twice: ' : '';
          throw new Error(`${cause}${messageOf(error)}${exitLogs && `. Its last lines:\n${lastErrorLines(exitLogs)}`}`);
        }
      }
    }
  } catch (error) {
    await log.record('cluster.remove', 'Remove the cluster', async () => deployment?.remove()).catch(() => {});
    const abortReason = stopped.aborted ? 'it was interrupted' : `it wasn't ready within ${STARTUP_DEADLINE / 1000} s`;
    const reason = signal.aborted ? abortReason : redact(messageOf(error), security.secrets);
    throw new StartupError(`Kafka ${environment.kafka} did not start: ${reason}`, [...earlier, ...log.operations]);
  }
}

async function deploy(
  environment: Environment & { kafka: string },
  security: Security,
  driver: Driver,
  faultSupport: FaultSupport,
): Promise<Deployment> {
  const ports = await reservePorts(countPorts(environment.kafka, environment.brokers, security, faultSupport));
  const scratch = await makeScratch('cluster');
  const taps = new ReplicationTaps();
  const release = (): Promise<void> => {
    taps.close();
    return scratch.remove().finally(ports.release);
  };
  try {
    const description = describeCluster(environment.kafka, environment.brokers, security, ports, faultSupport);
    const requests = new RequestLog();
    const nodes = await driver(description, join(scratch.path, 'cluster'), requests);
    const bootstrap = description.nodes.map((node) => `${LOOPBACK}:${portOf(node, 'DIRECT')}`);
    const kafka = new KafkaClient({ bootstrap });
    const running = allNodes(description).filter((node) => node !== description.spare);
    const logs = new Map(running.map(({ id }) => [id, nodes.markLog(id)]));
    await taps.listen(allNodes(description).flatMap(({ listeners }) => listeners));
    let removal: Promise<void> | undefined;
    const remove = (): Promise<void> => {
      kafka.close();
      removal ??= nodes.remove().finally(release);
      return removal;
    };
    return { description, nodes, kafka, requests, taps, logs, remove };
  } catch (error) {
    const fullDisk = codeOf(error) === 'ENOSPC' ? describeFullDisk() : undefined;
    await release();
    throw fullDisk ? new Error(fullDisk) : error;
  }
}

async function startAndPrepare(
  deployment: Deployment,
  ids: number[],
  log: OperationLog,
  outer: AbortSignal,
): Promise<void> {
  const { description, nodes, kafka, logs } = deployment;
  for (const id of ids) logs.set(id, nodes.markLog(id));
  await log.record('cluster.start', `Start ${ids.map(nodeName).join(', ')}`, () => nodes.start(ids, outer));

  const step = (kind: string, name: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> =>
    log.record(kind, name, () => unlessNodeExits(nodes, work, outer));
  await step('cluster.ready', 'Wait until every broker answers', async (signal) => {
    const { length } = description.nodes;
    await retry('reach every broker', signal, () => checkBrokers(kafka, length, signal), STARTUP_TIMEOUT);
    for (const { id } of description.nodes) {
      await retry(`see broker ${id} start`, signal, async () => {
        if (!STARTED.test((await logs.get(id)?.()) ?? ''))
          throw new TransientError('it is still opening its listeners');
      });
    }
  });
  const { sasl } = description.security;
  const scram = sasl && BROKER_LOGINS[sasl.mechanism].scram;
  if (scram) {
    await step('cluster.users', `Add the ${sasl.mechanism} users`, (signal) =>
      addScramUsers(kafka, knownUsers(sasl), scram, signal),
    );
  }
  if (description.faultSupport.policies)
    await step('cluster.acls', 'Allow every user everything', (signal) => allowEverything(kafka, signal));
  if (description.faultSupport.older?.feature_levels !== undefined)
    await step('cluster.levels', 'Check that the feature levels are older ones', (signal) =>
      checkOlderLevels(kafka, signal),
    );
  await step('cluster.warm', 'Warm the coordinators', (signal) => warmUp(kafka, description, signal));
}

async function unlessNodeExits(
  nodes: Nodes,
  work: (signal: AbortSignal) => Promise<void>,
  outer: AbortSignal,
): Promise<void> {
  const settled = new AbortController();
  const signal = AbortSignal.any([outer, settled.signal]);
  // Every request in flight listens to it.
  setMaxListeners(100, signal);
  const watch = async (): Promise<void> => {
    for (;;) {
      await delay(EXIT_POLL_INTERVAL, undefined, { signal });
      checkDisk();
      await checkRunning(nodes, signal);
    }
  };
  try {
    await Promise.race([work(signal), watch()]);
  } finally {
    settled.abort();
  }
}

function checkDisk(): void {
  const fullDisk = describeFullDisk();
  if (fullDisk) throw new Error(fullDisk);
}

async function checkRunning(nodes: Nodes, signal: AbortSignal, excluded: Iterable<number> = []): Promise<void> {
  const down = await nodes.down(signal);
  for (const id of excluded) down.delete(id);
  if (down.size > 0) throw new NodeExit(down);
}

/** Records every node's log after a failure, and gives the logs of those that `exited`. */
async function recordLogs({ logs }: Deployment, exited: number[], log: OperationLog): Promise<string> {
  let exitLogs = '';
  for (const [id, read] of logs) {
    const keep = async (): Promise<string> => {
      const text = await read();
      if (exited.includes(id)) exitLogs += text;
      return text;
    };
    // If a log can't be read, the operation records that. The error must not hide the failure that led here.
    await log.record(`${nodeName(id)}.logs`, `Read the log of ${nodeName(id)}`, keep).catch(() => {});
  }
  return exitLogs;
}

/** Returns the last lines of a log, without the stack frames and INFO lines that would hide the cause of an exit. */
function lastErrorLines(log: string): string {
  return lastLines(log.replace(/^(\s+(at|\.\.\.) .*|.*\bINFO\b.*)$/gm, '').trim() || log, 6);
}

async function readSetup({ description, nodes, logs }: Deployment): Promise<ClusterSetup> {
  const [readLog] = logs.values();
  return { kafka: nodes.kafka, java: readJavaBanner((await readLog?.()) ?? ''), settings: sharedSettings(description) };
}

function asCluster(
  environment: Environment,
  deployment: Deployment,
  setup: ClusterSetup,
  startup: Operation[],
): Cluster {
  const { description, nodes, kafka, requests, taps, logs, remove } = deployment;
  const { secrets, sasl } = description.security;
  return {
    environment,
    setup,
    ...describeAccess(description),
    secrets,
    kafka,
    requests,
    startup,
    nodes,
    ...(description.faultSupport.failover && { layout: new Layout(description, nodes, taps, logs) }),
    routes: new Pool(routesOf(description)),
    principals: new Pool(sasl?.spareUsers.map(({ name }) => name) ?? []),
    async probe(signal) {
      checkDisk();
      await checkRunning(nodes, signal, kafka.excludedBrokers).catch(async (error) => {
        const exited = error instanceof NodeExit ? error.ids : [];
        const exitLogs = await Promise.all(
          exited.map((id) =>
            logs
              .get(id)?.()
              .catch(() => ''),
          ),
        );
        const fullDisk = describeFullDiskIn(exitLogs.join('\n'), environment.driver);
        throw fullDisk ? new Error(`${messageOf(error)}: ${fullDisk}`) : error;
      });
      await checkBrokers(kafka, description.nodes.length, signal);
    },
    describeFullDisk,
    markLogs() {
      const marks = allNodes(description).map(({ id }) => ({ file: `${nodeName(id)}.log`, read: nodes.markLog(id) }));
      return async () =>
        Object.fromEntries(
          await Promise.all(marks.map(async ({ file, read }) => [file, redact(await read(), secrets)])),
        );
    },
    stop: remove,
  };
}
