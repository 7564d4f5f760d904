// How a line of the history appears on a run's page: in which lane of the timeline, when, and in what words.

import type { Entry, HistoryEntry } from '../formats/history.ts';
import { changeIn } from '../verifier/faults/network.ts';
import type { Run } from '../verifier/run/run.ts';
import { describeEntry } from './entries.ts';
import { errorOf, type Narrator } from './narrator.ts';
import type { Lane, Line } from './page/data.ts';

const STOPS = { clean: 'stopped', kill: 'killed', pause: 'paused' };

/** `sentence` is what the narrator says of the line. A routine line gets fewer words, so that they fit its mark. */
export function describeHistoryLine(
  run: Run,
  entry: HistoryEntry,
  narrator: Narrator,
  sentence: string,
): Omit<Line, 'location' | 'text'> {
  const since = beginningOf(entry);
  return {
    at: since ?? entry.at,
    ...(since !== undefined && { until: entry.at }),
    lane: laneOf(entry),
    summary: isBad(entry) && entry.kind !== 'control' ? sentence : summarize(run, entry, narrator),
    isBad: isBad(entry) || undefined,
    isHit: (entry.kind === 'relay' && entry.event.event === 'hit') || undefined,
  };
}

export function laneOf(entry: HistoryEntry): Lane | undefined {
  if (changeIn(entry)?.[1] === 'begins') return 'faults';
  switch (entry.kind) {
    case 'command':
    case 'control':
    case 'overdue':
      return 'commands';
    case 'event':
      // A command's bar ends at its answer.
      return entry.event.event === 'completed' && !isBad(entry) ? undefined : 'client';
    case 'breach':
    case 'exit':
      return isBad(entry) ? 'client' : undefined;
    case 'process':
      return 'faults';
    case 'outage':
      return entry.phase === 'still_down' ? undefined : 'cluster';
    case 'operation':
      return isElection(entry) ? 'cluster' : undefined;
    case 'change':
    case 'truncated':
    case 'deleted':
      return 'cluster';
    case 'relay': {
      const { event } = entry;
      if (event.event === 'cut') return 'faults';
      // A request's bar ends at its reply, and shows whether a fault hit it.
      return event.event === 'request' || (event.event === 'hit' && event.request === undefined) ? 'wire' : undefined;
    }
    default:
      return undefined;
  }
}

/** What a fault of the adversary does to a request: its kind, or the error that it answers with. */
export function describeFaultEffect(run: Run, fault: string, narrator: Narrator): string {
  const step = findFaultStep(run, fault);
  if (step?.action !== 'adversary.arm') return fault;
  return step.args.code === undefined ? step.args.fault : `error ${narrator.nameCode(step.args.code)}`;
}

function findFaultStep(run: Run, fault: string): ReturnType<Run['stepOf']> {
  return run.steps.find(({ args }) => 'as' in args && args.as === fault && 'client' in args);
}

/** When something began that is written to the history only as it ends. */
function beginningOf(entry: HistoryEntry): number | undefined {
  if (entry.kind === 'control' || entry.kind === 'overdue') return entry.since;
  return isElection(entry) ? entry.at - entry.operation.duration : undefined;
}

function isElection(entry: HistoryEntry): entry is Entry<'operation'> {
  return entry.kind === 'operation' && ['broker_elect', 'broker_elect_unclean'].includes(entry.operation.name);
}

/** A fault and a wait are named by their steps, which the history has only by number. */
function summarize(run: Run, entry: HistoryEntry, narrator: Narrator): string {
  if (entry.kind === 'control')
    return `${run.stepOf(entry.step)?.action}, step ${entry.step}${entry.met ? '' : ', timed out'}`;
  if (entry.kind === 'outage') return describeOutage(run, entry);
  if (isElection(entry) && entry.operation.outcome === 'ok')
    return entry.operation.name === 'broker_elect' ? 'election' : 'unclean election';
  // The name of a send is often an English word, such as `after`, so it is set apart.
  if (entry.kind === 'event' && 'operation' in entry.event)
    return describeEntry({ ...entry, event: { ...entry.event, operation: `"${entry.event.operation}"` } });
  if (entry.kind !== 'relay') return describeEntry(entry);
  const { event } = entry;
  if (event.event === 'hit' && event.request === undefined) return `first traffic hit by ${event.fault}`;
  if (event.event !== 'begun') return describeEntry(entry);
  const step = findFaultStep(run, event.fault);
  return step?.action === 'adversary.arm'
    ? `${describeFaultEffect(run, event.fault, narrator)} for ${step.args.api.join(', ')}`
    : `${step?.action} ${event.fault}`;
}

function describeOutage(run: Run, { step, phase, node }: Entry<'outage'>): string {
  const args = (run.stepOf(step)?.args ?? {}) as { how?: keyof typeof STOPS; role?: string };
  const { how = 'clean', role = 'owner' } = args;
  const broker = node === null ? 'no broker' : `broker ${node}`;
  return {
    owner: `${broker} is the ${role.replaceAll('_', ' ')}`,
    stopped: `${broker} is ${STOPS[how]}`,
    successor: `${broker} is elected ${role.replaceAll('_', ' ')}`,
    still_down: `${broker} is still down`,
    restored: `${broker} ${how === 'pause' ? 'resumes' : 'starts again'}`,
    ready: `${broker} is in sync again`,
  }[phase];
}

function isBad(entry: HistoryEntry): boolean {
  if (entry.kind === 'event') return entry.event.event === 'crashed' || errorOf(entry) !== undefined;
  if (entry.kind === 'exit') return !entry.killed && entry.code !== 0;
  if (entry.kind === 'control') return !entry.met;
  return ['overdue', 'breach', 'trouble'].includes(entry.kind);
}
