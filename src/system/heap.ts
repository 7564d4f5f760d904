import { setFlagsFromString } from 'node:v8';

/**
 * Makes V8 collect garbage once the heap is this many percent larger than the live data. By default it lets the heap grow to
 * four times that. The extra collections are cheap while there is little live data. The flag applies to the whole process, so
 * the library never calls this.
 */
export function keepHeapSmall(percent = 20): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

/** Judging a soak takes about 600 bytes for each operation. Beside the time that it runs for, more collections cost little. */
export function keepHeapSmallForSoak(): void {
  keepHeapSmall(5);
}
