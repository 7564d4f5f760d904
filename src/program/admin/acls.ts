import type { Acl, AclKey, Resource } from '../../formats/admin/resources.ts';
import { isEqual } from './equality.ts';
import { covers, itemFor, showKey } from './keys.ts';
import type { AdminCommand, Change, FactKind, Flaw, Leftovers, Listing, Observed, WireQuery } from './types.ts';

// Access control lists. The key is `{ acl }`, which holds the whole ACL: one either exists or does not, and has no other
// state. A filter is a key with some fields left null, so it covers the ACLs that it matches.
//
// The witness reads two kinds of fact. `acl` says whether one ACL exists, and a change has its effect on that. `acls` lists
// all that the run has, which shows any that a client created or deleted without being asked.

const CONTRACTS = {
  'ADMIN-101': 'An ACL that is reported created must exist as asked, and no other may appear or go.',
  'ADMIN-102': 'A list of ACLs must hold each ACL that matches the filter, once, and no other.',
  'ADMIN-103': 'Deleting ACLs must remove those that match a filter and no others, and report them truly.',
};
type Id = keyof typeof CONTRACTS;
type AclChange = 'admin.create_acls' | 'admin.delete_acls';

// Kafka's codes for the fields of an ACL.
const ANY = 1;
const TARGETS = { topic: 2, group: 3, transactional_id: 5 };
const PATTERN_TYPES: Record<Acl['pattern_type'], number> = { literal: 3, prefixed: 4 };
const PERMISSIONS: Record<Acl['permission'], number> = { deny: 2, allow: 3 };
const OPERATIONS: Record<Acl['operation'], number> = {
  all: 2,
  read: 3,
  write: 4,
  create: 5,
  delete: 6,
  alter: 7,
  describe: 8,
  cluster_action: 9,
  describe_configs: 10,
  alter_configs: 11,
  idempotent_write: 12,
  create_tokens: 13,
  describe_tokens: 14,
  two_phase_commit: 15,
};

/** The witness asks for every ACL and filters them itself, so that it can't share a mistake in a client's filter. */
const EVERY_ACL = {
  resourceTypeFilter: ANY,
  resourceNameFilter: null,
  patternTypeFilter: ANY,
  principalFilter: null,
  hostFilter: null,
  operation: ANY,
  permissionType: ANY,
};

export interface DescribedAcls {
  resources: {
    resourceType: number;
    resourceName: string;
    patternType: number;
    acls: { principal: string; host: string; operation: number; permissionType: number }[];
  }[];
}

export const acls = {
  contracts: { 2: CONTRACTS },

  facts: {
    acl: {
      isReplicated: true,
      stateOf: ({ exists }) => (exists ? 'exists' : null),
      show: (state) => (state ? 'this ACL' : 'no such ACL'),
    } satisfies FactKind<'acl', 'exists' | null>,
    acls: { isReplicated: true, stateOf: (fact) => fact.acls, show: showAcls } satisfies FactKind<'acls', Acl[]>,
  },

  wire: {
    acl: {
      api: 'DescribeAcls',
      request: () => EVERY_ACL,
      toFact: (response, { acl }) => ({
        kind: 'acl',
        acl,
        exists: includes(decode(response, targetOf(acl).name), acl),
      }),
    } satisfies WireQuery<'acl', 'DescribeAcls', DescribedAcls>,
    acls: {
      api: 'DescribeAcls',
      request: () => EVERY_ACL,
      toFact: (response, { prefix }) => ({ kind: 'acls', acls: decode(response, prefix) }),
    } satisfies WireQuery<'acls', 'DescribeAcls', DescribedAcls>,
  },

  // An ACL outlives the topic or the group that it is on.
  leftovers: {
    'admin.create_acls': {
      query: (prefix) => ({ kind: 'acls', prefix }),
      api: 'DeleteAcls',
      request: (found) => ({
        filters: found.acls
          .map(targetOf)
          .map(({ code, name }) => ({ ...EVERY_ACL, resourceTypeFilter: code, resourceNameFilter: name })),
      }),
    } satisfies Leftovers<'acls', 'DeleteAcls'>,
  },

  calls: {
    'admin.create_acls': {
      contracts: { plain: 'ADMIN-101' },
      resources: keysOf,
      queries: (command, { prefix }) => [
        { kind: 'acls', prefix },
        ...command.acls.map((acl) => ({ kind: 'acl', acl }) as const),
      ],
      effects: { acl: (command, fact) => (itemFor(keysOf(command), fact) ? 'exists' : undefined) },
      mayChange: isList,
      findFlaws: findSideEffects,
    } satisfies Change<'admin.create_acls', Id>,

    'admin.describe_acls': {
      contracts: { plain: 'ADMIN-102' },
      resources: () => [],
      queries: (_, { prefix }) => [{ kind: 'acls', prefix }],
      // The filter names something of this run, so another run's ACL in the answer is a mistake like any other.
      listed: (result) => result.acls.map((acl) => ({ acl: withoutNulls(acl) })),
      existing: (fact, { filter }) => fact.acls.map((acl) => ({ acl })).filter((key) => covers({ acl: filter }, key)),
    } satisfies Listing<'admin.describe_acls', 'acls', Id>,

    'admin.delete_acls': {
      contracts: { plain: 'ADMIN-103' },
      resources: keysOf,
      lookups: ({ prefix }) => [{ kind: 'acls', prefix }],
      queries: (command, { prefix }, lookedUp) => {
        const existing = lookedUp.flatMap((fact) => (fact.kind === 'acls' ? fact.acls : []));
        const matching = existing.filter((acl) => isCovered(keysOf(command), acl));
        return [{ kind: 'acls', prefix }, ...matching.map((acl) => ({ kind: 'acl', acl }) as const)];
      },
      effects: { acl: (command, fact) => (itemFor(keysOf(command), fact) ? null : undefined) },
      mayChange: isList,
      findFlaws: (observed) => [...findSideEffects(observed), ...findMisreportedDeletions(observed)],
    } satisfies Change<'admin.delete_acls', Id>,
  },
};

/** The ACLs that a command creates, or the filters by which it deletes. Any other command has none. */
function keysOf(command: AdminCommand): Resource[] {
  if (command.command === 'admin.create_acls') return command.acls.map((acl) => ({ acl }));
  return command.command === 'admin.delete_acls' ? command.filters.map((acl) => ({ acl })) : [];
}

/** Whether the fact is the run's list of ACLs. That list is meant to change, so `findSideEffects` judges it ACL by ACL. */
function isList({ after }: Observed<AclChange>): boolean {
  return after.kind === 'acls';
}

/** The run's list may gain or lose only the ACLs that this call, or one that overlapped it, was about. */
function findSideEffects({ command, concurrent, before, after }: Observed<AclChange>): Flaw[] {
  if (before.kind !== 'acls' || after.kind !== 'acls') return [];
  const asked = [command, ...concurrent].flatMap(keysOf);
  const unasked = differences(before.acls, after.acls).filter((acl) => !isCovered(asked, acl));
  const show = (list: Acl[], acl: AclKey): string => `${includes(list, acl) ? 'the' : 'no'} ${showKey({ acl })}`;
  return unasked.map((acl) => ({ check: 'side-effect', before: show(before.acls, acl), after: show(after.acls, acl) }));
}

/** If a client says which ACLs it deleted, they must be those that matched. A request that is sent again finds none. */
function findMisreportedDeletions({ result, before, concurrent, hasFaults }: Observed<'admin.delete_acls'>): Flaw[] {
  if (before.kind !== 'acls' || hasFaults || concurrent.flatMap(keysOf).length > 0) return [];
  const outcomes = result?.outcomes?.filter(({ error, deleted }) => !error && deleted) ?? [];
  const reported = outcomes.flatMap(({ deleted }) => deleted ?? []).map(withoutNulls);
  const matching = before.acls.filter((acl) => isCovered(outcomes, acl));
  if (differences(reported, matching).length === 0) return [];
  const [claimed, shown] = [`deleted ${showAcls(reported)}`, `${showAcls(matching)} matched`];
  return [{ check: 'wrong-answer', claimed, phase: 'before', shown }];
}

/** The ACLs of a reply that are on names which start with `prefix`. They are sorted, as each broker has its own order. */
function decode({ resources }: DescribedAcls, prefix: string): Acl[] {
  const own = resources.filter(({ resourceName }) => resourceName.startsWith(prefix));
  const found = own.flatMap((resource) =>
    resource.acls.map((entry) => ({
      [nameOf(TARGETS, resource.resourceType)]: resource.resourceName,
      pattern_type: nameOf(PATTERN_TYPES, resource.patternType),
      principal: entry.principal,
      host: entry.host,
      operation: nameOf(OPERATIONS, entry.operation),
      permission: nameOf(PERMISSIONS, entry.permissionType),
    })),
  );
  return found.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
}

function nameOf<Name extends string>(codes: Record<Name, number>, code: number): Name {
  const name = (Object.keys(codes) as Name[]).find((each) => codes[each] === code);
  if (!name) throw new Error(`an ACL has the code ${code}, which stands for none of ${Object.keys(codes).join(', ')}`);
  return name;
}

function targetOf({ topic, group, transactional_id = '' }: Acl): { code: number; name: string } {
  if (topic !== undefined) return { code: TARGETS.topic, name: topic };
  if (group !== undefined) return { code: TARGETS.group, name: group };
  return { code: TARGETS.transactional_id, name: transactional_id };
}

function isCovered(keys: Resource[], acl: AclKey): boolean {
  return keys.some((key) => covers(key, { acl }));
}

function includes(list: AclKey[], acl: AclKey): boolean {
  return list.some((each) => isEqual(each, acl));
}

/** The ACLs that are in one of the lists and not in the other. */
function differences(a: AclKey[], b: AclKey[]): AclKey[] {
  return [...a.filter((acl) => !includes(b, acl)), ...b.filter((acl) => !includes(a, acl))];
}

function withoutNulls(acl: AclKey): AclKey {
  return Object.fromEntries(Object.entries(acl).filter(([, value]) => value != null));
}

function showAcls(list: AclKey[]): string {
  return `[${list.map((acl) => showKey({ acl })).join(', ')}]`;
}
