import type { KeptDelivery } from '../../formats/history.ts';
import { offsetKey, partitionKey } from '../../formats/values.ts';
import type { Citation } from '../../formats/verdict.ts';
import { atLine, brokerHolds, brokerShows, clientSaid, nameRecord } from '../citations.ts';
import { differenceFromLog } from '../content.ts';
import type { Judge } from '../judge.ts';
import type { PartitionLog } from '../run/log.ts';
import type { Run } from '../run/run.ts';
import { positionOf, type Stored } from '../run/stored.ts';
import type { Handle } from '../run/types.ts';
import type { Cursor, Positions } from './positions.ts';

type Consumer = Handle<'consumer.open'>;

/** One record that a consumer delivered at line `seq`, and the consumer's state in that partition just before. */
interface Arrival {
  record: KeptDelivery;
  seq: number;
  log: PartitionLog;
  /** Absent if the consumer did not own the partition. */
  owned?: { pausedAt?: number; isMovedWhilePaused?: boolean };
  cursors: Cursor[];
}

/**
 * Judges one delivery. Returns false if the record should not have come at all: it is not in the log, not committed, not
 * owned, paused or out of order. Only the first of those is reported. Wrong bytes are reported as well, and don't make it false.
 */
export function judgeDelivery(
  run: Run,
  consumer: Consumer,
  positions: Positions,
  arrival: Arrival,
  judge: Judge,
): boolean {
  const { step, command } = consumer.open;
  const stored = arrival.log.at(positionOf(arrival.record));
  if (!stored) {
    judgeMissing(consumer, arrival, judge);
    return false;
  }
  if (!judgeVisibility(consumer, arrival, stored, judge)) return false;

  const [check, seen, held] = differenceFromLog(arrival.record, stored, run.can('headers.ordered')) ?? [];
  if (check)
    judge.violate('CONS-012', check, step, [cite(consumer, arrival, ` with ${seen}`), brokerHolds(stored, held)]);
  else judge.exercise('CONS-012');

  const ownership = command.protocol === 'direct' ? 'CONS-002' : 'CONS-009';
  const isOwned = judge.check(ownership, 'not-owned', arrival.owned !== undefined, step, () => [
    cite(consumer, arrival, ', from a partition that it did not own'),
  ]);
  return (
    isOwned && judgePause(consumer, arrival, stored, judge) && judgeOrder(consumer, positions, arrival, stored, judge)
  );
}

function cite({ name }: Consumer, { record, seq }: Arrival, text = ''): Citation {
  return clientSaid(`consumer "${name}"`, `delivered ${offsetKey(record)}${text}`, { seq });
}

/** The log has no record at the delivery's offset. */
function judgeMissing(consumer: Consumer, arrival: Arrival, judge: Judge): void {
  const { record, seq, log } = arrival;
  const marker = log.markers.get(positionOf(record));
  const location = marker ?? (log.location || `history:${seq}`);
  judge.violate(marker ? 'CONS-103' : 'CONS-101', marker ? 'marker' : 'unknown-record', consumer.open.step, [
    cite(consumer, arrival),
    brokerShows(offsetKey(record), marker ? 'a transaction marker' : 'no record', { location }),
  ]);
}

function judgeVisibility(consumer: Consumer, arrival: Arrival, stored: Stored, judge: Judge): boolean {
  const { step, command } = consumer.open;
  const hasTransactions = stored.batch?.transactional || arrival.log.markers.size > 0;
  if (command.isolation !== 'read_committed' || !hasTransactions) return true;
  const state = (stored.undecidedUntil ?? 0) > arrival.seq ? 'undecided at the time' : stored.visibility;
  return judge.check('CONS-103', 'uncommitted', state === 'committed', step, () => [
    cite(consumer, arrival),
    brokerHolds(stored, `${nameRecord(stored)}, ${state}`),
  ]);
}

function judgePause(consumer: Consumer, arrival: Arrival, stored: Stored, judge: Judge): boolean {
  const { pausedAt, isMovedWhilePaused } = arrival.owned ?? {};
  if (pausedAt === undefined) return true;
  // A client that pushes records may finish the batch that it holds. That can't have a record written after the pause.
  if (!isMovedWhilePaused && (stored.origin?.begun ?? 0) <= pausedAt) {
    judge.excuse('batch-in-hand');
    return true;
  }
  judge.violate('CONS-104', 'paused', consumer.open.step, [
    atLine(partitionKey(stored), 'was paused', { seq: pausedAt }),
    cite(consumer, arrival),
  ]);
  return false;
}

/** The record must be the next one from at least one of the consumer's possible positions. */
function judgeOrder(consumer: Consumer, positions: Positions, arrival: Arrival, stored: Stored, judge: Judge): boolean {
  const { cursors, log } = arrival;
  const reached = cursors.filter(({ min }) => min <= stored.position);
  const skipped = reached.map((cursor) => positions.skipped(log, cursor, stored.position));
  const fitting = reached.filter((_, index) => skipped[index] === undefined);
  const excuse = fitting.every((cursor) => cursor.excuse) ? fitting[0]?.excuse : undefined;
  if (excuse) judge.excuse(excuse);
  const [first] = skipped;
  return judge.check('CONS-101', first ? 'skipped' : 'behind-position', fitting.length > 0, consumer.open.step, () =>
    first
      ? [cite(consumer, arrival), brokerHolds(first, `${nameRecord(first)}, which was skipped`)]
      : [cite(consumer, arrival, `, where its position was ${cursors[0]?.min ?? 'unset'}`)],
  );
}
