import type { KeptSend } from '../../formats/history.ts';
import type { Origin, Stored } from './stored.ts';
import type { Call, Handle, RecordedEvent } from './types.ts';

export interface Transaction {
  producer: Handle<'producer.open'>;
  begin: Call;
  sends: Send[];
  /** A failed commit may be followed by an abort. */
  ends: Call<'transaction.commit' | 'transaction.abort'>[];
  offsets: Call<'transaction.offsets'>[];
}

/** What the sends of one call have in common. */
export interface SendContext {
  call: Call<'producer.send'>;
  producer: Handle<'producer.open'>;
  /** The transaction that they were sent in. */
  transaction?: Transaction;
  /** When each line of the history was written. */
  times: readonly number[];
}

type Admission = RecordedEvent<'accepted' | 'rejected'>;
const NO_LINE = -1;

/** One record, and what became of it. There may be a million, so the usual two events are kept as line numbers. */
export class Send implements Origin {
  readonly record: KeptSend;
  /** How many times its topic had been deleted when it was made. */
  readonly deletions: number;
  /** Whether its copies could equally belong to another send, in which case their offsets prove nothing. */
  hasLookalike = false;
  private readonly context: SendContext;
  private accepted = NO_LINE;
  private acknowledged = NO_LINE;
  private partition: number | null | undefined = undefined;
  private offset: string | null | undefined = undefined;
  /** The send's events other than the usual `accepted` and `acknowledged`. */
  private rest: (Admission | RecordedEvent<'terminal'>)[] | undefined = undefined;
  private matched: Stored | Stored[] | undefined = undefined;

  constructor(record: KeptSend, deletions: number, context: SendContext) {
    this.record = record;
    this.deletions = deletions;
    this.context = context;
  }

  get call(): SendContext['call'] {
    return this.context.call;
  }

  get producer(): SendContext['producer'] {
    return this.context.producer;
  }

  get transaction(): SendContext['transaction'] {
    return this.context.transaction;
  }

  get admissions(): Admission[] {
    const { operation, accepted: seq } = this;
    const rest = this.rest?.filter((event) => event.event !== 'terminal') ?? [];
    return seq === NO_LINE ? rest : [{ event: 'accepted', operation, seq, at: this.timeOf(seq) }, ...rest];
  }

  /** Whether the client has accepted or rejected it. Unlike `admissions`, this stays cheap when an adapter repeats an event without end. */
  get hasAdmission(): boolean {
    return this.accepted !== NO_LINE || (this.rest?.some(({ event }) => event !== 'terminal') ?? false);
  }

  get terminals(): RecordedEvent<'terminal'>[] {
    const { operation, acknowledged: seq, partition, offset } = this;
    const rest = this.rest?.filter((event) => event.event === 'terminal') ?? [];
    if (seq === NO_LINE) return rest;
    return [
      { event: 'terminal', operation, terminal: 'acknowledged', partition, offset, seq, at: this.timeOf(seq) },
      ...rest,
    ];
  }

  /** The first outcome that the client reported for the send. */
  get outcome(): RecordedEvent<'terminal'>['terminal'] | 'rejected' | undefined {
    if (this.acknowledged !== NO_LINE) return 'acknowledged';
    return this.admissions[0]?.event === 'rejected' ? 'rejected' : this.terminals[0]?.terminal;
  }

  get isIdempotent(): boolean {
    const { idempotent, transactional_id } = this.producer.open.command;
    return idempotent || transactional_id !== null;
  }

  /** The records in the log that were matched to this send. */
  get copies(): readonly Stored[] {
    const { matched = [] } = this;
    return Array.isArray(matched) ? matched : [matched];
  }

  get operation(): string {
    return this.record.operation;
  }

  get begun(): number {
    return this.call.seq;
  }

  get done(): number {
    const [terminal] = this.terminals;
    return terminal?.terminal === 'acknowledged' && this.producer.open.command.acks === 'all' ? terminal.seq : Infinity;
  }

  /**
   * The line before which the send's transaction can't have committed. Only its own producer can commit it, because a
   * producer that takes over the transactional ID can only abort.
   */
  get undecidedUntil(): number | undefined {
    return this.transaction && (this.transaction.ends[0]?.seq ?? Infinity);
  }

  addEvent(event: Admission | RecordedEvent<'terminal'>): void {
    const isUsual = !this.rest && this.acknowledged === NO_LINE;
    if (isUsual && event.event === 'accepted' && this.accepted === NO_LINE) this.accepted = event.seq;
    else if (isUsual && event.event === 'terminal' && event.terminal === 'acknowledged' && !event.error) {
      this.acknowledged = event.seq;
      this.partition = event.partition;
      this.offset = event.offset;
    } else if (this.rest) this.rest.push(event);
    else this.rest = [event];
  }

  match(stored: Stored): void {
    stored.origin = this;
    if (Array.isArray(this.matched)) this.matched.push(stored);
    else this.matched = this.matched ? [this.matched, stored] : stored;
  }

  private timeOf(seq: number): number {
    return this.context.times[seq] ?? 0;
  }
}
