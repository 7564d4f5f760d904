import type { Socket } from 'node:net';
import { FrameSplitter, framed } from '../../kafka/codec/frames.ts';
import { type Api, decodeRequest, encodeResponse, peekRequest, type Responses } from '../../kafka/codec/messages.ts';
import { covers, newestOf } from '../../kafka/codec/table.ts';
import { APIS } from '../../kafka/codec/tables.generated.ts';
import { checked, ErrorCode } from '../../kafka/errors.ts';
import { readAnswer, readAsked } from '../requests/facts.ts';
import type { RequestLog, ServedRequest } from '../requests/log.ts';
import { RECORD_HANDLERS } from './records.ts';
import type { Context, Handler, Handlers, Store } from './store.ts';
import { TOPIC_HANDLERS } from './topics.ts';

const HANDLERS: Handlers = { ApiVersions: () => ({ apiKeys: OFFERED }), ...TOPIC_HANDLERS, ...RECORD_HANDLERS };
const OFFERED: Responses['ApiVersions']['apiKeys'] = Object.keys(HANDLERS)
  .map((api) => APIS[api as Api])
  .map((table) => ({ apiKey: table.key, minVersion: table.versions[0], maxVersion: newestOf(table) }));

/**
 * Answers a connection's requests in order, until it ends. Rejects, and closes it, on a request for which a broker
 * would disconnect.
 */
export async function serve(socket: Socket, store: Store, port: number, requests: RequestLog): Promise<void> {
  const closing = new AbortController();
  // The loop below reports a socket's errors, but one can also come after the loop has ended.
  socket.on('error', () => {}).on('close', () => closing.abort());
  const splitter = new FrameSplitter();
  for await (const chunk of socket) {
    for (const frame of splitter.push(chunk)) {
      const at = performance.now();
      const { key, api = `API ${key}`, clientId } = peekRequest(frame);
      let facts: Facts = { unparsed: frame.length };
      const response = await respond(frame, { store, port, signal: closing.signal }, (read) => {
        facts = read;
      }).finally(() =>
        requests.add({
          client: clientId ?? '',
          broker: store.broker.nodeId,
          api,
          at,
          until: performance.now(),
          ...facts,
        }),
      );
      if (response) socket.write(framed(response));
    }
  }
}

type Facts = Pick<ServedRequest, 'asked' | 'errors' | 'unparsed'>;

/** `note` is told what the request asked for and how it was answered, unless the request can't be parsed. */
async function respond(
  frame: Buffer,
  context: Omit<Context, 'version'>,
  note: (facts: Facts) => void,
): Promise<Buffer | undefined> {
  const { api, version, correlationId } = peekRequest(frame);
  if (api === 'ApiVersions' && !covers(APIS[api].versions, version)) {
    return encodeResponse(
      { api, version, correlationId },
      { errorCode: ErrorCode.UNSUPPORTED_VERSION, apiKeys: OFFERED },
    );
  }
  const request = decodeRequest(frame);
  const handler = HANDLERS[request.api] as Handler<Api> | undefined;
  if (!handler) throw new Error(`The model broker doesn't serve ${request.api}`);
  const response = await handler(request.body, { ...context, version });
  note({ asked: readAsked(request.api, request.body), ...readAnswer(response) });
  if (request.api !== 'Produce' || request.body.acks !== 0) return encodeResponse<Api>(request, response);
  // With no response to carry an error, a broker reports one by closing the connection.
  for (const topic of (response as Responses['Produce']).responses)
    for (const each of topic.partitionResponses) checked(each);
  return undefined;
}
