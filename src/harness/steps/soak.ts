import { setTimeout as delay } from 'node:timers/promises';
import { freezeRanges, type Range, readRange } from '../../environment/witness/wire.ts';
import { partitionKey } from '../../formats/values.ts';
import type { ProgramStep } from '../../program/compile.ts';
import { consumerOf } from './consumer.ts';
import type { StepContext, StepSequence } from './context.ts';

export function beginRound(
  { keepsRecords, session, progress, recorder, signal }: StepContext,
  _sequence: StepSequence,
  { step }: ProgramStep<'round'>,
): Promise<boolean> {
  if (!keepsRecords) for (const operation of session.forgetStoredSends()) progress.awaitable.delete(operation);
  return delay(Math.max(0, step.args.not_before - recorder.now()), true, { signal });
}

export function rest(
  { signal }: StepContext,
  _sequence: StepSequence,
  { step }: ProgramStep<'rest'>,
): Promise<boolean> {
  return delay(step.args.for, true, { signal });
}

/** The ranges go into the evidence, so that the verifier works out for itself what was due. */
export async function drain(
  context: StepContext,
  _sequence: StepSequence,
  { id, step: { args } }: ProgramStep<'drain'>,
): Promise<boolean> {
  const consumers = args.on.map((name) => consumerOf(context, name).command);
  const topics = consumers.flatMap((consumer) => consumer.topics);
  const assigned = args.on.flatMap((name) =>
    consumerOf(context, name).handle.calls.flatMap(({ command }) =>
      command.command === 'consumer.assign' ? command.partitions.map(({ topic }) => topic) : [],
    ),
  );
  const ranges = await freezeRanges(context.cluster.kafka, [...new Set([...topics, ...assigned])], context.signal);
  context.observer.note(
    `step:${id}`,
    ranges.map(({ topic, partition, low, high, lastStable }) => ({
      kind: 'watermarks',
      topic,
      partition,
      range: { low: String(low), high: String(high), last_stable: String(lastStable) },
    })),
  );

  const conditions: (() => boolean)[] = [];
  for (const { group, isolation, topics: subscribed } of consumers) {
    for (const range of ranges.filter(({ topic }) => subscribed.length === 0 || subscribed.includes(topic))) {
      const reached = (): bigint => context.session.deliveredOffsets.get(group)?.get(partitionKey(range)) ?? 0n;
      const due = await endOfVisible(context, range, reached(), isolation === 'read_committed');
      conditions.push(() => reached() >= due);
    }
  }
  return context.until(() => conditions.every((holds) => holds()), args.within);
}

/** The offset after the last record in a range that a consumer is to see, or `from` if it has none from there on. */
async function endOfVisible(context: StepContext, range: Range, from: bigint, committedOnly: boolean): Promise<bigint> {
  const tail = { ...range, low: from > range.low ? from : range.low };
  let end = from;
  for await (const entry of readRange(context.cluster.kafka, tail, context.signal))
    if (entry.kind === 'record' && (!committedOnly || entry.visibility === 'committed'))
      end = BigInt(entry.offset) + 1n;
  return end;
}
