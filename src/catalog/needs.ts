import semver from 'semver';
import { type Capability, FEATURES, type Feature, type Need } from '../formats/capabilities.ts';
import { type SaslMechanism, SECURITY_LAYERS, type TlsKind } from '../formats/choices.ts';
import { type Environment, hasSasl, hasTls, SecurityMode } from '../formats/environment.ts';
import { BROKERS } from '../formats/faults/failover.ts';
import type { FaultFamily } from '../formats/faults/index.ts';
import { faultFamiliesOf } from '../formats/faults/usage.ts';
import type { ConnectionVariant } from '../formats/protocol/client.ts';
import { ACTIONS, isCommand, placeSteps, type Scenario } from '../formats/scenario.ts';

export interface Needs {
  capabilities: Capability[];
  features: Feature[];
  /** The modes that it can run in, simplest first. */
  security: SecurityMode[];
  brokers: number;
  faults: FaultFamily[];
}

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

/** What a scenario needs of a client and of a cluster, derived from its steps. */
export function needsOf(scenario: Scenario): Needs {
  const needs = new Set<Need>(scenario.requires);
  const faults = [...faultFamiliesOf(scenario)];
  if (faults.includes('policy')) needs.add('real Kafka').add('an authorizer');
  if (Object.keys(scenario.groups ?? {}).length > 0) needs.add('KIP-848 groups');
  if (needs.has('transactions.kip890')) needs.add('KIP-890 transactions');
  let security = SecurityMode.options.filter((mode) => faults.every((family) => MODES_FOR[family]?.(mode) ?? true));
  const callers = new Map<string, string>();
  for (const { step, actor } of placeSteps(scenario.steps)) {
    for (const need of ACTIONS[step.action].needs?.(step.args) ?? []) if (need) needs.add(need);
    if (step.action === 'client.open') {
      const { security: only, connect_with: variant } = step.args;
      security = security.filter(
        (mode) => (only ?? mode) === mode && (variant === undefined || MODES_WITH[variant](mode)),
      );
    }
    if (actor !== undefined && isCommand(step.action) && 'on' in step.args) {
      if ((callers.get(String(step.args.on)) ?? actor) !== actor) needs.add('threads');
      callers.set(String(step.args.on), actor);
    }
  }
  // Without a login the client would be a super-user, whom the authorizer lets do anything.
  if (needs.has('an authorizer')) security = security.filter(hasSasl);
  const isFeature = (need: Need): need is Feature => need in FEATURES;
  const all = [...needs].sort();
  return {
    capabilities: all.filter((need): need is Capability => !isFeature(need)),
    features: all.filter(isFeature),
    security,
    brokers: faults.includes('failover') ? BROKERS : 1,
    faults,
  };
}

/** What a client must have to connect in a security mode. */
export function capabilitiesFor(mode: SecurityMode): Capability[] {
  const { tls, sasl } = SECURITY_LAYERS[mode];
  return [tls, sasl].filter((layer) => layer !== null).map((layer) => CAPABILITY_FOR[layer]);
}

export function hasFeature({ kafka }: Environment, feature: Feature): boolean {
  return kafka === null || semver.gte(kafka, FEATURES[feature]);
}

/** The kinds of fault that can be aimed at any client in an environment. */
export function hostedFaults({ driver, brokers, security }: Environment): FaultFamily[] {
  const families: FaultFamily[] = driver === 'external' ? [] : ['failover', 'network', 'adversary'];
  return families.filter(
    (family) => (family !== 'failover' || brokers >= BROKERS) && (MODES_FOR[family]?.(security) ?? true),
  );
}

/** Why an environment can't host a scenario, if it can't. An external cluster is taken to have every feature. */
export function whyNotHosted(
  { features, security, brokers, faults }: Needs,
  environment: Environment,
): string | undefined {
  const { driver, security: mode, brokers: count } = environment;
  if (!security.includes(mode)) return `needs the security mode ${security.join(' or ')}`;
  if (driver === 'model' && features.length > 0) return 'needs real Kafka';
  if (driver === 'external' && faults.length > 0) return 'needs a cluster that Testlab starts, for its faults';
  if (count < brokers) return `needs ${brokers} brokers`;
  const lacking = features.find((feature) => !hasFeature(environment, feature));
  return lacking && `needs ${lacking}, from Kafka ${FEATURES[lacking]}`;
}
