import { Writer } from '../../environment/writer.ts';
import type { Subject } from '../../formats/subject.ts';
import type { TopicOffset } from '../../formats/values.ts';
import { RunContext, type RunContextOptions } from '../context.ts';
import { Faults } from '../faults/index.ts';
import type { Lease } from '../faults/lease.ts';
import { Processes, type Starter } from '../processes.ts';

/** One sequence of steps: the scenario's own, or an actor's. */
export interface StepSequence {
  actor?: string;
  /** The barrier that its next command must wait at. */
  barrier?: { name: string; parties: number };
  /** How to wait for each call that was started with `wait: false`. */
  pending: ((within?: number) => Promise<void>)[];
}

/** A call or a send that a step has named. */
export interface Awaitable {
  hasEnded(): boolean;
  /** Waits for its end, and halts the run if the bound passes first. */
  finish(within?: number): Promise<void>;
}

/** What earlier steps have left for later ones, by the names that the scenario gives. */
class Progress {
  /** Where the environment's own records are. */
  readonly written = new Map<string, TopicOffset>();
  readonly awaitable = new Map<string, Awaitable>();
  /** For each group of actors, what resolves to an actor's name once it has taken its steps. */
  readonly actors = new Map<string, Promise<string>[]>();
  /** Resolves once the harness has opened the default client. */
  defaultClient?: Promise<unknown>;
}

/** A run's context, with what only its steps use. */
export class StepContext extends RunContext {
  /** The subject's own settings for each kind of handle. */
  readonly options: Subject['options'];
  readonly writer: Writer;
  readonly faults: Faults;
  readonly processes: Processes;
  readonly progress = new Progress();

  constructor(setting: RunContextOptions, starter: Starter, lease: Lease) {
    super(setting);
    this.options = starter.subject.options;
    this.processes = new Processes(this, starter);
    this.writer = new Writer(setting.cluster.kafka, setting.program.prefix);
    this.faults = new Faults(this, lease);
  }
}
