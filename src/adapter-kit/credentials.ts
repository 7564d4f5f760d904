// A connection names the environment variables that hold its credentials, so that no command has any.
import type { Connection } from '../formats/protocol/client.ts';
import { Refusal } from './handles.ts';

type Sasl = NonNullable<Connection['sasl']>;

export interface Login {
  mechanism: Sasl['mechanism'];
  username: string;
  /** Under OAUTHBEARER, this is the token. */
  password: string;
}

export function readLogin({ mechanism, username_variable, password_variable }: Sasl): Login {
  return { mechanism, username: read(username_variable), password: read(password_variable) };
}

/** Gives a connection as it is after `client.rotate`. */
export function rotated({ sasl, ...connection }: Connection): Connection {
  return { ...connection, sasl: sasl && { ...sasl, ...sasl.next } };
}

/** Gives the PEM texts under the names that Node's `tls.connect` has for them. */
export function readTls({ ca_variable, identity }: NonNullable<Connection['tls']>): {
  ca: string;
  cert?: string;
  key?: string;
} {
  return {
    ca: read(ca_variable),
    ...(identity && { cert: read(identity.certificate_variable), key: read(identity.key_variable) }),
  };
}

function read(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Refusal(`the variable ${name} is not set`);
  return value;
}
