// A run as `testlab show` prints it: one row for each line of the evidence that a reader needs, under the step that
// caused it. A soak has millions of lines, so they are chosen as they are read, and the rest are only counted.
import type { HistoryEntry } from '../formats/history.ts';
import { append } from '../formats/lists.ts';
import type { Observation } from '../formats/observation.ts';
import { type ClientRequest, describeRequest } from '../formats/requests.ts';
import { placeSteps, type Step } from '../formats/scenario.ts';
import type { StateObservation } from '../formats/state.ts';
import { describeObservation } from './entries.ts';
import { errorOf, Narrator } from './narrator.ts';
import { Rows } from './rows.ts';
import { describeStep } from './steps.ts';
import { clip, MARKS } from './text.ts';
import { likenessOf, type MarkedViolation, orderViolations } from './violations.ts';

/** A `detail` is shown only if it is cited, or if all lines were asked for. */
type Kind = 'error' | 'fault' | 'routine' | 'detail';
const GUTTER: Record<Kind, string> = { error: '!', fault: '~', routine: ' ', detail: ' ' };
const ARROWS: Partial<Record<HistoryEntry['kind'], string>> = { command: '→', event: '←' };
export const LEGEND = `→ to the client   ← from the client   ~ a fault   ! an error   ${MARKS.failed} cited by a violation`;

const LONGEST_TEXT = 300;
/** A broker answers every member's first JoinGroup with this code, so it is no sign of trouble. */
const MEMBER_ID_REQUIRED = 79;

export class RunLines {
  private readonly showsAll: boolean;
  private readonly narrator: Narrator;
  private readonly steps: Map<string, Step>;
  /** The contracts that cite each location. */
  private readonly citing = new Map<string, string[]>();
  /** The locations that the first violation of each sort cites. They are always shown. */
  private readonly needed = new Set<string>();
  /** The line at which each step began. Null stands for the closing of what the steps left open. */
  private readonly beginnings = new Map<string | null, number>();
  private readonly rows = { history: new Rows(), requests: new Rows(), broker: new Rows() };
  /** The IDs of the calls to `producer.send` that have no answer yet. */
  private readonly sendCalls = new Set<string>();
  private readonly counts = { requests: 0, observations: 0, states: 0 };

  constructor(steps: Step[], violations: MarkedViolation[], codeNames: ReadonlyMap<number, string>, showsAll = false) {
    this.showsAll = showsAll;
    this.steps = new Map(placeSteps(steps).map(({ id, step }) => [id, step]));
    this.narrator = new Narrator(codeNames, [...this.steps.values()]);
    const sorts = new Set<string>();
    for (const violation of orderViolations(violations)) {
      const { contract, known, citations } = violation;
      const sort = `${contract} ${known} ${likenessOf(violation)}`;
      for (const { location } of citations) {
        append(this.citing, location, known === undefined ? contract : `${contract} (known)`);
        if (!sorts.has(sort)) this.needed.add(location);
      }
      sorts.add(sort);
    }
  }

  history(entry: HistoryEntry): void {
    this.noteStep(entry);
    // A send's call is done once its records are accepted. Saying so would look as if they had been stored.
    const isEcho = entry.kind === 'event' && entry.event.event === 'completed' && this.sendCalls.delete(entry.event.id);
    if (entry.kind === 'command' && entry.command.command === 'producer.send') this.sendCalls.add(entry.command.id);
    const text = `${ARROWS[entry.kind] ?? ' '} ${this.narrator.tell(entry)}`;
    this.add('history', `history:${entry.seq}`, isEcho ? 'detail' : kindOf(entry), text, entry.at, entry.seq);
  }

  /** Of the requests that the brokers served, only those that got an error are shown by default. */
  request(request: ClientRequest): void {
    const { client, errors = [], at } = request;
    const location = `client-request:${this.counts.requests++}`;
    const asked = this.showsAll || this.citing.has(location) ? request.asked : undefined;
    const codes = errors.map((code) => this.narrator.nameCode(code)).join(', ');
    const text = `  "${client}" sent ${describeRequest({ ...request, asked, errors: undefined })}${codes && `, answered with the error ${codes}`}`;
    // Requests are read after the history, so only the limit for the whole run applies to them.
    this.rows.requests.beginStep();
    this.add('requests', location, errors.some((code) => code !== MEMBER_ID_REQUIRED) ? 'error' : 'detail', text, at);
  }

  observation(observation: Observation): void {
    const { witness } = observation;
    const text = `${witness === 'wire' ? '' : `${witness} read: `}${describeObservation(observation)}`;
    this.add(
      'broker',
      `broker-observation:${this.counts.observations++}`,
      witness === 'wire' ? 'routine' : 'detail',
      text,
    );
  }

  state({ fact: { kind, ...fields } }: StateObservation): void {
    this.add(
      'broker',
      `broker-state-observation:${this.counts.states++}`,
      'detail',
      `${kind} ${JSON.stringify(fields)}`,
    );
  }

  /** The history and the client's requests in the order of time, with a heading where each step begins. */
  timeline(): string[] {
    const waiting = [...this.beginnings].sort((a, b) => b[1] - a[1]);
    const rows = [...this.rows.history.finish(), ...this.rows.requests.finish()].sort((a, b) => a.at - b.at);
    let isAfterGap = false;
    const headingsUpTo = (line: number): string[] => {
      const due = waiting.splice(waiting.findLastIndex(([, begun]) => begun > line) + 1).reverse();
      // Of the steps that began among rows which are left out, only the last matters to the row that follows.
      return due.slice(isAfterGap ? -1 : 0).map(([id]) => this.describeHeading(id));
    };
    const lines = rows.flatMap(({ text, line, isGap = false }) => {
      if (line === undefined) return [text];
      const headings = headingsUpTo(line);
      isAfterGap = isGap;
      return [...headings, text];
    });
    return [...lines, ...headingsUpTo(Infinity)];
  }

  /** What the witnesses read. */
  broker(): string[] {
    return this.rows.broker.finish().map(({ text }) => text);
  }

  private describeHeading(id: string | null): string {
    if (id === null) return 'After the steps';
    const step = this.steps.get(id);
    const heading = clip(`Step ${id}  ${step ? describeStep(step) : ''}`, 2 * LONGEST_TEXT);
    return heading + this.nameContracts(`scenario:step:${id}`);
  }

  private nameContracts(location: string): string {
    const contracts = this.citing.get(location);
    return contracts ? `   ${MARKS.failed} ${clip([...new Set(contracts)].join(', '), LONGEST_TEXT)}` : '';
  }

  private noteStep(entry: HistoryEntry): void {
    if (!('step' in entry)) return;
    const isClosing = entry.kind === 'command' && ['close', 'finish'].includes(entry.command.command);
    if (entry.step === null && !isClosing) return;
    const earlier = this.beginnings.get(entry.step);
    // A step that is no call is recorded when it ends, with the line at which it began.
    this.beginnings.set(entry.step, Math.min(earlier ?? Infinity, 'begun' in entry ? entry.begun : entry.seq));
    if (earlier === undefined) this.rows.history.beginStep();
  }

  private add(
    stream: keyof RunLines['rows'],
    location: string,
    kind: Kind,
    text: string,
    at?: number,
    line?: number,
  ): void {
    const isCited = this.citing.has(location);
    if (kind === 'detail' && !isCited && !this.showsAll) return;
    const place =
      at === undefined ? location.padEnd(28) : `${(at / 1000).toFixed(3).padStart(8)}  ${location.padEnd(13)}`;
    const words = clip(this.narrator.withoutPrefix(text), this.showsAll ? Infinity : LONGEST_TEXT);
    const gutter = isCited ? MARKS.failed : GUTTER[kind];
    const row = { at: at ?? 0, line, text: `${gutter} ${place} ${words}${this.nameContracts(location)}` };
    this.rows[stream].add(row, isCited ? 'cited' : kind, this.showsAll || this.needed.has(location));
  }
}

function kindOf(entry: HistoryEntry): Kind {
  switch (entry.kind) {
    case 'event':
      return errorOf(entry) || ['crashed', 'refused'].includes(entry.event.event) ? 'error' : 'routine';
    case 'overdue':
    case 'breach':
    case 'trouble':
      return 'error';
    case 'control':
      return entry.met ? 'detail' : 'error';
    case 'exit':
      return entry.killed || entry.code === 0 ? 'routine' : 'error';
    case 'operation':
      return entry.operation.outcome === 'ok' ? 'detail' : 'error';
    case 'connections':
      return entry.connections > 0 ? 'routine' : 'detail';
    case 'relay': {
      const { event } = entry;
      // The adversary records a hit twice, and the line of the request says more.
      if (event.event === 'hit' && event.request !== undefined) return 'detail';
      return event.event === 'cut' || ('fault' in event && event.fault !== undefined) ? 'fault' : 'detail';
    }
    case 'outage':
    case 'change':
    case 'policy':
    case 'truncated':
    case 'bootstrap':
    case 'process':
      return 'fault';
    case 'started':
    case 'ended':
    case 'pulse':
    case 'usage':
    case 'witnessed':
      return 'detail';
    default:
      return 'routine';
  }
}
