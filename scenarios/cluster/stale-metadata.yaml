# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer that is told of its old leader again, after it has found the new one, loses nothing and recovers
edition: 2
topics: { t: { placement: [1, 2] } }
steps:
  - producer.open: { as: p, idempotent: true, metadata_max_age: 1s }
  - producer.send: { on: p, as: before, topic: t }
  - broker.move: { role: leader, topic: t }
  - producer.send: { on: p, as: moved, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - adversary.arm: { as: f, api: Metadata, fault: stale_metadata, times: all }
  # Some clients refresh their metadata only when they next send.
  - rest: { for: 1500ms }
  - producer.send: { on: p, as: during, topic: t, wait: false }
    expect: { may_fail: any }
  - fault.await: { fault: f }
  - await: { operation: during, may_pend: true, within: 1s }
  - adversary.release: { fault: f }
  - await: { operation: during }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
