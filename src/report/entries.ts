import { showBytes } from '../formats/bytes.ts';
import { describeChange } from '../formats/faults/cluster.ts';
import type { Entry, HistoryEntry, KeptCommand, KeptEvent } from '../formats/history.ts';
import type { Observation } from '../formats/observation.ts';
import { showFailure } from '../formats/protocol/failure.ts';
import { offsetKey, partitionKey } from '../formats/values.ts';

const LISTED = 3;

/** Summarizes a history entry in a few words. */
export function describeEntry(entry: HistoryEntry): string {
  switch (entry.kind) {
    case 'command':
      return describeCommand(entry.command);
    case 'event':
      return describeEvent(entry.event);
    case 'relay':
      return describeRelay(entry);
    case 'control':
      return `step ${entry.step} ${entry.met ? 'is done' : 'waited in vain'}`;
    case 'skipped':
      return `step ${entry.step} is skipped`;
    case 'overdue':
      return `${list(entry.operations) || entry.id} is overdue`;
    case 'operation':
      return `${entry.operation.id}: ${entry.operation.detail ?? entry.operation.outcome}`;
    case 'written':
      return `the environment wrote ${list(entry.records.map(offsetKey))}`;
    case 'outage':
      return `fault ${entry.fault}: ${entry.phase.replace('_', ' ')}, broker ${entry.node ?? 'none'}`;
    case 'change':
      return describeChange(entry.fact);
    case 'truncated':
      return `${partitionKey(entry)} lost its records from offset ${entry.offset} on`;
    case 'bootstrap':
      return `the bootstrap list is ${list(entry.entries.map(({ address, found }) => (found ? `${address} (${found})` : address)))}`;
    case 'policy':
      return `fault ${entry.fault}: ${entry.policy}, ${entry.phase}`;
    case 'breach':
    case 'trouble':
      return `${entry.kind}: ${entry.message}`;
    case 'exit':
      return `the adapter ${entry.killed ? 'was killed' : `ended with ${entry.signal ?? `status ${entry.code}`}`}`;
    case 'process':
      return `the process ${entry.name} ${entry.exit?.killed ? 'was killed' : entry.change === 'ended' ? 'ended' : `was ${entry.change}`}`;
    case 'connections':
      return `${entry.connections} connections to brokers are left`;
    default:
      return entry.kind;
  }
}

export function describeObservation(observation: Observation): string {
  if (observation.kind === 'range')
    return `${partitionKey(observation)} runs from ${observation.low} to ${observation.high}`;
  if (observation.kind === 'marker') return `${offsetKey(observation)} ${observation.outcome} marker`;
  const { value, visibility } = observation;
  return `${offsetKey(observation)} ${showBytes(value)}${visibility === 'committed' ? '' : `, ${visibility}`}`;
}

function describeCommand(command: KeptCommand): string {
  const call = 'handle' in command ? `${command.command} ${command.handle}` : command.command;
  const records = command.command === 'producer.send' ? `: ${list(command.records.map((each) => each.operation))}` : '';
  return `${command.id} ${call}${records}`;
}

function describeEvent(event: KeptEvent): string {
  const error = 'error' in event && event.error ? `: ${showFailure(event.error)}` : '';
  switch (event.event) {
    case 'terminal':
      return `${event.operation} ${event.terminal}${event.offset == null ? '' : ` at [${event.partition ?? '?'}]@${event.offset}`}${error}`;
    case 'accepted':
    case 'rejected':
      return `${event.operation} ${event.event}${error}`;
    case 'completed':
    case 'failed':
      return `${event.id} ${event.event}${error}`;
    case 'refused':
      return `${event.id} refused: ${event.reason}`;
    case 'records':
      return `${event.handle} delivered ${list(event.records.map(offsetKey))}`;
    case 'assigned':
    case 'revoked':
    case 'lost':
      return `${event.handle} ${event.event} ${list(event.partitions.map(partitionKey)) || 'nothing'}`;
    case 'released':
      return `${event.barrier} released`;
    case 'crashed':
      return `crashed: ${event.message}`;
    default:
      return `${event.handle} ${event.event}${error}`;
  }
}

function describeRelay({ relay, event }: Entry<'relay'>): string {
  if (event.event === 'request')
    return `${event.api ?? 'a request'} v${event.version}${event.fault ? `, hit by ${event.fault}` : ''}`;
  if (event.event === 'reply') return `a reply of ${event.size} bytes`;
  if (event.event === 'cut') return `cut ${event.connections} connections of ${event.route}`;
  return 'fault' in event ? `fault ${event.fault}: ${event.event}` : `${relay} ${event.event}`;
}

/** The first few items, and a count of the rest. */
export function list(items: string[]): string {
  return items.slice(0, LISTED).join(', ') + (items.length > LISTED ? ` and ${items.length - LISTED} more` : '');
}
