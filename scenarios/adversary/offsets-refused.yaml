# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member whose question about its committed offset is refused asks again, and doesn't reset
edition: 2
variants:
  answer:
    unstable: { code: 88, consumer: { isolation: read_committed }, requires: [group.fetches_stable_offsets] }
    stale-epoch: { code: 113, consumer: { protocol: kip848 }, requires: [group.fetches_offsets_as_member] }
requires: $requires
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 3 }
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 2 } }
  - adversary.arm: { as: f, api: OffsetFetch, fault: error, code: $code }
  - consumer.open: { as: c, topics: t, $consumer }
    expect: { may_fail_first: any, may_report: any }
  - receive: { on: c, records: r3, or_error: true }
  - adversary.release: { fault: f }
  - close: { on: c }
  - consumer.open: { as: next, topics: t, $consumer }
  - receive: { on: next, records: r3 }
