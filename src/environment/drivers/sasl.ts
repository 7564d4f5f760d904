import type { SaslMechanism } from '../../formats/choices.ts';

export interface User {
  name: string;
  /** Under OAUTHBEARER, this is a token. */
  password: string;
}

/** How a SCRAM mechanism derives the credential that the cluster stores. */
export interface Scram {
  /** The mechanism's number in an AlterUserScramCredentials request. */
  code: number;
  hash: string;
  keyLength: number;
}

interface BrokerLogin {
  /** The value of a listener's `sasl.jaas.config`. */
  jaasConfig(users: User[]): string;
  /** SCRAM users live in the cluster's metadata, and are added once it is up. This is null for other mechanisms. */
  scram: Scram | null;
  allowsNonAsciiNames: boolean;
}

/** How a broker is set up for each mechanism. */
export const BROKER_LOGINS: Record<SaslMechanism, BrokerLogin> = {
  PLAIN: { jaasConfig: plainJaasConfig, scram: null, allowsNonAsciiNames: true },
  'SCRAM-SHA-256': scramLogin({ code: 1, hash: 'sha256', keyLength: 32 }),
  'SCRAM-SHA-512': scramLogin({ code: 2, hash: 'sha512', keyLength: 64 }),
  OAUTHBEARER: {
    jaasConfig: () => 'org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;',
    scram: null,
    allowsNonAsciiNames: true,
  },
};

function plainJaasConfig(users: User[]): string {
  const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
  const options = users.map(({ name, password }) => `${quote(`user_${name}`)}=${quote(password)}`);
  return `org.apache.kafka.common.security.plain.PlainLoginModule required ${options.join(' ')};`;
}

function scramLogin(scram: Scram): BrokerLogin {
  return {
    jaasConfig: () => 'org.apache.kafka.common.security.scram.ScramLoginModule required;',
    scram,
    // Kafka's SCRAM parser takes only ASCII in a name.
    allowsNonAsciiNames: false,
  };
}
