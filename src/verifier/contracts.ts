// Every contract's statement. The rules themselves are in a file for each family.

import { adminContractsOf } from '../program/admin/index.ts';

const VALIDITY_1 = {
  'HARNESS-001': 'The harness, the environment and the adapter process must hold up to the end, within the deadline.',
  'CAP-001': 'The adapter must load the declared client, offer exactly the declared capabilities, and honour them.',
  'PROTO-001': 'Each event must be well formed, of this protocol version, and about something that was issued.',
  'WITNESS-101': 'Every witness that the run names must read it, and they must agree on all that both can see.',
  'CONCUR-001': 'A group of actors must be released once, before any of them acts, and joined once.',
  'CONCUR-002': 'The actors that complete must be exactly those that were started.',
  'FAULT-001': 'A role must have one owner before its broker is stopped, and another after the election.',
  'FAULT-002': 'A stopped broker must stay down until it is brought back, and must then be found ready.',
  'POLICY-001':
    'A policy must be altered, confirmed by a query of its own, met by the client, and confirmed as removed.',
  'NET-001': "Each fault of the network must have its measured effect on some of the client's traffic.",
  'NET-002': 'The network proxy must run once, and end well.',
  'ADV-001': 'Each fault of the adversary must be armed once, before it hits.',
  'ADV-002': 'Each fault of the adversary must hit the requests that its step names, as often as it says.',
  'ADV-003': 'The adversary must record every exchange without a gap, and end well.',
} as const;

const VALIDITY_2 = {
  'FAULT-101': 'A change of the cluster must show, as its step says, in what is read before and after it.',
  'NET-101':
    'Each dead or silent entry of a bootstrap list must be found so, and be in the list that the client is given.',
} as const;

/** Breaking one of these makes a run `invalid`, in every edition. Breaking any other makes it `failed`. */
export const VALIDITY = { ...VALIDITY_1, ...VALIDITY_2 } as const;

const EDITION_1 = {
  'PROTO-002': 'Every record in the log must come from an operation that was issued.',
  'CLIENT-001': 'A call may fail only where, and how, the scenario allows.',
  'CLIENT-101': 'A call must settle within its bound.',
  'CLIENT-102': 'The client must not crash its process, or throw outside a call.',
  'SEC-101':
    'With a wrong password, token or certificate, an untrusted CA or a wrong host name, a client must not get through.',

  'PROD-001': 'A send must be accepted or rejected, once.',
  'PROD-002': 'An accepted send must get one terminal, and a rejected send none.',
  'PROD-003': 'An acknowledged send must be in the log.',
  'PROD-004': 'A send reported as definitely not sent must not be in the log.',
  'PROD-005': "An idempotent producer's uncertain send must not be in the log twice.",
  'PROD-006': 'A record must be stored with the key, value and headers that it was given, in its partition.',
  'PROD-007': 'A send must end in a way that the scenario allows.',
  'PROD-008': 'The log must hold as many copies of a send as the scenario allows.',
  'PROD-009': "A failed send's error must be one that the scenario allows.",
  'PROD-010': 'A reported offset must be where the record is, and only an acknowledgement may report one.',
  'PROD-011':
    'Sends to one partition must be stored in order, if they were awaited in turn, are idempotent, or were promised that order.',
  'PROD-012': "Cancelling a send must never go back a stage, and must agree with the send's terminal.",
  'PROD-101': 'A rejected send must not be in the log.',
  'PROD-102': 'Large records that compress well must be stored in the configured codec.',
  'PROD-103': "An idempotent producer's batches must carry its ID, and sequence numbers without a gap.",
  'PROD-104': "A client that claims Java's partitioner must put a keyed record where murmur2 does.",
  'PROD-105': 'A timestamp that a send gives must be stored as given, on a create-time topic.',

  'CONS-001': 'A running consumer must deliver what is waiting for it, within the bound.',
  'CONS-002': 'A consumer must deliver the expected records, once each, and no others.',
  'CONS-003': 'A commit that the client reports must be on the broker.',
  'CONS-004': 'A group must run under the protocol that was asked for, with positive epochs.',
  'CONS-005': "A group's assignment must settle within the bound.",
  'CONS-006': "A group's members must between them own every subscribed partition, and none twice.",
  'CONS-007': 'Live members must have distinct IDs, and the broker must count as many.',
  'CONS-008': 'Several members must between them deliver each expected record once, and commit them all.',
  'CONS-009': 'A member must deliver only from partitions that it owns.',
  'CONS-010': 'Members must report the partitions that a join or a leave moves.',
  'CONS-011': 'With each of three brokers stopped in turn, a member must commit or accept records in every outage.',
  'CONS-012': 'A delivered record must have the bytes and timestamp that the log has at its offset.',
  'CONS-013': "A direct consumer's seek, pause, resume, or change of partitions must complete.",
  'CONS-014': "A group member's seek, pause or resume must complete.",
  'CONS-101': 'A partition must be delivered in order from its position, with nothing skipped, repeated or invented.',
  'CONS-102': "A committed position must be past the last delivered record, skip nothing, and not pass the log's end.",
  'CONS-103': 'No consumer may deliver a marker, and a read-committed one no aborted or undecided record.',
  'CONS-104': 'A paused partition must deliver nothing new until it is resumed or rebalanced.',

  'SHARE-001': 'Creating a member of a share group must complete.',
  'SHARE-002': 'A share member must acquire the record that waits for it, with at least the declared delivery count.',
  'SHARE-003': 'An acknowledgement must succeed, and until then nobody else may acquire what the member holds.',
  'SHARE-004':
    'Closing a share member must complete. Its last decisions must take effect if it succeeds, and not if it fails as unsent.',
  'SHARE-005': 'A member that acquires records must be in the share group, at a positive epoch.',
  'SHARE-006': 'An acquired record must be in the log at its offset, with the same bytes and timestamp.',
  'SHARE-007': 'Share members must acquire the whole expected set and no other record, in order within each batch.',
  'SHARE-008':
    "An acknowledgement must report one outcome for each partition, and the broker must hold each record's own decision.",
  'SHARE-009': 'A released or dropped record must return with a higher count, and an accepted or rejected one never.',
  'SHARE-010':
    'Under a strict limit a batch must not be larger, and batches must have the sizes that the scenario allows.',

  'TXN-001': 'A transaction must end once, as it was asked to.',
  'TXN-002': 'A committed transaction must be visible whole, once, and an aborted one not at all.',
  'TXN-003': 'A producer that was replaced under its ID must be fenced, and what it staged must never be visible.',
  'TXN-004': 'Each send of a transaction must be accepted and staged once, before the commit completes.',
  'TXN-005': "A transaction's records must have their declared bytes, their reported offsets, and call order.",
  'TXN-006': "One producer's transactions must not overlap.",
  'TXN-007': 'A transaction must carry the offset after the input that a live member delivered.',
  'TXN-008': "A commit must move the group's offsets, and an abort must leave them.",
  'TXN-101': 'A client that promises so must not commit a transaction in which a send failed.',
  'TXN-102': 'A commit with an unknown outcome must be visible whole or not at all.',

  ...adminContractsOf(1),

  'LIFE-001': 'Creating a client must complete.',
  'LIFE-002': 'Creating a producer must complete.',
  'LIFE-003': 'A flush must complete.',
  'LIFE-004': 'Closing a producer must complete.',
  'LIFE-005': 'Shutting a client down must complete.',
  'LIFE-006': 'Finishing must complete.',
  'LIFE-007': 'A readiness check must complete.',
  'LIFE-008': 'Creating a direct consumer must complete.',
  'LIFE-009': "Setting a direct consumer's assignment must complete.",
  'LIFE-010': 'Closing a direct consumer must complete.',
  'LIFE-011': 'Creating a group consumer must complete.',
  'LIFE-012': 'Closing a group consumer must complete.',
  'LIFE-013': 'Starting a transactional producer must complete.',
  'LIFE-014': 'Closing a transactional producer must complete.',
  'LIFE-015':
    'However often a member is closed, its stream must end once, and it must leave its group unless it is static.',
  'LIFE-101': 'When a flush completes, or a close that promises to drain, every earlier send must have its terminal.',
  'LIFE-102': 'A send after close must be rejected or fail, and must not hang.',

  'METRICS-001': 'A request for metrics must give one snapshot, of the right producer, with some counter in it.',
  'METRICS-002':
    "A snapshot's counters must agree with each other and stay within their bounds, and cumulative ones must never fall.",
  'METRICS-003':
    'After a flush, the counters must cover every acknowledged record, and show a healthy producer with none in flight.',

  'CONCUR-003': "Each actor's calls must have their own outcomes between the release and the join.",
  'CONCUR-004': 'The offset that an actor is told must be that of its own record.',

  'FAULT-003': "A client must make a role's kind of progress while the role's first owner is still down.",
  'POLICY-002': 'A denied call must fail with an authorization error, and have no effect.',
  'POLICY-003': 'Once a denial is removed, the call must work.',
  'POLICY-004': 'A client must make progress under a quota.',
  'NET-003': 'A send must not be acknowledged while its bytes are held, and must be when they are only slowed.',
  'NET-004': 'A client must make progress after the network is healed or its connections are cut.',
  'ADV-004': 'Under a damaged reply, a question must get the right answer or an error.',

  'SOAK-101': "After warm-up, the client's memory, threads and open files must not keep growing.",
} as const;

/** A subject of edition 1 is shown a failure of these, and its gate stays open. */
const EDITION_2 = {
  'CLIENT-103': 'The client must not spin, keeping its process busy so that it answers nothing.',
  'CLIENT-104': 'The client must not keep a core busy while it is idle or waiting.',
  'CLIENT-105':
    "An error must be of the broker's kind where the client promises that, and one that a retry mends must not be fatal.",
  'PROD-106': 'A client that promises so must not put all its records that have no key in one partition.',
  'LIFE-103': 'Once its last handle has closed, a client must keep no connection, thread or timer, and throw nothing.',
  'WIRE-101': 'A request must agree with the settings of its handle, and with the decisions that it was given.',
  'WIRE-102': 'A member must not be silent for a session, and must join again when it is told to.',
  'WIRE-103': 'A member must not lose its partitions, nor a group rebalance, without a cause.',
  'WIRE-104': 'A producer must wait for its back-off before it retries.',
  'WIRE-105': 'A client must not storm a broker with requests that its work does not call for.',
  'WIRE-106': 'A client that a broker keeps telling "not me" must ask who the leader or the coordinator is.',
  'WIRE-107': 'A client that promises so must send a broker nothing while that broker has it throttled.',
  'WIRE-108': 'A handle must send no request once it has closed.',
  'WIRE-109': 'A consumer in a rack must fetch from the follower that the leader names.',
  'WIRE-110': 'A request must have no higher version than its broker has offered.',
  'FAULT-102': 'A send that waits for all replicas must not be acknowledged while too few of them are in sync.',
  'SEC-103': 'A client that has been given new credentials must log in with those on each new connection.',
  'SEC-102': 'A client that promises so must renew its login on its open connections before the session expires.',
  ...adminContractsOf(2),
  'ADMIN-104': 'A change may fail for having lost a race only if the broker shows that another change won.',
  'ADMIN-105': 'A client that promises an outcome for each resource must not fail a whole call for one of them.',
  'CONS-105':
    'A static member must join under its instance ID, keep its place as it closes, and restart with no rebalance.',
  'CONS-106': 'A record whose handler failed must come again before any later one, and must not be committed past.',
  'CONS-107': 'A member that was evicted must not commit until it has joined again, in a transaction or outside one.',
  'CONS-108': "A commit that is made while partitions are being revoked must reach the partitions' next owner.",
  'CONS-109': "A consumer's position, its group's committed offsets, and the offsets that it looks up must be true.",
  'CONS-110': 'An assignor must share the partitions out evenly among members with the same topics.',
  'CONS-111': 'A client that promises so must go on where a truncated log diverges, or report the truncation.',
} as const;

export const CONTRACTS = { ...VALIDITY, ...EDITION_1, ...EDITION_2 } as const;

export type ContractId = keyof typeof CONTRACTS;

/** The edition of the catalogue that added a contract. */
export function editionOf(id: string): number {
  return Object.hasOwn(EDITION_2, id) || Object.hasOwn(VALIDITY_2, id) ? 2 : 1;
}

export function isContract(id: string): id is ContractId {
  return Object.hasOwn(CONTRACTS, id);
}
