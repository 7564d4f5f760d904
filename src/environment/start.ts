import { loadPin, previousVersion } from '../catalog/pins.ts';
import { describeEnvironment, type Environment, isSecured, type WitnessName } from '../formats/environment.ts';
import { InvalidError, TestlabError, UsageError } from '../formats/errors.ts';
import type { KafkaPin } from '../formats/pins.ts';
import type { Task } from '../system/cache.ts';
import type { Cluster } from './cluster.ts';
import { checkComposeTools, composeDriver, pullImage } from './drivers/compose.ts';
import { attachCluster } from './drivers/external.ts';
import { checkNativeTools, installKafka } from './drivers/installation.ts';
import { launchCluster } from './drivers/launch.ts';
import { type Installation, nativeDriver } from './drivers/native.ts';
import { hasIpv6Loopback } from './drivers/ports.ts';
import { type FaultSupport, NO_FAULT_SUPPORT } from './faults/support.ts';
import { startModelCluster } from './model/cluster.ts';
import { installAddon } from './witness/librdkafka/addon.ts';
import { Librdkafka } from './witness/librdkafka/process.ts';

export interface StartOptions {
  /** Where an `external` cluster is, as `host:port`. */
  bootstrap?: string[];
  witnesses?: WitnessName[];
  faultSupport?: FaultSupport;
}

/** Starts a cluster, within a deadline of its own. One that doesn't come up is a StartupError, and leaves nothing. */
export async function startCluster(environment: Environment, task: Task, options: StartOptions = {}): Promise<Cluster> {
  const addon = await prepareWitnesses(environment, options.witnesses ?? [], task);
  const cluster = await startBrokers(environment, task, options);
  if (addon === undefined) return cluster;
  const librdkafka = await Librdkafka.start(addon, cluster.kafka).catch(async (error) => {
    await cluster.stop();
    throw error;
  });
  return {
    ...cluster,
    librdkafka,
    probe: (signal) => cluster.probe(signal).then(() => librdkafka.check()),
    stop: () => librdkafka.stop().then(cluster.stop),
  };
}

/** Builds the `librdkafka` witness if it is among these, and gives its directory. */
export async function prepareWitnesses(
  { driver, security }: Environment,
  witnesses: WitnessName[],
  task: Task,
): Promise<string | undefined> {
  if (!witnesses.includes('librdkafka')) return undefined;
  if (driver === 'model') throw new UsageError('The librdkafka witness needs real Kafka, not the model broker.');
  if (driver === 'external' && isSecured(security))
    throw new UsageError(
      `The librdkafka witness is built without TLS and SASL, so it can't read an external cluster with ${security}.`,
    );
  return installAddon(task);
}

async function startBrokers(environment: Environment, task: Task, options: StartOptions): Promise<Cluster> {
  const { faultSupport = NO_FAULT_SUPPORT } = options;
  if (environment.driver === 'model') return startModelCluster(faultSupport);
  if (environment.driver === 'external') return attachCluster(environment, options.bootstrap ?? [], task.signal);

  if (faultSupport.hosts?.includes('ipv6') && !hasIpv6Loopback())
    throw new InvalidError(
      "A scenario connects over IPv6, and this machine's loopback interface lacks the address ::1.",
    );
  const pin = pinOf(environment);
  const inContainers = environment.driver === 'compose';
  const earlier = inContainers ? await pullImage(pin, task) : [];
  const driver = inContainers ? composeDriver(pin) : nativeDriver(...(await installFor(pin, faultSupport.older, task)));
  task.progress(`Starting ${describeEnvironment(environment)}`);
  const kafka = firstPin(pin, faultSupport.older).version;
  return launchCluster({ ...environment, kafka }, driver, earlier, task.signal, faultSupport);
}

/** Installs a cluster's own version, and the one that it starts with. */
async function installFor(
  pin: KafkaPin,
  older: FaultSupport['older'],
  task: Task,
): Promise<[Installation, Installation]> {
  const first = await installKafka(firstPin(pin, older), task, older?.feature_levels);
  return [older?.kafka ? await installKafka(pin, task) : first, first];
}

function firstPin(pin: KafkaPin, older: FaultSupport['older']): KafkaPin {
  return older?.kafka ? loadPin(previousVersion(pin.version) ?? pin.version) : pin;
}

/** Fetches all that `startCluster` needs, so that it can do without the network. */
export async function prepareEnvironment(
  environment: Environment,
  task: Task,
  older?: FaultSupport['older'],
): Promise<void> {
  if (environment.driver === 'native') await installFor(pinOf(environment), older, task);
  if (environment.driver === 'compose') await pullImage(pinOf(environment), task);
}

/** Rejects, saying what is missing, unless this machine can start an environment. */
export async function checkEnvironment(environment: Environment): Promise<void> {
  if (environment.driver === 'native') await checkNativeTools(pinOf(environment));
  if (environment.driver === 'compose') await checkComposeTools(pinOf(environment));
}

/** Why this machine can't start an environment, if it can't. */
export async function missingFor(environment: Environment): Promise<string | undefined> {
  try {
    await checkEnvironment(environment);
    return undefined;
  } catch (error) {
    if (error instanceof TestlabError) return error.message;
    throw error;
  }
}

function pinOf({ driver, kafka, brokers }: Environment): KafkaPin {
  if (kafka === null) throw new UsageError(`The \`${driver}\` driver needs a Kafka version.`);
  if (brokers !== 1 && brokers !== 3) throw new UsageError(`A cluster has 1 or 3 brokers, not ${brokers}.`);
  return loadPin(kafka);
}
