// What every workload is made of. Steps are in their written form, as in a scenario file.
import type { Capability } from '../../formats/capabilities.ts';
import type { WorkloadName } from '../../formats/exploration.ts';
import type { Action } from '../../formats/scenario.ts';

export interface Written {
  action: Action;
  args: Record<string, unknown>;
  expect?: Record<string, unknown>;
}

export type Can = (capability: Capability) => boolean;

/** Something that the application or its surroundings do while a fault holds. */
export interface Meanwhile {
  says: string;
  /** What must be there before the phase begins. */
  before?: Written[];
  /** These wait for nothing that a fault could block, unless `blocks` says so. */
  steps: Written[];
  blocks?: true;
  /** Whether the steps wait for the phase's call to end. Some clients never give a call up, so that may be after the fault. */
  followsCall?: true;
  /** Whether it is worth a case with no fault at all. */
  standsAlone?: true;
}

/** A stretch of a workload in which the client makes some requests. */
export interface Phase {
  name: string;
  /** When that is, in a title. */
  says: string;
  before?: Written[];
  /** The call that makes the client send them. If it is allowed to fail at first, it is repeated until it works. */
  call?: Written;
  /** The steps that see the phase to its end, where no fault is in the way. */
  after?: Written[];
  /** Whether later phases can do without it. */
  isOptional?: true;
  meanwhile?: Record<string, Meanwhile>;
}

/** What a workload's steps depend on. */
export interface Circumstances {
  /** Further fields for the step that opens its handle. */
  setting: object;
  /** Whether a fault will last long enough to be worth lowering the client's own limits. */
  isImpatient: boolean;
}

/** Where a workload was cut short. */
export interface Interruption {
  phase: string;
  meanwhile?: string;
  /** Whether a correct client's handle may be of no further use. */
  mayBeBroken: boolean;
  /** Whether there was a fault. */
  hadFault: boolean;
}

export interface Script {
  phases: Phase[];
  /** The steps after the fault has ended. They demand progress of the handle, or of a new one where it may have given up. */
  recover(interruption: Interruption): Written[];
}

export interface Workload {
  name: WorkloadName;
  /** Further words for its cases' IDs, where a name has many workloads. */
  shape?: string[];
  /** How many shapes of its kind are each worth as much as a new fault. Its kind is the first two words of `shape`. */
  variety?: number;
  /** Workloads of one family run through much the same code of a client. */
  family: string;
  /** What a correct client does, as the start of a title. */
  says: string;
  topics: Record<string, object>;
  groups?: Record<string, object>;
  /** Settings at their edges, by name. */
  settings?: Record<string, object>;
  script(circumstances: Circumstances): Script;
  /** Smaller shapes, for shrinking. */
  simpler?(): Workload[];
}

/** Past this, a client has had its time to recover: a request timeout, the longest back-off, and a rebalance. */
export const RECOVERY = '60s';
/** A call that meets a fault has this long, from before the longest fault until its recovery is over. */
export const UNDER_FAULT = '90s';
/** The client that no fault is aimed at. */
export const UNDISTURBED = 'undisturbed';

export function step(action: Action, args: Written['args'] = {}, expect?: Written['expect']): Written {
  return { action, args, expect };
}

/** A call that is repeated until it works. */
export function retried(action: Action, args: Written['args'], expect: Written['expect'] = {}): Written {
  return step(action, { ...args, within: UNDER_FAULT }, { ...expect, may_fail_first: 'any' });
}

/** A call that may fail, and that is waited for. */
export function attempt(action: Action, args: Written['args']): Written {
  return step(action, { ...args, within: UNDER_FAULT }, { may_fail: 'any' });
}

/** A call that may fail, and that is waited for only once the fault has ended. It must have a name. */
export function begun(action: Action, args: Written['args']): Written {
  return attempt(action, { ...args, wait: false });
}

export function closing(on: string): Meanwhile {
  return { says: 'it is closed', steps: [begun('close', { on, as: 'closing' })] };
}

export const TOPIC_GROWS: Meanwhile = {
  says: 'its topic gains a partition',
  steps: [step('broker.add_partitions', { topic: 't', partitions: 3 })],
  standsAlone: true,
};

/** Leaves out the options that the client doesn't take. */
export function optionsOf(can: Can, options: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => can(`option.${name}` as Capability)));
}

/** Leaves out the entries that are false. */
export function present<T>(entries: Record<string, T | false>): Record<string, T> {
  return Object.fromEntries(Object.entries(entries).filter((entry): entry is [string, T] => entry[1] !== false));
}
