// Offsets that a transaction carries for a consumer's group. What they must be comes from the command and from what the
// consumer had delivered. The adapter's report of the offsets is checked against those too, and is never trusted.
import { partitionKey, type TopicPartition } from '../formats/values.ts';
import { atLine, brokerShows, citeCall } from './citations.ts';
import type { Judge } from './judge.ts';
import { isCall, type Run, succeeded } from './run/run.ts';
import type { Transaction } from './run/send.ts';
import type { Call } from './run/types.ts';

/** The offset that a call must carry in one partition. */
interface ExpectedOffset {
  least: bigint;
  allows(offset: string | null | undefined): boolean;
}

/** TXN-007 and TXN-008. `end` is the commit or abort that succeeded, if one did. */
export function judgeTransactionOffsets(run: Run, { offsets }: Transaction, end: Call | undefined, judge: Judge): void {
  const expected = new Map<string, ExpectedOffset>();
  for (const call of offsets.filter(succeeded)) {
    const own = findExpectedOffsets(run, call);
    judgeReport(run, call, own, judge);
    for (const [partition, each] of own) expected.set(partition, each);
  }
  if (!end) return;
  const states = new Map(run.statesOf(end, 'committed').map((state) => [partitionKey(state.fact), state]));
  const before = offsets.flatMap((call) => run.statesOf(call, 'committed', 'before'));
  for (const [partition, { least, allows }] of expected) {
    const state = states.get(partition);
    if (!state) {
      // A run that a failure ended early may not have got as far as this read.
      const citation = atLine('the witness', `did not read the committed offset of ${partition}`, end);
      if (run.finished) judge.violate('HARNESS-001', 'unread', end.step, [citation]);
      continue;
    }
    const isCommit = isCall(end, 'transaction.commit');
    const right = isCommit ? least : before.find(({ fact }) => partitionKey(fact) === partition)?.fact.offset;
    if (right === undefined) continue;
    const { offset } = state.fact;
    judge.check('TXN-008', 'wrong-commit', isCommit ? allows(offset) : offset === right, end.step, () => [
      citeCall(end),
      brokerShows(partition, `committed offset ${offset}, not ${right}`, state),
    ]);
  }
}

function judgeReport(
  run: Run,
  call: Call<'transaction.offsets'>,
  expected: Map<string, ExpectedOffset>,
  judge: Judge,
): void {
  const { offsets = [], member_id, epoch } = call.answer?.result ?? {};
  for (const [partition, { least, allows }] of expected) {
    const { offset } = offsets.find((each) => partitionKey(each) === partition) ?? {};
    const sent = offset === undefined ? `nothing for ${partition}` : `${partition}@${offset}`;
    judge.check('TXN-007', 'wrong-offset', allows(offset), call.step, () => [
      citeCall(call, `${sent}, where the next offset is ${least}`),
    ]);
  }
  for (const state of run.statesOf(call, 'group')) {
    const isLive = member_id == null || state.fact.members.some((member) => member.member_id === member_id);
    judge.check('TXN-007', 'wrong-epoch', isLive && (epoch ?? 1) > 0, call.step, () => [
      citeCall(call, `member ${member_id} at epoch ${epoch}, which is not live`),
    ]);
  }
}

/** By partition: the offsets that the command gives, or else the consumer's position in each partition that it has read. */
function findExpectedOffsets(run: Run, call: Call<'transaction.offsets'>): Map<string, ExpectedOffset> {
  const { consumer, offsets: given } = call.command;
  if (given !== null) {
    return new Map(
      given.map((each) => [
        partitionKey(each),
        { least: BigInt(each.offset), allows: (offset) => offset === each.offset },
      ]),
    );
  }
  // Records may go on arriving while the call is in flight, and the client's position may or may not include them.
  const latest = positionsAt(run, consumer, call.answer?.seq ?? Infinity);
  return new Map(
    [...positionsAt(run, consumer, call.seq)].map(([partition, { place, next: least }]) => {
      const log = run.log.asOf(place, call.seq);
      const undelivered = latest.get(partition)?.next ?? least;
      const allows: ExpectedOffset['allows'] = (offset) =>
        offset != null &&
        BigInt(offset) >= least &&
        !log.find(undelivered, BigInt(offset), ({ visibility }) => visibility === 'committed');
      return [partition, { least, allows }];
    }),
  );
}

/** The offset after a consumer's last delivery from each partition, unless it has since sought there or lost the partition. */
function positionsAt(run: Run, name: string, seq: number): Map<string, { place: TopicPartition; next: bigint }> {
  const { events = [], calls = [] } = run.handles.get(name) ?? {};
  const positions = new Map<string, { place: TopicPartition; next: bigint }>();
  const lines = [...events, ...calls].filter((line) => line.seq < seq).sort((a, b) => a.seq - b.seq);
  for (const line of lines) {
    if ('command' in line) {
      for (const place of isCall(line, 'consumer.seek') ? line.command.offsets : [])
        positions.delete(partitionKey(place));
    } else if (line.event === 'records') {
      for (const place of line.records) positions.set(partitionKey(place), { place, next: BigInt(place.offset) + 1n });
    } else if (line.event === 'revoked' || line.event === 'lost') {
      for (const place of line.partitions) positions.delete(partitionKey(place));
    }
  }
  return positions;
}
