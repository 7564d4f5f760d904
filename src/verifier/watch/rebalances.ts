// WIRE-103: a member loses its partitions, and a group rebalances, only for a cause that is in the run.
import { partitionKey } from '../../formats/values.ts';
import { atLine, brokerServed, type Citation, clientSaid } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import type { Handle } from '../run/types.ts';
import {
  absencesOf,
  CLOCK_ERROR,
  type Disturbance,
  faultsOf,
  hasAbsentees,
  membersOf,
  sessionOf,
} from './disturbances.ts';

type Member = Handle<'consumer.open'>;

/** With no `group.settle` step to show it, a group is taken to be at rest this long after its last change. */
const SETTLING_TIME = 15_000;
/** A delay that is shorter than this, and than half of each of the member's own timeouts, makes no request time out. */
const HARMLESS_DELAY = 5000;

export function judgeRebalances(run: Run, judge: Judge): void {
  const members = membersOf(run);
  if (members.length === 0 || !run.isWatched) return;
  const faults = faultsOf(run);
  const changedAt = firstChangeOfCluster(run);
  for (const member of members) {
    const group = members.filter(({ open }) => open.command.group === member.open.command.group);
    judgeLosses(run, member, firstCauseOfLoss(run, member, group, faults, changedAt), judge);
    // The effect of these on a group may come at any later time, as when a client next refreshes its metadata.
    const absences = group.flatMap((each) => absencesOf(run, each));
    const clashes = group.map((each) => firstClashOf(each, group));
    const unsettledFrom = Math.min(changedAt, ...clashes, ...[...faults, ...absences].map(({ from }) => from));
    if (!group.some((each) => hasExpiringLogin(run, each))) judgeRest(run, member, group, unsettledFrom, judge);
  }
}

/** A broker closes a connection whose login is renewed a moment too late, which may come at any time and is like a cut. */
function hasExpiringLogin({ steps }: Run, { open }: Member): boolean {
  return steps.some(
    ({ action, args }) =>
      action === 'client.open' && args.as === open.command.client && args.connect_with === 'short_sessions',
  );
}

/** When a step first changed the topics or the groups under the run's members. */
function firstChangeOfCluster(run: Run): number {
  const controls = (
    ['broker.create_topic', 'broker.delete_topic', 'broker.add_partitions', 'broker.configure_group'] as const
  )
    .flatMap((action) => [...run.controlsOf(action)])
    .map(({ since }) => since);
  const calls = run.callsOf(
    'admin.create_topics',
    'admin.delete_topics',
    'admin.add_partitions',
    'admin.delete_groups',
  );
  const configured = run.program.scenario.groups ? [0] : [];
  return Math.min(...controls, ...calls.map(({ at }) => at), ...configured);
}

function firstCauseOfLoss(run: Run, member: Member, group: Member[], faults: Disturbance[], changedAt: number): number {
  const { request_timeout, max_poll_interval } = member.open.command;
  const timeouts = [sessionOf(member), request_timeout ?? Infinity, max_poll_interval ?? Infinity];
  const harmless = Math.min(HARMLESS_DELAY, Math.min(...timeouts) / 2);
  return Math.min(
    changedAt,
    ...[...faults, ...absencesOf(run, member)].flatMap(({ from, to, onlyDelays }) =>
      onlyDelays && to - from < harmless ? [] : from,
    ),
    firstClashOf(member, group),
    ...member.calls.flatMap((call) => (isCall(call, 'close', 'consumer.subscribe') ? call.at : [])),
  );
}

/** When another member with the same instance ID was first open beside this one. From then on, each may fence the other. */
function firstClashOf(member: Member, group: Member[]): number {
  const { instance_id } = member.open.command;
  const twins = group.filter((other) => other !== member && other.open.command.instance_id === instance_id);
  const clashes = twins.flatMap((twin) => {
    const [earlier, later] = twin.open.seq < member.open.seq ? [twin, member] : [member, twin];
    return instance_id !== null && later.open.seq < earlier.closedAt ? later.open.at : [];
  });
  return Math.min(...clashes);
}

function judgeLosses(run: Run, { name, open, events }: Member, causeAt: number, judge: Judge): void {
  if (events.some(({ event }) => event === 'assigned')) judge.exercise('WIRE-103');
  const loss = events.find((event) => event.event === 'lost' && event.partitions.length > 0);
  if (loss?.event !== 'lost' || loss.at >= causeAt) return;
  judge.checkInTime('WIRE-103', 'lost-partitions', false, { since: open.at, at: loss.at }, open.step, () => [
    clientSaid(`consumer "${name}"`, `lost ${loss.partitions.map(partitionKey).join(', ')}`, loss),
    atLine('the run', 'had done nothing that evicts a member', { seq: Math.min(loss.seq, run.counts.history - 1) }),
  ]);
}

/** While a group is at rest, none of its members may join again or give partitions up. */
function judgeRest(run: Run, member: Member, group: Member[], unsettledFrom: number, judge: Judge): void {
  const calls = group.flatMap(({ open, calls }) => [
    open,
    ...calls.filter((call) => isCall(call, 'close', 'consumer.subscribe')),
  ]);
  const kills = run.controlsOf('process.kill');
  const errors = group.flatMap(({ events }) => events.filter(({ event }) => event === 'error'));
  const changes = [...calls.flatMap(({ at, answer }) => [at, answer?.at ?? at]), ...kills.map(({ since }) => since)];
  const settles = run.controlsOf('group.settle').filter(({ met, args }) => met && args.on.includes(member.name));
  const end = Math.min(unsettledFrom, ...errors.map(({ at }) => at - SETTLING_TIME));

  for (const { at, citation } of signsOfRebalance(run, member)) {
    if (at + CLOCK_ERROR >= end) return;
    const lastChange = Math.max(...changes.filter((time) => time <= at + CLOCK_ERROR));
    const settle = settles.find((each) => lastChange <= each.since && each.at + CLOCK_ERROR < at);
    if (!settle && (hasAbsentees(run, group) || at - lastChange < SETTLING_TIME)) continue;
    const span = { since: lastChange, at };
    judge.checkInTime('WIRE-103', 'needless-rebalance', false, span, member.open.step, () => [
      citation,
      atLine(
        `group "${member.open.command.group}"`,
        `had had no change for ${Math.round(at - lastChange)} ms`,
        settle ?? member.open,
      ),
    ]);
    return;
  }
}

function signsOfRebalance(run: Run, member: Member): { at: number; citation: Citation }[] {
  const joins = run
    .requestsOf(member, 'JoinGroup', 'ConsumerGroupHeartbeat')
    .filter(({ api, asked, summarized }) => !summarized && (api === 'JoinGroup' || asked?.generation === 0))
    .map((request) => ({ at: request.last ?? request.at, citation: brokerServed(request) }));
  const revocations = member.events
    .filter((event) => event.event === 'revoked' && event.partitions.length > 0)
    .map((event) => ({ at: event.at, citation: clientSaid(`consumer "${member.name}"`, 'gave partitions up', event) }));
  return [...joins, ...revocations].sort((a, b) => a.at - b.at);
}
