import { randomBytes } from 'node:crypto';
import { type SaslMechanism, SECURITY_LAYERS, type TlsKind } from '../../formats/choices.ts';
import type { SecurityMode } from '../../formats/environment.ts';
import { NEXT_USER } from '../../formats/protocol/client.ts';
import { linesOfKey } from '../../formats/secrets.ts';
import { GATEWAY_HOST } from '../faults/gateway.ts';
import type { Identity } from './certificates.ts';
import { LOOPBACK } from './ports.ts';
import { BROKER_LOGINS, type User } from './sasl.ts';
import { createIssuer } from './tokens.ts';

export interface Tls extends Identity {
  ca: string;
  untrustedCa: string;
  /** What a gateway in front of the brokers presents. */
  gateway: Identity;
  /** Where clients present certificates too: one that the brokers trust, and one from another CA. */
  clients: { trusted: Identity; foreign: Identity } | null;
}

export interface Sasl {
  mechanism: SaslMechanism;
  user: User;
  /** The user whose credentials a client is given when they rotate. */
  nextUser: User;
  spareUsers: User[];
  /** The other logins that scenarios can try, by the name of their connection. */
  others: Partial<Record<'wrong_password' | 'unusual_credentials' | 'expired_token' | 'foreign_token', User>>;
  /** Under OAUTHBEARER, the keys with which the brokers check tokens. */
  keySet: string | null;
}

/** The certificates and credentials of one cluster. They are generated for it, and never reused. */
export interface Security {
  tls: Tls | null;
  sasl: Sasl | null;
  secrets: string[];
}

const USER = 'testlab';
/** What SCRAM, JAAS and properties files each have to escape. */
const PUNCTUATION = `, =2C "q" 'a' \\n;$`;
/** SASLprep leaves these as they are, so a client may apply it or, like Kafka, not. */
const NON_ASCII = 'éß密';
/** A run with an ACL or a quota needs a user of its own, so this many such runs can share a cluster at once. */
const SPARE_USERS = 6;

export async function createSecurity(mode: SecurityMode, hasSpareUsers = false): Promise<Security> {
  const { tls: tlsKind, sasl: mechanism } = SECURITY_LAYERS[mode];
  const secrets: string[] = [];
  const spareNames = Array.from({ length: hasSpareUsers ? SPARE_USERS : 0 }, (_, index) => `${USER}-${index + 1}`);
  const sasl =
    mechanism &&
    (mechanism === 'OAUTHBEARER' ? createTokens(spareNames, secrets) : createPasswords(mechanism, spareNames, secrets));
  const tls = tlsKind && (await createTls(tlsKind));
  for (const holder of [tls, tls?.gateway, tls?.clients?.trusted, tls?.clients?.foreign])
    secrets.push(...linesOfKey(holder?.privateKey ?? ''));
  return { tls, sasl, secrets };
}

/** The users whom the brokers must know in advance. */
export function knownUsers({ user, nextUser, others, spareUsers }: Sasl): User[] {
  return [user, nextUser, ...(others.unusual_credentials ? [others.unusual_credentials] : []), ...spareUsers];
}

function createPasswords(mechanism: SaslMechanism, spareNames: string[], secrets: string[]): Sasl {
  const password = (prefix = ''): string => {
    // The random part is a secret by itself, so that it is found however the rest has been escaped.
    const random = randomBytes(16).toString('hex');
    secrets.push(...new Set([prefix + random, random]));
    return prefix + random;
  };
  const user = { name: USER, password: password() };
  const others = {
    wrong_password: { name: USER, password: password() },
    unusual_credentials: {
      name: `test${PUNCTUATION}${BROKER_LOGINS[mechanism].allowsNonAsciiNames ? NON_ASCII : ''}lab`,
      password: password(PUNCTUATION + NON_ASCII),
    },
  };
  const nextUser = { name: NEXT_USER, password: password() };
  return { mechanism, user, nextUser, spareUsers: spareNames.map((name) => ({ ...user, name })), others, keySet: null };
}

function createTokens(spareNames: string[], secrets: string[]): Sasl {
  const holder = (name: string, token: string): User => {
    secrets.push(token);
    return { name, password: token };
  };
  const { issue, keySet } = createIssuer();
  return {
    mechanism: 'OAUTHBEARER',
    user: holder(USER, issue(USER)),
    nextUser: holder(NEXT_USER, issue(NEXT_USER)),
    spareUsers: spareNames.map((name) => holder(name, issue(name))),
    others: {
      expired_token: holder(USER, issue(USER, 'expired')),
      foreign_token: holder(USER, createIssuer().issue(USER)),
    },
    keySet,
  };
}

async function createTls(kind: TlsKind): Promise<Tls> {
  // The library is slow to load, and most clusters have no use for it.
  const { createAuthority } = await import('./certificates.ts');
  const [trusted, stranger] = await Promise.all([createAuthority(), createAuthority()]);
  let clients: Tls['clients'] = null;
  if (kind === 'mutual') {
    // A client offers only a certificate whose issuer the broker names, so the other CA takes the same name.
    const namesake = await createAuthority(trusted.name);
    clients = { trusted: await trusted.issueClient(USER), foreign: await namesake.issueClient(USER) };
  }
  return {
    ...(await trusted.issueServer(LOOPBACK)),
    ca: trusted.certificate,
    untrustedCa: stranger.certificate,
    gateway: await trusted.issueServer(GATEWAY_HOST),
    clients,
  };
}
