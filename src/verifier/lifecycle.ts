import type { CommandName } from '../formats/protocol/index.ts';
import { findMember } from '../formats/state.ts';
import { failedUnexpectedly } from './calls.ts';
import { atLine, brokerShows, citeCall, citeSend } from './citations.ts';
import type { ContractId } from './contracts.ts';
import type { Judge } from './judge.ts';
import { isCall, type Run, succeeded } from './run/run.ts';
import type { Call, Handle } from './run/types.ts';
import { lateCrashOf } from './validity.ts';

type Role = 'client' | 'producer' | 'transactional' | 'direct' | 'member' | 'share';

/** The calls whose whole contract is that they complete: by command, and by the role of the handle where it matters. */
const MUST_COMPLETE: Partial<Record<CommandName, ContractId | Partial<Record<Role, ContractId>>>> = {
  'client.open': 'LIFE-001',
  'client.ready': 'LIFE-007',
  finish: 'LIFE-006',
  'producer.open': { producer: 'LIFE-002', transactional: 'LIFE-013' },
  'producer.flush': 'LIFE-003',
  'producer.metrics': 'METRICS-001',
  'consumer.open': { direct: 'LIFE-008', member: 'LIFE-011' },
  'consumer.assign': 'CONS-013',
  'consumer.seek': { direct: 'CONS-013', member: 'CONS-014' },
  'consumer.pause': { direct: 'CONS-013', member: 'CONS-014' },
  'consumer.resume': { direct: 'CONS-013', member: 'CONS-014' },
  'share.open': 'SHARE-001',
  'share.acknowledge': 'SHARE-003',
  'transaction.commit': 'TXN-001',
  'transaction.abort': 'TXN-001',
  close: {
    client: 'LIFE-005',
    producer: 'LIFE-004',
    transactional: 'LIFE-014',
    direct: 'LIFE-010',
    member: 'LIFE-012',
    share: 'SHARE-004',
  },
};

export function judgeLifecycle(run: Run, judge: Judge): void {
  for (const call of run.calls.values()) {
    const contract = completionContract(run, call);
    // CLIENT-101 covers a call that hangs, and a run that ended early may not have waited for an answer.
    if (!contract || call.overdue || (!call.answer && !run.finished)) continue;
    // An exception that comes while the process winds down keeps it from answering, and LIFE-103 reports that.
    if (contract === 'LIFE-006' && lateCrashOf(run)) continue;
    judge.check(contract, 'call-failed', call.answer !== undefined && !failedUnexpectedly(run, call), call.step, () => [
      citeCall(call),
    ]);
  }
  for (const producer of run.handlesOf('producer.open')) judgeDrains(run, producer, judge);
  for (const consumer of [...run.handlesOf('consumer.open'), ...run.handlesOf('share.open')])
    judgeShutdown(run, consumer, judge);
}

function completionContract(run: Run, { command }: Call): ContractId | undefined {
  if (command.command === 'consumer.assign' && command.change === 'replace') return 'LIFE-009';
  const row = MUST_COMPLETE[command.command];
  if (typeof row !== 'object') return row;
  const role = 'handle' in command ? roleOf(run.handles.get(command.handle)) : undefined;
  return role && row[role];
}

function roleOf(handle: Handle | undefined): Role | undefined {
  const open = handle?.open.command;
  if (open?.command === 'producer.open') return open.transactional_id === null ? 'producer' : 'transactional';
  if (open?.command === 'consumer.open') return open.protocol === 'direct' ? 'direct' : 'member';
  if (open?.command === 'share.open') return 'share';
  return open?.command === 'client.open' ? 'client' : undefined;
}

function judgeDrains(run: Run, producer: Handle, judge: Judge): void {
  let sent: Call<'producer.send'>[] = [];
  for (const call of producer.calls) {
    if (isCall(call, 'producer.send')) sent.push(call);
    const drains = isCall(call, 'producer.flush') || (isCall(call, 'close') && run.can('producer.drains_on_close'));
    if (!drains || !succeeded(call)) continue;
    // Another actor's send counts as earlier only if it was accepted before this call was issued.
    const isEarlier = (send: Call): boolean =>
      send.command.actor === call.command.actor || (send.answer?.seq ?? Infinity) < call.seq;
    for (const { operation } of sent.filter(isEarlier).flatMap(({ command }) => command.records)) {
      const send = run.sends.get(operation);
      if (send?.admissions[0]?.event !== 'accepted' || (run.finished && send.terminals.length === 0)) continue;
      judge.check(
        'LIFE-101',
        'send-unsettled',
        (send.terminals[0]?.seq ?? Infinity) < call.answer.seq,
        call.step,
        () => [citeCall(call), citeSend(send)],
      );
    }
    sent = sent.filter((send) => !isEarlier(send));
  }
}

function judgeShutdown(
  run: Run,
  { name, open, calls, events, closedAt }: Handle<'consumer.open' | 'share.open'>,
  judge: Judge,
): void {
  const close = calls.find((call) => call.answer?.seq === closedAt);
  if (!close) return;
  const stops = events.filter(({ event }) => event === 'stopped');
  const late = events.find(
    ({ event, seq }) => event === 'records' && seq > Math.min(closedAt, stops[0]?.seq ?? Infinity),
  );
  if (late)
    judge.violate('LIFE-015', 'after-close', close.step, [
      citeCall(close),
      atLine(`consumer "${name}"`, 'delivered records after its end', late),
    ]);
  const consumer = open.command.command === 'consumer.open' ? open.command : undefined;
  if (consumer?.protocol === 'direct') return;
  if (run.finished && stops.length === 0) {
    judge.violate('PROTO-001', 'bad-event', close.step, [
      atLine('the adapter', `never said \`stopped\` for "${name}". That is due once its client has closed`, close),
    ]);
  } else if (run.finished) {
    judge.check('LIFE-015', 'stream-ends', stops.length === 1, close.step, () => [
      atLine(`consumer "${name}"`, `its stream ended ${stops.length} times`, stops[1] ?? close),
    ]);
  }
  for (const state of consumer?.instance_id ? [] : run.statesOf(close, 'group')) {
    const isGone = !findMember(state.fact, open.command);
    judge.checkInTime(
      'LIFE-015',
      'still-member',
      isGone,
      { since: close.at, at: close.answer?.at ?? close.at },
      close.step,
      () => [citeCall(close), brokerShows(`group "${state.fact.group}"`, `"${name}" is still a member`, state)],
    );
  }
}
