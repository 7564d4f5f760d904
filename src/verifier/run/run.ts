import type { Capability } from '../../formats/capabilities.ts';
import { faultFamiliesOf } from '../../formats/faults/usage.ts';
import type { Entry, HistoryEntry, KeptDelivery } from '../../formats/history.ts';
import { append } from '../../formats/lists.ts';
import type { CommandName } from '../../formats/protocol/index.ts';
import type { ClientRequest } from '../../formats/requests.ts';
import type { Action, ControlName, Step } from '../../formats/scenario.ts';
import type { AnyFact } from '../../formats/state.ts';
import type { Subject } from '../../formats/subject.ts';
import type { Citation } from '../../formats/verdict.ts';
import { compile, type Program, type ProgramInputs } from '../../program/compile.ts';
import type { Skip } from '../../program/skips.ts';
import { isAlike } from '../content.ts';
import { Log, type PartitionLog } from './log.ts';
import { Pool } from './pool.ts';
import { Retries } from './retries.ts';
import type { Send, Transaction } from './send.ts';
import type { AnyState, Call, Control, Handle, RecordedEvent, SeenRequest, State } from './types.ts';

export type RunInputs = ProgramInputs & { subject: Subject };

/** What the verifier keeps of a run: the three sources, indexed but not yet joined. */
export class Run {
  readonly subject: Subject;
  readonly hasFaults: boolean;
  finish?: Call;

  readonly calls = new Map<string, Call>();
  readonly handles = new Map<string, Handle>();
  readonly sends = new Map<string, Send>();
  readonly transactions: Transaction[] = [];
  /** Each step that the harness skipped, with the cause that the history gives for that, if it gives one. */
  readonly skips: { entry: Entry<'skipped'>; skip?: Skip }[] = [];
  /** Events that belong to no handle or send. */
  readonly adapterEvents: RecordedEvent<'released' | 'crashed' | 'refused'>[] = [];
  /** Events that belong to nothing that was issued. */
  readonly unmatchedEvents: Citation[] = [];
  /** Lines that are missing, repeated or out of place. */
  readonly damage: Citation[] = [];
  /** The harness's and the environment's entries, but for commands. */
  readonly entries: HistoryEntry[] = [];
  /** When each line of the history was written. */
  readonly times: number[] = [];
  /** When the adapter last said anything, other than answers to pings. */
  lastEventAt = 0;
  /** The lines of the pulses that cover no command and no event. */
  readonly quietPulses = new Set<number>();
  readonly pool = new Pool();
  readonly log = new Log(this.pool);
  readonly states = new Map<string, AnyState[]>();
  readonly counts = { history: 0, observations: 0, states: 0, requests: 0 };
  /** By the name of the handle that sent them, in the order of their first requests. */
  readonly requests = new Map<string, SeenRequest[]>();
  // These keep a long run's rules from searching the whole history again and again.
  private readonly entriesByKind = new Map<string, HistoryEntry[]>();
  private readonly controlsByAction = new Map<string, Control[]>();
  private readonly retries = new Retries();
  private readonly inputs: ProgramInputs;
  private compiled?: Program;
  private knownPrefix = '';
  private hasVagueRequests = false;

  constructor(inputs: RunInputs) {
    this.inputs = inputs;
    this.subject = inputs.subject;
    this.hasFaults = faultFamiliesOf(inputs.scenario).size > 0;
  }

  /** The history's first line gives the run's prefix, and so the program can be compiled only after that. */
  start(prefix: string): void {
    this.knownPrefix = prefix;
    this.compiled = undefined;
  }

  get program(): Program {
    this.compiled ??= compile(this.inputs, this.knownPrefix);
    return this.compiled;
  }

  get prefix(): string {
    return this.knownPrefix;
  }

  /** Every step of the program, in written order. */
  get steps(): Step[] {
    return Array.from(this.program.steps.values(), ({ step }) => step);
  }

  stepOf(id: string | null): Step | undefined {
    return this.program.steps.get(id ?? '')?.step;
  }

  operations(names: string[]): string[] {
    return this.program.operations(names);
  }

  can(capability: Capability): boolean {
    return this.program.can(capability);
  }

  /** Whether any handle was open, or opening, at this line of the history. */
  hadOpenHandle(seq: number): boolean {
    return [...this.handles.values()].some((handle) => handle.open.seq < seq && handle.closedAt > seq);
  }

  noteEntry(entry: HistoryEntry): void {
    this.entries.push(entry);
    append(this.entriesByKind, entry.kind, entry);
    const step = entry.kind === 'control' ? this.stepOf(entry.step) : undefined;
    if (step) append(this.controlsByAction, step.action, { ...entry, args: step.args } as Control);
  }

  /** Whether the run has a stream of the client's requests. */
  get isWatched(): boolean {
    return this.entriesOf('ended')[0]?.requests !== undefined;
  }

  /** Whether that stream tells each request apart. Only then does it show that some request was not made. */
  get hasEveryRequest(): boolean {
    return this.isWatched && !this.hasVagueRequests;
  }

  noteRequest(request: ClientRequest): void {
    this.hasVagueRequests ||= request.summarized === true || request.unparsed !== undefined;
    append(this.requests, request.client, { ...request, location: `client-request:${this.counts.requests++}` });
  }

  /** A handle's requests to these APIs, or to any if none is named. */
  requestsOf({ name }: Pick<Handle, 'name'>, ...apis: string[]): SeenRequest[] {
    return (this.requests.get(name) ?? []).filter(({ api }) => apis.length === 0 || apis.includes(api));
  }

  noteCall(call: Call): void {
    this.calls.set(call.command.id, call);
    if (this.stepOf(call.step)?.expect.may_fail_first) this.retries.note(call);
  }

  entriesOf<K extends HistoryEntry['kind']>(kind: K): readonly Entry<K>[] {
    return (this.entriesByKind.get(kind) ?? []) as Entry<K>[];
  }

  callsOf<N extends CommandName>(...names: N[]): Call<N>[] {
    return [...this.calls.values()].filter((call) => isCall(call, ...names)) as never;
  }

  handlesOf<N extends CommandName>(opener: N): Handle<N>[] {
    return [...this.handles.values()].filter(({ open }) => open.command.command === opener) as never;
  }

  /** The controls of one kind that ran, with the run's prefix in their names. */
  controlsOf<A extends ControlName>(action: A): readonly Control<A>[] {
    return (this.controlsByAction.get(action) ?? []) as Control<A>[];
  }

  /** What the scenario expects of a call. A call that the harness made unasked is expected to succeed. */
  expectationOf<N extends CommandName & Action>(call: Pick<Call<N>, 'step' | 'command'>): Step<N>['expect'];
  expectationOf(call: Call): Step<'close'>['expect'];
  expectationOf(call: Pick<Call, 'step' | 'command'>): Step['expect'] {
    const step = this.stepOf(call.step);
    const isCommitOfReceive = step?.action === 'receive' && call.command.command === 'consumer.commit';
    if (!step || (step.action !== call.command.command && !isCommitOfReceive)) return {};
    if (!step.expect.may_fail_first) return step.expect;
    // Every attempt except the last may fail with the errors that `may_fail_first` lists.
    const { may_fail_first, ...expected } = step.expect;
    const isLast = this.retries.attemptsAt(call).at(-1)?.command.id === call.command.id;
    return isLast ? expected : { ...expected, may_fail: may_fail_first };
  }

  /** When a call was issued or, if it repeats an earlier one that failed, when the first attempt was. */
  firstTriedAt(call: Pick<Call, 'command' | 'at'>): number {
    return this.retries.attemptsAt(call)[0]?.at ?? call.at;
  }

  /** What the wire witness read about a call or a control. */
  statesOf<K extends AnyFact['kind']>(
    about: Call | Entry<'control'>,
    kind: K,
    phase: State['phase'] = 'after',
  ): State<K>[] {
    const states = this.states.get('command' in about ? about.command.id : `step:${about.step}`) ?? [];
    return states.filter((state): state is State<K> => state.fact.kind === kind && state.phase === phase);
  }

  /** The log that a delivery came from. A client may still hold records that have since been deleted or lost. */
  logOfDelivery(record: KeptDelivery, seq: number): PartitionLog {
    const current = this.log.asOf(record, seq);
    for (let { generation } = current; current.generation > 0 && generation >= 0; generation--) {
      const log = this.log.of(record, generation);
      const stored = log.at(BigInt(record.offset));
      if (stored && isAlike(stored, record)) return log;
    }
    return current;
  }

  /** Whether the run went through all its steps, and the harness waited for all that it had issued. */
  get finished(): boolean {
    return this.finish !== undefined;
  }
}

export function isCall<N extends CommandName>(call: Call, ...names: N[]): call is Call & Call<N> {
  return (names as string[]).includes(call.command.command);
}

export function succeeded<N extends CommandName>(
  call: Call<N>,
): call is Call<N> & { answer: Extract<Call<N>['answer'], { error?: undefined }> } {
  return call.answer !== undefined && call.answer.error === undefined;
}
