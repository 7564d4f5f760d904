// What a client owes an application that fails (CONS-106), is evicted (CONS-107), or commits as it is revoked (CONS-108).
import { findMember } from '../../formats/state.ts';
import { offsetKey, partitionKey, type TopicOffset } from '../../formats/values.ts';
import { atLine, brokerServed, brokerShows, citeCall, clientSaid } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import type { Call, Handle, State } from '../run/types.ts';
import { type Hold, holdsOf } from './holds.ts';
import { isChosenCommitIn, isSeekIn } from './steering.ts';

type Member = Handle<'consumer.open'>;

export function judgeApplications(run: Run, consumers: Member[], judge: Judge): void {
  for (const member of consumers) {
    const group = consumers.filter(({ open }) => open.command.group === member.open.command.group);
    for (const hold of holdsOf(member))
      if (hold.release?.command.throws) judgeFailedRecord(run, member, group, hold, judge);
    if (member.open.command.commit_on_revoke) judgeRevocations(member, group, judge);
    // A soak has many commits, and evicts nobody on purpose.
    if (!run.program.scenario.soak) judgeEvictedCommits(run, member, judge);
  }
}

/** What a group delivered from one partition after a line, in order. */
function deliveriesAfter(
  group: Member[],
  place: TopicOffset,
  seq: number,
): (TopicOffset & { name: string; seq: number })[] {
  return group
    .flatMap(({ name, events }) =>
      events.flatMap((event) =>
        event.event === 'records' && event.seq > seq
          ? event.records.map(({ topic, partition, offset }) => ({ topic, partition, offset, name, seq: event.seq }))
          : [],
      ),
    )
    .filter((record) => partitionKey(record) === partitionKey(place))
    .sort((a, b) => a.seq - b.seq);
}

function statesOf<K extends 'committed' | 'group'>(run: Run, kind: K, group: string): State<K>[] {
  return [...run.states.values()]
    .flat()
    .filter(
      (state): state is State<K> & typeof state =>
        state.fact.kind === kind && 'group' in state.fact && state.fact.group === group,
    )
    .sort((a, b) => a.history - b.history);
}

/** Until the record has come again, nothing later may be delivered or committed, unless the application has asked for that. */
function judgeFailedRecord(
  run: Run,
  member: Member,
  group: Member[],
  { record, delivery, release }: Hold,
  judge: Judge,
): void {
  const isOverride = (call: Call): boolean =>
    call.seq > delivery.seq && (isSeekIn(call, record) || isChosenCommitIn(call, record));
  const overriddenAt = Math.min(...group.flatMap(({ calls }) => calls.filter(isOverride)).map(({ seq }) => seq));
  const failure = atLine(`consumer "${member.name}"`, `its handler threw at ${offsetKey(record)}`, release ?? delivery);
  const step = release?.step ?? null;
  const next = deliveriesAfter(group, record, release?.seq ?? 0).find(
    ({ offset }) => BigInt(offset) >= BigInt(record.offset),
  );
  if (next && next.seq < overriddenAt) {
    judge.check('CONS-106', 'skipped', next.offset === record.offset, step, () => [
      failure,
      clientSaid(
        `consumer "${next.name}"`,
        `delivered ${offsetKey(next)}, and had not delivered that record again`,
        next,
      ),
    ]);
  }
  for (const state of statesOf(run, 'committed', member.open.command.group)) {
    const isDue = state.history > delivery.seq && state.history <= Math.min(next?.seq ?? Infinity, overriddenAt);
    if (!isDue || partitionKey(state.fact) !== partitionKey(record)) continue;
    judge.check('CONS-106', 'wrong-commit', BigInt(state.fact.offset ?? -1) <= BigInt(record.offset), step, () => [
      failure,
      brokerShows(partitionKey(record), `committed offset ${state.fact.offset}`, state),
    ]);
  }
}

/** Whoever has a partition next must start after the last record that this member had delivered from it. */
function judgeRevocations(member: Member, group: Member[], judge: Judge): void {
  const seeks = group.flatMap(({ calls }) => calls.filter((call) => isCall(call, 'consumer.seek')));
  const latest = new Map<string, TopicOffset>();
  for (const event of member.events) {
    // After an error or an eviction, the commit may have failed.
    if (event.event === 'error' || event.event === 'lost') latest.clear();
    if (event.event === 'records') for (const record of event.records) latest.set(partitionKey(record), record);
    for (const key of event.event === 'revoked' ? event.partitions.map(partitionKey) : []) {
      const last = latest.get(key);
      latest.delete(key);
      const [next] = last ? deliveriesAfter(group, last, event.seq) : [];
      if (!last || !next || seeks.some((seek) => seek.seq < next.seq && isSeekIn(seek, last))) continue;
      judge.check('CONS-108', 'not-committed', BigInt(next.offset) > BigInt(last.offset), member.open.step, () => [
        clientSaid(`consumer "${member.name}"`, `committed and gave the partition up, after ${offsetKey(last)}`, event),
        clientSaid(`consumer "${next.name}"`, `delivered ${offsetKey(next)} again`, next),
      ]);
    }
  }
}

/**
 * The broker refuses a commit from an evicted member if the commit says whose it is. A client that leaves that out, or that
 * takes on the group's present generation without joining, overwrites the offsets of the partition's new owner.
 */
function judgeEvictedCommits(run: Run, member: Member, judge: Judge): void {
  const joined = member.events.find(({ event }) => event === 'assigned');
  if (!joined || !run.hasEveryRequest) return;
  const commits = [
    ...member.calls.filter((call) => isCall(call, 'consumer.commit')),
    ...run
      .callsOf('transaction.offsets')
      .filter(({ command }) => command.consumer === member.name && run.can('transactions.kip447')),
  ];
  const states = commits.length > 0 ? statesOf(run, 'group', member.open.command.group) : [];
  for (const call of commits) {
    const seen = states.findLast(({ history }) => joined.seq < history && history <= call.seq);
    const hasLeft = member.calls.some((each) => each.seq < call.seq && isCall(each, 'close', 'consumer.subscribe'));
    if (!seen || hasLeft || seen.fact.members.length === 0 || findMember(seen.fact, member.open.command)) continue;
    const end = call.answer?.at ?? Infinity;
    const hasRejoined = run
      .requestsOf(member, 'JoinGroup', 'ConsumerGroupHeartbeat')
      .some(({ errors, at, until }) => !errors && until >= (run.times[seen.history - 1] ?? 0) && at <= end);
    const stored = run
      .requestsOf({ name: call.command.handle }, 'OffsetCommit', 'TxnOffsetCommit')
      .find(({ errors, at, until }) => !errors && until >= call.at && at <= end);
    // A member that has joined again may commit, but only under its new generation.
    const isEntitled = hasRejoined && stored?.asked?.generation !== -1;
    judge.check('CONS-107', 'evicted-commit', isEntitled || !stored || !succeeded(call as Call), call.step, () => [
      brokerShows(`group "${seen.fact.group}"`, `"${member.name}" is no longer a member`, seen),
      citeCall(call as Call),
      ...(stored ? [brokerServed(stored)] : []),
    ]);
  }
}
