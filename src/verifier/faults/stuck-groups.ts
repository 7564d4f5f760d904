// A fault may go unmet because the client's group never finished a rebalance. That is the client's failure, not the scenario's.
import { DEFAULT_BOUND } from '../../formats/scenario.ts';
import { findMember } from '../../formats/state.ts';
import type { Citation } from '../../formats/verdict.ts';
import { brokerShows } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { citeUnfinishedRebalance } from '../rebalancing.ts';
import type { Run } from '../run/run.ts';
import type { Control, Handle } from '../run/types.ts';
import { absencesOf, faultsOf, hasAbsentees, membersOf } from '../watch/disturbances.ts';
import { hitsOf } from './adversary.ts';

/** An assignor does its work in milliseconds, after at most one request for metadata. */
const ASSIGNING_BOUND = 15_000;

/** The steps that waited in vain for a fault to hit, or to end. */
export function unmetWaitsOf(run: Run): Control<'fault.await' | 'adversary.release'>[] {
  return [...run.controlsOf('fault.await'), ...run.controlsOf('adversary.release')].filter(({ met }) => !met);
}

/** Reports each group that had not finished a rebalance when the wait for a fault ran out. Returns whether there was one. */
export function judgeStuckGroups(run: Run, judge: Judge): boolean {
  const wait = unmetWaitsOf(run).find(({ args }) => args.within >= DEFAULT_BOUND);
  if (!wait || !wasLeftAlone(run)) return false;
  const span = { ...wait, bounded: true };
  let isStuck = false;
  for (const state of run.statesOf(wait, 'group')) {
    const { fact } = state;
    const members = membersOf(run).filter(({ open }) => open.command.group === fact.group);
    const waiting = members.filter((member) => citeUnfinishedRebalance(member, wait.at));
    // Some clients report nothing until a rebalance is over, and then only the broker shows that it has stalled.
    const lacksAssignment = fact.state === 'CompletingRebalance' && joinedLongBefore(run, members, wait.at);
    const owner = waiting.find(({ open }) => findMember(fact, open.command)?.partitions.length);
    const shows = (text: string): Citation[] => [
      brokerShows(`group "${fact.group}"`, `${text}, before any fault had hit`, state),
    ];
    if (lacksAssignment || (waiting.length > 0 && fact.state !== 'Stable'))
      judge.checkInTime('CONS-005', 'not-stable', false, span, wait.step, () => shows(`the state ${fact.state}`));
    else if (owner)
      judge.checkInTime('CONS-010', 'wrong-assignment', false, span, wait.step, () =>
        shows(`"${owner.name}" owns partitions`),
      );
    else continue;
    isStuck = true;
  }
  return isStuck;
}

/** Whether the last answer to a JoinGroup of these members came so long ago that their leader should have assigned the partitions. */
function joinedLongBefore(run: Run, members: Handle[], time: number): boolean {
  const joins = members.flatMap((member) => run.requestsOf(member, 'JoinGroup'));
  return run.hasEveryRequest && joins.length > 0 && joins.every(({ until }) => until < time - ASSIGNING_BOUND);
}

/** Whether the run's only fault hit nothing, and no step kept a member from its part in a rebalance. */
function wasLeftAlone(run: Run): boolean {
  const [armed] = run.controlsOf('adversary.arm');
  if (!armed || hitsOf(run, armed).length > 0 || faultsOf(run).length > 1) return false;
  const members = membersOf(run);
  return !hasAbsentees(run, members) && members.every((member) => absencesOf(run, member).length === 0);
}
