import type { Entry } from '../formats/history.ts';
import type { Verdict, Violation } from '../formats/verdict.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import { atLine, type Citation } from './citations.ts';
import { type ContractId, VALIDITY } from './contracts.ts';
import type { Excuse } from './excuses.ts';
import { findUnfinishedRebalances } from './rebalancing.ts';
import { type Check, ruleOf } from './rules.ts';
import type { Run } from './run/run.ts';
import { findSlowRequest } from './slow-requests.ts';
import { findSpin, type Spin } from './spin.ts';

/** Raise it with any change that can give other violations for the same evidence. */
export const REVISION = 2;

/** How many violations of one rule at one step are listed. Any further ones are only counted. */
const MAX_LISTED = 25;
/** The most characters that each text of a violation keeps. */
const MAX_TEXT_LENGTH = 2000;
/** A pause of more than this many milliseconds is a stall. So is one that takes over a quarter of a short bound. */
const STALL_THRESHOLD = 2000;

/** An interval of the run's time. `bounded` means that it is a wait which lasted until its bound. */
export interface Span {
  since: number;
  at: number;
  bounded?: boolean;
}

/** Collects what the rules find, and gives the verdict. */
export class Judge {
  /** Set if the client spun. The pings that it kept from being answered are then no sign of a stall. */
  readonly spin: Spin | undefined;
  private readonly run: Run;
  private readonly pulses: readonly Entry<'pulse'>[];
  private readonly exercised = new Set<ContractId>();
  private readonly unproven = new Set<ContractId>();
  private readonly excuses: Partial<Record<Excuse, number>> = {};
  private readonly violations: Violation[] = [];
  /** What has been listed of each rule at each step: how many violations, and the messages among them. */
  private readonly listed = new Map<string, { count: number; messages: Set<string> }>();
  private readonly omitted: Record<string, number> = {};

  constructor(run: Run) {
    this.run = run;
    this.pulses = run.entriesOf('pulse');
    this.spin = findSpin(run);
  }

  get hasViolations(): boolean {
    return this.violations.length > 0;
  }

  get isInvalid(): boolean {
    return this.violations.some(({ contract }) => contract in VALIDITY);
  }

  exercise(contract: ContractId): void {
    this.exercised.add(contract);
  }

  hasExercised(contract: ContractId): boolean {
    return this.exercised.has(contract);
  }

  noteUnproven(contract: ContractId): void {
    this.unproven.add(contract);
  }

  /** Notes that something was let pass for this reason. */
  excuse(name: Excuse): void {
    this.excuses[name] = (this.excuses[name] ?? 0) + 1;
  }

  /** Marks the contract as exercised, and records a violation unless `holds` is true. Returns `holds`. */
  check(contract: ContractId, check: Check, holds: boolean, step: string | null, cite: () => Citation[]): boolean {
    if (holds) this.exercise(contract);
    else this.violate(contract, check, step, cite());
    return holds;
  }

  /** Like `check`, for what a slow machine or broker could also cause. Across a stall, the run is invalid instead. */
  checkInTime(
    contract: ContractId,
    check: Check,
    holds: boolean,
    span: Span,
    step: string | null,
    cite: () => Citation[],
  ): boolean {
    const stall = holds ? undefined : (this.stallDuring(span) ?? this.slowAnswerDuring(span, cite()));
    const causes = (): Citation[] => (span.bounded ? findUnfinishedRebalances(this.run, span.at) : []);
    if (!stall) return this.check(contract, check, holds, step, () => [...cite(), ...causes()]);
    this.violate('HARNESS-001', 'stalled', step, [stall, ...cite()]);
    return false;
  }

  violate(contract: ContractId, check: Check, step: string | null, citations: Citation[]): void {
    this.exercise(contract);
    const error = citations.find((citation) => citation.error)?.error;
    const message = error?.message ?? citations.find((citation) => citation.crash)?.crash;
    const violation: Violation = {
      contract,
      step,
      citations: citations.map(({ subject, text, location }) => ({
        subject: this.shorten(subject),
        text: this.shorten(text),
        location,
      })),
      rule: ruleOf(check, error),
      ...(message && { message: this.shorten(message) }),
      ...(citations.some(({ rebalancing }) => rebalancing) && { rebalancing: true }),
    };
    if (this.shouldList(violation)) this.violations.push(violation);
    else this.omitted[contract] = (this.omitted[contract] ?? 0) + 1;
  }

  verdict(): Verdict {
    const { isInvalid } = this;
    // Invalid evidence can't support an accusation, so it lists only what makes it invalid.
    const counts = (contract: string): boolean => !isInvalid || contract in VALIDITY;
    return {
      schema: EVIDENCE_VERSION,
      revision: REVISION,
      status: isInvalid ? 'invalid' : this.hasViolations ? 'failed' : 'passed',
      violations: this.violations.filter(({ contract }) => counts(contract)),
      omitted: Object.fromEntries(Object.entries(this.omitted).filter(([contract]) => counts(contract))),
      exercised: [...this.exercised].filter((contract) => counts(contract) && !this.unproven.has(contract)).sort(),
      unproven: [...this.unproven].sort(),
      excuses: isInvalid ? {} : { ...this.excuses },
    };
  }

  /** Returns a citation if the machine, the broker or the adapter paused during a span, or if no pulse covers the span. */
  private stallDuring({ since, at, bounded }: Span): Citation | undefined {
    const limit = bounded ? Math.min(STALL_THRESHOLD, (at - since) / 4) : STALL_THRESHOLD;
    for (const pulse of this.pulses.filter((each) => each.at >= since)) {
      const { lag, probe, ping } = pulse;
      if (lag > limit) return atLine('the machine', `stalled for ${lag} ms`, pulse);
      if (probe === null || probe > limit)
        return atLine('the broker', `was slow to answer a probe (${probe ?? 'no answer in time'})`, pulse);
      const isSpinning = this.spin !== undefined && pulse.seq >= this.spin.first.seq;
      if (!isSpinning && (ping === null || ping > limit)) {
        const text = `${ping === null ? 'did not answer' : `took ${ping} ms over`} a ping. It must answer at once, whatever else is in flight`;
        return atLine('the adapter', text, pulse);
      }
      if (pulse.at >= at) return undefined;
    }
    const [exit] = this.run.entriesOf('exit');
    // No pulse follows the span if the adapter crashed. An error that it had reported by then still counts, though a wait doesn't.
    if (!bounded && exit) return undefined;
    // The pulses end before `finish`, which a client that is still spinning never answers.
    if (this.spin) return undefined;
    return atLine('the harness', 'did not measure whether the machine was responsive', {
      seq: this.run.counts.history - 1,
    });
  }

  /** Returns a citation if the client reported a timeout, and the broker really was slow over one of the run's requests. */
  private slowAnswerDuring({ since, at }: Span, citations: Citation[]): Citation | undefined {
    if (!citations.some(({ error }) => error?.kind === 'timeout')) return undefined;
    const slow = findSlowRequest(this.run, since, at, STALL_THRESHOLD);
    if (!slow) return undefined;
    const text = `took ${slow.until - (slow.last ?? slow.at)} ms to answer ${slow.api}`;
    return { subject: 'the broker', text, location: slow.location };
  }

  /**
   * Whether to list a violation. The gate sees only those that are listed, so one with a new rule, or with a message that
   * differs in more than its numbers, must not be hidden by many of a known failure.
   */
  private shouldList({ contract, step, rule, message = '' }: Violation): boolean {
    const key = `${contract} ${step} ${rule}`;
    const listed = this.listed.get(key) ?? { count: 0, messages: new Set() };
    this.listed.set(key, listed);
    const wording = message.replace(/\d+/g, '0');
    const isNew = !listed.messages.has(wording) && listed.messages.size < MAX_LISTED;
    if (isNew) listed.messages.add(wording);
    return ++listed.count <= MAX_LISTED || isNew;
  }

  /** Takes the run's prefix out of names, so that a text is the same in every run. */
  private shorten(text: string): string {
    return text.replaceAll(this.run.prefix, '').slice(0, MAX_TEXT_LENGTH);
  }
}
