// CLIENT-104: a client that has nothing to do, or is only waiting, must not keep a core busy.

import type { Entry } from '../../formats/history.ts';
import { atLine } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { findUnfinishedRebalances } from '../rebalancing.ts';
import type { Run } from '../run/run.ts';
import { findExcusedLoops } from './storms.ts';

/**
 * A process burns a core if, with no command or event, it uses this many milliseconds of CPU time at this share of a core. An
 * idle Java, librdkafka or franz-go consumer uses under a tenth, and a busy machine only lowers the share.
 */
const BURNING = { cpu: 2000, share: 0.35 };

export function judgeIdleness(run: Run, judge: Judge): void {
  // A reply that comes a few bytes at a time is work for the client, though nothing shows for it.
  if (judge.spin || run.controlsOf('network.slice').length > 0) return;
  const loops = findExcusedLoops(run);
  let first: Entry<'pulse'> | undefined;
  let cpu = 0;
  for (const pulse of run.entriesOf('pulse')) {
    const isIdle = run.quietPulses.has(pulse.seq) && pulse.cpu !== undefined && run.hadOpenHandle(pulse.seq);
    if (isIdle) judge.exercise('CLIENT-104');
    const isExcused = loops.some(({ at, until }) => at < pulse.at && pulse.since < until);
    const isHot = isIdle && !isExcused && (pulse.cpu ?? 0) >= BURNING.share * (pulse.at - pulse.since);
    first = isHot ? (first ?? pulse) : undefined;
    cpu = isHot ? cpu + (pulse.cpu ?? 0) : 0;
    if (!first || cpu < BURNING.cpu) continue;
    const text = `used ${cpu} ms of CPU time in ${Math.round(pulse.at - first.since)} ms, with no command and no event`;
    judge.violate('CLIENT-104', 'burned', null, [
      atLine('the client', text, pulse),
      ...findUnfinishedRebalances(run, pulse.at),
    ]);
    return;
  }
}
