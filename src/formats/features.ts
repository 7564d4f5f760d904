import semver from 'semver';

/** What a scenario may need of the cluster, with the first Kafka version that has it. The model broker has none. */
export const FEATURES = {
  'real Kafka': '0.0.0',
  'an authorizer': '0.0.0',
  IPv6: '0.0.0',
  'signed tokens': '3.1.0',
  KRaft: '3.3.0',
  'checks of ACL principals': '3.9.2',
  'KIP-848 groups': '4.0.0',
  'KIP-890 transactions': '4.0.0',
  'share groups': '4.1.0',
  'stable share groups': '4.2.0',
} as const;
export type Feature = keyof typeof FEATURES;

/** The version may lack its patch number, as one that names feature levels does. */
export function hasFeatureIn(version: string, feature: Feature): boolean {
  return semver.gte(semver.coerce(version) ?? version, FEATURES[feature]);
}
