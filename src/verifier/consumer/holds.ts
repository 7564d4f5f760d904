import { offsetKey, type TopicOffset } from '../../formats/values.ts';
import { isCall } from '../run/run.ts';
import type { Call, Handle, RecordedEvent } from '../run/types.ts';

/** A time for which the application's handler stood still at a record. */
export interface Hold {
  record: TopicOffset;
  /** The event that had the record, with which the hold began. */
  delivery: RecordedEvent<'records'>;
  /** It is absent if the run or the process ended first. */
  release?: Call<'consumer.release'>;
}

/** Finds the holds whose record really came. */
export function holdsOf({ calls, events }: Handle): Hold[] {
  const releases = calls.filter((call) => isCall(call, 'consumer.release'));
  return calls
    .filter((call) => isCall(call, 'consumer.hold'))
    .flatMap(({ seq, command: record }) => {
      const release = releases.find((call) => call.seq > seq);
      const delivery = events.find(
        (event): event is RecordedEvent<'records'> =>
          event.event === 'records' &&
          event.seq > seq &&
          event.seq < (release?.seq ?? Infinity) &&
          event.records.some((each) => offsetKey(each) === offsetKey(record)),
      );
      return delivery ? [{ record, delivery, release }] : [];
    });
}
