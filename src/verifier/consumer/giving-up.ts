import type { Run } from '../run/run.ts';
import type { Control, Handle } from '../run/types.ts';

/** Whether a consumer had ended with an error before a line of the history. */
export function hasGivenUp(handle: Pick<Handle, 'events'> | undefined, seq: number): boolean {
  const events = handle?.events.filter((event) => event.seq < seq) ?? [];
  const hasStopped = events.some(({ event }) => event === 'stopped');
  return events.some((event) => event.event === 'error' && (event.error.fatal || hasStopped));
}

/** Whether a wait with `or_fatal` may end because one of its consumers has given up. */
export function isGivenUp(run: Run, { args, seq }: Control<'receive' | 'group.settle'>): boolean {
  return (args.or_fatal ? args.on : []).some((name) => hasGivenUp(run.handles.get(name), seq));
}
