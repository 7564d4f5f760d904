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
  - threads
  - client.newer_handshake
  - tls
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
