# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member whose question about its committed offset reaches the wrong coordinator asks again, or gives up with an error
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 3 }
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 2 } }
  - adversary.arm: { as: f, api: OffsetFetch, fault: error, code: 16 }
  - consumer.open: { as: c, topics: t }
    expect: { may_fail_first: any, may_report: any }
  - adversary.release: { fault: f }
  - receive: { on: c, records: r3, or_fatal: true }
