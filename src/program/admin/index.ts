// What admin calls mean. The harness and the verifier know no resource by name: they work from what is declared here.
//
// The file of each resource declares:
//   contracts   the statements of its contracts, by the edition that added them
//   facts       for each kind of fact, the typed state that a call can change, and the words for it
//   calls       for each call, its resources, what the witness reads, and the effect that it has or the answer that is right
//   wire        the request that answers a query, if any broker can answer it in one (optional)
//   leftovers   for each call that leaves something behind after a run, how to find and remove it (optional)
//
// For example, the witness reads the fact `{ kind: 'topic', topic: 't', partitions: [...] }`, whose state is
// `{ partitions: 2, replicas: 1 }`. The effect of `admin.add_partitions { topic: 't', partitions: 5 }` on that fact is the
// state `{ partitions: 5, replicas: 1 }`. The harness waits until every broker shows that state, and the verifier
// reports a violation if one does not.
import { acls } from './acls.ts';
import { cluster } from './cluster.ts';
import { groups } from './groups.ts';
import { logs } from './logs.ts';
import { offsets } from './offsets.ts';
import { otherSettings } from './other-settings.ts';
import { replicas } from './replicas.ts';
import { settings } from './settings.ts';
import { topics } from './topics.ts';
import type { AdminName, Change, Kind } from './types.ts';

const RESOURCES = [cluster, topics, settings, otherSettings, replicas, logs, groups, offsets, acls] as const;

export const FACT_KINDS = merge(RESOURCES, 'facts') satisfies Record<Kind, unknown>;
export const WIRE_QUERIES = merge(RESOURCES, 'wire');
export const LEFTOVERS = merge(RESOURCES, 'leftovers');
export const CALLS = merge(RESOURCES, 'calls') satisfies {
  // This makes the compiler check that each effect has the type of its fact's state.
  [N in AdminName]: Change<N, string, States> | { claimed: unknown } | { listed: unknown };
};

type States = { [K in Kind]: ReturnType<(typeof FACT_KINDS)[K]['stateOf']> };
export type State = States[Kind];

const CONTRACTS = RESOURCES.map(({ contracts }) => contracts);

/** The statements of the admin contracts that an edition added, in the order of their IDs. */
export function adminContractsOf<E extends 1 | 2>(edition: E): Merged<(typeof CONTRACTS)[number], E> {
  const statements = Object.entries(merge(CONTRACTS, edition) as object);
  return Object.fromEntries(statements.sort(([a], [b]) => (a < b ? -1 : 1))) as Merged<(typeof CONTRACTS)[number], E>;
}

/** The intersection of the tables that the members of `Union` have under `Part`. */
type Merged<Union, Part extends PropertyKey> = (
  Union extends unknown
    ? (table: Part extends keyof Union ? Union[Part] : object) => void
    : never
) extends (table: infer All) => void
  ? All
  : never;

/** Joins the tables that the items have under one name. */
function merge<T extends object, Part extends PropertyKey>(items: readonly T[], part: Part): Merged<T, Part> {
  return Object.assign({}, ...items.map((item) => Reflect.get(item, part)));
}
