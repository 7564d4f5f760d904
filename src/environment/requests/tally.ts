import type { ClientRequest } from '../../formats/requests.ts';
import type { ServedRequest } from './log.ts';

/** Requests that are further apart than this many milliseconds get separate lines, so that a silence can be seen. */
const MAX_GAP = 1000;
/** A line covers no longer a time than this, so that a burst is not averaged away. */
const MAX_SPAN = 10_000;
/** Past this many lines, requests are only counted. That bounds the memory and the file, whatever the client does. */
export const MAX_LINES = 20_000;
/** Past this many, further client IDs share one line for each API. */
const MAX_LINES_BY_CLIENT = MAX_LINES + 1000;

/** Gathers a run's requests into lines. Those that are alike and follow each other closely share one. */
export class RequestTally {
  private readonly all: ClientRequest[] = [];
  /** The latest line for each kind of request. */
  private readonly latest = new Map<string, ClientRequest>();

  /** The request's times must be whole milliseconds of the run. */
  add(request: ServedRequest): void {
    const { at, until, ...kind } = this.all.length < MAX_LINES ? request : this.summarize(request);
    const key = JSON.stringify(kind);
    const line = this.latest.get(key);
    if (line && (line.summarized || (at - line.until <= MAX_GAP && until - line.at <= MAX_SPAN))) {
      if (line.errors) line.answered = Math.min(line.answered ?? line.until, until);
      line.count = (line.count ?? 1) + 1;
      line.last = Math.max(line.last ?? line.at, at);
      line.at = Math.min(line.at, at);
      line.until = Math.max(line.until, until);
      return;
    }
    const added = { at, until, ...kind };
    this.all.push(added);
    this.latest.set(key, added);
  }

  /** Gives the lines in the order of their first requests. */
  lines(): ClientRequest[] {
    return this.all.toSorted((a, b) => a.at - b.at);
  }

  private summarize({ client, broker, api, at, until }: ServedRequest): ClientRequest {
    return { at, until, client: this.all.length < MAX_LINES_BY_CLIENT ? client : '', broker, api, summarized: true };
  }
}
