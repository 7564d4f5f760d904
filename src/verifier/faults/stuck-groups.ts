// A fault may go unmet because the client's group never finished a rebalance. That is the client's failure, not the scenario's.
import { DEFAULT_BOUND } from '../../formats/scenario.ts';
import { brokerShows } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { findUnfinishedRebalances } from '../rebalancing.ts';
import type { Run } from '../run/run.ts';
import { absencesOf, faultsOf, membersOf } from '../watch/disturbances.ts';
import { hitsOf } from './adversary.ts';

/** Reports each group that was still rebalancing when the wait for a fault ran out. Returns whether there was one. */
export function judgeStuckGroups(run: Run, judge: Judge): boolean {
  const wait = run.controlsOf('fault.await').find(({ met, args }) => !met && args.within >= DEFAULT_BOUND);
  if (!wait || !wasLeftAlone(run) || findUnfinishedRebalances(run, wait.at).length === 0) return false;
  const stuck = run.statesOf(wait, 'group').filter(({ fact }) => fact.members.length > 0 && fact.state !== 'Stable');
  for (const state of stuck) {
    judge.checkInTime('CONS-005', 'not-stable', false, { ...wait, bounded: true }, wait.step, () => [
      brokerShows(`group "${state.fact.group}"`, `the state ${state.fact.state}, before any fault had hit`, state),
    ]);
  }
  return stuck.length > 0;
}

/** Whether the run's only fault hit nothing, and no step kept a member from its part in a rebalance. */
function wasLeftAlone(run: Run): boolean {
  const [armed] = run.controlsOf('adversary.arm');
  if (!armed || hitsOf(run, armed).length > 0 || faultsOf(run).length > 1) return false;
  const isPresent = membersOf(run).every(
    (member) =>
      absencesOf(run, member).length === 0 &&
      (member.open.command.instance_id === null || member.closedAt === Infinity),
  );
  return isPresent && run.controlsOf('process.kill').length === 0;
}
