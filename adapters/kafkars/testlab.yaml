# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: kafkars
protocol: 2
package:
  ecosystem: cargo
  name: kafkars
  version: 0.0.2-rc.2
  sha256: 8b698a35dd36fa1885a50b9a7029f5c5eaf42ecfda32066bb6dc76230fa1b6e4
command: [bin/adapter]
sources: [Cargo.toml, build.rs, src/*.rs]
capabilities:
  - client.ready
  - threads
  - tls
  - sasl.plain
  - sasl.scram
  - codec.gzip
  - codec.snappy
  - codec.lz4
  - codec.zstd
  - headers.ordered
  - producer
  - producer.idempotent
  - producer.null_records
  - producer.follows_recreated_topics
  - producer.flush
  - producer.cancel
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - producer.murmur2
  - producer.drains_on_close
  - producer.metrics
  - transactions
  - transactions.offsets
  - consumer.direct
  - consumer.reset_none
  - consumer.seek
  - consumer.pause
  - consumer.commit_position
  - consumer.read_committed
  - group.classic
  - group.kip848
  - group.cooperative
  - group.static
  - share
  - admin
  - admin.describe_cluster
  - admin.create_topics
  - admin.create_topics.validate
  - admin.add_partitions
  - admin.add_partitions.validate
  - admin.delete_topics
  - admin.describe_topics
  - admin.list_topics
  - admin.list_offsets
  - admin.list_offsets.isolation
  - admin.delete_records
  - admin.describe_settings
  - admin.alter_settings
  - admin.alter_settings.validate
  - admin.alter_settings.incremental
  - admin.list_groups
  - admin.describe_groups
  - admin.delete_groups
  - admin.list_group_offsets
  - admin.alter_group_offsets
  - admin.create_acls
  - admin.describe_acls
  - admin.delete_acls
  - admin.outcomes
  - admin.error_codes
  - admin.delete_group_offsets
  - option.retries
  - option.delivery_timeout
  - option.linger
  - option.batch_size
  - option.max_in_flight
  - option.transaction_timeout
  - option.fetch_max_bytes
  - option.partition_max_bytes
  # A range ignores what follows the hyphen in a version. All of these were seen on 0.0.2-rc.2.
  - errors.codes
  - transactions.kip447
  - consumer.hold
  - group.background_heartbeats
  - assignor.range
  - option.retry_backoff
known_failures:
  - scenario: [producer/oversize.topic.*, producer/partial-failure.*, producer/refused-record]
    contract: CLIENT-001
    step: [4, 5]
    rule: send-failed/invalid_state
    message: &closed producer admission is closed
    alternatives:
      - scenario:
          [producer/oversize.topic.*, producer/partial-failure.*, producer/refused-record, lifecycle/flush-with-failure]
        <<:
          &close {
            contract: [CLIENT-001, LIFE-004],
            rule: call-failed/invalid_state,
            message: producer is already closed,
          }
    versions: 0.0.2
    reason: Once the broker refuses a record, the producer closes itself. Every later send fails, and so does its close.
  - scenario:
      [
        "adversary/{produce-given-up,produce-out-of-retries,retry-limit,producer-start.producer-id-lost}",
        failover/leaderless-keys,
      ]
    contract: CLIENT-001
    rule: send-failed/invalid_state
    message: *closed
    alternatives:
      - scenario: network/producer-blackhole
        contract: [CLIENT-001, NET-004]
        step: 8
        rule: [send-failed/invalid_state, no-progress/invalid_state]
        message: *closed
      - { scenario: "adversary/{produce-damaged,produce-refused,retry-backoff,retry-beside-timeout}", <<: *close }
      - scenario: cluster/{long-election,too-few-replicas}
        contract: CLIENT-001
        rule: send-failed/invalid_state
        message: *closed
    versions: 0.0.2
    reason: Once it gives up a request whose fate it doesn't know, the producer closes itself, and takes no new ID.
  - scenario: [adversary/produce-pipelined, network/producer-cut]
    contract: [CLIENT-001, NET-004]
    rule: [send-failed/invalid_state, no-progress/invalid_state]
    message: *closed
    alternatives:
      - scenario: failover/producer-{restart,rolling-restart}
        contract: CLIENT-001
        rule: send-failed/invalid_state
        message: *closed
    versions: 0.0.2
    intermittent: true
    reason: Batches that were in flight together are retried out of order. The broker refuses, and the producer closes itself.
  - scenario: producer/oversize.broker.*
    contract: PROD-009
    step: 3
    rule: wrong-error/other
    message: &unbuilt record batch materialization failed
    versions: 0.0.2
    reason: A record over the batch limit fails with an internal error, which doesn't say that it is too large.
  - scenario: producer/settings-at-edges.{tiny-batches,batch-just-short}
    contract: CLIENT-001
    step: 2
    rule: send-failed/other
    message: *unbuilt
    alternatives:
      - { contract: CLIENT-001, step: 2, rule: send-failed/invalid_state, message: *closed }
      - *close
    versions: 0.0.2
    reason: A record over the batch size fails with an internal error, and is not sent in a batch of its own.
  - scenario: [producer/batch-size, producer/full-batch]
    contract: CLIENT-001
    step: [2, 3]
    rule: send-failed/other
    message: *unbuilt
    alternatives:
      - contract: CLIENT-001
        step: [2, 3]
        rule: send-failed/other
        message: producer execution owner is unavailable
      - {
          scenario: producer/full-batch,
          contract: CLIENT-001,
          step: 3,
          rule: send-failed/invalid_state,
          message: *closed,
        }
      - { scenario: producer/full-batch, <<: *close }
    versions: 0.0.2
    reason: Small records that fill a batch fail with an internal error, and are not split between batches.
  - scenario: producer/heavy-burst
    contract: CLIENT-001
    step: 3
    rule: send-failed/other
    message: *unbuilt
    versions: 0.0.2
    intermittent: true
    reason: Large records that happen to wait together can overfill a batch, and then one fails with an internal error.
  - scenario: adversary/produce-large-batch-retried
    contract: CLIENT-001
    step: 3
    rule: send-failed/timeout
    message: producer delivery deadline elapsed
    versions: 0.0.2
    intermittent: true
    reason: >-
      A producer goes on lingering when its 1,024 places for records are all taken. With a linger of 2 s it sends 500 records a
      second, and the last of 10,000 run out their delivery timeout.
  - scenario: lifecycle/close-drains
    contract: CLIENT-001
    step: 2
    rule: send-failed/other
    message: producer execution owner is unavailable
    versions: 0.0.2
    reason: A close fails the sends that still wait for metadata, with an internal error, and doesn't drain them.
  - scenario: failover/leaderless-partition
    contract: CLIENT-001
    step: 9
    rule: send-failed/other
    message: producer route is no longer valid
    versions: 0.0.2
    reason: Metadata that shows a partition with no leader is kept, and sends to it go on failing once it has one.
  - scenario: transaction/empty.*
    contract: [CLIENT-001, TXN-001]
    step: 3
    rule: call-failed/invalid_state/48
    versions: 0.0.2
    reason: The end of an empty transaction is sent to a broker that never heard of its beginning, and is refused.
  - scenario: failover/transaction-coordinator.inside-a-transaction
    contract: [CLIENT-001, TXN-001, FAULT-003]
    step: 5
    rule: [call-failed/timeout, no-progress/timeout]
    versions: 0.0.2
    intermittent: true
    reason: A commit waits for its dead coordinator until the deadline.
  - scenario: policy/transactional-id
    contract: POLICY-002
    step: 2
    rule: wrong-error/network
    versions: 0.0.2
    reason: A denied transactional ID is reported as a failure of the transport.
  - scenario: admin/missing-partition.delete-records
    contract: ADMIN-019
    step: 4
    rule: resource-failed/network
    versions: 0.0.2
    reason: A partition that doesn't exist is reported as a failure of the transport.
  - scenario: admin/missing-topic.list-offsets
    contract: CLIENT-001
    step: 2
    rule: call-failed/other
    message: "ListOffsets failed: Routing"
    versions: 0.0.2
    reason: A topic that doesn't exist fails the whole call, with an error that says only `Routing`.
  - scenario: consumer/codecs.classic.snappy-raw
    <<: &refused { contract: CLIENT-001, rule: error-reported/other, message: Fetch returned an invalid response }
    alternatives:
      - scenario: consumer/codecs.direct.snappy-raw
        <<: &failed { contract: CLIENT-001, rule: error-reported/other, message: FetchFailed }
      - scenario: share/codecs.snappy-raw
        <<: &gone { contract: CLIENT-001, rule: error-reported/other, message: receive host is unavailable }
    versions: 0.0.2
    reason: Snappy is read only in Java's framing, and not as librdkafka and franz-go write it.
  - scenario: consumer/anonymous-batches.classic.zeroed
    <<: *refused
    alternatives:
      - { scenario: consumer/anonymous-batches.direct.zeroed, <<: *failed }
    versions: 0.0.2
    reason: A batch with a sequence number and no producer ID, as kafkajs writes them, is taken for an invalid response.
  - scenario: policy/consumer-quota.classic
    <<: *refused
    alternatives:
      - { scenario: policy/consumer-quota.direct, <<: *failed }
    versions: 0.0.2
    reason: The empty reply to a fetch that is throttled is taken for an invalid response.
  - scenario: group/no-reset.*.missing
    <<: *gone
    versions: 0.0.2
    intermittent: true
    reason: After the error for a missing offset, each further receive fails with an internal error.
  - scenario: adversary/consumer-start.{join,sync}-lost
    contract: CONS-001
    step: 5
    rule: not-delivered
    versions: 0.0.2
    reason: A member whose connection closes during its sync never joins again, and reports nothing.
  - scenario: [adversary/consumer-start.offsets-*, adversary/reset-lost, adversary/one-partition-consume.reset]
    contract: CONS-001
    step: 5
    rule: not-delivered
    alternatives:
      - { scenario: adversary/start-refused-for-a-while.offsets, contract: CONS-001, step: 5, rule: not-delivered }
      - { scenario: adversary/offsets-moved, contract: CONS-001, step: 6, rule: not-delivered }
    versions: 0.0.2
    reason: A request for a member's starting offset is never retried, and its failure ends the member.
  - scenario: adversary/consumer-long-election
    contract: CONS-001
    step: 13
    rule: not-delivered
    versions: 0.0.2
    reason: A member never fetches again once the metadata has said that its partition has no leader.
  - scenario: failover/consumer-leader
    contract: [CONS-001, FAULT-003]
    step: 6
    rule: [not-delivered, no-progress]
    alternatives:
      - { scenario: failover/leader-killed, contract: CONS-001, step: 8, rule: not-delivered }
      - { scenario: cluster/new-address, contract: CONS-001, step: 7, rule: not-delivered }
    versions: 0.0.2
    intermittent: true
    reason: A fetch waits for its dead leader until the deadline, and is the last.
  # Any close of a KIP-848 member can fall in a heartbeat. A classic member is closed while it joins only in `close-unused`.
  - scenario:
      [
        "{admin,application,concurrency,consumer,group,lifecycle,network,transaction}/*.kip848",
        lifecycle/close-unused.classic,
      ]
    contract: LIFE-015
    rule: still-member
    alternatives:
      # The member that stayed keeps its partitions from its successor.
      - scenario: group/{commit-while-paused,resume-from-commit,uncommitted-records-return}.kip848
        contract: CONS-001
        rule: not-delivered
      - scenario:
          ["group/{partition-returns,more-members-than-partitions,join-and-leave}.kip848", admin/describe-group.kip848]
        contract: CONS-007
        rule: member-count
      - { scenario: group/static-membership.kip848, contract: CLIENT-001, step: 7, rule: error-reported/fenced/111 }
    versions: 0.0.2
    intermittent: true
    reason: A member that is closed while it joins, or during a KIP-848 heartbeat, reports success and never leaves.
  # Any close of a member can meet the lock. The message is this bug's alone.
  - scenario: "{concurrency,consumer,group,lifecycle,transaction}/*.{classic,kip848}"
    contract: [CLIENT-001, LIFE-012]
    rule: call-failed/other
    message: group close terminal ownership is inconsistent
    versions: 0.0.2
    intermittent: true
    reason: A close that finds its group's lock held by the client's own thread fails with an internal error.
  - scenario:
      - group/{different-subscriptions,join-and-leave,more-members-than-partitions}.classic
      - group/{overlapping-subscriptions,partition-returns,several-topics}.classic
      - group/{assignors,uneven-subscriptions}.range
      - application/frozen-member
      - concurrency/members-join-together.{classic,cooperative}
      - admin/describe-group.classic
      - network/member-evicted.classic
    contract: [CONS-005, CONS-010]
    rule: [not-stable, wrong-assignment]
    alternatives:
      # The rebalance outlasts the 30 s that a member has to join, or to find its first position.
      - { scenario: network/consumer-cuts-recur, contract: [CONS-001, NET-004], rule: [not-delivered, no-progress] }
      - { contract: CLIENT-001, rule: error-reported/timeout, message: group position deadline elapsed }
      - *gone
    versions: 0.0.2
    reason: >-
      A member rejoins without its member ID. The broker takes it for a new member, and the rebalance waits for the old
      one until it times out.
  - scenario: group/{assignors,partition-returns,uneven-subscriptions}.cooperative
    contract: [CONS-005, CONS-007, CONS-010]
    rule: [not-stable, member-count, wrong-assignment]
    versions: 0.0.2
    intermittent: true
    reason: A cooperative member rejoins without its member ID too, and the rebalance waits for the old one.
  - scenario: group/static-membership
    contract: CONS-105
    rule: [left-group, rebalanced]
    alternatives:
      - { scenario: group/duplicate-instance-id, contract: CONS-105, rule: left-group }
    versions: 0.0.2
    reason: A static member leaves its group as it closes, so its restart rebalances the others.
  - scenario: [share/open-transaction, share/transactions]
    <<: *gone
    versions: 0.0.2
    reason: A share member that acquires a transaction's marker fails with an internal error, for good.
  - scenario: share/several-members
    contract: SHARE-007
    rule: not-delivered
    versions: 0.0.2
    intermittent: true
    reason: What a share member acquires just as its assignment changes is neither delivered nor released.
  - scenario: share/several-members
    contract: CLIENT-101
    step: 6
    rule: call-overdue
    versions: 0.0.2
    intermittent: true
    reason: A share member that holds records as its assignment changes may stop all its requests, so its acknowledgement never ends.
  - scenario: share/dropped-batch
    contract: SHARE-009
    step: 8
    rule: not-delivered
    versions: 0.0.2
    reason: A share member that is closed doesn't end its session, so what it held stays locked until the lock expires.
  - scenario: adversary/share-acknowledge-lost.disconnect_{before,after}_request
    contract: SHARE-002
    step: 8
    rule: not-delivered
    versions: 0.0.2
    reason: After its connection closes during an acknowledgement, a share member never fetches again.
  - scenario: &joining_together
      - group/{different-subscriptions,join-and-leave,more-members-than-partitions}.kip848
      - group/{partition-returns,several-topics,static-membership,uneven-subscriptions}.kip848
      - concurrency/members-join-together.kip848
      - admin/describe-group.kip848
    contract: [CONS-005, CONS-010]
    rule: [not-stable, wrong-assignment]
    versions: 0.0.2
    intermittent: true
    reason: A KIP-848 member whose assignment changes again while it revokes never reports the new one.
  - scenario: *joining_together
    contract: WIRE-103
    rule: lost-partitions
    versions: 0.0.2
    intermittent: true
    reason: A KIP-848 member whose assignment changes before it has begun to fetch reports it as lost, with no chance to revoke.
  - scenario: failover/share-{roles.leader,roles.group_coordinator,three-outages}
    contract: [SHARE-002, FAULT-003]
    rule: [not-delivered, no-progress]
    versions: 0.0.2
    intermittent: true
    reason: A share member may never fetch again after its partition's leader is killed, and reports nothing.
  - scenario: failover/share-roles.group_coordinator
    contract: LIFE-015
    rule: still-member
    versions: 0.0.2
    intermittent: true
    reason: A share member that is closed just after its coordinator has moved may report success, and not leave its group.
  - scenario: [network/member-evicted.kip848, "security/refused-consumer.{wrong-password,untrusted-ca}"]
    contract: CLIENT-104
    rule: burned
    versions: 0.0.2
    intermittent: true
    reason: A client polls all the time, and uses about a twelfth of a core with nothing to do. Two, with a member each, use a third.
  - scenario: group/to-kip848
    contract: CONS-005
    step: 5
    rule: not-stable
    versions: 0.0.2
    reason: Once its group is converted, a classic member joins again as a new member, and its stream then ends with no error.
  - scenario: concurrency/compressed-sends
    contract: CLIENT-001
    step: 3.*
    rule: [send-failed/invalid_state, send-failed/invalid_state/45]
    alternatives:
      - *close
    versions: 0.0.2
    intermittent: true
    reason: Compressed batches of different sizes reach the broker out of sequence. It refuses one, and the producer closes itself.
  - scenario: adversary/rebalance-while-starting
    contract: [CONS-005, CONS-007, CONS-010]
    rule: [not-stable, member-count, wrong-assignment]
    alternatives:
      - { scenario: adversary/rebalance-while-starting.*.kip848, contract: LIFE-015, rule: still-member }
    versions: 0.0.2
    intermittent: true
    reason: A member ends at the first refusal of its starting offset, with an error that it doesn't call fatal.
  - scenario: adversary/fetch-refused.unknown-topic
    contract: CONS-001
    step: 7
    rule: not-delivered
    versions: 0.0.2
    reason: After one fetch is answered with an unknown topic, a member reports an error and never fetches again.
  - scenario: adversary/group-outage.kip848
    contract: CONS-005
    step: 10
    rule: not-stable
    versions: 0.0.2
    reason: A KIP-848 member that has lost its partitions in an outage of its coordinator never joins again, and reports no error.
  - scenario: cluster/admin-after-moves
    contract: [ADMIN-005, WIRE-106]
    step: [3, 8]
    rule: [resource-failed/other/6, wrong-broker]
    versions: 0.0.2
    reason: An admin keeps to the leader that it has cached, however often that broker says that it is not the leader.
  - scenario: [consumer/topic-deleted.kip848, group/uneven-subscriptions.kip848]
    contract: CLIENT-101
    rule: call-overdue
    versions: 0.0.2
    intermittent: true
    reason: A KIP-848 member that starts one more fetch after it has left its group takes over 30 s to close.
  - scenario: application/frozen-member.{commit,transaction}
    contract: CONS-007
    step: [14, 18]
    rule: member-count
    alternatives:
      - scenario: application/frozen-member.transaction
        contract: [CLIENT-001, TXN-001]
        step: 16
        rule: call-failed/invalid_state
        message: "transaction control rejected: Closed"
    versions: 0.0.2
    intermittent: true
    reason: Stopping and continuing its process can close the client, which ends its members and its producers.
  - scenario: adversary/start-refused-for-a-while.{metadata,kip848}
    contract: CONS-001
    step: 5
    rule: not-delivered
    versions: 0.0.2
    reason: A member whose first metadata or first heartbeats are refused for a while never gets its partitions, and reports nothing.
  - scenario: adversary/group-outage.heartbeat-and-lookup
    contract: [CONS-005, WIRE-102]
    rule: [not-stable, silent]
    rebalancing: true
    alternatives:
      - { scenario: cluster/all-down, contract: WIRE-102, step: 1, rule: silent, rebalancing: true }
      - {
          scenario: "cluster/{log-shrinks,rolling-upgrade}",
          contract: CONS-001,
          rule: not-delivered,
          rebalancing: true,
        }
    versions: 0.0.2
    reason: A member that has lost its coordinator stops after a few tries to reach another, and reports nothing.
  - scenario: cluster/all-down
    contract: CLIENT-001
    step: 10
    rule: send-failed/network
    message: producer transport failed
    versions: 0.0.2
    reason: After every broker has been down for some seconds, a producer's sends go on failing though all of them are back.
  - scenario: cluster/older-feature-levels
    contract: [CLIENT-001, TXN-001, CLIENT-105]
    step: 14
    rule: [call-failed/other/51, needlessly-fatal/other/51]
    versions: 0.0.2
    intermittent: true
    reason: An abort that finds the transaction before it still ending is not retried, and the error is called fatal.
