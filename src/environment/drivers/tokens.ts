// Testlab stands in for an OAuth provider: it signs JSON Web Tokens, and gives the brokers the key that checks them.
import { generateKeyPairSync, sign } from 'node:crypto';

export const ISSUER = 'testlab';
export const AUDIENCE = 'kafka';

const DAY = 24 * 60 * 60;
/** Every issuer's key has this ID, so that a foreign token is refused for its signature and not for an unknown key. */
const KEY_ID = 'testlab';

export interface Issuer {
  /** The public key, as the JSON Web Key Set that a broker reads. */
  keySet: string;
  /** Signs a token for a user. It lasts for a week, or else it expired a day ago. */
  issue(user: string, validity?: 'valid' | 'expired'): string;
}

export function createIssuer(): Issuer {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const encode = (value: object): string => Buffer.from(JSON.stringify(value)).toString('base64url');
  return {
    keySet: JSON.stringify({ keys: [{ ...publicKey.export({ format: 'jwk' }), kid: KEY_ID, use: 'sig' }] }),
    issue(user, validity = 'valid') {
      const now = Math.floor(Date.now() / 1000);
      // It is dated back, as the clock of a container's virtual machine may be behind ours.
      const times = { iat: now - 2 * DAY, exp: validity === 'valid' ? now + 7 * DAY : now - DAY };
      const header = encode({ alg: 'ES256', typ: 'JWT', kid: KEY_ID });
      const signed = `${header}.${encode({ sub: user, iss: ISSUER, aud: AUDIENCE, ...times })}`;
      const signature = sign('sha256', Buffer.from(signed), { key: privateKey, dsaEncoding: 'ieee-p1363' });
      return `${signed}.${signature.toString('base64url')}`;
    },
  };
}
