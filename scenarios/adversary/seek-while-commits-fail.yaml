# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that commits by itself carries out a seek, or reports an error, while its commits are refused
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 2 }
  - consumer.open: { as: c, topics: t, auto_commit: 200ms }
    expect: { may_report: any }
  - receive: { on: c, records: r }
  - broker.await: { committed: c }
  - adversary.arm: { as: f, api: OffsetCommit, fault: error, code: 14, forward: false }
  - consumer.seek: { on: c, offsets: { topic: t, partition: 0, offset: 1 } }
  # A member may commit only once it has something new.
  - broker.write: { as: after, topic: t }
  - adversary.release: { fault: f }
  - receive: { on: c, records: [r2, after], or_fatal: true }
