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
capabilities:
  - client.ready
  - client.old_brokers
  - threads
  - tls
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
  - group.classic
  - group.static
  - group.pattern
  - group.auto_commit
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
  - admin.delete_records
  - admin.describe_settings
  - admin.alter_settings
  - admin.describe_broker_settings
  - admin.list_groups
  - admin.describe_groups
  - admin.list_group_offsets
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
  - versions: ">=0.14.0"
    name:
      - option.rack
styles:
  read: [getmany, getone]
