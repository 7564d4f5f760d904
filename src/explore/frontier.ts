// Which case to try next. A case is worth as much as the combinations of parts that it has and that no earlier case had.
import type { MapSquare } from '../formats/exploration.ts';
import { type Case, idOf } from './case.ts';
import { combinationsOf, RANKS } from './combinations.ts';

/** What a case gains for going on from new behaviour, and for having failed in an earlier exploration. */
const BONUS = { novel: 1, failedBefore: 100 };
/** What one rank is worth. A case loses that much for each sign that it would only show a bug again. */
const RANK = 3;
/** Once a kind of shape has had its `variety`, each further one is a rank lower, and again after twice as many. */
const USUAL_VARIETY = 5;

interface Waiting {
  explored: Case;
  bonus: number;
  /** It breaks ties, and follows from the seed. */
  order: number;
}

/** The names under which a case can be put off: its fault, what happens meanwhile, and both. */
function causesOf({ workload, aim, meanwhile, setting }: Case): string[] {
  const [fault, other] = [aim ? `${aim.api} ${aim.fault.kind}` : '', `${meanwhile ?? ''} ${setting ?? ''}`];
  const kind = `${workload.family} ${workload.shape?.slice(0, 2) ?? ''}`;
  return [...new Set([`${kind} ${fault} ${other}`, `${kind} ${fault}  `, `${kind}  ${other}`])];
}

/** The wider sets of cases that a case belongs to, any of which may fail as a whole. */
function setsOf({ workload: { family, shape }, phase, aim, meanwhile, setting }: Case): string[] {
  return [
    shape && `${family}: ${shape.slice(0, 2)}`,
    aim && `${family}: ${aim.api} ${aim.fault.kind}`,
    aim && aim.fault.fields.code === undefined && aim.fault.name,
    meanwhile && `${family}: and ${meanwhile}`,
    meanwhile && `${family}: in ${phase} and ${meanwhile}`,
    setting && `${family}: with ${setting}`,
  ].filter((name) => typeof name === 'string');
}

const workloadOf = ({ workload, style }: Case): string => `${workload.name} in style ${style}`;
const placeOf = ({ workload, phase, aim }: Case): string => `${workload.name} in ${phase} at ${aim?.api}`;
const spotOf = (explored: Case): string => `${placeOf(explored)} ${explored.aim?.fault.name}`;

export class Frontier {
  private readonly draw: (text: string) => number;
  /** The cases by what they were last found to be worth, which rises only with a `miss`. Each list has its next case at the end. */
  private readonly byWorth = new Map<number, Waiting[]>();
  private readonly unsorted = new Set<number>();
  private readonly added = new Set<string>();
  private readonly covered = new Set<string>();
  private readonly missed = new Set<string>();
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

  /** Gives another case a turn with what this one was to show, as it never fired. Each fault at a request gets one such turn. */
  miss(explored: Case): void {
    const { aim } = explored;
    const fault = `${aim?.api} ${aim?.fault.name}`;
    if (!aim || explored.second || this.missed.has(fault)) return;
    this.penalties.set(placeOf(explored), (this.penalties.get(placeOf(explored)) ?? 0) + 1);
    this.missed.add(fault);
    for (const [name] of combinationsOf(explored)) this.covered.delete(name);
    const isAlike = ({ explored: other }: Waiting): boolean =>
      other.aim?.api === aim.api && other.aim.fault.kind === aim.fault.kind;
    const alike = [...this.byWorth.values()].flatMap((list) => list.filter(isAlike));
    for (const [worth, list] of this.byWorth)
      this.byWorth.set(
        worth,
        list.filter((each) => !isAlike(each)),
      );
    for (const waiting of alike) this.put(waiting);
  }

  /** Counts how a case went, and puts off each set of cases of which at least two, and at least half, have failed. */
  note(explored: Case, hasFailed: boolean): void {
    for (const name of setsOf(explored)) {
      const tally = this.tallies.get(name) ?? { tried: 0, failed: 0 };
      tally.tried++;
      if (hasFailed) tally.failed++;
      this.tallies.set(name, tally);
      if (tally.failed >= 2 && tally.failed >= tally.tried / 2) this.penalties.set(name, RANK);
    }
  }

  /** Puts off the cases that have all of this one's parts, as they would mostly show the same bug again. */
  avoid(simplest: Case): void {
    const [cause = ''] = causesOf(simplest);
    const isPlain = !simplest.aim && !simplest.meanwhile && !simplest.setting && !simplest.workload.shape;
    // A workload that fails with no fault can still show other bugs, so it is put off only a little.
    if (isPlain) this.penalties.set(workloadOf(simplest), RANK - 1);
    else this.penalties.set(cause, (this.penalties.get(cause) ?? 0) + RANK);
  }

  private worthOf({ explored, bonus }: Waiting): number {
    const loss = [
      spotOf(explored),
      placeOf(explored),
      workloadOf(explored),
      ...causesOf(explored),
      ...setsOf(explored),
    ].reduce((sum, name) => sum + (this.penalties.get(name) ?? 0), 0);
    // Everything starts above zero, so that a case which is put off comes after one that merely has nothing new.
    return Math.max(0, RANK + this.gainOf(explored) + bonus - loss);
  }

  /** The best of a case's new combinations gives its rank, and each other that is as good moves it up within that rank. */
  private gainOf(explored: Case): number {
    const { shape, variety = USUAL_VARIETY } = explored.workload;
    if (shape) {
      const tried = this.shapes.get(shape.slice(0, 2).join()) ?? 0;
      return Math.max(0, (RANKS.likely - Math.floor(tried / variety)) * RANK);
    }
    const ranks = combinationsOf(explored).flatMap(([name, rank]) => (this.covered.has(name) ? [] : rank));
    const best = Math.max(0, ...ranks);
    return best && best * RANK + Math.min(RANK, ranks.filter((rank) => rank === best).length) - 1;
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
