import { setFlagsFromString } from 'node:v8';

/**
 * V8 lets a heap grow to four times what is alive before it collects. This holds the peak near what is kept, and costs little
 * while that is small. It sets the whole process, so the library leaves it alone.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
}
