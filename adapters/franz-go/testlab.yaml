# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: franz-go
protocol: 2
# A module's zip differs from one mirror to the next, so it has no pin here. Go checks its files against the checksum database.
package:
  ecosystem: go
  name: github.com/twmb/franz-go
  version: v1.22.4
command: [./adapter]
sources: ["*.go", go.mod, go.sum, build.json, older/*]
debug_env: { KGO_DEBUG: "1" }
# The client commits offsets in a transaction only for the group that it is itself a member of, which is `transactions.session`.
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
  - sasl.oauthbearer
  - sasl.renews_logins
  - errors.authentication
  - errors.tls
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
  - producer.retries_by_itself
  - producer.flush
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - producer.murmur2
  - producer.metrics
  - transactions
  - transactions.kip890
  - transactions.session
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
  - group.kip848
  - group.cooperative
  - group.static
  - group.pattern
  - group.auto_commit
  - group.commits_at_rebalance
  - group.commits_only_handled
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
  - option.request_timeout
  - option.metadata_max_age
  - option.retries
  - option.linger
  - option.max_in_flight
  - option.transaction_timeout
  - option.fetch_max_bytes
  - option.partition_max_bytes
  - option.max_records
  - errors.codes
  - throttle.waits
  - producer.outlasts_refusals
  - consumer.hold
  - consumer.bounded_prefetch
  - group.resubscribe
  - group.commit_on_revoke
  - group.background_heartbeats
  - group.follows_new_topics
  - assignor.range
  - assignor.roundrobin
  - assignor.sticky
  - option.retry_backoff
  - { name: [share, share.record_limit, share.commits_on_close, option.delivery_timeout], versions: ">=1.21.0" }
  - client.old_brokers
  - client.rebootstraps
  - sasl.rotates_passwords
  - sasl.rotates_tokens
  - consumer.fetch_sessions
  - group.fetches_offsets_as_member
  - consumer.detects_truncation
  - group.mixed_assignors
  - option.rack
  - admin.offsets_by_time
  - admin.describe_broker_settings
  - admin.alter_broker_settings
  - admin.reassign_partitions
  - admin.list_reassignments
  - admin.elect_leaders
styles:
  poll: [batch, single]
  close: [close, leave_first]
known_failures:
  - scenario: admin/list-topics
    contract: ADMIN-004
    step: [5, 7]
    rule: wrong-answer
    versions: 1.22.4
    # A run that takes longer than the cache lasts gets a fresh list.
    intermittent: true
    reason: >-
      `ListTopics` says that it issues a request, but answers from a cache for MetadataMinAge, 5 s by default. So it misses
      what others create or delete.
  - scenario: admin/list-while-changing
    contract: ADMIN-004
    step: 6
    rule: wrong-answer
    versions: 1.22.4
    intermittent: true
    reason: >-
      A list taken after a deletion is answered, and before the broker has applied it, is cached. So the deleted topic
      stays in it for 5 s.
  - scenario: adversary/batch-corrupt.bad_record_length
    contract: [CONS-101, CONS-001]
    step: [3, 4]
    rule: [skipped, not-delivered]
    versions: 1.22.4
    reason: A batch with a right checksum and a record that can't be decoded is skipped, with no error.
  - scenario: adversary/topic-unknown-at-start
    contract: CONS-001
    step: 7
    rule: not-delivered
    alternatives:
      - {
          scenario: explore,
          cause: "{error-100,then-error-100,and-topic-recreated}",
          contract: CONS-001,
          rule: not-delivered,
        }
    versions: 1.22.4
    reason: >-
      After three refusals for an unknown topic ID, a member reports an error that isn't fatal. It keeps those partitions,
      and reads them no more until the next rebalance.
