// The certificate library needs this polyfill to be loaded before it is.
import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY = 24 * 60 * 60_000;

/** A certificate and its key, in PEM. */
export interface Identity {
  certificate: string;
  privateKey: string;
}

/** A CA. Its key is never written anywhere. */
export interface Authority {
  name: string;
  /** In PEM. */
  certificate: string;
  /** The certificate covers just this IP address or name. */
  issueServer(address: string): Promise<Identity>;
  issueClient(user: string): Promise<Identity>;
}

export async function createAuthority(name = `CN=Testlab CA ${webcrypto.randomUUID()}`): Promise<Authority> {
  const caKeys = await generateKeys();
  // The certificates are valid from a day ago, as the clock of a container's virtual machine may be behind ours.
  const validity = { notBefore: new Date(Date.now() - DAY), notAfter: new Date(Date.now() + 30 * DAY) };
  const signed = { ...validity, issuer: name, signingAlgorithm: ALGORITHM, signingKey: caKeys.privateKey };
  // Strict verifiers, such as Python's, refuse a chain without key identifiers and key usages.
  const ca = await x509.X509CertificateGenerator.create({
    ...signed,
    subject: name,
    publicKey: caKeys.publicKey,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
      await x509.SubjectKeyIdentifierExtension.create(caKeys.publicKey),
    ],
  });
  const issue = async (subject: string, extensions: x509.Extension[]): Promise<Identity> => {
    const keys = await generateKeys();
    const certificate = await x509.X509CertificateGenerator.create({
      ...signed,
      subject,
      publicKey: keys.publicKey,
      extensions: [
        new x509.BasicConstraintsExtension(false, undefined, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
        ...extensions,
        await x509.AuthorityKeyIdentifierExtension.create(caKeys.publicKey),
      ],
    });
    return {
      certificate: `${certificate.toString('pem')}\n`,
      privateKey: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString(),
    };
  };
  return {
    name,
    certificate: `${ca.toString('pem')}\n`,
    issueServer: (address) =>
      issue('CN=Testlab broker', [
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        new x509.SubjectAlternativeNameExtension([{ type: isIP(address) ? 'ip' : 'dns', value: address }]),
      ]),
    issueClient: (user) =>
      issue(`CN=${user}`, [new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.clientAuth])]),
  };
}

function generateKeys(): Promise<webcrypto.CryptoKeyPair> {
  return webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
}
