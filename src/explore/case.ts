import { EXPLORE_FAMILY } from '../formats/exploration.ts';
import { type Aim, CLEAN_CUT, HALF_REPLY, type Length } from './faults.ts';
import type { Workload } from './workloads/workload.ts';

/** One point of the space that is explored: a workload, with a fault at one request while something else happens. */
export interface Case {
  workload: Workload;
  /** The phase in which the fault or the `meanwhile` comes, and after which progress is demanded. Without one, the workload runs to its end. */
  phase?: string;
  aim?: Aim & { length: Length };
  /** A fault at a request that the client makes only to recover from the first. */
  second?: Aim;
  meanwhile?: string;
  setting?: string;
  /** Which of the subject's styles it runs in, from 1. */
  style: number;
  /** Whether it is the run that shows which requests the workload makes. */
  learns?: true;
}

/** Whether a leader or a coordinator really moves in it, which takes three brokers of its own. */
export function movesRole({ aim }: Case): boolean {
  return aim?.fault.moves !== undefined;
}

/** Whether a fault in it leaves half of a reply in the client's buffer. */
export function hasHalfReply({ aim, second }: Case): boolean {
  return [aim, second].some((each) => each?.fault === HALF_REPLY);
}

/** The same case, in which a connection is cut before any of the reply instead of in its middle. */
export function withCleanCuts(explored: Case): Case {
  const clean = <A extends Aim>(aim?: A): A | undefined =>
    aim?.fault === HALF_REPLY ? { ...aim, fault: CLEAN_CUT } : aim;
  return { ...explored, aim: clean(explored.aim), second: clean(explored.second) };
}

export function wordsOf({ workload, phase, aim, second, meanwhile, setting, style, learns }: Case): string[] {
  return [
    workload.name,
    ...(workload.shape ?? []),
    learns && 'learn',
    phase && `in-${phase}`,
    ...(aim ? [aim.api, aim.fault.kind, aim.fault.name, aim.length] : []),
    second && `then-${second.api}`,
    second && `then-${second.fault.name}`,
    meanwhile && `and-${meanwhile}`,
    setting && `with-${setting}`,
    style > 1 && `style-${style}`,
  ].filter((word) => typeof word === 'string');
}

export function idOf(explored: Case): string {
  return `${EXPLORE_FAMILY}/${wordsOf(explored).join('.')}`;
}

/** The cases that are one step simpler than this one, after the one that takes all of those steps at once. */
export function simplerThan(explored: Case): Case[] {
  const { workload, aim, second, meanwhile, setting, style } = explored;
  const changes: Partial<Case>[] = [
    second && { second: undefined },
    meanwhile !== undefined && { meanwhile: undefined, ...(!aim && { phase: undefined }) },
    setting !== undefined && { setting: undefined },
    aim && aim.length !== 'once' && { aim: { ...aim, length: 'once' as const } },
    style > 1 && { style: 1 },
  ].filter((change) => typeof change === 'object');
  const unfaulted = { aim: undefined, second: undefined, ...(meanwhile === undefined && { phase: undefined }) };
  return [
    ...(aim ? [unfaulted] : []),
    // The steps that demand progress may be all that it takes.
    ...(aim && meanwhile === undefined ? [{ aim: undefined, second: undefined }] : []),
    ...(hasHalfReply(explored) ? [withCleanCuts(explored)] : []),
    ...(changes.length > 1 ? [Object.assign({}, ...changes)] : []),
    ...changes,
    ...(aim?.length === '30s' ? [{ aim: { ...aim, length: '6s' } }] : []),
    ...(workload.simpler?.() ?? []).map((smaller) => ({ workload: smaller })),
  ].map((change) => ({ ...explored, ...change }));
}
