# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that unsubscribes leaves its partitions to another, and can subscribe again
edition: 2
variants:
  protocol: [classic, kip848]
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: a, protocol: $protocol, topics: t }
  - consumer.open: { as: b, protocol: $protocol, topics: t }
  - group.settle: { on: [a, b] }
  - consumer.subscribe: { on: a, topics: [] }
  - group.settle: { on: b }
  - broker.write: { as: first, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: b, records: first, commit: true }
  - consumer.subscribe: { on: a, topics: t }
  - group.settle: { on: [a, b] }
  - broker.write: { as: second, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [a, b], records: second }
