// Which case to try next. There are far more cases than any budget has room for, but most bugs need only two or three of a
// case's parts. So a case is worth as much as the combinations of parts that it has and that no earlier case had.
import type { MapSquare } from '../formats/exploration.ts';
import { type Case, idOf } from './case.ts';

/** What a case gains for going on from new behaviour, and for having failed in an earlier exploration. */
const BONUS = { novel: 1, failedBefore: 100 };
/** What a case loses for each sign that it would only show a bug again. */
const PENALTY = 3;
/** Once a kind of shape has had its `variety`, each further one is worth less, and again after twice as many. */
const USUAL_VARIETY = 5;
/** Each group protocol has its own code for these. */
const MEMBERSHIP = ['JoinGroup', 'SyncGroup', 'ConsumerGroupHeartbeat'];

interface Waiting {
  explored: Case;
  bonus: number;
  /** It breaks ties, and follows from the seed. */
  order: number;
}

/** Each combination that a case has, with its weight. */
function combinationsOf({ workload, phase, aim, second, meanwhile, setting, style }: Case): [string, number][] {
  const { name, family } = workload;
  if (!aim) return [[`${name} ${meanwhile} ${setting} ${meanwhile || setting ? '' : style}`, meanwhile ? 7 : 4]];
  const { api, fault, length } = aim;
  const { kind } = fault;
  const place = `${name} ${phase} ${api}`;
  if (second)
    return [
      [`${family} ${api} ${second.api} ${second.fault.kind}`, 3],
      [`${place} ${kind} ${second.api}`, 1],
    ];
  if (setting) return [[`${family} ${api} ${kind} ${setting}`, 1]];
  if (meanwhile === undefined) {
    const isOrdinary = kind !== 'refusal';
    return [
      [`${api} ${fault.name}`, isOrdinary ? 3 : 2],
      [`${family} ${api} ${kind} ${length}`, kind === 'retriable' || (isOrdinary && length !== '30s') ? 3 : 1],
      [`${place} ${kind}`, 1],
    ];
  }
  // A request is pending, and the client still at ease, while its answer is late or it is being retried for a moment.
  const isPending =
    length === '2s' && (fault.name === 'stall' || (kind === 'retriable' && !fault.name.endsWith('part')));
  return [
    [`${place} ${meanwhile} ${isPending && kind}`, isPending ? 2 : 1],
    [
      `${MEMBERSHIP.includes(api) ? name : family} ${phase} ${api} ${meanwhile} ${isPending && kind}`,
      isPending ? 3 : 0,
    ],
    [`${family} ${api} ${kind} ${meanwhile} ${length}`, 1],
  ];
}

/** The names under which a case can be put off: its fault, what happens meanwhile, and both. */
function causesOf({ workload, aim, meanwhile, setting }: Case): string[] {
  const [fault, other] = [aim ? `${aim.api} ${aim.fault.kind}` : '', `${meanwhile ?? ''} ${setting ?? ''}`];
  const kind = `${workload.family} ${workload.shape?.slice(0, 2) ?? ''}`;
  return [...new Set([`${kind} ${fault} ${other}`, `${kind} ${fault}  `, `${kind}  ${other}`])];
}

/** The wider sets of cases that a case belongs to, any of which may fail as a whole. */
function setsOf({ workload: { family }, phase, aim, meanwhile, setting }: Case): string[] {
  return [
    aim && `${family}: ${aim.api} ${aim.fault.kind}`,
    meanwhile && `${family}: and ${meanwhile}`,
    meanwhile && `${family}: in ${phase} and ${meanwhile}`,
    setting && `${family}: with ${setting}`,
  ].filter((name) => typeof name === 'string');
}

const spotOf = ({ workload, phase, aim }: Case): string => `${workload.name} ${phase} ${aim?.api} ${aim?.fault.name}`;

export class Frontier {
  private readonly draw: (text: string) => number;
  /** The cases by what they were last found to be worth, which never rises. Each list has its next case at the end. */
  private readonly byWorth = new Map<number, Waiting[]>();
  private readonly unsorted = new Set<number>();
  private readonly added = new Set<string>();
  private readonly covered = new Set<string>();
  private readonly penalties = new Map<string, number>();
  private readonly tallies = new Map<string, { tried: number; failed: number }>();
  private readonly shapes = new Map<string, number>();
  private readonly earlier: { tried: Set<string>; failed: Set<string> };

  constructor(draw: Frontier['draw'], earlier: Frontier['earlier']) {
    this.draw = draw;
    this.earlier = earlier;
  }

  get size(): number {
    return [...this.byWorth.values()].reduce((sum, { length }) => sum + length, 0);
  }

  get waiting(): Case[] {
    return [...this.byWorth.values()].flat().map(({ explored }) => explored);
  }

  add(cases: Iterable<Case>, isNovel = false): void {
    for (const explored of cases) {
      const id = idOf(explored);
      if (this.added.has(id)) continue;
      this.added.add(id);
      const bonus = this.earlier.failed.has(id) ? BONUS.failedBefore : isNovel ? BONUS.novel : 0;
      if (this.earlier.tried.has(id)) this.cover(explored, false);
      else this.put({ explored, bonus, order: this.draw(id) });
    }
  }

  /** Starts the case that is worth most among those that fit. One that `start` refuses is dropped for good. */
  take(fits: (explored: Case) => boolean, start: (explored: Case) => boolean): Case | undefined {
    for (let worth = Math.max(...this.byWorth.keys()); worth >= 0; worth--) {
      const list = this.byWorth.get(worth) ?? [];
      if (this.unsorted.delete(worth)) list.sort((a, b) => a.order - b.order);
      for (let index = list.length - 1; index >= 0; index--) {
        const waiting = list[index] as Waiting;
        if (!fits(waiting.explored)) continue;
        list.splice(index, 1);
        if (this.worthOf(waiting) < worth) this.put(waiting);
        else if (start(waiting.explored)) {
          this.cover(waiting.explored, true);
          return waiting.explored;
        }
      }
    }
    return undefined;
  }

  /** Puts off the other cases with this one's fault at this place, as it showed nothing new. */
  prune(explored: Case): void {
    if (explored.aim) this.penalties.set(spotOf(explored), 1);
  }

  /** Counts how a case went, and puts off each set of cases of which at least two, and at least half, have failed. */
  note(explored: Case, hasFailed: boolean): void {
    for (const name of setsOf(explored)) {
      const tally = this.tallies.get(name) ?? { tried: 0, failed: 0 };
      tally.tried++;
      if (hasFailed) tally.failed++;
      this.tallies.set(name, tally);
      if (tally.failed >= 2 && tally.failed >= tally.tried / 2) this.penalties.set(name, PENALTY);
    }
  }

  /** Puts off the cases that have all of this one's parts, as they would mostly show the same bug again. */
  avoid(simplest: Case): void {
    const [cause = ''] = causesOf(simplest);
    const isPlain = !simplest.aim && !simplest.meanwhile && !simplest.setting && !simplest.workload.shape;
    if (!isPlain) this.penalties.set(cause, (this.penalties.get(cause) ?? 0) + PENALTY);
  }

  private worthOf({ explored, bonus }: Waiting): number {
    const { shape, variety = USUAL_VARIETY } = explored.workload;
    const gain = shape
      ? 7 - Math.floor((this.shapes.get(shape.slice(0, 2).join()) ?? 0) / variety) * 2
      : combinationsOf(explored).reduce((sum, [name, weight]) => sum + (this.covered.has(name) ? 0 : weight), 0);
    const loss = [spotOf(explored), ...causesOf(explored), ...setsOf(explored)].reduce(
      (sum, name) => sum + (this.penalties.get(name) ?? 0),
      0,
    );
    // Everything starts above zero, so that a case which is put off comes after one that merely has nothing new.
    return Math.max(0, 3 + Math.max(0, gain) + bonus - loss);
  }

  private put(waiting: Waiting): void {
    const worth = this.worthOf(waiting);
    const list = this.byWorth.get(worth) ?? [];
    list.push(waiting);
    this.byWorth.set(worth, list);
    this.unsorted.add(worth);
  }

  private cover(explored: Case, isOwn: boolean): void {
    const kind = explored.workload.shape?.slice(0, 2).join();
    if (kind === undefined) for (const [name] of combinationsOf(explored)) this.covered.add(name);
    else if (isOwn) this.shapes.set(kind, (this.shapes.get(kind) ?? 0) + 1);
  }
}

/** Counts cases by their request and their kind of fault. */
export class CaseMap {
  private readonly squares = new Map<string, MapSquare>();

  count({ aim }: Case, as: 'tried' | 'failed' | 'left'): void {
    if (!aim) return;
    const [request, fault] = [aim.api, aim.fault.kind];
    const square = this.squares.get(`${request} ${fault}`) ?? { request, fault, tried: 0, failed: 0, left: 0 };
    square[as]++;
    this.squares.set(`${request} ${fault}`, square);
  }

  list(): MapSquare[] {
    return [...this.squares].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, square]) => square);
  }
}
