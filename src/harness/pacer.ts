import { availableParallelism, cpus } from 'node:os';
import { availableMemory } from './capacity.ts';

/** A run that has just begun takes this many milliseconds to show in the CPU's load. */
const INTERVAL = 120;
/** Another run begins only while this many cores are idle, and this much memory is free. */
const IDLE_CORES = 0.1;
const FREE_MEMORY = 768 * 1024 * 1024;
/** A timer that is this many milliseconds late shows that Testlab itself is short of CPU time, whatever the machine has. */
const TOLERATED_LAG = 100;

/** Few runs take this many milliseconds unless they wait for something, so one that has no longer counts as work. */
const TIME_AT_WORK = 6000;

/** The rank of a run that goes before all that are waiting. */
export const URGENT = -1;

/** A run that is under way, and when it began. */
interface Run {
  since: number;
}

/** A run's turn, which ends when this is called. */
export type Turn = () => void;

/** Lets runs begin while the machine has CPU time to spare. Runs mostly wait, so that is far more than it has cores. */
export class Pacer {
  private readonly least: number;
  private readonly most: number;
  private readonly waiting: { rank: number; begin(run: Run): void }[] = [];
  private readonly timer = setInterval(() => this.tick(), INTERVAL);
  /** In a container, the machine's idle time includes that of cores which Testlab may not use. */
  private readonly foreignCores = cpus().length - availableParallelism();
  private limit: number;
  private readonly running = new Set<Run>();
  private idleCores = 0;
  private previous = { at: performance.now(), idle: idleTime() };

  /** `least` runs go side by side whatever the load. */
  constructor(least: number, most: number) {
    this.least = Math.min(least, most);
    this.most = most;
    this.limit = most;
  }

  /** Waits for a turn. The lowest rank goes first, and of equal ones the one that asked first. */
  async take(rank = 0): Promise<Turn> {
    const run = await new Promise<Run>((begin) => {
      this.waiting.splice(this.waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, { rank, begin });
      this.fill();
    });
    return () => {
      this.running.delete(run);
      this.fill();
    };
  }

  /** A run that the machine stalled lowers the limit at once, and each that it didn't raises it a little. */
  note(hasStalled: boolean): void {
    this.limit = hasStalled ? Math.max(this.least, this.running.size * 0.75) : Math.min(this.most, this.limit + 0.25);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private fill(): void {
    while (this.running.size < this.least && this.waiting.length > 0) this.admit();
  }

  private tick(): void {
    const now = { at: performance.now(), idle: idleTime() };
    const elapsed = now.at - this.previous.at;
    this.idleCores = (this.idleCores + (now.idle - this.previous.idle) / elapsed - this.foreignCores) / 2;
    this.previous = now;
    const atWork = [...this.running].filter(({ since }) => now.at - since < TIME_AT_WORK).length;
    // On a machine that others keep busy, runs that only wait must not keep Testlab from its share.
    const hasCpu = this.idleCores >= IDLE_CORES || atWork < this.least;
    const hasRoom = hasCpu && elapsed - INTERVAL < TOLERATED_LAG && this.running.size < this.limit;
    if (this.waiting.length > 0 && hasRoom && availableMemory() >= FREE_MEMORY) {
      this.admit();
      // Starting an adapter takes a core for a moment.
      this.idleCores = Math.max(0, this.idleCores - 1);
    }
  }

  private admit(): void {
    const run = { since: performance.now() };
    this.running.add(run);
    this.waiting.shift()?.begin(run);
  }
}

function idleTime(): number {
  return cpus().reduce((sum, { times }) => sum + times.idle, 0);
}
