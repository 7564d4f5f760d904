import { FAULT_KINDS } from '../formats/faults/adversary.ts';
import type { Entry, HistoryEntry, KeptCommand, KeptEvent } from '../formats/history.ts';
import { errorIn, type Failure, kindOf } from '../formats/protocol/failure.ts';
import type { Step } from '../formats/scenario.ts';
import { offsetKey, partitionKey } from '../formats/values.ts';
import { describeEntry, list } from './entries.ts';

const OUTAGE_PHASES: Record<Entry<'outage'>['phase'], string> = {
  owner: 'has the role',
  stopped: 'is stopped',
  successor: 'has taken the role over',
  still_down: 'is still down',
  restored: 'is brought back',
  ready: 'is ready again',
};

/** The error that the client reported in a line of the history, for a call, a record or one resource of a call. */
export function errorOf(entry: HistoryEntry): Failure | undefined {
  if (entry.kind !== 'event') return undefined;
  const { event } = entry;
  if (event.event === 'completed') return errorIn({ result: event.result ?? undefined });
  return ('error' in event && event.error) || undefined;
}

/**
 * Puts the lines of one history into sentences. It must be given every line, in order, since the history has only an ID
 * where a sentence names the call.
 */
export class Narrator {
  private readonly codeNames: ReadonlyMap<number, string>;
  private readonly adversaryFaults = new Map<string, Step<'adversary.arm'>['args']>();
  /** The calls that have no answer yet, by their IDs. */
  private readonly pending = new Map<string, string>();
  private prefix = '';

  /** With the scenario's steps, it also says what a fault did to each request that it hit. */
  constructor(codeNames: ReadonlyMap<number, string>, steps: Step[] = []) {
    this.codeNames = codeNames;
    for (const step of steps) if (step.action === 'adversary.arm') this.adversaryFaults.set(step.args.as, step.args);
  }

  tell(entry: HistoryEntry): string {
    if (entry.kind === 'started') this.prefix = entry.prefix;
    return this.withoutPrefix(this.describe(entry));
  }

  /** Gives topics and groups the names that the scenario has for them. */
  withoutPrefix(text: string): string {
    return this.prefix === '' ? text : text.replaceAll(this.prefix, '');
  }

  /** Such as `6 (NOT_LEADER_OR_FOLLOWER)`. */
  nameCode(code: number): string {
    return this.codeNames.has(code) ? `${code} (${this.codeNames.get(code)})` : String(code);
  }

  private describe(entry: HistoryEntry): string {
    switch (entry.kind) {
      case 'command':
        return this.describeCommand(entry.command);
      case 'event':
        return this.describeEvent(entry.event, errorOf(entry));
      case 'relay':
        return this.describeRelay(entry);
      case 'overdue': {
        const what = entry.operations.length > 0 ? `send ${quote(entry.operations)}` : this.nameCall(entry.id);
        return `${what} has not settled after ${Math.round(entry.at - entry.since)} ms`;
      }
      case 'control':
        return `step ${entry.step} ${entry.met ? 'is done' : 'gives up'} after ${Math.round(entry.at - entry.since)} ms`;
      case 'outage':
        return `${entry.node === null ? 'no broker' : `broker ${entry.node}`} ${OUTAGE_PHASES[entry.phase]}`;
      case 'policy':
        return `fault "${entry.fault}" is ${entry.phase === 'held' ? 'still in force' : entry.phase}: ${entry.policy}`;
      case 'written':
        return `the environment wrote ${list(entry.records.map((each) => `"${each.operation}" at ${offsetKey(each)}`))}`;
      case 'deleted':
        return `the environment deleted the topic ${quote(entry.topics)}`;
      case 'joined':
        return `the actors ${quote(entry.completed)} have finished`;
      case 'breach':
        return `the adapter ${entry.message}`;
      case 'trouble':
        return `the run ${entry.message}`;
      case 'pulse':
        return `a health check: the adapter's ping ${showDelay(entry.ping)}, the broker's ${showDelay(entry.probe)}, and the machine lagged by ${entry.lag} ms`;
      default:
        return describeEntry(entry);
    }
  }

  private nameCall(id: string): string {
    return this.pending.get(id) ?? `command ${id}`;
  }

  private describeCommand(command: KeptCommand): string {
    const call = 'handle' in command ? `${command.command} "${command.handle}"` : command.command;
    this.pending.set(command.id, call);
    if (command.command !== 'producer.send') return call;
    return `${call} with ${quote(command.records.map(({ operation }) => operation))}`;
  }

  private describeEvent(event: KeptEvent, error: Failure | undefined): string {
    const code = error?.code == null ? '' : `, code ${this.nameCode(error.code)}`;
    const cause = error ? `: ${kindOf(error)}${code}${error.fatal ? ', fatal' : ''}: ${error.message}` : '';
    switch (event.event) {
      case 'completed':
      case 'failed':
      case 'refused': {
        const call = this.nameCall(event.id);
        this.pending.delete(event.id);
        if (event.event === 'refused') return `${call} is refused by the adapter: ${event.reason}`;
        if (event.event === 'failed') return `${call} failed${cause}`;
        return error ? `${call} failed for a resource${cause}` : `${call} is done${showResult(event.result)}`;
      }
      case 'accepted':
      case 'rejected':
        return `send "${event.operation}" is ${event.event}${cause}`;
      case 'terminal': {
        const partition = event.partition == null ? '' : ` of partition ${event.partition}`;
        const place = event.offset == null ? '' : ` at offset ${event.offset}${partition}`;
        return `send "${event.operation}" is ${event.terminal}${place}${cause}`;
      }
      case 'records':
        return `consumer "${event.handle}" delivered ${list(event.records.map(offsetKey))}`;
      case 'assigned':
      case 'revoked':
      case 'lost': {
        const verb = { assigned: 'is assigned', revoked: 'gives up', lost: 'has lost' }[event.event];
        return `consumer "${event.handle}" ${verb} ${list(event.partitions.map(partitionKey)) || 'nothing'}`;
      }
      case 'released':
        return `the actors "${event.barrier}" are released`;
      case 'crashed':
        return `the client threw outside any call: ${event.message}`;
      default:
        return `consumer "${event.handle}" ${error ? `reports an error${cause}` : `says \`${event.event}\``}`;
    }
  }

  private describeRelay(entry: Entry<'relay'>): string {
    const { event } = entry;
    if (event.event === 'begun') return `fault "${event.fault}" begins`;
    if (event.event === 'ended') return `fault "${event.fault}" ends`;
    if (event.event === 'hit') return `fault "${event.fault}" meets the client's traffic`;
    if (event.event === 'cut') return `the proxy cuts ${event.connections} of the client's connections`;
    if (event.event !== 'request' || event.fault === undefined) return describeEntry(entry);
    const { fault, code } = this.adversaryFaults.get(event.fault) ?? {};
    const effect = code === undefined ? fault && FAULT_KINDS[fault] : `answers with the error ${this.nameCode(code)}`;
    return `fault "${event.fault}" hits ${event.api ?? 'a request'} v${event.version}${effect ? `: it ${effect}` : ''}`;
  }
}

function quote(names: string[]): string {
  return list(names.map((name) => `"${name}"`));
}

function showDelay(milliseconds: number | null): string {
  return milliseconds === null ? 'got no answer' : `took ${milliseconds} ms`;
}

/** A call's answer, less the long lists of settings and capabilities that an open and the handshake give. */
function showResult(result: Record<string, unknown> | null | undefined): string {
  const { configuration: _settings, capabilities: _offered, ...rest } = result ?? {};
  const fields = Object.entries(rest).filter(([, value]) => value !== null && JSON.stringify(value) !== '[]');
  return fields.length > 0 ? `: ${JSON.stringify(Object.fromEntries(fields))}` : '';
}
