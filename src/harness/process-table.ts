import type { Recorder } from '../evidence/recorder.ts';
import { PANIC } from '../formats/panics.ts';
import type { Launch } from '../subject/install.ts';
import { lastLines } from '../system/tool.ts';
import { AdapterProcess, type Listener } from './adapter-process.ts';

/** The adapter's first process has no name. */
export type ProcessName = string | undefined;

/** The adapter's running processes: it starts them, pings them, and records how each one ends. */
export abstract class ProcessTable {
  readonly processes = new Map<ProcessName, AdapterProcess>();
  readonly exited = new Set<ProcessName>();
  protected readonly recorder: Recorder;
  private readonly responsive = new Set<ProcessName>();
  /** The pings that have no answer yet, by their ID and their process. */
  private readonly owed = new Map<string, { name: ProcessName; settle(): void }>();
  private readonly killed = new Set<ProcessName>();
  private readonly endings = new Map<ProcessName, Promise<void>>();

  constructor(recorder: Recorder) {
    this.recorder = recorder;
  }

  /** The first process. */
  get adapter(): AdapterProcess | undefined {
    return this.processes.get(undefined);
  }

  get hasExited(): boolean {
    return this.exited.has(undefined);
  }

  /** Ends a process, if it is still running, and waits until its exit is in the history. */
  async kill(name: ProcessName): Promise<void> {
    this.killed.add(name);
    await this.processes.get(name)?.child.kill();
    await this.endings.get(name);
  }

  async end(): Promise<void> {
    await Promise.all([...this.processes.keys()].map((name) => this.kill(name)));
  }

  /** Says whether a process is to be pinged. One that is starting or frozen is not. */
  setResponsive(name: ProcessName, isResponsive: boolean): void {
    for (const ping of this.owed.values()) if (ping.name === name) ping.settle();
    this.responsive[isResponsive ? 'add' : 'delete'](name);
  }

  /** Resolves once each responsive process has answered or exited. A pulse records only how long that took. */
  async ping(id: string): Promise<void> {
    const answers = [...this.responsive].map((name) => {
      this.processes.get(name)?.write({ id, command: 'ping' });
      return new Promise<void>((settle) => this.owed.set(`${id} ${name}`, { name, settle }));
    });
    await Promise.all(answers);
  }

  /** Returns true if an answer is to a ping, which it then settles. Pings are not in the history. */
  protected notePong(name: ProcessName, id: string): boolean {
    const key = `${id} ${name}`;
    this.owed.get(key)?.settle();
    return this.owed.delete(key);
  }

  /** `wasKilled` is true if the harness ended the process. */
  protected abstract onExit(name: ProcessName, wasKilled: boolean): void;

  protected async startProcess(
    name: ProcessName,
    launch: Launch,
    variables: Record<string, string>,
    listener: Listener,
  ): Promise<number> {
    const adapter = await AdapterProcess.start(launch, variables, listener);
    this.processes.set(name, adapter);
    const ending = adapter.exited.then((exit) => {
      const stderr = this.recorder.redact(adapter.stderr);
      const killed = this.killed.has(name) && exit.signal === 'SIGKILL';
      const end = { ...exit, killed, stderr: killed ? '' : exitExcerpt(stderr) };
      this.recorder.history(
        name === undefined
          ? { source: 'harness', kind: 'exit', ...end }
          : { source: 'harness', kind: 'process', name, change: 'ended', exit: end },
      );
      this.recorder.file(name === undefined ? 'adapter.stderr.txt' : `adapter.${name}.stderr.txt`, stderr);
      this.exited.add(name);
      this.setResponsive(name, false);
      this.onExit(name, killed);
    });
    this.endings.set(name, ending);
    return adapter.child.pid;
  }
}

/** Returns the part of stderr that explains an exit: the last lines, and the first line of a panic if it came earlier. */
function exitExcerpt(stderr: string): string {
  const panic = PANIC.exec(stderr)?.[0] ?? '';
  const last = lastLines(stderr, 8).replace(/^ {2}/gm, '');
  return last.includes(panic) ? last : `${panic.slice(0, 300)}\n${last}`;
}
