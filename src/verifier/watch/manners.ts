// How a client treats a broker that is refusing it: whether it backs off (WIRE-104), and looks for another (WIRE-106).
import { append, groupBy } from '../../formats/lists.ts';
import { PASSING_CODES } from '../../formats/protocol/failure.ts';
import { atLine, brokerServed, type Citation, nameHandle } from '../citations.ts';
import { eventsOf } from '../faults/relays.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import type { Handle } from '../run/types.ts';
import { type Disturbance, faultsOf } from './disturbances.ts';
import { mayBeOverridden } from './settings.ts';

/**
 * The back-off that a producer is held to if the scenario gives it none. Java and librdkafka wait 100 ms by default, and
 * franz-go 250 ms.
 */
const LEAST_BACKOFF = 50;
/** A client may retry at once when it learns of a new leader, so this many attempts at each send need no pause. */
const FREE_ATTEMPTS = 3;
/** For each code that says "not me", the API that tells a client whom to ask in its place. */
const LOOKUPS: Record<number, string> = { 6: 'Metadata', 16: 'FindCoordinator' };
/** A client has kept to the wrong broker once it has been told so this often, over this many milliseconds. */
const STUBBORN = { times: 5, time: 2000 };
/** While it looks for a position, franz-go refreshes its metadata once in five seconds at most. So these get longer. */
const TIME_BY_API: Record<string, number> = { ListOffsets: 6000, OffsetForLeaderEpoch: 6000 };

/** Requests of one handle to one API that were all refused in the same way, by the broker or by the adversary. */
interface Refusals {
  api: string;
  codes: number[];
  count: number;
  /** When the first and the last of them were made. */
  from: number;
  to: number;
  /** When the first was answered. Until then the client can't know that it should ask elsewhere. */
  answered: number;
  citation: Citation;
}

export function judgeManners(run: Run, judge: Judge): void {
  const faked = findFakedRefusals(run);
  const holds = faultsOf(run).filter(({ holdsTraffic }) => holdsTraffic);
  for (const handle of run.handles.values()) {
    for (const refusals of [...findRealRefusals(run, handle), ...(faked.get(handle.name) ?? [])]) {
      if (refusals.api === 'Produce') judgeBackoff(run, handle, refusals, judge);
      judgeLookup(run, handle, refusals, holds, judge);
    }
  }
}

function findRealRefusals(run: Run, handle: Handle): Refusals[] {
  return run.requestsOf(handle).flatMap((request) => {
    const { api, errors: codes, count = 1, at: from, last: to = from, answered = from } = request;
    return codes ? [{ api, codes, count, from, to, answered, citation: brokerServed(request) }] : [];
  });
}

/** By handle. The broker's own log shows these requests as served, or not at all. */
function findFakedRefusals(run: Run): Map<string, Refusals[]> {
  const found = new Map<string, Refusals[]>();
  const requests = run.controlsOf('adversary.arm').length > 0 ? eventsOf(run, 'protocol_adversary', 'request') : [];
  for (const { args } of run.controlsOf('adversary.arm')) {
    const hit = requests.filter(({ fault }) => fault === args.as);
    for (const series of groupBy(hit, ({ client_id, api }) => `${client_id} ${api}`).values()) {
      const [first] = series;
      const last = series.at(-1);
      if (!first?.api || !first.client_id || !last || args.code === undefined) continue;
      // The other partitions of such a request are served, and new sends to them are no retries.
      if (args.partition !== undefined) continue;
      const name = first.client_id.slice(run.prefix.length);
      const text = `made ${series.length} requests of ${first.api} in ${last.at - first.at} ms, each answered with the error ${args.code}`;
      const refusals = { api: first.api, codes: [args.code], count: series.length, from: first.at, to: last.at };
      append(found, name, { ...refusals, answered: first.at, citation: atLine(`handle "${name}"`, text, last) });
    }
  }
  return found;
}

/** Nothing says which send a request was for, so the attempts are shared out among all the sends that were pending. */
function judgeBackoff(run: Run, producer: Handle, refusals: Refusals, judge: Judge): void {
  const { open } = producer;
  const { codes, count, from, to, citation } = refusals;
  if (!isCall(open, 'producer.open') || count < 2 || !codes.every((code) => PASSING_CODES.includes(code))) return;
  const pending = producer.calls
    .flatMap((call) => (isCall(call, 'producer.send') && call.at <= to ? call.command.records : []))
    .filter(({ operation }) => (run.sends.get(operation)?.terminals[0]?.at ?? Infinity) >= from).length;
  const backoff = open.command.retry_backoff ?? LEAST_BACKOFF;
  // Half of the back-off is left for its jitter, and for the error in these times.
  const allowed = Math.max(1, pending) * (FREE_ATTEMPTS + (to - from) / (backoff / 2));
  if (count > allowed && mayBeOverridden(producer)) judge.excuse('native-option');
  else
    judge.checkInTime('WIRE-104', 'retried-early', count <= allowed, { since: from, at: to }, open.step, () => [
      atLine(
        nameHandle(producer),
        `must wait about ${backoff} ms before it retries, and had ${pending} sends pending`,
        open,
      ),
      citation,
    ]);
}

function judgeLookup(
  run: Run,
  handle: Handle,
  { api, codes, count, from, to, answered, citation }: Refusals,
  holds: Disturbance[],
  judge: Judge,
): void {
  const lookup = codes.map((code) => LOOKUPS[code]).find(Boolean);
  if (!lookup || api === lookup || !run.hasEveryRequest) return;
  const isAsked =
    run.requestsOf(handle, lookup).some(({ at, until }) => until >= from && at <= to) ||
    eventsOf(run, 'protocol_adversary', 'request').some(
      (each) => each.api === lookup && each.client_id === run.prefix + handle.name && from <= each.at && each.at <= to,
    );
  // While traffic is held, a refusal may not have reached the client, or its lookup may not have reached a broker.
  const known = Math.max(answered, ...holds.filter((hold) => hold.from <= to).map((hold) => hold.to));
  const isStubborn = count >= STUBBORN.times && to - known >= (TIME_BY_API[api] ?? STUBBORN.time) && !isAsked;
  judge.checkInTime('WIRE-106', 'wrong-broker', !isStubborn, { since: from, at: to }, handle.open.step, () => [
    citation,
    atLine(nameHandle(handle), `made no ${lookup} request in all that time`, handle.open),
  ]);
}
