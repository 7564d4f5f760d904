# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A pause from inside the handler holds that partition back, and loses none of its records
edition: 2
variants:
  protocol: [classic, kip848]
proves: CONS-104
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: c, protocol: $protocol, topics: t }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 0 }
  - broker.write: { as: held, topic: t }
  - receive: { on: c, records: held }
  - consumer.pause: { on: c, partitions: { topic: t, partition: 0 } }
  - broker.write: { as: paused, topic: t, count: 2 }
  - consumer.release: { on: c }
  - broker.write: { as: elsewhere, topic: t, partition: 1 }
  - receive: { on: c, records: elsewhere }
  - consumer.resume: { on: c, partitions: { topic: t, partition: 0 } }
  - receive: { on: c, records: paused }
