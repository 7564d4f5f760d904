import { cpus } from 'node:os';
import { availableMemory } from './scheduler.ts';

/** A run that has just begun takes this many milliseconds to show in the CPU's load. */
const INTERVAL = 120;
/** Another run begins only while this many cores are idle, and this much memory is free. */
const IDLE_CORES = 0.1;
const FREE_MEMORY = 768 * 1024 * 1024;
/** A timer that is this many milliseconds late shows that Testlab itself is short of CPU time, whatever the machine has. */
const TOLERATED_LAG = 100;

/** A run's turn, which ends when this is called. */
export type Turn = () => void;

/** Lets runs begin while the machine has CPU time to spare. Runs mostly wait, so that is far more than it has cores. */
export class Pacer {
  private readonly least: number;
  private readonly most: number;
  private readonly waiting: (() => void)[] = [];
  private readonly timer = setInterval(() => this.tick(), INTERVAL);
  private limit: number;
  private running = 0;
  private idleCores = 0;
  private previous = { at: performance.now(), idle: idleTime() };

  /** `least` runs go side by side whatever the load. */
  constructor(least: number, most: number) {
    this.least = Math.min(least, most);
    this.most = most;
    this.limit = most;
  }

  /** Waits for a turn. An urgent one goes before those that are waiting. */
  async take(isUrgent = false): Promise<Turn> {
    await new Promise<void>((begin) => {
      this.waiting[isUrgent ? 'unshift' : 'push'](begin);
      this.fill();
    });
    return () => {
      this.running--;
      this.fill();
    };
  }

  /** A run that the machine stalled lowers the limit at once, and each that it didn't raises it a little. */
  note(hasStalled: boolean): void {
    this.limit = hasStalled ? Math.max(this.least, this.running * 0.75) : Math.min(this.most, this.limit + 0.25);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private fill(): void {
    while (this.running < this.least && this.waiting.length > 0) this.admit();
  }

  private tick(): void {
    const now = { at: performance.now(), idle: idleTime() };
    const elapsed = now.at - this.previous.at;
    this.idleCores = (this.idleCores + (now.idle - this.previous.idle) / elapsed) / 2;
    this.previous = now;
    const hasRoom = this.idleCores >= IDLE_CORES && elapsed - INTERVAL < TOLERATED_LAG && this.running < this.limit;
    if (this.waiting.length > 0 && hasRoom && availableMemory() >= FREE_MEMORY) {
      this.admit();
      // Starting an adapter takes a core for a moment.
      this.idleCores = Math.max(0, this.idleCores - 1);
    }
  }

  private admit(): void {
    this.running++;
    this.waiting.shift()?.();
  }
}

function idleTime(): number {
  return cpus().reduce((sum, { times }) => sum + times.idle, 0);
}
