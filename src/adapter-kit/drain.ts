import type { CLOSING_TIME } from '../formats/protocol/client.ts';
import type { Result } from '../formats/protocol/index.ts';

export type Leftover = NonNullable<Result<'finish'>['active']>[number];

const LIMIT: typeof CLOSING_TIME = 3000;
const KINDS: Record<string, Leftover['kind']> = {
  Timeout: 'timer',
  Immediate: 'timer',
  TCPSocketWrap: 'connection',
  TLSWrap: 'connection',
};

/** Lists what keeps this process from ending, leaving out its standard streams. */
export function listResources(): string[] {
  return process.getActiveResourcesInfo().filter((name) => name !== 'PipeWrap' && name !== 'TTYWrap');
}

/**
 * Waits until the process has nothing left to do, as an application's would before it ends by itself. If that doesn't happen
 * in time, it gives what is still active, other than the resources in `before`.
 */
export function drain(before: string[]): Promise<Leftover[]> {
  return new Promise((resolve) => {
    process.once('beforeExit', () => resolve([]));
    setTimeout(() => {
      const active = listResources();
      for (const name of before) if (active.includes(name)) active.splice(active.indexOf(name), 1);
      // Node doesn't list what a native addon holds, so something that has no name here may be keeping it alive.
      if (active.length + before.length === 0) active.push('a handle of a native addon');
      resolve(active.map((name) => ({ kind: KINDS[name] ?? 'other', name })));
    }, LIMIT).unref();
  });
}
