# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: sarama
protocol: 2
package:
  ecosystem: go
  name: github.com/IBM/sarama
  version: v1.62.0
  supports: ">=1.45.0"
command: [./adapter]
sources: ["*.go", go.mod, go.sum, build.json]
debug_env: { SARAMA_DEBUG: "1" }
# A running member can't seek, and a partition whose position is out of range ends. `Pause` stops only the fetches that have
# not begun, and `GetOffset` takes no isolation level. Its manual says both, so neither is offered here.
capabilities:
  - client.ready
  - client.newer_commits
  - client.outlives_bootstrap
  - client.old_brokers
  - threads
  - tls
  - tls.server_name
  - tls.mutual
  - sasl.plain
  - sasl.scram
  - sasl.oauthbearer
  - sasl.renews_logins
  - sasl.rotates_tokens
  - codec.gzip
  - codec.snappy
  - codec.lz4
  - codec.zstd
  - headers.ordered
  - errors.authentication
  - errors.tls
  - errors.codes
  - throttle.waits
  - producer
  - producer.acks
  - producer.orders_retries
  - producer.spreads_unkeyed
  - producer.idempotent
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - producer.null_records
  - producer.drains_on_close
  - producer.follows_recreated_topics
  - transactions
  - transactions.offsets
  - consumer.direct
  - consumer.direct_latest
  - consumer.read_committed
  - consumer.commit_offsets
  - consumer.commit_position
  - consumer.offsets_by_time
  - consumer.hold
  - consumer.bounded_prefetch
  - group.classic
  - group.static
  - group.auto_commit
  - group.commits_at_rebalance
  - group.resubscribe
  - group.commit_on_revoke
  - group.background_heartbeats
  - assignor.range
  - assignor.roundrobin
  - assignor.sticky
  - admin
  - admin.error_codes
  - admin.describe_cluster
  - admin.create_topics
  - admin.create_topics.validate
  - admin.add_partitions
  - admin.add_partitions.validate
  - admin.delete_topics
  - admin.describe_topics
  - admin.list_topics
  - admin.delete_records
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
  - admin.delete_group_offsets
  - admin.create_acls
  - admin.describe_acls
  - admin.delete_acls
  - option.request_timeout
  - option.metadata_max_age
  - option.retries
  - option.retry_backoff
  - option.linger
  - option.max_in_flight
  - option.transaction_timeout
  - option.partition_max_bytes
  - option.rack
  - versions: ">=1.49.0"
    name:
      - admin.list_offsets
      - admin.list_offsets.isolation
      - admin.offsets_by_time
      - admin.alter_group_offsets
      - option.fetch_max_bytes
  - versions: ">=1.50.3"
    name:
      - producer.murmur2
      - transactions.kip447
  - versions: ">=1.60.2"
    name:
      - group.cooperative
      - group.mixed_assignors
  - { name: [group.fetches_stable_offsets, client.newer_handshake], versions: ">=1.61.1" }
styles:
  version: [default, newest]
  close: [cancel_first, close]
known_failures:
  - scenario: adversary/commit-refused.loading
    contract: CONS-003
    step: 5
    rule: not-committed
    alternatives:
      - { scenario: cluster/coordinator-moves.classic, step: 7, contract: CONS-003, rule: wrong-commit }
      - { scenario: adversary/not-coordinator.commit, step: 5, contract: CONS-003, rule: not-committed }
      - scenario: explore
        cause: [OffsetCommit, "{group_coordinator-moves,error-14,error-15,error-16}"]
        contract: CONS-003
        rule: wrong-commit
    versions: v1.62.0
    intermittent: true
    reason: A commit that a coordinator refuses because it is loading or has moved is not made again, and no error is reported.
  - scenario: adversary/commit-in-rebalance.cooperative
    contract: CONS-003
    step: 8
    rule: not-committed
    versions: v1.62.0
    intermittent: true
    reason: A commit waits for a cooperative rebalance. If its partition has moved by then, it sends nothing, and no error is reported.
  - scenario: cluster/admin-after-moves
    contract: [ADMIN-005, WIRE-106]
    step: [3, 8]
    rule: [resource-failed/other/6, wrong-broker]
    versions: v1.62.0
    reason: "`ListOffsets` keeps to the leader that it has cached, however often that broker says that it leads no longer."
  - scenario: cluster/topic-deleted-under-member
    contract: CONS-001
    step: 7
    rule: not-delivered
    alternatives:
      - { scenario: adversary/topic-deleted-in-outage, contract: CONS-001, step: 8, rule: not-delivered }
      - { scenario: explore, cause: and-topic-deleted, contract: CONS-001, rule: not-delivered }
    versions: v1.62.0
    reason: While one of its topics is missing, each call of `Consume` fails before it joins, so the other topics are not read.
  - scenario: explore
    cause: [admin, delay]
    contract: CLIENT-001
    rule: call-failed/timeout
    message: i/o timeout
    versions: v1.62.0
    reason: After one read has timed out, an admin keeps that connection, and each later call on it fails at once with the same error.
