import type { Rule } from '../../../formats/faults/adversary.ts';
import { framed } from '../../../kafka/codec/frames.ts';
import { decodeResponse, type Exchange, encodeResponse } from '../../../kafka/codec/messages.ts';
import { withError, withPartitionError } from './errors.ts';
import { corrupt, forgeSignature, narrow, type Rewrite, reorder, type Topics, withEarlierTopics } from './rewrites.ts';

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
 * route's previous reply to this API, the correlation ID that this connection last answered, and the topics as first described.
 */
export function damage(
  { fault, code = 0, partition, time = 0, versions = {} }: Rule,
  exchange: Exchange,
  frame: Buffer,
  earlier: { frame?: Buffer; id?: number; topics: Topics },
): Reply | undefined {
  const whole = framed(frame);
  const rewritten = (rewrite: Rewrite): Reply | undefined => {
    const reply = decodeResponse(exchange, frame);
    const changed = encodeResponse(exchange, rewrite(reply as never));
    return changed.equals(encodeResponse(exchange, reply)) ? undefined : { bytes: framed(changed) };
  };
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
      if (partition !== undefined)
        return rewritten((reply) => withPartitionError(exchange.api, reply, partition, code));
      const replaced = withError(exchange, frame, code);
      // A broker closes a connection on which a login has failed.
      return replaced && { bytes: framed(replaced), ...(exchange.api.startsWith('Sasl') && { closes: 'at once' }) };
    }
    case 'throttle':
      return rewritten((reply: object) => ({ ...reply, throttleTimeMs: time }));
    case 'reorder':
      return rewritten(reorder);
    case 'stale_metadata':
      return rewritten(withEarlierTopics(earlier.topics));
    case 'narrow_versions':
      return rewritten(narrow(versions));
    case 'forged_signature':
      return rewritten(forgeSignature);
    case 'bad_checksum':
    case 'bad_batch_length':
    case 'bad_record_count':
    case 'bad_record_length':
      return rewritten(corrupt(fault));
    default:
      return undefined;
  }
}

function withCorrelationId(frame: Buffer, id: number): Buffer {
  const copy = framed(frame);
  copy.writeInt32BE(id, 4);
  return copy;
}
