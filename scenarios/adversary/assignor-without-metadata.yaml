# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A leader that must assign partitions while its topic has no metadata gets them afterwards, or gives up with an error
edition: 2
topics: { t: { partitions: 2 } }
steps:
  - client.open: { as: undisturbed }
  - consumer.open: { as: c, topics: t, metadata_max_age: 1s }
    expect: { may_report: any }
  - group.settle: { on: c }
  - consumer.open: { as: peer, client: undisturbed, topics: t }
  - group.settle: { on: [c, peer] }
  - adversary.arm: { as: f, api: Metadata, fault: error, code: 5, times: all }
  - fault.await: { fault: f }
  - close: { on: peer }
  # A longer fault would let the client's cached metadata run out, and the topic's return would then start a rebalance.
  - rest: { for: 1s }
  - adversary.release: { fault: f }
  - group.settle: { on: c, or_fatal: true }
  - broker.write: { as: after, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: c, records: after, or_fatal: true }
