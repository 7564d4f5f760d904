import { z } from 'zod';
import type { Rule } from './adversary.ts';
import { Direction, type Shaping } from './network.ts';

// The JSON Lines between the harness and a relay: the network proxy or the protocol adversary, as a child process.

export const RelayName = z.enum(['network_proxy', 'protocol_adversary']);
export type RelayName = z.infer<typeof RelayName>;

/** One client's way to one broker: a loopback port to listen on (0 for any), and the port to forward to. */
export interface Link {
  front: number;
  back: number;
}

/** Each is answered by the event that repeats its ID. A route is named after its client. */
export type RelayCommand<Effect = Shaping | Rule> =
  | { command: 'open'; protocol: number; routes: Record<string, Link[]> }
  | { command: 'begin'; fault: string; route: string; effect: Effect }
  | { command: 'end'; fault: string }
  | { command: 'cut'; route: string }
  | { command: 'ping' | 'stop' };

/** What became of the bytes that arrived, in one direction, while a fault lasted. Waits are in milliseconds. */
export const Flow = z.strictObject({
  arrived: z.int(),
  forwarded: z.int(),
  writes: z.int(),
  largest_write: z.int(),
  shortest_wait: z.number().nullable(),
  longest_wait: z.number().nullable(),
});
export type Flow = z.infer<typeof Flow>;

function event<const Name extends string, S extends z.ZodRawShape>(
  name: Name,
  shape: S,
): z.ZodObject<{ event: z.ZodLiteral<Name>; n: z.ZodInt; id: z.ZodOptional<z.ZodInt> } & S, z.core.$strict> {
  // `n` numbers a relay's events from 0.
  return z.strictObject({ event: z.literal(name), n: z.int(), id: z.int().optional(), ...shape }) as never;
}

const fault = z.string();
/** In base64, in the relay's own log and not in the history. Left out where it holds credentials, or is very large. */
const frame = z.string().optional();

export const RelayEvent = z.discriminatedUnion('event', [
  event('opened', { protocol: z.int(), ports: z.record(z.string(), z.array(z.int())) }),
  event('begun', { fault }),
  /** The proxy emits this for the first byte that meets a fault. The adversary emits it for each request that a fault hits. */
  event('hit', { fault, request: z.int().optional() }),
  /** `closed` counts the connections that the proxy closed for being idle. */
  event('ended', {
    fault,
    duration: z.number(),
    flows: z.record(Direction, Flow).optional(),
    closed: z.int().optional(),
  }),
  event('cut', { route: z.string(), connections: z.int() }),
  event('request', {
    route: z.string(),
    connection: z.int(),
    /** Null for an API that Testlab doesn't know. */
    api: z.string().nullable(),
    version: z.int(),
    correlation_id: z.int(),
    client_id: z.string().optional(),
    size: z.int(),
    fault: fault.optional(),
    /** Set if a fault passed over this request, because Kafka could not have answered it with that fault's error code. */
    spared: z.literal(true).optional(),
    frame,
  }),
  /** `request` is that event's `n`. `size` and `frame` are of the bytes that the client was given, which may be none. */
  event('reply', { request: z.int(), size: z.int(), frame }),
  event('stopped', {}),
]);
export type RelayEvent = z.infer<typeof RelayEvent>;

/** The answer to `ping`. It is not recorded, so it has no event number. */
export const Pong = z.strictObject({ event: z.literal('pong'), id: z.int() });
