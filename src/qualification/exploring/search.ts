// Explores one cell until its budget is spent.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { RunEvidence } from '../../evidence/run.ts';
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
import type { Cell, Plan } from '../../formats/qualification.ts';
import { describeSubject } from '../../formats/subject.ts';
import type { Verdict } from '../../formats/verdict.ts';
import { Pacer } from '../../harness/pacer.ts';
import { defaultJobs, findDiskShortage } from '../../harness/scheduler.ts';
import { hash } from '../../program/style.ts';
import type { Task } from '../../system/cache.ts';
import { makeScratch } from '../../system/scratch.ts';
import { markKnown } from '../excuses.ts';
import { runName } from '../plan.ts';
import { type Failure, Investigator } from './investigator.ts';
import { isUnfired } from './outcome.ts';
import { type Fixed, ROUTES_BY_BROKERS, Runner, readHistory } from './runner.ts';
import type { Memory } from './state.ts';

/** Beside its fault, a case that passes takes up to about this many milliseconds. One that would not end in time isn't begun. */
const TIME_FOR_A_CASE = 10_000;
/** Moving a role takes three more brokers, which a shorter exploration has no CPU time for. */
const BUDGET_FOR_MOVES = 300_000;
/** One stall can spoil every run that is under way. More than that shows a cluster or an adapter that doesn't work at all. */
const MOST_INVALID_IN_A_ROW = 40;
const REPORT_INTERVAL = 30_000;

export interface Exploring {
  plan: Plan;
  cell: Cell;
  exploration: ExplorationPart;
  fixed: Fixed;
  /** The bundle's partial directory. */
  bundle: string;
  /** What earlier explorations have tried. This one adds to it. */
  memory: Memory;
  jobs?: number;
  onRun(run: RunEvidence): void;
}

/** Gives what the cell explored, and each sealed case's verdict by its directory's name. */
export async function exploreCell(
  exploring: Exploring,
  task: Task,
): Promise<{ explored: Explored; verdicts: Map<string, Verdict> }> {
  const scratch = await makeScratch('explore');
  const search = new Search(exploring, scratch.path, task);
  try {
    return { explored: await search.run(), verdicts: search.verdicts };
  } finally {
    await search.stop();
    await scratch.remove();
  }
}

class Search {
  readonly verdicts = new Map<string, Verdict>();
  private readonly exploring: Exploring;
  private readonly scratch: string;
  private readonly task: Task;
  private readonly space: Space;
  private readonly frontier: Frontier;
  private readonly runner: Runner;
  private readonly pacer: Pacer;
  private readonly investigator = new Investigator(
    (explored) => this.trial(explored),
    (message) => this.task.progress(message),
  );
  private readonly map = new CaseMap();
  private readonly requests = new Map<Workload, Requests>();
  /** The cases in the order in which they began. One that was cut short has no verdict. */
  private readonly begun: Explored['cases'] = [];
  /** The cases and the investigations that are under way. Each can add cases to the frontier. */
  private readonly working = new Set<Promise<unknown>>();
  private readonly ending = new AbortController();
  private readonly signal: AbortSignal;
  private readonly timers: NodeJS.Timeout[];
  private readonly endsAt: number;
  private trouble?: unknown;
  private problem?: string;
  private invalidInARow = 0;
  private isMoving = false;
  private trials = 0;

  constructor(exploring: Exploring, scratch: string, task: Task) {
    const { cell, exploration, fixed, memory, jobs } = exploring;
    this.exploring = exploring;
    this.scratch = scratch;
    this.task = task;
    this.space = new Space(exploration, fixed.subject, cell.environment);
    this.frontier = new Frontier((text) => this.space.draw(text), {
      tried: memory.tried,
      failed: new Set(memory.failed),
    });
    this.runner = new Runner(this.space, fixed, task);
    const routes = ROUTES_BY_BROKERS[cell.environment.brokers] ?? 1;
    this.pacer = new Pacer(jobs ?? defaultJobs(), Math.min(jobs ?? routes, routes));
    this.signal = AbortSignal.any([task.signal, this.ending.signal]);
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

    const { waiting } = this.frontier;
    for (const explored of waiting) this.map.count(explored, 'left');
    // Once all has been tried, the next exploration starts afresh.
    if (waiting.length === 0 && !this.signal.aborted) memory.tried.clear();
    const where = `${describeSubject(plan.subject)} on ${describeEnvironment(cell.environment)}`;
    return {
      cases: this.begun.filter(({ id }) => this.verdicts.has(id)),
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
      for (const workload of unlearnt()) this.begin({ workload, style: 1, learns: true }, await this.pacer.take());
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
        (aim ? LENGTHS[aim.length] : 0) + margin < left && !(aim?.fault.moves && this.isMoving);
      const canRun = (explored: Case): boolean => typeof this.space.write(explored) !== 'string';
      const next = this.signal.aborted || left < margin ? undefined : this.frontier.take(fits, canRun);
      if (next) {
        this.begin(next, endTurn);
        continue;
      }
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

  private begin(explored: Case, endTurn: () => void): void {
    const moves = movesRole(explored);
    this.isMoving ||= moves;
    this.track(
      this.tryCase(explored).finally(() => {
        if (moves) this.isMoving = false;
        endTurn();
      }),
    );
  }

  private async tryCase(explored: Case): Promise<void> {
    const { cell, bundle, memory, onRun } = this.exploring;
    const written = this.space.write(explored) as WrittenCase;
    const { scenario } = written;
    const [parent, id] = [join(bundle, 'cells', cell.id), runName(this.begun.length, scenario.id)];
    this.begun.push({ scenario: scenario.id, id });
    const shortage = await findDiskShortage(parent);
    if (shortage) return this.giveUp(`stopped, as ${shortage}`);
    const run = await this.runner.run(explored, scenario, parent, id, this.signal);
    if (!run) return;
    const { verdict } = run;
    this.verdicts.set(id, verdict);
    this.noteValidity(verdict.status !== 'invalid' || isUnfired(verdict));
    onRun(run);
    if (verdict.status === 'passed' || isUnfired(verdict)) {
      memory.tried.add(scenario.id);
      memory.failed.delete(scenario.id);
    }
    if (verdict.status === 'invalid') return this.frontier.prune(explored);

    this.map.count(explored, 'tried');
    await this.learnFrom(explored, written, join(parent, id));
    if (verdict.status === 'passed') return;
    this.map.count(explored, 'failed');
    memory.failed.add(scenario.id);
    this.track(
      this.investigator.examine(this.failureOf(explored, run)).then((simplest) => this.frontier.avoid(simplest)),
    );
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

  private async trial(explored: Case): Promise<Failure | undefined> {
    const written = this.space.write({ ...explored, learns: undefined });
    if (typeof written === 'string' || this.signal.aborted) return undefined;
    const id = `trial-${++this.trials}`;
    const endTurn = await this.pacer.take(true);
    const run = await this.runner.run(explored, written.scenario, this.scratch, id, this.signal).finally(endTurn);
    await rm(join(this.scratch, id), { recursive: true, force: true });
    return run && run.verdict.status !== 'invalid' ? this.failureOf(explored, run) : undefined;
  }

  private failureOf(explored: Case, { scenario, verdict }: RunEvidence): Failure {
    const { plan, cell } = this.exploring;
    return { explored, scenario, violations: markKnown(plan, cell, scenario.id, verdict).violations };
  }

  private describeProgress(): string {
    const left = Math.max(0, Math.round((this.endsAt - performance.now()) / 1000));
    return `Exploring: ${this.verdicts.size} cases tried, ${this.frontier.size} left, ${this.investigator.count} findings, ${left} s to go`;
  }
}
