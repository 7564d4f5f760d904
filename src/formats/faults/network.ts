import { z } from 'zod';
import { control, DEFAULT_CLIENT } from '../protocol/define.ts';
import { Duration, Name, Size } from '../values.ts';

export const Direction = z.enum(['client_to_broker', 'broker_to_client']);
export type Direction = z.infer<typeof Direction>;

export const client = Name.default(DEFAULT_CLIENT).describe("Only this client's traffic is touched.");
const either = z.enum([...Direction.options, 'both']);
const positive = (amount: number): boolean => amount > 0;

export const networkControls = {
  'network.cut': control({
    summary: "Resets each of the client's connections, and discards the bytes that are held.",
    args: { client },
  }),
  'network.blackhole': control({
    summary: 'Holds every byte, on old and new connections, until it is healed. Nothing is dropped from a stream.',
    args: { as: Name, client, direction: either.default('both') },
  }),
  'network.delay': control({
    summary: 'Forwards every byte this long after it arrived.',
    args: {
      as: Name,
      client,
      direction: either.default('broker_to_client'),
      by: Duration.refine(positive, 'a delay is at least 1 ms'),
    },
  }),
  'network.throttle': control({
    summary: "Caps the bandwidth of the client's connections together.",
    args: {
      as: Name,
      client,
      direction: either.default('both'),
      rate: Size.refine(positive, 'a rate is at least one byte').describe('Bytes per second, in each direction.'),
    },
  }),
  'network.slice': control({
    summary: 'Delivers replies in tiny writes, a millisecond apart.',
    args: { as: Name, client, size: z.int().min(1).max(1024).default(3).describe('Bytes in a write.') },
  }),
  'network.close_idle': control({
    summary:
      'Closes each connection that has carried nothing for a time, as a broker does after `connections.max.idle.ms`.',
    args: { as: Name, client, after: Duration.refine(positive, 'a time is at least 1 ms') },
  }),
  'network.heal': control({
    summary:
      'Ends a fault of the network. What it held is delivered, even for a connection that the client has closed.',
    args: { fault: Name },
  }),
};

/** What the proxy does to a route's bytes. */
export interface Shaping {
  directions: Direction[];
  isHeld?: boolean;
  delay?: number;
  rate?: number;
  slice?: number;
  /** How many milliseconds a connection may be idle. */
  maxIdle?: number;
}

/** The shaping that a step's fields ask for. */
export function shapingOf(args: {
  direction?: Direction | 'both';
  by?: number;
  rate?: number;
  size?: number;
}): Shaping {
  const { direction = 'broker_to_client', by: delay, rate, size: slice } = args;
  const isHeld = (delay ?? rate ?? slice) === undefined;
  return { directions: direction === 'both' ? Direction.options : [direction], isHeld, delay, rate, slice };
}
