import { setFlagsFromString } from 'node:v8';

/**
 * V8 lets a heap grow to four times what is alive before it collects, and reading evidence makes much garbage. This holds the
 * peak near what is kept. It sets the whole process, so the library leaves it alone.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
}
