# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: aiokafka
protocol: 2
package:
  ecosystem: pypi
  name: aiokafka
  # No checksum is pinned, as each platform and each Python has a wheel of its own.
  version: 0.15.0
  supports: ">=0.12.0"
command: [python3, -m, adapter]
sources: [adapter/*.py, requirements.txt]
debug_env: { AIOKAFKA_LOG: DEBUG }
# A member does not start while one of its topics is missing.
capabilities:
  - client.ready
  - client.outlives_bootstrap
  - client.old_brokers
  - threads
  - tls
  - tls.server_name
  - tls.mutual
  - sasl.plain
  - sasl.scram
  - sasl.oauthbearer
  - sasl.rotates_tokens
  - codec.gzip
  - codec.snappy
  - codec.lz4
  - codec.zstd
  - headers.ordered
  - errors.codes
  - producer
  - producer.acks
  - producer.spreads_unkeyed
  - producer.idempotent
  - producer.flush
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - producer.murmur2
  - producer.drains_on_close
  - producer.follows_recreated_topics
  - producer.retries_by_itself
  - producer.outlasts_refusals
  - transactions
  - transactions.offsets
  - consumer.direct
  - consumer.direct_latest
  - consumer.direct_reset
  - consumer.reset_none
  - consumer.read_committed
  - consumer.seek
  - consumer.pause
  - consumer.commit_offsets
  - consumer.commit_position
  - consumer.committed
  - consumer.position
  - consumer.end_offsets
  - consumer.offsets_by_time
  - consumer.hold
  - consumer.bounded_prefetch
  - group.classic
  - group.static
  - group.pattern
  - group.auto_commit
  - group.commits_at_rebalance
  - group.resubscribe
  - group.unsubscribe
  - group.commit_on_revoke
  - group.background_heartbeats
  - assignor.range
  - assignor.roundrobin
  - assignor.sticky
  - admin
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
  - admin.describe_broker_settings
  - admin.list_groups
  - admin.describe_groups
  - admin.list_group_offsets
  - admin.list_group_offsets.by_partition
  - option.request_timeout
  - option.metadata_max_age
  - option.retry_backoff
  - option.linger
  - option.batch_size
  - option.transaction_timeout
  - option.fetch_max_bytes
  - option.partition_max_bytes
  - option.max_poll_interval
  - option.max_records
  - { name: client.newer_commits, versions: ">=0.13.0" }
  - versions: ">=0.14.0"
    name:
      - option.rack
styles:
  read: [getmany, getone]
known_failures:
  - scenario: admin/describe-several-groups
    contract: CLIENT-001
    step: 9
    rule: call-failed/network
    alternatives:
      - { scenario: admin/missing-group.describe, contract: ADMIN-010, step: 3, rule: wrong-answer }
    versions: 0.15.0
    reason: Describing two groups in one call garbles the second, or ends in a closed connection. One group at a time works.
  - scenario: consumer/replace-assignment
    contract: CLIENT-001
    step: 3
    rule: error-reported/other
    message: Unexpected error during coordination AssertionError
    versions: 0.15.0
    intermittent: true
    reason: An assignment that is replaced while the coordinator is being looked up trips an assertion, and the consumer ends.
  - scenario: lifecycle/send-after-close
    contract: LIFE-102
    step: 5
    rule: call-overdue
    versions: 0.15.0
    reason: A send after `stop` to a topic that was never used waits for metadata, which nothing fetches any more.
  - scenario: producer/oversize.topic.idempotent
    contract: CLIENT-001
    step: 4
    rule: send-failed/other/45
    alternatives:
      - { scenario: transaction/abort-after-failure, contract: CLIENT-001, step: 7, rule: send-failed/other/45 }
    versions: 0.15.0
    reason: A batch that the broker refuses keeps its sequence numbers, so later sends are out of sequence, even after an abort.
  - scenario: producer/refused-record
    contract: CLIENT-105
    step: 3
    rule: wrong-error/other/-1
    versions: 0.15.0
    reason: The error 87, for a record that the broker refuses, is reported as an unknown error.
  - scenario: policy/topic-in-transaction
    contract: TXN-002
    step: 4
    rule: stored
    versions: 0.15.0
    reason: >-
      A denied partition makes it forget the transaction's other partitions. The abort then takes the transaction for empty and
      sends nothing, so the next commit includes the aborted records.
  - scenario: policy/topic-write.idempotent
    contract: [CLIENT-001, POLICY-003]
    step: 6
    rule: [send-failed/other/45, no-progress/other/45]
    versions: 0.15.0
    reason: A denied batch keeps its sequence numbers, so the broker refuses every later one as out of order.
  - scenario: adversary/consumer-long-election
    contract: CONS-001
    step: 13
    rule: not-delivered
    versions: 0.15.0
    reason: A topic without a leader drops out of the metadata. The member rejoins with no partitions, and asks no more until the metadata expires.
  - scenario: security/refused-identity.{expired,foreign}-token
    contract: CLIENT-001
    step: 3
    rule: send-failed/unknown_topic/3
    alternatives:
      - scenario: security/refused-consumer.{expired,foreign}-token
        contract: [CLIENT-001, LIFE-011]
        step: 3
        rule: call-failed/unknown_topic/3
    versions: 0.15.0
    reason: The broker's refusal of a token is taken for a login, so the client goes on, and then reports its topic as unknown.
  - scenario: adversary/consumer-start.offsets-loading
    contract: [CONS-101, CONS-002]
    step: [4, 5]
    rule: [behind-position, unexpected-record]
    alternatives:
      - { scenario: adversary/admin-denied.group-offsets, contract: ADV-004, step: 6, rule: wrong-answer }
      - scenario: adversary/offsets-moved
        contract: [CONS-101, CONS-002]
        step: [4, 6]
        rule: [behind-position, unexpected-record]
      - scenario: explore
        cause: [OffsetFetch, "error-{14,15,16}"]
        contract: [CONS-101, CONS-002, ADV-004]
        rule: [behind-position, unexpected-record, wrong-answer]
    versions: 0.15.0
    reason: The error code of a whole OffsetFetch reply is never read, so a refusal is taken for a group with no commits, and a member resets.
  - scenario: adversary/admin-retried.group-offsets
    contract: ADV-004
    step: 5
    rule: wrong-answer
    versions: 0.15.0
    reason: "`list_consumer_group_offsets` never reads the error of the whole group, and so succeeds with no offsets."
  - scenario: consumer/close-after-deletion.unassigned
    contract: WIRE-105
    step: 2
    rule: storm
    alternatives:
      - { scenario: cluster/new-address, contract: WIRE-105, step: 1, rule: storm }
      - { scenario: explore, cause: [Fetch, "error-{3,6}"], contract: WIRE-105, rule: storm }
    versions: 0.15.0
    intermittent: true
    reason: While an assigned partition has no leader, or its fetch is refused, the fetcher asks for metadata with no back-off.
  - scenario: group/duplicate-instance-id
    contract: CONS-001
    step: 4
    rule: no-error
    versions: 0.15.0
    intermittent: true
    reason: >-
      Heartbeats carry no instance ID, so a member that was replaced is told only that it is unknown. It joins again, and the two
      replace each other for ever.
  - scenario: cluster/topic-deleted-under-member.automatic
    contract: CONS-001
    step: 7
    rule: not-delivered
    alternatives:
      - scenario: explore
        cause: [auto-commit, and-topic-deleted]
        contract: [CONS-001, WIRE-105]
        rule: [not-delivered, storm]
    versions: 0.15.0
    reason: Before it joins again, a member retries its automatic commit for the deleted topic for ever, and fetches nothing meanwhile.
  - scenario: cluster/follower-lags
    contract: [CONS-101, CONS-002]
    step: [2, 12]
    rule: [behind-position, unexpected-record]
    versions: 0.15.0
    reason: When a follower says that an offset is out of range, the consumer resets its position, and doesn't ask the leader.
  - scenario: failover/leaderless-partition
    contract: CLIENT-001
    step: 9
    rule: send-failed/other/45
    versions: 0.15.0
    reason: A batch that expires while its partition has no leader keeps its sequence numbers, so every later one is out of order.
