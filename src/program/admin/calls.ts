import type { Fact, Query } from '../../formats/admin/facts.ts';
import type { Resource } from '../../formats/admin/resources.ts';
import { isEqual } from './equality.ts';
import { CALLS, FACT_KINDS, type State } from './index.ts';
import { covers, isSameQuery, type Outcome } from './keys.ts';
import type { AdminCommand, AdminName, Change, Description, FactKind, Kind, Listing, Reads, Scope } from './types.ts';

// The questions that the harness and the verifier ask about any admin call or fact, whatever its resource.

type Contract = (typeof CALLS)[AdminName]['contracts'] extends infer C
  ? C extends unknown
    ? C[keyof C]
    : never
  : never;
export type AnyChange = Change<AdminName, Contract, Record<Kind, State>>;
export type AnyDescription = Description<AdminName, Kind, unknown, Contract>;
export type AnyListing = Listing<AdminName, Kind, Contract>;

export const ADMIN_NAMES = Object.keys(CALLS) as AdminName[];

/** What the file of its resource declares about a command. */
export function declarationOf({ command }: AdminCommand): AnyChange | AnyDescription | AnyListing {
  return CALLS[command] as AnyChange | AnyDescription | AnyListing;
}

/** The declaration of a command, if that is an admin change. */
export function changeOf({ command }: { command: string }): AnyChange | undefined {
  const meaning = CALLS[command as AdminName] as AnyChange | undefined;
  return meaning?.effects && meaning;
}

type ChangeName = { [N in AdminName]: (typeof CALLS)[N] extends { effects: unknown } ? N : never }[AdminName];

export function isChange<C extends { command: string }>(command: C): command is C & AdminCommand<ChangeName> {
  return changeOf(command) !== undefined;
}

/** Whether a command only asks the broker to check a change. */
export function isValidation(command: AdminCommand): boolean {
  return 'validate_only' in command && command.validate_only;
}

/** The keys of the resources that a command names, in its order. */
export function resourcesOf(command: AdminCommand): Resource[] {
  return declarationOf(command).resources(command);
}

/** What the witness reads before and after a call, each thing once. `lookedUp` has the answers to the call's `lookups`. */
export function queriesFor(command: AdminCommand, scope: Scope, lookedUp: Fact[]): Query[] {
  const queries = declarationOf(command).queries(command, scope, lookedUp);
  return queries.filter((query, index) => queries.findIndex((each) => isSameQuery(each, query)) === index);
}

/** The state that a fact must have once a change has been made. It is undefined if the command asks nothing of the fact. */
export function effectOf(command: AdminCommand, fact: Fact, reads: Reads): State | undefined {
  if (isValidation(command)) return undefined;
  return changeOf(command)?.effects[fact.kind]?.(command, fact as never, reads);
}

/** Whether a command asks something of a fact, and the fact has that state. */
export function showsEffectOf(command: AdminCommand, fact: Fact, reads: Reads): boolean {
  return isEqual(effectOf(command, fact, reads), stateOf(fact));
}

/** The part of a fact that an admin call can change. It is null if the resource does not exist. */
export function stateOf(fact: Fact): State {
  return kindOf(fact).stateOf(fact);
}

export function haveSameState(a: Fact, b: Fact): boolean {
  return isEqual(stateOf(a), stateOf(b));
}

/** Puts the state of a fact into words, or else another state that the fact might have had. */
export function showState(fact: Fact, state = stateOf(fact)): string {
  return kindOf(fact).show(state, fact);
}

/** Whether each broker answers a query from its own copy of the metadata, which may lag. */
export function isReplicated(query: Query | Fact): boolean {
  return kindOf(query).isReplicated;
}

/** The outcome of each resource, unless the client only succeeds or fails as a whole. */
export function outcomesOf(result: object | undefined): Outcome[] | undefined {
  return (result as { outcomes?: Outcome[] | null } | undefined)?.outcomes ?? undefined;
}

/** Whether the client said that it had done what was asked for this resource, or for the resource of this fact. */
export function isReportedDone(result: object | undefined, part: Resource | Fact): boolean {
  if (result === undefined) return false;
  return outcomesOf(result)?.some((outcome) => !outcome.error && covers(outcome, part)) ?? true;
}

function kindOf({ kind }: Query | Fact): FactKind<Kind, State> {
  return FACT_KINDS[kind] as FactKind<Kind, State>;
}
