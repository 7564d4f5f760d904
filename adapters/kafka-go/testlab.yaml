# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: kafka-go
protocol: 2
package:
  ecosystem: go
  name: github.com/segmentio/kafka-go
  version: v0.4.51
  supports: ">=0.4.47"
command: [./adapter]
sources: ["*.go", go.mod, go.sum]
debug_env: { KAFKA_GO_DEBUG: "1" }
# A reader that is in a group can't seek, and none can pause.
capabilities:
  - client.ready
  - client.old_brokers
  - threads
  - tls
  - tls.server_name
  - tls.mutual
  - sasl.plain
  - sasl.scram
  - codec.gzip
  - codec.snappy
  - codec.lz4
  - codec.zstd
  - headers.ordered
  - errors.authentication
  - errors.tls
  - errors.codes
  - producer
  - producer.acks
  - producer.spreads_unkeyed
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - producer.null_records
  - producer.murmur2
  - producer.drains_on_close
  - producer.follows_recreated_topics
  - consumer.direct
  - consumer.direct_latest
  - consumer.read_committed
  - consumer.commit_offsets
  - consumer.commit_position
  - consumer.hold
  - consumer.bounded_prefetch
  - group.classic
  - group.auto_commit
  - group.commit_only_marks
  - group.commits_at_rebalance
  - group.background_heartbeats
  - assignor.range
  - assignor.roundrobin
  - admin
  - admin.outcomes
  - admin.error_codes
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
  - admin.offsets_by_time
  - admin.describe_settings
  - admin.alter_settings
  - admin.alter_settings.validate
  - admin.alter_settings.incremental
  - admin.describe_broker_settings
  - admin.alter_broker_settings
  - admin.reassign_partitions
  - admin.list_reassignments
  - admin.elect_leaders
  - admin.list_groups
  - admin.describe_groups
  - admin.delete_groups
  - admin.list_group_offsets
  - admin.list_group_offsets.by_partition
  - admin.alter_group_offsets
  - admin.delete_group_offsets
  - admin.create_acls
  - admin.describe_acls
  - admin.delete_acls
  - option.metadata_max_age
  - option.retries
  - option.retry_backoff
  - option.linger
  - option.fetch_max_bytes
  - option.partition_max_bytes
known_failures:
  - scenario: admin/add-partitions
    contract: ADMIN-003
    step: 4
    rule: wrong-answer
    alternatives:
      - { scenario: admin/list-topics, contract: ADMIN-004, step: [5, 7], rule: wrong-answer }
      - {
          scenario: adversary/create-topic-lost.disconnect_after_request,
          contract: ADMIN-004,
          step: 5,
          rule: wrong-answer,
        }
      - { scenario: admin/list-while-changing, contract: ADMIN-004, step: 6, rule: wrong-answer }
    versions: 0.4.51
    # The cache may happen to be refreshed in between.
    intermittent: true
    reason: "`Client.Metadata` answers from the transport's cache, which is up to 6 s old."
  - scenario:
      [
        application/backpressure,
        consumer/backlog.*,
        consumer/compacted-topic.*,
        consumer/fetch-limits.*,
        consumer/read-committed.*.batch-by-batch,
      ]
    contract: WIRE-101
    rule: wrong-limit
    alternatives:
      - { scenario: explore, cause: tiny-fetches, contract: WIRE-101, rule: wrong-limit }
    versions: 0.4.51
    reason: A fetch asks for `MaxBytes` and the size of its reply's header, which the broker doesn't count.
  - scenario: consumer/compacted-topic.*.gzip
    contract: CONS-001
    step: 6
    rule: not-delivered
    alternatives:
      - { contract: WIRE-105, step: 5, rule: storm }
    versions: 0.4.51
    reason: A reader never gets past a compressed batch whose last record was compacted away, if a fetch brings only that batch. It fetches it again and again.
  - scenario: consumer/headers.*.null-and-empty
    contract: CONS-012
    step: 2
    rule: wrong-headers
    alternatives:
      - { scenario: consumer/record-bytes.*, contract: CONS-012, step: 2, rule: [wrong-key, wrong-value] }
    versions: 0.4.51
    reason: An empty key, value or header value is delivered as nil.
  - scenario:
      - consumer/interleaved-transactions.*
      - consumer/marker-without-records.*
      - consumer/open-transaction.*
      - consumer/read-committed.*
      - consumer/read-uncommitted.*
      - group/commit-among-markers.classic
      - group/start-inside-transaction.*
    contract: CONS-103
    rule: [marker, uncommitted]
    alternatives:
      - { scenario: explore, cause: arrangements, contract: CONS-103, rule: [marker, uncommitted] }
    versions: 0.4.51
    reason: A reader delivers transaction markers as messages, and with `ReadCommitted` it delivers aborted records too.
  - scenario: consumer/timestamps.*.broker-time
    contract: CONS-012
    step: 2
    rule: wrong-timestamp
    versions: 0.4.51
    reason: In a topic whose timestamps the broker sets, a reader delivers the producer's.
  - scenario: group/assignors.roundrobin
    contract: CONS-110
    step: [4, 6]
    rule: unbalanced
    versions: 0.4.51
    reason: The round-robin balancer starts again at the first member for each topic.
  - scenario: group/commit-out-of-range.classic.beyond
    contract: CONS-001
    step: 6
    rule: not-delivered
    versions: 0.4.51
    reason: A member whose committed offset is beyond the end of the log waits for the log to reach it, with no reset and no error.
  - scenario: adversary/batch-corrupt.bad_checksum
    contract: CONS-012
    step: 3
    rule: wrong-value
    versions: 0.4.51
    reason: A reader never checks a batch's checksum.
  - scenario: adversary/groups-unavailable
    contract: ADV-004
    step: 4
    rule: wrong-answer
    alternatives:
      - { scenario: explore, cause: [ListGroups, retriable], contract: ADV-004, rule: wrong-answer }
    versions: 0.4.51
    reason: The brokers' lists of groups are merged without their error codes, so a refusal looks like an empty list.
  - scenario: network/consumer-slowed.{slice,delay}
    contract: CONS-001
    step: 4
    rule: not-delivered
    versions: 0.4.51
    reason: "`MaxWait` is also the deadline for reading the start of a fetch's reply, so on a slower network every fetch times out."
  - scenario: network/idle-admin
    contract: CLIENT-001
    step: 7
    rule: call-failed/network
    versions: 0.4.51
    reason: A pooled connection that the broker has closed is used all the same, and the call fails.
  - scenario: policy/denied-topic-spares-others.all
    contract: POLICY-002
    step: 4
    rule: wrong-error/unknown_topic/3
    versions: 0.4.51
    reason: A writer looks its topic up in a cached list of all topics, which leaves a denied one out, and so calls it unknown.
  - scenario: lifecycle/consumer-calls-after-close.commit
    contract: CLIENT-101
    step: 5
    rule: call-overdue
    versions: 0.4.51
    # Go chooses at random between the queue and the sign that the reader is closed.
    intermittent: true
    reason: A commit after the close may still be put in the queue, and then waits for ever for an answer.
  - scenario: cluster/coordinator-moves.classic
    contract: CONS-001
    step: 6
    rule: not-delivered
    alternatives:
      - scenario: failover/group-coordinator-alone.classic
        contract: [CLIENT-101, FAULT-003]
        step: 9
        rule: [call-overdue, no-progress]
    versions: 0.4.51
    intermittent: true
    reason: A member forgets its ID when a join fails. It joins again as a new one, and the rebalance waits 30 s for the old one.
  - scenario: [consumer/close-after-deletion.revoked, consumer/topic-recreated.classic]
    contract: WIRE-105
    step: [2, 4]
    rule: storm
    versions: 0.4.51
    intermittent: true
    reason: While its topic is missing, the watcher of partitions ends each generation at once, and the member joins again with no back-off.
  - scenario: consumer/topic-recreated.classic
    contract: CONS-001
    step: 9
    rule: not-delivered
    alternatives:
      - { scenario: explore, cause: and-topic-recreated, contract: CONS-001, rule: not-delivered }
    versions: 0.4.51
    intermittent: true
    reason: The watcher counts a topic's partitions only after they were assigned, so it never notices one that was made in between.
  - scenario: cluster/topic-deleted-under-member
    contract: CONS-001
    step: 7
    rule: not-delivered
    alternatives:
      - { scenario: explore, cause: and-topic-deleted, contract: CONS-001, rule: not-delivered }
    versions: 0.4.51
    reason: If one of a group's topics is missing, its leader assigns no partition of any of them.
  - scenario: adversary/batch-corrupt.bad_record_count
    contract: [CONS-002, CONS-012, CONS-101]
    step: [3, 4]
    rule: [unexpected-record, wrong-value, behind-position, unknown-record]
    versions: 0.4.51
    reason: A reader trusts a batch's count of records, and delivers the bytes after the batch as more of them.
  - scenario: failover/leaderless-questions
    contract: ADMIN-003
    step: 4
    rule: wrong-answer
    versions: 0.4.51
    reason: A replica whose broker is down is described as broker 0.
  - scenario: security/refused-consumer.untrusted-ca
    contract: LIFE-103
    rule: leaked-connection
    versions: 0.4.51
    # The garbage collector may close the socket in time.
    intermittent: true
    reason: A `Dialer` doesn't close a connection whose TLS handshake has failed.
