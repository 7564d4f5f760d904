# yaml-language-server: $schema=../../schemas/subject.json
schema: 1
id: kafkars
package:
  ecosystem: cargo
  name: kafkars
  version: 0.0.2-rc.2
  sha256: 8b698a35dd36fa1885a50b9a7029f5c5eaf42ecfda32066bb6dc76230fa1b6e4
command: [bin/adapter]
sources: [Cargo.toml, src/*.rs]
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
known_failures:
  - scenario:
      - producer/oversize.topic.*
      - producer/partial-failure.*
      - producer/refused-record
      - lifecycle/flush-with-failure
    contract: [CLIENT-001, LIFE-004]
    versions: 0.0.2
    reason: Once the broker refuses a record, the producer closes itself. Every later send fails, and so does its close.
  - scenario:
      - adversary/produce-damaged.{wrong_correlation_id,stale_reply,absurd_length}
      - adversary/produce-{given-up,out-of-retries}
      - adversary/producer-start.producer-id-lost
      - network/producer-blackhole
    contract: [CLIENT-001, LIFE-004, NET-004]
    versions: 0.0.2
    reason: Once it gives up a request whose fate it doesn't know, the producer closes itself, and takes no new ID.
  - scenario:
      - adversary/produce-pipelined
      - network/producer-cut
      - failover/producer-{restart,rolling-restart}
    contract: [CLIENT-001, NET-004]
    versions: 0.0.2
    intermittent: true
    reason: Batches that were in flight together are retried out of order. The broker refuses, and the producer closes itself.
  - scenario: producer/oversize.broker.*
    contract: PROD-009
    versions: 0.0.2
    reason: A record over the batch limit fails with an internal error, which doesn't say that it is too large.
  - scenario: [producer/settings-at-edges.tiny-batches, producer/settings-at-edges.batch-just-short]
    contract: [CLIENT-001, LIFE-004]
    versions: 0.0.2
    reason: A record over the batch size fails with an internal error, and is not sent in a batch of its own.
  - scenario: lifecycle/close-drains
    contract: CLIENT-001
    versions: 0.0.2
    reason: A close fails the sends that still wait for metadata, with an internal error, and doesn't drain them.
  - scenario: failover/leaderless-partition
    contract: CLIENT-001
    versions: 0.0.2
    reason: Metadata that shows a partition with no leader is kept, and sends to it go on failing once it has one.
  - scenario: transaction/empty.*
    contract: [CLIENT-001, TXN-001]
    versions: 0.0.2
    reason: The end of an empty transaction is sent to a broker that never heard of its beginning, and is refused.
  - scenario: failover/transaction-coordinator.inside-a-transaction
    contract: [CLIENT-001, TXN-001, FAULT-003]
    versions: 0.0.2
    intermittent: true
    reason: A commit waits for its dead coordinator until the deadline.
  - scenario: policy/transactional-id
    contract: POLICY-002
    versions: 0.0.2
    reason: A denied transactional ID is reported as a failure of the transport.
  - scenario: admin/missing-partition.delete-records
    contract: ADMIN-019
    versions: 0.0.2
    reason: A partition that doesn't exist is reported as a failure of the transport.
  - scenario: admin/missing-topic.list-offsets
    contract: CLIENT-001
    versions: 0.0.2
    reason: A topic that doesn't exist fails the whole call, with an error that says only `Routing`.
  - scenario: [consumer/codecs.*.snappy-raw, share/codecs.snappy-raw]
    contract: CLIENT-001
    versions: 0.0.2
    reason: Snappy is read only in Java's framing, and not as librdkafka and franz-go write it.
  - scenario: consumer/anonymous-batches.*.zeroed
    contract: CLIENT-001
    versions: 0.0.2
    reason: A batch with a sequence number and no producer ID, as kafkajs writes them, is taken for an invalid response.
  - scenario: policy/consumer-quota.classic
    contract: CLIENT-001
    versions: 0.0.2
    reason: The empty reply to a fetch that is throttled is taken for an invalid response.
  - scenario: group/no-reset.*.missing
    contract: CLIENT-001
    versions: 0.0.2
    intermittent: true
    reason: After the error for a missing offset, each further receive fails with an internal error.
  - scenario: adversary/consumer-start.{join,sync}-lost
    contract: CONS-001
    versions: 0.0.2
    reason: A member whose connection closes during its sync never joins again, and reports nothing.
  - scenario: [adversary/consumer-start.offsets-*, adversary/reset-lost]
    contract: CONS-001
    versions: 0.0.2
    reason: A request for a member's starting offset is never retried, and its failure ends the member.
  - scenario: adversary/consumer-long-election
    contract: CONS-001
    versions: 0.0.2
    reason: A member never fetches again once the metadata has said that its partition has no leader.
  - scenario: failover/consumer-leader
    contract: [CONS-001, FAULT-003]
    versions: 0.0.2
    intermittent: true
    reason: A fetch waits for its dead leader until the deadline, and is the last.
  - scenario: [consumer/**, group/**, lifecycle/**, concurrency/**, admin/**, transaction/**, adversary/**, network/**]
    contract: LIFE-015
    versions: 0.0.2
    intermittent: true
    reason: &stays A member that is closed while it joins, or during a KIP-848 heartbeat, reports success and never leaves.
  - scenario: group/{commit-while-paused,resume-from-commit,uncommitted-records-return}.kip848
    contract: CONS-001
    versions: 0.0.2
    intermittent: true
    reason: *stays
  - scenario: group/{partition-returns,more-members-than-partitions}.kip848
    contract: CONS-007
    versions: 0.0.2
    intermittent: true
    reason: *stays
  - scenario:
      - group/{different-subscriptions,join-and-leave,more-members-than-partitions}.classic
      - group/{partition-returns,several-topics}.classic
      - concurrency/members-join-together.{classic,cooperative}
      - admin/describe-group.classic
      - network/member-evicted.classic
    contract: [CONS-005, CONS-010]
    versions: 0.0.2
    reason: >-
      A member rejoins without its member ID. The broker takes it for a new member, and the rebalance waits for the old
      one until it times out.
  - scenario: [share/open-transaction, share/transactions]
    contract: CLIENT-001
    versions: 0.0.2
    reason: A share member that acquires a transaction's marker fails with an internal error, for good.
  - scenario: share/several-members
    contract: SHARE-007
    versions: 0.0.2
    intermittent: true
    reason: What a share member acquires just as its assignment changes is neither delivered nor released.
  - scenario: share/dropped-batch
    contract: SHARE-009
    versions: 0.0.2
    reason: A share member that is closed doesn't end its session, so what it held stays locked until the lock expires.
  - scenario: adversary/share-acknowledge-lost.disconnect_{before,after}_request
    contract: SHARE-002
    versions: 0.0.2
    reason: After its connection closes during an acknowledgement, a share member never fetches again.
  - scenario: [group/*.kip848, concurrency/members-join-together.kip848, admin/describe-group.kip848]
    contract: [CONS-005, CONS-010]
    versions: 0.0.2
    intermittent: true
    reason: A KIP-848 member whose assignment changes again while it revokes never reports the new one.
  - scenario: failover/share-{roles,three-outages}
    contract: [SHARE-002, FAULT-003]
    versions: 0.0.2
    intermittent: true
    reason: A share member may never fetch again after its partition's leader is killed, and reports nothing.
