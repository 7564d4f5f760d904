import { offsetKey, partitionKey } from '../../formats/values.ts';
import { atLine, brokerHolds, brokerShows, clientSaid, quoteAll, scenarioSays } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Stored } from '../run/stored.ts';
import type { Control } from '../run/types.ts';
import { isGivenUp } from './giving-up.ts';
import type { Consumer, Delivery } from './replay.ts';

/** Checks, for each `receive` step, that the records it names arrived since the previous one, and that no others did. */
export function judgeReceives(run: Run, consumers: Consumer[], judge: Judge): void {
  const trickles = run.controlsOf('broker.trickle');
  const trickled = trickledOperations(run);
  for (const trickle of trickles) {
    const isMet = trickle.args.on.some((name) => hasDeliveredFrom(run, name, trickle));
    judge.checkInTime('CONS-001', 'not-delivered', isMet, { ...trickle, bounded: !trickle.met }, trickle.step, () => [
      atLine(
        `consumer ${quoteAll(trickle.args.on)}`,
        `delivered none of the records that kept coming to ${partitionKey(trickle.args)}`,
        trickle,
      ),
    ]);
  }

  const receives = run.controlsOf('receive');
  if (receives.length === 0) return;
  const firstSeen = new Map<string, number>();
  for (const { handle, deliveries } of consumers) {
    for (const { record, seq } of deliveries) {
      const key = handle.open.command.group + offsetKey(record);
      firstSeen.set(key, Math.min(seq, firstSeen.get(key) ?? seq));
    }
  }
  const stored = run.log.all().flatMap(({ records }) => records);
  const previous = new Map<Consumer, number>();

  for (const receive of receives) {
    const members = consumers.filter(({ handle }) => receive.args.on.includes(handle.name));
    const contract = members.length > 1 ? 'CONS-008' : 'CONS-002';
    const names = new Set(run.operations(receive.args.records));
    const expected = new Set(stored.filter(({ origin }) => names.has(origin?.operation ?? '')));
    const missing = new Set(expected);
    const tolerated = new Set([...trickled, ...run.operations(receive.args.also)]);
    const step = run.stepOf(receive.step);
    const mayRepeat = !(step?.action === 'receive' && step.expect.no_repeats);
    let hasError = false;

    for (const member of members) {
      const { name, open, events } = member.handle;
      const isInWindow = ({ seq }: { seq: number }): boolean => (previous.get(member) ?? 0) < seq && seq < receive.seq;
      hasError ||= events.some((event) => event.event === 'error' && isInWindow(event));
      const isRedelivery = ({ record, assignedAt }: Delivery): boolean =>
        mayRepeat && (firstSeen.get(open.command.group + offsetKey(record)) ?? Infinity) < assignedAt;
      for (const delivery of member.deliveries.filter(isInWindow)) {
        const isAwaited = delivery.stored !== undefined && missing.delete(delivery.stored);
        if (delivery.isFaulty || tolerated.has(delivery.stored?.origin?.operation ?? '')) continue;
        if (!isAwaited && isRedelivery(delivery)) judge.excuse('redelivery');
        judge.check(contract, 'unexpected-record', isAwaited || isRedelivery(delivery), receive.step, () => [
          clientSaid(`consumer "${name}"`, `delivered ${offsetKey(delivery.record)}`, delivery),
          scenarioSays(receive.step, `expects ${quoteAll(receive.args.records) || 'no records'}, once each`),
        ]);
      }
      previous.set(member, receive.seq);
    }
    judgeArrival(run, receive, missing, hasError, judge);
    if (members.length > 1) judgeSharedCommit(run, receive, expected, judge);
  }
}

/** Returns the operations that `broker.trickle` steps wrote. A consumer may deliver any of them, or none. */
export function trickledOperations(run: Run): Set<string> {
  const trickles = run.controlsOf('broker.trickle');
  return new Set(
    run
      .entriesOf('written')
      .filter(({ step }) => trickles.some((each) => each.step === step))
      .flatMap(({ records }) => records.map(({ operation }) => operation)),
  );
}

function hasDeliveredFrom(run: Run, name: string, { step, begun, seq }: Control<'broker.trickle'>): boolean {
  const writes = run.entriesOf('written').filter((each) => each.step === step);
  const written = new Set(writes.flatMap(({ records }) => records.map(offsetKey)));
  return (run.handles.get(name)?.events ?? []).some(
    (event) =>
      event.event === 'records' &&
      begun <= event.seq &&
      event.seq < seq &&
      event.records.some((record) => written.has(offsetKey(record))),
  );
}

/** Checks that what a step waited for arrived. It reads that from the history, and does not trust the harness's `met`. */
function judgeArrival(
  run: Run,
  receive: Control<'receive'>,
  missing: Set<Stored>,
  hasError: boolean,
  judge: Judge,
): void {
  const { met, args } = receive;
  const waited = Math.round(receive.at - receive.since);
  // An uncertain send may land after the wait, and a further copy of a retried one need not come with the first.
  const isOwed = ({ origin }: Stored): boolean => {
    const send = run.sends.get(origin?.operation ?? '');
    const isWhollyMissing = !send || (!send.hasLookalike && send.copies.every((copy) => missing.has(copy)));
    return isWhollyMissing && (origin?.done ?? Infinity) < receive.seq;
  };
  const [first] = met ? [...missing].filter(isOwed) : missing;
  const isMet = (args.or_error && hasError) || isGivenUp(run, receive) || (!first && (hasError || !args.error));
  judge.checkInTime(
    'CONS-001',
    first ? 'not-delivered' : 'no-error',
    isMet,
    { ...receive, bounded: !met },
    receive.step,
    () => [
      atLine(
        `consumer ${quoteAll(receive.args.on)}`,
        first
          ? `had not delivered ${missing.size} records after ${waited} ms`
          : `had reported no error after ${waited} ms`,
        receive,
      ),
      ...(first ? [brokerHolds(first)] : []),
    ],
  );
}

function judgeSharedCommit(run: Run, receive: Control<'receive'>, expected: Set<Stored>, judge: Judge): void {
  for (const state of run.statesOf(receive, 'committed')) {
    const last = [...expected].findLast((record) => partitionKey(record) === partitionKey(state.fact));
    if (!last) continue;
    judge.check('CONS-008', 'not-committed', BigInt(state.fact.offset ?? -1) > last.position, receive.step, () => [
      brokerHolds(last),
      brokerShows(partitionKey(last), `committed offset ${state.fact.offset}`, state),
    ]);
  }
}
