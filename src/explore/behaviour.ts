// What a run's history shows of how the client behaved: the requests of each phase, and what it did after a fault.
import type { TargetApi } from '../formats/faults/codes.ts';
import type { HistoryEntry } from '../formats/history.ts';
import { kindOf } from '../formats/protocol/failure.ts';
import { isTarget } from './faults.ts';
import type { Requests } from './space.ts';
import type { WrittenCase } from './write.ts';

/** These come all the time, so where they stand among other requests is chance. */
const BACKGROUND = [
  'Fetch',
  'ShareFetch',
  'Heartbeat',
  'ConsumerGroupHeartbeat',
  'ShareGroupHeartbeat',
  'Metadata',
  'ApiVersions',
];

function requestIn(entry: HistoryEntry): { api: TargetApi; isHit: boolean } | undefined {
  if (entry.kind !== 'relay' || entry.event.event !== 'request' || !isTarget(entry.event.api)) return undefined;
  return { api: entry.event.api, isHit: entry.event.fault !== undefined };
}

/** The requests that the client made in each phase that it got through. */
export function learnRequests(history: HistoryEntry[], spans: WrittenCase['spans']): Requests {
  const starts = new Map<number, number>();
  for (const entry of history) {
    if ((entry.kind !== 'command' && entry.kind !== 'control') || entry.step === null) continue;
    if (!starts.has(Number(entry.step)))
      starts.set(Number(entry.step), entry.kind === 'control' ? entry.begun : entry.seq);
  }
  const requests: Requests = new Map();
  for (const [phase, [first, last]] of spans) {
    const [from, to] = [starts.get(first), starts.get(last + 1)];
    if (from === undefined || to === undefined) continue;
    requests.set(phase, new Set(history.slice(from, to).flatMap((entry) => requestIn(entry)?.api ?? [])));
  }
  return requests;
}

export interface Behaviour {
  /** Each run of three things in a row that the client sent or said, from the fault's first hit on. */
  sequences: string[];
  /** The requests that it made by itself after that hit, before the steps that demand progress. */
  recovery: TargetApi[];
}

export function readBehaviour(history: HistoryEntry[]): Behaviour {
  const hit = history.findIndex((entry) => requestIn(entry)?.isHit);
  const after = history.slice(Math.max(0, hit));
  const signs = after.flatMap(signOf).filter((sign, index, all) => sign !== all[index - 1]);
  const ended = after.findIndex((entry) => entry.kind === 'relay' && entry.event.event === 'ended');
  const resumed = after.findIndex(
    (entry, index) => index > ended && (entry.kind === 'command' || entry.kind === 'written'),
  );
  const recovery = after.slice(0, resumed < 0 ? undefined : resumed).flatMap((entry) => requestIn(entry)?.api ?? []);
  return {
    sequences: [...new Set(signs.slice(2).map((_, index) => signs.slice(index, index + 3).join(' ')))],
    recovery: hit < 0 ? [] : [...new Set(recovery)],
  };
}

function signOf(entry: HistoryEntry): string[] {
  const request = requestIn(entry);
  if (request) return request.isHit ? [`${request.api}!`] : BACKGROUND.includes(request.api) ? [] : [request.api];
  if (entry.kind !== 'event') return [];
  const { event } = entry;
  if ('error' in event && event.error) return [`${event.event}:${kindOf(event.error)}`];
  return ['lost', 'revoked', 'stopped'].includes(event.event) ? [event.event] : [];
}
