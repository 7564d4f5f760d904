// Explores one cell until its budget is spent.
import { join } from 'node:path';
import { mostRoutes } from '../../environment/faults/support.ts';
import { learnRequests, readBehaviour } from '../../explore/behaviour.ts';
import { type Case, idOf, movesRole } from '../../explore/case.ts';
import { LENGTHS } from '../../explore/faults.ts';
import { CaseMap, Frontier } from '../../explore/frontier.ts';
import { type Requests, Space } from '../../explore/space.ts';
import type { Workload } from '../../explore/workloads/workload.ts';
import type { WrittenCase } from '../../explore/write.ts';
import { describeEnvironment } from '../../formats/environment.ts';
import { messageOf } from '../../formats/errors.ts';
import type { ExplorationPart, Explored } from '../../formats/exploration.ts';
import { describeSubject } from '../../formats/subject.ts';
import type { Verdict } from '../../formats/verdict.ts';
import { defaultJobs, findDiskShortage } from '../../harness/capacity.ts';
import { Pacer, type Turn, URGENT } from '../../harness/pacer.ts';
import { hash } from '../../program/style.ts';
import type { Task } from '../../system/cache.ts';
import { makeScratch } from '../../system/scratch.ts';
import { Investigator, type Outcome } from './investigator.ts';
import { type Bookkeeping, Ledger } from './ledger.ts';
import { isUndecided, isUnfired } from './outcome.ts';
import { type Fixed, Runner, readHistory } from './runner.ts';

/** Beside its fault, a case that passes takes up to about this many milliseconds. One that would not end in time isn't begun. */
const TIME_FOR_A_CASE = 10_000;
/** Moving a role takes three more brokers, which a shorter exploration has no CPU time for. */
const BUDGET_FOR_MOVES = 300_000;
/** One stall can spoil every run that is under way. More than that shows a cluster or an adapter that doesn't work at all. */
const MOST_INVALID_IN_A_ROW = 40;
const REPORT_INTERVAL = 30_000;

export interface Exploring extends Bookkeeping {
  exploration: ExplorationPart;
  fixed: Fixed;
  jobs?: number;
}

/** Gives what the cell explored, and each sealed case's verdict by its directory's name. */
export async function exploreCell(
  exploring: Exploring,
  task: Task,
): Promise<{ explored: Explored; verdicts: Map<string, Verdict> }> {
  const scratch = await makeScratch('explore');
  const search = new Search(exploring, scratch.path, task);
  try {
    return { explored: await search.run(), verdicts: search.ledger.verdicts };
  } finally {
    await search.stop();
    await scratch.remove();
  }
}

class Search {
  readonly ledger: Ledger;
  private readonly exploring: Exploring;
  private readonly task: Task;
  private readonly space: Space;
  private readonly frontier: Frontier;
  private readonly runner: Runner;
  private readonly pacer: Pacer;
  private readonly investigator = new Investigator(
    { findFailure: (explored) => this.findFailure(explored), repeat: (explored) => this.repeat(explored) },
    (message) => this.task.progress(message),
  );
  private readonly map = new CaseMap();
  private readonly requests = new Map<Workload, Requests>();
  /** Each case that has been begun, by its ID, with its outcome if it fails. */
  private readonly failures = new Map<string, Promise<Outcome | undefined>>();
  /** The cases and the investigations that are under way. Each can add cases to the frontier. */
  private readonly working = new Set<Promise<unknown>>();
  private readonly ending = new AbortController();
  private readonly signal: AbortSignal;
  private readonly timers: NodeJS.Timeout[];
  private readonly endsAt: number;
  private trouble?: unknown;
  private problem?: string;
  private invalidInARow = 0;
  private moving = 0;

  constructor(exploring: Exploring, scratch: string, task: Task) {
    const { cell, exploration, fixed, memory, jobs } = exploring;
    this.exploring = exploring;
    this.task = task;
    this.space = new Space(exploration, fixed.subject, cell.environment);
    this.frontier = new Frontier((text) => this.space.draw(text), {
      tried: memory.tried,
      failed: new Set(memory.failed),
    });
    this.runner = new Runner(this.space, fixed, task);
    // Each run has a route of its own. A client that hangs keeps one for minutes, so there are more than the CPU could keep busy.
    const routes = mostRoutes(cell.environment);
    this.pacer = new Pacer(jobs ?? defaultJobs(), Math.min(jobs ?? routes, routes));
    this.signal = AbortSignal.any([task.signal, this.ending.signal]);
    this.ledger = new Ledger(exploring, this.runner, scratch, this.signal);
    this.endsAt = performance.now() + exploration.budget;
    this.timers = [
      setTimeout(() => this.ending.abort(new Error('the budget is spent')), exploration.budget),
      setInterval(() => task.progress(this.describeProgress()), REPORT_INTERVAL),
    ];
  }

  async run(): Promise<Explored> {
    const { plan, cell, bundle, memory } = this.exploring;
    // The cases are derived only once all is learnt, so that their order follows from the seed and not from the clock.
    await this.learn();
    this.offer(this.space.withoutFaults());
    for (const workload of this.space.workloads)
      this.offer(this.space.withFaults(workload, this.requests.get(workload) ?? new Map()));
    await this.walk();
    if (this.trouble) throw this.trouble;

    const waiting = this.frontier.waiting.filter((explored) => !this.failures.has(idOf(explored)));
    for (const explored of waiting) this.map.count(explored, 'left');
    // Once all has been tried, the next exploration starts afresh.
    if (waiting.length === 0 && !this.signal.aborted && this.problem === undefined) memory.tried.clear();
    const where = `${describeSubject(plan.subject)} on ${describeEnvironment(cell.environment)}`;
    return {
      cases: this.ledger.sealed,
      remaining: waiting.length,
      map: this.map.list(),
      findings: await this.investigator.write(bundle, `findings/${cell.id}`, where),
      unfinished: this.task.signal.aborted ? messageOf(this.task.signal.reason) : (this.problem ?? null),
    };
  }

  async stop(): Promise<void> {
    for (const timer of this.timers) clearTimeout(timer);
    this.pacer.stop();
    await this.runner.stop();
  }

  /** Runs each workload with no fault. One whose run is invalid gets a second, as a single stall would cost all of its cases. */
  private async learn(): Promise<void> {
    const unlearnt = (): Workload[] => this.space.workloads.filter((workload) => !this.requests.has(workload));
    for (let round = 0; round < 2 && !this.signal.aborted; round++) {
      for (const workload of unlearnt()) {
        const explored = { workload, style: 1, learns: true } as const;
        void this.begin(explored, this.space.write(explored) as WrittenCase, await this.pacer.take());
      }
      await Promise.all([...this.working]);
    }
    const names = unlearnt().map(({ name }) => name);
    if (names.length === 0) return;
    this.problem ??= this.signal.aborted
      ? `had no time to learn the client's requests: give it a longer budget than ${this.exploring.exploration.budget / 1000}s`
      : `could not learn the client's requests in ${names.join(', ')}, as the runs with no fault were invalid`;
  }

  /** Begins one case after another, until the time or the cases have run out, and all that was begun has ended. */
  private async walk(): Promise<void> {
    for (;;) {
      const endTurn = await this.pacer.take();
      const left = this.endsAt - performance.now();
      const margin = Math.min(TIME_FOR_A_CASE, this.exploring.exploration.budget / 4);
      const fits = ({ aim }: Case): boolean =>
        (aim ? LENGTHS[aim.length] : 0) + margin < left && !(aim?.fault.moves && this.moving > 0);
      const start = (explored: Case): boolean => {
        // Shrinking may have got to it first.
        const written = this.failures.has(idOf(explored)) ? '' : this.space.write(explored);
        if (typeof written !== 'string') void this.begin(explored, written, endTurn);
        return typeof written !== 'string';
      };
      if (!this.signal.aborted && left >= margin && this.frontier.take(fits, start)) continue;
      endTurn();
      if (this.working.size === 0) return;
      await Promise.race(this.working);
    }
  }

  /** Adds the cases that are this part's. The parts split by fault, so that no two cover the same combinations. */
  private offer(cases: Iterable<Case>, isNovel = false): void {
    const { part, parts, budget } = this.exploring.exploration;
    const isOwn = (explored: Case): boolean =>
      isNovel ||
      hash(explored.aim ? `${explored.aim.api} ${explored.aim.fault.name}` : idOf(explored)) % parts === part - 1;
    const own = [...cases].filter((each) => isOwn(each) && (budget >= BUDGET_FOR_MOVES || !movesRole(each)));
    this.frontier.add(own, isNovel);
  }

  private track(work: Promise<unknown>): void {
    const tracked = work
      .catch((error) => {
        this.trouble ??= error;
        this.ending.abort(error);
      })
      .finally(() => this.working.delete(tracked));
    this.working.add(tracked);
  }

  /** Tries a case once it has its turn. It gives the outcome if the case failed. */
  private begin(explored: Case, written: WrittenCase, turn: Promise<Turn> | Turn): Promise<Outcome | undefined> {
    const moves = movesRole(explored);
    if (moves) this.moving++;
    const trying = (async () => {
      const endTurn = await turn;
      return this.tryCase(explored, written).finally(() => {
        if (moves) this.moving--;
        endTurn();
      });
    })();
    const failure = trying.catch(() => undefined);
    this.failures.set(written.scenario.id, failure);
    this.track(trying);
    return failure;
  }

  private async tryCase(explored: Case, written: WrittenCase, isSecondTry = false): Promise<Outcome | undefined> {
    const shortage = await findDiskShortage(this.ledger.parent);
    if (shortage) this.giveUp(`stopped, as ${shortage}`);
    const run = await this.ledger.seal(explored, written.scenario);
    if (!run) return undefined;
    const { verdict, manifest } = run;
    this.noteValidity(verdict.status !== 'invalid' || isUnfired(verdict));
    if (isUndecided(verdict) && !isSecondTry && !explored.learns) return this.tryCase(explored, written, true);
    if (verdict.status === 'invalid') {
      this.frontier.prune(explored);
      this.frontier.miss(explored);
      return undefined;
    }

    this.map.count(explored, 'tried');
    this.frontier.note(explored, verdict.status === 'failed');
    await this.learnFrom(explored, written, join(this.ledger.parent, manifest.id));
    if (verdict.status === 'passed') return undefined;
    this.map.count(explored, 'failed');
    const failure = this.ledger.outcomeOf(explored, run);
    this.track(this.investigator.examine(failure, (simplest) => this.frontier.avoid(simplest)));
    return failure;
  }

  private noteValidity(isValid: boolean): void {
    this.pacer.note(!isValid);
    this.invalidInARow = isValid ? 0 : this.invalidInARow + 1;
    if (this.invalidInARow >= MOST_INVALID_IN_A_ROW)
      this.giveUp(`stopped after ${MOST_INVALID_IN_A_ROW} invalid runs in a row`);
  }

  private giveUp(problem: string): void {
    this.problem ??= problem;
    this.ending.abort(new Error(problem));
  }

  private async learnFrom(explored: Case, { spans }: WrittenCase, directory: string): Promise<void> {
    const history = await readHistory(directory);
    const { workload, phase = '', aim, learns } = explored;
    if (learns) this.requests.set(workload, learnRequests(history, spans));
    if (!aim) return;
    const { sequences, recovery } = readBehaviour(history);
    const { behaviours } = this.exploring.memory;
    const before = behaviours.size;
    for (const sequence of sequences) behaviours.add(`${workload.family} ${sequence}`);
    if (behaviours.size === before) return this.frontier.prune(explored);
    const learnt = this.requests.get(workload);
    const usual = [aim.api, ...(learnt?.get(phase) ?? []), ...(learnt?.get('running') ?? [])];
    this.offer(
      this.space.beyond(
        explored,
        recovery.filter((api) => !usual.includes(api)),
      ),
      true,
    );
  }

  private async findFailure(explored: Case): Promise<Outcome | undefined> {
    const plain = { ...explored, learns: undefined };
    const earlier = this.failures.get(idOf(plain));
    if (earlier || this.signal.aborted) return earlier;
    const written = this.space.write(plain);
    return typeof written === 'string' ? undefined : this.begin(plain, written, this.pacer.take(URGENT));
  }

  private async repeat(explored: Case): Promise<Outcome | undefined> {
    if (this.signal.aborted) return undefined;
    const { scenario } = this.space.write(explored) as WrittenCase;
    const endTurn = await this.pacer.take(URGENT);
    return this.ledger.repeat(explored, scenario).finally(endTurn);
  }

  private describeProgress(): string {
    const left = Math.max(0, Math.round((this.endsAt - performance.now()) / 1000));
    return `Exploring: ${this.ledger.verdicts.size} cases tried, ${this.frontier.size} left, ${this.investigator.count} findings, ${left} s to go`;
  }
}
