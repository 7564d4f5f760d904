// A broker can log each request that it has answered, as one line that ends in JSON. Kafka doesn't promise that format,
// so each run checks that it can still be read: see `harness/requests.ts`.
import { z } from 'zod';
import { SESSION_LIFETIME } from '../../formats/protocol/client.ts';
import type { ClientRequest } from '../../formats/requests.ts';
import { readAnswer, readAsked } from './facts.ts';

/** The logger that writes those lines, at the level `debug`. */
export const REQUEST_LOGGER = 'kafka.request.logger';
/** How a line must begin for its time to be read, in the notation of Java's loggers. */
export const TIME_FORMAT = 'HH:mm:ss.SSS';

const MARK = 'Completed request:';
const TIME = /^(\d\d):(\d\d):(\d\d)\.(\d{3})/;
const HEADER = /"clientId":"((?:[^"\\]|\\.){0,300}).*?"requestApiKeyName":"(\w+)"/;
const DAY = 86_400_000;

const Logged = z.object({
  request: z.unknown(),
  response: z.unknown(),
  totalTimeMs: z.number(),
  connection: z.string().optional(),
  principal: z.string().optional(),
  listener: z.string().optional(),
});
const ANONYMOUS = 'User:ANONYMOUS';
/** How many connections' ages are kept. The oldest are forgotten, which only makes them seem new. */
const MAX_CONNECTIONS = 10_000;
/** A line's time is taken to be right to within this many milliseconds. */
const TIME_ERROR = 200;

/** One request. `client` is its whole client ID, and its times are on the clock of `performance.now()`. */
export type ServedRequest = Omit<ClientRequest, 'count' | 'last' | 'answered' | 'summarized'>;

export function isRequestLine(line: string): boolean {
  return line.slice(0, 100).includes(MARK);
}

/** Passes each request that a cluster serves to the run whose prefix its client ID has. All others are dropped. */
export class RequestLog {
  private readonly watchers = new Map<string, (request: ServedRequest) => void>();
  /** The least that our clock has been ahead of a line's time. It stands for the difference between the two clocks. */
  private clockOffset = Infinity;
  /** When each connection whose sessions expire was first served. */
  private readonly firstServed = new Map<string, number>();
  /** Reads what the brokers have written and nobody has read yet. A driver that reads at intervals sets it. */
  catchUp = (): void => {};

  /** Returns the function that ends the watch. */
  watch(prefix: string, take: (request: ServedRequest) => void): () => void {
    this.watchers.set(prefix, take);
    return () => void this.watchers.delete(prefix);
  }

  add(request: ServedRequest): void {
    this.watcherOf(request.client)?.(request);
  }

  /** Takes a line for which `isRequestLine` holds. */
  addLine(broker: number, line: string): void {
    const until = this.timeOf(line);
    const [, client = '', name = ''] = HEADER.exec(line) ?? [];
    const take = this.watcherOf(client);
    if (!take) return;
    const api = name.toLowerCase().replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
    take({ client, broker, api, ...this.readLine(api, line, until) });
  }

  private readLine(
    api: string,
    line: string,
    until: number | undefined,
  ): Omit<ServedRequest, 'client' | 'broker' | 'api'> {
    try {
      if (until === undefined) throw new Error('The line has no time.');
      const logged = Logged.parse(JSON.parse(line.slice(line.indexOf(MARK) + MARK.length)));
      const at = until - logged.totalTimeMs;
      return {
        at,
        until,
        asked: readAsked(api, logged.request),
        ...readAnswer(logged.response),
        login: this.loginOf(logged, at),
      };
    } catch {
      const time = until ?? performance.now();
      return { at: time, until: time, unparsed: line.length };
    }
  }

  private loginOf(
    { connection = '', principal = ANONYMOUS, listener }: z.infer<typeof Logged>,
    at: number,
  ): ServedRequest['login'] {
    if (principal === ANONYMOUS) return undefined;
    const user = principal.replace(/^User:/, '').slice(0, 200);
    if (listener !== 'EXPIRING') return { user };
    const first = this.firstServed.get(connection) ?? at;
    this.firstServed.set(connection, first);
    if (this.firstServed.size > MAX_CONNECTIONS) this.firstServed.delete(this.firstServed.keys().next().value ?? '');
    return { user, renewed: at - first > SESSION_LIFETIME + TIME_ERROR };
  }

  private watcherOf(client: string): ((request: ServedRequest) => void) | undefined {
    for (const [prefix, take] of this.watchers) if (client.startsWith(prefix)) return take;
    return undefined;
  }

  /** Gives the time at which a line was written, or nothing if the line doesn't say. */
  private timeOf(line: string): number | undefined {
    const [, ...parts] = TIME.exec(line) ?? [];
    if (parts.length === 0) return undefined;
    const [hours = 0, minutes = 0, seconds = 0, milliseconds = 0] = parts.map(Number);
    const written = ((hours * 60 + minutes) * 60 + seconds) * 1000 + milliseconds;
    // A line has no date, so the difference is taken to be under half a day in either direction.
    const ahead = ((Date.now() - written + DAY / 2) % DAY) - DAY / 2;
    this.clockOffset = Math.min(this.clockOffset, ahead);
    return performance.now() - (ahead - this.clockOffset);
  }
}
