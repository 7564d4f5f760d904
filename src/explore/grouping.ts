// Whether two failures are most likely one bug, and what the cases of one bug have in common.
import { groupBy } from '../formats/lists.ts';
import { FATAL_SIGNALS } from '../verifier/validity.ts';
import { type Case, hasHalfReply, withCleanCuts, wordsOf } from './case.ts';
import { type Kind, LENGTHS } from './faults.ts';

/** How a run failed. `signature` is the contract, the rule and, for a call, its kind. */
export interface Sign {
  signature: string;
  contract: string;
  rule: string | null;
  /** The part of the client's message that is the same in every run. */
  message?: string;
}

/** These say only that the client made no progress, which any number of bugs can lead to. */
const VAGUE_CONTRACTS = ['CLIENT-001', 'CLIENT-101', 'CONS-001', 'CONS-005', 'CONS-011', 'FAULT-003'];
/** These are about a client's connections, which all of its handles make in one way. */
const CONNECTION_CONTRACTS = ['CLIENT-102', 'LIFE-103', 'WIRE-105'];
/** Each of these ends with a connection that closes under a request. */
const CONNECTION_FAULTS: (Kind | undefined)[] = ['delay', 'loss', 'cut'];

export function isVague({ contract, rule }: Pick<Sign, 'contract' | 'rule'>): boolean {
  return VAGUE_CONTRACTS.includes(contract) || rule === 'silent';
}

/** Names a bug by how its simplest case fails, and by those parts of that case which tell bugs apart. */
export function identityOf(sign: Sign, explored: Case): string {
  const { signature, contract, rule, message } = sign;
  const { workload, phase, aim, second, meanwhile, setting } = explored;
  // A shrunk case has half of a reply only if it passes with a clean cut. Its bug is then in the code that reads any connection.
  if (hasHalfReply(explored)) return JSON.stringify([signature, 'half a reply']);
  // The signal that ended a process says nothing of where it crashed.
  if (message !== undefined && FATAL_SIGNALS.includes(message))
    return JSON.stringify([signature, message, workload.family]);
  if (message !== undefined) return JSON.stringify([signature, message]);
  // It doesn't matter which fault has cost a member its place, but each group protocol has its own way back.
  if (rule === 'not-rejoined' && aim?.fault.kind !== 'rejoin') return JSON.stringify([signature, workload.name]);
  const isAboutConnections = CONNECTION_CONTRACTS.includes(contract);
  // Where it takes a close or a change of a topic, the fault only keeps some request pending, and any would do.
  if (meanwhile === 'close' || meanwhile?.startsWith('topic-'))
    return JSON.stringify([signature, isAboutConnections ? null : workload.family, meanwhile]);
  const isCut = [aim, second].some((each) => CONNECTION_FAULTS.includes(each?.fault.kind));
  if (isCut && isAboutConnections) return JSON.stringify([signature, null, 'connection']);
  // Each of an admin's phases is one call, whose code is the same whichever of its requests fails.
  if (workload.family === 'admin') return JSON.stringify([signature, workload.family, phase]);
  if (isVague(sign))
    return JSON.stringify([signature, workload.family, workload.shape?.[0], aim?.api, second?.api, meanwhile, setting]);
  return JSON.stringify([
    signature,
    workload.family,
    meanwhile ?? (isCut ? 'connection' : (aim?.fault.kind ?? setting)),
  ]);
}

/** Whether a failure is explained by an earlier one, given the simplest case that shows the earlier one. */
export function isExplained(sign: Sign, explored: Case, earlier: Sign, simplest: Case): boolean {
  if (sign.signature !== earlier.signature) return false;
  if (hasHalfReply(simplest)) return hasHalfReply(explored);
  if (identityOf(sign, withCleanCuts(explored)) === identityOf(earlier, simplest)) return true;
  if (simplest.workload.family !== explored.workload.family)
    return !isVague(sign) && !simplest.aim && !simplest.meanwhile && !simplest.workload.shape;
  return (
    hasPartsOf(explored, simplest) && (!isVague(sign) || simplest.workload.shape?.[0] === explored.workload.shape?.[0])
  );
}

/** Whether a case has the requests, the `meanwhile` and the setting of a simpler one. */
export function hasPartsOf(explored: Case, simplest: Case): boolean {
  const apis = [explored.aim?.api, explored.second?.api];
  return (
    [simplest.aim, simplest.second].every((aim) => !aim || apis.includes(aim.api)) &&
    (['meanwhile', 'setting'] as const).every((part) => (simplest[part] ?? explored[part]) === explored[part])
  );
}

/**
 * The words that a bug's cases have in common, the first case's first. Where that would say nothing of what they share, there is
 * one list for each kind of fault, so that none is empty.
 */
export function causesOf(cases: Case[]): string[][] {
  const common = commonWordsOf(cases);
  const [first] = cases;
  const parts = [first?.aim?.api, first?.aim?.fault.kind, first?.meanwhile && `and-${first.meanwhile}`];
  if (common.some((word) => parts.includes(word))) return [common];
  return [...groupBy(cases, ({ aim, workload }) => aim?.fault.kind ?? workload.name).values()].map(commonWordsOf);
}

/** A bug that a fault brings out shows under a longer one too, so a length stands for itself and the longer ones. */
function commonWordsOf(cases: Case[]): string[] {
  const lengths = Object.keys(LENGTHS);
  const [first = [], ...others] = cases.map((each) => wordsOf({ ...each, learns: undefined }));
  const common = first.filter((word) => !lengths.includes(word) && others.every((words) => words.includes(word)));
  const shortest = Math.min(...cases.map(({ aim }) => lengths.indexOf(aim?.length ?? 'once')));
  const enough = lengths.slice(shortest);
  return shortest === 0 ? common : [...common, enough.length > 1 ? `{${enough.join()}}` : enough.join()];
}
