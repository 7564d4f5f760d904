// Plain lists, so that the command's help can show them without loading any schema.

export const DRIVERS = ['native', 'compose', 'external', 'model'] as const;
export const WITNESSES = ['wire', 'librdkafka'] as const;

/** Who presents a certificate in the TLS handshake. */
export type TlsKind = 'server' | 'mutual';
export type SaslMechanism = 'PLAIN' | 'SCRAM-SHA-256' | 'SCRAM-SHA-512' | 'OAUTHBEARER';

/**
 * What each security mode is made of, the simplest mode first. Code that depends on the kind of TLS or on the mechanism
 * looks it up in a `Record` of that type, so that a new one doesn't compile until it is handled everywhere.
 */
export const SECURITY_LAYERS = {
  plaintext: { tls: null, sasl: null },
  tls: { tls: 'server', sasl: null },
  'sasl-plain': { tls: null, sasl: 'PLAIN' },
  'scram-sha-256': { tls: null, sasl: 'SCRAM-SHA-256' },
  'scram-sha-512': { tls: null, sasl: 'SCRAM-SHA-512' },
  'sasl-plain-tls': { tls: 'server', sasl: 'PLAIN' },
  'scram-sha-256-tls': { tls: 'server', sasl: 'SCRAM-SHA-256' },
  'scram-sha-512-tls': { tls: 'server', sasl: 'SCRAM-SHA-512' },
  mtls: { tls: 'mutual', sasl: null },
  oauthbearer: { tls: null, sasl: 'OAUTHBEARER' },
  'oauthbearer-tls': { tls: 'server', sasl: 'OAUTHBEARER' },
} as const satisfies Record<string, { tls: TlsKind | null; sasl: SaslMechanism | null }>;
export const SECURITY_MODES = Object.keys(SECURITY_LAYERS) as (keyof typeof SECURITY_LAYERS)[];

export const REPORT_FORMATS = ['html', 'markdown', 'junit', 'packet'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];
