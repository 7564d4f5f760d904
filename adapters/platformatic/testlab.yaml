# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: platformatic
protocol: 2
package:
  ecosystem: npm
  name: "@platformatic/kafka"
  # The last 1.x, since 2.x doesn't run on every Node that Testlab does.
  version: 1.35.0
  sha256: aee806cccda0707ba4ce929490e34a7251a5426a4a952f9f571ae44d0768f919
command: [node, dist/adapter.js]
# 1.27.0 imports avsc without depending on it, and can't be loaded unless that is installed too.
sources: build.json
node:
  - { needs: ">=22.22.0", versions: ">=2.0.0" }
debug_env: { DEBUG: "plt:kafka:*" }
# Each range starts at the first version that was seen to have the capability.
capabilities:
  - client.ready
  - client.outlives_bootstrap
  - threads
  - client.newer_handshake
  - client.newer_commits
  - tls
  - sasl.plain
  - sasl.scram
  - tls.mutual
  - errors.authentication
  - codec.gzip
  - codec.snappy
  - codec.lz4
  - headers.ordered
  - producer
  - producer.acks
  - producer.spreads_unkeyed
  - producer.idempotent
  - producer.null_records
  - producer.follows_recreated_topics
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - consumer.reset_none
  - consumer.commit_position
  - consumer.commit_offsets
  - consumer.read_committed
  - group.classic
  - group.auto_commit
  - admin
  - admin.describe_cluster
  - admin.create_topics
  - admin.delete_topics
  - admin.list_topics
  - admin.list_groups
  - admin.describe_groups
  - admin.delete_groups
  - option.metadata_max_age
  - option.retries
  - { name: option.linger, versions: ">=1.31.0" }
  - option.max_in_flight
  - option.fetch_max_bytes
  - errors.codes
  - consumer.hold
  - consumer.bounded_prefetch
  - consumer.committed
  - consumer.end_offsets
  - consumer.offsets_by_time
  - group.background_heartbeats
  - assignor.roundrobin
  - option.retry_backoff
  - producer.outlasts_refusals
  - { name: sasl.oauthbearer, versions: ">=1.9.0" }
  - { name: sasl.renews_logins, versions: ">=1.12.0" }
  - { name: group.kip848, versions: ">=1.18.0" }
  - versions: ">=1.27.0"
    name:
      - transactions
      - transactions.offsets
      - group.static
      - admin.add_partitions
      - admin.add_partitions.validate
      - admin.describe_topics
      - admin.list_offsets
      - admin.list_offsets.isolation
      - admin.describe_settings
      - admin.alter_settings
      - admin.alter_settings.validate
      - admin.alter_settings.incremental
      - admin.list_group_offsets
      - admin.list_group_offsets.by_partition
      - admin.alter_group_offsets
      - admin.delete_group_offsets
      - option.request_timeout
      - option.transaction_timeout
  - { name: admin.delete_records, versions: ">=1.31.0" }
  - { name: producer.murmur2, versions: ">=1.33.2" }
  - versions: ">=1.35.0"
    name: [option.partition_max_bytes, admin.create_acls, admin.describe_acls, admin.delete_acls]
  # Zstandard comes from Node itself, and 1.x also runs on a Node that lacks it.
  - { name: codec.zstd, versions: ">=2.0.0" }
  - { name: group.cooperative, versions: ">=2.12.1" }
  - { name: transactions.kip447, versions: ">=1.27.0" }
  - { name: [sasl.rotates_passwords, sasl.rotates_tokens], versions: ">=1.22.0" }
  - name: [admin.offsets_by_time, admin.describe_broker_settings, admin.alter_broker_settings]
    versions: ">=1.27.0"
  - { name: [admin.describe_group_settings, admin.alter_group_settings], versions: ">=1.35.0" }
styles:
  consume: [events, iterator]
  calls: [promise, callback]
  close: [stream_first, force]
  # A stream takes some options from its consumer, or has its own.
  options: [consumer, stream]
known_failures:
  - scenario: admin/describe-group.kip848
    contract: ADMIN-010
    rule: wrong-answer
    versions: 1.35.0
    reason: Groups are described only with the classic request, so a live KIP-848 group is reported as dead and empty.
  - scenario: admin/missing-partition.delete-records
    contract: CLIENT-102
    rule: threw
    message: Cannot destructure property 'leader'
    versions: 1.35.0
    reason: Deleting records from a partition that doesn't exist throws a TypeError where no caller can catch it.
  - scenario: admin/one-topic-missing.add-partitions
    contract: CLIENT-001
    step: 2
    rule: call-failed/invalid_argument/37
    versions: 1.35.0
    intermittent: true
    reason: One missing topic has the whole request made again, so the topics that it has just grown are reported as invalid.
  - scenario: admin/overlapping-changes.add-partitions
    contract: ADMIN-002
    step: 6.*
    rule: not-done
    versions: 1.35.0
    reason: A call to add partitions while another is in flight is never sent. It gets the other's answer, whatever its topic.
  - scenario:
      - producer/{overlapping,pipelined}-sends.idempotent
      - concurrency/{first,compressed}-sends.idempotent
      - adversary/produce-pipelined.disconnect_{after,before}_request
      - network/producer-cut
    contract: PROD-003
    rule: lost
    alternatives:
      - { scenario: network/producer-cut, contract: PROD-003, step: 4, rule: duplicated }
      - scenario:
          ["producer/{overlapping,pipelined}-sends.idempotent", "concurrency/{compressed,first}-sends.idempotent"]
        contract: CLIENT-001
        rule: send-failed/other/45
      - scenario: adversary/produce-pipelined.disconnect_{after,before}_request
        contract: [CLIENT-001, NET-004, PROD-011]
        rule: [send-failed/other/45, no-progress/other/45, out-of-order]
    versions: 1.35.0
    reason: >-
      Sequence numbers advance only when a send is answered, so sends that overlap share one. The broker takes them for
      duplicates: they are acknowledged and never stored, and the next send is out of sequence.
  - scenario: producer/partial-failure.idempotent
    contract: PROD-003
    step: 4
    rule: lost
    versions: 1.35.0
    reason: >-
      When one partition of a request fails, the sequence numbers of those that were stored don't advance. The broker takes
      the next send for a duplicate: it is acknowledged and never stored.
  - scenario:
      - adversary/produce-out-of-retries.{not-leader,timed-out,too-few-replicas}
      - network/producer-blackhole.{both,broker_to_client,client_to_broker}
    contract: PROD-003
    step: 8
    rule: lost
    alternatives:
      - { scenario: "adversary/produce-lost.{drop_reply,hold_request,stall}", contract: PROD-003, step: 6, rule: lost }
    versions: 1.35.0
    reason: >-
      A send that fails doesn't advance the sequence numbers, though it may have been stored. The broker takes the next for
      a duplicate: it is acknowledged and never stored.
  - scenario: producer/distant-timestamps
    contract: CLIENT-001
    step: 2
    rule: send-failed/invalid_argument/32
    versions: 1.35.0
    reason: A timestamp's distance from the first in its batch is encoded wrongly if it needs more than 32 bits.
  - scenario: producer/partitions-added
    contract: PROD-006
    step: 4
    rule: wrong-partition
    versions: 1.35.0
    reason: A record's own partition is taken modulo the cached count, so one for a new partition is stored in an old one.
  - scenario: concurrency/sends-in-one-transaction.{abort,commit}
    contract: CLIENT-001
    step: 3.*
    # A broker gives the first code to a client that speaks KIP-890's version of Produce, and the second to any other.
    rule: [send-failed/invalid_state/120, send-failed/invalid_state/48]
    versions: 1.35.0
    reason: >-
      A request to add partitions to the transaction while another is in flight is never sent. Its partitions count as
      added all the same, and the broker refuses every send to them.
  - scenario: concurrency/sends-in-one-transaction.commit
    contract: TXN-002
    step: 3.*
    rule: lost
    versions: 1.35.0
    intermittent: true
    reason: Sends that overlap share a sequence number in a transaction too, which then commits without one of them.
  - scenario: transaction/empty.{abort,commit}
    contract: [CLIENT-001, TXN-001]
    step: 3
    rule: call-failed/invalid_state/48
    versions: 1.35.0
    reason: An empty transaction is ended at the broker, which never heard of it and refuses.
  - scenario:
      - transaction/{fencing,left-open,redundant-end}
      - application/killed-in-transform
      - adversary/end-transaction-{damaged,lost}
      - adversary/send-in-failed-transaction
      - adversary/transaction-start.{loading,not-coordinator,concurrent}
      - network/{transaction-interrupted,commit-given-up}
      - policy/transactional-id-revoked
    contract: CLIENT-001
    rule: call-failed/fenced/90
    message: InitProducerId
    alternatives:
      # If the second commit fails too, the new producer's is the only call that could have shown progress.
      - { scenario: network/commit-given-up.commit-again, contract: NET-004, step: 10, rule: no-progress/timeout }
    versions: 1.35.0
    reason: >-
      A new producer introduces itself with ID 0 and epoch 0, where the protocol has -1 for none. So it is fenced if its
      transactional ID was ever used before.
  - scenario: [transaction/offsets-only.kip848, "transaction/transform.kip848.{abort,commit}"]
    contract: CLIENT-001
    rule: call-failed/rebalance/22
    message: TxnOffsetCommit
    versions: 1.35.0
    reason: A KIP-848 member's offsets go into a transaction with generation 0 in place of its epoch, and are refused.
  - scenario: consumer/codecs.classic.snappy
    contract: CLIENT-001
    rule: error-reported/other
    message: "RuntimeError: unreachable"
    versions: 1.35.0
    reason: Snappy is read only in its raw framing, and not in the one that Java writes.
  - scenario: ["consumer/read-committed.{classic,kip848}.batch-by-batch", transaction/interleaved]
    contract: CONS-103
    rule: uncommitted
    versions: 1.35.0
    reason: Aborted records are dropped only if their marker comes in the same fetch.
  - scenario: consumer/successive-transactions.classic
    contract: CONS-103
    step: 15
    rule: uncommitted
    versions: 1.35.0
    reason: One range of aborted offsets is kept for each producer, so of its two aborted transactions the first is delivered.
  - scenario: adversary/batch-corrupt.bad_checksum
    contract: CONS-012
    step: 3
    rule: wrong-value
    versions: 1.35.0
    reason: A batch's checksum is never checked.
  - scenario: adversary/group-outage.{heartbeat,heartbeat-and-lookup}
    contract: [CONS-005, WIRE-102]
    rule: [not-stable, silent]
    versions: 1.35.0
    reason: Heartbeats stop for good once their retries are used up, and the stream says nothing (PR 376).
  - scenario: cluster/coordinator-moves
    contract: CLIENT-001
    step: 7
    rule: call-failed/other/16
    alternatives:
      - {
          scenario: cluster/role-moves-in-transaction.transaction_coordinator,
          contract: CLIENT-101,
          step: 6,
          rule: call-overdue,
        }
      - { scenario: cluster/all-down.classic, contract: [CLIENT-001, LIFE-012], rule: call-failed/other/16 }
    versions: 1.35.0
    reason: A coordinator is looked up once, and calls are retried on it though it says that it has moved.
  - scenario: consumer/marker-without-records.classic.abort
    contract: CLIENT-102
    rule: threw
    message: Cannot set properties of undefined
    versions: 1.35.0
    reason: An abort marker whose transaction the fetch doesn't list throws a TypeError where no caller can catch it.
  - scenario: consumer/timestamps.classic.broker-time
    contract: CONS-012
    rule: wrong-timestamp
    versions: 1.35.0
    reason: On a topic with the broker's timestamps, a record is delivered with the producer's.
  - scenario: group/commit-out-of-range.{classic,kip848}.{below,beyond}
    contract: CLIENT-001
    rule: error-reported/offset_out_of_range/1
    versions: 1.35.0
    reason: The fallback mode isn't applied to a committed offset that is out of range, so the stream ends with an error.
  - scenario: producer/unkeyed-spread
    contract: PROD-106
    step: 2
    rule: not-spread
    versions: 1.35.0
    reason: The partitioner that is compatible with Java's puts every record that has no key in partition 0.
  - scenario: adversary/closed-while-retrying.at-once
    contract: CLIENT-101
    step: 4
    rule: send-overdue
    versions: 1.35.0
    intermittent: true
    reason: A close cancels only the retries that are waiting. A send that is refused just after it is retried for ever.
  - scenario: adversary/not-coordinator.commit
    contract: WIRE-106
    step: 2
    rule: wrong-broker
    versions: 1.35.0
    reason: A commit is retried on a broker that says it is not the coordinator.
  - scenario: group/different-subscriptions.classic
    contract: CONS-006
    step: 3
    rule: partitions-uncovered
    alternatives:
      - { scenario: group/overlapping-subscriptions.classic, contract: CONS-001, step: 8, rule: not-delivered }
      - { scenario: group/uneven-subscriptions.roundrobin, contract: CONS-006, step: 7, rule: partitions-uncovered }
    versions: 1.35.0
    reason: The leader assigns only its own topics, whatever the other members subscribed to.
  - scenario: group/partitions-added.classic
    contract: CONS-006
    step: 5
    rule: partitions-uncovered
    alternatives:
      - { scenario: group/unknown-partition-assigned.classic, contract: CONS-006, step: 6, rule: partitions-uncovered }
      - { scenario: group/partitions-added-later, contract: CONS-001, step: 6, rule: not-delivered }
    versions: 1.35.0
    reason: A member never rejoins its group because a topic has grown.
  - scenario: ["group/{static-membership,join-and-leave,partition-returns}.classic", group/assignors.roundrobin]
    contract: [CONS-008, CONS-009]
    rule: [unexpected-record, not-owned]
    alternatives:
      - { scenario: network/member-evicted.classic, contract: CONS-009, rule: not-owned }
      - { scenario: network/member-evicted.classic, contract: CONS-008, step: 14, rule: unexpected-record }
      - { scenario: application/frozen-member, contract: [CONS-008, CONS-009], rule: [unexpected-record, not-owned] }
    versions: 1.35.0
    intermittent: true
    reason: A fetch that is in flight across a rebalance is delivered whole, even for partitions that have moved.
  - scenario: group/{partitions-added,unknown-partition-assigned}.kip848
    contract: CLIENT-102
    rule: threw
    message: Cannot read properties of undefined (reading 'leader')
    versions: 1.35.0
    intermittent: true
    reason: A partition that is assigned before the cached metadata has it throws a TypeError where no caller can catch it.
  - scenario: adversary/fetch-lost.{drop_request,drop_reply,hold_request,stall}
    contract: CONS-001
    step: 4
    rule: not-delivered
    versions: 1.35.0
    reason: A fetch that times out is not made again, whatever the retries, and ends the stream.
  - scenario: network/member-evicted.kip848
    contract: CONS-007
    step: 13
    rule: member-count
    alternatives:
      - { scenario: adversary/member-removed.kip848-unknown, contract: CONS-005, step: 6, rule: not-stable }
      - { scenario: network/member-evicted.kip848, contract: WIRE-102, step: 3, rule: not-rejoined }
      - { scenario: adversary/member-removed.kip848-unknown, contract: WIRE-102, step: 2, rule: not-rejoined }
    versions: 1.35.0
    reason: A KIP-848 member that was evicted keeps its partitions, and never joins again.
  - scenario:
      - failover/{consumer-leader,group-coordinator}.classic
      - failover/group-three-outages.{classic,kip848}
      - failover/{started-in-outage,leader-killed}
    contract: CONS-001
    rule: not-delivered
    alternatives:
      - { scenario: failover/consumer-leader.classic, contract: FAULT-003, step: 6, rule: no-progress }
      - { scenario: adversary/consumer-long-election, contract: WIRE-106, rule: wrong-broker }
      - { scenario: cluster/broker-joins-and-leaves, contract: CONS-001, step: 9, rule: not-delivered }
    versions: 1.35.0
    reason: A fetch is retried on the same broker. Once the metadata no longer lists that one, or the retries run out, the stream ends.
  - scenario:
      - failover/group-coordinator-alone.{classic,kip848}
      - failover/group-coordinator.kip848
      - failover/transaction-coordinator.between-transactions
    contract: CLIENT-102
    rule: threw
    message: &no-host Cannot read properties of undefined (reading 'host')
    alternatives:
      - scenario: failover/group-{coordinator-alone,coordinator}.classic
        contract: [CLIENT-001, FAULT-003]
        rule: [call-failed/other, no-progress/other]
        message: *no-host
      - scenario: failover/group-three-outages.classic
        contract: [CLIENT-001, CONS-011]
        rule: [call-failed/other, no-progress/other]
        message: *no-host
      - scenario: [failover/group-coordinator-alone.classic, failover/transaction-coordinator.inside-a-transaction]
        contract: FAULT-003
        rule: no-progress
      - scenario: [failover/transaction-coordinator.inside-a-transaction, failover/offsets-coordinator]
        contract: CLIENT-101
        rule: call-overdue
    versions: 1.35.0
    reason: >-
      A dead coordinator is never looked up again. Calls are retried on it until the metadata no longer lists it, and then
      throw a TypeError, mostly where no caller can catch it.
  - scenario: failover/producer-leader.{clean,kill}
    contract: [CLIENT-101, FAULT-003]
    step: 4
    rule: [send-overdue, no-progress]
    alternatives:
      - scenario: failover/producer-leader.pause
        contract: [CLIENT-001, FAULT-003]
        step: 4
        rule: [send-failed/timeout, no-progress/timeout]
      - { scenario: failover/producer-rolling-restart, contract: CLIENT-101, rule: send-overdue }
      - {
          scenario: failover/leader-killed,
          contract: [CLIENT-101, FAULT-003],
          step: 7,
          rule: [send-overdue, no-progress],
        }
      - { scenario: cluster/new-address, contract: CLIENT-101, step: 6, rule: send-overdue }
      - { scenario: cluster/two-down, contract: [CLIENT-101, FAULT-003], step: 6, rule: [send-overdue, no-progress] }
      - { scenario: cluster/log-shrinks, contract: CLIENT-101, step: 10, rule: send-overdue }
      - { scenario: cluster/stale-metadata, contract: CLIENT-101, step: 7, rule: send-overdue }
      - { scenario: cluster/rolling-upgrade, contract: CLIENT-101, step: 5.*, rule: send-overdue }
    versions: 1.35.0
    intermittent: true
    reason: A send is retried on a leader that can't be reached, or that refuses it a second time, and never looks for another.
  - scenario: group/static-membership
    contract: CONS-105
    rule: left-group
    versions: 1.35.0
    reason: A static member leaves its group as it closes, just as a dynamic one does.
  - scenario: group/duplicate-instance-id
    contract: CONS-001
    step: 4
    rule: no-error
    versions: 1.35.0
    reason: A static member that is fenced stops its heartbeats, and its stream neither fails nor ends.
  # These are the scenarios of KIP-848 that close in the style `force`.
  - scenario:
      - "{admin/describe-group,adversary/heartbeat.not-coordinator,lifecycle/many-members}.kip848"
      - adversary/{commit-refused.stale-epoch,rebalance-while-starting.*.kip848}
      - application/{commit-in-handler,slow-handler}.kip848
      - concurrency/{members-join-together,producer-with-consumer}.kip848
      - consumer/{own-producer,read-committed}.kip848
      - group/{auto-commit,commit-among-markers,different-subscriptions,explicit-commits,join-and-leave}.kip848
      - group/{large-offset,overlapping-commits,overlapping-subscriptions,partitions-added}.kip848
      - group/{commit-out-of-range.kip848.below,no-reset.kip848.beyond,unknown-partition-assigned.kip848}
      - network/{consumer-close-in-blackhole,member-evicted}.kip848
      - transaction/transform.kip848.abort
    contract: LIFE-103
    rule: [leaked-connection, leaked-timer]
    alternatives:
      - &closed { contract: CLIENT-001, rule: error-reported/network, message: Client is closed. }
      - scenario: [group/auto-commit.kip848.close, lifecycle/many-members.kip848]
        contract: [CONS-003, CONS-009, LIFE-015]
        rule: [not-committed, not-owned, after-close]
      - { scenario: group/commit-among-markers.kip848, contract: [CONS-009, LIFE-015], rule: [not-owned, after-close] }
    versions: 1.35.0
    intermittent: true
    reason: A forced close of a KIP-848 member leaves its streams open. They keep their sockets, deliver again, or fail at their next fetch.
  - scenario: [group/auto-commit.classic.close, lifecycle/many-members.classic]
    <<: *closed
    versions: 1.35.0
    reason: A forced close marks the client as closed before its streams make their last automatic commit, which then fails.
  - scenario:
      - adversary/close-behind-commit.eager
      - adversary/close-in-rebalance.*.eager
      - policy/consumer-quota.classic
      - consumer/close-after-deletion.revoked
    contract: LIFE-103
    rule: leaked-timer
    versions: 1.35.0
    intermittent: true
    reason: A join or a heartbeat that is answered during a close starts more work for the group, which is retried after it.
  - scenario: adversary/commit-lost.hold_request
    contract: LIFE-103
    rule: leaked-connection
    versions: 1.35.0
    intermittent: true
    reason: >-
      A reply that comes after its timeout is left in the buffer, which breaks the connection. As that closes, the pool forgets
      the one that has replaced it, and never closes it.
  - scenario: [network/producer-cut, network/commit-interrupted.cut, security/credentials-rotate]
    contract: LIFE-103
    rule: [leaked-connection, leaked-timer]
    versions: 1.35.0
    intermittent: true
    reason: The pool forgets a broken connection at its error and again at its close, and the second time forgets its replacement.
  - scenario: security/refused-consumer.{no,foreign}-certificate
    contract: CLIENT-101
    step: 3
    rule: call-overdue
    versions: 1.35.0
    reason: Each retry of a lookup retries its own handshake afresh, so 20 retries make 441 attempts, and take over seven minutes.
  - scenario: group/to-kip848
    contract: [CLIENT-001, LIFE-011]
    step: 4
    rule: call-failed/unknown_group/69
    versions: 1.35.0
    reason: >-
      A classic member's subscription says version 1, and lacks that version's list of owned partitions. The broker can't
      read it, and so refuses to convert the group.
  - scenario: address/host.ipv6
    contract: [CLIENT-001, LIFE-011]
    rule: [call-failed/network, send-failed/network]
    message: "Connection to [:0 failed"
    versions: 1.35.0
    reason: An entry of the bootstrap list is split at its first colon, so `[::1]:9092` becomes the host `[`.
  - scenario: address/silent-entry
    contract: [CLIENT-001, LIFE-011]
    step: 2
    rule: call-failed/timeout
    versions: 1.35.0
    reason: The first entry of the bootstrap list that accepts a connection is used every time, even if it never answers.
  - scenario: adversary/gains-while-offsets-fail.denied
    contract: CONS-001
    step: 11
    rule: not-delivered
    versions: 1.35.0
    intermittent: true
    reason: A KIP-848 member that gains a partition drops the error if it can't get its offsets, and stops fetching.
  - scenario: cluster/topic-deleted-under-member.by-hand
    contract: WIRE-102
    step: 2
    rule: silent
    versions: 1.35.0
    reason: Each heartbeat first needs the metadata of all the member's topics, so none is sent once one topic is deleted.
  - scenario: cluster/rolling-upgrade
    contract: CONS-101
    rule: behind-position
    versions: 1.35.0
    intermittent: true
    reason: A fetch is retried on a stopped broker with its old offset. Once that broker is back, records are delivered again.
  - scenario: cluster/older-feature-levels
    contract: CLIENT-001
    step: 4
    rule: send-failed/other/35
    alternatives:
      - { contract: CLIENT-101, step: 5, rule: call-overdue }
    versions: 1.35.0
    reason: >-
      Partitions are added to a transaction with version 5 of the request, which is meant for brokers. A cluster with the
      feature levels of 3.9 refuses it, and the commit then never ends.
