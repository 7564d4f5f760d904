import { MAX_ATTEMPTS } from '../formats/qualification.ts';

export type Judgement = 'good' | 'bad' | 'skipped';

/** The chance that a bad version passes all its runs, and is taken for a good one. */
const RISK = 0.01;

/** How often a version must pass to be good, given in how many of how many runs a bad one failed. */
export function passesNeeded(failed: number, runs: number): number {
  // A few runs may overstate the rate, so one more pass is counted than was seen.
  return Math.min(MAX_ATTEMPTS, Math.ceil(Math.log(RISK) / Math.log(1 - failed / (runs + 1))));
}

/** Given a list whose first item is good and whose last is bad, finds a good one and a bad one with only skipped ones between. */
export async function narrow<T>(items: T[], judge: (item: T) => Promise<Judgement>): Promise<[good: T, bad: T]> {
  let left = items;
  while (left.length > 2) {
    const middle = left.length >> 1;
    const judgement = await judge(left[middle] as T);
    if (judgement === 'skipped') left = left.toSpliced(middle, 1);
    else left = judgement === 'good' ? left.slice(middle) : left.slice(0, middle + 1);
  }
  return left as [T, T];
}
