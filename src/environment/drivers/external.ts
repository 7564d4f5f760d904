import { SECURITY_LAYERS } from '../../formats/choices.ts';
import type { Environment } from '../../formats/environment.ts';
import { messageOf, UsageError } from '../../formats/errors.ts';
import { linesOfKey, redact } from '../../formats/secrets.ts';
import { KafkaClient } from '../../kafka/client.ts';
import { retry } from '../../kafka/retry.ts';
import { withDeadline } from '../../system/deadline.ts';
import { type Cluster, StartupError } from '../cluster.ts';
import { findLackingFeatures } from '../features.ts';
import { OperationLog } from './operations.ts';
import { checkBrokers } from './readiness.ts';

/** The cluster should be up already, so a wrong address is reported soon. */
const CONNECT_TIMEOUT = 10_000;

const VARIABLES = {
  TESTLAB_CA: 'the CA to trust as PEM',
  TESTLAB_CERTIFICATE: "the client's certificate as PEM",
  TESTLAB_KEY: "the client's PKCS #8 key as PEM",
  TESTLAB_USERNAME: "the user's name",
  TESTLAB_PASSWORD: 'the password or the token',
};

/** Takes a cluster that the user runs. Nothing in it is started, warmed or stopped. */
export async function attachCluster(
  environment: Environment,
  bootstrap: string[],
  signal: AbortSignal,
): Promise<Cluster> {
  const { kafka, ...access } = connectTo(environment, bootstrap);
  const probe = (limit: AbortSignal): Promise<void> => checkBrokers(kafka, environment.brokers, limit);
  const log = new OperationLog(access.secrets);
  try {
    await log.record('cluster.ready', 'Wait until every broker answers', () =>
      retry(`use the cluster at ${bootstrap.join(', ')}`, signal, () => probe(signal), CONNECT_TIMEOUT),
    );
  } catch (error) {
    kafka.close();
    throw new StartupError(redact(messageOf(error), access.secrets), log.operations);
  }
  return {
    environment,
    setup: null,
    ...access,
    connections: {},
    kafka,
    startup: log.operations,
    probe,
    markLogs: () => async () => ({}),
    stop: async () => kafka.close(),
  };
}

/** Adds to an environment where its cluster is, and what it lacks. One that can't be reached is left for its runs to report. */
export async function surveyCluster(
  environment: Environment,
  bootstrap: string[],
  signal: AbortSignal,
): Promise<Environment> {
  const { kafka } = connectTo(environment, bootstrap);
  const lacks = await findLackingFeatures(kafka, withDeadline(signal, CONNECT_TIMEOUT)).catch(() => undefined);
  kafka.close();
  return { ...environment, bootstrap, ...(lacks && { lacks }) };
}

/** Testlab and the client under test both connect with the credentials in Testlab's own environment. */
function connectTo(
  { security }: Environment,
  bootstrap: string[],
): Pick<Cluster, 'kafka' | 'connection' | 'variables' | 'secrets'> {
  if (bootstrap.length === 0)
    throw new UsageError('The `external` driver needs the address of a broker, as host:port.');
  for (const address of bootstrap) {
    const port = Number(/^(?:[\w.-]+|\[[\da-f:.]+\]):(\d+)$/i.exec(address)?.[1]);
    if (!(port >= 1 && port <= 65_535))
      throw new UsageError(`${JSON.stringify(address)} is not of the form host:port.`);
  }
  const variables: Record<string, string> = {};
  const read = (name: keyof typeof VARIABLES): string => {
    const value = process.env[name];
    if (!value)
      throw new UsageError(`An external cluster with ${security} needs ${VARIABLES[name]} in the variable ${name}.`);
    if (VARIABLES[name].endsWith('PEM') && !value.includes('-----BEGIN '))
      throw new UsageError(`The variable ${name} must hold ${VARIABLES[name]} itself, and not the name of a file.`);
    variables[name] = value;
    return value;
  };
  const { tls: tlsKind, sasl: mechanism } = SECURITY_LAYERS[security];
  const identity = tlsKind === 'mutual' ? { cert: read('TESTLAB_CERTIFICATE'), key: read('TESTLAB_KEY') } : undefined;
  const tls = tlsKind ? { ca: read('TESTLAB_CA'), ...identity } : undefined;
  const login = mechanism
    ? { mechanism, username: read('TESTLAB_USERNAME'), password: read('TESTLAB_PASSWORD') }
    : undefined;
  return {
    kafka: new KafkaClient({ bootstrap, tls, login }),
    connection: {
      bootstrap,
      tls: tlsKind && {
        ca_variable: 'TESTLAB_CA',
        ...(identity && { identity: { certificate_variable: 'TESTLAB_CERTIFICATE', key_variable: 'TESTLAB_KEY' } }),
      },
      sasl: mechanism && { mechanism, username_variable: 'TESTLAB_USERNAME', password_variable: 'TESTLAB_PASSWORD' },
    },
    variables,
    secrets: [...(login ? [login.password] : []), ...linesOfKey(identity?.key ?? '')],
  };
}
