import { createPublicKey, verify, X509Certificate } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeAccess } from '../../../src/environment/drivers/access.ts';
import { describeCluster } from '../../../src/environment/drivers/description.ts';
import { endOfLog, LOG_LIMIT } from '../../../src/environment/drivers/driver.ts';
import { createSecurity } from '../../../src/environment/drivers/security.ts';
import { formatProperties } from '../../../src/environment/drivers/settings.ts';
import { redact } from '../../../src/formats/secrets.ts';

const TLS = ['untrusted_ca', 'wrong_host'];
const SASL = ['wrong_password', 'unusual_credentials', 'rotating', 'short_sessions'];
const TOKENS = ['expired_token', 'foreign_token', 'rotating', 'short_sessions'];

test.each([
  ['plaintext', undefined, []],
  ['tls', undefined, TLS],
  ['sasl-plain', 'PLAIN', SASL],
  ['scram-sha-256', 'SCRAM-SHA-256', SASL],
  ['scram-sha-512', 'SCRAM-SHA-512', SASL],
  ['sasl-plain-tls', 'PLAIN', [...TLS, ...SASL]],
  ['scram-sha-256-tls', 'SCRAM-SHA-256', [...TLS, ...SASL]],
  ['scram-sha-512-tls', 'SCRAM-SHA-512', [...TLS, ...SASL]],
  ['mtls', undefined, [...TLS, 'no_certificate', 'foreign_certificate']],
  ['oauthbearer', 'OAUTHBEARER', TOKENS],
  ['oauthbearer-tls', 'OAUTHBEARER', [...TLS, ...TOKENS]],
])(
  '%s names its values by variable, and counts every password and key a secret',
  async (mode, mechanism, alternatives) => {
    const security = await createSecurity(mode);
    const { connection, connections, variables } = describeAccess(
      describeCluster('4.3.1', 1, security, { take: () => 20_001 }),
    );
    expect(connection.sasl?.mechanism).toBe(mechanism);
    expect(connection.tls !== null).toBe(alternatives.includes('wrong_host'));
    expect(Object.keys(connections)).toEqual(alternatives);
    const named = JSON.stringify([connection, connections]).match(/TESTLAB_\w+/g) ?? [];
    expect(new Set(named)).toEqual(new Set(Object.keys(variables)));
    for (const [name, value] of Object.entries(variables)) {
      expect(security.secrets.includes(value)).toBe(name.endsWith('PASSWORD'));
      if (/(PASSWORD|KEY)$/.test(name)) expect(redact(value, security.secrets)).not.toMatch(/[\w+/]{16}/);
    }
  },
);

test('two clusters share no secret and no CA', async () => {
  const [a, b] = await Promise.all([createSecurity('sasl-plain-tls'), createSecurity('sasl-plain-tls')]);
  expect(a.secrets.filter((secret) => b.secrets.includes(secret))).toEqual([]);
  const issuedBy = (ca) => new X509Certificate(a.tls.certificate).verify(new X509Certificate(ca).publicKey);
  expect([a.tls.ca, a.tls.untrustedCa, b.tls.ca].map(issuedBy)).toEqual([true, false, false]);
});

test("a foreign certificate names the brokers' CA as its issuer, and only its signature gives it away", async () => {
  const { ca, clients } = (await createSecurity('mtls')).tls;
  const authority = new X509Certificate(ca);
  const [trusted, foreign] = [clients.trusted, clients.foreign].map((each) => new X509Certificate(each.certificate));
  expect([trusted.issuer, foreign.issuer]).toEqual([authority.subject, authority.subject]);
  expect([trusted, foreign].map((each) => each.verify(authority.publicKey))).toEqual([true, false]);
});

test('each token that must be refused has one fault, and each spare user has a token of its own', async () => {
  const { user, others, spareUsers, keySet } = (await createSecurity('oauthbearer', true)).sasl;
  const key = { key: createPublicKey({ key: JSON.parse(keySet).keys[0], format: 'jwk' }), dsaEncoding: 'ieee-p1363' };
  const examine = ({ password }) => {
    const [header, claims, signature] = password.split('.');
    const { sub, exp } = JSON.parse(Buffer.from(claims, 'base64url'));
    const isSigned = verify('sha256', Buffer.from(`${header}.${claims}`), key, Buffer.from(signature, 'base64url'));
    return [sub, isSigned, exp * 1000 > Date.now()];
  };
  expect([user, others.expired_token, others.foreign_token, spareUsers[1]].map(examine)).toEqual([
    ['testlab', true, true],
    ['testlab', true, false],
    ['testlab', false, true],
    ['testlab-2', true, true],
  ]);
});

test('a secret is redacted however the text around it was escaped', async () => {
  const { tls, sasl, secrets } = await createSecurity('sasl-plain-tls');
  const { password } = sasl.others.unusual_credentials;
  const values = { key: tls.privateKey, password };
  for (const text of [tls.privateKey + password, JSON.stringify(values), formatProperties(values)]) {
    expect(text).toContain(password.slice(-32));
    expect(redact(text, secrets)).not.toMatch(/[\w+/]{24}/);
  }
});

test('a secret is hidden whole, though it shares a stretch with another', () => {
  const secrets = ['thesameheader.one-first', 'thesameheader.two-second'];
  expect(redact(secrets.join(' '), secrets)).toBe('[secret] [secret]');
});

test('a setting stays one ASCII line that Java reads back unchanged', () => {
  const readBack = (line) =>
    line.replace(/\\u([0-9a-f]{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const value = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(value, (text) => {
      const line = formatProperties({ name: text });
      expect(line).toMatch(/^name=(?! )([ -[\]-~]|\\u)*\n$/);
      expect(readBack(line.slice(5, -1))).toBe(text);
    }),
    { seed: 1 },
  );
});

test('a long log is cut between lines, so that no half of a secret is kept', () => {
  const line = `${'s'.repeat(99)}\n`;
  const [notice, ...kept] = endOfLog(Buffer.from(line.repeat(LOG_LIMIT / 32))).split(/(?<=\n)/);
  expect(notice).toBe('[earlier lines left out]\n');
  expect(kept).toEqual(Array(Math.floor(LOG_LIMIT / 100)).fill(line));
});
