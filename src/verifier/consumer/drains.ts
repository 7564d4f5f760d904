import { partitionKey } from '../../formats/values.ts';
import { atLine, brokerHolds } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import { positionOf, type Stored } from '../run/stored.ts';
import type { Control } from '../run/types.ts';
import type { Consumer } from './replay.ts';

/** What one group has delivered, and up to where in each partition that has been judged. */
interface Group {
  /** The history line at which each record was first delivered, indexed by the record's line in the observations. */
  firstSeen: Float64Array;
  judged: Map<string, bigint>;
}

/** Checks, for each `drain` step, that a group's members had delivered every record that the broker then held for it. */
export function judgeDrains(run: Run, consumers: Consumer[], judge: Judge): void {
  const drains = run.controlsOf('drain');
  const groups = new Map<string, Group>();
  for (const consumer of drains.length > 0 ? consumers : []) {
    const name = consumer.handle.open.command.group;
    const group = groups.get(name) ?? {
      firstSeen: new Float64Array(run.counts.observations).fill(Infinity),
      judged: new Map(),
    };
    groups.set(name, group);
    noteDeliveries(consumer, group);
  }
  for (const drain of drains) {
    for (const consumer of consumers.filter(({ handle }) => drain.args.on.includes(handle.name))) {
      const { name, open } = consumer.handle;
      const group = groups.get(open.command.group);
      const missing = group ? findUnseen(run, drain, consumer, group) : [];
      judge.checkInTime(
        'CONS-001',
        'not-delivered',
        missing.length === 0,
        { ...drain, bounded: !drain.met },
        drain.step,
        () => [
          atLine(`consumer "${name}"`, `its group had not delivered ${missing.length} records`, drain),
          ...missing.slice(0, 1).map((stored) => brokerHolds(stored)),
        ],
      );
    }
  }
}

function noteDeliveries({ handle, positions }: Consumer, { firstSeen }: Group): void {
  for (const event of handle.events) {
    for (const record of event.event === 'records' ? event.records : []) {
      const stored = positions.logOf(record, event.seq).at(positionOf(record));
      if (stored) firstSeen[stored.line] = Math.min(event.seq, firstSeen[stored.line] ?? Infinity);
    }
  }
}

function findUnseen(run: Run, drain: Control<'drain'>, { handle, positions }: Consumer, group: Group): Stored[] {
  const { isolation, topics } = handle.open.command;
  const assigned = handle.calls.flatMap((call) => (isCall(call, 'consumer.assign') ? call.command.partitions : []));
  const isRead = (place: { topic: string; partition: number }): boolean =>
    topics.includes(place.topic) || assigned.some((each) => partitionKey(each) === partitionKey(place));
  return run.statesOf(drain, 'watermarks').flatMap(({ fact }) => {
    if (!fact.range || !isRead(fact)) return [];
    const from = group.judged.get(partitionKey(fact)) ?? BigInt(fact.range.low);
    const to = BigInt(isolation === 'read_committed' ? fact.range.last_stable : fact.range.high);
    group.judged.set(partitionKey(fact), to > from ? to : from);
    return positions
      .logOf(fact, drain.seq)
      .between(from, to)
      .filter(({ visibility }) => isolation === 'read_uncommitted' || visibility === 'committed')
      .filter((stored) => (group.firstSeen[stored.line] ?? Infinity) > drain.seq);
  });
}
