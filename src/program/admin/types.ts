import type { ADMIN_CALLS } from '../../formats/admin/calls.ts';
import type { Fact, FactOf, Query } from '../../formats/admin/facts.ts';
import type { Resource } from '../../formats/admin/resources.ts';
import type { Capability } from '../../formats/capabilities.ts';
import type { ErrorKind } from '../../formats/protocol/failure.ts';
import type { Command, Result } from '../../formats/protocol/index.ts';
import type { Scenario } from '../../formats/scenario.ts';

// What the file of a resource declares. `index.ts` explains how the parts work together.

export type AdminName = keyof typeof ADMIN_CALLS;
export type AdminCommand<N extends AdminName = AdminName> = N extends unknown ? Omit<Command<N>, 'id'> : never;
export type Kind = Fact['kind'];
export type QueryOf<K extends Kind> = Extract<Query, { kind: K }>;

/** What the witness read around one call. */
export interface Reads {
  before: Fact[];
  after: Fact[];
}

/** The part of a shared cluster that belongs to one run. */
export interface Scope {
  prefix: string;
  /** The scenario's topics, with the prefix in their names. */
  topics: Scenario['topics'];
}

/** What one kind of fact means. */
export interface FactKind<K extends Kind, State> {
  /** Whether each broker answers the query from its own copy of the metadata, which may lag. */
  isReplicated: boolean;
  /** The part of the fact that an admin call can change. It is null if the resource does not exist. */
  stateOf(fact: FactOf<K>): State;
  /** Puts a state into words, for a citation. */
  show(state: State, fact: FactOf<K>): string;
}

/** A query that any broker answers in one request. `Response` has the fields of the reply that the fact is made from. */
export interface WireQuery<K extends Kind, Api extends string, Response> {
  api: Api;
  request(query: QueryOf<K>): object;
  toFact(response: Response, query: QueryOf<K>): FactOf<K>;
}

/** How to remove what a call creates, if deleting the run's topics and groups does not remove it. */
export interface Leftovers<K extends Kind, Api extends string> {
  /** Finds what there is under the run's prefix. */
  query(prefix: string): QueryOf<K>;
  api: Api;
  /** The request that removes what was found. */
  request(found: FactOf<K>): object;
}

/** A call's contract, and those that replace it when the call only validates, or names several resources or groups. */
export interface Contracts<Id> {
  plain: Id;
  validating?: Id;
  several?: Id;
  severalGroups?: Id;
}

interface Call<N extends AdminName, Id> {
  contracts: Contracts<Id>;
  /** The keys of the resources that the command names, in its order. */
  resources(command: AdminCommand<N>): Resource[];
  /** What must be looked up before `queries` can be chosen, such as the partitions that topics have by now. */
  lookups?(scope: Scope): Query[];
  /** What the witness reads before and after the call. For a change, that includes what it must leave alone. */
  queries(command: AdminCommand<N>, scope: Scope, lookedUp: Fact[]): Query[];
}

/** A call that changes resources. `States` has the type of the state of each kind of fact. */
export interface Change<N extends AdminName, Id = string, States extends Record<Kind, unknown> = Record<Kind, unknown>>
  extends Call<N, Id> {
  /** For each kind of fact, the state that the call asks for. Undefined means that it asks nothing of that fact. */
  effects: { [K in Kind]?: (command: AdminCommand<N>, fact: FactOf<K>, reads: Reads) => States[K] | undefined };
  /** The errors with which the call loses a race, and whether a fact shows that some other call has really won it. */
  race?: { errors: ErrorKind[]; isLost(command: AdminCommand<N>, fact: FactOf<'topic'>): boolean };
  /** Whether the call destroys records, so that the witness must read the log first. */
  destroysRecords?: true;
  /** What the effects need to know about the sentinel topic. If there is anything, the harness always creates one. */
  sentinelQueries?(command: AdminCommand<N>, sentinel: string): Query[];
  /** Whether a fact that the call asks nothing of may change all the same. By default it may not. */
  mayChange?(observed: Observed<N>): boolean;
  /** What else is wrong with a fact whose state is as it should be, such as a number that the client misreported. */
  findFlaws?(observed: Observed<N>): Flaw[];
}

/** One fact before and after a change, with what else may explain a difference. */
export interface Observed<N extends AdminName> {
  command: AdminCommand<N>;
  /** Absent if the whole call failed. */
  result?: Result<N>;
  before: Fact;
  after: Fact;
  /** Whether the call asks something of this fact, and the client said that it was done. */
  isDone: boolean;
  /** The admin changes that overlapped the call. */
  concurrent: AdminCommand[];
  /** Whether the run has faults, which may have made the client send its request twice. */
  hasFaults: boolean;
  can(capability: Capability): boolean;
  /** Whether any producer of the run sent a record to the topic. */
  wasSentTo(topic: string): boolean;
}

/** Something that was found wrong, in words for the citations. `before` or `after` is what the broker showed then. */
export type Flaw =
  | { check: 'wrong-answer'; claimed: string; phase: 'before' | 'after'; shown: string }
  | { check: 'side-effect'; before: string; after: string };

/** A call that describes resources. The client's answer and the witness's fact are each turned into an `Answer`. */
export interface Description<N extends AdminName, K extends Kind, Answer, Id = string> extends Call<N, Id> {
  /** What the client said about the resource of this fact. */
  claimed(result: Result<N>, fact: FactOf<K>): Answer;
  /** Each answer that the fact makes correct. */
  correct(fact: FactOf<K>, command: AdminCommand<N>): Answer[];
  show(answer: Answer, fact: FactOf<K>): string;
}

/** A call that lists resources. Each is judged by itself, since some may come or go during the call. */
export interface Listing<N extends AdminName, K extends Kind, Id = string> extends Call<N, Id> {
  /** The resources that the client listed, less those that belong to other runs. */
  listed(result: Result<N>, prefix: string): Resource[];
  /** The resources that the client must list, given this fact. */
  existing(fact: FactOf<K>, command: AdminCommand<N>): Resource[];
}
