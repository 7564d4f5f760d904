// Answers requests without forwarding them. The broker gets a stand-in under the same correlation ID, and its reply to that is
// replaced. So replies keep their order, and an error that reports a member or a session as gone can be made true by the stand-in.
import type { Rule } from '../../../formats/faults/adversary.ts';
import { BY_PARTITION, type HonestCodes, TARGETS } from '../../../formats/faults/codes.ts';
import { RETRIABLE_CODES } from '../../../kafka/codec/errors.generated.ts';
import {
  type Api,
  decodeRequest,
  decodeResponse,
  type Exchange,
  encodeRequest,
  encodeResponse,
  isKnown,
  peekRequest,
  type Request,
  type Requests,
} from '../../../kafka/codec/messages.ts';
import { APIS } from '../../../kafka/codec/tables.generated.ts';
import { ErrorCode } from '../../../kafka/errors.ts';
import { withPartitionHidden } from './errors.ts';
import { canEarn, refuse } from './refusals.ts';
import type { Armed } from './script.ts';
import { standInFor } from './stand-ins.ts';
import { valuesOf } from './structs.ts';

export interface Interception {
  /** What the broker gets. */
  request: Buffer;
  /** What the client gets, if the broker got a stand-in. */
  answer?: Buffer;
}

const UNKNOWN_VERSION = 0x7fff;

function codesOf(api: Api): HonestCodes {
  return (TARGETS as Partial<Record<Api, HonestCodes>>)[api] ?? { before: [], after: [] };
}

/** Whether the broker gets the request that an `error` answers. */
export function isForwarded({ forward, code = 0 }: Rule, api: Api): boolean {
  return forward ?? codesOf(api).after.includes(code);
}

/** Remembers the first retriable error that the broker gives under a `prolong`, for each of the fault's APIs that can get it. */
export function noteRealError({ prolonged, api: apis }: Armed, exchange: Exchange, frame: Buffer): void {
  if (prolonged.has(exchange.api) || !isKnown(exchange.api, exchange.version)) return;
  const given = valuesOf(decodeResponse(exchange, frame), 'errorCode');
  const code = codesOf(exchange.api).before.find((each) => RETRIABLE_CODES.has(each) && given.includes(each));
  if (code === undefined) return;
  for (const api of apis) if (!prolonged.has(api) && codesOf(api).before.includes(code)) prolonged.set(api, code);
}

/** Decides what the broker gets for each request of one connection. */
export class Interceptor {
  /** The partitions of the connection's fetch session, by topic. An incremental fetch names only those that have changed. */
  private readonly fetched = new Map<string, Requests['Fetch']['topics'][number]>();

  /** Whether a fault's error code is one that Kafka could not give to this request. */
  isSpared(frame: Buffer, { fault, code }: Armed): boolean {
    const { api, version } = peekRequest(frame);
    if (fault !== 'error' || code === undefined || api === 'ApiVersions' || !isKnown(api, version)) return false;
    return !canEarn(this.decode(frame), code);
  }

  take(frame: Buffer, armed: Armed | undefined): Interception {
    const { api, version } = peekRequest(frame);
    const unchanged = { request: frame };
    if (api === 'ApiVersions' && armed?.fault === 'error') return refuseVersion(frame);
    if (!isKnown(api, version)) return unchanged;
    // Every fetch is decoded, as each can change its session.
    const fetch = api === 'Fetch' ? this.decode(frame) : undefined;
    const code = armed?.fault === 'error' && !isForwarded(armed, api) ? armed.code : armed?.prolonged.get(api);
    if (!armed || code === undefined) return unchanged;

    const request = fetch ?? decodeRequest(frame);
    if (!canEarn(request, code)) return unchanged;
    if (armed.partition !== undefined) {
      const isChanging = BY_PARTITION.changing.some((each) => each === api);
      return isChanging
        ? { request: encodeRequest<Api>(request, withPartitionHidden(request.body, armed.partition)) }
        : unchanged;
    }
    const refusal = refuse(request, code);
    return refusal ? { request: standInFor(request, code), answer: encodeResponse<Api>(request, refusal) } : unchanged;
  }

  private decode(frame: Buffer): Request {
    const request = decodeRequest(frame);
    return request.api === 'Fetch' ? this.withWholeSession(request as Request<'Fetch'>) : request;
  }

  private withWholeSession(request: Request<'Fetch'>): Request<'Fetch'> {
    const { sessionEpoch, topics, forgottenTopicsData } = request.body;
    if (sessionEpoch <= 0) this.fetched.clear();
    const update = (
      named: { topic: string; topicId: string },
      dropped: number[],
      added: (typeof topics)[number]['partitions'],
    ): void => {
      const kept = this.fetched
        .get(named.topic + named.topicId)
        ?.partitions.filter(({ partition }) => !dropped.includes(partition));
      this.fetched.set(named.topic + named.topicId, { ...named, partitions: [...(kept ?? []), ...added] });
    };
    for (const topic of forgottenTopicsData) update(topic, topic.partitions, []);
    for (const topic of topics)
      update(
        topic,
        topic.partitions.map(({ partition }) => partition),
        topic.partitions,
      );
    return {
      ...request,
      body: { ...request.body, topics: [...this.fetched.values()].filter(({ partitions }) => partitions.length > 0) },
    };
  }
}

/**
 * Before a login a broker answers only one ApiVersions request, unless it lacks that request's version. So the stand-in is the
 * request itself, under a version that no broker has. The reply then offers the version below the client's.
 */
function refuseVersion(frame: Buffer): Interception {
  const { version, correlationId } = peekRequest(frame);
  if (version === 0) return { request: frame };
  const header = encodeRequest({ api: 'ApiVersions', version: 3, correlationId }, {});
  header.writeInt16BE(UNKNOWN_VERSION, 2);
  const apiKeys = [{ apiKey: APIS.ApiVersions.key, minVersion: 0, maxVersion: version - 1 }];
  return {
    request: header,
    answer: encodeResponse(
      { api: 'ApiVersions', version: 0, correlationId },
      { errorCode: ErrorCode.UNSUPPORTED_VERSION, apiKeys },
    ),
  };
}
