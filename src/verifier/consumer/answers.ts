// CONS-109: what a consumer says about offsets must be true.
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import { atLine, brokerShows, type Citation, citeCall } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import type { Call } from '../run/types.ts';
import type { Consumer } from './replay.ts';

type Question = 'consumer.position' | 'consumer.committed' | 'consumer.list_offsets';
type Answer = TopicPartition & { offset: string | null; metadata?: string | null };

/** Whether an answer is true, and what shows the truth. It is undefined where the evidence can't tell. */
type Finding = [isTrue: boolean, truth: Citation] | undefined;

export function judgeAnswers(run: Run, consumer: Consumer, judge: Judge): void {
  for (const call of consumer.handle.calls) {
    if (!isCall(call, 'consumer.position', 'consumer.committed', 'consumer.list_offsets')) continue;
    const question: Call<Question> = call;
    if (!succeeded(question)) continue;
    const answers: Answer[] = question.answer.result.offsets;
    const [asked, answered] = [question.command.partitions, answers].map((list) =>
      list.map(partitionKey).sort().join(', '),
    );
    const isWhole = judge.check('CONS-109', 'outcomes', asked === answered, call.step, () => [
      citeCall(question, `answers for ${answered || 'nothing'}, where ${asked} were asked for`),
    ]);
    for (const answer of isWhole ? answers : []) {
      const [isTrue, truth] = compare(run, consumer, call, answer) ?? [];
      const metadata = answer.metadata ? `, with ${JSON.stringify(answer.metadata)}` : '';
      if (truth && !isTrue)
        judge.violate('CONS-109', 'wrong-answer', call.step, [
          citeCall(question, `${partitionKey(answer)} is at ${answer.offset}${metadata}`),
          truth,
        ]);
    }
  }
}

function compare(run: Run, consumer: Consumer, call: Call, answer: Answer): Finding {
  if (isCall(call, 'consumer.committed')) return compareCommitted(run, consumer, call, answer);
  if (isCall(call, 'consumer.list_offsets')) return compareListed(run, consumer, call, answer);
  return comparePosition(consumer, call, answer);
}

/** A position may lie past markers and aborted records, and never past a record that is still to be delivered. */
function comparePosition({ handle, snapshots, positions }: Consumer, call: Call, answer: Answer): Finding {
  const { cursors = [], last } = snapshots.get(call)?.get(partitionKey(answer)) ?? {};
  const [first] = cursors;
  if (!first) return undefined;
  const log = positions.logOf(answer, call.seq);
  const offset = answer.offset === null ? undefined : BigInt(answer.offset);
  const isTrue =
    offset === undefined
      ? last === undefined
      : cursors.some(
          (cursor) =>
            cursor.min <= offset &&
            (offset <= log.high || offset <= cursor.max) &&
            !positions.skipped(log, cursor, offset),
        );
  return [isTrue, atLine(`consumer "${handle.name}"`, `its deliveries and seeks had left it at ${first.min}`, call)];
}

function compareCommitted(run: Run, { handle }: Consumer, call: Call, answer: Answer): Finding {
  const [before, after] = (['before', 'after'] as const).map((phase) =>
    run.statesOf(call, 'committed', phase).find(({ fact }) => partitionKey(fact) === partitionKey(answer)),
  );
  if (!before || !after || before.fact.offset !== after.fact.offset) return undefined;
  if (answer.offset !== after.fact.offset)
    return [false, brokerShows(partitionKey(answer), `committed offset ${after.fact.offset}`, after)];
  // A commit that no call asked for may have stored the same offset again, with another text.
  if (run.handlesOf('consumer.open').some((member) => commitsByItself(member, handle.open.command.group)))
    return undefined;
  // The witness doesn't read the text, so it is compared with the one that the group's last commit was given.
  const commit = run
    .callsOf('consumer.commit')
    .filter(({ seq, command }) => seq < call.seq && groupOf(run, command.handle) === handle.open.command.group)
    .findLast(({ command }) => command.offsets?.some((each) => partitionKey(each) === partitionKey(answer)) ?? true);
  const { metadata = null, offsets } = commit?.command ?? {};
  const isStored = offsets?.some(
    (each) => partitionKey(each) === partitionKey(answer) && each.offset === answer.offset,
  );
  if (!commit || !succeeded(commit) || metadata === null || !isStored) return undefined;
  return [(answer.metadata ?? '') === metadata, citeCall(commit, `committed it with ${JSON.stringify(metadata)}`)];
}

function commitsByItself({ open: { command } }: Consumer['handle'], group: string): boolean {
  return command.group === group && (command.auto_commit !== null || command.commit_on_revoke);
}

function groupOf(run: Run, name: string): string | undefined {
  const command = run.handles.get(name)?.open.command;
  return command?.command === 'consumer.open' ? command.group : undefined;
}

function compareListed(
  run: Run,
  { handle, positions }: Consumer,
  call: Call<'consumer.list_offsets'>,
  answer: Answer,
): Finding {
  const [before, after] = (['before', 'after'] as const).map((phase) =>
    run.statesOf(call as Call, 'watermarks', phase).find(({ fact }) => partitionKey(fact) === partitionKey(answer)),
  );
  if (!before?.fact.range || !after?.fact.range) return undefined;
  const { at } = call.command;
  const end = handle.open.command.isolation === 'read_committed' ? 'last_stable' : 'high';
  const mark = at === 'earliest' ? 'low' : end;
  const [least, most] = [BigInt(before.fact.range[mark]), BigInt(after.fact.range[mark])];
  const offset = answer.offset === null ? undefined : BigInt(answer.offset);
  const isAtMark = offset !== undefined && least <= offset && offset <= most;
  if (at === 'earliest' || at === 'latest')
    return [isAtMark, brokerShows(partitionKey(answer), `the ${at} offset is ${most}`, after)];

  const log = positions.logOf(answer, call.seq);
  const found = log.find(BigInt(after.fact.range.low), least, ({ timestamp }) => BigInt(timestamp) >= BigInt(at));
  if (found)
    return [
      offset === found.position,
      brokerShows(partitionKey(answer), `the first record from ${at} on is at ${found.offset}`, found),
    ];
  // Some clients answer with the end of the log, where Kafka answers that there is no such record.
  return [
    offset === undefined || isAtMark,
    brokerShows(partitionKey(answer), `no record is from ${at} or later`, after),
  ];
}
