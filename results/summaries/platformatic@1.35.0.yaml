# Written by `npm run results`, from sealed evidence.

- digest: af890946a39e00c78dddec221a04d8ae28cf9f8078ad07d110e6dd3e500688ee
  started: 2026-12-27T00:09:12.108Z
  kafka: 4.3.1
  passed: [failover/controller, failover/leaderless-partition, failover/leaderless-questions, failover/producer-leader.pause, failover/producer-restart, failover/producer-rolling-restart, security/refused.untrusted-ca-sasl-plain-tls, security/refused.wrong-host-scram-sha-256-tls, security/round-trip.plaintext, security/round-trip.sasl-plain-tls, security/round-trip.scram-sha-256-tls, security/round-trip.scram-sha-512, security/unusual-credentials.sasl-plain-tls, security/unusual-credentials.scram-sha-256-tls, security/unusual-credentials.scram-sha-512, security/unusual-credentials.scram-sha-512-tls]
  failed:
    failover/group-coordinator-alone.kip848: [CLIENT-102]
    failover/group-coordinator.classic: [CONS-001]
    failover/group-coordinator.kip848: [CLIENT-102]
    failover/group-three-outages.classic: [CONS-001]
    failover/group-three-outages.kip848: [CONS-001]
    failover/producer-leader.clean: [CLIENT-101, FAULT-003]
    failover/transaction-coordinator.between-transactions: [CLIENT-102]
    failover/transaction-coordinator.inside-a-transaction: [CLIENT-101, FAULT-003]
  invalid: []
  unsupported: [failover/consumer-leader.direct, failover/share-roles.group_coordinator, failover/share-roles.leader, failover/share-roles.share_coordinator, failover/share-three-outages]
  exercised: [ADMIN-001, ADMIN-002, ADMIN-003, ADMIN-004, ADMIN-005, ADMIN-006, ADMIN-007, ADMIN-008, ADMIN-009, ADMIN-010, ADMIN-011, ADMIN-012, ADMIN-013, ADMIN-014, ADMIN-015, ADMIN-016, ADMIN-017, ADMIN-018, ADMIN-019, ADMIN-021, ADMIN-022, ADMIN-023, ADMIN-024, ADMIN-025, ADMIN-026, ADMIN-027, ADV-001, ADV-002, ADV-003, ADV-004, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, CONS-103, FAULT-001, FAULT-002, FAULT-003, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-007, LIFE-011, LIFE-012, LIFE-013, LIFE-014, LIFE-015, LIFE-102, NET-001, NET-002, NET-003, NET-004, POLICY-001, POLICY-002, POLICY-003, POLICY-004, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-007, PROD-008, PROD-009, PROD-010, PROD-011, PROD-102, PROD-103, PROD-104, PROD-105, PROTO-001, PROTO-002, SEC-101, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-007, TXN-008, TXN-102]
- digest: 610437e600a9ac2eb445371f0ba8d3e3a9e5700029113575479f21a360e0d1df
  started: 2026-12-30T04:36:41.670Z
  kafka: 4.3.1
  passed: [security/refused-admin.expired-token, security/refused-admin.foreign-certificate, security/refused-admin.foreign-token, security/refused-admin.no-certificate, security/refused-admin.untrusted-ca, security/refused-admin.wrong-password, security/refused-consumer.expired-token, security/refused-consumer.foreign-token, security/refused-consumer.untrusted-ca, security/refused-consumer.wrong-password, security/refused-identity.foreign-token, security/refused-identity.no-certificate, security/round-trip.oauthbearer-tls, security/sessions-expire.oauthbearer-tls, security/sessions-expire.sasl-plain, security/sessions-expire.scram-sha-512-tls]
  failed:
    security/refused-consumer.foreign-certificate: [CLIENT-101]
    security/refused-consumer.no-certificate: [CLIENT-101]
  invalid: []
  unsupported: []
  exercised: [ADMIN-004, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, SEC-101, SEC-102, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
- digest: 7634699af077931ce4704a765b12da8200e256697d13009d64b1e0f6f3d31b0d
  started: 2026-12-30T04:46:43.103Z
  kafka: 4.3.1
  passed: [admin/add-partitions, admin/after-close.alter-settings, admin/after-close.create-topics, admin/after-close.delete-groups, admin/after-close.describe-topics, admin/after-close.list-groups, admin/after-close.list-offsets, admin/alter-offset.back, admin/alter-offset.forward, admin/alter-offset.zero, admin/alter-one-setting.default, admin/alter-one-setting.value, admin/alter-settings, admin/alter-several-offsets, admin/alter-several-settings, admin/change-live-group.alter-offsets, admin/change-live-group.delete, admin/change-live-group.delete-offsets, admin/close-in-flight, admin/create-again, admin/create-several.bad-setting, admin/create-several.exists, admin/create-several.too-many-replicas, admin/delete-offsets.one, admin/delete-offsets.several, admin/delete-records-first, admin/delete-records-past-end, admin/delete-topic, admin/describe-group.classic, admin/describe-settings, admin/empty-list.add-partitions, admin/empty-list.alter-offsets, admin/empty-list.alter-settings, admin/empty-list.create-topics, admin/empty-list.delete-groups, admin/empty-list.delete-offsets, admin/empty-list.delete-records, admin/empty-list.delete-topics, admin/empty-question.describe-groups, admin/empty-question.describe-settings, admin/empty-question.describe-topics, admin/empty-question.group-offsets, admin/empty-question.list-offsets, admin/invalid-change.alter-settings, admin/invalid-change.fewer-partitions, admin/list-after-describe, admin/list-group-offsets.all, admin/list-group-offsets.one, admin/list-group-offsets.several, admin/list-offsets-in-transaction.read_committed, admin/list-offsets-in-transaction.read_uncommitted, admin/list-topics, admin/list-while-changing, admin/missing-group.delete, admin/missing-group.delete-offsets, admin/missing-group.describe, admin/missing-group.list-offsets, admin/missing-partition.alter-offsets, admin/missing-partition.delete-offsets, admin/missing-partition.list-offsets, admin/missing-topic.add-partitions, admin/missing-topic.alter-settings, admin/missing-topic.delete, admin/missing-topic.describe, admin/missing-topic.describe-settings, admin/missing-topic.list-offsets, admin/offsets-of-live-group, admin/one-topic-missing.alter-settings, admin/one-topic-missing.delete, admin/one-topic-missing.describe, admin/one-topic-missing.describe-settings, admin/overlapping-changes.alter-offsets, admin/overlapping-changes.alter-settings, admin/overlapping-changes.create-topics, admin/overlapping-changes.delete-groups, admin/overlapping-changes.delete-offsets, admin/overlapping-changes.delete-records, admin/overlapping-changes.delete-topics, admin/overlapping-questions.describe-groups, admin/overlapping-questions.describe-settings, admin/overlapping-questions.describe-topics, admin/overlapping-questions.group-offsets, admin/overlapping-questions.list-groups, admin/overlapping-questions.list-offsets, admin/overlapping-questions.list-topics, admin/racing-changes.add-partitions, admin/racing-changes.alter-settings, admin/racing-changes.create, admin/racing-changes.delete, admin/recreate-topic, admin/start-over.group, admin/start-over.offset, admin/topic-deleted-elsewhere, admin/validate-only.add-partitions, admin/validate-only.alter-settings, adversary/commit-damaged.absurd_length, adversary/commit-damaged.stale_reply, adversary/commit-lost.disconnect_after_reply, adversary/commit-lost.disconnect_before_request, adversary/commit-lost.drop_reply, adversary/commit-lost.drop_request, adversary/commit-lost.hold_request, adversary/commit-lost.partial_frame, adversary/commit-lost.stall, adversary/fetch-damaged.absurd_length, adversary/fetch-damaged.stale_reply, adversary/fetch-lost.disconnect_after_reply, adversary/fetch-lost.disconnect_before_request, adversary/fetch-lost.partial_frame, adversary/metadata.absurd_length, adversary/metadata.disconnect_after_reply, adversary/metadata.disconnect_before_request, adversary/metadata.stale_reply, adversary/metadata.stall, adversary/produce-damaged.absurd_length, adversary/produce-damaged.stale_reply, adversary/produce-error-after-append.too-few-replicas, adversary/produce-given-up.not-leader.idempotent, adversary/produce-given-up.not-leader.plain, adversary/produce-given-up.timed-out.idempotent, adversary/produce-given-up.timed-out.plain, adversary/produce-lost.disconnect_after_reply, adversary/produce-lost.drop_request, adversary/produce-lost.partial_frame, application/commit-in-handler.classic, application/frozen-member.commit, application/frozen-member.transaction, application/handler-outlasts-session, application/killed-member, application/slow-handler.classic, concurrency/close-with-sends, concurrency/first-sends.plain, concurrency/members-join-together.classic, concurrency/pipeline, concurrency/producer-with-consumer.classic, concurrency/several-producers, consumer/anonymous-batches.classic.blank, consumer/anonymous-batches.classic.zeroed, consumer/close-after-deletion.revoked, consumer/codecs.classic.gzip, consumer/codecs.classic.lz4, consumer/codecs.classic.snappy-raw, consumer/committed-offsets, consumer/compacted-topic.classic.gzip, consumer/compacted-topic.classic.none, consumer/deleted-records.classic, consumer/deleted-records.kip848, consumer/end-offsets.read_committed, consumer/end-offsets.read_uncommitted, consumer/fetch-limits.classic.cut-batch, consumer/fetch-limits.classic.cut-response, consumer/fetch-limits.classic.one-byte, consumer/headers.classic.binary, consumer/headers.classic.null-and-empty, consumer/headers.classic.repeated, consumer/headers.classic.repeated-null, consumer/headers.classic.reserved-keys, consumer/interleaved-transactions.classic.in-order.both-abort, consumer/interleaved-transactions.classic.in-order.both-commit, consumer/interleaved-transactions.classic.reversed.both-abort, consumer/interleaved-transactions.classic.reversed.both-commit, consumer/marker-without-records.classic.commit, consumer/offsets-by-time, consumer/open-transaction.classic.abort, consumer/open-transaction.classic.commit, consumer/own-producer.classic, consumer/read-committed.classic.whole, consumer/read-uncommitted.classic, consumer/record-bytes.classic, consumer/record-bytes.kip848, consumer/round-trip.classic, consumer/round-trip.kip848, consumer/several-partitions.kip848, consumer/timestamps.classic.create-time, consumer/topic-deleted.classic, consumer/topic-deleted.kip848, consumer/topic-recreated.classic, group/assignors.roundrobin, group/auto-commit.classic.interval, group/commit-among-markers.classic, group/commit-of-zero.classic, group/commit-of-zero.kip848, group/explicit-commits.classic, group/idle-member, group/independent-groups.classic, group/independent-groups.kip848, group/large-offset.classic, group/more-members-than-partitions.classic, group/more-members-than-partitions.kip848, group/no-reset.classic.beyond, group/no-reset.classic.missing, group/no-reset.kip848.beyond, group/no-reset.kip848.missing, group/overlapping-commits.classic, group/partition-returns.classic, group/partition-returns.kip848, group/repeated-commits.classic, group/repeated-commits.kip848, group/reset-to-latest.classic, group/reset-to-latest.kip848, group/resume-from-commit.classic, group/resume-from-commit.kip848, group/shutdown.classic, group/shutdown.kip848, group/start-from-commits.classic, group/start-from-commits.kip848, group/start-inside-transaction.in-aborted, group/start-inside-transaction.in-committed, group/start-inside-transaction.on-abort, group/start-inside-transaction.on-commit, group/uncommitted-records-return.classic, group/uncommitted-records-return.kip848, lifecycle/close-spares-other-kind.classic, lifecycle/close-spares-sibling, lifecycle/close-unused.classic, lifecycle/close-unused.client, lifecycle/close-unused.kip848, lifecycle/close-unused.producer, lifecycle/close-unused.transactional, lifecycle/close-with-sends-in-flight, lifecycle/consumer-calls-after-close.commit, lifecycle/many-admins, lifecycle/many-producers, lifecycle/producer-calls-after-close.begin, lifecycle/repeated-readiness, lifecycle/send-after-close, lifecycle/shutdown-spares-other-client, network/consumer-slowed.delay, network/consumer-slowed.throttle, network/producer-slowed.delay, network/producer-slowed.throttle, network/transaction-slowed.delay, network/transaction-slowed.throttle, policy/denied-topic-spares-others.write, policy/topic-write.plain, producer/acks.0, producer/acks.1, producer/batch.idempotent, producer/batch.plain, producer/binary, producer/broker-timestamps, producer/compression.gzip, producer/compression.lz4, producer/compression.none, producer/compression.snappy, producer/empty-call, producer/explicit-partitions, producer/headers.empty, producer/headers.large, producer/headers.null, producer/headers.numeric-keys, producer/headers.repeated, producer/many-topics-recreated, producer/missing-topic, producer/no-retries, producer/null-and-empty, producer/overlapping-sends.plain, producer/oversize.broker.idempotent, producer/oversize.broker.plain, producer/oversize.topic.idempotent, producer/oversize.topic.plain, producer/pipelined-sends.plain, producer/refused-record, producer/round-trip, producer/sequential-order, producer/settings-at-edges.one-in-flight, producer/settings-at-edges.stale-metadata, producer/sizes, producer/timestamps, producer/topic-recreated.idempotent, producer/topic-recreated.plain, transaction/abort-after-failure, transaction/commit-and-abort, transaction/offsets-only.classic, transaction/successive, transaction/timed-out]
  failed:
    admin/describe-group.kip848: [ADMIN-010, CLIENT-001]
    admin/missing-partition.delete-records: [CLIENT-102]
    admin/one-topic-missing.add-partitions: [CLIENT-001]
    admin/overlapping-changes.add-partitions: [ADMIN-002]
    adversary/close-behind-commit.eager.told-to-rejoin: [LIFE-103]
    adversary/end-transaction-damaged.absurd_length: [CLIENT-001]
    adversary/end-transaction-damaged.stale_reply: [CLIENT-001]
    adversary/end-transaction-lost.disconnect_after_reply: [CLIENT-001]
    adversary/end-transaction-lost.disconnect_before_request: [CLIENT-001]
    adversary/end-transaction-lost.drop_reply: [CLIENT-001]
    adversary/end-transaction-lost.drop_request: [CLIENT-001]
    adversary/end-transaction-lost.hold_request: [CLIENT-001]
    adversary/end-transaction-lost.partial_frame: [CLIENT-001]
    adversary/end-transaction-lost.stall: [CLIENT-001]
    adversary/fetch-lost.drop_reply: [CONS-001]
    adversary/fetch-lost.drop_request: [CONS-001]
    adversary/fetch-lost.hold_request: [CONS-001]
    adversary/fetch-lost.stall: [CONS-001]
    adversary/produce-lost.drop_reply: [PROD-003]
    adversary/produce-lost.hold_request: [PROD-003]
    adversary/produce-out-of-retries.timed-out: [PROD-003]
    adversary/produce-out-of-retries.too-few-replicas: [PROD-003]
    application/commit-in-handler.kip848: [LIFE-103]
    application/killed-in-transform.adding-offsets: [CLIENT-001]
    application/killed-in-transform.sending: [CLIENT-001]
    application/slow-handler.kip848: [CLIENT-001]
    concurrency/first-sends.idempotent: [PROD-003]
    concurrency/members-join-together.kip848: [LIFE-103]
    concurrency/producer-with-consumer.kip848: [LIFE-103]
    concurrency/sends-in-one-transaction.abort: [CLIENT-001]
    concurrency/sends-in-one-transaction.commit: [CLIENT-001, TXN-002]
    consumer/marker-without-records.classic.abort: [CLIENT-102]
    consumer/own-producer.kip848: [LIFE-103]
    consumer/read-committed.classic.batch-by-batch: [CONS-103]
    consumer/read-committed.kip848.batch-by-batch: [CONS-103, LIFE-103]
    consumer/read-committed.kip848.whole: [LIFE-103]
    consumer/timestamps.classic.broker-time: [CONS-012]
    group/auto-commit.classic.close: [CLIENT-001]
    group/auto-commit.kip848.close: [CONS-003, CONS-009, LIFE-015, LIFE-103]
    group/auto-commit.kip848.interval: [CLIENT-001]
    group/commit-among-markers.kip848: [CONS-009, LIFE-015, LIFE-103]
    group/commit-out-of-range.classic.beyond: [CLIENT-001]
    group/commit-out-of-range.kip848.below: [CLIENT-001]
    group/commit-out-of-range.kip848.beyond: [CLIENT-001]
    group/different-subscriptions.classic: [CONS-006]
    group/different-subscriptions.kip848: [LIFE-103]
    group/duplicate-instance-id: [CONS-001]
    group/explicit-commits.kip848: [LIFE-103]
    group/large-offset.kip848: [LIFE-103]
    group/overlapping-commits.kip848: [LIFE-103]
    group/overlapping-subscriptions.classic: [CONS-001]
    group/overlapping-subscriptions.kip848: [LIFE-103]
    group/partitions-added.classic: [CONS-006]
    group/partitions-added.kip848: [CLIENT-102]
    group/static-membership.classic: [CONS-105]
    group/static-membership.kip848: [CONS-105]
    group/unknown-partition-assigned.classic: [CONS-006]
    group/unknown-partition-assigned.kip848: [CLIENT-102]
    lifecycle/many-members.classic: [CLIENT-001]
    lifecycle/many-members.kip848: [CLIENT-001]
    network/producer-blackhole.both: [PROD-003]
    network/producer-blackhole.client_to_broker: [PROD-003]
    producer/distant-timestamps: [CLIENT-001]
    producer/overlapping-sends.idempotent: [CLIENT-001, PROD-003]
    producer/partitions-added: [PROD-006]
    producer/pipelined-sends.idempotent: [CLIENT-001, PROD-003]
    transaction/empty.abort: [CLIENT-001, TXN-001]
    transaction/empty.commit: [CLIENT-001, TXN-001]
    transaction/fencing.commits: [CLIENT-001]
    transaction/fencing.sends: [CLIENT-001]
    transaction/interleaved: [CONS-103]
    transaction/left-open: [CLIENT-001]
    transaction/offsets-only.kip848: [CLIENT-001]
    transaction/redundant-end.abort-after-commit: [CLIENT-001]
    transaction/redundant-end.abort-twice: [CLIENT-001]
    transaction/redundant-end.commit-twice: [CLIENT-001]
    transaction/transform.kip848.abort: [CLIENT-001]
    transaction/transform.kip848.commit: [CLIENT-001]
  invalid: []
  unsupported: [admin/error-codes, admin/invalid-change.create, admin/validate-only.create, adversary/close-behind-commit.cooperative.told-to-rejoin, application/commit-on-revoke.classic, application/commit-on-revoke.cooperative, application/commit-on-revoke.kip848, application/handler-outlasts-poll-interval.classic, application/handler-outlasts-poll-interval.kip848, application/handler-throws-and-closes.first-style, application/handler-throws-and-closes.second-style, application/handler-throws.first-style.at-once, application/handler-throws.first-style.paused, application/handler-throws.second-style.at-once, application/handler-throws.second-style.paused, application/pause-in-handler.classic, application/pause-in-handler.kip848, application/seek-in-handler.classic.first-style, application/seek-in-handler.classic.second-style, application/seek-in-handler.kip848.first-style, application/seek-in-handler.kip848.second-style, concurrency/flush-with-sends, concurrency/members-join-together.cooperative, concurrency/producer-with-consumer.direct, consumer/add-and-remove, consumer/anonymous-batches.direct.blank, consumer/anonymous-batches.direct.zeroed, consumer/backlog.direct, consumer/close-after-deletion.unassigned, consumer/codecs.classic.zstd, consumer/codecs.direct.gzip, consumer/codecs.direct.lz4, consumer/codecs.direct.snappy, consumer/codecs.direct.snappy-raw, consumer/codecs.direct.zstd, consumer/commit-metadata.classic, consumer/commit-metadata.kip848, consumer/compacted-topic.direct.gzip, consumer/compacted-topic.direct.none, consumer/control-of-unowned-partition.classic.pause, consumer/control-of-unowned-partition.classic.seek, consumer/control-of-unowned-partition.direct.pause, consumer/control-of-unowned-partition.direct.seek, consumer/deleted-records.direct, consumer/fetch-limits.classic.one-record, consumer/fetch-limits.direct.cut-batch, consumer/fetch-limits.direct.cut-response, consumer/fetch-limits.direct.one-byte, consumer/fetch-limits.direct.one-record, consumer/headers.direct.binary, consumer/headers.direct.null-and-empty, consumer/headers.direct.repeated, consumer/headers.direct.repeated-null, consumer/headers.direct.reserved-keys, consumer/independent-cursors, consumer/interleaved-transactions.direct.in-order.both-abort, consumer/interleaved-transactions.direct.in-order.both-commit, consumer/interleaved-transactions.direct.reversed.both-abort, consumer/interleaved-transactions.direct.reversed.both-commit, consumer/marker-without-records.direct.abort, consumer/marker-without-records.direct.commit, consumer/open-transaction.direct.abort, consumer/open-transaction.direct.commit, consumer/overtaken-by-deletion.classic, consumer/overtaken-by-deletion.direct, consumer/overtaken-by-deletion.kip848, consumer/own-producer.direct, consumer/pause-and-resume.classic, consumer/pause-and-resume.direct, consumer/pause-and-resume.kip848, consumer/pause-everything.classic, consumer/pause-everything.direct, consumer/pause-everything.kip848, consumer/position.classic, consumer/position.direct, consumer/position.kip848, consumer/read-committed.direct.batch-by-batch, consumer/read-committed.direct.whole, consumer/read-uncommitted.direct, consumer/record-bytes.direct, consumer/redundant-controls.classic, consumer/redundant-controls.direct, consumer/redundant-controls.kip848, consumer/replace-assignment, consumer/reset-to-beginning, consumer/round-trip.direct, consumer/seek-back.classic, consumer/seek-back.direct, consumer/seek-back.kip848, consumer/seek-out-of-range.classic, consumer/seek-out-of-range.direct, consumer/seek-several.direct, consumer/seek-several.kip848, consumer/seek-to-end.classic, consumer/seek-to-end.direct, consumer/seek-while-paused.classic, consumer/seek-while-paused.direct, consumer/seek-while-paused.kip848, consumer/several-partitions.direct, consumer/start-at-end, consumer/start-at-offset.gzip, consumer/start-at-offset.none, consumer/timestamps.direct.broker-time, consumer/timestamps.direct.create-time, consumer/topic-recreated.direct, group/assignors.cooperative, group/assignors.range, group/assignors.sticky, group/commit-after-seek.classic, group/commit-after-seek.kip848, group/commit-while-paused.classic, group/commit-while-paused.kip848, group/explicit-commits.direct, group/partition-returns.cooperative, group/pattern.classic, group/pattern.kip848, group/resubscribe.classic, group/resubscribe.cooperative, group/resubscribe.kip848, group/topic-appears.classic, group/topic-appears.kip848, group/unsubscribe.classic, group/unsubscribe.kip848, lifecycle/close-drains, lifecycle/close-spares-other-kind.direct, lifecycle/close-unused.direct, lifecycle/close-while-paused.classic, lifecycle/close-while-paused.kip848, lifecycle/consumer-calls-after-close.resume, lifecycle/consumer-calls-after-close.seek, lifecycle/flush-with-failure, lifecycle/producer-calls-after-close.flush, lifecycle/producer-calls-after-close.metrics, lifecycle/repeated-flush, metrics/separate-producers, metrics/snapshot, network/consumer-interrupted.blackhole.direct, network/consumer-interrupted.cut.direct, policy/consumer-quota.direct, policy/topic-read.direct, producer/batch-size, producer/cancellation.queued, producer/cancellation.racing, producer/compression.zstd, producer/missing-topic-times-out, producer/settings-at-edges.batch-just-short, producer/settings-at-edges.no-linger, producer/settings-at-edges.tiny-batches, share/batch-size.1, share/batch-size.4, share/codecs.gzip, share/codecs.lz4, share/codecs.snappy, share/codecs.snappy-raw, share/codecs.zstd, share/decisions-at-close.accept, share/decisions-at-close.reject, share/decisions-at-close.release, share/delivery-limit, share/dropped-batch, share/expired-lock.commit, share/expired-lock.uncertain-close, share/independent-groups, share/lifecycle.after-empty-commit, share/lifecycle.idle, share/lifecycle.unused, share/max-records.exact, share/max-records.one, share/max-records.two, share/mixed-decisions.all-three, share/mixed-decisions.reject, share/mixed-decisions.release, share/open-transaction, share/ownership, share/partitions-added, share/record-bytes.binary-headers, share/record-bytes.keys-and-values, share/record-bytes.null-headers, share/record-bytes.repeated-headers, share/round-trip, share/several-members, share/start-at-end, share/transactions.read-committed, share/transactions.read-uncommitted, transaction/commit-waits-for-sends, transaction/failed-send.broker, transaction/failed-send.topic]
  exercised: [ADMIN-001, ADMIN-002, ADMIN-003, ADMIN-004, ADMIN-005, ADMIN-006, ADMIN-007, ADMIN-008, ADMIN-009, ADMIN-010, ADMIN-011, ADMIN-012, ADMIN-013, ADMIN-014, ADMIN-015, ADMIN-016, ADMIN-017, ADMIN-018, ADMIN-019, ADMIN-021, ADMIN-022, ADMIN-023, ADMIN-024, ADMIN-025, ADMIN-026, ADMIN-027, ADMIN-104, ADV-001, ADV-002, ADV-003, ADV-004, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, CONS-103, CONS-105, CONS-107, CONS-109, CONS-110, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-007, LIFE-011, LIFE-012, LIFE-013, LIFE-014, LIFE-015, LIFE-102, LIFE-103, NET-001, NET-002, NET-003, NET-004, POLICY-001, POLICY-002, POLICY-003, POLICY-004, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-007, PROD-008, PROD-009, PROD-010, PROD-011, PROD-102, PROD-103, PROD-104, PROD-105, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-007, TXN-008, TXN-102, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106, WIRE-108]
- digest: 923df4c26fc3d2cbb20824e15631a6be165cbf0e28797b0da30d742e775d1687
  started: 2026-12-30T08:55:03.913Z
  kafka: 4.3.1
  passed: []
  failed:
    group/to-kip848: [CLIENT-001, LIFE-011]
  invalid: []
  unsupported: [group/to-cooperative]
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
- digest: 83d4027863a7e6c91af9c284b5edc8431d6e49e5ab4267fa1b82d9d6a543e63d
  started: 2026-12-31T07:22:58.827Z
  kafka: 4.3.1
  passed: [address/dead-entries.first, address/dead-entries.last, address/host.name, address/one-entry, admin/acls-create, admin/acls-create-refused, admin/acls-delete.broad, admin/acls-delete.exact, admin/acls-delete.several, admin/acls-describe, admin/after-own-deletion, admin/create-topic.configured, admin/create-topic.plain, admin/create-topic.wide, admin/delete-groups, admin/delete-records.end, admin/delete-records.high-watermark, admin/delete-records.middle, admin/describe-broker-settings, admin/describe-cluster, admin/describe-several-groups, admin/describe-topics.one, admin/describe-topics.several, admin/list-groups, admin/list-offsets.earliest, admin/list-offsets.latest, admin/offsets-of-several-groups, adversary/admin-denied.add-partitions, adversary/admin-denied.alter-offsets, adversary/admin-denied.alter-settings, adversary/admin-denied.create-topics, adversary/admin-denied.delete-groups, adversary/admin-denied.delete-offsets, adversary/admin-denied.delete-records, adversary/admin-denied.delete-topics, adversary/admin-denied.describe-groups, adversary/admin-denied.describe-settings, adversary/admin-denied.group-offsets, adversary/admin-denied.list-offsets, adversary/admin-refused, adversary/batch-corrupt.bad_batch_length, adversary/closed-under-request.commit, adversary/closed-under-request.question, adversary/closed-under-request.send, adversary/commit-damaged.wrong_correlation_id, adversary/commit-in-rebalance.eager, adversary/commit-lost.disconnect_after_request, adversary/commit-lost.not_coordinator, adversary/commit-refused.loading, adversary/commit-refused.old-generation, adversary/commit-refused.rebalancing, adversary/commit-refused.unknown-member, adversary/consumer-long-election, adversary/consumer-start.fetch-not-leader, adversary/consumer-start.join-lost, adversary/consumer-start.join-not-coordinator, adversary/consumer-start.no-coordinator, adversary/consumer-start.offsets-loading, adversary/consumer-start.offsets-lost, adversary/consumer-start.sync-lost, adversary/consumer-start.sync-rebalancing, adversary/create-topic-lost.disconnect_after_request, adversary/create-topic-lost.disconnect_before_request, adversary/fetch-damaged.wrong_correlation_id, adversary/fetch-lost.disconnect_after_request, adversary/fetch-refused.unknown-topic, adversary/forged-signature, adversary/group-outage.kip848, adversary/groups-unavailable, adversary/handshake.version-refused, adversary/handshake.versions-lost, adversary/heartbeat.lost.classic, adversary/heartbeat.lost.kip848, adversary/heartbeat.not-coordinator.classic, adversary/member-removed.classic, adversary/member-removed.kip848-fenced, adversary/metadata.disconnect_after_request, adversary/metadata.partial_frame, adversary/metadata.wrong_correlation_id, adversary/one-partition-commit, adversary/one-partition-consume.fetch, adversary/one-partition-consume.metadata, adversary/one-partition-consume.reset, adversary/one-partition-produce.appended, adversary/one-partition-produce.refused, adversary/produce-damaged.wrong_correlation_id, adversary/produce-error-after-append.not-leader, adversary/produce-error-after-append.timed-out, adversary/produce-given-up.replies-lost.idempotent, adversary/produce-given-up.replies-lost.plain, adversary/produce-lost.disconnect_after_request, adversary/produce-lost.disconnect_before_request, adversary/produce-refused.disk-failed, adversary/produce-refused.not-leader, adversary/produce-refused.out-of-sequence, adversary/produce-refused.too-few-replicas, adversary/produce-refused.unknown-producer, adversary/produce-refused.unknown-topic, adversary/producer-start.metadata-lost, adversary/producer-start.producer-id-loading, adversary/producer-start.producer-id-lost, adversary/rebalance-while-starting.committed-offset.classic, adversary/rebalance-while-starting.log-start.classic, adversary/reordered, adversary/requests-in-flight.one, adversary/requests-in-flight.two, adversary/reset-lost.lost, adversary/reset-lost.not-leader, adversary/retry-limit, adversary/short-outage.not-leader, adversary/short-outage.too-few-replicas, adversary/throttled-consumer.commit, adversary/throttled-consumer.fetch, adversary/throttled-transaction, adversary/told-to-rejoin.old-generation, adversary/told-to-rejoin.rebalancing, adversary/transaction-retried.add-offsets-lost, adversary/transaction-retried.end-concurrent, adversary/transaction-retried.end-not-coordinator, adversary/transaction-retried.offsets-loading, adversary/transaction-retried.produce-lost, adversary/transaction-start.no-coordinator, cluster/leader-moves.election, cluster/new-address, concurrency/compressed-sends.plain, consumer/backlog.classic, consumer/several-partitions.classic, failover/leaderless-keys, failover/producer-leader.kill, group/join-and-leave.classic, group/several-topics.classic, group/several-topics.kip848, group/uneven-subscriptions.kip848, network/admin, network/commit-interrupted.cut, network/commit-interrupted.healed, network/consumer-close-in-blackhole.classic, network/consumer-close-in-blackhole.kip848, network/consumer-interrupted.blackhole.classic, network/consumer-interrupted.blackhole.kip848, network/consumer-interrupted.cut.classic, network/consumer-interrupted.cut.kip848, network/consumer-slowed.slice, network/idle-admin, network/idle-producer.idempotent, network/idle-producer.plain, network/lost-response.idempotent, network/lost-response.plain, network/member-evicted.classic, network/producer-slowed.slice, network/producer-starts-unreachable, network/replies-together.questions, network/replies-together.sends, network/transaction-slowed.slice, policy/commit, policy/consumer-quota.classic, policy/create-topic, policy/denied-topic-spares-others.all, policy/group-join.classic, policy/group-join.kip848, policy/producer-quota, policy/topic-in-transaction, policy/topic-read.classic, policy/topic-write.idempotent, policy/transactional-id, producer/keyed-partitioning, producer/partial-failure.plain, producer/several-topics, producer/topic-deleted.idempotent, producer/topic-deleted.plain, producer/unkeyed-routing, security/credentials-rotate.sasl-plain, security/refused-identity.expired-token, security/refused-identity.foreign-certificate, security/refused.untrusted-ca-tls, security/refused.wrong-password-sasl-plain, security/refused.wrong-password-scram-sha-512-tls, security/round-trip.mtls, security/round-trip.oauthbearer, security/round-trip.sasl-plain, security/round-trip.scram-sha-256, security/round-trip.scram-sha-512-tls, security/round-trip.tls, security/sessions-expire.oauthbearer, security/sessions-expire.scram-sha-256, security/unusual-credentials.sasl-plain, security/unusual-credentials.scram-sha-256, transaction/sets.abort.gzip, transaction/sets.abort.none, transaction/sets.commit.gzip, transaction/sets.commit.none, transaction/transform.classic.abort, transaction/transform.classic.commit]
  failed:
    adversary/batch-corrupt.bad_checksum: [CONS-012]
    adversary/close-behind-commit.eager.other-leaves: [LIFE-103]
    adversary/close-in-rebalance.endless.eager: [LIFE-103]
    adversary/close-in-rebalance.slow.eager: [LIFE-103]
    adversary/commit-refused.stale-epoch: [LIFE-103]
    adversary/end-transaction-damaged.wrong_correlation_id: [CLIENT-001]
    adversary/end-transaction-lost.disconnect_after_request: [CLIENT-001]
    adversary/group-outage.heartbeat: [CONS-005, WIRE-102]
    adversary/heartbeat.not-coordinator.kip848: [LIFE-103]
    adversary/member-removed.kip848-unknown: [CONS-005]
    adversary/produce-lost.stall: [PROD-003]
    adversary/produce-out-of-retries.not-leader: [PROD-003]
    adversary/produce-pipelined.disconnect_after_request: [CLIENT-001, NET-004, PROD-003]
    adversary/produce-pipelined.disconnect_before_request: [CLIENT-001, NET-004, PROD-003]
    adversary/rebalance-while-starting.committed-offset.kip848: [CLIENT-001]
    adversary/rebalance-while-starting.log-start.kip848: [CLIENT-001]
    adversary/transaction-start.concurrent: [CLIENT-001]
    adversary/transaction-start.loading: [CLIENT-001]
    adversary/transaction-start.not-coordinator: [CLIENT-001]
    cluster/coordinator-moves.classic: [CLIENT-001]
    cluster/coordinator-moves.kip848: [CLIENT-001]
    cluster/role-moves-in-transaction.transaction_coordinator: [CLIENT-101]
    concurrency/compressed-sends.idempotent: [CLIENT-001, PROD-003]
    consumer/successive-transactions.classic.batch-by-batch: [CONS-103]
    consumer/successive-transactions.classic.whole: [CONS-103]
    failover/consumer-leader.classic: [CONS-001, FAULT-003]
    group/join-and-leave.kip848: [CLIENT-001]
    group/uneven-subscriptions.roundrobin: [CONS-006]
    network/commit-given-up.close: [CLIENT-001]
    network/commit-given-up.commit-again: [CLIENT-001]
    network/member-evicted.kip848: [CONS-007]
    network/producer-blackhole.broker_to_client: [PROD-003]
    network/producer-cut: [LIFE-103, PROD-003]
    network/transaction-interrupted.blackhole: [CLIENT-001]
    network/transaction-interrupted.cut: [CLIENT-001]
    network/transaction-interrupted.cut-after-commit: [CLIENT-001]
    policy/transactional-id-revoked: [CLIENT-001]
    producer/partial-failure.idempotent: [PROD-003]
    security/credentials-rotate.oauthbearer: [LIFE-103]
  invalid: []
  unsupported: [adversary/close-behind-commit.cooperative.other-leaves, adversary/close-in-rebalance.endless.cooperative, adversary/close-in-rebalance.slow.cooperative, adversary/commit-in-rebalance.cooperative, adversary/fetch-refused.fenced-epoch, adversary/fetch-refused.session-epoch, adversary/fetch-refused.session-gone, adversary/late-end-transaction, adversary/member-removed.cooperative, adversary/offsets-refused.stale-epoch, adversary/old-versions.kafka-2-1, adversary/old-versions.kafka-2-4, adversary/produce-large-batch-retried, adversary/rebalance-while-starting.committed-offset.cooperative, adversary/rebalance-while-starting.log-start.cooperative, adversary/share-acknowledge-lost.disconnect_after_request, adversary/share-acknowledge-lost.disconnect_before_request, adversary/share-fetch-lost, adversary/share-refused.session-epoch, adversary/share-refused.session-gone, adversary/share-refused.unknown-member, adversary/throttled, adversary/transaction-abortable, consumer/seek-several.classic, consumer/successive-transactions.direct.batch-by-batch, consumer/successive-transactions.direct.whole, group/join-and-leave.cooperative, group/uneven-subscriptions.cooperative, group/uneven-subscriptions.range, group/uneven-subscriptions.sticky, network/producer-close-in-blackhole, network/share, share/several-partitions]
  exercised: [ADMIN-001, ADMIN-002, ADMIN-003, ADMIN-004, ADMIN-005, ADMIN-006, ADMIN-007, ADMIN-008, ADMIN-009, ADMIN-010, ADMIN-011, ADMIN-012, ADMIN-013, ADMIN-015, ADMIN-016, ADMIN-017, ADMIN-024, ADMIN-027, ADMIN-101, ADMIN-102, ADMIN-103, ADMIN-107, ADV-001, ADV-002, ADV-003, ADV-004, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, CONS-103, FAULT-001, FAULT-002, FAULT-003, FAULT-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-013, LIFE-014, LIFE-015, LIFE-103, NET-001, NET-002, NET-003, NET-004, NET-101, POLICY-001, POLICY-002, POLICY-003, POLICY-004, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-007, PROD-008, PROD-010, PROD-011, PROD-102, PROD-103, PROD-104, PROTO-001, PROTO-002, SEC-101, SEC-102, SEC-103, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-007, TXN-008, TXN-102, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106, WIRE-108]
- digest: 9b3bb231e1e49c087c183ac2dec02839ffd03ede1ff55cef44dc190c5cca5bf4
  started: 2026-12-31T08:02:52.148Z
  kafka: 4.3.1
  passed: [adversary/retry-backoff.not-leader, adversary/retry-backoff.too-few-replicas, security/refused.wrong-host-tls, security/refused.wrong-password-scram-sha-256]
  failed:
    failover/started-in-outage: [CONS-001]
  invalid: []
  unsupported: [network/idle-consumer]
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, FAULT-002, FAULT-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-007, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, SEC-101, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106, WIRE-108]
- digest: e01dd56f3c999c8a7398e73dc206e91d5fcb62da16097afa1599a0b9d68a92c7
  started: 2026-12-31T15:24:07.740Z
  kafka: 4.3.1
  passed: [group/spare-member-closes.kip848]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-004, CONS-005, CONS-006, CONS-007, CONS-010, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
- digest: 275203f3deefe33bb0494e414c16079586ad2f56ff5e0fb3cea1875c918fa090
  started: 2026-12-31T19:09:29.789Z
  kafka: 4.3.1
  passed: [adversary/admin-refused-for-a-while]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADMIN-010, ADV-001, ADV-002, ADV-003, ADV-004, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-103, PROTO-001, PROTO-002, WIRE-105]
- digest: fe9462fe19fe948651931a232371777ce2c067f91a4aba05f18b7493ab32a973
  started: 2027-01-01T06:55:33.484Z
  kafka: 4.3.1
  passed: [adversary/group-outage.auto-commit]
  failed:
    failover/offsets-coordinator: [CLIENT-101]
  invalid: []
  unsupported: [adversary/plain-retry-in-order.lost, adversary/plain-retry-in-order.not-leader, producer/full-batch]
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, FAULT-001, FAULT-002, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-013, LIFE-015, LIFE-103, PROTO-001, PROTO-002, TXN-001, TXN-007, TXN-008, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
- digest: bd65420bb9757ef83dce69f6b557680836b7bdf966b8e4072b955af7ebd1e785
  started: 2027-01-01T22:38:19.654Z
  kafka: 4.3.1
  passed: [admin/group-settings, admin/offsets-by-time, adversary/admin-closed-under-call, adversary/admin-retried.alter-offsets, adversary/admin-retried.group-offsets, adversary/admin-retried.list-offsets, adversary/admin-topic-denied, adversary/assignor-without-metadata, adversary/batch-corrupt.bad_record_count, adversary/batch-corrupt.bad_record_length, adversary/closed-in-outage, adversary/closed-while-retrying.in-back-off, adversary/commit-repeated.interval.lost, adversary/commit-repeated.interval.refused, adversary/gains-while-offsets-fail.late, adversary/half-reply.admin, adversary/half-reply.producer, adversary/handshake.login-lost, adversary/not-coordinator.describe-groups, adversary/offsets-moved, adversary/produce-faults-recur.refused, adversary/rejoin-refused.for-long, adversary/rejoin-refused.once, adversary/retry-beside-timeout, adversary/start-refused-for-a-while.fetch, adversary/start-refused-for-a-while.kip848, adversary/start-refused-for-a-while.metadata, adversary/start-refused-for-a-while.offsets, adversary/start-refused-for-a-while.sync, application/backpressure.first-style, application/backpressure.second-style, cluster/admin-after-moves, cluster/admin-broker-settings, cluster/all-down.kip848, cluster/all-down.rare-heartbeats, cluster/leader-moves.reassignment, cluster/long-coordinator-move, cluster/long-election, cluster/open-and-close-while-down, cluster/role-moves-in-transaction.leader, cluster/too-few-replicas.idempotent, cluster/too-few-replicas.plain, cluster/topic-deleted-under-member.automatic, failover/bootstrap-broker-dies, group/auto-commit-after-rebalance, network/consumer-cuts-recur, network/linger-behind-request, producer/heavy-burst, producer/linger-in-steady-stream, producer/many-small-records, producer/metadata-ages, security/gateway.any-handshake, transaction/compressed, transaction/long-names]
  failed:
    address/host.ipv6: [CLIENT-001, LIFE-011]
    address/silent-entry: [CLIENT-001, LIFE-011]
    adversary/closed-while-retrying.at-once: [CLIENT-101]
    adversary/gains-while-offsets-fail.denied: [CONS-001]
    adversary/group-outage.heartbeat-and-lookup: [CONS-005, WIRE-102]
    adversary/not-coordinator.commit: [WIRE-106]
    adversary/send-in-failed-transaction: [CLIENT-001]
    cluster/all-down.classic: [CLIENT-001, LIFE-012]
    cluster/broker-joins-and-leaves: [CONS-001]
    cluster/log-shrinks: [CLIENT-101]
    cluster/older-feature-levels: [CLIENT-001, CLIENT-101]
    cluster/rolling-upgrade: [CLIENT-101, CONS-101]
    cluster/stale-metadata: [CLIENT-101]
    cluster/topic-deleted-under-member.by-hand: [WIRE-102]
    cluster/two-down: [CLIENT-101, FAULT-003]
    failover/leader-killed: [CONS-001]
    group/partitions-added-later: [CONS-001]
    producer/unkeyed-spread: [PROD-106]
    security/credentials-rotate.scram-sha-256: [LIFE-103]
  invalid: []
  unsupported: [adversary/offsets-refused.unstable, adversary/produce-faults-recur.cut, adversary/seek-while-commits-fail, adversary/session-refused, adversary/share-refused-for-a-while, adversary/topic-deleted-in-outage, adversary/topic-unknown-at-start, application/handler-outlasts-session-in-rebalance, application/killed-in-handler, application/long-batch.first-style, application/long-batch.second-style, application/rebalance-in-batch.first-style, application/rebalance-in-batch.second-style, application/rest-of-fetch.pause-and-resume, application/rest-of-fetch.seek-elsewhere, cluster/admin-elects, cluster/admin-lists-reassignments, cluster/admin-reassigns, cluster/epoch-check-fails.lost, cluster/epoch-check-fails.unknown-epoch, cluster/follower-dies, cluster/follower-lags, cluster/follower-reads, cluster/log-diverges.classic, cluster/log-diverges.direct, cluster/log-diverges.no-reset, cluster/rebootstrap, cluster/share-role-moves.group_coordinator, cluster/share-role-moves.leader, cluster/share-role-moves.share_coordinator, group/auto-commit-at-rebalance, security/gateway.routed-by-name, transaction/session-offsets-only, transaction/session-rebalanced, transaction/session.classic, transaction/session.kip848]
  exercised: [ADMIN-003, ADMIN-005, ADMIN-006, ADMIN-010, ADMIN-011, ADMIN-106, ADMIN-107, ADMIN-108, ADV-001, ADV-002, ADV-003, ADV-004, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, CONS-103, FAULT-001, FAULT-002, FAULT-003, FAULT-101, FAULT-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-013, LIFE-014, LIFE-015, LIFE-103, NET-001, NET-002, NET-003, NET-004, NET-101, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-011, PROD-102, PROD-103, PROD-106, PROTO-001, PROTO-002, SEC-103, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-102, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106, WIRE-108]
- digest: 6137ed06b775dcc9617e1c62790725cd34f742d25e25706fc0e55b2589c9cbc0
  started: 2027-01-01T23:17:35.824Z
  kafka: 4.3.1
  passed: []
  failed:
    consumer/codecs.classic.snappy: [CLIENT-001]
    failover/group-coordinator-alone.classic: [CLIENT-102, FAULT-003]
    group/commit-out-of-range.classic.below: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, FAULT-001, FAULT-002, FAULT-003, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
- digest: 404389faa68a2d08e1aadbb2ce4e645f87853b46ea055ed647159687c365889f
  started: 2027-01-02T03:45:09.151Z
  kafka: 4.3.1
  passed: [adversary/closed-in-outage.heartbeat, adversary/closed-in-outage.heartbeat-and-lookup, adversary/commit-repeated.call.lost, adversary/commit-repeated.call.refused, adversary/group-outage.both-commits]
  failed: {}
  invalid: []
  unsupported: [group/spare-member-closes.cooperative]
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
