import type { KeptDelivery } from '../../formats/history.ts';
import type { Decision } from '../../formats/protocol/share.ts';
import type { Step } from '../../formats/scenario.ts';
import { offsetKey, partitionKey } from '../../formats/values.ts';
import type { Citation } from '../../formats/verdict.ts';
import { clientSaid } from '../citations.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import type { Stored } from '../run/stored.ts';
import type { Call, Handle, RecordedEvent } from '../run/types.ts';

export type Member = Handle<'share.open'>;

/** What one poll acquired. */
export interface Batch {
  member: Member;
  event: RecordedEvent<'records'>;
  acquisitions: Acquisition[];
  /** The acknowledgement or the close by which the member let go of it. */
  end?: Call;
}

export interface Acquisition {
  batch: Batch;
  record: KeptDelivery;
  stored?: Stored;
  /** What the client said had become of the record, and in which call. Absent if it didn't know. */
  settlement?: { outcome: Decision | 'drop'; call: Call };
  /** Whether it broke a rule already, so that one fault gives one violation. */
  isFaulty?: boolean;
}

/** Every batch of these members, in the order of the history. */
export function batchesOf(run: Run, members: Member[]): Batch[] {
  return members
    .flatMap((member) =>
      member.events.flatMap((event) => (event.event === 'records' ? batchOf(run, member, event) : [])),
    )
    .sort((a, b) => a.event.seq - b.event.seq);
}

function batchOf(run: Run, member: Member, event: RecordedEvent<'records'>): Batch {
  // A poll may return while a close waits for its turn.
  const close = member.calls.find((call) => isCall(call, 'close'));
  const end = member.calls.find((call) => isCall(call, 'share.acknowledge') && call.seq > event.seq) ?? close;
  const batch: Batch = { member, event, acquisitions: [], end };
  const decisions = end && isCall(end, 'share.acknowledge') ? end.command.decisions : [];
  const decided = new Map(decisions.map((each) => [offsetKey(each), each.decision]));
  batch.acquisitions = event.records.map((record) => {
    const stored = run.logOfDelivery(record, event.seq).at(BigInt(record.offset));
    const call = end && confirmationOf(end, record, close);
    return { batch, record, stored, settlement: call && { outcome: decided.get(offsetKey(record)) ?? 'drop', call } };
  });
  return batch;
}

/** The call whose success says that `end` took effect on the record. */
function confirmationOf(end: Call, record: KeptDelivery, close: Call | undefined): Call | undefined {
  if (!succeeded(end)) return undefined;
  if (!isCall(end, 'share.acknowledge')) return end;
  if (!end.command.commit) return close && succeeded(close) ? close : undefined;
  const outcome = outcomesOf(end).find((each) => partitionKey(each) === partitionKey(record));
  return outcome && !outcome.error ? end : undefined;
}

export function outcomesOf({
  answer,
}: Call<'share.acknowledge'>): NonNullable<NonNullable<typeof answer>['result']>['partitions'] {
  return answer?.result?.partitions ?? [];
}

/** The step that opened a member, which also has the settings of its group. */
export function settingsOf(run: Run, { open }: Member): Step<'share.open'>['args'] | undefined {
  const step = run.stepOf(open.step);
  return step?.action === 'share.open' ? step.args : undefined;
}

export function citeAcquisition({ batch, record }: Acquisition, text = ''): Citation {
  const claim = `acquired ${offsetKey(record)} (delivery ${record.delivery_count})${text}`;
  return clientSaid(`member "${batch.member.name}"`, claim, batch.event);
}
