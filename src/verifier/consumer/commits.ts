import { offsetKey, partitionKey } from '../../formats/values.ts';
import type { Citation } from '../../formats/verdict.ts';
import { atLine, brokerHolds, brokerShows, citeCall, nameRecord } from '../citations.ts';
import type { Excuse } from '../excuses.ts';
import { changesOf } from '../faults/changes.ts';
import { stopsOf } from '../faults/failover.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import type { Call, Control, RecordedEvent, State } from '../run/types.ts';
import { CLOCK_ERROR, faultsOf } from '../watch/disturbances.ts';
import { hasGivenUp } from './giving-up.ts';
import type { Consumer, PositionSnapshot } from './replay.ts';

const shows = (state: State<'committed'>): Citation =>
  brokerShows(
    partitionKey(state.fact),
    state.fact.offset === null ? 'no committed offset' : `committed offset ${state.fact.offset}`,
    state,
  );

/** Checks the offsets that the witness read after each commit, whether explicit, of the consumer's position, or automatic. */
export function judgeCommits(run: Run, consumer: Consumer, judge: Judge): void {
  const { name, open, calls } = consumer.handle;
  for (const call of calls.filter((each) => succeeded(each) && !isCall(each, 'consumer.committed'))) {
    const isOwnPosition = isCall(call, 'consumer.commit')
      ? call.command.offsets === null
      : open.command.auto_commit !== null;
    for (const state of run.statesOf(call, 'committed')) {
      const snapshot = consumer.snapshots.get(call)?.get(partitionKey(state.fact));
      const excuse = isOwnPosition && snapshot && findExcuse(run, consumer, call, snapshot, state);
      if (excuse) judge.excuse(excuse);
      else if (isOwnPosition && snapshot) judgePosition(consumer, call, snapshot, state, judge);
      if (!isOwnPosition && isCall(call, 'consumer.commit')) judgeExplicit(run, call, state, judge);
    }
  }
  for (const wait of run.controlsOf('broker.await').filter(({ args }) => args.committed.includes(name)))
    judgeAwaitedCommits(run, consumer, wait, judge);
}

/** A `broker.await` step: the offsets that the witness read at its end must be past what the consumer had delivered. */
function judgeAwaitedCommits(run: Run, { handle }: Consumer, wait: Control<'broker.await'>, judge: Judge): void {
  // A record that came late in the wait has not had its time to be committed.
  const isDue = ({ seq, at }: RecordedEvent): boolean =>
    seq < wait.begun || (!wait.met && at < (wait.since + wait.at) / 2);
  const records = handle.events.filter(isDue).flatMap((event) => (event.event === 'records' ? event.records : []));
  const states = run.statesOf(wait, 'committed').filter(({ fact }) => fact.group === handle.open.command.group);
  for (const [partition, last] of new Map(records.map((record) => [partitionKey(record), record]))) {
    const state = states.findLast(({ fact }) => partitionKey(fact) === partition);
    if (!state) {
      judge.violate('HARNESS-001', 'unread', wait.step, [
        atLine('the witness', `did not read the committed offset of ${partition}`, wait),
      ]);
      continue;
    }
    const isCommitted = BigInt(state.fact.offset ?? -1) > BigInt(last.offset);
    // The client is blamed only if it had the whole bound. A wait that ended sooner with this state is the harness's fault.
    const citations = [
      atLine(`consumer "${handle.name}"`, `did not commit all that it had delivered, up to ${offsetKey(last)}`, wait),
      shows(state),
    ];
    if (wait.met && !isCommitted) judge.violate('HARNESS-001', 'unfinished', wait.step, citations);
    else
      judge.checkInTime(
        'CONS-102',
        'not-committed',
        isCommitted,
        { ...wait, bounded: true },
        wait.step,
        () => citations,
      );
  }
}

function judgeExplicit(run: Run, call: Call<'consumer.commit'>, state: State<'committed'>, judge: Judge): void {
  // If commits overlap, any of them may have reached the broker last.
  const overlapping = run
    .callsOf('consumer.commit')
    .filter(({ seq, answer }) => seq < state.history && (answer?.seq ?? Infinity) > call.seq);
  const asked = (each: Call<'consumer.commit'>) =>
    each.command.offsets?.filter((offset) => partitionKey(offset) === partitionKey(state.fact)) ?? [];
  const isFound = overlapping.flatMap(asked).some(({ offset }) => offset === state.fact.offset);
  if (!isFound && mayBeAutomatic(run, state)) {
    judge.excuse('committed-automatically');
    return;
  }
  judge.check('CONS-003', state.fact.offset === null ? 'not-committed' : 'wrong-commit', isFound, call.step, () => [
    citeCall(call, `committed ${asked(call).map(offsetKey).join()}`),
    shows(state),
  ]);
}

/**
 * Whether a committed offset is a position that a member which commits by itself has had: just past a delivery, or where it has
 * sought. An earlier position counts too, as an automatic commit can be retried or delayed.
 */
function mayBeAutomatic(run: Run, { fact, history }: State<'committed'>): boolean {
  const automatic = run
    .handlesOf('consumer.open')
    .filter(({ open: { command } }) => command.auto_commit !== null && command.group === fact.group);
  const lines = automatic.flatMap(({ calls, events }) => [...calls, ...events]).filter(({ seq }) => seq < history);
  const positions = lines.flatMap((line) => {
    if ('command' in line) return isCall(line, 'consumer.seek') ? line.command.offsets : [];
    return line.event === 'records'
      ? line.records.map(({ topic, partition, offset }) => ({ topic, partition, offset: `${BigInt(offset) + 1n}` }))
      : [];
  });
  return positions.some((each) => partitionKey(each) === partitionKey(fact) && each.offset === fact.offset);
}

/** Returns the reason, if there is one, why a commit can't be compared with the consumer's position. */
function findExcuse(
  run: Run,
  consumer: Consumer,
  call: Call,
  snapshot: PositionSnapshot,
  state: State<'committed'>,
): Excuse | undefined {
  const log = run.log.asOf(state.fact, state.history);
  if (log.generation !== snapshot.generation) return log.truncation ? 'log-truncated' : 'topic-recreated';
  if (isCall(call, 'close')) {
    if (hasGivenUp(consumer.handle, call.seq)) return 'gave-up';
    if (consumer.positions.isTakenOver(state.fact, snapshot.deliveredAt, state.history)) return 'taken-over';
    const isBehind = snapshot.last !== undefined && BigInt(state.fact.offset ?? -1) <= snapshot.last;
    if (isBehind && isHindered(run, consumer, call)) return 'close-hindered';
  }
  return isLeftForValidation(run, consumer, call, snapshot, state) ? 'position-unvalidated' : undefined;
}

/** Whether a fault held, or the member was in the middle of a join, at some time during a call. Kafka refuses a commit in a join. */
function isHindered(run: Run, { handle }: Consumer, { at: from, answer }: Call): boolean {
  const joins = run
    .requestsOf(handle, 'JoinGroup', 'SyncGroup')
    .map(({ at, until }) => ({ from: at, to: until + CLOCK_ERROR }));
  return [...faultsOf(run), ...joins].some((each) => each.from <= (answer?.at ?? Infinity) && from <= each.to);
}

/**
 * A new leader may have truncated the log, so a client asks it before trusting its position again (KIP-320). Until it has
 * the answer, as a delivery would show, the reference client leaves that partition out of a commit.
 */
function isLeftForValidation(
  run: Run,
  { positions }: Consumer,
  call: Call,
  { deliveredAt }: PositionSnapshot,
  { fact }: State<'committed'>,
): boolean {
  const mayHaveNewLeader = [...stopsOf(run), ...changesOf(run)].some(
    ({ begun, seq }) => deliveredAt < seq && begun < (call.answer?.seq ?? Infinity),
  );
  return mayHaveNewLeader && fact.offset === positions.committedBefore(fact, call.seq);
}

function judgePosition(
  { positions }: Consumer,
  call: Call,
  { last, cursors }: PositionSnapshot,
  state: State<'committed'>,
  judge: Judge,
): void {
  const claim = citeCall(call, last === undefined ? 'done' : `done, having delivered up to offset ${last}`);
  if (last !== undefined)
    judge.check('CONS-003', 'not-committed', state.fact.offset !== null, call.step, () => [claim, shows(state)]);
  if (state.fact.offset === null) return;
  const committed = BigInt(state.fact.offset);
  const log = positions.logOf(state.fact, call.seq);
  const isAhead = last === undefined || (committed > last && committed <= log.high);
  if (!judge.check('CONS-102', 'wrong-commit', isAhead, call.step, () => [claim, shows(state)])) return;
  // With nothing delivered since a seek, clients differ on whether the old position or the new one is committed.
  // A close need not commit at all then.
  const earlier = positions.committed(state.fact, call.seq);
  if (last === undefined && (isCall(call, 'close') || earlier(call.seq).some(({ min }) => min === committed))) return;
  const skipped = cursors.map((cursor) => positions.skipped(log, cursor, committed));
  const [first] = skipped;
  judge.check('CONS-102', 'skipped', first === undefined || skipped.includes(undefined), call.step, () => [
    claim,
    shows(state),
    ...(first ? [brokerHolds(first, `${nameRecord(first)}, which was not delivered`)] : []),
  ]);
}
