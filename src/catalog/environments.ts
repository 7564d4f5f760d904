import { type Driver, type Environment, isSecured, type SecurityMode } from '../formats/environment.ts';
import { UsageError } from '../formats/errors.ts';
import { FEATURES } from '../formats/features.ts';
import { hasMode } from './needs.ts';
import { resolveKafkaVersion } from './pins.ts';

/** The newest minor that every driver has: it has an image digest as well as jars. */
const DEFAULT_KAFKA = '4.3';

export interface EnvironmentChoice {
  driver?: Driver;
  kafka?: string;
  brokers?: number;
  security?: SecurityMode;
}

/** Fills in what a choice leaves open, and refuses what its driver can't do. */
export function chooseEnvironment({
  driver = 'native',
  kafka,
  brokers = 1,
  security = 'plaintext',
}: EnvironmentChoice): Environment {
  if (driver === 'native' || driver === 'compose') {
    const version = chooseVersion(kafka);
    if (!hasMode(version, security))
      throw new UsageError(
        `the security mode ${security} needs Kafka ${FEATURES['signed tokens']} or later, and not ${version}`,
      );
    return { driver, kafka: version, brokers, security };
  }
  if (kafka !== undefined || brokers !== 1)
    throw new UsageError(`the ${driver} driver takes no Kafka version or broker count`);
  if (driver === 'model' && isSecured(security)) throw new UsageError('the model driver takes no security mode');
  return { driver, kafka: null, brokers, security };
}

export function chooseVersion(kafka = DEFAULT_KAFKA): string {
  return resolveKafkaVersion(kafka);
}
