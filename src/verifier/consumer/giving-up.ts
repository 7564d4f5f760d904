import type { Run } from '../run/run.ts';
import type { Control } from '../run/types.ts';

/** Whether a wait with `or_fatal` may end because one of its consumers has given up. */
export function isGivenUp(run: Run, { args, seq }: Control<'receive' | 'group.settle'>): boolean {
  return (args.or_fatal ? args.on : []).some((name) => {
    const events = run.handles.get(name)?.events.filter((event) => event.seq < seq) ?? [];
    const hasStopped = events.some(({ event }) => event === 'stopped');
    return events.some((event) => event.event === 'error' && (event.error.fatal || hasStopped));
  });
}
