import { isCommand } from '../formats/scenario.ts';
import { offsetKey, partitionKey, type TopicPartition } from '../formats/values.ts';
import type { Citation } from '../formats/verdict.ts';
import { mayBeCompacted } from '../program/topics.ts';
import { atLine, citeCall, nameCall, scenarioSays } from './citations.ts';
import type { Judge } from './judge.ts';
import { isCall, type Run, succeeded } from './run/run.ts';
import type { Handle } from './run/types.ts';

type Unread = [step: string | null, what: string, line: { seq: number }];

/** Makes a run invalid if it ended early though the client had not failed, or if it lacks a read that some rule rests on. */
export function judgeCompleteness(run: Run, judge: Judge): void {
  const last = { seq: run.counts.history - 1 };
  const wasRead = run.entriesOf('operation').some(({ operation }) => operation.name === 'broker_observe');
  judge.check('HARNESS-001', 'unread', wasRead, null, () => [atLine('the witness', 'made no final read', last)]);
  if (judge.hasViolations) return;

  const gap = findGap(run, last);
  if (gap) judge.violate('HARNESS-001', 'unfinished', gap.step, [gap.citation]);
  else
    for (const [step, what, line] of findUnread(run, last))
      judge.violate('HARNESS-001', 'unread', step, [unread(what, line)]);
}

function findGap(run: Run, last: { seq: number }): { step: string | null; citation: Citation } | undefined {
  const unmet = run.entriesOf('control').find(({ met }) => !met);
  if (unmet) return { step: unmet.step, citation: atLine(`step ${unmet.step}`, 'waited in vain', unmet) };

  const [missed] = findStepsNotTaken(run);
  if (missed !== undefined)
    return { step: missed, citation: scenarioSays(missed, 'has this step, which was never reached') };

  const unanswered = [...run.calls.values()].find(({ answer }) => !answer);
  if (unanswered) return { step: unanswered.step, citation: citeCall(unanswered) };
  return run.finished ? undefined : { step: null, citation: atLine('the run', 'ended before `finish`', last) };
}

/** The IDs of the steps that the run ended before it had taken or skipped them, in the scenario's order. */
export function findStepsNotTaken(run: Run): string[] {
  const ended = new Set([...run.entriesOf('control'), ...run.entriesOf('skipped')].map(({ step }) => step));
  // A command in the history shows that its step was taken. A control can issue commands too, so it needs a line of its own.
  const issued = new Set([...run.calls.values()].map(({ step }) => step));
  return [...run.program.steps.values()].flatMap(({ id, step }) =>
    ended.has(id) || (isCommand(step.action) && issued.has(id)) ? [] : id,
  );
}

function unread(what: string, line: { seq: number }): Citation {
  return atLine('the witness', `did not read ${what}`, line);
}

function* findUnread(run: Run, last: { seq: number }): Iterable<Unread> {
  for (const place of partitionsOf(run, [...run.program.topics.keys()]))
    if (!run.log.of(place, 0).location) yield [null, partitionKey(place), last];
  yield* findUnreadWrites(run);
  for (const consumer of run.handlesOf('consumer.open')) yield* findUnreadCommits(run, consumer);

  for (const settle of run.controlsOf('group.settle'))
    if (run.statesOf(settle, 'group').length === 0) yield [settle.step, 'the group that had settled', settle];
  for (const drain of run.controlsOf('drain')) {
    const read = new Set(run.statesOf(drain, 'watermarks').map(({ fact }) => partitionKey(fact)));
    const topics = drain.args.on.flatMap((name) => {
      const open = run.handles.get(name)?.open;
      return open && isCall(open, 'consumer.open') ? open.command.topics : [];
    });
    for (const key of new Set(partitionsOf(run, topics).map(partitionKey)))
      if (!read.has(key)) yield [drain.step, `the end of ${key}`, drain];
  }
}

/** The partitions that these topics had at the start. */
function partitionsOf(run: Run, topics: string[]): TopicPartition[] {
  return topics.flatMap((topic) => {
    const declared = run.program.topics.get(topic);
    const length = declared && !declared.absent ? declared.partitions : 0;
    return Array.from({ length }, (_, partition) => ({ topic, partition }));
  });
}

/** What the environment wrote is in the log, unless it was deleted, or its topic may have been compacted. */
function* findUnreadWrites(run: Run): Iterable<Unread> {
  const compacted = [...run.program.topics].flatMap(([name, topic]) => (mayBeCompacted(topic) ? name : []));
  for (const written of run.entriesOf('written')) {
    for (const place of written.records.filter(({ topic }) => !compacted.includes(topic))) {
      const log = run.log.asOf(place, written.seq);
      const offset = BigInt(place.offset);
      if (log.low <= offset && offset < log.high && !log.at(offset))
        yield [written.step, `${offsetKey(place)}, which the environment wrote`, written];
    }
  }
}

/** A commit is read back in each partition that it names, or else in each from which the consumer had delivered. */
function* findUnreadCommits(run: Run, { calls, events }: Handle): Iterable<Unread> {
  const firstDelivered = new Map<string, number>();
  for (const event of events) {
    for (const record of event.event === 'records' ? event.records : []) {
      const { key } = run.log.of(record, 0);
      if (!firstDelivered.has(key) && run.log.deletionsAt(record.topic, Infinity) === 0)
        firstDelivered.set(key, event.seq);
    }
  }
  for (const call of calls) {
    if (!isCall(call, 'consumer.commit') || !succeeded(call)) continue;
    const read = new Set(run.statesOf(call, 'committed').map(({ fact }) => partitionKey(fact)));
    const delivered = [...firstDelivered].flatMap(([key, seq]) => (seq < call.seq ? key : []));
    for (const key of call.command.offsets?.map(partitionKey) ?? delivered)
      if (!read.has(key)) yield [call.step, `the committed offset of ${key} after ${nameCall(call)}`, call];
  }
}
