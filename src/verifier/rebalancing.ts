// A client that hangs in a rebalance fails whichever wait comes next, in any scenario. This names the cause.
import { atLine, type Citation } from './citations.ts';
import { isCall, type Run, succeeded } from './run/run.ts';
import type { Handle } from './run/types.ts';

const TURNS = ['assigned', 'revoked', 'lost', 'stopped'];

/** Cites each group member that had been assigned nothing by this time, since it opened or since it last gave partitions up. */
export function findUnfinishedRebalances(run: Run, time: number): Citation[] {
  return [...run.handles.values()].flatMap((handle) => citeUnfinishedRebalance(handle, time) ?? []);
}

export function citeUnfinishedRebalance({ name, open, events }: Handle, time: number): Citation | undefined {
  if (!isCall(open, 'consumer.open') || open.command.protocol === 'direct' || !succeeded(open) || open.at > time)
    return undefined;
  const last = events.findLast(({ event, at }) => at <= time && TURNS.includes(event));
  if (last?.event === 'assigned' || last?.event === 'stopped') return undefined;
  const since = last ? `its partitions were ${last.event}` : 'it opened';
  return {
    ...atLine(`consumer "${name}"`, `has reported no assignment since ${since}`, last ?? open),
    rebalancing: true,
  };
}
