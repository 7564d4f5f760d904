import { createRequire } from 'node:module';
import kafkajs, { type Kafka, type SASLOptions } from 'kafkajs';
import {
  type Connection,
  type ErrorKind,
  type Failure,
  given,
  type Handlers,
  Handles,
  type Login,
  readLogin,
  readTls,
  rotated,
  style,
} from 'testlab/adapter';

export const version: string = createRequire(import.meta.url)('kafkajs/package.json').version;
export const major: number = Number.parseInt(version, 10);

const connections = new Handles<Connection>();
/** How to close each handle, whatever its kind. */
export const closers = new Handles<() => Promise<void>>();

export const clientHandlers: Handlers = {
  'client.open'({ handle, connection }) {
    connections.set(handle, connection);
    // A kafkajs client is only settings: the connections belong to its producers and consumers.
    closers.set(handle, async () => {});
  },
  async 'client.ready'({ handle }) {
    const admin = connect({ client: handle, client_id: handle, request_timeout: null }).admin();
    await admin.connect();
    await admin.describeCluster().finally(() => admin.disconnect());
  },
  'client.rotate': (command) => void connections.set(command.handle, rotated(connections.of(command))),
  close: (command) => closers.of(command)(),
};

/** kafkajs takes the client ID and the request timeout for a whole client, so each handle gets its own. */
export function connect({
  client,
  client_id,
  request_timeout,
}: {
  client: string;
  client_id: string;
  request_timeout: number | null;
}): Kafka {
  const { bootstrap, tls, sasl } = connections.of({ handle: client });
  return new kafkajs.Kafka({
    clientId: client_id,
    brokers: bootstrap,
    logLevel: kafkajs.logLevel.WARN,
    // The default of one second suits no busy machine, and Testlab has no option for it.
    connectionTimeout: 10_000,
    ...given({ requestTimeout: request_timeout }),
    // Before 2.0 a timeout has no effect unless it is turned on.
    ...(major < 2 && request_timeout !== null && { enforceRequestTimeout: true }),
    ...(tls && { ssl: readTls(tls) }),
    ...(sasl && { sasl: loginOf(readLogin(sasl), client) }),
    // By default it renews ten seconds ahead, and so before every request of a shorter session. Kafka allows one renewal a second.
    ...(sasl?.session_lifetime && { reauthenticationThreshold: sasl.session_lifetime / 3 }),
  });
}

function loginOf({ mechanism, username, password }: Login, client: string): SASLOptions {
  // The provider is asked at each login, by when the token may have rotated.
  const oauthBearerProvider = async (): Promise<{ value: string }> => {
    const { sasl } = connections.of({ handle: client });
    return { value: sasl ? readLogin(sasl).password : password };
  };
  if (mechanism === 'OAUTHBEARER') return { mechanism: 'oauthbearer', oauthBearerProvider };
  return { mechanism: mechanism.toLowerCase(), username, password } as SASLOptions;
}

/** In one style, every instrumentation event has a listener, as it does under a monitoring agent. */
export function listenTo(handle: { events: object; on(event: never, listener: () => void): unknown }): void {
  if (style.events === 'heard') for (const event of Object.values(handle.events)) handle.on(event as never, () => {});
}

const KINDS: Record<string, ErrorKind> = {
  KafkaJSRequestTimeoutError: 'timeout',
  KafkaJSTimeout: 'timeout',
  KafkaJSLockTimeout: 'timeout',
  KafkaJSConnectionError: 'network',
  KafkaJSConnectionClosedError: 'network',
  TopicExists: 'already_exists',
  KafkaJSSASLAuthenticationError: 'authentication',
};

export function describeError(error: unknown): Failure {
  const chain = causesOf(error);
  const code = chain.map((cause) => cause.code).findLast((each) => typeof each === 'number');
  const kind = chain.map((cause) => KINDS[cause.name]).findLast(Boolean) ?? 'other';
  return { kind, code, message: String(error) };
}

type Thrown = Error & {
  code?: unknown;
  originalError?: unknown;
  errors?: unknown[];
  groups?: Part[];
  partitions?: Part[];
};
/** Some admin errors list the resources that failed, each with its own cause. */
type Part = { error?: unknown };

function causesOf(error: unknown): Thrown[] {
  if (!(error instanceof Error)) return [];
  const { cause, originalError, errors, groups, partitions }: Thrown = error;
  return [error, ...causesOf(cause ?? originalError ?? errors?.[0] ?? (groups ?? partitions)?.[0]?.error)];
}
