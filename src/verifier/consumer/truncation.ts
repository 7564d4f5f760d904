// CONS-111: after an unclean election, a partition's new leader gives the offsets that were lost to other records. A consumer
// that had read past that point, and just goes on from its position, never sees those.
import type { KeptDelivery } from '../../formats/history.ts';
import { offsetKey, partitionKey } from '../../formats/values.ts';
import { atLine, brokerHolds, clientSaid, nameRecord } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import { positionOf } from '../run/stored.ts';
import { exactly } from './positions.ts';
import type { Consumer } from './replay.ts';
import { isSeekIn } from './steering.ts';

export function judgeTruncations(run: Run, { handle, positions }: Consumer, judge: Judge): void {
  const { name, open, calls, events } = handle;
  for (const truncation of run.can('consumer.detects_truncation') ? run.entriesOf('truncated') : []) {
    const log = run.log.asOf(truncation, truncation.seq + 1);
    const divergence = BigInt(truncation.offset);
    const deliveries = events.flatMap((event): { record: KeptDelivery; seq: number }[] =>
      event.event === 'records'
        ? event.records
            .filter((record) => partitionKey(record) === log.key)
            .map((record) => ({ record, seq: event.seq }))
        : [],
    );
    const isOld = ({ record, seq }: (typeof deliveries)[number]): boolean =>
      run.logOfDelivery(record, seq).generation < log.generation;
    const last = deliveries.findLast(isOld);
    if (!last || positionOf(last.record) < divergence) continue;

    const next = deliveries.find((delivery) => !isOld(delivery));
    const isMeanwhile = ({ seq }: { seq: number }): boolean => last.seq < seq && seq < (next?.seq ?? Infinity);
    // A position that the application or the group has set carries no trace of the old log.
    const wasMoved =
      calls.some((call) => isMeanwhile(call) && (isSeekIn(call, truncation) || isCall(call, 'consumer.assign'))) ||
      events.some((event) => isMeanwhile(event) && event.event === 'assigned');
    // The client may learn of the election before the history has it.
    const hasReported = events.some(
      (event) => event.event === 'error' && isMeanwhile(event) && event.seq >= electionBegunAt(run, truncation.seq),
    );
    if (hasReported || (next && wasMoved)) judge.exercise('CONS-111');
    if (hasReported || wasMoved || !next) continue;
    const skipped = positions.skipped(log, exactly(divergence), positionOf(next.record));
    judge.check('CONS-111', 'skipped', !skipped, open.step, () => [
      atLine(log.key, `lost its records from offset ${divergence} on`, truncation),
      clientSaid(`consumer "${name}"`, `delivered ${offsetKey(next.record)} next, and reported nothing`, next),
      ...(skipped ? [brokerHolds(skipped, `${nameRecord(skipped)}, which was skipped`)] : []),
    ]);
  }
}

function electionBegunAt(run: Run, seq: number): number {
  return run.controlsOf('broker.elect').find((control) => control.seq > seq)?.begun ?? seq;
}
