import type { Recorder } from '../evidence/recorder.ts';
import { type Bytes, type KeptBytes, mapContent, toBuffer } from '../formats/bytes.ts';
import type { KeptCommand, KeptDelivery, KeptEvent, KeptSend } from '../formats/history.ts';
import { EXPLAINED, showProblems } from '../formats/issues.ts';
import { applyAssignment } from '../formats/protocol/consumer.ts';
import { type AllowedErrors, allows, type Failure } from '../formats/protocol/failure.ts';
import {
  COMMANDS,
  type Command,
  type CommandName,
  type Event,
  RESULTS,
  type Result,
} from '../formats/protocol/index.ts';
import { partitionKey } from '../formats/values.ts';
import { inProtocol1 } from '../formats/version-1.ts';
import { SkipTracker } from '../program/skips.ts';
import type { Launch } from '../subject/install.ts';
import type { Logging } from './adapter-process.ts';
import { type ProcessName, ProcessTable } from './process-table.ts';

/** How much output an adapter may write, beyond the allowance for the run's records, before it counts as flooding. */
const BASE_ALLOWANCE = { events: 50_000, characters: 128 * 1024 * 1024 };
/** Each record adds this many events to the allowance, which covers its admission, its terminal and repeated deliveries. */
const ALLOWANCE_PER_RECORD = 20;

export interface Call<N extends CommandName = CommandName> {
  /** A send's `records` are left out, so that their bytes don't stay in memory. `AdapterSession.sends` has what is kept of them. */
  command: Command<N>;
  step: string | null;
  answer?: { result: Result<N>; error?: undefined } | { error: Failure; result?: undefined };
}

export interface Send {
  record: KeptSend;
  call: Call<'producer.send'>;
  isAdmitted: boolean;
  /** Its rejection or its terminal. */
  end?: Extract<KeptEvent, { event: 'rejected' | 'terminal' }>;
}

export function isAcknowledged({ end }: Send): boolean {
  return end?.event === 'terminal' && end.terminal === 'acknowledged';
}

/** What the harness must know of a handle in order to wait for it. */
export interface Handle {
  open: Call;
  process: ProcessName;
  /** In the order of issue, without `open`. */
  calls: Call[];
  isClosed: boolean;
  /** The records that a consumer has delivered since the last step that received from it. */
  inbox: KeptDelivery[];
  errors: number;
  /** The worst of all the errors that it has reported. */
  worstError?: 'fatal' | 'other';
  /** The last delivery from each partition. */
  latest: Map<string, KeptDelivery>;
  owned: Set<string>;
  hasStopped: boolean;
  /** The errors that the scenario lets a consumer report as it runs. */
  allowedErrors?: AllowedErrors;
}

export interface SessionOptions {
  /** The version of the protocol that the adapter speaks. */
  protocol: number;
  /** If this is false, the consumers' inboxes stay empty. */
  keepsInboxes: boolean;
}

export type CommandWithoutId<N extends CommandName> = N extends unknown ? Omit<Command<N>, 'id'> : never;

/** The commands that the harness has issued and what the adapter has said, both recorded as they happen. */
export class AdapterSession extends ProcessTable {
  readonly calls = new Map<string, Call>();
  readonly sends = new Map<string, Send>();
  readonly handles = new Map<string, Handle>();
  /** For each group and partition, the offset after the furthest that any of its consumers has delivered. */
  readonly deliveredOffsets = new Map<string, Map<string, bigint>>();
  readonly released = new Set<string>();
  readonly skips = new SkipTracker();
  private readonly options: SessionOptions;
  private readonly halt: () => void;
  private readonly waiters = new Set<() => void>();
  private readonly allowance = { ...BASE_ALLOWANCE };
  /** The processes that have been told to finish. */
  private readonly finishing = new Set<ProcessName>();
  private issued = 0;
  private hasForgottenSends = false;

  /** `halt` is called when something happens after which the run can't go on. */
  constructor(recorder: Recorder, options: SessionOptions, halt: () => void) {
    super(recorder);
    this.options = options;
    this.halt = halt;
  }

  /** Starts one of the adapter's processes, and gives its ID. */
  start(launch: Launch, variables: Record<string, string>, logging: Logging, name: ProcessName): Promise<number> {
    return this.startProcess(name, launch, variables, {
      ...logging,
      event: (event, size) => this.receive(event, size, name),
      breach: (message) => {
        this.recorder.history({ source: 'harness', kind: 'breach', message });
      },
    });
  }

  protected onExit(name: ProcessName, wasKilled: boolean): void {
    for (const handle of this.handles.values()) handle.isClosed ||= handle.process === name;
    this.notifyWaiters();
    if (name === undefined || !(wasKilled || this.finishing.has(name))) this.halt();
  }

  /** A command goes to the process of its handle or of its client. Any other goes to the process that is named. */
  issue<N extends CommandName>(fields: CommandWithoutId<N>, step: string | null, named?: ProcessName): Call<N> {
    const command = { id: `c${++this.issued}`, ...fields } as Command;
    const call: Call = { command, step };
    const owner = 'client' in command ? command.client : 'handle' in command ? command.handle : '';
    const process = named ?? this.handles.get(owner)?.process;
    if (command.command === 'finish') this.finishing.add(process);
    let kept = command as KeptCommand;
    if (command.command === 'producer.send') {
      kept = {
        ...command,
        records: command.records.map((record) => mapContent(record, (bytes: Bytes) => this.keep(bytes))),
      };
      for (const record of kept.records)
        this.sends.set(record.operation, { record, call: call as Call<'producer.send'>, isAdmitted: false });
      call.command = { ...command, records: [] };
    }
    if (COMMANDS[command.command].opens && 'handle' in command) {
      this.handles.set(command.handle, {
        open: call,
        process,
        calls: [],
        isClosed: false,
        inbox: [],
        errors: 0,
        latest: new Map(),
        owned: new Set(),
        hasStopped: false,
      });
    } else if ('handle' in command) this.handles.get(command.handle)?.calls.push(call);
    this.calls.set(command.id, call);
    this.skips.noteIssued(command);
    this.recorder.history({ source: 'harness', kind: 'command', step, process, command: this.inProtocol(kept) });
    const size = this.processes.get(process)?.write(this.inProtocol(command)) ?? 0;
    if (command.command === 'producer.send') this.allowFor(command.records.length, size);
    return call as Call<N>;
  }

  /**
   * Forgets the sends that every replica has acknowledged, and the send commands that have been answered, so that a long run
   * doesn't grow. The final read needs the other sends. Returns the operations that were forgotten.
   */
  forgetStoredSends(): string[] {
    const stored = [...this.sends].flatMap(([operation, send]) => (this.isStored(send) ? operation : []));
    for (const operation of stored) this.sends.delete(operation);
    this.hasForgottenSends ||= stored.length > 0;
    const isDone = ({ command, answer }: Call): boolean => command.command === 'producer.send' && answer !== undefined;
    for (const [id, call] of this.calls) if (isDone(call)) this.calls.delete(id);
    for (const handle of this.handles.values()) handle.calls = handle.calls.filter((call) => !isDone(call));
    return stored;
  }

  /** Whether a send was acknowledged to a producer that waits for every replica. */
  isStored(send: Send): boolean {
    const open = this.handles.get(send.call.command.handle)?.open.command;
    return isAcknowledged(send) && open?.command === 'producer.open' && open.acks === 'all';
  }

  /** Raises the adapter's output allowance, because the run has more records for it to report. */
  allowFor(records: number, bytes: number): void {
    this.allowance.events += ALLOWANCE_PER_RECORD * records;
    this.allowance.characters += ALLOWANCE_PER_RECORD * bytes;
  }

  /** Waits until a condition on the adapter's events holds. Returns false if the wait timed out. */
  until(condition: () => boolean, within: number, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const finish = (settle: () => void): void => {
        clearTimeout(timer);
        this.waiters.delete(check);
        signal.removeEventListener('abort', check);
        settle();
      };
      const check = (): void => {
        if (condition()) finish(() => resolve(true));
        else if (signal.aborted) finish(() => reject(signal.reason));
      };
      const timer = setTimeout(() => finish(() => resolve(false)), within);
      this.waiters.add(check);
      signal.addEventListener('abort', check);
      check();
    });
  }

  /** Makes every pending `until` check its condition again. */
  notifyWaiters(): void {
    for (const waiter of [...this.waiters]) waiter();
  }

  private inProtocol<C extends { command: string }>(command: C): C {
    return this.options.protocol === 1 ? inProtocol1(command) : command;
  }

  private keep(bytes: Bytes): KeptBytes {
    return this.recorder.keep(toBuffer(bytes));
  }

  private receive(received: Event, size: number, process: ProcessName): void {
    if (received.event === 'completed' && this.notePong(process, received.id)) return;
    this.allowance.events -= received.event === 'records' ? Math.max(1, received.records.length) : 1;
    this.allowance.characters -= size;
    if (this.allowance.events < 0 || this.allowance.characters < 0) {
      this.adapter?.breach(
        `flooded stdout with far more events than the run's records explain. The last was \`${received.event}\``,
      );
      return;
    }
    const event: KeptEvent =
      received.event === 'records'
        ? {
            ...received,
            records: received.records.map((record) => mapContent(record, (bytes: Bytes) => this.keep(bytes))),
          }
        : received;
    this.recorder.history({ source: 'adapter', kind: 'event', event });
    if (!this.applyEvent(event)) this.halt();
    this.notifyWaiters();
  }

  /** Updates the session's state with an event. Returns false if the run must halt. The verifier reports the reason. */
  private applyEvent(event: KeptEvent): boolean {
    if (event.event === 'completed' || event.event === 'failed') return this.applyAnswer(event);
    if (event.event === 'released') this.released.add(event.barrier);
    if ('operation' in event) {
      const send = this.sends.get(event.operation);
      // This may be a second terminal of a forgotten send, which halts no run.
      if (!send) return this.hasForgottenSends;
      if (event.event === 'terminal' && !send.isAdmitted) return false;
      send.isAdmitted = true;
      if (event.event !== 'accepted') send.end ??= event;
    }
    if ('handle' in event) {
      const handle = this.handles.get(event.handle);
      if (!handle) return false;
      if (event.event === 'records') this.applyRecords(handle, event.records);
      if ('partitions' in event) applyAssignment(handle.owned, event);
      if (event.event === 'stopped') handle.hasStopped = true;
      if (event.event === 'error') {
        handle.errors++;
        handle.worstError = event.error.fatal ? 'fatal' : (handle.worstError ?? 'other');
      }
      if (event.event === 'error') return allows(handle.allowedErrors, event.error);
    }
    return event.event !== 'refused' && event.event !== 'crashed';
  }

  private applyRecords({ open: { command }, inbox, latest }: Handle, records: KeptDelivery[]): void {
    const group = 'group' in command ? command.group : '';
    const offsets = this.deliveredOffsets.get(group) ?? new Map<string, bigint>();
    this.deliveredOffsets.set(group, offsets);
    for (const record of records) {
      const key = partitionKey(record);
      if (this.options.keepsInboxes) inbox.push(record);
      latest.set(key, record);
      if (BigInt(record.offset) >= (offsets.get(key) ?? 0n)) offsets.set(key, BigInt(record.offset) + 1n);
    }
  }

  private applyAnswer(event: Extract<KeptEvent, { event: 'completed' | 'failed' }>): boolean {
    const call = this.calls.get(event.id);
    if (!call || call.answer) return false;
    this.skips.noteAnswered(event.id, event.event === 'failed');
    if (event.event === 'failed') {
      call.answer = { error: event.error };
      return true;
    }
    const result = RESULTS[call.command.command].safeParse(event.result ?? {}, EXPLAINED);
    if (result.success) call.answer = { result: result.data };
    else
      this.adapter?.breach(
        `gave a malformed result for ${call.command.command} (${showProblems(result.error.issues)})`,
      );
    return result.success;
  }
}
