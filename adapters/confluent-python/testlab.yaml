# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: confluent-python
protocol: 2
package:
  ecosystem: pypi
  name: confluent-kafka
  # No checksum is pinned, as each platform and each Python has a wheel of its own.
  version: 2.16.2
command: [python3, -m, adapter]
sources: adapter/*.py
# A wheel that was built from a checkout doesn't carry librdkafka, which may be outside the system's directories.
pass_env: [LD_LIBRARY_PATH]
debug_env: { LIBRDKAFKA_DEBUG: "broker,topic,msg,cgrp,fetch,eos,security" }
capabilities:
  - client.ready
  - client.outlives_bootstrap
  - threads
  - client.newer_handshake
  - client.newer_commits
  - tls
  - tls.server_name
  - sasl.plain
  - sasl.scram
  - tls.mutual
  - codec.gzip
  - codec.snappy
  - codec.lz4
  - codec.zstd
  - headers.ordered
  - producer
  - producer.acks
  - producer.orders_retries
  - producer.spreads_unkeyed
  - producer.idempotent
  - producer.null_records
  - producer.follows_recreated_topics
  - producer.retries_by_itself
  - producer.flush
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - producer.murmur2
  - producer.metrics
  - transactions
  - transactions.offsets
  - transactions.doomed_by_failure
  - consumer.direct
  - consumer.direct_latest
  - consumer.direct_reset
  - consumer.reset_none
  - consumer.seek
  - consumer.pause
  - consumer.commit_position
  - consumer.commit_offsets
  - consumer.read_committed
  - group.classic
  - group.cooperative
  - group.static
  - group.pattern
  - group.auto_commit
  - group.commits_at_rebalance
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
  - admin.describe_settings
  - admin.alter_settings
  - admin.alter_settings.validate
  - admin.alter_settings.incremental
  - admin.list_groups
  - admin.describe_groups
  - admin.delete_groups
  - admin.list_group_offsets
  - admin.list_group_offsets.by_partition
  - admin.alter_group_offsets
  - admin.create_acls
  - admin.describe_acls
  - admin.delete_acls
  - admin.outcomes
  - admin.error_codes
  - option.request_timeout
  - option.metadata_max_age
  - option.retries
  - option.delivery_timeout
  - option.linger
  - option.batch_size
  - option.max_in_flight
  - option.transaction_timeout
  - option.fetch_max_bytes
  - option.partition_max_bytes
  - option.max_records
  - producer.outlasts_refusals
  - transactions.kip447
  - group.fetches_stable_offsets
  - consumer.hold
  - consumer.position
  - consumer.committed
  - consumer.end_offsets
  - consumer.offsets_by_time
  - group.resubscribe
  - group.unsubscribe
  - group.commit_on_revoke
  - group.background_heartbeats
  - group.follows_new_topics
  - assignor.range
  - assignor.roundrobin
  - option.retry_backoff
  - option.max_poll_interval
  - errors.codes
  - { name: admin.delete_records, versions: ">=2.5.0" }
  - { name: group.kip848, versions: ">=2.12.0" }
  - { name: sasl.renews_logins, versions: ">=2.2.0" }
  - { name: [producer.drains_on_close, sasl.oauthbearer], versions: ">=2.13.0" }
  - { name: [share, share.commits_on_close], versions: ">=2.15.0" }
  - { name: consumer.commit_metadata, versions: ">=2.1.0" }
  - client.old_brokers
  - option.rack
  - { name: [sasl.rotates_passwords, consumer.detects_truncation], versions: ">=2.1.0" }
  - { name: client.rebootstraps, versions: ">=2.10.0" }
  - { name: sasl.rotates_tokens, versions: ">=2.13.0" }
  - admin.offsets_by_time
  - admin.describe_broker_settings
  - admin.alter_broker_settings
  - { name: admin.elect_leaders, versions: ">=2.6.0" }
  - { name: [admin.describe_group_settings, admin.alter_group_settings], versions: ">=2.10.0" }
styles:
  poll: [single, batch]
  end_of_partition: [silent, reported]
  close: [close, unsubscribe_first]
known_failures:
  - scenario: [transaction/abort-after-failure, transaction/failed-send.topic]
    contract: [CLIENT-001, TXN-001]
    rule: call-failed/other/45
    alternatives:
      - { contract: CLIENT-001, step: [7, 8], rule: send-failed/cancelled, message: Purged in queue }
      - { contract: CLIENT-001, step: [7, 8], rule: send-failed/invalid_state, message: Erroneous state }
    versions: 2.16.2
    reason: >-
      A batch that the broker refuses uses up its sequence numbers, and the abort takes no new epoch. So the next
      transaction fails with OUT_OF_ORDER_SEQUENCE_NUMBER.
  - scenario: admin/missing-topic.list-offsets
    contract: ADMIN-019
    step: 2
    rule: resource-failed/other
    message: No leaders found
    versions: 2.16.2
    reason: A topic that doesn't exist is reported as `_NOENT`, "No leaders found", just as one that has no leader.
  - scenario: failover/leaderless-questions
    contract: ADMIN-005
    step: 7
    rule: resource-failed/other
    message: No leaders found
    versions: 2.16.2
    reason: Metadata that shows a partition with no leader is kept, and `list_offsets` goes on failing once it has one.
  - scenario: cluster/admin-elects
    contract: CLIENT-001
    step: 3
    rule: call-failed/invalid_argument
    message: function takes at most 4 arguments
    versions: 2.16.2
    reason: "`elect_leaders` raises if it is given `request_timeout`, though its documentation lists that."
  - scenario: adversary/admin-retried.group-offsets
    contract: CLIENT-102
    rule: crashed
    alternatives:
      - { scenario: explore, cause: [in-list_group_offsets, OffsetFetch], contract: CLIENT-102, rule: crashed }
    versions: 2.16.2
    reason: If a request for a group's offsets finds no coordinator, the process ends with a segmentation fault.
  - scenario: adversary/admin-retried.list-offsets
    contract: [ADV-004, ADMIN-005]
    step: 5
    rule: wrong-answer
    alternatives:
      - { scenario: explore, cause: [in-list_offsets, ListOffsets], contract: [ADV-004, ADMIN-005], rule: wrong-answer }
    versions: 2.16.2
    reason: If its request gets no answer, `list_offsets` succeeds with the offset -1001.
  - scenario: cluster/admin-after-moves
    contract: ADMIN-005
    step: 8
    rule: resource-failed/other/74
    versions: 2.16.2
    reason: "`list_offsets` keeps to the leader and the epoch that it has cached, however often it is told that they are out of date."
  - scenario: adversary/admin-closed-under-call
    contract: CLIENT-101
    step: 3
    rule: call-overdue
    alternatives:
      - { scenario: explore, cause: [admin, and-close], contract: CLIENT-101, rule: call-overdue }
    versions: 2.16.2
    reason: The future of a call that is pending when its admin is closed never settles.
  - scenario: adversary/offsets-moved
    contract: CONS-001
    step: 6
    rule: not-delivered
    alternatives:
      - { scenario: explore, cause: "{,then-}OffsetFetch", contract: CONS-001, rule: not-delivered }
    versions: 2.16.2
    reason: >-
      A member whose question about its committed offsets fails for want of a coordinator reports that once, and never reads
      those partitions.
  - scenario: adversary/assignor-without-metadata
    contract: CONS-006
    step: 11
    rule: partitions-uncovered
    alternatives:
      - { scenario: explore, cause: [Metadata, error-5], contract: CONS-006, rule: partitions-uncovered }
    versions: 2.16.2
    intermittent: true
    reason: A leader whose topics have no metadata for a moment assigns nothing, and doesn't rebalance once they have it again.
  - scenario: adversary/gains-while-offsets-fail.late
    contract: CONS-001
    step: 11
    rule: not-delivered
    alternatives:
      - {
          scenario: explore,
          cause: [kip848, stall, "and-member-*"],
          contract: [CONS-005, CONS-010],
          rule: [not-stable, wrong-assignment],
        }
    versions: 2.16.2
    intermittent: true
    reason: >-
      A KIP-848 member that has given a heartbeat up doesn't ask for the whole state with the next, so it never learns of an
      assignment in the lost answer.
  - scenario: group/spare-member-closes.cooperative
    contract: LIFE-015
    step: 5
    rule: still-member
    alternatives:
      - {
          scenario: explore,
          cause: [groups, cooperative],
          contract: [LIFE-015, CONS-007],
          rule: [still-member, member-count],
        }
    versions: 2.16.2
    reason: A member of a cooperative group that has no partition sends no LeaveGroup as it closes.
  - scenario: adversary/start-refused-for-a-while.{metadata,sync}
    contract: WIRE-105
    rule: storm
    alternatives:
      - { scenario: explore, cause: [in-start, "{Metadata,SyncGroup}", "error-*"], contract: WIRE-105, rule: storm }
    versions: 2.16.2
    intermittent: true
    reason: A member that is starting repeats a refused request for metadata, or a refused join, with no back-off.
  - scenario: adversary/retry-beside-timeout
    contract: PROD-005
    rule: duplicated/timeout
    alternatives:
      - { scenario: explore, cause: [idempotent, Produce], contract: PROD-005, rule: duplicated/timeout }
    versions: 2.16.2
    intermittent: true
    reason: Once one send has timed out, a stored send to another partition that is still being retried is stored again.
  - scenario: adversary/topic-deleted-in-outage
    contract: CONS-001
    step: 8
    rule: not-delivered
    alternatives:
      - { scenario: explore, cause: [cooperative, loss, and-topic-deleted], contract: CONS-001, rule: not-delivered }
    versions: 2.16.2
    intermittent: true
    reason: A cooperative member whose session runs out after it has lost a deleted topic never joins again.
  - scenario: explore
    cause: [cooperative, different-topics]
    contract: CLIENT-102
    rule: crashed
    versions: 2.16.2
    intermittent: true
    reason: An assertion in the sticky assignor's `PartitionMovements_movePartition` aborts the leader's process.
  - scenario: adversary/plain-retry-in-order.not-leader
    contract: PROD-011
    step: 5
    rule: out-of-order
    versions: 2.16.2
    intermittent: true
    reason: With one request in flight, a batch that is already queued for the broker still overtakes one that waits to be retried.
