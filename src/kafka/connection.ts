import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import { FrameSplitter, framed } from './codec/frames.ts';
import {
  type Api,
  type Draft,
  decodeResponse,
  encodeRequest,
  type Requests,
  type Responses,
} from './codec/messages.ts';
import { newestOf } from './codec/table.ts';
import { APIS } from './codec/tables.generated.ts';
import { checked, TransientError } from './errors.ts';
import { type Login, logIn } from './login.ts';

/** What it takes to connect to a secured listener. The TLS texts are PEM. */
export interface Credentials {
  tls?: { ca: string; cert?: string; key?: string };
  login?: Login;
}

export interface Limits {
  signal?: AbortSignal;
  /** In milliseconds. */
  timeout: number;
}

/** Every broker since 2.4 has this version, and it is the first to list the cluster's features. */
const HANDSHAKE_VERSION = 3;
/** The same brokers have this version of both SASL requests. */
const SASL_VERSION = 1;

/** One socket to one broker, with one request at a time. Any failure closes it. */
export class Connection {
  readonly address: string;
  readonly #clientId: string;
  readonly #login?: Login;
  readonly #socket: Socket;
  #offered: Responses['ApiVersions']['apiKeys'] = [];
  #correlationId = 0;
  #waiting?: { resolve(frame: Buffer): void; reject(error: unknown): void };

  constructor(address: string, clientId: string, { tls, login }: Credentials = {}) {
    this.#login = login;
    this.address = address;
    this.#clientId = clientId;
    const colon = address.lastIndexOf(':');
    const host = address.slice(0, colon).replace(/^\[|\]$/g, '');
    // While a request is in flight, its timer keeps the process alive.
    const target = { host, port: Number(address.slice(colon + 1)) };
    const secured = tls && { ...target, ...tls, servername: isIP(host) ? undefined : host };
    this.#socket = (secured ? connectSecurely(secured) : connect(target)).setNoDelay().unref();
    const splitter = new FrameSplitter();
    this.#socket
      .on('error', (error) => this.close(new TransientError(`The connection to ${address} failed: ${error.message}`)))
      .on('end', () => this.close(new TransientError(`${address} closed the connection`)))
      .on('data', (chunk) => {
        try {
          for (const frame of splitter.push(chunk)) this.#waiting?.resolve(frame);
        } catch (error) {
          this.close(error);
        }
      });
  }

  get closed(): boolean {
    return this.#socket.destroyed;
  }

  async handshake(limits: Limits): Promise<void> {
    const software = { clientSoftwareName: 'testlab', clientSoftwareVersion: '1' };
    this.#offered = checked(await this.exchange('ApiVersions', HANDSHAKE_VERSION, software, limits)).apiKeys;
    if (!this.#login) return;
    checked(await this.exchange('SaslHandshake', SASL_VERSION, { mechanism: this.#login.mechanism }, limits));
    await logIn(this.#login, async (message) => {
      const reply = await this.exchange('SaslAuthenticate', SASL_VERSION, { authBytes: Buffer.from(message) }, limits);
      return checked(reply).authBytes.toString();
    });
  }

  /** The newest version that both sides have, up to `ceiling`. */
  versionOf(api: Api, ceiling = Number.POSITIVE_INFINITY): number | undefined {
    const offer = this.#offered.find(({ apiKey }) => apiKey === APIS[api].key);
    if (!offer) return undefined;
    const version = Math.min(offer.maxVersion, newestOf(APIS[api]), ceiling);
    return version >= Math.max(offer.minVersion, APIS[api].versions[0]) ? version : undefined;
  }

  async exchange<A extends Api>(
    api: A,
    version: number,
    body: Draft<Requests[A]>,
    { signal, timeout }: Limits,
  ): Promise<Responses[A]> {
    signal?.throwIfAborted();
    if (this.closed) throw new TransientError(`The connection to ${this.address} is closed`);
    const header = { api, version, correlationId: ++this.#correlationId, clientId: this.#clientId };
    const request = framed(encodeRequest(header, body));
    const expire = (): void =>
      this.close(new TransientError(`${this.address} left ${api} unanswered for ${timeout} ms`));
    const abort = (): void => this.close(signal?.reason);
    const timer = setTimeout(expire, timeout);
    signal?.addEventListener('abort', abort);
    try {
      const frame = await new Promise<Buffer>((resolve, reject) => {
        this.#waiting = { resolve, reject };
        this.#socket.write(request);
      });
      return decodeResponse(header, frame);
    } catch (error) {
      this.close(error);
      throw error;
    } finally {
      this.#waiting = undefined;
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  /** A request in flight is rejected with `reason`. */
  close(reason?: unknown): void {
    this.#socket.destroy();
    this.#waiting?.reject(reason);
  }
}
