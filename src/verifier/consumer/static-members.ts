import { findMember } from '../../formats/state.ts';
import { atLine, brokerShows, citeCall, clientSaid } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import type { Call, Control, Handle } from '../run/types.ts';

type Member = Handle<'consumer.open'>;

/** CONS-105: a static member's place in its group belongs to its instance ID, and so outlasts a restart. */
export function judgeStaticMembers(run: Run, consumers: Member[], judge: Judge): void {
  for (const member of consumers) {
    const { instance_id, protocol } = member.open.command;
    if (instance_id === null || protocol === 'direct') continue;
    judgeIdentity(run, member, judge);
    const close = member.calls.find((call) => isCall(call, 'close'));
    // Under a fault, the broker has other reasons to evict a member or to rebalance.
    if (!close || !succeeded(close) || run.hasFaults) continue;
    judgeKeptPlace(run, member, close, judge);
    judgeRestart(run, member, close, consumers, judge);
  }
}

function judgeIdentity(run: Run, { name, open }: Member, judge: Judge): void {
  const waits = [...run.controlsOf('group.settle'), ...run.controlsOf('receive')];
  for (const wait of waits.filter(({ args }) => args.on.includes(name))) {
    for (const state of run.statesOf(wait, 'group')) {
      const listed = findMember(state.fact, open.command);
      if (!listed) continue;
      judge.check('CONS-105', 'wrong-instance', listed.instance_id === open.command.instance_id, wait.step, () => [
        atLine(`consumer "${name}"`, `was given the instance ID "${open.command.instance_id}"`, open),
        brokerShows(
          `group "${state.fact.group}"`,
          `"${name}" with the instance ID ${JSON.stringify(listed.instance_id)}`,
          state,
        ),
      ]);
    }
  }
}

function judgeKeptPlace(run: Run, member: Member, close: Call, judge: Judge): void {
  const { name, open, events } = member;
  const hasJoined = events.some(({ event, seq }) => event === 'assigned' && seq < close.seq);
  for (const state of hasJoined ? run.statesOf(close, 'group') : []) {
    if (!isWithinSession(run, member, close, run.times[state.history - 1] ?? Infinity)) continue;
    const isKept = state.fact.members.some(({ instance_id }) => instance_id === open.command.instance_id);
    judge.check('CONS-105', 'left-group', isKept, close.step, () => [
      citeCall(close),
      brokerShows(`group "${state.fact.group}"`, `the static member "${name}" has left`, state),
    ]);
  }
}

/** If all that happens between two settled states is that a static member restarts, nobody else may lose a partition. */
function judgeRestart(run: Run, member: Member, close: Call, consumers: Member[], judge: Judge): void {
  const { group, instance_id } = member.open.command;
  const groupMembers = consumers.filter(({ open }) => open.command.group === group);
  const settles = run.controlsOf('group.settle').filter(({ met }) => met);
  const before = settles.findLast(({ seq, args }) => seq < close.seq && args.on.includes(member.name));
  const successor = groupMembers.find(({ open }) => open.seq > close.seq && open.command.instance_id === instance_id);
  const after = settles.find(({ seq, args }) => seq > close.seq && args.on.includes(successor?.name ?? ''));
  if (!before || !after || !successor || !isWithinSession(run, member, close, after.at)) return;
  const isAlike = describeJoin(successor) === describeJoin(member);
  if (!isAlike || !isOnlyChange(run, before, after, [close, successor.open])) return;

  for (const { name, events } of groupMembers.filter((each) => each !== member && each !== successor)) {
    const loss = events.find(
      (event) =>
        (event.event === 'revoked' || event.event === 'lost') &&
        event.partitions.length > 0 &&
        close.seq < event.seq &&
        event.seq < after.seq,
    );
    judge.check('CONS-105', 'rebalanced', !loss, after.step, () => [
      atLine(`consumer "${successor.name}"`, `took the place of the static member "${member.name}"`, successor.open),
      clientSaid(`consumer "${name}"`, 'gave partitions up', loss ?? after),
    ]);
  }
}

/** What a member asks of its group. If its successor asks for anything else, the group may have to rebalance. */
function describeJoin({ open }: Member): string {
  const { topics, pattern, protocol, cooperative, assignor } = open.command;
  return JSON.stringify([topics, pattern, protocol, cooperative, assignor]);
}

/** Whether no other consumer opened, closed or subscribed between two steps, and no topic changed. */
function isOnlyChange(run: Run, from: Control, to: Control, restart: Call[]): boolean {
  const changes = [
    ...run.callsOf('consumer.open', 'consumer.subscribe', 'close'),
    ...run.callsOf('admin.add_partitions', 'admin.create_topics', 'admin.delete_topics'),
    ...(['broker.add_partitions', 'broker.create_topic', 'broker.delete_topic'] as const).flatMap((action) => [
      ...run.controlsOf(action),
    ]),
  ];
  return changes.every(
    (line) => line.seq < from.seq || line.seq > to.seq || restart.some(({ seq }) => seq === line.seq),
  );
}

/**
 * The broker evicts a static member one session timeout after its last heartbeat. That heartbeat came some time before
 * the close, so only the first half of the timeout counts as safe.
 */
function isWithinSession(run: Run, { open }: Member, close: Call, at: number): boolean {
  // Under KIP-848 the session is a setting of the group, so where a scenario has any, its length is not known here.
  const isConfigured = run.program.scenario.groups !== undefined || run.controlsOf('broker.configure_group').length > 0;
  return !isConfigured && at - close.at < open.command.session_timeout / 2;
}
