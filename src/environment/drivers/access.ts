import { type Connection, type ConnectionVariant, SESSION_LIFETIME } from '../../formats/protocol/client.ts';
import type { Cluster } from '../cluster.ts';
import type { Identity } from './certificates.ts';
import { type ClusterDescription, HOST_LISTENERS, type ListenerName, portOf } from './description.ts';
import { LOOPBACK } from './ports.ts';
import type { User } from './sasl.ts';
import type { Sasl, Tls } from './security.ts';

type Access = Pick<Cluster, 'connection' | 'connections' | 'variables' | 'passwords' | 'gateway'>;

/** The variables that hold the user and the password of each other login begin with these. */
const PREFIXES: Record<keyof Sasl['others'], string> = {
  wrong_password: 'WRONG_',
  unusual_credentials: 'UNUSUAL_',
  expired_token: 'EXPIRED_',
  foreign_token: 'FOREIGN_',
};

/** Describes how a client connects to a cluster: the usual connection, and the variants that its security mode has. */
export function describeAccess({ security: { tls, sasl }, nodes, faultSupport }: ClusterDescription): Access {
  const variables: Record<string, string> = {};
  const variable = (name: string, value: string): string => {
    variables[`TESTLAB_${name}`] = value;
    return `TESTLAB_${name}`;
  };
  const login = ({ mechanism }: Sasl, prefix: string, user: User): NonNullable<Connection['sasl']> => ({
    mechanism,
    username_variable: variable(`${prefix}USERNAME`, user.name),
    password_variable: variable(`${prefix}PASSWORD`, user.password),
  });
  const trust = ({ ca }: Tls, prefix: string, own?: Identity): NonNullable<Connection['tls']> => ({
    ca_variable: variable('CA', ca),
    ...(own && {
      identity: {
        certificate_variable: variable(`${prefix}CERTIFICATE`, own.certificate),
        key_variable: variable(`${prefix}KEY`, own.privateKey),
      },
    }),
  });
  const at = (host: string, listener: ListenerName = 'CLIENT'): string[] =>
    nodes.map((node) => `${host}:${portOf(node, listener)}`);

  const connection: Connection = {
    bootstrap: at(LOOPBACK),
    tls: tls && trust(tls, '', tls.clients?.trusted),
    sasl: sasl && login(sasl, '', sasl.user),
  };
  const connections: Cluster['connections'] = {};
  const offer = (name: ConnectionVariant, changes: Partial<Connection>): void => {
    connections[name] = { ...connection, ...changes };
  };
  for (const variant of faultSupport.hosts ?? [])
    offer(variant, { bootstrap: at(HOST_LISTENERS[variant].host, HOST_LISTENERS[variant].name) });
  if (tls) {
    offer('untrusted_ca', { tls: { ...connection.tls, ca_variable: variable('UNTRUSTED_CA', tls.untrustedCa) } });
    offer('wrong_host', { bootstrap: at('localhost') });
  }
  if (tls?.clients) {
    offer('no_certificate', { tls: trust(tls, '') });
    offer('foreign_certificate', { tls: trust(tls, 'FOREIGN_', tls.clients.foreign) });
  }
  if (sasl) {
    for (const [name, user] of Object.entries(sasl.others) as [keyof Sasl['others'], User][])
      offer(name, { sasl: login(sasl, PREFIXES[name], user) });
    const next = login(sasl, 'NEXT_', sasl.nextUser);
    offer('rotating', {
      sasl: {
        ...login(sasl, '', sasl.user),
        next: { username_variable: next.username_variable, password_variable: next.password_variable },
      },
    });
    offer('short_sessions', {
      bootstrap: at(LOOPBACK, 'EXPIRING'),
      sasl: { ...login(sasl, '', sasl.user), session_lifetime: SESSION_LIFETIME },
    });
  }
  const passwords = Object.fromEntries(sasl?.spareUsers.map(({ name, password }) => [name, password]) ?? []);
  return { connection, connections, variables, passwords, ...(tls && { gateway: { ...tls.gateway, ca: tls.ca } }) };
}
