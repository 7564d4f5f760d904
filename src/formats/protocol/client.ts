import { z } from 'zod';
import { SecurityMode } from '../environment.ts';
import { BootstrapList } from '../faults/addresses.ts';
import { Style } from '../styles.ts';
import { Name } from '../values.ts';
import { command } from './define.ts';

export const Connection = z.strictObject({
  bootstrap: z.array(z.string()).describe('Broker addresses, as `host:port`.'),
  tls: z
    .strictObject({
      ca_variable: z
        .string()
        .describe('The environment variable that holds the CA to trust: the PEM text itself, and not a path.'),
      identity: z
        .strictObject({ certificate_variable: z.string(), key_variable: z.string() })
        .optional()
        .describe(
          "The variables that hold the client's own certificate and its PKCS #8 key, if it has one. Both are PEM text, and not paths.",
        ),
    })
    .nullable()
    .describe('With TLS, the certificate chain and the host name are both checked.'),
  sasl: z
    .strictObject({
      mechanism: z.enum(['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512', 'OAUTHBEARER']),
      username_variable: z.string(),
      password_variable: z
        .string()
        .describe('Under OAUTHBEARER the password is the token. A client that asks is told that it lasts for a day.'),
      session_lifetime: z
        .int()
        .optional()
        .describe(
          'If a login expires: after how many milliseconds. A client that renews a fixed time ahead is set to fit that.',
        ),
      next: z
        .strictObject({ username_variable: z.string(), password_variable: z.string() })
        .optional()
        .describe(
          'If the credentials will rotate: those that `client.rotate` brings in. A token is then said to last for 2 s.',
        ),
    })
    .nullable()
    .describe('Credentials are in the environment variables that are named here.'),
});
export type Connection = z.infer<typeof Connection>;

const REFUSED = [
  'wrong_password',
  'untrusted_ca',
  'wrong_host',
  'no_certificate',
  'foreign_certificate',
  'expired_token',
  'foreign_token',
] as const;

/** The brokers are reached, and advertise themselves, as `localhost` or as `[::1]`. */
export const HOST_VARIANTS = ['host_name', 'ipv6'] as const;
export type HostVariant = (typeof HOST_VARIANTS)[number];

/** A way to connect other than the cluster's usual one. */
export const ConnectionVariant = z.enum([
  ...REFUSED,
  'unusual_credentials',
  'short_sessions',
  'rotating',
  ...HOST_VARIANTS,
]);
export type ConnectionVariant = z.infer<typeof ConnectionVariant>;

export function isRefused(variant: ConnectionVariant | undefined): boolean {
  return REFUSED.some((each) => each === variant);
}

/** How many milliseconds a login lasts on a connection with `short_sessions`. */
export const SESSION_LIFETIME = 3000;

/** The user whom a `rotating` connection logs in as after `client.rotate`. */
export const NEXT_USER = 'testlab-next';

/** How many milliseconds a client is told that a token lasts, on a `rotating` connection. */
export const ROTATING_TOKEN_LIFETIME = 2000;

/**
 * How many milliseconds a client gets, after its last handle has closed, to let go of all that it holds. Java, librdkafka
 * and franz-go have done so by the time that their close returns, or a few milliseconds later.
 */
export const CLOSING_TIME = 3000;

export const clientCommands = {
  hello: command({
    summary: 'The handshake, and always the first command.',
    internal: true,
    args: {
      protocol: z.int().describe("The version that the subject's manifest declares."),
      style: Style.optional().describe(
        'If the manifest has `styles`: the one to use for each job, throughout the run.',
      ),
    },
    result: {
      protocol: z
        .int()
        .describe(
          'The version in the command if the adapter speaks it, and otherwise the version that the adapter speaks.',
        ),
      capabilities: z
        .array(z.string())
        .nullish()
        .describe("Version 1 needs this. If it is given, it must be exactly what the subject's manifest declares."),
      client: z
        .strictObject({ name: z.string(), version: z.string() })
        .nullish()
        .describe('The client that it loaded.'),
      runtime: z
        .strictObject({ name: z.string(), version: z.string() })
        .nullish()
        .describe('What the client runs on, or was compiled with, such as Node or Go.'),
    },
  }),
  ping: command({ summary: 'Answered at once, whatever else is in flight.', internal: true, args: {} }),
  finish: command({
    summary:
      'The last command. Every handle has been closed. Wait up to 3 s for the client to wind down, answer, and exit with status 0.',
    internal: true,
    args: {},
    result: {
      active: z
        .array(z.strictObject({ kind: z.enum(['thread', 'timer', 'connection', 'other']), name: z.string() }))
        .nullish()
        .describe("What the client still has running after that wait. Leave it out if the adapter can't tell."),
    },
  }),
  'client.open': command({
    summary: 'Creates a client: the connection settings that its handles share.',
    opens: 'client',
    args: {
      security: SecurityMode.optional().describe('Run only in this security mode.'),
      connect_with: ConnectionVariant.optional().describe(
        'Connects with other credentials or another address than the usual ones. The manual describes each under Environments.',
      ),
      bootstrap: BootstrapList.optional(),
      process: Name.optional().describe(
        'Runs this client and its handles in a separate process of the adapter, which steps can kill or freeze by this name.',
      ),
    },
    local: ['security', 'connect_with', 'bootstrap', 'process'],
    given: { client_id: z.string(), connection: Connection },
  }),
  'client.ready': command({
    summary: 'Completes once the client has reached the cluster.',
    on: ['client'],
    args: {},
    needs: () => ['client.ready'],
  }),
  'client.rotate': command({
    summary: "From now on, the client's handles are given the connection's `next` credentials for each login.",
    on: ['client'],
    args: {},
  }),
  close: command({
    summary: 'Closes a handle. The adapter keeps it, so that a later call, even another close, reaches the client.',
    on: ['client', 'producer', 'consumer', 'share', 'admin'],
    args: {},
  }),
};
