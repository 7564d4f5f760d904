# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A commit that the coordinator refuses is made again or fails, and is never reported without being stored
edition: 2
variants:
  answer:
    unknown-member: { protocol: classic, code: 25 }
    old-generation: { protocol: classic, code: 22 }
    rebalancing: { protocol: classic, code: 27 }
    loading: { protocol: classic, code: 14 }
    stale-epoch: { protocol: kip848, code: 113 }
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t, count: 2 }
  - consumer.open: { as: c, protocol: $protocol, topics: t }
    expect: { may_report: any }
  - receive: { on: c, records: before }
  - adversary.arm: { as: f, api: OffsetCommit, fault: error, code: $code, forward: false }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 1 }, within: 90s }
    expect: { may_fail: any }
  - adversary.release: { fault: f }
  - group.settle: { on: c, within: 60s }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after, also: before, within: 60s }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 3 }, within: 60s }
    expect: { may_fail_first: any }
