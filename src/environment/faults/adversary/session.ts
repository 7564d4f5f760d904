import type { Socket } from 'node:net';
import { FrameSplitter, framed } from '../../../kafka/codec/frames.ts';
import { type Api, peekRequest } from '../../../kafka/codec/messages.ts';
import { emit } from '../relay.ts';
import { damage, type Reply } from './damage.ts';
import { type Interception, Interceptor, isForwarded, noteRealError } from './interceptor.ts';
import { noteTopics } from './rewrites.ts';
import type { Armed, Script } from './script.ts';

/** Larger frames are recorded by their size alone, to keep the evidence small. */
const MAX_RECORDED = 64 * 1024;
const MAX_CLIENT_ID = 300;
const WITH_CREDENTIALS: (Api | undefined)[] = ['SaslAuthenticate', 'AlterUserScramCredentials', undefined];

/** A request that the broker has yet to answer. */
interface Exchange extends ReturnType<typeof peekRequest> {
  n: number;
  armed?: Armed;
  /** Set if the broker got another request in its place. */
  answer?: Interception['answer'];
}

let connections = 0;

/** One connection through the adversary. */
export class Session {
  private readonly id = ++connections;
  private readonly client: Socket;
  private readonly broker: Socket;
  private readonly script: Script;
  private readonly unanswered: Exchange[] = [];
  /**
   * Replies are queued here in order. While one is stalled, the broker's later replies are still read, and faults still
   * hit them.
   */
  private outbox = Promise.resolve();
  private readonly interceptor = new Interceptor();
  private hasClientEnded = false;
  private previousId?: number;

  constructor(client: Socket, broker: Socket, script: Script) {
    this.client = client;
    this.broker = broker;
    this.script = script;
  }

  async run(): Promise<void> {
    const requests = eachFrame(this.client, (frame) => this.takeRequest(frame)).then(() => {
      this.hasClientEnded = true;
      this.endWhenDone();
    });
    await eachFrame(this.broker, (frame) => this.takeReply(frame));
    await this.outbox;
    this.client.destroySoon();
    await requests;
    this.broker.destroy();
  }

  /** Handles one request. Returns false if the connection is to carry no more requests. */
  private async takeRequest(frame: Buffer): Promise<boolean> {
    if (this.client.destroyed) return false;
    const header = peekRequest(frame);
    const { api, version, correlationId: correlation_id, clientId } = header;
    const aimed = this.script.findAimedAt(api);
    const isSpared = aimed !== undefined && this.interceptor.isSpared(frame, aimed);
    const armed = aimed && !isSpared && this.script.count(aimed) ? aimed : undefined;
    const place = { route: this.script.route, connection: this.id, api: api ?? null, version, correlation_id };
    const client_id = clientId?.slice(0, MAX_CLIENT_ID);
    const marks = isSpared ? { spared: true as const } : { fault: armed?.name };
    const n = emit({ event: 'request', ...place, client_id, ...marks, ...recorded(api, framed(frame)) });

    const isLost = armed?.fault === 'disconnect_before_request' || armed?.fault === 'drop_request';
    if (armed && (isLost || armed.fault === 'hold_request')) {
      emit({ event: 'hit', fault: armed.name, request: n });
      if (armed.fault !== 'disconnect_before_request') await armed.released;
    }
    if (isLost) {
      this.client.destroy();
      return false;
    }
    const { request, answer } = this.interceptor.take(frame, armed);
    this.unanswered.push({ ...header, n, armed, answer });
    this.broker.write(framed(request));
    return true;
  }

  private takeReply(frame: Buffer): boolean {
    // A produce request without acknowledgements gets no reply, and is passed over.
    const index = this.unanswered.findIndex(({ correlationId }) => correlationId === frame.readInt32BE());
    const exchange = this.unanswered.splice(0, index + 1).at(-1);
    if (!exchange) throw new Error('The broker answered a request that was never made.');
    const { api, armed, n, answer } = exchange;
    const damaged = answer ? { bytes: framed(answer) } : this.damage(exchange, frame);
    if (armed && damaged) emit({ event: 'hit', fault: armed.name, request: n });
    if (!answer && !WITH_CREDENTIALS.includes(api)) this.script.replies.set(api ?? '', frame);
    this.previousId = exchange.correlationId;
    this.outbox = this.outbox.then(() => this.deliver(exchange, damaged ?? { bytes: framed(frame) }));
    this.endWhenDone();
    return true;
  }

  private damage({ api, armed, ...header }: Exchange, frame: Buffer): Reply | undefined {
    if (!api) return undefined;
    const exchange = { ...header, api };
    const { replies, topics } = this.script;
    if (api === 'Metadata') noteTopics(topics, { ...exchange, api }, frame);
    if (!armed) return undefined;
    if (armed.fault === 'prolong') noteRealError(armed, exchange, frame);
    // A request in which a partition was hidden must get that partition back, even after the release.
    const applies =
      armed.fault === 'error'
        ? armed.partition !== undefined || (!armed.isReleased && isForwarded(armed, api))
        : !armed.isReleased;
    return applies
      ? damage(armed, exchange, frame, { frame: replies.get(api), id: this.previousId, topics })
      : undefined;
  }

  private async deliver({ api, armed, n }: Exchange, { bytes, isStalled, closes }: Reply): Promise<void> {
    if (isStalled) await armed?.released;
    const given = this.client.writable ? bytes : Buffer.alloc(0);
    emit({ event: 'reply', request: n, ...recorded(api, given) });
    if (given.length > 0) this.client.write(given);
    if (closes === 'on release') await armed?.released;
    if (closes) this.client.destroySoon();
  }

  /**
   * After the client has gone, the connection to the broker stays open until every request with a fault has been
   * answered.
   */
  private endWhenDone(): void {
    if (this.hasClientEnded && !this.unanswered.some(({ armed }) => armed)) this.broker.end();
  }
}

function recorded(api: Api | undefined, bytes: Buffer): { size: number; frame?: string } {
  const isKept = bytes.length <= MAX_RECORDED && !WITH_CREDENTIALS.includes(api);
  return { size: bytes.length, ...(isKept && { frame: bytes.toString('base64') }) };
}

/**
 * Calls `take` with each frame of a socket, until it returns false or the socket ends. Malformed bytes close the
 * socket.
 */
async function eachFrame(socket: Socket, take: (frame: Buffer) => boolean | Promise<boolean>): Promise<void> {
  const splitter = new FrameSplitter();
  try {
    for await (const chunk of socket.iterator({ destroyOnReturn: false }))
      for (const frame of splitter.push(chunk)) if (!(await take(frame))) return;
  } catch (error) {
    if (socket.destroyed) return;
    process.stderr.write(`Closed a connection: ${String(error)}\n`);
    socket.destroy();
  }
}
