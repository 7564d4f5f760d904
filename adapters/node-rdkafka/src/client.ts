import kafka, { type GlobalConfig, type KafkaConsumer, type Producer } from 'node-rdkafka';
import {
  type Command,
  type Connection,
  type ErrorKind,
  type Failure,
  given,
  type Handlers,
  Handles,
  readLogin,
  readTls,
  rotated,
} from 'testlab/adapter';

/** For the calls that must be given a timeout. It is below the harness's own bound, so that the client's error shows. */
export const TIMEOUT = 20_000;

const connections = new Handles<Connection>();
/** How to close each handle, whatever its kind. */
export const closers = new Handles<() => Promise<unknown>>();
/** How to give each instance of each client a new token. */
export const tokenHolders: { client: string; give(token: string): void }[] = [];

export const clientHandlers: Handlers = {
  'client.open'({ handle, connection }) {
    connections.set(handle, connection);
    // Each handle is a librdkafka instance of its own, so a client is only their settings.
    closers.set(handle, async () => {});
  },
  async 'client.ready'({ handle }) {
    const probe = new kafka.Producer(connectionOf({ client: handle, client_id: handle }));
    await connect(probe, handle);
    await call<unknown>((done) => probe.disconnect(done));
  },
  'client.rotate'(command) {
    connections.set(command.handle, rotated(connections.of(command)));
    for (const { client, give } of tokenHolders) if (client === command.handle) give(tokenOf(client) ?? '');
  },
  close: async (command) => void (await closers.of(command)()),
};

/** A call in the client's style, as a promise. */
export function call<T = void>(start: (done: (error: unknown, result?: T) => void) => unknown): Promise<T> {
  return new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result as T))));
}

/** It completes once a broker has answered a request for metadata. */
export async function connect(instance: Producer | KafkaConsumer, client: string): Promise<void> {
  (instance as Producer).on('event.log', ({ fac, message }) => console.error(fac, message));
  const token = tokenOf(client);
  if (token) instance.setOauthBearerToken(token);
  tokenHolders.push({ client, give: (next) => instance.setOauthBearerToken(next) });
  await call<unknown>((done) => instance.connect({ timeout: TIMEOUT / 2 }, done));
}

/** A token is no setting: each instance is given it by a call. */
export function tokenOf(client: string): string | undefined {
  const { sasl } = connections.of({ handle: client });
  return sasl?.mechanism === 'OAUTHBEARER' ? readLogin(sasl).password : undefined;
}

/** What every kind of handle takes. It holds no secret, so it can be reported. */
export function commonOptions(command: Command<'producer.open' | 'consumer.open' | 'admin.open'>): GlobalConfig {
  return {
    'allow.auto.create.topics': false,
    // The default. Left unset, it would follow the refresh interval down, and metadata would expire before it was used.
    'metadata.max.age.ms': 900_000,
    ...given({
      'socket.timeout.ms': command.request_timeout,
      'topic.metadata.refresh.interval.ms': command.metadata_max_age,
    }),
  };
}

export function connectionOf({ client, client_id }: { client: string; client_id: string }): GlobalConfig {
  const { bootstrap, tls, sasl } = connections.of({ handle: client });
  const [pem, login] = [tls && readTls(tls), sasl && readLogin(sasl)];
  const transport = tls ? 'ssl' : 'plaintext';
  return {
    'client.id': client_id,
    'bootstrap.servers': bootstrap.join(),
    'security.protocol': sasl ? `sasl_${transport}` : transport,
    ...given({ debug: process.env.LIBRDKAFKA_DEBUG ?? null }),
    ...(pem && { 'ssl.ca.pem': pem.ca }),
    ...(pem?.cert && { 'ssl.certificate.pem': pem.cert, 'ssl.key.pem': pem.key }),
    ...(login && { 'sasl.mechanism': login.mechanism }),
    ...(login &&
      login.mechanism !== 'OAUTHBEARER' && { 'sasl.username': login.username, 'sasl.password': login.password }),
  };
}

/** librdkafka's words for its errors. A delivery report has nothing else: node-rdkafka drops its code. */
const KINDS: [RegExp, ErrorKind][] = [
  [/timed out/i, 'timeout'],
  [/size too large|larger than the configured/i, 'too_large'],
  [/unknown (topic|partition)/i, 'unknown_topic'],
  [/authorization failed/i, 'authorization'],
  [/authentication fail/i, 'authentication'],
  [/ssl error/i, 'tls'],
  [/transport failure|connections are down/i, 'network'],
  [/fenced|old epoch/i, 'fenced'],
  [/no offset to automatically reset to/i, 'no_offset'],
  [/erroneous state|not valid in state|not connected|disconnected/i, 'invalid_state'],
  [/invalid argument/i, 'invalid_argument'],
];

const FATAL_CODE = -150;

export function describeError(error: unknown): Failure {
  const { code, isFatal, message = String(error) } = error as { code?: unknown; isFatal?: boolean; message?: string };
  const [, kind = 'other'] = KINDS.find(([pattern]) => pattern.test(message)) ?? [];
  // A consumer's poll gives a fatal error as this code, and without its flag.
  const fatal = code === FATAL_CODE || isFatal;
  // The negative codes are librdkafka's own.
  return { kind, code: typeof code === 'number' && code > 0 ? code : null, fatal, message };
}
