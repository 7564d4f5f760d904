// FAULT-102: Kafka refuses a write that waits for all replicas while too few are in sync, so a client can't have it acknowledged.
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import { MIN_IN_SYNC } from '../../program/topics.ts';
import { brokerShows, type Citation } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Attempt } from './attempts.ts';
import { begunIn } from './progress.ts';

/** The partitions that had too few replicas in sync once a step had stopped its brokers. */
export function findShortages(run: Run, step: string): (TopicPartition & { citation: Citation })[] {
  const stop = run.controlsOf('broker.stop').find((control) => control.step === step);
  if (!stop) return [];
  return run.statesOf(stop, 'topic').flatMap((state) => {
    const { topic, partitions } = state.fact;
    const needed = Number(run.statesOf(stop, 'setting').find(({ fact }) => fact.topic === topic)?.fact.value ?? 1);
    if (countMinimums(run, topic) === 0) return [];
    return (partitions ?? [])
      .filter(({ isr, replicas }) => isr.length < Math.min(needed, replicas.length))
      .map(({ partition, isr }) => ({
        topic,
        partition,
        citation: brokerShows(
          partitionKey({ topic, partition }),
          `${isr.length} of the ${needed} replicas that it needs in sync`,
          state,
        ),
      }));
  });
}

/** How many times the scenario gives a topic its minimum of replicas in sync. */
function countMinimums(run: Run, topic: string): number {
  return run.program.topics.get(topic)?.given.filter(([name]) => name === MIN_IN_SYNC).length ?? 0;
}

export function judgeShortages(run: Run, attempts: Attempt[], judge: Judge): void {
  for (const stop of run.controlsOf('broker.stop')) {
    // Any broker that returns may end the shortage.
    const to =
      run.entriesOf('outage').find(({ phase, seq }) => phase === 'still_down' && seq > stop.seq)?.seq ?? Infinity;
    for (const { topic, partition, citation } of findShortages(run, stop.step)) {
      // A topic whose minimum is changed during the run may have no shortage any more.
      if (countMinimums(run, topic) > 1) continue;
      const isOnlyPartition = run.program.topics.get(topic)?.partitions === 1;
      for (const attempt of begunIn({ from: stop.seq, to }, attempts)) {
        const { send, isDone, ended, step } = attempt;
        if (send?.producer.open.command.acks !== 'all' || send.record.topic !== topic) continue;
        if (!isOnlyPartition && (send.record.partition ?? send.terminals[0]?.partition) !== partition) continue;
        judge.check('FAULT-102', 'send-succeeded', !isDone || (ended?.seq ?? Infinity) > to, step, () => [
          attempt.cite(),
          citation,
        ]);
      }
    }
  }
}
