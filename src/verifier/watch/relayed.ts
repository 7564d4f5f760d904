// A broker reads a connection's next request only once it has answered the last, and any throttle is over. So only the
// adversary can see how many requests a client has in flight (WIRE-101), and whether it waits when throttled (WIRE-107).
import { groupBy } from '../../formats/lists.ts';
import { atLine, nameHandle } from '../citations.ts';
import { eventsOf, type RecordedRelayEvent } from '../faults/relays.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import type { Handle } from '../run/types.ts';
import { mayBeOverridden } from './settings.ts';

/** A client may have given a request up once it is this old, unless the scenario gives it a request timeout. */
const LEAST_REQUEST_TIMEOUT = 5000;

type Exchange = RecordedRelayEvent<'request'> & { reply?: RecordedRelayEvent<'reply'> };

export function judgeRelayed(run: Run, judge: Judge): void {
  if (run.controlsOf('adversary.arm').length === 0) return;
  const replies = new Map(eventsOf(run, 'protocol_adversary', 'reply').map((reply) => [reply.request, reply]));
  const produces = eventsOf(run, 'protocol_adversary', 'request').filter(({ api }) => api === 'Produce');
  const timely = findTimelyRequests(run);
  for (const producer of run.handlesOf('producer.open')) {
    const own = produces
      .filter(({ client_id }) => client_id === producer.open.command.client_id)
      .map((request) => ({ ...request, reply: replies.get(request.n) }));
    for (const exchanges of groupBy(own, ({ connection }) => connection).values()) {
      judgeInFlight(
        producer,
        exchanges.filter(({ n }) => timely.has(n)),
        judge,
      );
      if (run.can('throttle.waits')) judgeThrottles(run, producer, exchanges, judge);
    }
  }
}

/**
 * The numbers of the requests that the adversary read as they were sent. While it holds a request it reads no other on that
 * connection, so it can't tell when the later ones were sent.
 */
function findTimelyRequests(run: Run): Set<number> {
  const holds = run.controlsOf('adversary.arm').filter(({ args }) => args.fault === 'hold_request');
  const heldConnections = new Set<number>();
  const timely = eventsOf(run, 'protocol_adversary', 'request').filter(({ connection, fault }) => {
    const isTimely = !heldConnections.has(connection);
    if (holds.some(({ args }) => args.as === fault)) heldConnections.add(connection);
    return isTimely;
  });
  return new Set(timely.map(({ n }) => n));
}

function judgeInFlight(producer: Handle<'producer.open'>, exchanges: Exchange[], judge: Judge): void {
  const { max_in_flight: limit, acks, request_timeout } = producer.open.command;
  if (limit === null || acks === 0 || mayBeOverridden(producer)) return;
  const patience = (request_timeout ?? LEAST_REQUEST_TIMEOUT) / 2;
  let inFlight: Exchange[] = [];
  for (const exchange of exchanges) {
    inFlight = [
      ...inFlight.filter(({ reply, at }) => (reply?.n ?? Infinity) > exchange.n && exchange.at - at < patience),
      exchange,
    ];
    const { length } = inFlight;
    const holds = judge.check('WIRE-101', 'too-many-in-flight', length <= limit, producer.open.step, () => [
      atLine(nameHandle(producer), `was opened with max_in_flight ${limit}`, producer.open),
      atLine('the adversary', `had ${length} of its Produce requests unanswered on one connection`, exchange),
    ]);
    if (!holds) return;
  }
}

/** A request that was on its way already proves nothing, so this takes a send that began after the client had the reply. */
function judgeThrottles(run: Run, producer: Handle<'producer.open'>, exchanges: Exchange[], judge: Judge): void {
  const sends = producer.calls.filter((call) => isCall(call, 'producer.send'));
  for (const [index, { fault, reply, at }] of exchanges.entries()) {
    const time = run.controlsOf('adversary.arm').find(({ args }) => args.as === fault)?.args.time;
    const next = exchanges[index + 1];
    if (time === undefined || !reply || !next) continue;
    const earlier = sends.filter(({ seq }) => seq < next.seq);
    const latest = earlier.pop();
    const hadEnded = earlier
      .flatMap(({ command }) => command.records)
      .every(({ operation }) => (run.sends.get(operation)?.terminals[0]?.seq ?? Infinity) < (latest?.seq ?? 0));
    if (!latest || latest.seq < reply.seq || !hadEnded) continue;
    // Half of the time is left for the error in the history's times.
    judge.checkInTime(
      'WIRE-107',
      'throttle-ignored',
      next.at - at >= time / 2,
      { since: at, at: next.at },
      producer.open.step,
      () => [
        atLine(nameHandle(producer), `was throttled for ${time} ms`, reply),
        atLine(nameHandle(producer), `sent its next request on that connection ${next.at - reply.at} ms later`, next),
      ],
    );
  }
}
