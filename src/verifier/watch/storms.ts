// WIRE-105: a handle must not send far more requests than its work calls for.
import { groupBy } from '../../formats/lists.ts';
import { CODES, kindOfCode } from '../../formats/protocol/failure.ts';
import { atLine, brokerServed, nameHandle } from '../citations.ts';
import type { Excuse } from '../excuses.ts';
import { eventsOf } from '../faults/relays.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import type { Call, Handle, SeenRequest } from '../run/types.ts';
import { type Disturbance, faultsOf } from './disturbances.ts';

/**
 * How many requests of one kind are a storm: `burst`, and `rate` more for each second. Java, librdkafka and franz-go send up
 * to 20 a second while they are refused, and an idle consumer of ours fetches 10 times a second.
 */
const STORM = { burst: 100, rate: 100 };
/** Each call, each record and each partition may take this many requests of one kind, on top of that. */
const REQUESTS_PER_PIECE_OF_WORK = 5;
/** A handle that is told to keep its metadata for fewer milliseconds than this has been asked for a storm of those requests. */
const LEAST_METADATA_AGE = 100;
/** A broker begins to read the requests that waited behind a fault within this many milliseconds of its end. */
const TIME_TO_DRAIN = 2000;
const SHARE_SESSION_CODES = [122, 123];
/** A member may make each of these for every join. */
const JOINING = ['FindCoordinator', 'Metadata', 'JoinGroup', 'SyncGroup', 'ConsumerGroupHeartbeat'];

export function judgeStorms(run: Run, judge: Judge): void {
  const queues = faultsOf(run).filter(({ queuesRequests }) => queuesRequests);
  for (const handle of run.handles.values()) {
    if (run.requestsOf(handle).length > 0) judge.exercise('WIRE-105');
    const storms = findStorms(run, handle, queues);
    const unexcused = storms.filter((storm) => {
      const excuse = excuseFor(run, handle, storm);
      if (excuse) judge.excuse(excuse);
      return !excuse;
    });
    for (const [storm] of groupBy(unexcused, ({ api }) => api).values()) {
      if (!storm) continue;
      const text = `sent those in ${storm.until - storm.at} ms, for ${countWork(run, handle)} calls, records and partitions`;
      judge.violate('WIRE-105', 'storm', handle.open.step, [
        brokerServed(storm),
        atLine(nameHandle(handle), text, handle.open),
      ]);
    }
  }
}

/** The lines in which a handle had an excuse to ask over and over. That takes CPU time too, which is excused with it. */
export function findExcusedLoops(run: Run): SeenRequest[] {
  return [...run.handles.values()].flatMap((handle) =>
    run.requestsOf(handle).filter((request) => (request.count ?? 1) > STORM.burst && excuseFor(run, handle, request)),
  );
}

/** A broker's log says when it read a request. One that it read just as a queue was let go may be as old as that queue. */
function findEarliestSend(queues: Disturbance[], read: number): number {
  return Math.min(read, ...queues.filter(({ to }) => Math.abs(read - to) <= TIME_TO_DRAIN).map(({ from }) => from));
}

function findStorms(run: Run, handle: Handle, queues: Disturbance[]): SeenRequest[] {
  const excessOf = ({ count = 1, at, until }: SeenRequest): number =>
    count - STORM.burst - (STORM.rate * (until - findEarliestSend(queues, at))) / 1000;
  const { command } = handle.open;
  const isAlwaysRefreshing =
    'metadata_max_age' in command && (command.metadata_max_age ?? Infinity) < LEAST_METADATA_AGE;
  const busy = run
    .requestsOf(handle)
    .filter((request) => excessOf(request) > 0 && !(isAlwaysRefreshing && request.api === 'Metadata'));
  // Counting the work is slow in a soak, so it is done only if some line might be a storm.
  const explained = busy.length > 0 ? REQUESTS_PER_PIECE_OF_WORK * countWork(run, handle) : 0;
  return busy.filter((request) => excessOf(request) > explained);
}

function excuseFor(run: Run, handle: Handle, storm: SeenRequest): Excuse | undefined {
  if (isAboutMissingPartition(handle, storm)) return 'missing-partition';
  if (hasLostSession(run, storm)) return 'session-lost';
  return wasToldToRejoin(run, handle, storm) ? 'told-to-rejoin' : undefined;
}

/** A share fetch that the adversary keeps from the broker opens no session there, so the client must open one again and again. */
function hasLostSession(run: Run, { api, errors }: SeenRequest): boolean {
  if (api !== 'ShareFetch' || !errors?.some((code) => SHARE_SESSION_CODES.includes(code))) return false;
  return run.controlsOf('adversary.arm').some(({ args }) => args.fault === 'error' && args.api.includes(api));
}

/** Java joins again at once when it is told to. A broker paces that by its rebalances, but the adversary can say so without end. */
function wasToldToRejoin(run: Run, { name }: Handle, { api, at, until }: SeenRequest): boolean {
  if (!JOINING.includes(api)) return false;
  const faults = run.controlsOf('adversary.arm').filter(({ args }) => CODES.rebalance.includes(args.code ?? 0));
  return eventsOf(run, 'protocol_adversary', 'request').some(
    (request) =>
      request.client_id === run.program.prefix + name &&
      faults.some(({ args }) => args.as === request.fault) &&
      at <= request.at &&
      request.at <= until,
  );
}

/**
 * Java waits for nothing before it fetches again from a topic that has been deleted, or before its admin client looks again for
 * a partition that has no leader. It makes hundreds of requests a second then, so no client is held to less.
 */
function isAboutMissingPartition({ kind, calls }: Handle, { api, errors = [], at, until }: SeenRequest): boolean {
  if (api === 'Fetch') return errors.some((code) => kindOfCode(code) === 'unknown_topic');
  const isLookingForLeaders = (call: Call): boolean =>
    isCall(call, 'admin.list_offsets', 'admin.delete_records') &&
    call.at <= until &&
    at <= (call.answer?.at ?? Infinity);
  return api === 'Metadata' && kind === 'admin' && calls.some(isLookingForLeaders);
}

function countWork(run: Run, { calls, events }: Handle): number {
  let work = calls.length;
  for (const call of calls) work += isCall(call, 'producer.send') ? call.command.records.length : 0;
  for (const event of events) work += event.event === 'records' ? event.records.length : 0;
  for (const { partitions } of run.program.topics.values()) work += partitions;
  return work;
}
