import { runsAlone } from '../formats/faults/usage.ts';
import type { Run } from './run/run.ts';
import type { SeenRequest } from './run/types.ts';

/** A broker holds these back on purpose, until there are records or the other members have joined. */
const WAITING_APIS = ['Fetch', 'ShareFetch', 'JoinGroup', 'SyncGroup'];

/**
 * Finds a request on which the broker itself spent more than `limit` milliseconds, at some time from `since` to `at`. An
 * overloaded broker can take that long over one request, and still answer each probe quickly.
 */
export function findSlowRequest(run: Run, since: number, at: number, limit: number): SeenRequest | undefined {
  // Where a scenario stops brokers or holds up their replicas, slow answers are part of its fault.
  if (runsAlone(run.program.scenario)) return undefined;
  return [...run.requests.values()].flat().find(({ api, until, ...times }) => {
    const began = times.last ?? times.at;
    return !WAITING_APIS.includes(api) && until - began > limit && began <= at && until >= since;
  });
}
