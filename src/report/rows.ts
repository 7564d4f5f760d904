/** How many rows of each sort are kept. */
const MOST_ROWS = { inStep: 24, inRun: 200 };
/** How many rows are kept at the end of a stretch that is left out, since what came last often explains what comes next. */
const TAIL = 3;

export interface Row {
  text: string;
  /** In milliseconds since the run began. */
  at: number;
  /** Its line in the history, if it is of the history. */
  line?: number;
  /** Set if it stands for rows that are left out. */
  isGap?: true;
}

/** Keeps a bounded number of a stream's rows, in order, and counts the rest where they stood. */
export class Rows {
  private readonly kept: Row[] = [];
  private readonly counts = { inStep: new Map<string, number>(), inRun: new Map<string, number>() };
  private gap?: { first: Row; count: number; tail: Row[] };

  /** Each `sort` has limits of its own, so that routine rows can't crowd the errors out. A row that `isNeeded` has none. */
  add(row: Row, sort: string, isNeeded: boolean): void {
    const scopes = ['inStep', 'inRun'] as const;
    const count = (scope: (typeof scopes)[number]): number => this.counts[scope].get(sort) ?? 0;
    if (isNeeded || scopes.every((scope) => count(scope) < MOST_ROWS[scope])) {
      for (const scope of scopes) this.counts[scope].set(sort, count(scope) + 1);
      this.closeGap();
      this.kept.push(row);
      return;
    }
    this.gap ??= { first: row, count: 0, tail: [] };
    this.gap.count++;
    if (this.gap.tail.push(row) > TAIL) this.gap.tail.shift();
  }

  beginStep(): void {
    this.counts.inStep.clear();
  }

  finish(): Row[] {
    this.closeGap();
    return this.kept;
  }

  private closeGap(): void {
    if (!this.gap) return;
    const { first, count, tail } = this.gap;
    const leftOut = count - tail.length;
    if (leftOut === 1) this.kept.push(first);
    else if (leftOut > 1)
      this.kept.push({ ...first, isGap: true, text: `    … ${leftOut} more lines, which --all shows` });
    this.kept.push(...tail);
    this.gap = undefined;
  }
}
