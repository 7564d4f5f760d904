# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: node-rdkafka
protocol: 2
package:
  ecosystem: npm
  name: node-rdkafka
  version: 3.6.1
  sha256: 148f7e7b65c510314c70762d8f1be052c8fe1fdf03a128e6c78083a729a57a30
command: [node, dist/adapter.js]
env:
  # Each call that waits holds one of libuv's threads, and there are four by default.
  UV_THREADPOOL_SIZE: "32"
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
  - admin.create_topics
  - admin.add_partitions
  - admin.delete_topics
  - admin.describe_topics
  - admin.list_topics
  - admin.list_offsets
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
  # The first with librdkafka 2.12, where that protocol left its preview.
  - { name: sasl.renews_logins, versions: ">=2.17.0" }
  - { name: sasl.oauthbearer, versions: ">=3.1.0" }
  - { name: group.kip848, versions: ">=3.6.0" }
  - client.old_brokers
  - option.rack
  - { name: consumer.detects_truncation, versions: ">=2.16.0" }
  - { name: sasl.rotates_tokens, versions: ">=3.1.0" }
  - { name: client.rebootstraps, versions: ">=3.4.0" }
styles:
  poll: [single, batch]
  end_of_partition: [silent, reported]
  close: [disconnect, unsubscribe_first]
known_failures:
  - scenario: [producer/binary, producer/headers.null, producer/headers.large]
    contract: PROD-006
    rule: wrong-headers
    versions: 3.6.1
    reason: >-
      A header value is sent as a C string: it is cut at its first zero byte, bytes that aren't UTF-8 are replaced, and
      null is stored as the text `null`.
  - scenario: producer/null-and-empty
    contract: [PROD-003, PROD-006]
    step: [3, 5, 7]
    rule: [wrong-key, wrong-value, lost]
    alternatives:
      - { scenario: transaction/sets, contract: TXN-005, step: 4, rule: wrong-key }
    versions: 3.6.1
    reason: An empty Buffer has no address, so an empty key or value is stored as null.
  - scenario: producer/keyed-partitioning
    contract: [PROD-006, PROD-104]
    step: 3
    rule: [wrong-key, wrong-partition]
    versions: 3.6.1
    reason: An empty key is taken for null, so its record goes to any partition.
  - scenario: [lifecycle/repeated-flush, lifecycle/flush-with-failure, metrics/snapshot]
    contract: LIFE-101
    rule: [send-unsettled, send-unsettled/too_large]
    versions: 3.6.1
    intermittent: true
    reason: Delivery reports reach JavaScript through a queue of their own, and the callback of a flush can overtake them.
  - scenario: consumer/headers.{classic,direct}.{null-and-empty,repeated-null}
    contract: CONS-012
    rule: wrong-headers
    versions: 3.6.1
    reason: A null header value is delivered as an empty one.
  - scenario: consumer/headers.{classic,direct}.reserved-keys
    contract: CONS-012
    rule: wrong-headers
    versions: 3.6.1
    reason: Each header is a plain object, so one named `__proto__` is lost.
  - scenario: group/large-offset.{classic,kip848}
    contract: CONS-003
    step: 5
    rule: wrong-commit
    versions: 3.6.1
    reason: An offset can only be given as a number, which is rounded beyond 53 bits. A string or a BigInt commits 0.
  - scenario: [transaction/abort-after-failure, transaction/failed-send.topic]
    contract: [CLIENT-001, TXN-001]
    rule: call-failed/other/45
    alternatives:
      - { contract: CLIENT-001, step: [7, 8], rule: send-failed/other, message: purged in queue }
      - { contract: CLIENT-001, step: [7, 8], rule: send-failed/invalid_state, message: Erroneous state }
    versions: 3.6.1
    reason: >-
      A batch that the broker refuses uses up its sequence numbers, and librdkafka's abort takes no new epoch. So the next
      transaction fails.
  - scenario: failover/controller
    contract: [ADMIN-001, FAULT-003]
    step: 5
    rule: [resource-failed/timeout, no-progress/timeout]
    versions: 3.6.1
    # Kafka names a broker at random as the controller that clients should ask.
    intermittent: true
    reason: An admin client whose controller dies never asks for another, so its calls time out until that broker is back.
  - scenario: group/shutdown.{classic,kip848}
    contract: CLIENT-101
    step: 5
    rule: call-overdue
    versions: 3.6.1
    reason: A `disconnect` that is called while another is under way never calls back.
  - scenario: failover/leaderless-questions
    contract: ADMIN-005
    step: 7
    rule: resource-failed/unknown_topic
    versions: 3.6.1
    intermittent: true
    reason: Metadata that shows a partition with no leader is kept, and asking for its offsets goes on failing once it has one.
  - scenario: lifecycle/close-unused.kip848
    contract: LIFE-015
    rule: still-member
    versions: 3.6.1
    intermittent: true
    reason: A KIP-848 member that is closed before its first heartbeat is answered never leaves.
  - scenario: lifecycle/close-unused.{classic,kip848}
    contract: CLIENT-001
    rule: [error-reported/invalid_state, error-reported/other]
    versions: 3.6.1
    intermittent: true
    reason: >-
      An assignment that arrives during `disconnect` is reported as a `rebalance.error`. The client means to ignore that, but
      still counts itself as connected.
  - scenario: adversary/close-behind-commit.*.told-to-rejoin
    contract: CLIENT-101
    step: 11
    rule: call-overdue
    versions: 3.6.1
    intermittent: true
    reason: The outcome of a commit that is answered during `disconnect` is dropped, if JavaScript hears of the disconnection first.
  - scenario: application/handler-outlasts-poll-interval.kip848
    contract: [CONS-007, WIRE-101]
    rule: [member-count, wrong-timeout]
    versions: 3.6.1
    reason: >-
      A KIP-848 member that outlasts its poll interval in the middle of a revocation joins again with no rebalance timeout. The
      broker refuses that, and the client takes it for fatal.
  - scenario: group/spare-member-closes.cooperative
    contract: LIFE-015
    step: 5
    rule: still-member
    versions: 3.6.1
    reason: A member of a cooperative group that has no partition sends no LeaveGroup as it closes.
  - scenario: adversary/offsets-moved
    contract: CONS-001
    step: 6
    rule: not-delivered
    versions: 3.6.1
    reason: >-
      A member whose question about its committed offsets fails for want of a coordinator reports that once, and never reads
      those partitions.
  - scenario: adversary/assignor-without-metadata
    contract: CONS-006
    step: 11
    rule: partitions-uncovered
    versions: 3.6.1
    intermittent: true
    reason: A leader whose topics have no metadata for a moment assigns nothing, and doesn't rebalance once they have it again.
  - scenario: adversary/gains-while-offsets-fail.late
    contract: CONS-001
    step: 11
    rule: not-delivered
    versions: 3.6.1
    intermittent: true
    reason: A KIP-848 member that has given a heartbeat up never learns of an assignment in the lost answer.
  - scenario: adversary/retry-beside-timeout
    contract: PROD-005
    rule: duplicated/timeout
    versions: 3.6.1
    intermittent: true
    reason: Once one send has timed out, a stored send to another partition that is still being retried is stored again.
  - scenario: adversary/topic-deleted-in-outage
    contract: CONS-001
    step: 8
    rule: not-delivered
    versions: 3.6.1
    intermittent: true
    reason: A cooperative member whose session runs out after it has lost a deleted topic never joins again.
