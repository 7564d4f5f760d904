# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A classic group moves to KIP-848 one member at a time, and repeats nothing
edition: 2
topics: { t: { partitions: 2 } }
steps:
  - broker.write: { as: classic, topic: t, partition: [0, 1], count: 2 }
  - consumer.open: { as: old, topics: t }
  - receive: { on: old, records: classic, commit: true }
  - consumer.open: { as: new, protocol: kip848, topics: t }
  - group.settle: { on: [old, new] }
  - broker.write: { as: mixed, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [old, new], records: mixed, commit: true }
  - close: { on: old }
  - group.settle: { on: new }
  - broker.write: { as: moved, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: new, records: moved, commit: true }
