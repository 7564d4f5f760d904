# yaml-language-server: $schema=../../schemas/subject.json
schema: 2
id: kafkajs
protocol: 2
package:
  ecosystem: npm
  name: kafkajs
  version: 2.2.4
  sha256: c814f61afbb2b42e314a5e17780475e6a15aa47bbd33b126b81123e69b02a6f6
command: [node, dist/adapter.js]
debug_env: { KAFKAJS_LOG_LEVEL: debug }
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
  - codec.gzip
  - producer
  - producer.acks
  - producer.spreads_unkeyed
  - producer.idempotent
  - producer.null_records
  - producer.follows_recreated_topics
  - producer.timestamps
  - producer.null_headers
  - transactions
  - transactions.offsets
  - consumer.seek
  - consumer.pause
  - consumer.commit_position
  - consumer.commit_offsets
  - consumer.read_committed
  - group.classic
  - group.pattern
  - group.auto_commit
  - group.commits_at_rebalance
  - group.commits_only_handled
  - group.heartbeats_between_records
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
  - admin.delete_records
  - admin.describe_settings
  - admin.alter_settings
  - admin.alter_settings.validate
  - admin.list_groups
  - admin.describe_groups
  - admin.delete_groups
  - admin.list_group_offsets
  - admin.list_group_offsets.by_partition
  - admin.alter_group_offsets
  - admin.create_acls
  - admin.describe_acls
  - admin.delete_acls
  - option.request_timeout
  - option.metadata_max_age
  - option.retries
  - option.max_in_flight
  - option.transaction_timeout
  - option.fetch_max_bytes
  - option.partition_max_bytes
  - producer.murmur2
  - errors.codes
  - throttle.waits
  - producer.outlasts_refusals
  - consumer.hold
  - consumer.bounded_prefetch
  - consumer.handler_errors
  - assignor.roundrobin
  - option.retry_backoff
  - { name: producer.repeated_headers, versions: ">=2.0.0" }
  - client.old_brokers
  - sasl.rotates_tokens
  - option.rack
  - admin.offsets_by_time
  - admin.describe_broker_settings
  - { name: [admin.reassign_partitions, admin.list_reassignments], versions: ">=2.2.0" }
styles:
  consume: [each_batch, each_message]
  send: [send_batch, send]
  close: [disconnect, stop_first]
  auto_commit: [by_time, by_time_or_count]
  events: [unheard, heard]
known_failures:
  - scenario: producer/headers.null
    contract: CLIENT-001
    step: 2
    rule: send-failed/other
    message: The "string" argument must be of type string
    versions: 2.2.4
    reason: A null header value throws a TypeError while the record's size is worked out.
  - scenario: producer/partial-failure.idempotent
    contract: PROD-003
    step: 4
    rule: lost
    versions: 2.2.4
    reason: >-
      When one partition of a request is refused, the sequence numbers of all its partitions are rolled back. The
      broker takes the next record for a duplicate: it is acknowledged, and never stored.
  - scenario: producer/partitions-added
    contract: PROD-003
    step: 4
    rule: lost
    versions: 2.2.4
    reason: A record for a partition that the cached metadata lacks is dropped, and its send succeeds.
  - scenario: producer/pipelined-sends.idempotent
    contract: PROD-011
    step: 3
    rule: out-of-order
    alternatives:
      - { scenario: soak, contract: [PROD-011, TXN-005], rule: out-of-order }
      - { scenario: explore, cause: and-send, contract: [PROD-011, TXN-005], rule: out-of-order }
    versions: 2.2.4
    intermittent: true
    reason: >-
      Sends that overlap get their sequence numbers behind a lock that isn't fair, so a later one can overtake, in a
      transaction too.
  - scenario: consumer/headers.classic.reserved-keys
    contract: CLIENT-001
    rule: error-reported/other
    message: The first argument must be of type string
    versions: 2.2.4
    reason: >-
      Headers are gathered in a plain object, so one named `constructor` is delivered with the function Object as a
      second value, which is no bytes.
  - scenario: consumer/interleaved-transactions.classic.reversed.both-abort
    contract: CONS-103
    rule: uncommitted
    alternatives:
      - { scenario: explore, cause: arrangements, contract: CONS-103, rule: uncommitted }
    versions: 2.2.4
    reason: Aborted transactions are taken to be listed by first offset. When they aren't, aborted records are delivered.
  - scenario: group/different-subscriptions.classic
    contract: CONS-006
    step: 3
    rule: partitions-uncovered
    alternatives:
      - { scenario: group/overlapping-subscriptions.classic, contract: CONS-010, step: 4, rule: wrong-assignment }
      - { scenario: group/uneven-subscriptions.roundrobin, contract: CONS-006, step: 7, rule: partitions-uncovered }
      - {
          scenario: explore,
          cause: different-topics,
          contract: [CONS-006, CONS-010],
          rule: [partitions-uncovered, wrong-assignment],
        }
    versions: 2.2.4
    reason: The leader assigns only its own topics, and to members that never subscribed to them, so partitions go unread.
  - scenario: [admin/delete-records-first, admin/empty-list.delete-records, admin/overlapping-changes.delete-records]
    contract: CLIENT-001
    rule: call-failed/other
    message: KafkaJSTopicMetadataNotLoaded
    versions: 2.2.4
    reason: deleteTopicRecords looks for leaders before it loads metadata, so it fails on a topic that is new to the handle.
  - scenario: admin/missing-partition.alter-offsets
    contract: ADMIN-019
    step: 4
    rule: call-succeeded
    versions: 2.2.4
    reason: setOffsets drops the offset of a partition that doesn't exist, and succeeds.
  - scenario: producer/topic-deleted
    contract: CLIENT-001
    step: 4
    rule: send-failed/unknown_topic/3
    alternatives:
      - { scenario: explore, cause: and-topic-deleted, contract: CLIENT-001, rule: send-failed/unknown_topic/3 }
    versions: 2.2.4
    reason: A producer refreshes the metadata of every topic that it has used, so once one is deleted, sends to new ones fail (issue 1622).
  - scenario: adversary/admin-denied.alter-offsets
    contract: CLIENT-101
    step: 6
    rule: call-overdue
    alternatives:
      - { scenario: explore, cause: in-alter_group_offsets, contract: CLIENT-101, rule: call-overdue }
    versions: 2.2.4
    reason: setOffsets waits for a consumer of its own to fetch. If the commit is refused, that consumer crashes, and the call never settles.
  - scenario: admin/topic-deleted-elsewhere
    contract: CLIENT-001
    step: 4
    rule: call-failed/unknown_topic/3
    versions: 2.2.4
    reason: >-
      A handle refreshes the metadata of every topic that it has used, so once another deletes one of them, calls on
      other topics fail too.
  - scenario:
      - adversary/produce-given-up.{not-leader,replies-lost,timed-out}.idempotent
      - adversary/produce-out-of-retries.{not-leader,timed-out,too-few-replicas}
    contract: PROD-003
    step: 8
    rule: lost
    alternatives:
      - { scenario: "adversary/produce-lost.{drop_reply,hold_request,stall}", contract: PROD-003, step: 6, rule: lost }
      - { scenario: explore, cause: [idempotent, Produce], contract: PROD-003, rule: lost }
    versions: 2.2.4
    reason: >-
      When a send fails, its sequence numbers are rolled back, though it may have been stored. The broker takes the next
      record for a duplicate: it is acknowledged, and never stored.
  - scenario:
      - adversary/produce-pipelined.disconnect_after_request
      - network/producer-cut
      - failover/producer-{restart,rolling-restart}
      - cluster/rolling-upgrade
    contract: PROD-003
    rule: [lost, duplicated]
    alternatives:
      - scenario: adversary/produce-pipelined.disconnect_before_request
        contract: PROD-011
        step: 5
        rule: out-of-order
    versions: 2.2.4
    intermittent: true
    reason: A retry takes new sequence numbers. Where another send came in between, records are repeated, lost or reordered.
  - scenario:
      - adversary/commit-lost.{drop_reply,drop_request,hold_request,partial_frame,stall}
      - adversary/closed-under-request.commit
      - failover/group-{coordinator,coordinator-alone}.classic
    contract: CONS-003
    rule: [not-committed, wrong-commit]
    alternatives:
      - {
          scenario: policy/commit,
          contract: [CONS-003, POLICY-002],
          rule: [not-committed, wrong-commit, call-succeeded],
        }
      - { scenario: explore, cause: [in-rebalance, and-commit], contract: CONS-003, rule: wrong-commit }
      - { scenario: explore, cause: [in-commit, then-FindCoordinator], contract: CONS-003, rule: wrong-commit }
    versions: 2.2.4
    intermittent: true
    reason: While a consumer is crashing, `commitOffsets` sends nothing and succeeds.
  - scenario: [adversary/commit-lost.drop_request, failover/group-coordinator.classic, failover/offsets-coordinator]
    contract: LIFE-015
    rule: [still-member, after-close]
    alternatives:
      - scenario:
          - adversary/close-in-rebalance.endless.eager
          - adversary/commit-lost.{drop_reply,drop_request,hold_request,stall}
          - consumer/close-after-deletion.revoked
        contract: LIFE-103
        rule: &leaks [leaked-connection, leaked-timer]
      - { scenario: cluster/open-and-close-while-down, contract: LIFE-015, rule: stream-ends }
      # The group waits for the member that never left.
      - { scenario: failover/group-coordinator.classic, contract: CLIENT-101, step: 12, rule: call-overdue }
      - {
          scenario: explore,
          cause: [and-close, 30s],
          contract: [LIFE-015, CONS-007],
          rule: [still-member, after-close, stream-ends, member-count],
        }
    versions: 2.2.4
    intermittent: true
    reason: A consumer that is closed while it is crashing starts again afterwards.
  - scenario: adversary/fetch-lost
    contract: CONS-001
    rule: not-delivered
    versions: 2.2.4
    environment: "*-{sasl-,scram-,oauthbearer}*"
    intermittent: true
    reason: A connection that closes during a login is taken for a refused login, and the consumer stops for good.
  - scenario: [policy/group-join.classic, policy/transactional-id, policy/transactional-id-revoked]
    contract: POLICY-002
    rule: wrong-error/other
    message: KafkaJSGroupCoordinatorNotFound
    versions: 2.2.4
    reason: An authorization error from FindCoordinator is swallowed, and reported as a coordinator that was not found.
  - scenario: adversary/transaction-retried.end-{concurrent,not-coordinator}
    contract: [CLIENT-001, TXN-001]
    step: 9
    rule: call-failed/other
    message: Cannot continue to use transaction once ended
    versions: 2.2.4
    reason: A commit that gets a retriable error is not retried, and can then be neither repeated nor aborted.
  - scenario: failover/group-three-outages.classic
    contract: [CLIENT-001, CONS-011]
    rule: [call-failed/other, no-progress/other]
    message: not found in the cached metadata
    versions: 2.2.4
    intermittent: true
    reason: A member keeps to its dead coordinator until it crashes, and its commits fail.
  - scenario: failover/consumer-leader.classic
    contract: CONS-001
    step: 9
    rule: not-delivered
    versions: 2.2.4
    intermittent: true
    reason: >-
      If the leader was also its coordinator, a member keeps to that broker until it crashes. It then joins under a new ID, and
      delivers nothing until the session of its old one has run out.
  - scenario: failover/leaderless-partition
    contract: CLIENT-001
    step: 6
    rule: send-failed/other/5
    versions: 2.2.4
    reason: Metadata is refused whole if one partition has no leader, so sends to every other topic fail too.
  - scenario: failover/producer-leader.pause
    contract: [CLIENT-001, FAULT-003]
    step: 4
    rule: [send-failed/timeout, no-progress/timeout]
    versions: 2.2.4
    reason: A request that times out doesn't refresh the metadata, so sends keep going to a leader that is silent.
  - scenario:
      - adversary/{fetch-lost,half-reply,start-refused-for-a-while.offsets,admin-retried.list-offsets}
      - adversary/{commit-lost,produce-pipelined}.disconnect_*
      - adversary/commit-repeated.*.lost
      - adversary/{commit-lost.partial_frame,consumer-start.offsets-lost,reset-lost.lost,closed-under-request.commit}
    contract: LIFE-103
    rule: *leaks
    alternatives:
      - {
          scenario: explore,
          cause: "{cut,loss,hold_request,then-disconnect_*,then-drop_*,then-partial_frame}",
          contract: LIFE-103,
          rule: *leaks,
        }
    versions: 2.2.4
    intermittent: true
    reason: When a connection closes under a request, its broker is forgotten, and a close then leaves that broker's sockets open.
  - scenario: [lifecycle/close-with-sends-in-flight, adversary/closed-while-retrying]
    contract: LIFE-103
    rule: *leaks
    alternatives:
      - { scenario: explore, cause: and-close, contract: LIFE-103, rule: *leaks }
    versions: 2.2.4
    intermittent: true
    reason: Calls that a close overtakes connect again after it, and nothing closes that connection.
  - scenario: adversary/commit-repeated.interval.*
    contract: CONS-102
    step: 7
    rule: not-committed
    versions: 2.2.4
    # If the commit that fails is in the middle of a batch, the rest of that batch brings another.
    intermittent: true
    reason: An automatic commit that fails at the end of a batch is not made again until another batch comes.
  - scenario: security/refused-admin.{expired,foreign}-token
    contract: CLIENT-001
    step: 3
    rule: call-failed/other
    message: No brokers in the broker pool
    versions: 2.2.4
    reason: The broker's refusal of a token is taken for a login, so `connect` succeeds, and the next call doesn't say why it fails.
  - scenario: address/host.ipv6
    contract: [CLIENT-001, LIFE-002]
    step: 2
    rule: call-failed/network
    versions: 2.2.4
    reason: A broker's address is split at its first colon, so the host of an IPv6 address is `[`.
  - scenario: address/silent-entry
    contract: [CLIENT-001, LIFE-011]
    step: 2
    rule: call-failed/other
    message: Broker not connected
    alternatives:
      - { scenario: explore, contract: CLIENT-001, rule: send-failed/other, message: Broker not connected }
    versions: 2.2.4
    reason: A broker whose handshake failed is taken for connected at the second try, and no other entry is ever tried.
  - scenario: adversary/batch-corrupt.bad_checksum
    contract: CONS-012
    step: 3
    rule: wrong-value
    versions: 2.2.4
    reason: A batch's checksum is never checked.
  - scenario: cluster/follower-lags
    contract: [CONS-101, CONS-002]
    step: [2, 12]
    rule: [behind-position, unexpected-record]
    versions: 2.2.4
    reason: An offset that a follower doesn't have yet is reset at once, and the leader is never asked.
  - scenario: cluster/coordinator-moves.classic
    contract: CLIENT-001
    step: 7
    rule: call-failed/other/16
    versions: 2.2.4
    intermittent: true
    reason: >-
      A join that the new coordinator refuses while it loads is not made again. Heartbeats go on there, and commits keep going to
      the old one.
  - scenario: cluster/follower-dies
    contract: CONS-001
    step: 8
    rule: not-delivered
    versions: 2.2.4
    reason: A consumer keeps to a follower that is dead until its metadata expires, and fetches from nobody meanwhile.
  - scenario: adversary/half-reply
    contract: [CLIENT-001, CLIENT-101]
    step: 3
    rule: [call-failed/timeout, send-failed/timeout, send-overdue]
    alternatives:
      - {
          scenario: explore,
          cause: partial_frame,
          contract: CLIENT-001,
          rule: call-failed/other,
          message: KafkaJSGroupCoordinatorNotFound,
        }
      - {
          scenario: explore,
          cause: "{,then-}partial_frame",
          contract: [CLIENT-001, CLIENT-102, CONS-005, CONS-007, WIRE-102],
          rule: [call-failed/timeout, send-failed/timeout, threw, not-stable, member-count, not-rejoined, silent],
        }
    versions: 2.2.4
    reason: A connection keeps half of a reply when it closes, and reads the next connection's replies as the rest of that one.
  - scenario: cluster/topic-deleted-under-member
    contract: [CONS-001, WIRE-102]
    rule: [not-delivered, silent]
    alternatives:
      - {
          scenario: explore,
          cause: "and-topic-{deleted,recreated}",
          contract: [CONS-001, WIRE-102],
          rule: [not-delivered, silent],
        }
    versions: 2.2.4
    reason: Once one of its topics is deleted, a member sends no heartbeats, crashes, and can't start again while the topic is missing.
  - scenario: adversary/rejoin-refused
    contract: [CONS-007, CONS-010]
    rule: [member-count, wrong-assignment]
    alternatives:
      - {
          scenario: explore,
          cause: "{,then-}{JoinGroup,SyncGroup}",
          contract: [CONS-005, CONS-007, CONS-010, WIRE-102],
          rule: [not-stable, member-count, wrong-assignment, silent],
        }
    versions: 2.2.4
    intermittent: true
    reason: A join that fails for a passing reason during a rebalance is not made again. The member goes on fetching its old partitions.
  - scenario: adversary/seek-while-commits-fail
    contract: [CONS-101, CONS-001]
    rule: [skipped, not-delivered]
    alternatives:
      - { scenario: explore, cause: [auto-commit, and-seek, then-OffsetCommit], contract: CONS-101, rule: skipped }
    versions: 2.2.4
    reason: With automatic commits, a seek is carried out by a commit. If that commit fails, the seek is dropped without a word.
  - scenario: adversary/admin-retried.alter-offsets
    contract: ADMIN-011
    step: 5
    rule: not-done
    alternatives:
      - { scenario: explore, cause: [in-alter_group_offsets], contract: ADMIN-011, rule: not-done }
    versions: 2.2.4
    reason: setOffsets is carried out by a consumer of its own. If that consumer must retry anything, the call succeeds and commits nothing.
  - scenario: adversary/not-coordinator
    contract: WIRE-106
    rule: wrong-broker
    alternatives:
      - {
          scenario: explore,
          cause: ["{OffsetCommit,DescribeGroups}", error-16],
          contract: WIRE-106,
          rule: wrong-broker,
        }
    versions: 2.2.4
    reason: A commit or a description of a group is retried on a broker that says it is not the coordinator.
  - scenario: adversary/start-refused-for-a-while.{fetch,offsets}
    contract: WIRE-105
    rule: storm
    alternatives:
      - { scenario: adversary/rebalance-while-starting.log-start.classic, contract: WIRE-105, step: 5, rule: storm }
      - { scenario: explore, cause: ["{Fetch,ListOffsets}", "{retriable,cut}"], contract: WIRE-105, rule: storm }
    versions: 2.2.4
    intermittent: true
    reason: After a failed fetch or lookup of offsets, a member joins or asks again with no back-off.
  - scenario: adversary/closed-in-outage.heartbeat-and-lookup
    contract: LIFE-015
    rule: after-close
    alternatives:
      # The member that was closed keeps the partition from its successor.
      - { contract: CONS-001, step: 13, rule: not-delivered }
    versions: 2.2.4
    intermittent: true
    reason: A consumer that is disconnected while it starts again after a crash goes on to join its group, and delivers records.
  - scenario: explore
    cause: [transaction, AddPartitionsToTxn, drop_reply]
    contract: [TXN-001, TXN-003]
    rule: [not-ended, call-succeeded]
    versions: 2.2.4
    intermittent: true
    reason: >-
      A transaction counts as empty if the answer to its first partitions was lost. Its commit then succeeds with no request,
      and leaves it open on the broker.
