import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import type { Recorder } from '../evidence/recorder.ts';
import { within } from '../system/deadline.ts';
import { cpuTimeOf } from '../system/process-tree.ts';
import type { AdapterSession } from './adapter-session.ts';

const INTERVAL = 1000;
/** Above the verifier's limit for a stall, so that "no answer" and "too slow" mean the same to it. */
const PROBE_TIMEOUT = 3000;
const RESOLUTION = 20;

/** Rejects unless the environment answers. */
type Probe = (signal: AbortSignal) => Promise<unknown>;

/** Measures whether adapter, broker and harness are responsive, so that a slow machine is never taken for a hung client. */
export class HealthMonitor {
  private readonly lag = monitorEventLoopDelay({ resolution: RESOLUTION });
  private readonly stopping = new AbortController();
  private readonly recorder: Recorder;
  private readonly session: AdapterSession;
  private readonly probe: Probe;
  private readonly monitoring: Promise<void>;
  private since: number;
  private cpuTime: number | undefined;
  private count = 0;

  constructor(recorder: Recorder, session: AdapterSession, probe: Probe, interruption: AbortSignal) {
    this.recorder = recorder;
    this.session = session;
    this.probe = probe;
    this.since = recorder.now();
    this.takeCpuTime();
    this.lag.enable();
    this.monitoring = this.monitor(interruption).finally(() => this.lag.disable());
  }

  /** Records a last pulse, which covers the time up to now, and stops. */
  stop(): Promise<void> {
    this.stopping.abort();
    return this.monitoring;
  }

  /** Gives the CPU time that the adapter has used since the last call. */
  private takeCpuTime(): number | undefined {
    const before = this.cpuTime;
    this.cpuTime = this.session.adapter && cpuTimeOf(this.session.adapter.child.pid);
    return before === undefined || this.cpuTime === undefined ? undefined : Math.max(0, this.cpuTime - before);
  }

  private async monitor(interruption: AbortSignal): Promise<void> {
    for (let isLast = false; !isLast; ) {
      isLast = await delay(INTERVAL, false, { signal: this.stopping.signal }).catch(() => true);
      if (interruption.aborted || this.session.hasExited) return;
      const [ping, probe] = await within(interruption, PROBE_TIMEOUT, (timeout) =>
        Promise.all([time(this.session.ping(`ping${++this.count}`), timeout), time(this.probe(timeout), timeout)]),
      );
      const lag = Math.max(0, Math.round(this.lag.max / 1e6) - RESOLUTION);
      this.lag.reset();
      const cpu = this.takeCpuTime();
      this.recorder.history({ source: 'harness', kind: 'pulse', since: this.since, ping, probe, lag, cpu });
      this.since = this.recorder.now();
      this.session.adapter?.child.noteDescendants();
    }
  }
}

function time(work: Promise<unknown>, timeout: AbortSignal): Promise<number | null> {
  const began = performance.now();
  return new Promise((resolve) => {
    timeout.addEventListener('abort', () => resolve(null));
    work.then(
      () => resolve(Math.round(performance.now() - began)),
      () => resolve(null),
    );
  });
}
