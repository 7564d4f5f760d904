import { readFileSync } from 'node:fs';
import { Admin, type BaseOptions } from '@platformatic/kafka';
import {
  type Command,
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

// The package doesn't export its manifest.
const manifest = new URL('../package.json', import.meta.resolve('@platformatic/kafka'));
export const version: string = JSON.parse(readFileSync(manifest, 'utf8')).version;

export function isAtLeast(first: string): boolean {
  return version.localeCompare(first, 'en', { numeric: true }) >= 0;
}

const connections = new Handles<Connection>();
/** How to close each handle, whatever its kind. */
export const closers = new Handles<() => unknown>();

export const clientHandlers: Handlers = {
  'client.open'({ handle, connection }) {
    connections.set(handle, connection);
    // Producers, consumers and admins share nothing, so a client is only their settings.
    closers.set(handle, async () => {});
  },
  async 'client.ready'({ handle }) {
    const admin = new Admin(connectionOf(handle, handle));
    await admin.listApis().finally(() => admin.close());
  },
  'client.rotate': (command) => void connections.set(command.handle, rotated(connections.of(command))),
  close: (command) => closers.of(command)(),
};

/** Makes a call in the run's style. Each of the client's calls takes a callback, and without one returns a promise. */
export function call<T>(start: (...callback: [] | [(error: Error | null, result?: T) => void]) => unknown): Promise<T> {
  if (style.calls !== 'callback') return start() as Promise<T>;
  return new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result as T))));
}

/** What every kind of handle takes. It holds no secret, so it can be reported. */
export function commonOptions(
  command: Command<'producer.open' | 'consumer.open' | 'admin.open'>,
): Pick<BaseOptions, 'autocreateTopics' | 'requestTimeout' | 'metadataMaxAge'> {
  return {
    autocreateTopics: false,
    ...given({ requestTimeout: command.request_timeout, metadataMaxAge: command.metadata_max_age }),
  };
}

export function connectionOf(client: string, clientId: string): BaseOptions {
  const { bootstrap, tls, sasl } = connections.of({ handle: client });
  // Credentials that will rotate are given as functions, which the client calls at each login.
  const credential = (name: keyof Login): string | (() => string) => {
    const read = (): string => readLogin(connections.of({ handle: client }).sasl as NonNullable<typeof sasl>)[name];
    return sasl?.next ? read : read();
  };
  return {
    clientId,
    bootstrapBrokers: bootstrap,
    ...(tls && { tls: readTls(tls) }),
    ...(sasl && {
      sasl:
        sasl.mechanism === 'OAUTHBEARER'
          ? { mechanism: sasl.mechanism, token: credential('password') }
          : { mechanism: sasl.mechanism, username: credential('username'), password: credential('password') },
    }),
  };
}

/** Some errors have only their words to tell them apart: the client drops Kafka's code for an unknown topic. */
const KINDS: [RegExp, ErrorKind][] = [
  [/^UserError: Unknown topic /, 'unknown_topic'],
  [/^UserError: .* has no committed offset/, 'no_offset'],
  [/^AuthenticationError/, 'authentication'],
  [/^TimeoutError/, 'timeout'],
  [/^NetworkError/, 'network'],
];

export function describeError(error: unknown): Failure {
  const chain = causesOf(error);
  const lines = chain.map((cause) => `${cause.constructor.name}: ${cause.message}`);
  const [, kind = 'other'] = KINDS.find(([pattern]) => lines.some((line) => pattern.test(line))) ?? [];
  const code = chain.findLast((cause) => cause.apiCode !== undefined)?.apiCode;
  return { kind, code, message: lines.join(', caused by ') || String(error) };
}

/** An aggregate lists attempts or resources, and has gaps for those that succeeded. The last attempt is the outcome. */
function causesOf(error: unknown): (Error & { apiCode?: number })[] {
  if (!(error instanceof Error)) return [];
  return [error, ...causesOf(error instanceof AggregateError ? error.errors.findLast(Boolean) : error.cause)];
}
