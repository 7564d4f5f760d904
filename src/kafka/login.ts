import { createHash, createHmac, pbkdf2Sync, randomBytes } from 'node:crypto';
import { WireError } from './errors.ts';

export interface Login {
  mechanism: 'PLAIN' | 'SCRAM-SHA-256' | 'SCRAM-SHA-512' | 'OAUTHBEARER';
  username: string;
  /** Under OAUTHBEARER, this is the token. */
  password: string;
}

/** Sends one message of a SASL exchange, and gives the broker's answer. */
type Exchange = (message: string) => Promise<string>;

/** Logs in, once the broker has agreed to the mechanism. */
export async function logIn({ mechanism, username, password }: Login, exchange: Exchange): Promise<void> {
  if (mechanism === 'PLAIN') await exchange(`\0${username}\0${password}`);
  else if (mechanism === 'OAUTHBEARER') {
    // A broker says why it refuses a token, and fails the login only when that has been acknowledged (RFC 7628).
    if (await exchange(`n,,\x01auth=Bearer ${password}\x01\x01`)) await exchange('\x01');
  } else await logInWithScram(mechanism === 'SCRAM-SHA-256' ? 'sha256' : 'sha512', username, password, exchange);
}

/** The names are those of RFC 5802. */
async function logInWithScram(hash: string, username: string, password: string, exchange: Exchange): Promise<void> {
  const hmac = (key: Buffer, text: string): Buffer => createHmac(hash, key).update(text).digest();
  const nonce = randomBytes(18).toString('hex');
  const clientFirst = `n=${username.replaceAll('=', '=3D').replaceAll(',', '=2C')},r=${nonce}`;
  const serverFirst = await exchange(`n,,${clientFirst}`);
  const [, fullNonce = '', salt = '', iterations] = /^r=([^,]+),s=([^,]+),i=(\d+)/.exec(serverFirst) ?? [];
  if (!fullNonce.startsWith(nonce)) throw new WireError("The broker's SCRAM challenge is not for this login");

  const keyLength = createHash(hash).digest().length;
  const saltedPassword = pbkdf2Sync(password, Buffer.from(salt, 'base64'), Number(iterations), keyLength, hash);
  const clientKey = hmac(saltedPassword, 'Client Key');
  const clientFinal = `c=biws,r=${fullNonce}`;
  const authMessage = [clientFirst, serverFirst, clientFinal].join();
  const signature = hmac(createHash(hash).update(clientKey).digest(), authMessage);
  const proof = Buffer.from(clientKey.map((byte, index) => byte ^ (signature[index] ?? 0)));
  const serverFinal = await exchange(`${clientFinal},p=${proof.toString('base64')}`);
  if (serverFinal !== `v=${hmac(hmac(saltedPassword, 'Server Key'), authMessage).toString('base64')}`)
    throw new WireError('The broker did not prove that it knows the password');
}
