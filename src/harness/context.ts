import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Cluster, Operation } from '../environment/cluster.ts';
import type { Recorder } from '../evidence/recorder.ts';
import { messageOf } from '../formats/errors.ts';
import type { CommandName } from '../formats/protocol/index.ts';
import type { Action } from '../formats/scenario.ts';
import type { Program } from '../program/compile.ts';
import { AdapterSession, type Call } from './adapter-session.ts';
import { MAX_TIMEOUT } from './debug-options.ts';
import { Halt } from './halt.ts';
import { Observer } from './observer.ts';
import { recordOperation } from './operations.ts';

export interface RunContextOptions {
  program: Program;
  /** The version of the protocol that the adapter speaks. */
  protocol: number;
  cluster: Cluster;
  recorder: Recorder;
  deadline: AbortSignal;
  /** Whether waits for the client never time out, because it may be stopped at a breakpoint. */
  isUnbounded: boolean;
}

/** How long a change to the cluster may go on after the run has halted. */
const TIME_TO_FINISH = 15_000;
/** The steps that look at what was sent or delivered before them. */
const RECORD_STEPS: Action[] = ['receive', 'acquire', 'share.acknowledge', 'broker.await', 'broker.trickle'];

/** One run's program, its three sources of evidence, and the means to wait and to halt. It takes no step and injects no fault. */
export class RunContext {
  readonly program: Program;
  readonly cluster: Cluster;
  readonly recorder: Recorder;
  readonly session: AdapterSession;
  readonly observer: Observer;
  /** Aborts at the deadline, on an interruption, and when the run halts. */
  readonly signal: AbortSignal;
  /** Like `signal`, but it aborts `TIME_TO_FINISH` after a halt. It is for work that must not be left half done. */
  readonly lateSignal: AbortSignal;
  /**
   * Whether sends and deliveries stay in memory for later steps. It is false for a generated soak, which has millions of them
   * and no step that needs them. The verifier reads them from the evidence.
   */
  readonly keepsRecords: boolean;
  private readonly isUnbounded: boolean;
  private readonly halting = new AbortController();
  private readonly operationCounts = new Map<string, number>();

  constructor({ program, protocol, cluster, recorder, deadline, isUnbounded }: RunContextOptions) {
    this.program = program;
    this.cluster = cluster;
    this.recorder = recorder;
    this.isUnbounded = isUnbounded;
    this.keepsRecords =
      !program.scenario.soak || [...program.steps.values()].some(({ step }) => RECORD_STEPS.includes(step.action));
    this.signal = AbortSignal.any([deadline, this.halting.signal]);
    const late = new AbortController();
    this.halting.signal.addEventListener('abort', () =>
      setTimeout(() => late.abort(new Halt()), TIME_TO_FINISH).unref(),
    );
    this.lateSignal = AbortSignal.any([deadline, late.signal]);
    setMaxListeners(0, this.signal, this.lateSignal);
    this.session = new AdapterSession(recorder, { protocol, keepsInboxes: this.keepsRecords }, () =>
      this.fail(new Halt()),
    );
    this.observer = new Observer(cluster, recorder, program.prefix);
  }

  /** Halts the run. The error goes in the history, unless an earlier halt or the deadline caused it. */
  readonly fail = (error: unknown): void => {
    if (!this.signal.aborted && !(error instanceof Halt)) {
      this.recorder.history({ source: 'harness', kind: 'trouble', message: messageOf(error) });
    }
    this.halting.abort(new Halt());
  };

  /** Waits for a condition on what the adapter has said. */
  until(condition: () => boolean, within: number): Promise<boolean> {
    return this.session.until(condition, this.isUnbounded ? MAX_TIMEOUT : within, this.signal);
  }

  /** Waits for a command's answer. The run halts if none comes. */
  async awaitAnswer<N extends CommandName>(call: Call<N>, within: number): Promise<NonNullable<Call<N>['answer']>> {
    const since = this.recorder.now();
    await this.until(() => call.answer !== undefined, within);
    return call.answer ?? this.overdue(call.command.id, [], since);
  }

  /** Records that a command, or these sends of it, outlived the bound, and halts the run. */
  overdue(id: string, operations: string[], since: number): never {
    this.recorder.history({ source: 'harness', kind: 'overdue', id, operations, since });
    throw new Halt();
  }

  /** Calls `check` until it returns true. Returns false if a call that started after the timeout still fails. */
  async poll(check: () => Promise<boolean>, within: number, signal = this.signal): Promise<boolean> {
    // A caller with a signal of its own waits for the cluster after the client has stopped, so its bound always holds.
    const deadline = performance.now() + (this.isUnbounded && signal === this.signal ? MAX_TIMEOUT : within);
    for (let pause = 10; ; pause = Math.min(pause * 1.5, 200)) {
      const isLast = performance.now() > deadline;
      if (await check()) return true;
      if (isLast) return false;
      await delay(pause, undefined, { signal });
    }
  }

  /**
   * Runs an operation on the environment, and records it in the history under a stable ID. A failure halts the run.
   * `work` passes its output to `keep`, which saves it in the evidence.
   */
  async operate<T>(
    name: string,
    step: string | null,
    work: (keep: (output: string) => void) => Promise<T>,
    signal = this.signal,
  ): Promise<T> {
    const count = (this.operationCounts.get(name) ?? 0) + 1;
    this.operationCounts.set(name, count);
    const began = this.recorder.now();
    let output: string | undefined;
    const record = (ending: Pick<Operation, 'outcome' | 'detail'>): void =>
      recordOperation(
        this.recorder,
        { id: `${name}.${count}`, name, duration: this.recorder.now() - began, output, ...ending },
        step,
      );
    try {
      const result = await work((text) => {
        output = text;
      });
      record({ outcome: 'ok' });
      return result;
    } catch (error) {
      // Work that was only cut short is not recorded as a failure.
      if (signal.aborted) throw signal.reason;
      record({ outcome: 'failed', detail: messageOf(error) });
      throw new Halt();
    }
  }
}
