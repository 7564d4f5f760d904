# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A group moves from an eager assignor to a cooperative one in two rounds of restarts, and repeats nothing
edition: 2
topics: { t: { partitions: 4 } }
steps:
  - consumer.open: { as: a1, topics: t, assignor: range }
  - consumer.open: { as: b2, topics: t, assignor: range, cooperative: true }
  - group.settle: { on: [a1, b2] }
  - broker.write: { as: eager, topic: t, partition: [0, 1, 2, 3], count: 4 }
  - receive: { on: [a1, b2], records: eager, commit: true }
  - close: { on: a1 }
  - consumer.open: { as: a2, topics: t, assignor: range, cooperative: true }
  - group.settle: { on: [a2, b2] }
  - broker.write: { as: both, topic: t, partition: [0, 1, 2, 3], count: 4 }
  - receive: { on: [a2, b2], records: both, commit: true }
  - close: { on: b2 }
  - consumer.open: { as: b3, topics: t, cooperative: true }
  - group.settle: { on: [a2, b3] }
  - broker.write: { as: cooperative, topic: t, partition: [0, 1, 2, 3], count: 4 }
  - receive: { on: [a2, b3], records: cooperative, commit: true }
