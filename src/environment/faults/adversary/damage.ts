import type { Rule } from '../../../formats/faults/adversary.ts';
import { framed } from '../../../kafka/codec/frames.ts';
import { decodeResponse, type Exchange, encodeResponse } from '../../../kafka/codec/messages.ts';
import { withError } from './errors.ts';

/** What the client gets in place of a reply. */
export interface Reply {
  bytes: Buffer;
  /** Whether the reply is held back until the fault is released. */
  isStalled?: boolean;
  closes?: 'at once' | 'on release';
}

const NO_BYTES = Buffer.alloc(0);
const MAX_FRAME_LENGTH = Buffer.from('7fffffff', 'hex');
/** Flipping this bit gives a correlation ID that is not in use, as no client sends a billion requests in a run. */
const UNUSED_BIT = 0x40000000;

/**
 * Applies a fault to the broker's reply. Returns undefined if the fault leaves the reply alone. `earlier` holds the
 * route's previous reply to this API, and the correlation ID that this connection last answered.
 */
export function damage(
  { fault, code = 0, time = 0 }: Rule,
  exchange: Exchange,
  frame: Buffer,
  earlier: { frame?: Buffer; id?: number },
): Reply | undefined {
  const whole = framed(frame);
  switch (fault) {
    case 'disconnect_after_request':
      return { bytes: NO_BYTES, closes: 'at once' };
    case 'disconnect_after_reply':
      return { bytes: whole, closes: 'at once' };
    case 'drop_reply':
      return { bytes: NO_BYTES, closes: 'on release' };
    case 'stall':
      return { bytes: whole, isStalled: true };
    case 'partial_frame':
      return { bytes: whole.subarray(0, 4 + Math.floor(frame.length / 2)), closes: 'at once' };
    case 'wrong_correlation_id':
      return { bytes: withCorrelationId(frame, exchange.correlationId ^ UNUSED_BIT) };
    case 'stale_reply':
      // The stale reply gets an old ID of this connection. An ID from another connection might be one that the client
      // is waiting for here, and then no client could tell that the reply is stale.
      return {
        bytes: Buffer.concat([
          withCorrelationId(earlier.frame ?? frame, earlier.id ?? exchange.correlationId - 1),
          whole,
        ]),
      };
    case 'absurd_length':
      return { bytes: Buffer.concat([MAX_FRAME_LENGTH, frame]), closes: 'on release' };
    case 'error': {
      const replaced = withError(exchange, frame, code);
      return replaced && { bytes: framed(replaced) };
    }
    case 'throttle': {
      const throttled = { ...decodeResponse(exchange, frame), throttleTimeMs: time };
      return { bytes: framed(encodeResponse(exchange, throttled)) };
    }
    default:
      return undefined;
  }
}

function withCorrelationId(frame: Buffer, id: number): Buffer {
  const copy = framed(frame);
  copy.writeInt32BE(id, 4);
  return copy;
}
