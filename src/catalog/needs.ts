import semver from 'semver';
import {
  type Abilities,
  type Capability,
  FEATURES,
  type Feature,
  hasCapability,
  type Need,
} from '../formats/capabilities.ts';
import { type SaslMechanism, SECURITY_LAYERS, type TlsKind } from '../formats/choices.ts';
import { type Environment, hasSasl, hasTls, SecurityMode } from '../formats/environment.ts';
import { isGateway } from '../formats/faults/addresses.ts';
import { BROKERS } from '../formats/faults/failover.ts';
import type { FaultFamily } from '../formats/faults/index.ts';
import { changesCluster, faultFamiliesOf, runsAlone } from '../formats/faults/usage.ts';
import { hasFeatureIn } from '../formats/features.ts';
import type { ConnectionVariant } from '../formats/protocol/client.ts';
import { ACTIONS, isCommand, placeSteps, type Scenario } from '../formats/scenario.ts';
import { listTopics } from '../program/names.ts';
import { previousVersion } from './pins.ts';

export interface Needs {
  capabilities: Capability[];
  /** A client that declares one of these can't run it. */
  ruledOutBy: Capability[];
  features: Feature[];
  /** The modes that it can run in, simplest first. */
  security: SecurityMode[];
  brokers: number;
  faults: FaultFamily[];
  /** What it needs of a cluster that only Testlab can give it, if anything. */
  ownCluster?: string;
  /** What it needs that only the `native` driver has, if anything. */
  native?: string;
  older?: Scenario['cluster'];
}

const RACY_CHANGES = ['admin.add_partitions', 'admin.alter_settings'];

const CAPABILITY_FOR: Record<TlsKind | SaslMechanism, Capability> = {
  server: 'tls',
  mutual: 'tls.mutual',
  PLAIN: 'sasl.plain',
  'SCRAM-SHA-256': 'sasl.scram',
  'SCRAM-SHA-512': 'sasl.scram',
  OAUTHBEARER: 'sasl.oauthbearer',
};
const hasTokens = (mode: SecurityMode): boolean => SECURITY_LAYERS[mode].sasl === 'OAUTHBEARER';
const hasPasswords = (mode: SecurityMode): boolean => hasSasl(mode) && !hasTokens(mode);
const hasClientCertificates = (mode: SecurityMode): boolean => SECURITY_LAYERS[mode].tls === 'mutual';
const MODES_WITH: Record<ConnectionVariant, (mode: SecurityMode) => boolean> = {
  wrong_password: hasPasswords,
  unusual_credentials: hasPasswords,
  expired_token: hasTokens,
  foreign_token: hasTokens,
  short_sessions: hasSasl,
  rotating: hasSasl,
  // The brokers' certificate is for 127.0.0.1 alone.
  host_name: (mode) => !hasTls(mode),
  ipv6: (mode) => !hasTls(mode),
  no_certificate: hasClientCertificates,
  foreign_certificate: hasClientCertificates,
  untrusted_ca: hasTls,
  wrong_host: hasTls,
};
/** The security modes that each fault family needs. A policy needs its own principal, and the adversary can't read TLS. */
const MODES_FOR: Partial<Record<FaultFamily, (mode: SecurityMode) => boolean>> = {
  policy: hasSasl,
  adversary: (mode) => !hasTls(mode),
};

/** A qualification asks about each scenario once for every cell that has it. */
const derived = new WeakMap<Scenario, Needs>();

/** What a scenario needs of a client and of a cluster, derived from its steps. */
export function needsOf(scenario: Scenario): Needs {
  const needs = derived.get(scenario) ?? deriveNeeds(scenario);
  derived.set(scenario, needs);
  return needs;
}

function deriveNeeds(scenario: Scenario): Needs {
  const needs = new Set<Need>(scenario.requires);
  const faults = [...faultFamiliesOf(scenario)];
  if (faults.includes('policy')) needs.add('real Kafka').add('an authorizer');
  if (Object.keys(scenario.groups ?? {}).length > 0) needs.add('KIP-848 groups');
  if (needs.has('transactions.kip890')) needs.add('KIP-890 transactions');
  let security = SecurityMode.options.filter((mode) => faults.every((family) => MODES_FOR[family]?.(mode) ?? true));
  const callers = new Map<string, string>();
  const variants = new Set<ConnectionVariant>();
  const named = Object.values(scenario.topics).flatMap(({ placement = [] }) => placement);
  for (const { step, actor } of placeSteps(scenario.steps)) {
    for (const need of ACTIONS[step.action].needs?.(step.args) ?? []) if (need) needs.add(need);
    if (step.action === 'client.open') {
      const { security: only, connect_with: variant, bootstrap = [] } = step.args;
      named.push(...bootstrap.filter((entry) => typeof entry === 'number'));
      if (bootstrap.includes('sni_gateway')) needs.add('tls.server_name');
      if (bootstrap.some(isGateway)) {
        named.push(1);
        // A gateway ends TLS, so it can't pass a client's certificate on.
        security = security.filter((mode) => hasTls(mode) && !hasClientCertificates(mode));
      }
      if (variant) variants.add(variant);
      if (variant === 'rotating' && only) needs.add(hasTokens(only) ? 'sasl.rotates_tokens' : 'sasl.rotates_passwords');
      security = security.filter(
        (mode) => (only ?? mode) === mode && (variant === undefined || MODES_WITH[variant](mode)),
      );
    }
    if (step.action === 'consumer.open' && step.args.rack !== null) named.push(BROKERS);
    if (step.action === 'admin.describe_broker_settings') named.push(...step.args.brokers);
    if (step.action === 'admin.reassign_partitions')
      named.push(...step.args.partitions.flatMap(({ replicas }) => replicas));
    if (actor !== undefined && isCommand(step.action) && 'on' in step.args) {
      if ((callers.get(String(step.args.on)) ?? actor) !== actor) needs.add('threads');
      callers.set(String(step.args.on), actor);
    }
  }
  if (variants.has('ipv6')) needs.add('IPv6');
  if (variants.has('host_name') || named.length > 0) needs.add('real Kafka');
  if (scenario.cluster || hasRacingAdmins(scenario) || recreatesTopic(scenario)) needs.add('KRaft');
  // Without a login the client would be a super-user, whom the authorizer lets do anything.
  if (needs.has('an authorizer')) security = security.filter(hasSasl);
  const isFeature = (need: Need): need is Feature => need in FEATURES;
  const all = [...needs].sort();
  return {
    capabilities: all.filter((need): need is Capability => !isFeature(need)),
    ruledOutBy: mixesCommits(scenario) ? ['group.commit_only_marks'] : [],
    features: all.filter(isFeature),
    security,
    brokers: runsAlone(scenario) || named.some((broker) => broker > 1) ? BROKERS : 1,
    faults,
    ownCluster: [
      faults.length > 0 && 'its faults',
      variants.size > 0 && 'its other connections',
      named.length > 0 && 'the brokers that it names',
      needs.has('an authorizer') && 'its authorizer',
      scenario.proves?.some((contract) => contract.startsWith('WIRE-')) && 'its log of requests',
    ].find((reason) => typeof reason === 'string'),
    native: [changesCluster(scenario) && 'a cluster that changes', variants.has('ipv6') && 'IPv6'].find(
      (reason) => reason !== false,
    ),
    older: scenario.cluster,
  };
}

/** What a client must have to connect in a security mode. */
export function capabilitiesFor(mode: SecurityMode): Capability[] {
  const { tls, sasl } = SECURITY_LAYERS[mode];
  return [tls, sasl].filter((layer) => layer !== null).map((layer) => CAPABILITY_FOR[layer]);
}

/** Why a client can't run a scenario, if it can't. `more` is what the cell asks of it besides. */
export function whyUnsupported(needs: Needs, client: Abilities, more: Capability[] = []): string | undefined {
  const missing = [...new Set([...needs.capabilities, ...more])].filter((name) => !hasCapability(client, name));
  if (missing.length > 0) return `needs ${missing.join(', ')}`;
  const declared = needs.ruledOutBy.find((name) => hasCapability(client, name));
  return declared && `needs a client without ${declared}`;
}

/** Whether a step tells a consumer to commit, though its commits are automatic. */
function mixesCommits({ steps }: Scenario): boolean {
  const automatic = new Set<string>();
  return placeSteps(steps).some(({ step }) => {
    if (step.action === 'consumer.open' && step.args.auto_commit !== null) automatic.add(step.args.as);
    const isCommit = step.action === 'consumer.commit' || (step.action === 'receive' && step.args.commit);
    return isCommit && [step.args.on].flat().some((name) => automatic.has(name));
  });
}

/** KRaft takes changes one at a time. With ZooKeeper, two that race can overwrite each other, or leave one unanswered. */
function hasRacingAdmins({ steps }: Scenario): boolean {
  const calls = placeSteps(steps).filter(
    ({ actor, step }) => actor !== undefined && RACY_CHANGES.includes(step.action),
  );
  return new Set(calls.map(({ actor }) => actor)).size > 1;
}

/** With ZooKeeper a deletion goes on after it has been answered, and a topic that is made again meanwhile may never work. */
function recreatesTopic({ steps }: Scenario): boolean {
  const deleted = new Set<string>();
  return placeSteps(steps).some(({ step }) => {
    const topics = (...actions: string[]): string[] =>
      actions.includes(step.action) ? listTopics(step).map(({ topic }) => topic) : [];
    for (const topic of topics('broker.delete_topic', 'admin.delete_topics')) deleted.add(topic);
    return topics('broker.create_topic', 'admin.create_topics').some((topic) => deleted.has(topic));
  });
}

/** An external cluster has every feature that it was not found to lack. */
export function hasFeature({ kafka, lacks }: Environment, feature: Feature): boolean {
  return !lacks?.includes(feature) && (kafka === null || hasFeatureIn(kafka, feature));
}

/** Whether brokers of this version can be started in a security mode. */
export function hasMode(kafka: string, mode: SecurityMode): boolean {
  return !hasTokens(mode) || hasFeatureIn(kafka, 'signed tokens');
}

/** The kinds of fault that can be aimed at any client in an environment. */
export function hostedFaults({ driver, brokers, security }: Environment): FaultFamily[] {
  const families: FaultFamily[] = driver === 'external' ? [] : ['failover', 'network', 'adversary'];
  return families.filter(
    (family) => (family !== 'failover' || brokers >= BROKERS) && (MODES_FOR[family]?.(security) ?? true),
  );
}

/** Why an environment can't host a scenario, if it can't. */
export function whyNotHosted(needs: Needs, environment: Environment): string | undefined {
  const { security, brokers, ownCluster, native } = needs;
  const { driver, kafka, security: mode, brokers: count } = environment;
  // The model broker has no ZooKeeper either.
  const features = needs.features.filter((feature) => driver !== 'model' || feature !== 'KRaft');
  if (kafka !== null && security.length > 0 && !security.some((each) => hasMode(kafka, each)))
    return describeLack('signed tokens', environment);
  if (!security.includes(mode)) return `needs the security mode ${security.join(' or ')}`;
  if (driver === 'model' && features.length > 0) return 'needs real Kafka';
  if (driver === 'external' && ownCluster) return `needs a cluster that Testlab starts, for ${ownCluster}`;
  if (driver !== 'native' && native) return `needs the native driver, for ${native}`;
  if (count < brokers) return `needs ${brokers} brokers`;
  const lacking = features.find((feature) => !hasFeature(environment, feature));
  return lacking ? describeLack(lacking, environment) : whyNotOlder(needs, kafka ?? '');
}

function describeLack(feature: Feature, { driver, lacks }: Environment): string {
  if (!lacks?.includes(feature)) return `needs ${feature}, from Kafka ${FEATURES[feature]}`;
  return `needs ${feature}, which ${driver === 'external' ? 'the external cluster' : 'this machine'} lacks`;
}

/** Why a cluster of this version can't start out as old as a scenario asks, if it can't. */
function whyNotOlder({ older, features }: Needs, kafka: string): string | undefined {
  if (older?.feature_levels !== undefined)
    return semver.gtr(kafka, older.feature_levels)
      ? undefined
      : `needs a newer Kafka than its feature levels, ${older.feature_levels}`;
  if (!older) return undefined;
  const previous = previousVersion(kafka);
  if (previous === undefined) return 'needs an earlier pin that runs on KRaft, to upgrade from';
  const lacking = features.find((feature) => !hasFeatureIn(previous, feature));
  return lacking && `needs ${lacking} before its upgrade too, from Kafka ${FEATURES[lacking]}`;
}
