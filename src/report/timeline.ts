import type { RunOutcome } from '../formats/evidence.ts';
import type { Entry, HistoryEntry } from '../formats/history.ts';
import { append, groupBy } from '../formats/lists.ts';
import type { Observation } from '../formats/observation.ts';
import { type ClientRequest, describeRequest } from '../formats/requests.ts';
import { placeSteps } from '../formats/scenario.ts';
import type { StateObservation } from '../formats/state.ts';
import { findStepsNotTaken } from '../verifier/completeness.ts';
import { changeIn } from '../verifier/faults/network.ts';
import { HistoryIndexer } from '../verifier/run/history-indexer.ts';
import type { PartitionLog } from '../verifier/run/log.ts';
import { matchRecords } from '../verifier/run/match.ts';
import { Run, type RunInputs } from '../verifier/run/run.ts';
import { findDifferences, type ValueReader } from './difference.ts';
import { describeObservation } from './entries.ts';
import { describeFaultEffect, describeHistoryLine, laneOf } from './history-lines.ts';
import { findWriteTimes, type Marker } from './log-times.ts';
import { Narrator } from './narrator.ts';
import type { Line, Timeline } from './page/data.ts';
import { Sample } from './sample.ts';
import { chartsOf } from './series.ts';
import { type ChosenViolation, chooseViolations, splitContracts } from './shown-violations.ts';
import { describeStep } from './steps.ts';
import { clip, plain } from './text.ts';

/**
 * A page keeps this many lines from the start of each stream. Beyond those it keeps the faults and what they hit, the
 * changes of the cluster, the lines around a cited line, and a sample of up to as many again.
 */
const FIRST_LINES = {
  history: 1000,
  'broker-observation': 400,
  'broker-state-observation': 200,
  'client-request': 200,
};
const CONTEXT = 6;
const MOST_LINES = 3400;
const LONGEST = { summary: 300, text: 1500 };
/** A fault can hit every request for a long time, so only this many of each fault's are sure to be kept. */
const MOST_HITS = 10;
const MOST_STEPS = 100;
const LANES_OF_SOURCES = { harness: 'commands', adapter: 'client', environment: 'cluster', relay: 'wire' } as const;

type Stream = keyof typeof FIRST_LINES;

/** Makes a run's page. Give it each line of the history, then of the other streams. */
export class TimelineBuilder {
  private readonly run: Run;
  private readonly indexer: HistoryIndexer;
  private readonly violations: ChosenViolation[];
  /** Every violation, shown or not, by its step. */
  private readonly byStep: Map<string | null, RunOutcome['violations']>;
  private readonly cited: Set<string>;
  private readonly near = new Set<string>();
  private readonly lines = new Map<string, Line>();
  /** The line that began each fault that is in force. */
  private readonly faults = new Map<string, Line>();
  private readonly counts = { history: 0, 'broker-observation': 0, 'broker-state-observation': 0, 'client-request': 0 };
  private readonly samples = new Map<Stream, Sample<Line>>();
  /** The lines of the adversary's requests, by their numbers among its events. */
  private readonly relayed = new Map<number, Line>();
  /** How many requests each fault was aimed at. */
  private readonly aimed = new Map<string, number>();
  private readonly markers = new Map<PartitionLog, Marker[]>();
  private readonly narrator: Narrator;

  constructor(inputs: RunInputs, violations: RunOutcome['violations'], codeNames: ReadonlyMap<number, string>) {
    this.run = new Run(inputs);
    this.indexer = new HistoryIndexer(this.run);
    this.narrator = new Narrator(codeNames);
    this.byStep = groupBy(violations, ({ step }) => step);
    this.violations = chooseViolations(violations);
    this.cited = new Set(this.violations.flatMap(({ citations }) => citations.map(({ location }) => location)));
    for (const location of this.cited) {
      const [stream, number] = location.split(':');
      for (let step = -CONTEXT; step <= CONTEXT; step++) this.near.add(`${stream}:${Number(number) + step}`);
    }
  }

  history(entry: HistoryEntry): void {
    this.indexer.add(entry);
    const sentence = this.narrator.tell(entry);
    const location = `history:${this.counts.history}`;
    if ((entry.kind === 'pulse' || entry.kind === 'usage') && !this.cited.has(location)) {
      this.counts.history++;
      return;
    }
    const [fault, change] = changeIn(entry) ?? [];
    const isVital =
      change !== undefined || ['faults', 'cluster'].includes(laneOf(entry) ?? '') || this.isEarlyHit(entry);
    const line = this.keep('history', entry, isVital, () =>
      describeHistoryLine(this.run, entry, this.narrator, sentence),
    );
    // A line that a violation cites is on the timeline, even if its kind has no mark of its own.
    if (line && this.cited.has(location))
      line.lane ??= LANES_OF_SOURCES[entry.kind === 'relay' ? 'relay' : entry.source];
    if (entry.kind === 'relay') this.followRequest(entry, line);
    if (fault !== undefined && change === 'begins' && line) this.faults.set(fault, line);
    if (fault !== undefined && change === 'ends') {
      Object.assign(this.faults.get(fault) ?? {}, { until: entry.at });
      this.faults.delete(fault);
    }
  }

  observation(observation: Observation): void {
    const number = this.counts['broker-observation'];
    if (observation.witness === 'wire') this.run.log.add(observation, number);
    if (observation.witness === 'wire' && observation.kind === 'marker')
      append(this.markers, this.run.log.of(observation, observation.generation), {
        location: `broker-observation:${number}`,
        position: BigInt(observation.offset),
        producer: observation.producer_id,
        outcome: observation.outcome,
      });
    this.keep('broker-observation', observation, false, () => ({ summary: describeObservation(observation) }));
  }

  state(state: StateObservation): void {
    const { kind, ...fields } = state.fact;
    // The last reads can come seconds after the adapter has ended, and would only stretch the axis.
    const isLate = state.history > (this.run.entriesOf('exit')[0]?.seq ?? Infinity);
    const isCited = this.cited.has(`broker-state-observation:${this.counts['broker-state-observation']}`);
    this.keep('broker-state-observation', state, false, () => ({
      at: this.run.times[state.history - 1],
      lane: state.witness === 'wire' && (isCited || !isLate) ? 'broker' : undefined,
      summary: describeFact(kind, fields),
    }));
  }

  /** Whether the history says that the run has a stream of requests. */
  get hasRequests(): boolean {
    return this.run.isWatched;
  }

  request(request: ClientRequest): void {
    const { errors, ...served } = request;
    // The error goes first, as the label of a mark may be cut short.
    const answer = errors ? `error ${errors.map((code) => this.narrator.nameCode(code)).join(', ')} for ` : '';
    this.keep('client-request', request, false, () => ({
      at: request.at,
      until: request.until,
      lane: 'requests',
      summary: `${answer}${request.client} ${describeRequest(served)}`,
      isNotable: errors && true,
    }));
  }

  finish(readValue: ValueReader): Timeline {
    const { run, lines } = this;
    const { times } = run;
    const duration = times.at(-1) ?? 0;
    for (const { items } of this.samples.values()) for (const line of items) lines.set(line.location, line);
    matchRecords(run);
    for (const { seq, answer } of run.calls.values())
      Object.assign(lines.get(`history:${seq}`) ?? {}, { until: answer?.at ?? duration });
    for (const line of this.faults.values()) line.until = duration;
    for (const log of run.log.all())
      for (const { location, ...time } of findWriteTimes(log, this.markers.get(log) ?? [], times))
        Object.assign(lines.get(location) ?? {}, { lane: 'broker', ...time });
    return {
      duration,
      violations: this.violations.map((violation) => ({
        ...violation,
        ...(violation.known !== undefined && { known: clip(violation.known, LONGEST.text) }),
        citations: violation.citations.map(({ subject, text, location }) => ({
          subject: clip(subject, LONGEST.summary),
          text: clipLines(text),
          location,
        })),
        differences: findDifferences(run, violation, readValue),
      })),
      lines: [...[...lines.values()].sort(byNumber), ...this.describeSteps()],
      lineCounts: { ...this.counts, scenario: run.program.steps.size },
      isSampled: this.samples.size > 0,
      charts: run.program.scenario.soak ? chartsOf(run, duration) : [],
    };
  }

  private keep(
    stream: Stream,
    value: object,
    isVital: boolean,
    describe: () => Omit<Line, 'location' | 'text'>,
  ): Line | undefined {
    const number = this.counts[stream]++;
    const location = `${stream}:${number}`;
    const isWanted = isVital || number < FIRST_LINES[stream] || this.near.has(location);
    const make = (): Line => {
      const { summary, ...rest } = describe();
      return {
        location,
        summary: clip(this.narrator.withoutPrefix(summary), LONGEST.summary),
        text: clip(JSON.stringify(value), LONGEST.text),
        ...rest,
      };
    };
    if (this.cited.has(location) || (isWanted && this.lines.size < MOST_LINES)) {
      this.lines.set(location, make());
      return this.lines.get(location);
    }
    const sample = this.samples.get(stream) ?? new Sample<Line>(FIRST_LINES[stream]);
    this.samples.set(stream, sample);
    return sample.offer(make);
  }

  /** Whether this is one of the first requests that a fault is aimed at. It counts them, so it is called once for a line. */
  private isEarlyHit(entry: HistoryEntry): boolean {
    if (entry.kind !== 'relay' || entry.event.event !== 'request' || entry.event.fault === undefined) return false;
    const count = (this.aimed.get(entry.event.fault) ?? 0) + 1;
    this.aimed.set(entry.event.fault, count);
    return count <= MOST_HITS;
  }

  /** Puts a request's reply, and the fault that hit it, on the line of the request itself. */
  private followRequest({ at, event }: Entry<'relay'>, line: Line | undefined): void {
    if (event.event === 'request' && line) this.relayed.set(event.n, line);
    const request = 'request' in event ? this.relayed.get(event.request ?? -1) : undefined;
    if (request && event.event === 'reply') request.until = at;
    if (request && event.event === 'hit' && !request.isHit) {
      const effect = describeFaultEffect(this.run, event.fault, this.narrator);
      Object.assign(request, { isHit: true, summary: clip(`${request.summary}: ${effect}`, LONGEST.summary) });
    }
  }

  private describeSteps(): Line[] {
    const omissions = new Map<string, Line['omission']>([
      ...findStepsNotTaken(this.run).map((id) => [id, 'the run had ended'] as const),
      ...this.run.entriesOf('skipped').map(({ step }) => [step, 'skipped'] as const),
    ]);
    return placeSteps(this.run.program.scenario.steps)
      .filter(
        ({ id }, index) =>
          index < MOST_STEPS ||
          this.cited.has(`scenario:step:${id}`) ||
          this.violations.some(({ step }) => step === id),
      )
      .map(({ id, step }) => {
        const violations = this.byStep.get(id);
        return {
          location: `scenario:step:${id}`,
          summary: clip(this.narrator.withoutPrefix(describeStep(step)), LONGEST.summary),
          text: clip(JSON.stringify({ [step.action]: step.args, expect: step.expect }), LONGEST.text),
          broke: violations && splitContracts({ violations }),
          omission: omissions.get(id),
        };
      });
  }
}

/** Such as `group orders, protocol classic, members []`. */
function describeFact(kind: string, fields: object): string {
  const words = Object.entries(fields).map(([name, value]) => `${name} ${JSON.stringify(value)?.replaceAll('"', '')}`);
  return `${kind in fields ? '' : `${kind}: `}${words.join(', ')}`;
}

/** Keeps the lines of a text, such as those of a stack trace. */
function clipLines(text: string): string {
  const kept = text.length > LONGEST.text ? `${text.slice(0, LONGEST.text)}…` : text;
  return kept
    .split(/\r?\n/)
    .map((line) => plain(line.replaceAll('\t', '    ')))
    .join('\n');
}

/** The page lists each stream apart, so only the order within one matters. */
function byNumber(a: Line, b: Line): number {
  return Number(a.location.split(':')[1]) - Number(b.location.split(':')[1]);
}
