# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer's position follows its deliveries and its seeks, and passes a transaction's marker at most
edition: 2
variants:
  protocol: [direct, classic, kip848]
topics: { t: { partitions: 2 } }
steps:
  - broker.write: { as: plain, topic: t, count: 3 }
  - broker.write: { as: committed, topic: t, partition: 1, count: 2, transaction: tx }
  - broker.end: { transaction: tx, outcome: commit }
  - consumer.open: { as: c, protocol: $protocol, topics: t }
  - receive: { on: c, records: [plain, committed] }
  - consumer.position: { on: c, partitions: [{ topic: t, partition: 0 }, { topic: t, partition: 1 }] }
  - consumer.pause: { on: c, partitions: { topic: t, partition: 0 } }
  - broker.write: { as: waiting, topic: t, count: 2 }
  - consumer.position: { on: c, partitions: { topic: t, partition: 0 } }
  - consumer.seek: { on: c, offsets: { topic: t, partition: 0, offset: 1 } }
  - consumer.position: { on: c, partitions: { topic: t, partition: 0 } }
