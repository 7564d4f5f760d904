// Where a record goes if its send names no partition: by its key (PROD-104), or with none, not always to one place (PROD-106).
import { showBytes, sizeOf, toBuffer } from '../formats/bytes.ts';
import { groupBy } from '../formats/lists.ts';
import { atLine, brokerHolds, citeSend } from './citations.ts';
import type { Judge } from './judge.ts';
import { murmur2Partition } from './murmur2.ts';
import type { Run } from './run/run.ts';
import type { Send } from './run/send.ts';

/**
 * A sticky partitioner chooses again once a batch is full, which is after 64 KiB at most. So this many records of this size,
 * each sent after the last was acknowledged, take 20 choices. By chance, those all fall on one of four partitions once in 10^11 runs.
 */
const ENOUGH_TO_SPREAD = { sends: 40, bytes: 32 * 1024, partitions: 4 };

export function judgePartitioning(run: Run, judge: Judge): void {
  if (run.can('producer.murmur2')) judgeKeyed(run, judge);
  // A client may keep to the partitions that it can reach.
  if (run.can('producer.spreads_unkeyed') && !run.hasFaults) judgeSpread(run, judge);
}

function judgeKeyed(run: Run, judge: Judge): void {
  for (const send of run.sends.values()) {
    const { key, partition, topic } = send.record;
    if (partition !== null || key === null || (typeof key === 'object' && 'sha256' in key)) continue;
    // A client may not have heard yet that a topic grew, so only a topic that never did has one right answer.
    const partitions = run.program.topics.get(topic)?.partitions;
    if (partitions === undefined || send.deletions > 0 || run.log.of({ topic, partition: partitions }, 0).location)
      continue;
    const right = murmur2Partition(toBuffer(key) ?? Buffer.alloc(0), partitions);
    for (const copy of send.copies) {
      judge.check('PROD-104', 'wrong-partition', copy.partition === right, send.call.step, () => [
        citeSend(send),
        brokerHolds(copy, `key ${showBytes(key)}, which murmur2 puts in partition ${right}`),
      ]);
    }
  }
}

function judgeSpread(run: Run, judge: Judge): void {
  const isLargeAndUnkeyed = ({ record: { key, partition, value }, copies }: Send): boolean =>
    key === null && partition === null && sizeOf(value) >= ENOUGH_TO_SPREAD.bytes && copies.length > 0;
  const unkeyed = [...run.sends.values()].filter(isLargeAndUnkeyed);
  for (const sends of groupBy(unkeyed, ({ producer, record }) => `${producer.name} ${record.topic}`).values()) {
    const inTurn = sends.filter(({ call }, index) => (sends[index - 1]?.terminals[0]?.seq ?? Infinity) < call.seq);
    const last = inTurn.at(-1);
    const partitions = (last && run.program.topics.get(last.record.topic)?.partitions) ?? 0;
    if (!last || inTurn.length < ENOUGH_TO_SPREAD.sends || partitions < ENOUGH_TO_SPREAD.partitions) continue;
    const used = new Set(sends.flatMap(({ copies }) => copies.map(({ partition }) => partition)));
    judge.check('PROD-106', 'not-spread', used.size > 1, last.call.step, () => [
      atLine(`producer "${last.producer.name}"`, `sent ${sends.length} large records with no key`, last.call),
      ...last.copies.map((copy) =>
        brokerHolds(copy, `the last of them, and all the others in the same one of ${partitions} partitions`),
      ),
    ]);
  }
}
