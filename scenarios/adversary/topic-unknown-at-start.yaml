# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that is told for a while that its topic's ID is unknown reads that topic afterwards, or gives up with an error
edition: 2
requires: group.fetches_offsets_as_member
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t }
  - adversary.arm: { as: f, api: OffsetFetch, fault: error, code: 100, times: all }
  - consumer.open: { as: c, protocol: kip848, topics: t }
    expect: { may_report: any }
  - fault.await: { fault: f }
  - rest: { for: 6s }
  - adversary.release: { fault: f }
  - receive: { on: c, records: r, or_fatal: true }
