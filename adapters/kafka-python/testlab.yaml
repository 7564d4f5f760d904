# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: kafka-python
protocol: 2
package:
  ecosystem: pypi
  name: kafka-python
  version: 3.0.13
  supports: ">=2.0.2"
command: [python3, -m, adapter]
sources: [adapter/*.py, requirements.txt]
debug_env: { KAFKA_PYTHON_LOG: DEBUG }
capabilities:
  - client.ready
  - client.outlives_bootstrap
  - threads
  - client.old_brokers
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
  - producer.orders_retries
  - producer.spreads_unkeyed
  - producer.flush
  - producer.timestamps
  - producer.repeated_headers
  - producer.murmur2
  - producer.drains_on_close
  - producer.follows_recreated_topics
  - consumer.direct
  - consumer.direct_latest
  - consumer.direct_reset
  - consumer.reset_none
  - consumer.seek
  - consumer.pause
  - consumer.commit_offsets
  - consumer.commit_position
  - consumer.commit_metadata
  - consumer.committed
  - consumer.position
  - consumer.end_offsets
  - consumer.offsets_by_time
  - consumer.hold
  - consumer.bounded_prefetch
  - group.classic
  - group.pattern
  - group.auto_commit
  - group.commits_at_rebalance
  - group.resubscribe
  - group.unsubscribe
  - group.commit_on_revoke
  - group.background_heartbeats
  - group.follows_new_topics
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
  - admin.describe_settings
  - admin.alter_settings
  - admin.describe_broker_settings
  - admin.list_groups
  - admin.describe_groups
  - admin.delete_groups
  - admin.list_group_offsets
  - admin.list_group_offsets.by_partition
  - admin.create_acls
  - admin.describe_acls
  - admin.delete_acls
  - option.metadata_max_age
  - option.retries
  - option.retry_backoff
  - option.linger
  - option.batch_size
  - option.max_in_flight
  - option.fetch_max_bytes
  - option.partition_max_bytes
  - option.max_poll_interval
  - option.max_records
  - versions: ">=2.1.0"
    name:
      - client.newer_commits
      - throttle.waits
      - consumer.fetch_sessions
      - admin.delete_records
      - admin.elect_leaders
  - versions: ">=2.2.0"
    name:
      - producer.idempotent
      - producer.retries_by_itself
      - producer.outlasts_refusals
      - transactions
      - transactions.offsets
      - transactions.doomed_by_failure
      - consumer.read_committed
      - option.delivery_timeout
      - option.transaction_timeout
  - versions: ">=2.3.0"
    name:
      - group.static
  - versions: ">=3.0.0"
    name:
      - sasl.renews_logins
      - transactions.kip447
      - group.fetches_stable_offsets
      - client.newer_handshake
      - consumer.detects_truncation
      - group.cooperative
      - admin.list_offsets
      - admin.list_offsets.isolation
      - admin.offsets_by_time
      - admin.alter_settings.validate
      - admin.alter_settings.incremental
      - admin.alter_broker_settings
      - admin.describe_group_settings
      - admin.alter_group_settings
      - admin.alter_group_offsets
      - admin.delete_group_offsets
      - admin.error_codes
      - admin.reassign_partitions
      - admin.list_reassignments
      - option.request_timeout
      - option.rack
styles:
  poll: [batch, single]
  close: [close, unsubscribe_first]
known_failures:
  # Any member can meet this as it starts: its first join has no metadata yet, so a second follows.
  - scenario: "*/*"
    contract: [CONS-001, CONS-005, CONS-010, WIRE-102, CLIENT-104]
    rebalancing: true
    alternatives:
      - { contract: [POLICY-003, POLICY-004, NET-004, FAULT-003], rule: no-progress, rebalancing: true }
      - { scenario: explore, contract: [CONS-001, CONS-005, CONS-010, WIRE-102, CLIENT-104], rebalancing: true }
    versions: 3.0.13
    intermittent: true
    reason: >-
      If a rebalance that a change of metadata has started outlasts one call of `poll`, it is never completed. The member then
      owns partitions that it never reads, sends no heartbeats, and keeps a core busy.
  - scenario: group/static-membership.classic
    contract: CONS-105
    step: 8
    rule: rebalanced
    alternatives:
      # With a pattern, each poll first waits for the metadata of every topic, so on a large cluster every join ends that way.
      - { scenario: group/pattern.classic, contract: WIRE-103, step: 3, rule: needless-rebalance }
      # A join that waits for other members is the likeliest to outlast a poll.
      - scenario: [group/uneven-subscriptions, group/assignors, concurrency/members-join-together]
        contract: WIRE-103
        rule: needless-rebalance
      # The second join waits for the member that is stalled, and the request to leave waits behind that join.
      - scenario: adversary/close-behind-commit.cooperative.other-leaves
        contract: CLIENT-101
        step: 8
        rule: call-overdue
        rebalancing: true
    versions: 3.0.13
    intermittent: true
    reason: A join that ends between two calls of `poll` is thrown away and sent again, so the group rebalances.
  - scenario: application/commit-on-revoke.cooperative
    contract: CONS-108
    step: 2
    rule: not-committed
    versions: 3.0.13
    reason: A cooperative member drops its revoked partitions before it tells its listener, so a commit there leaves them out.
  - scenario: group/duplicate-instance-id
    contract: CONS-001
    step: 4
    rule: no-error
    alternatives:
      - { contract: CLIENT-104, rule: burned }
    versions: 3.0.13
    reason: A static member that is fenced stops its heartbeats and keeps its partitions. `poll` raises nothing, and may keep a core busy.
  - scenario: [admin/missing-topic.describe-settings, admin/one-topic-missing.describe-settings]
    contract: ADMIN-019
    step: 2
    rule: call-succeeded
    alternatives:
      - scenario: [admin/missing-topic.alter-settings, admin/one-topic-missing.alter-settings]
        contract: CLIENT-001
        step: 2
        rule: call-failed/invalid_argument
        message: Unrecognized configs
    versions: 3.0.13
    reason: "`describe_configs` drops a resource's error, so a missing topic seems to have no settings. `alter_configs` relies on it."
  - scenario: producer/acks.0
    contract: PROD-010
    step: 2
    rule: wrong-offset
    versions: 3.0.13
    reason: With `acks=0`, a send reports its place in its batch as its offset.
  - scenario: [producer/oversize.topic.idempotent, producer/partial-failure.idempotent]
    contract: CLIENT-001
    step: [4, 5]
    rule: send-failed/too_large/10
    versions: 3.0.13
    reason: One record that the broker finds too large ends an idempotent producer, and every later send fails with that error.
  - scenario: [transaction/abort-after-failure, transaction/failed-send.topic]
    contract: [CLIENT-001, TXN-001]
    step: [7, 8, 9]
    rule: [send-failed/other/45, send-failed/invalid_state, call-failed/other]
    versions: 3.0.13
    reason: A batch that the broker refuses keeps its sequence numbers, so the transaction after the abort is out of sequence.
  - scenario: group/uneven-subscriptions.roundrobin
    contract: CLIENT-001
    rule: error-reported/other
    message: KeyError((None,
    versions: 3.0.13
    reason: When the round-robin assignor passes over a member that lacks a topic, it takes a pair of IDs for the next member's ID.
  - scenario: adversary/batch-corrupt.{bad_checksum,bad_batch_length,bad_record_length}
    contract: CLIENT-101
    step: 6
    rule: call-overdue
    alternatives:
      - { contract: CLIENT-104, rule: burned }
    versions: 3.0.13
    # The close may come before the next poll.
    intermittent: true
    reason: After it has reported a corrupt batch, `poll` asks that batch for more records in a loop, and never returns.
  - scenario: security/unusual-credentials.scram-*
    contract: [CLIENT-001, CLIENT-101, LIFE-002]
    step: 2
    rule: [call-failed/timeout, call-overdue]
    versions: 3.0.13
    reason: A comma or an equals sign in a user's name is not escaped in a SCRAM login.
  - scenario: policy/topic-write.idempotent
    contract: [CLIENT-001, POLICY-003]
    step: 6
    rule: [send-failed/authorization/29, no-progress/authorization/29]
    versions: 3.0.13
    reason: After one denied send, an idempotent producer fails every later one with that error, and asks the broker no more.
  - scenario: adversary/admin-denied.describe-settings
    contract: ADV-004
    step: 6
    rule: call-succeeded
    versions: 3.0.13
    reason: The error code of a described resource is never read, so a denied topic seems to have no settings.
  - scenario: cluster/admin-after-moves
    contract: [CLIENT-001, WIRE-106]
    step: [3, 9]
    rule: [call-failed/other/16, wrong-broker]
    versions: 3.0.13
    reason: An admin keeps to the coordinator that it has cached, however often that broker says that it is not the coordinator.
  # Any close can meet this, and it has shown in those of members. The other scenarios still catch a leak that happens every time.
  - scenario: "{consumer,lifecycle}/*.classic"
    contract: LIFE-103
    rule: leaked-connection
    versions: 3.0.13
    intermittent: true
    reason: A connection that is closed with a request still to write leaves its socket to the I/O thread, which stops first.
  - scenario: failover/transaction-coordinator
    contract: [CLIENT-101, FAULT-003]
    step: [5, 7]
    rule: [call-overdue, send-overdue, no-progress]
    alternatives:
      - { scenario: failover/offsets-coordinator, contract: CLIENT-101, step: 11, rule: call-overdue }
    versions: 3.0.13
    reason: A transactional request whose coordinator refuses the connection is dropped. The new coordinator is found, and never asked.
  - scenario: failover/controller
    contract: [CLIENT-001, FAULT-003]
    step: 5
    rule: [call-failed/other, no-progress/other]
    versions: 3.0.13
    # A broker names any broker as the controller, so the admin may have cached one that stays up.
    intermittent: true
    reason: An admin keeps to the controller that it has cached, after that broker has died.
  - scenario: failover/leaderless-questions
    contract: CLIENT-001
    step: 7
    rule: call-failed/other
    message: UnknownBrokerIdError
    versions: 3.0.13
    reason: An admin doesn't learn of a broker that was down when it opened, and so can't reach the partitions that it leads.
  - scenario: cluster/all-down.classic
    contract: WIRE-106
    step: 2
    rule: wrong-broker
    versions: 3.0.13
    intermittent: true
    reason: The back-off for metadata grows during an outage and outlasts it, so a producer keeps to a former leader for some seconds.
  - scenario: explore
    cause: transaction
    contract: TXN-101
    rule: call-succeeded/timeout
    message: Expiring
    versions: 3.0.13
    reason: A batch that runs out its delivery timeout doesn't fail its transaction, which then commits without it.
  - scenario: explore
    cause: [idempotent, "{loss,delay}"]
    contract: CLIENT-001
    rule: send-failed/other
    message: Could not execute transactional request for unknown reasons
    versions: 3.0.13
    reason: If the request for a producer ID times out, an idempotent producer fails every later send.
  - scenario: explore
    cause: [in-rebalance, loss, "{6s,30s}"]
    contract: CONS-101
    rule: [skipped, behind-position]
    versions: 3.0.13
    reason: A member that was evicted goes on from its old position, whatever another member has committed meanwhile.
  - scenario: explore
    cause: [Fetch, error-3]
    contract: CLIENT-104
    rule: burned
    versions: 3.0.13
    reason: A fetch that is refused for an unknown topic is repeated with no back-off.
  - scenario: network/member-evicted.classic
    contract: CLIENT-104
    rule: burned
    versions: 3.0.13
    reason: While a heartbeat is unanswered, the next one is always due, so `poll` loops with no wait.
