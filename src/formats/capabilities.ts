import { z } from 'zod';
import { ADMIN_CAPABILITIES } from './admin/capabilities.ts';
import type { Feature } from './features.ts';
import type { ProtocolVersion } from './versions.ts';

/** What a client's API can express, or what it promises beyond Kafka's rules. */
export const CAPABILITIES = {
  'client.ready': 'Has a call that proves the cluster can be reached.',
  'client.rebootstraps': 'Promises to go back to its bootstrap list once no broker that it knows of can be reached.',
  'client.outlives_bootstrap':
    'Promises to ask the brokers that it has learned of, when none in its bootstrap list can be reached.',
  'client.old_brokers': 'Supports brokers as old as Kafka 2.1.',
  'client.newer_handshake': "Asks for a broker's API versions in a version above 0, which a broker may refuse.",
  'client.newer_commits': 'Commits offsets in a version above 2, whose reply can say that the client is throttled.',
  threads: 'Allows calls on one producer or admin handle to overlap, from several threads or tasks.',
  tls: 'Connects over TLS.',
  'tls.mutual': 'Presents a certificate of its own in the TLS handshake.',
  'tls.server_name': 'Promises to name the host in its TLS handshake (SNI), even if the name has no dot.',
  'sasl.plain': 'Logs in with SASL PLAIN.',
  'sasl.scram': 'Logs in with SCRAM-SHA-256 and SCRAM-SHA-512.',
  'sasl.oauthbearer': 'Logs in with OAUTHBEARER, with a token that the application gives it.',
  'sasl.renews_logins': 'Promises to log in again on an open connection before its session expires, as in KIP-368.',
  'sasl.rotates_passwords': 'Lets the application change the user and the password of a handle that is open.',
  'sasl.rotates_tokens': 'Lets the application change the token of a handle that is open.',
  'codec.gzip': 'Reads and writes gzip.',
  'codec.snappy': 'Reads and writes Snappy.',
  'codec.lz4': 'Reads and writes LZ4.',
  'codec.zstd': 'Reads and writes Zstandard.',
  'headers.ordered': 'Keeps the order of headers across keys, not only within one key.',
  'errors.authentication': 'Promises that a call which fails for a refused login says so.',
  'errors.tls': "Promises that a call which fails for the broker's certificate says so.",
  'errors.codes': 'Promises that a send or a commit which the broker refuses for good fails with that kind of error.',
  'throttle.waits': 'Promises to send a broker nothing for as long as that broker has throttled it, as in KIP-219.',

  producer: 'Sends records.',
  'producer.acks': 'Can wait for the leader alone, or for no acknowledgement.',
  'producer.idempotent': 'Has an idempotent producer.',
  'producer.flush': 'Has a flush call.',
  'producer.cancel': 'Can cancel a send, and says how far it had got.',
  'producer.timestamps': 'Takes a timestamp for a record.',
  'producer.repeated_headers': 'Can send one header key several times.',
  'producer.null_headers': 'Can send a header without a value.',
  'producer.null_records': 'Takes a record that has neither a key nor a value.',
  'producer.orders_retries': 'Promises that with one request in flight, a retry never changes the order of records.',
  'producer.retries_by_itself':
    'Promises that, with its default settings, a send outlasts the loss of a connection that was working, a retriable error and a change of leader.',
  'producer.outlasts_refusals':
    'Promises that, with its default settings, an idempotent send outlasts retriable errors that go on for two seconds.',
  'producer.follows_recreated_topics': 'Promises that a producer can send to a topic that was deleted and made again.',
  'producer.murmur2': "Promises Java's partitioner for keyed records.",
  'producer.spreads_unkeyed': 'Promises to spread records that have no key, choosing again after 64 KiB at most.',
  'producer.drains_on_close': 'Promises that close waits for the sends in flight.',
  'producer.metrics': 'Exposes counters for a producer.',
  transactions: 'Has a transactional producer.',
  'transactions.offsets': "Can commit a group's offsets in a transaction.",
  'transactions.session':
    'Has a member that is also a transactional producer. Each transaction carries its position, and it goes back to the committed offsets after one that did not commit.',
  'transactions.doomed_by_failure': 'Promises that a transaction with a failed send cannot commit.',
  'transactions.kip447':
    "Says which member a transaction's offsets are from, as in KIP-447, so that an evicted one is refused.",
  'transactions.kip890':
    'Takes a new epoch for each transaction, as in KIP-890, so that a late request cannot end the next.',

  'consumer.direct': 'Consumes partitions that it is assigned, with no group.',
  'consumer.direct_latest': "Can start a direct consumer at the log's end, and say when it has found that.",
  'consumer.direct_reset': 'Resets a direct consumer whose position is out of range.',
  'consumer.reset_none': 'Can report a missing or out-of-range position, and not reset it.',
  'consumer.read_committed': 'Can leave out the records of aborted and open transactions.',
  'consumer.seek': 'Seeks to an offset.',
  'consumer.pause': 'Pauses and resumes partitions.',
  'consumer.commit_offsets': 'Can commit any offsets that it is given.',
  'consumer.commit_position': 'Can commit its own position, with no offsets given.',
  'consumer.commit_metadata': 'Can commit a text with an offset.',
  'consumer.committed': "Tells its group's committed offsets.",
  'consumer.position': 'Tells its own position.',
  'consumer.end_offsets': 'Tells where a partition begins and ends.',
  'consumer.offsets_by_time': 'Looks an offset up by a timestamp.',
  'consumer.detects_truncation':
    'Promises that a consumer whose log was cut short goes on where the logs diverge, or reports it, as in KIP-320.',
  'consumer.fetch_sessions': 'Keeps a fetch session with each broker, as in KIP-227.',
  'consumer.hold': "The adapter can stop the application's handler at a record.",
  'consumer.bounded_prefetch':
    'Promises to stop fetching once it is a fetch or two, or about 2,000 records, ahead of the application.',
  'consumer.handler_errors':
    "Calls the application's handler, and promises that a record whose handler threw comes again before any later one.",
  'group.classic': 'Joins groups under the classic protocol.',
  'group.kip848': 'Joins groups under the protocol of KIP-848.',
  'group.cooperative': 'Has a cooperative assignor for classic groups.',
  'group.mixed_assignors':
    'Can offer a cooperative and an eager assignor together, as a group needs to move between them.',
  'group.fetches_offsets_as_member': 'Under KIP-848, gives its member ID and epoch when it asks for committed offsets.',
  'group.fetches_stable_offsets':
    'Under read-committed, asks for committed offsets that no open transaction may change, as in KIP-447.',
  'group.static': 'Has static membership.',
  'group.pattern': 'Subscribes by pattern.',
  'group.auto_commit': 'Commits on its own, at an interval and on close.',
  'group.commit_only_marks': 'Where commits are automatic, its call to commit only marks offsets for the next one.',
  'group.resubscribe': 'Can change the topics of a running member.',
  'group.unsubscribe': 'Can leave its group and stay open.',
  'group.commit_on_revoke': 'Lets the application commit while its partitions are being revoked.',
  'group.background_heartbeats':
    'Promises that a member keeps its place while a handler runs, up to its poll interval.',
  'group.heartbeats_between_records':
    'Promises that a member keeps its place during a long batch, if each record takes well under a session. The adapter can slow its handler.',
  'group.commits_only_handled':
    'Promises that automatic commits never pass a record that the application is still handling.',
  'group.commits_at_rebalance': 'Promises that automatic commits cover what was handled before a rebalance moves it.',
  'group.follows_new_topics': 'Promises that a member starts on a topic that is made after it has subscribed to it.',
  'assignor.range': 'Has the range assignor.',
  'assignor.roundrobin': 'Has the round-robin assignor.',
  'assignor.sticky': 'Has the eager sticky assignor.',
  share: 'Joins share groups, and acknowledges record by record.',
  'share.record_limit': 'Can ask for no more records than its limit, though that splits a stored batch.',
  'share.commits_on_close': "Promises that closing a share member delivers its decisions, or says that it didn't.",

  admin: 'Has an admin handle.',
  ...ADMIN_CAPABILITIES,

  'option.request_timeout': 'Takes a request timeout.',
  'option.metadata_max_age': 'Takes the age at which metadata is refreshed.',
  'option.retries': 'Takes a number of retries.',
  'option.retry_backoff': 'Takes the time to wait before a send is retried.',
  'option.delivery_timeout': 'Promises that a send settles within a given time.',
  'option.linger': 'Takes a time to wait for a batch to fill.',
  'option.batch_size': 'Takes a batch size.',
  'option.max_in_flight': 'Takes a limit on requests in flight.',
  'option.transaction_timeout': 'Takes a transaction timeout.',
  'option.fetch_max_bytes': 'Takes a size limit for a fetch.',
  'option.partition_max_bytes': 'Takes a size limit for one partition in a fetch.',
  'option.max_poll_interval': 'Takes a limit on the time between two polls, past which a member leaves its group.',
  'option.rack': 'Takes a rack, and fetches from the follower in it that the leader names, as in KIP-392.',
  'option.max_records': 'Takes a limit on the records in one poll.',
} as const;

export type Capability = keyof typeof CAPABILITIES;
export const Capability = z.enum(Object.keys(CAPABILITIES) as Capability[]);

/** Version 1 of the protocol took these for granted, so an adapter that speaks it has them without saying so. */
const ASSUMED_BY_PROTOCOL_1: Capability[] = ['producer.null_records', 'consumer.read_committed'];

/** The part of a subject that says what its client can do. */
export interface Abilities {
  protocol: z.infer<typeof ProtocolVersion>;
  capabilities: string[];
}

export function hasCapability({ protocol, capabilities }: Abilities, capability: Capability): boolean {
  return capabilities.includes(capability) || (protocol === 1 && ASSUMED_BY_PROTOCOL_1.includes(capability));
}

/** What an adapter offers, by its answer to `hello`. Under version 2 it may leave that to its manifest. */
export function offeredBy({ protocol, capabilities }: Abilities, answered?: string[] | null): string[] {
  return [...new Set(answered ?? (protocol === 1 ? [] : capabilities))].sort();
}

export { FEATURES, type Feature } from './features.ts';

export type Need = Capability | Feature;
