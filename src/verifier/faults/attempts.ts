import { sizeOf } from '../../formats/bytes.ts';
import { errorIn, type Failure, showFailure } from '../../formats/protocol/failure.ts';
import { offsetKey, type TopicPartition } from '../../formats/values.ts';
import { isChange, resourcesOf } from '../../program/admin/calls.ts';
import { atLine, type Citation, citeCall, citeError, citeSend, clientSaid, nameCall } from '../citations.ts';
import { isCall, type Run } from '../run/run.ts';
import type { Send } from '../run/send.ts';
import type { Call, Handle, RecordedEvent } from '../run/types.ts';

/** A line of the history. */
export interface HistoryLine {
  seq: number;
  at: number;
}

/** Something that a client tried, in the terms that rules about faults need: when, on what, and whether it worked. */
export interface Attempt {
  kind: 'send' | 'delivery' | 'commit' | 'acknowledgement' | 'transaction' | 'change' | 'question' | 'other';
  step: string | null;
  client: string;
  begun: HistoryLine;
  /** Absent while it is pending. A call that outlived its bound has ended, without success. */
  ended?: HistoryLine;
  isDone: boolean;
  error?: Failure | null;
  /** A place without a partition stands for the whole topic. */
  places: { topic?: string; partition?: number | null }[];
  group?: string;
  transactionalId?: string | null;
  /** The size of the values that it moved. */
  bytes: number;
  send?: Send;
  cite(): Citation;
}

/** Every attempt of a run, in the order that they began. */
export function attemptsOf(run: Run): Attempt[] {
  const handles = [...run.handles.values()];
  return Array.from(run.sends.values(), (send): Attempt => new SendAttempt(send))
    .concat(
      handles.flatMap((handle) => [handle.open, ...handle.calls].flatMap((call) => attemptsOfCall(handle, call))),
      handles.flatMap((handle) => attemptsOfConsumer(run, handle)),
    )
    .sort((a, b) => a.begun.seq - b.begun.seq);
}

export function touches({ places }: Attempt, { topic, partition }: Partial<TopicPartition>): boolean {
  return places.some(
    (place) => place.topic === topic && (partition === undefined || (place.partition ?? partition) === partition),
  );
}

function handleFields({
  name,
  open: { command },
}: Handle): Pick<Attempt, 'client' | 'group' | 'transactionalId' | 'bytes'> {
  return {
    client: 'client' in command ? command.client : name,
    group: 'group' in command ? command.group : undefined,
    transactionalId: 'transactional_id' in command ? command.transactional_id : undefined,
    bytes: 0,
  };
}

/** Presents a send as an attempt without copying its fields, because a run may have a million sends. */
class SendAttempt implements Attempt {
  readonly send: Send;
  readonly begun: HistoryLine;

  constructor(send: Send) {
    this.send = send;
    this.begun = send.call;
  }

  get kind(): 'send' {
    return 'send';
  }

  get step(): string | null {
    return this.send.call.step;
  }

  get client(): string {
    return this.send.producer.open.command.client;
  }

  get transactionalId(): string | null {
    return this.send.producer.open.command.transactional_id;
  }

  get ended(): HistoryLine | undefined {
    return this.finalEvent ?? this.send.call.overdue;
  }

  /** A send with `acks: 0` never counts as done, because its success does not show that the broker was reached. */
  get isDone(): boolean {
    return this.send.outcome === 'acknowledged' && this.send.producer.open.command.acks !== 0;
  }

  get error(): Attempt['error'] {
    const { finalEvent } = this;
    return finalEvent && 'error' in finalEvent ? finalEvent.error : undefined;
  }

  get places(): Attempt['places'] {
    return [this.send.copies[0] ?? this.send.record];
  }

  get bytes(): number {
    return sizeOf(this.send.record.value);
  }

  cite(): Citation {
    return citeSend(this.send);
  }

  private get finalEvent(): RecordedEvent<'terminal' | 'accepted' | 'rejected'> | undefined {
    return this.send.terminals[0] ?? this.send.admissions.find(({ event }) => event === 'rejected');
  }
}

/** One batch that a consumer delivered. It is a class, as an object made by spreading takes far more memory. */
class DeliveryAttempt implements Attempt {
  readonly kind = 'delivery';
  readonly isDone = true;
  readonly begun: RecordedEvent<'records'>;
  readonly ended: HistoryLine;
  readonly step: string | null;
  readonly client: string;
  readonly group?: string;
  private readonly subject: string;

  constructor(event: RecordedEvent<'records'>, subject: string, consumer: Pick<Attempt, 'step' | 'client' | 'group'>) {
    this.begun = event;
    this.ended = event;
    this.subject = subject;
    this.step = consumer.step;
    this.client = consumer.client;
    this.group = consumer.group;
  }

  get places(): Attempt['places'] {
    return this.begun.records;
  }

  get bytes(): number {
    return this.begun.records.reduce((sum, { value }) => sum + sizeOf(value), 0);
  }

  cite(): Citation {
    return clientSaid(this.subject, `delivered ${this.begun.records.slice(0, 3).map(offsetKey)}`, this.begun);
  }
}

function attemptsOfCall(handle: Handle, call: Call): Attempt[] {
  if (isCall(call, 'producer.send')) return [];
  const { step, answer, overdue } = call;
  const error = errorIn(answer);
  const cite = (): Citation =>
    error && answer
      ? { ...clientSaid(nameCall(call), `failed: ${showFailure(error)}`, answer), error }
      : citeCall(call);
  const outcome = { step, begun: call, ended: answer ?? overdue, isDone: answer !== undefined && !error, error, cite };
  return [{ ...handleFields(handle), ...outcome, places: [], ...classifyCall(call) }];
}

/** Returns the kind of a call, and the partitions that it touches. A call of the kind `other` may not need the broker. */
function classifyCall(call: Call): Pick<Attempt, 'kind'> & Partial<Attempt> {
  const { command } = call;
  if (command.command === 'consumer.commit') return { kind: 'commit', places: command.offsets ?? [] };
  if (command.command === 'transaction.commit') return { kind: 'transaction' };
  if (command.command === 'share.acknowledge' && command.commit && command.decisions.length > 0)
    return { kind: 'acknowledgement', places: command.decisions };
  if (isChange(command)) return { kind: 'change', places: resourcesOf(command) };
  return { kind: command.command.startsWith('admin.') && command.command !== 'admin.open' ? 'question' : 'other' };
}

/** Returns an attempt for each batch that a consumer delivered, each error it reported, and each wait for it that timed out. */
function attemptsOfConsumer(run: Run, handle: Handle): Attempt[] {
  const { name, open, events } = handle;
  if (!isCall(open, 'consumer.open', 'share.open')) return [];
  const subject = `consumer "${name}"`;
  const topics = [open, ...handle.calls].flatMap((call): Attempt['places'] => {
    if (isCall(call, 'consumer.assign')) return call.command.partitions;
    return isCall(call, 'consumer.open', 'share.open') ? call.command.topics.map((topic) => ({ topic })) : [];
  });
  const common = { ...handleFields(handle), kind: 'delivery', step: open.step, isDone: false, places: topics } as const;
  const reported = events.flatMap((event): Attempt[] => {
    if (event.event === 'records') return [new DeliveryAttempt(event, subject, common)];
    if (event.event !== 'error') return [];
    const cite = (): Citation => citeError(subject, event);
    return [{ ...common, begun: event, ended: event, kind: 'other', error: event.error, cite }];
  });
  const unmet = [...run.controlsOf('receive'), ...run.controlsOf('acquire')]
    .filter(({ met, args }) => !met && args.on.includes(name) && args.records.length > 0)
    .map((wait) => ({
      ...common,
      step: wait.step,
      begun: { seq: wait.begun, at: wait.since },
      ended: wait,
      cite: (): Citation => atLine(subject, 'did not deliver what was waiting for it', wait),
    }));
  return [...reported, ...unmet];
}
