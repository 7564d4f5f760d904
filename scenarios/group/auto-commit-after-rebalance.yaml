# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Automatic commits go on after another member has come and gone
edition: 2
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: a, topics: t, auto_commit: 100ms }
  - group.settle: { on: a }
  - consumer.open: { as: b, topics: t }
  - group.settle: { on: [a, b] }
  - close: { on: b }
  - group.settle: { on: a }
  - broker.write: { as: first, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: a, records: first }
  - broker.await: { committed: a }
  - broker.write: { as: second, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: a, records: second }
  - broker.await: { committed: a }
