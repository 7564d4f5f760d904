import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { InvalidError, messageOf, UsageError } from '../formats/errors.ts';
import { hasFeatureIn } from '../formats/features.ts';
import { KafkaPin } from '../formats/pins.ts';
import { packageRoot } from '../system/paths.ts';

const PINS = join(packageRoot, 'manifests', 'kafka');

/** Every Kafka version that has a pin, oldest first. */
export function pinnedVersions(): string[] {
  const versions = readdirSync(PINS).flatMap((file) => /^(\d+\.\d+\.\d+)\.json$/.exec(file)?.[1] ?? []);
  return versions.sort(semver.compare);
}

/** The pinned version that a user means: `4.3` is the newest pinned patch of 4.3. */
export function resolveKafkaVersion(version: string): string {
  const versions = pinnedVersions();
  const match = versions.findLast((pinned) => pinned === version || pinned.replace(/\.\d+$/, '') === version);
  if (match) return match;
  throw new UsageError(`Kafka ${JSON.stringify(version)} is not pinned. Choose one of ${versions.join(', ')}.`);
}

/** The pin that a cluster of this version is upgraded from, if there is one. Leaving ZooKeeper is more than an upgrade. */
export function previousVersion(version: string): string | undefined {
  return pinnedVersions().findLast((pinned) => semver.lt(pinned, version) && hasFeatureIn(pinned, 'KRaft'));
}

export function loadPin(version: string): KafkaPin {
  const file = pinFile(resolveKafkaVersion(version));
  try {
    return KafkaPin.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    throw new InvalidError(`The pin in ${file} is damaged: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}

export function pinFile(version: string): string {
  return join(PINS, `${version}.json`);
}
