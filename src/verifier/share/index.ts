import { allows, showFailure } from '../../formats/protocol/failure.ts';
import { offsetKey, partitionKey } from '../../formats/values.ts';
import { atLine, brokerHolds, brokerShows, citeCall, clientSaid, nameRecord } from '../citations.ts';
import { differenceFromLog } from '../content.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import { judgeAcquires } from './acquires.ts';
import {
  type Acquisition,
  type Batch,
  batchesOf,
  citeAcquisition,
  type Member,
  outcomesOf,
  settingsOf,
} from './batches.ts';
import { judgeDecisions } from './decisions.ts';
import { judgeReturns } from './returns.ts';

/** Judges the members of share groups. `lifecycle.ts` checks that their calls complete. */
export function judgeShares(run: Run, judge: Judge): void {
  const members = run.handlesOf('share.open');
  const batches = batchesOf(run, members);
  for (const batch of batches) judgeBatch(run, batch, judge);
  for (const member of members) {
    judgeAcknowledgements(run, member, judge);
    judgeDecisions(run, member, batches, judge);
  }
  judgeReturns(run, batches, judge);
  judgeAcquires(run, batches, judge);
}

function judgeBatch(run: Run, { member, event, acquisitions }: Batch, judge: Judge): void {
  const { step, command } = member.open;
  const subject = `member "${member.name}"`;
  judge.check(
    'PROTO-001',
    'bad-event',
    event.records.every(({ delivery_count }) => delivery_count != null),
    step,
    () => [atLine(subject, 'each record of a share member needs its `delivery_count`', event)],
  );
  if (event.epoch != null)
    judge.check('SHARE-005', 'wrong-epoch', event.epoch > 0, step, () => [
      clientSaid(subject, `acquired at epoch ${event.epoch}`, event),
    ]);
  if (command.acquire_mode === 'record_limit' && command.max_records !== null) {
    judge.check('SHARE-010', 'batch-size', acquisitions.length <= command.max_records, step, () => [
      clientSaid(subject, `acquired ${acquisitions.length} records, with a limit of ${command.max_records}`, event),
    ]);
  }
  const latest = new Map<string, bigint>();
  for (const acquisition of acquisitions) {
    const { record } = acquisition;
    const before = latest.get(partitionKey(record)) ?? -1n;
    latest.set(partitionKey(record), BigInt(record.offset));
    acquisition.isFaulty =
      !judgeContent(run, acquisition, judge) ||
      !judge.check('SHARE-007', 'out-of-order', BigInt(record.offset) > before, step, () => [
        citeAcquisition(acquisition, `, after offset ${before} in the same batch`),
      ]);
  }
}

/** Compares an acquired record with the log. Returns false if the log lacks it, or if the group may not see it. */
function judgeContent(run: Run, acquisition: Acquisition, judge: Judge): boolean {
  const { record, stored, batch } = acquisition;
  const { seq } = batch.event;
  const { step } = batch.member.open;
  if (!stored) {
    const log = run.log.asOf(record, seq);
    const marker = log.markers.get(BigInt(record.offset));
    const location = marker ?? (log.location || `history:${seq}`);
    return judge.check('SHARE-006', marker ? 'marker' : 'unknown-record', false, step, () => [
      citeAcquisition(acquisition),
      brokerShows(offsetKey(record), marker ? 'a transaction marker' : 'no record', { location }),
    ]);
  }
  const [check, seen, held] = differenceFromLog(record, stored, run.can('headers.ordered')) ?? [];
  if (check)
    judge.violate('SHARE-006', check, step, [citeAcquisition(acquisition, ` with ${seen}`), brokerHolds(stored, held)]);
  else judge.exercise('SHARE-006');
  if (settingsOf(run, batch.member)?.isolation !== 'read_committed') return true;
  const state = (stored.undecidedUntil ?? 0) > seq ? 'undecided at the time' : stored.visibility;
  return judge.check('CONS-103', 'uncommitted', state === 'committed', step, () => [
    citeAcquisition(acquisition),
    brokerHolds(stored, `${nameRecord(stored)}, ${state}`),
  ]);
}

function judgeAcknowledgements(run: Run, member: Member, judge: Judge): void {
  for (const call of member.calls) {
    if (!isCall(call, 'share.acknowledge') || !call.command.commit || !succeeded(call)) continue;
    const outcomes = outcomesOf(call);
    for (const partition of new Set(call.command.decisions.map(partitionKey))) {
      const { length } = outcomes.filter((outcome) => partitionKey(outcome) === partition);
      judge.check('SHARE-008', 'outcomes', length === 1, call.step, () => [
        citeCall(call, `${length} outcomes for ${partition}`),
      ]);
    }
    const allowed = [run.expectationOf(call).may_fail, run.expectationOf(member.open).may_report].flatMap(
      (kinds) => kinds ?? [],
    );
    for (const { error, ...place } of outcomes) {
      if (!error) continue;
      if (allows(allowed, error)) judge.excuse('allowed-error');
      judge.checkInTime(
        'SHARE-003',
        'resource-failed',
        allows(allowed, error),
        { since: call.at, at: call.answer.at },
        call.step,
        () => [{ ...citeCall(call, `failed for ${partitionKey(place)}: ${showFailure(error)}`), error }],
      );
    }
  }
}
