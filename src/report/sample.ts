/**
 * An evenly spaced sample of a stream of unknown length. Whenever the sample is full, it keeps every third item, and
 * from then on takes a third as many.
 */
export class Sample<T> {
  private kept: T[] = [];
  private stride = 1;
  private seen = 0;
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  /** `make` is called only for what is taken. Returns the item if it was taken, though it may be dropped later. */
  offer(make: () => T): T | undefined {
    if (this.seen++ % this.stride !== 0) return undefined;
    const item = make();
    this.kept.push(item);
    if (this.kept.length > this.size) {
      this.kept = this.kept.filter((_, index) => index % 3 === 0);
      this.stride *= 3;
    }
    return item;
  }

  get items(): readonly T[] {
    return this.kept;
  }
}
