// What the broker gets in place of a request that the adversary refuses. Where it can, that makes the refusal true, so that a
// client which ignores the error stays stuck, as it would be after a real one.
import { REMOVAL_CODES } from '../../../formats/faults/codes.ts';
import { type Api, encodeRequest, type Request, type Requests } from '../../../kafka/codec/messages.ts';
import { ErrorCode } from '../../../kafka/errors.ts';
import type { Struct } from './structs.ts';

/** A member leaves its group with this epoch, and a session is closed with it. */
const FINAL_EPOCH = -1;
/** The first version that names members in a list, and so can name a static one. */
const LEAVE_VERSION = 3;

/** A stand-in has no client ID, so that it is not taken for the client's own request. */
export function standInFor(request: Request, code: number): Buffer {
  const { api, version, correlationId } = request;
  const { groupId, memberId, groupInstanceId } = request.body as Struct as Partial<Requests['Heartbeat']>;
  if (code === ErrorCode.FETCH_SESSION_ID_NOT_FOUND || code === ErrorCode.INVALID_FETCH_SESSION_EPOCH) {
    const { sessionId, sessionEpoch } = request.body as Requests['Fetch'];
    // A fetch with the session's own epoch moves the broker on to the next one, which leaves the client behind.
    const epoch = code === ErrorCode.FETCH_SESSION_ID_NOT_FOUND ? FINAL_EPOCH : sessionEpoch;
    return encodeRequest({ api: 'Fetch', version, correlationId }, { sessionId, sessionEpoch: epoch, maxBytes: 1 });
  }
  if (code === ErrorCode.SHARE_SESSION_NOT_FOUND)
    return encodeRequest<Api>({ api, version, correlationId }, { groupId, memberId, shareSessionEpoch: FINAL_EPOCH });
  if (!REMOVAL_CODES.includes(code) || !memberId)
    return encodeRequest({ api: 'ApiVersions', version: 0, correlationId }, {});
  if (api === 'ConsumerGroupHeartbeat' || api === 'ShareGroupHeartbeat')
    return encodeRequest({ api, version, correlationId }, { groupId, memberId, memberEpoch: FINAL_EPOCH });
  return encodeRequest(
    { api: 'LeaveGroup', version: LEAVE_VERSION, correlationId },
    { groupId, members: [{ memberId, groupInstanceId }] },
  );
}
