# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that commits by itself does so before a rebalance, so nothing that it has handled comes again
edition: 2
requires: group.commits_at_rebalance
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: a, topics: t, auto_commit: 10m }
  - group.settle: { on: a }
  - broker.write: { as: first, topic: t, partition: [0, 1], count: 4 }
  - receive: { on: a, records: first }
  - consumer.open: { as: b, topics: t, auto_commit: 10m }
  - group.settle: { on: [a, b] }
  - broker.write: { as: second, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [a, b], records: second }
    expect: { no_repeats: true }
