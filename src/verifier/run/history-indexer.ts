import type { Entry, HistoryEntry, KeptDelivery, KeptSend } from '../../formats/history.ts';
import { COMMANDS, RESULTS } from '../../formats/protocol/index.ts';
import { SkipTracker } from '../../program/skips.ts';
import { atLine } from '../citations.ts';
import { isIdentical } from '../content.ts';
import { isCall, type Run } from './run.ts';
import { Send, type Transaction } from './send.ts';
import type { Call, Handle, RecordedEvent } from './types.ts';

/** Files each line of a history under the call, send or handle that it belongs to. */
export class HistoryIndexer {
  private readonly run: Run;
  private readonly openTransactions = new Map<string, Transaction>();
  private readonly skips = new SkipTracker();
  private nextSeq = 0;
  private lastActiveAt = 0;

  constructor(run: Run) {
    this.run = run;
  }

  add(entry: HistoryEntry): void {
    const { run } = this;
    if (entry.seq !== this.nextSeq)
      this.noteDamage(run.counts.history, `line ${entry.seq} stands where ${this.nextSeq} should`);
    this.nextSeq = entry.seq + 1;
    run.counts.history++;
    run.times.push(entry.at);
    if (entry.kind === 'event') run.lastEventAt = entry.at;
    if (entry.kind === 'event' || entry.kind === 'command') this.lastActiveAt = entry.at;
    if (entry.kind === 'pulse' && this.lastActiveAt < entry.since) run.quietPulses.add(entry.seq);

    if (entry.kind === 'command') this.addCommand(entry);
    else if (entry.kind === 'event') this.addEvent({ seq: entry.seq, at: entry.at, ...entry.event });
    else run.noteEntry(entry);

    if (entry.kind === 'started') run.start(entry.prefix);
    if (entry.kind === 'skipped') {
      const step = run.program.steps.get(entry.step);
      run.skips.push({ entry, skip: step && this.skips.decide(step, entry.at) });
    }
    if (entry.kind === 'deleted') for (const topic of entry.topics) run.log.noteDeletion(topic, entry.seq);
    if (entry.kind === 'truncated') run.log.noteTruncation(entry);
    if (entry.kind === 'overdue') {
      const call = run.calls.get(entry.id);
      if (call) call.overdue ??= entry;
      else this.noteDamage(entry.seq, `${entry.id} is overdue but was never issued`);
    }
  }

  private addCommand({ seq, at, step, process, command }: Entry<'command'>): void {
    const { run } = this;
    const kept =
      command.command === 'producer.send' ? { ...command, records: command.records.map(this.intern) } : command;
    const call: Call = { seq, at, step, command: kept };
    if (process !== undefined) call.process = process;
    if (run.calls.has(command.id)) this.noteDamage(seq, `${command.id} is issued again`);
    run.noteCall(call);
    this.skips.noteIssued(command);
    if (command.command === 'finish' && process === undefined) run.finish = call;
    if (!('handle' in command)) return;

    const kind = COMMANDS[command.command].opens;
    const handle = run.handles.get(command.handle);
    if (kind)
      run.handles.set(command.handle, {
        name: command.handle,
        kind,
        process,
        open: call,
        calls: [],
        events: [],
        closedAt: Infinity,
      });
    else if (!handle) this.noteDamage(seq, `"${command.handle}" was never opened`);
    else {
      handle.calls.push(call);
      if (isCall(handle.open, 'producer.open')) this.addProducerCall(call, handle as Handle<'producer.open'>);
    }
  }

  private addProducerCall(call: Call, producer: Handle<'producer.open'>): void {
    const { run } = this;
    const current = this.openTransactions.get(producer.name);
    // A transaction is over once a commit or abort of it has succeeded. A redundant begin starts nothing.
    const transaction = current?.ends.some(({ answer }) => answer && !answer.error) ? undefined : current;
    if (isCall(call, 'transaction.begin') && (!transaction || transaction.ends.length > 0)) {
      const started: Transaction = { producer, begin: call, sends: [], ends: [], offsets: [] };
      this.openTransactions.set(producer.name, started);
      run.transactions.push(started);
    }
    if (isCall(call, 'transaction.commit', 'transaction.abort')) transaction?.ends.push(call);
    if (isCall(call, 'transaction.offsets')) transaction?.offsets.push(call);
    if (!isCall(call, 'producer.send')) return;
    const sendContext = { call, producer, transaction, times: run.times };
    for (const record of call.command.records) {
      const send = new Send(record, run.log.deletionsAt(record.topic, call.seq), sendContext);
      run.sends.set(record.operation, send);
      transaction?.sends.push(send);
    }
  }

  private addEvent(event: RecordedEvent): void {
    const { run } = this;
    if (event.event === 'completed' || event.event === 'failed') this.addAnswer(event);
    else if ('operation' in event) {
      const send = run.sends.get(event.operation);
      if (!send) this.noteUnmatched(event, `no send is named "${event.operation}"`);
      else if (event.event !== 'terminal' || send.hasAdmission) send.addEvent(event);
      else
        this.noteUnmatched(
          event,
          `say \`accepted\` for "${event.operation}" first, even where the client's callback fired sooner`,
        );
    } else if ('handle' in event) {
      const handle = run.handles.get(event.handle);
      if (event.event === 'records')
        event.records = event.records.map((record) => this.findInLog(record, event.seq) ?? record);
      if (handle && !['producer', 'client', 'admin'].includes(handle.kind)) handle.events.push(event);
      else this.noteUnmatched(event, `no consumer is named "${event.handle}"`);
    } else run.adapterEvents.push(event);
  }

  private readonly intern = ({ operation, topic, partition, key, value, headers, timestamp }: KeptSend): KeptSend => {
    const { pool } = this.run;
    return {
      operation,
      topic: pool.text(topic),
      partition,
      key: pool.bytes(key),
      value: pool.bytes(value),
      headers: pool.headers(headers),
      timestamp,
    };
  };

  /** Returns the stored record if a delivery is identical to it, so that the two can share one object in memory. */
  private findInLog(record: KeptDelivery, seq: number): KeptDelivery | undefined {
    const { run } = this;
    const stored = run.log.asOf(record, seq).at(BigInt(record.offset));
    const isSame = stored && stored.timestamp === record.timestamp && isIdentical(stored, record);
    return isSame && record.delivery_count == null ? stored : undefined;
  }

  private addAnswer(event: RecordedEvent<'completed' | 'failed'>): void {
    const call = this.run.calls.get(event.id);
    const { seq, at } = event;
    this.skips.noteAnswered(event.id, event.event === 'failed');
    if (!call) this.noteUnmatched(event, `no command has the ID ${event.id}`);
    else if (call.answer) this.noteUnmatched(event, `${event.id} was answered already: answer each command once`);
    else if (event.event === 'failed') call.answer = { seq, at, error: event.error };
    else {
      const result = RESULTS[call.command.command].safeParse(event.result ?? {});
      if (result.success) call.answer = { seq, at, result: result.data };
      else this.noteUnmatched(event, `this is no result of ${call.command.command}`);
      const closed = isCall(call, 'close') ? this.run.handles.get(call.command.handle) : undefined;
      if (closed) closed.closedAt = Math.min(closed.closedAt, seq);
    }
  }

  private noteUnmatched(event: RecordedEvent, text: string): void {
    this.run.unmatchedEvents.push(atLine(`event ${event.event}`, text, event));
  }

  private noteDamage(seq: number, text: string): void {
    this.run.damage.push(atLine('the history', text, { seq }));
  }
}
