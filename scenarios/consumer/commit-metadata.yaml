# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: The text that is committed with an offset reaches the next member
edition: 2
variants:
  protocol: [classic, kip848]
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 2 }
  - consumer.open: { as: a, protocol: $protocol, topics: t }
  - receive: { on: a, records: r }
  - consumer.commit: { on: a, offsets: { topic: t, partition: 0, offset: 2 }, metadata: "état: 密 😀" }
  - close: { on: a }
  - consumer.open: { as: b, protocol: $protocol, topics: t }
  - group.settle: { on: b }
  - consumer.committed: { on: b, partitions: { topic: t, partition: 0 } }
