import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { messageOf } from '../formats/errors.ts';
import { showProblems } from '../formats/issues.ts';
import type { Event } from '../formats/protocol/index.ts';
import type { Launch } from '../subject/install.ts';
import type { Exit } from '../system/child.ts';
import { lastLines } from '../system/tool.ts';
import { AdapterProcess } from './adapter-process.ts';

/** This is long enough for a runtime to start on a busy machine. Only a faulty adapter makes the probe wait so long. */
const ANSWER_TIMEOUT = 15_000;

/** Enough for an error's message above a short stack trace. */
const LOG_LINES = 20;

type Answer = Extract<Event, { id: string }>;

export interface ProbeCall {
  line: Buffer;
  answeredWithin(bound: number): Promise<Answer | undefined>;
  /** `what` names the command in a complaint. */
  answered(what?: string): Promise<Answer>;
  /** Resolves to the command's result, and rejects unless the command completed. */
  completed(what?: string): Promise<unknown>;
}

/**
 * Sends commands to an adapter outside any run, and records no history. If the adapter misbehaves, the probe throws an
 * error whose message completes the sentence "The adapter ...".
 */
export class AdapterProbe {
  /** The message of the first error that a handle reported outside any call. */
  firstError?: string;
  private readonly waiting = new Map<string, (answer: Answer) => void>();
  private readonly stopped = new Set<string>();
  private readonly stops = new EventEmitter();
  private readonly broken = new AbortController();
  private readonly signal: AbortSignal;
  private adapter?: AdapterProcess;
  private count = 0;

  static async start(launch: Launch, signal: AbortSignal): Promise<AdapterProbe> {
    const probe = new AdapterProbe(signal);
    const fail = (problem: string): void => probe.broken.abort(new Error(problem));
    probe.adapter = await AdapterProcess.start(launch, {}, { event: (event) => probe.receive(event), breach: fail });
    void probe.adapter.exited.then(({ code, signal }) => fail(`ended with ${signal ?? `status ${code}`}`));
    return probe;
  }

  private constructor(signal: AbortSignal) {
    this.signal = AbortSignal.any([signal, this.broken.signal]);
  }

  /** Prepares a command without sending it. The caller writes its `line` to the adapter. */
  prepare(fields: { command: string; id?: string }): ProbeCall {
    const command = { id: `c${++this.count}`, ...fields };
    const answer = new Promise<Answer>((resolve) => this.waiting.set(command.id, resolve));
    const answeredWithin = (bound: number): Promise<Answer | undefined> => this.race(answer, bound);
    const answered = async (what = `\`${command.command}\``): Promise<Answer> => {
      const event = await answeredWithin(ANSWER_TIMEOUT).catch((error) => {
        throw new Error(`was given ${what}, and ${messageOf(error)}`);
      });
      if (!event) throw new Error(`did not answer ${what} within ${ANSWER_TIMEOUT / 1000} s`);
      return event;
    };
    const completed = async (what = `\`${command.command}\``): Promise<unknown> => {
      const event = await answered(what);
      if (event.event === 'completed') return event.result ?? {};
      throw new Error(
        `answered ${what} with \`${event.event}\`: ${'reason' in event ? event.reason : event.error.message}`,
      );
    };
    return { line: Buffer.from(`${JSON.stringify(command)}\n`), answeredWithin, answered, completed };
  }

  write(bytes: Buffer): void {
    this.adapter?.child.stdin.write(bytes);
  }

  send<C extends { command: string }>(fields: C): ProbeCall {
    const call = this.prepare(fields);
    this.write(call.line);
    return call;
  }

  complete<C extends { command: string }>(fields: C): Promise<unknown> {
    return this.send(fields).completed();
  }

  async saysStopped(handle: string, bound: number): Promise<boolean> {
    if (this.stopped.has(handle)) return true;
    return (await this.race(once(this.stops, handle), bound)) !== undefined;
  }

  async exit(): Promise<Exit> {
    const exit = await Promise.race([this.adapter?.exited, delay(ANSWER_TIMEOUT, undefined, { ref: false })]);
    if (!exit) throw new Error(`did not exit within ${ANSWER_TIMEOUT / 1000} s`);
    return exit;
  }

  /** What went wrong, with the end of the adapter's log. */
  explain(error: unknown): string {
    const problem =
      error instanceof z.ZodError ? `gave a malformed result (${showProblems(error.issues)})` : messageOf(error);
    const log = lastLines(this.adapter?.stderr ?? '', LOG_LINES);
    return `The adapter ${problem}.${log.trim() && ` Its last lines:\n${log}`}`;
  }

  async end(): Promise<void> {
    await this.adapter?.child.kill();
  }

  private receive(event: Event): void {
    if (event.event === 'crashed') this.broken.abort(new Error(`crashed (${event.message.split('\n')[0]})`));
    if (event.event === 'error') this.firstError ??= event.error.message;
    if (event.event === 'stopped') {
      this.stopped.add(event.handle);
      this.stops.emit(event.handle);
    }
    if (!('id' in event)) return;
    const resolve = this.waiting.get(event.id);
    this.waiting.delete(event.id);
    if (resolve) resolve(event);
    else
      this.broken.abort(
        new Error(`answered under the \`id\` ${JSON.stringify(event.id.slice(0, 20))}, which no open command has`),
      );
  }

  /** An answer that came before the adapter broke down still counts. */
  private async race<T>(answer: Promise<T>, bound: number): Promise<T | undefined> {
    const timeout = delay(bound, undefined, { signal: this.signal }).catch(() => Promise.reject(this.signal.reason));
    timeout.catch(() => {});
    return Promise.race([answer, timeout]);
  }
}
