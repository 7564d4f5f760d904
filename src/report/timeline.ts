import type { RunOutcome } from '../formats/evidence.ts';
import type { HistoryEntry } from '../formats/history.ts';
import type { Observation } from '../formats/observation.ts';
import { type ClientRequest, describeRequest } from '../formats/requests.ts';
import { placeSteps } from '../formats/scenario.ts';
import type { StateObservation } from '../formats/state.ts';
import { changeIn } from '../verifier/faults/network.ts';
import { HistoryIndexer } from '../verifier/run/history-indexer.ts';
import { matchRecords } from '../verifier/run/match.ts';
import { Run, type RunInputs } from '../verifier/run/run.ts';
import { findDifferences, type ValueReader } from './difference.ts';
import { describeEntry, describeObservation } from './entries.ts';
import type { Lane, Line, Timeline } from './page/data.ts';
import { Sample } from './sample.ts';
import { chartsOf } from './series.ts';
import { clip } from './text.ts';

/**
 * A page keeps this many lines from the start of each stream. Beyond those it keeps the faults, the lines around a
 * cited line, and a sample of up to as many again.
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
/** How many violations of each contract a page shows. */
const SHOWN_VIOLATIONS = 5;

type Stream = keyof typeof FIRST_LINES;

/** Makes a run's page. Give it each line of the history, then of the other streams. */
export class TimelineBuilder {
  private readonly run: Run;
  private readonly indexer: HistoryIndexer;
  private readonly violations: RunOutcome['violations'];
  private readonly cited: Set<string>;
  private readonly near = new Set<string>();
  private readonly lines = new Map<string, Line>();
  /** The line that began each fault that is in force. */
  private readonly faults = new Map<string, Line>();
  private readonly counts = { history: 0, 'broker-observation': 0, 'broker-state-observation': 0, 'client-request': 0 };
  private readonly samples = new Map<Stream, Sample<Line>>();
  private offered = 0;

  constructor(inputs: RunInputs, violations: RunOutcome['violations']) {
    this.run = new Run(inputs);
    this.indexer = new HistoryIndexer(this.run);
    const counts = new Map<string, number>();
    this.violations = violations.filter(({ contract }) => {
      counts.set(contract, (counts.get(contract) ?? 0) + 1);
      return (counts.get(contract) ?? 0) <= SHOWN_VIOLATIONS;
    });
    this.cited = new Set(this.violations.flatMap(({ citations }) => citations.map(({ location }) => location)));
    for (const location of this.cited) {
      const [stream, number] = location.split(':');
      for (let step = -CONTEXT; step <= CONTEXT; step++) this.near.add(`${stream}:${Number(number) + step}`);
    }
  }

  history(entry: HistoryEntry): void {
    this.indexer.add(entry);
    const location = `history:${this.counts.history}`;
    if ((entry.kind === 'pulse' || entry.kind === 'usage') && !this.cited.has(location)) {
      this.counts.history++;
      return;
    }
    const [fault, change] = changeIn(entry) ?? [];
    const lane = change === 'begins' ? 'faults' : laneOf(entry);
    const line = this.keep('history', entry, lane === 'faults' || change !== undefined, () => ({
      at: entry.kind === 'control' || entry.kind === 'overdue' ? entry.since : entry.at,
      ...((entry.kind === 'control' || entry.kind === 'overdue') && { until: entry.at }),
      lane,
      summary: this.summarize(entry, change === 'begins' ? fault : undefined),
      isBad: isBad(entry),
    }));
    if (fault !== undefined && change === 'begins' && line) this.faults.set(fault, line);
    if (fault !== undefined && change === 'ends') Object.assign(this.faults.get(fault) ?? {}, { until: entry.at });
  }

  observation(observation: Observation): void {
    if (observation.witness === 'wire') this.run.log.add(observation, this.counts['broker-observation']);
    this.keep('broker-observation', observation, false, () => ({ summary: describeObservation(observation) }));
  }

  state(state: StateObservation): void {
    const { kind, ...fields } = state.fact;
    this.keep('broker-state-observation', state, false, () => ({
      at: this.run.times[state.history - 1],
      lane: state.witness === 'wire' ? 'broker' : undefined,
      summary: `${kind} ${JSON.stringify(fields).slice(1, -1).replaceAll('"', '')}`,
    }));
  }

  /** Whether the history says that the run has a stream of requests. */
  get hasRequests(): boolean {
    return this.run.isWatched;
  }

  request(request: ClientRequest): void {
    this.keep('client-request', request, false, () => ({
      at: request.at,
      until: request.until,
      lane: 'requests',
      summary: `${request.client} ${describeRequest(request)}`,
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
    // The log is read after the run, so a record is placed at the time when it was written, and a marker after the
    // record before it.
    for (const log of run.log.all()) {
      for (const { location, origin } of log.records) {
        const [at = duration, until] = [origin?.begun, origin?.done].map((seq) => times[seq ?? Infinity]);
        Object.assign(lines.get(location) ?? {}, { lane: 'broker', at, until });
      }
      for (const [offset, location] of log.markers) {
        const line = lines.get(location);
        const at = line && (times[log.at(offset - 1n)?.undecidedUntil ?? Infinity] ?? duration);
        Object.assign(line ?? {}, { lane: 'broker', at });
      }
    }
    return {
      duration,
      violations: this.violations.map((violation) => ({
        ...violation,
        ...(violation.known !== undefined && { known: clip(violation.known, LONGEST.text) }),
        citations: violation.citations.map(({ subject, text, location }) => ({
          subject: clip(subject, LONGEST.summary),
          text: clip(text, LONGEST.text),
          location,
        })),
        differences: findDifferences(run, violation, readValue),
      })),
      lines: [...[...lines.values()].sort(byNumber), ...this.describeSteps()],
      omitted: this.offered - lines.size,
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
        summary: clip(this.run.prefix ? summary.replaceAll(this.run.prefix, '') : summary, LONGEST.summary),
        text: clip(JSON.stringify(value), LONGEST.text),
        ...rest,
      };
    };
    this.offered++;
    if (this.cited.has(location) || (isWanted && this.lines.size < MOST_LINES)) this.lines.set(location, make());
    else {
      const sample = this.samples.get(stream) ?? new Sample<Line>(FIRST_LINES[stream]);
      this.samples.set(stream, sample);
      sample.offer(make);
    }
    return this.lines.get(location);
  }

  /** A fault and a wait are named by their steps, which the history has only by number. */
  private summarize(entry: HistoryEntry, fault: string | undefined): string {
    if (entry.kind === 'control')
      return `${this.run.stepOf(entry.step)?.action}, step ${entry.step}${entry.met ? '' : ', in vain'}`;
    if (entry.kind === 'outage' && fault !== undefined) {
      const { action, args } = this.run.stepOf(entry.step) ?? {};
      return `${action} (${args && 'how' in args ? args.how : ''}) of broker ${entry.node}`;
    }
    if (entry.kind !== 'relay' || fault === undefined) return describeEntry(entry);
    const step = this.run.steps.find(({ args }) => 'as' in args && args.as === fault && 'client' in args);
    return step?.action === 'adversary.arm'
      ? `${step.args.fault} of ${step.args.api.join(', ')}`
      : `${step?.action} ${fault}`;
  }

  private describeSteps(): Line[] {
    return placeSteps(this.run.program.scenario.steps)
      .map(({ id, step: { action, args, expect } }) => ({ location: `scenario:step:${id}`, action, args, expect }))
      .filter(({ location }, index) => index < 100 || this.cited.has(location))
      .map(({ location, action, args, expect }) => ({
        location,
        summary: clip(
          [action, 'on' in args ? args.on : [], 'as' in args && args.as ? `as ${args.as}` : []].flat().join(' '),
          LONGEST.summary,
        ),
        text: clip(JSON.stringify({ [action]: args, expect }), LONGEST.text),
      }));
  }
}

/** The page lists each stream apart, so only the order within one matters. */
function byNumber(a: Line, b: Line): number {
  return Number(a.location.split(':')[1]) - Number(b.location.split(':')[1]);
}

function laneOf(entry: HistoryEntry): Lane | undefined {
  if (entry.kind === 'command' || entry.kind === 'control' || entry.kind === 'overdue') return 'commands';
  // A command's bar ends at its answer.
  if (entry.kind === 'event') return entry.event.event === 'completed' ? undefined : 'client';
  if (entry.kind === 'breach' || (entry.kind === 'exit' && isBad(entry))) return 'client';
  if (entry.kind === 'process') return 'faults';
  if (entry.kind !== 'relay') return undefined;
  if (entry.event.event === 'cut') return 'faults';
  return ['request', 'reply', 'hit'].includes(entry.event.event) ? 'wire' : undefined;
}

function isBad(entry: HistoryEntry): true | undefined {
  const isFailure =
    entry.kind === 'event' && (entry.event.event === 'crashed' || ('error' in entry.event && entry.event.error));
  const isBadEnd = entry.kind === 'exit' && !entry.killed && entry.code !== 0;
  return isFailure ||
    isBadEnd ||
    ['overdue', 'breach', 'trouble'].includes(entry.kind) ||
    (entry.kind === 'control' && !entry.met)
    ? true
    : undefined;
}
