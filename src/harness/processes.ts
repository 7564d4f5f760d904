// The adapter's processes from their handshake to their `finish`. A run has one, and more if its clients name them.

import { setTimeout as delay } from 'node:timers/promises';
import { offeredBy } from '../formats/capabilities.ts';
import type { ProcessAction } from '../formats/processes.ts';
import { CLOSING_TIME } from '../formats/protocol/client.ts';
import type { Result } from '../formats/protocol/index.ts';
import { DEFAULT_BOUND } from '../formats/scenario.ts';
import type { Style } from '../formats/styles.ts';
import type { Subject } from '../formats/subject.ts';
import { chooseStyle } from '../program/style.ts';
import type { Launch } from '../subject/install.ts';
import { connectionsAmong, socketsOf } from '../system/sockets.ts';
import type { Logging } from './adapter-process.ts';
import type { RunContext } from './context.ts';
import { Halt } from './halt.ts';
import type { ProcessName } from './process-table.ts';

/** How often a process is looked at, while it still has connections. */
const LOOKING_INTERVAL = 50;

/** How to start the adapter. */
export interface Starter {
  subject: Subject;
  launch: Launch;
  variables: Record<string, string>;
  logging: Logging;
}

export class Processes {
  private readonly context: RunContext;
  private readonly starter: Starter;
  /** The processes that have shaken hands and not been killed, each with the sockets that it had by then. */
  private readonly alive = new Map<ProcessName, { pid: number; sockets: Set<string> | undefined }>();

  constructor(context: RunContext, starter: Starter) {
    this.context = context;
    this.starter = starter;
  }

  has(name: ProcessName): boolean {
    return this.alive.has(name);
  }

  /** Starts a process and shakes hands with it. `beforeHello` is where a debugger can be attached. */
  async start(
    name: ProcessName,
    beforeHello?: (pid: number) => Promise<void> | undefined,
  ): Promise<{ pid: number; hello: Result<'hello'>; style?: Style }> {
    const { session, program } = this.context;
    const { subject, launch, variables, logging } = this.starter;
    const pid = await session.start(launch, variables, logging, name);
    await beforeHello?.(pid);
    const style = subject.styles && chooseStyle(subject.styles, program.scenario);
    const call = session.issue<'hello'>({ command: 'hello', protocol: subject.protocol, style }, null, name);
    const hello = (await this.context.awaitAnswer(call, DEFAULT_BOUND)).result;
    const offered = offeredBy(subject, hello?.capabilities).join();
    if (hello?.protocol !== subject.protocol || offered !== subject.capabilities.join()) throw new Halt();
    this.alive.set(name, { pid, sockets: socketsOf(pid) });
    session.setResponsive(name, true);
    return { pid, hello, style };
  }

  async change(action: ProcessAction, name: string): Promise<void> {
    const { session, recorder } = this.context;
    if (action === 'process.kill') {
      this.alive.delete(name);
      return session.kill(name);
    }
    const isFrozen = action === 'process.freeze';
    session.setResponsive(name, !isFrozen);
    session.processes.get(name)?.child.signal(isFrozen ? 'SIGSTOP' : 'SIGCONT');
    recorder.history({ source: 'harness', kind: 'process', name, change: isFrozen ? 'frozen' : 'thawed' });
  }

  /**
   * Call this once every handle has closed. It records how many connections to brokers each process keeps for good, or that
   * the process can't be looked at.
   */
  async recordConnections(): Promise<void> {
    const { session, recorder, cluster, signal } = this.context;
    const addresses = [...session.handles.values()].flatMap(({ open: { command } }) =>
      command.command === 'client.open' ? command.connection.bootstrap : [],
    );
    // A client finds the brokers that its own list leaves out.
    const ports = new Set(
      [...addresses, ...cluster.connection.bootstrap].map((address) =>
        Number(address.slice(address.lastIndexOf(':') + 1)),
      ),
    );
    const since = recorder.now();
    for (const [process, { pid, sockets: first }] of this.alive) {
      if (!first) {
        recorder.history({ source: 'harness', kind: 'unmeasured', process });
        continue;
      }
      const held = (): string[] => [...(socketsOf(pid) ?? [])].filter((inode) => !first.has(inode));
      const hasTime = (): boolean => recorder.now() - since < CLOSING_TIME;
      let open = connectionsAmong(pid, held(), ports);
      while (open.length > 0 && hasTime()) {
        await delay(LOOKING_INTERVAL, undefined, { signal });
        const sockets = held();
        // The slow look is taken again only when it can end the wait.
        if (!hasTime() || !open.some((inode) => sockets.includes(inode))) open = connectionsAmong(pid, sockets, ports);
      }
      recorder.history({ source: 'harness', kind: 'connections', process, since, connections: open.length });
    }
  }

  /** Tells each process to finish, the first one last, and waits for its exit. */
  async finish(): Promise<void> {
    const { session } = this.context;
    for (const name of [...this.alive.keys()].reverse()) {
      const call = session.issue<'finish'>({ command: 'finish' }, null, name);
      if ((await this.context.awaitAnswer(call, DEFAULT_BOUND)).error) throw new Halt();
      await this.context.until(() => session.exited.has(name), DEFAULT_BOUND);
    }
  }
}
