# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: The scenarios that have caught the most for their time, which a qualification runs first
# Each catches a bug of results/bugs.yaml, a known failure or a regression of bench/regressions/seen, or is written for one.
scenarios:
  # These take a second or two.
  - producer/{round-trip,explicit-partitions,keyed-partitioning,null-and-empty,binary,overlapping-sends.idempotent}
  - group/{resume-from-commit.classic,auto-commit.classic.close,more-members-than-partitions.classic}
  - consumer/{successive-transactions.classic.whole,overtaken-by-deletion.classic,codecs.classic.gzip}
  - consumer/{seek-several.classic,headers.classic.repeated,fetch-limits.classic.cut-response}
  - transaction/{offsets-only.classic,transform.classic.commit,empty.commit,failed-send.broker}
  - admin/{after-own-deletion,overlapping-changes.create-topics}
  - lifecycle/{send-after-close,close-with-sends-in-flight}
  - consumer/interleaved-transactions.classic.in-order.both-abort
  - concurrency/compressed-sends.idempotent
  - application/handler-throws.*.at-once
  - adversary/{produce-lost.disconnect_after_request,produce-error-after-append.not-leader,groups-unavailable}
  - adversary/{member-removed.classic,member-removed.cooperative,end-transaction-lost.disconnect_after_request}
  # These wait, or need another cluster, so they begin early and go on beside the rest.
  - adversary/{short-outage.not-leader,retry-limit,closed-under-request.send,produce-lost.stall,group-outage.heartbeat}
  - adversary/{consumer-start.offsets-loading,commit-repeated.call.refused,fetch-refused.session-gone,group-outage.kip848}
  - adversary/{half-reply.admin,commit-repeated.interval.refused}
  - address/dead-entries.last
  - network/replies-together.sends
  - group/partitions-added.classic
  - security/refused.{wrong-host-tls,untrusted-ca-tls}
  - cluster/leader-moves.election
