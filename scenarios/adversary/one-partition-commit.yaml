# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A commit in which one partition is refused is not reported as done
edition: 2
topics: { t: { partitions: 2 } }
steps:
  - broker.write: { as: r, topic: t, partition: [0, 1], count: 4 }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - receive: { on: c, records: r }
  - adversary.arm: { as: f, api: OffsetCommit, fault: error, code: 12, partition: 1, times: all }
  - consumer.commit: { on: c, offsets: [{ topic: t, partition: 0, offset: 1 }, { topic: t, partition: 1, offset: 1 }] }
    expect: { may_fail: any }
  - adversary.release: { fault: f }
  - close: { on: c }
    expect: { may_fail: any }
  - consumer.open: { as: next, topics: t }
  - group.settle: { on: next }
  - consumer.commit: { on: next, offsets: { topic: t, partition: 1, offset: 2 } }
