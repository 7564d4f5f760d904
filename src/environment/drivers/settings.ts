import type { ClusterSetup } from '../../formats/environment.ts';
import { rackOf } from '../../formats/faults/cluster.ts';
import { SESSION_LIFETIME } from '../../formats/protocol/client.ts';
import { allNodes, type ClusterDescription, hasShareGroups, type NodeDescription, portOf } from './description.ts';
import { IPV6_LOOPBACK, LOOPBACK } from './ports.ts';
import { BROKER_LOGINS } from './sasl.ts';
import { knownUsers, type Security } from './security.ts';
import { AUDIENCE, ISSUER } from './tokens.ts';

type Settings = ClusterSetup['settings'];

/** Where a driver puts a node, as the node itself sees it. */
export interface Placement {
  dataDirectory: string;
  /** The absolute path of the file with the keys that check tokens. */
  keySetFile: string;
  bindHost: string;
  /** The host at which the other nodes reach a node. */
  hostOf(id: number): string;
}

/** These flags suit a broker that runs for minutes, and shares two cores with its clients. */
export const JVM_FLAGS = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:+ExitOnOutOfMemoryError'];
export const HEAP_FLAGS = ['-Xms192m', '-Xmx1g'];

const TOKEN_VALIDATOR = 'org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler';

// A version ignores the settings that it doesn't know, so one table serves them all.
const FOR_TESTS: Settings = {
  // Nothing happens to a topic unless a scenario makes it happen.
  'auto.create.topics.enable': false,
  'auto.leader.rebalance.enable': false,
  'log.retention.ms': -1,

  // Sessions keep their long defaults, or a busy machine would evict healthy members. A group may ask for less.
  'group.initial.rebalance.delay.ms': 0,
  'group.min.session.timeout.ms': 500,
  'group.consumer.min.session.timeout.ms': 1000,
  'group.consumer.min.heartbeat.interval.ms': 100,
  'group.consumer.heartbeat.interval.ms': 200,
  'group.consumer.assignment.interval.ms': 0,
  'group.share.min.session.timeout.ms': 1000,
  'group.share.min.heartbeat.interval.ms': 100,
  'group.share.heartbeat.interval.ms': 200,
  'group.share.assignment.interval.ms': 0,
  'group.share.min.record.lock.duration.ms': 1000,
  'transaction.abort.timed.out.transaction.cleanup.interval.ms': 500,

  'log.cleaner.backoff.ms': 500,
  'log.cleaner.dedupe.buffer.size': 4 * 1024 * 1024,
  'log.initial.task.delay.ms': 1000,
  'log.segment.delete.delay.ms': 1000,
  'log.index.size.max.bytes': 1024 * 1024,

  // These shorten waits: a new broker is unfenced at a heartbeat, and a follower takes up a new partition between two
  // fetches.
  'broker.heartbeat.interval.ms': 500,
  'controller.quorum.append.linger.ms': 1,
  'replica.fetch.wait.max.ms': 200,
  'replica.fetch.backoff.ms': 100,

  'num.network.threads': 1,
  'num.io.threads': 4,
  'background.threads': 2,
  'group.coordinator.threads': 1,
  'num.recovery.threads.per.data.dir': 1,
  'metric.reporters': '',
  'auto.include.jmx.reporter': false,
};

// Only the witnesses and the brokers connect without logging in, so the anonymous user can be the super-user.
const FOR_POLICIES: Settings = {
  'super.users': 'User:ANONYMOUS',
  // By default a client may first use up ten seconds' worth of a quota.
  'quota.window.num': 2,
};

/** This allows six missed heartbeats. Other clusters keep Kafka's default, so that a busy machine fences none of their brokers. */
const BROKER_SESSION = 3000;

const FOR_FAILOVER: Settings = {
  'broker.session.timeout.ms': BROKER_SESSION,
  // A broker goes on forwarding requests to a paused controller until one times out, by default after 30 s.
  'controller.socket.timeout.ms': 3000,
};

const FOR_CHANGES: Settings = {
  // A follower that lags holds up every write until it is dropped from the in-sync replicas, by default after 30 s.
  'replica.lag.time.max.ms': 3000,
};

/** The contents of a node's `server.properties`. */
export function serverProperties(cluster: ClusterDescription, node: NodeDescription, placement: Placement): string {
  if (node.role === 'zookeeper') return formatProperties(zooKeeperSettings(node, placement));
  return formatProperties({
    ...addresses(cluster, node, placement),
    ...sharedSettings(cluster),
    ...(node.role === 'controller' && { 'process.roles': 'controller' }),
    ...credentials(cluster.security, node, placement),
  });
}

/** The settings that all nodes have in common. Evidence keeps these, so no path, port or credential belongs here. */
export function sharedSettings(cluster: ClusterDescription): Settings {
  const { nodes, security, faultSupport } = cluster;
  const { tls, sasl } = security;
  const transport = tls ? 'SSL' : 'PLAINTEXT';
  const securedProtocol = sasl ? `SASL_${transport}` : transport;
  const protocols = new Map(
    allNodes(cluster).flatMap(({ listeners }) =>
      listeners.map(({ name, secured }) => [name, secured ? securedProtocol : 'PLAINTEXT']),
    ),
  );
  return {
    ...metadataSettings(cluster),
    'listener.security.protocol.map': [...protocols].map(([name, protocol]) => `${name}:${protocol}`).join(),
    'inter.broker.listener.name': 'BROKER',
    ...(tls && { 'ssl.keystore.type': 'PEM' }),
    ...(tls?.clients && { 'ssl.client.auth': 'required', 'ssl.truststore.type': 'PEM' }),
    ...(sasl && {
      'sasl.enabled.mechanisms': sasl.mechanism,
      [`listener.name.expiring.${sasl.mechanism.toLowerCase()}.connections.max.reauth.ms`]: SESSION_LIFETIME,
    }),
    ...(sasl?.keySet && { 'sasl.oauthbearer.expected.audience': AUDIENCE, 'sasl.oauthbearer.expected.issuer': ISSUER }),
    ...internalTopics(nodes.length),
    ...FOR_TESTS,
    ...(faultSupport.policies && FOR_POLICIES),
    ...(faultSupport.failover && FOR_FAILOVER),
    ...(faultSupport.changes && FOR_CHANGES),
    // It matters only to a consumer that names a rack.
    ...(nodes.length > 1 && { 'replica.selector.class': 'org.apache.kafka.common.replica.RackAwareReplicaSelector' }),
  };
}

/** The settings that depend on whether KRaft or ZooKeeper keeps the cluster's metadata. */
function metadataSettings({ controller, faultSupport: { policies, failover } }: ClusterDescription): Settings {
  if (controller?.role !== 'zookeeper') {
    return {
      'process.roles': controller ? 'broker' : 'broker,controller',
      'controller.listener.names': 'CONTROLLER',
      ...(policies && { 'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer' }),
    };
  }
  return {
    // ZooKeeper starts at the same time as the brokers.
    'zookeeper.connection.timeout.ms': 60_000,
    ...(failover && { 'zookeeper.session.timeout.ms': BROKER_SESSION }),
    ...(policies && { 'authorizer.class.name': 'kafka.security.authorizer.AclAuthorizer' }),
  };
}

function zooKeeperSettings(node: NodeDescription, { bindHost, dataDirectory }: Placement): Settings {
  return {
    dataDir: dataDirectory,
    clientPortAddress: bindHost,
    clientPort: portOf(node, 'CONTROLLER'),
    // A session can be no shorter than two ticks, and by default no longer than twenty.
    tickTime: 500,
    maxSessionTimeout: 60_000,
    preAllocSize: 1024,
    forceSync: 'no',
    'admin.enableServer': false,
  };
}

/** What `kafka-storage format` needs besides the cluster ID and the settings. */
export function formatArguments(cluster: Pick<ClusterDescription, 'version' | 'faultSupport'>): string[] {
  const levels = cluster.faultSupport.older?.feature_levels;
  return [
    ...(levels === undefined ? [] : ['--release-version', levels]),
    // Share groups are a preview in 4.1, and on by default after it.
    ...(hasShareGroups(cluster) ? ['--feature', 'share.version=1'] : []),
  ];
}

export function formatProperties(settings: Settings): string {
  const unicode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return Object.entries(settings)
    .map(([name, value]) => `${name}=${String(value).replace(/^ |\\|[^ -~]/g, unicode)}\n`)
    .join('');
}

function addresses({ nodes, controller }: ClusterDescription, node: NodeDescription, placement: Placement): Settings {
  const { bindHost, hostOf, dataDirectory } = placement;
  const addressOf = (each: NodeDescription): string => `${hostOf(each.id)}:${portOf(each, 'CONTROLLER')}`;
  const advertised = node.listeners
    .filter(({ name }) => name !== 'CONTROLLER')
    .map(
      ({ name, internal, port, front, host = LOOPBACK }) =>
        `${name}://${internal ? hostOf(node.id) : host}:${front ?? port}`,
    );
  return {
    ...(controller?.role === 'zookeeper'
      ? { 'broker.id': node.id, 'zookeeper.connect': addressOf(controller) }
      : {
          'node.id': node.id,
          'controller.quorum.voters': (controller ? [controller] : nodes)
            .map((each) => `${each.id}@${addressOf(each)}`)
            .join(),
        }),
    'log.dirs': dataDirectory,
    listeners: node.listeners
      .map(({ name, host, port }) => `${name}://${host === IPV6_LOOPBACK ? host : bindHost}:${port}`)
      .join(),
    ...(advertised.length > 0 && { 'advertised.listeners': advertised.join() }),
    ...(advertised.length > 0 && nodes.length > 1 && { 'broker.rack': rackOf(node.id) }),
  };
}

/** One partition for each broker, so that every broker is a coordinator and few logs have to be created. */
function internalTopics(brokers: number): Settings {
  const majority = Math.floor(brokers / 2) + 1;
  return {
    'default.replication.factor': brokers,
    'offsets.topic.num.partitions': brokers,
    'offsets.topic.replication.factor': brokers,
    'transaction.state.log.num.partitions': brokers,
    'transaction.state.log.replication.factor': brokers,
    'transaction.state.log.min.isr': majority,
    'share.coordinator.state.topic.num.partitions': brokers,
    'share.coordinator.state.topic.replication.factor': brokers,
    'share.coordinator.state.topic.min.isr': majority,
  };
}

function credentials({ tls, sasl }: Security, node: NodeDescription, { keySetFile }: Placement): Settings {
  const settings: Settings = {};
  if (tls) {
    settings['ssl.keystore.key'] = tls.privateKey;
    settings['ssl.keystore.certificate.chain'] = tls.certificate;
    if (tls.clients) settings['ssl.truststore.certificates'] = tls.ca;
  }
  if (sasl) {
    if (sasl.keySet) settings['sasl.oauthbearer.jwks.endpoint.url'] = `file:${keySetFile}`;
    for (const { name } of node.listeners.filter((listener) => listener.secured)) {
      const prefix = `listener.name.${name}.${sasl.mechanism}`.toLowerCase();
      settings[`${prefix}.sasl.jaas.config`] = BROKER_LOGINS[sasl.mechanism].jaasConfig(knownUsers(sasl));
      if (sasl.keySet) settings[`${prefix}.sasl.server.callback.handler.class`] = TOKEN_VALIDATOR;
    }
  }
  return settings;
}

/** A broker reads its keys only from a file that this flag of the JVM allows. */
export function allowKeySet(file: string): string {
  return `-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=file:${file}`;
}
