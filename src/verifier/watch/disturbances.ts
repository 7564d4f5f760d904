// The times at which a scenario got in a client's way. What a client does then, or fails to do, may have that for its cause.
import type { Entry } from '../../formats/history.ts';
import type { Step } from '../../formats/scenario.ts';
import { holdsOf } from '../consumer/holds.ts';
import { changesOf } from '../faults/changes.ts';
import { changeIn } from '../faults/network.ts';
import type { Run } from '../run/run.ts';
import type { Handle } from '../run/types.ts';

/** The broker's times and the history's come from different clocks, which may differ by about this much. */
export const CLOCK_ERROR = 100;
/** After a fault a client may still be waiting out a request's timeout or a back-off. By default neither is longer. */
export const RECOVERY_TIME = 30_000;

/** Times are milliseconds of the run. */
export interface Disturbance {
  from: number;
  to: number;
  /** Whether it only made the client wait, and lost or changed nothing. */
  onlyDelays: boolean;
  /** Whether requests waited behind it, so that a broker read them all at once when it ended. */
  queuesRequests?: boolean;
  /** Whether it kept requests or their answers back, so that the broker's log doesn't show what the client knew or had asked. */
  holdsTraffic?: boolean;
}

/** A broker stays down for a while before the history can say so, and so an outage begins with its step. */
export function faultsOf(run: Run): Disturbance[] {
  const faults: Disturbance[] = [];
  const active = new Map<string, Disturbance>();
  const begin = (name: string, from: number): void => {
    const named = run.steps.filter(({ args }) => 'as' in args && args.as === name);
    const step = named.find(({ args }) => 'client' in args);
    const fault = {
      from,
      to: Infinity,
      onlyDelays: step !== undefined && onlyDelays(step),
      queuesRequests: named.some(holdsRequests),
      holdsTraffic: named.some(holdsTraffic),
    };
    faults.push(fault);
    active.set(name, fault);
  };
  for (const entry of run.hasFaults ? run.entries : []) {
    const [name = '', change] = changeIn(entry) ?? [];
    if ((change === 'begins' || entry.kind === 'outage' || entry.kind === 'policy') && !active.has(nameIn(entry, name)))
      begin(nameIn(entry, name), entry.kind === 'outage' ? startOfStep(run, entry) : entry.at);
    if (change === 'ends') Object.assign(active.get(name) ?? {}, { to: entry.at });
    if (entry.kind === 'relay' && entry.event.event === 'cut')
      faults.push({ from: entry.at, to: entry.at, onlyDelays: false });
  }
  for (const { step, args, since, at } of changesOf(run)) {
    const end = run.controlsOf('broker.catch_up').find((each) => 'as' in args && each.args.fault === args.as);
    const isLasting = run.stepOf(step)?.action === 'broker.lag';
    faults.push({ from: since, to: isLasting ? (end?.at ?? Infinity) : at, onlyDelays: false });
  }
  return faults;
}

function startOfStep(run: Run, { seq, step, at }: Entry<'outage'>): number {
  return run.entriesOf('control').find((control) => control.step === step && control.seq > seq)?.since ?? at;
}

function nameIn(entry: object, otherwise: string): string {
  return 'fault' in entry ? String(entry.fault) : otherwise;
}

function onlyDelays({ action, args }: Step): boolean {
  if (action === 'adversary.arm') return ['stall', 'throttle', 'reorder', 'narrow_versions'].includes(args.fault);
  return action === 'network.delay';
}

function holdsRequests({ action, args }: Step): boolean {
  if (action === 'adversary.arm') return args.fault === 'hold_request';
  return action === 'network.blackhole' || (action === 'broker.stop' && args.how === 'pause');
}

function holdsTraffic(step: Step): boolean {
  const { action, args } = step;
  if (holdsRequests(step)) return true;
  if (action === 'adversary.arm') return ['stall', 'reorder', 'drop_request', 'drop_reply'].includes(args.fault);
  return action === 'network.delay' || action === 'network.throttle';
}

/** The times at which a member's process was frozen, or its handler ran for longer than the client promises to bear. */
export function absencesOf(run: Run, member: Handle): Disturbance[] {
  const changes = run.entriesOf('process').filter(({ name }) => name === member.process);
  const frozen = changes.flatMap(({ change, at }, index) =>
    change === 'frozen' ? [{ from: at, to: changes[index + 1]?.at ?? Infinity, onlyDelays: false }] : [],
  );
  const { command } = member.open;
  const pollInterval = (command.command === 'consumer.open' && command.max_poll_interval) || DEFAULT_POLL_INTERVAL;
  const held = holdsOf(member)
    .map(({ delivery, release }) => ({ from: delivery.at, to: release?.at ?? Infinity, onlyDelays: true }))
    // Half of the interval is left for the time between the last poll and the handler's start, on a busy machine.
    .filter(({ from, to }) => !run.can('group.background_heartbeats') || to - from > pollInterval / 2);
  return [...frozen, ...held];
}

/** Whether a member may be listed in its group though it is gone. One that is dead, or static and closed, stays until its session ends. */
export function hasAbsentees(run: Run, members: Handle<'consumer.open'>[]): boolean {
  return (
    run.controlsOf('process.kill').length > 0 ||
    members.some(({ open, closedAt }) => open.command.instance_id !== null && closedAt < Infinity)
  );
}

/** The shortest that a client has by default: franz-go's limit on a rebalance. */
const DEFAULT_POLL_INTERVAL = 60_000;

/** KIP-848 and share groups have their session as a setting of the broker. This is its default. */
const BROKER_SESSION = 45_000;

export function sessionOf({ open: { command } }: Handle): number {
  return command.command === 'consumer.open' && command.protocol === 'classic'
    ? command.session_timeout
    : BROKER_SESSION;
}

/** The consumers that are in groups, other than share groups. */
export function membersOf(run: Run): Handle<'consumer.open'>[] {
  return run.handlesOf('consumer.open').filter(({ open }) => open.command.protocol !== 'direct');
}
