# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: java
protocol: 2
package:
  ecosystem: maven
  name: org.apache.kafka:kafka-clients
  version: 4.4.0
  sha256: 1ab07317eb6633241392449d329dbdc5d9251e6ffc4926860f42dd966e88bdf9
# Every run starts a JVM that lives for a few seconds, so the flags favour a cheap start.
command:
  - java
  - -XX:TieredStopAtLevel=1
  - -XX:CompileThresholdScaling=30
  # Only the arithmetic of TLS and SCRAM is hot enough to be worth compiling early. Unless quiet, the JVM says so on stdout.
  - -XX:CompileCommand=quiet
  - -XX:CompileCommand=CompileThresholdScaling,sun.security.*::*,0.03
  - -XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.*::*,0.03
  - -XX:CompileCommand=CompileThresholdScaling,java.math.*::*,0.03
  - -XX:+UseSerialGC
  - -XX:-UsePerfData
  - -Xms48m
  - -Xmx384m
  - -Dfile.encoding=UTF-8
  - "@launch.args"
sources: [build.json, src/**/*.java]
env:
  # Java decodes the environment, which holds the credentials, by the locale.
  LC_ALL: C.UTF-8
debug_env: { KAFKA_LOG_LEVEL: debug }
capabilities:
  - client.ready
  - client.outlives_bootstrap
  - threads
  - client.newer_handshake
  - client.newer_commits
  - tls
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
  - producer.follows_recreated_topics
  - producer.retries_by_itself
  - producer.flush
  - producer.timestamps
  - producer.repeated_headers
  - producer.null_headers
  - producer.murmur2
  - producer.drains_on_close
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
  - group.commits_only_handled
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
  - admin.delete_records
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
  - admin.delete_group_offsets
  - admin.create_acls
  - admin.describe_acls
  - admin.delete_acls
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
  - consumer.bounded_prefetch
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
  - throttle.waits
  - consumer.commit_metadata
  - assignor.sticky
  - { name: [group.kip848, transactions.kip890], versions: ">=4.0.0" }
  - { name: [share, share.commits_on_close], versions: ">=4.1.0" }
  - { name: share.record_limit, versions: ">=4.2.0" }
  - client.old_brokers
  - sasl.rotates_passwords
  - sasl.rotates_tokens
  - consumer.fetch_sessions
  - group.fetches_offsets_as_member
  - consumer.detects_truncation
  - group.mixed_assignors
  - option.rack
  - { name: client.rebootstraps, versions: ">=4.0.0" }
  - admin.offsets_by_time
  - admin.describe_broker_settings
  - admin.alter_broker_settings
  - admin.reassign_partitions
  - admin.list_reassignments
  - admin.elect_leaders
  - { name: [admin.describe_group_settings, admin.alter_group_settings], versions: ">=4.0.0" }
styles:
  poll: [batch, single]
  close: [close, unsubscribe_first]
known_failures:
  - scenario: adversary/{end-transaction-damaged,metadata,produce-damaged}.absurd_length
    contract: CLIENT-102
    rule: threw
    message: Uncaught exception in thread
    versions: 4.4.0
    reason: >-
      It allocates whatever length a reply announces, with no limit (KAFKA-4090). The OutOfMemoryError ends the producer's
      or the admin's network thread.
  - scenario: adversary/fetch-damaged.absurd_length
    contract: CLIENT-102
    rule: threw
    message: OutOfMemoryError
    alternatives:
      - { contract: LIFE-015, step: 6, rule: still-member }
    versions: 4.4.0
    intermittent: true
    reason: >-
      The same allocation (KAFKA-4090) ends the thread that polls. If the heartbeat thread reads the reply first, the error
      ends that one, and the member may not leave its group when it is closed.
  - scenario: adversary/commit-damaged.absurd_length
    contract: CLIENT-102
    rule: threw
    message: OutOfMemoryError
    versions: 4.4.0
    intermittent: true
    reason: >-
      The same allocation (KAFKA-4090) makes `commitSync` throw OutOfMemoryError. Rarely, the heartbeat thread reads the
      reply first and catches the error, and the consumer lives.
  - scenario: adversary/metadata.{wrong_correlation_id,stale_reply}
    contract: CLIENT-102
    rule: threw
    message: Uncaught exception in thread 'kafka-admin-client-thread
    versions: 4.4.0
    reason: A reply under the wrong correlation ID throws on the admin's network thread, which ends for good.
  - scenario: adversary/end-transaction-damaged.{wrong_correlation_id,stale_reply}
    contract: CLIENT-101
    step: 6
    rule: call-overdue
    versions: 4.4.0
    reason: >-
      After a reply under the wrong correlation ID, the request is neither completed nor failed. The producer waits for it
      for ever, so `close` never returns.
  - scenario: network/member-evicted.kip848
    contract: CLIENT-104
    rule: burned
    versions: 4.4.0
    reason: While a KIP-848 heartbeat is unanswered and the next is due, two threads poll without waiting, and use a core each.
  - scenario: group/duplicate-instance-id
    contract: LIFE-103
    rule: leaked-thread
    message: kafka-coordinator-heartbeat-thread
    alternatives:
      - { contract: CLIENT-101, step: [5, 6], rule: call-overdue }
    versions: 4.4.0
    intermittent: true
    reason: >-
      If the heartbeat thread is the one to learn that its member is fenced, the consumer forgets it, and `close` never ends it.
      `close` may also wake that thread in place of its successor, and then waits for the successor for ever.
  - scenario: cluster/topic-deleted-under-member.automatic
    contract: CONS-001
    step: 7
    rule: not-delivered
    alternatives:
      - { scenario: explore, cause: [auto-commit, and-topic-deleted], contract: CONS-001, rule: not-delivered }
    versions: 4.4.0
    reason: >-
      Before it joins again, a member that commits by itself retries the commit of a deleted topic, and delivers nothing from
      its other topics meanwhile (KAFKA-20959).
  - scenario: adversary/send-in-failed-transaction
    contract: TXN-004
    step: 6
    message: Cannot execute transactional method because we are in an error state
    alternatives:
      - {
          scenario: explore,
          cause: transaction,
          contract: TXN-004,
          message: Cannot execute transactional method because we are in an error state,
        }
    versions: 4.4.0
    reason: Once a transaction has failed, `send` queues its record and then throws, so the record's callback is called as well.
  - scenario: adversary/start-refused-for-a-while.fetch
    contract: WIRE-105
    rule: storm
    alternatives:
      # A broker that is shutting down refuses fetches, and a partition with one replica gets no other leader.
      - { scenario: cluster/new-address, contract: WIRE-105, step: 1, rule: storm }
      - { scenario: explore, cause: [Fetch, "error-{6,9,56,74,75}"], contract: WIRE-105, rule: storm }
    versions: 4.4.0
    intermittent: true
    reason: When a partition's fetch is refused for a passing reason and its leader stays the same, it fetches again with no back-off.
  - scenario: [adversary/start-refused-for-a-while.kip848, adversary/share-refused-for-a-while]
    contract: WIRE-105
    rule: storm
    alternatives:
      - { scenario: explore, cause: ["{Share,Consumer}GroupHeartbeat", error-14], contract: WIRE-105, rule: storm }
    versions: 4.4.0
    intermittent: true
    reason: While its coordinator is loading, a share or KIP-848 member that has not yet joined repeats its heartbeat with no back-off.
  - scenario: explore
    cause: [kip848, "{OffsetCommit,OffsetFetch,ConsumerGroupHeartbeat}", "{loss,delay}"]
    contract: CLIENT-104
    rule: burned
    alternatives:
      - { cause: [ShareGroupHeartbeat, "{loss,delay}"], contract: CLIENT-104, rule: burned }
      - { cause: [ShareGroupHeartbeat, cut, then-ApiVersions], contract: CLIENT-104, rule: burned }
    versions: 4.4.0
    intermittent: true
    reason: >-
      Two threads poll without waiting while the heartbeat of a KIP-848 or share member is unanswered (KAFKA-21031), as it also is
      behind any other request on its connection that gets no answer.
  - scenario: adversary/admin-refused-for-a-while
    contract: WIRE-105
    rule: storm
    alternatives:
      - { contract: CLIENT-104, rule: burned }
      - { scenario: explore, cause: [admin, FindCoordinator, retriable], contract: WIRE-105, rule: storm }
      - { scenario: explore, cause: [admin, FindCoordinator, retriable], contract: CLIENT-104, rule: burned }
    versions: 4.4.0
    intermittent: true
    reason: While a group has no coordinator, an admin call about it looks for one again and again, with no back-off.
  - scenario: adversary/admin-topic-denied
    contract: ADV-004
    step: 5
    rule: wrong-answer
    alternatives:
      - { scenario: explore, cause: [admin, OffsetFetch, error-29], contract: ADV-004, rule: wrong-answer }
    versions: 4.4.0
    reason: Asked for a group's offset in a topic that it may not describe, an admin only logs the denial, and succeeds with no offset.
