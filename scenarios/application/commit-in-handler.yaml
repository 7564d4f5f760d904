# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A commit from inside the handler is where the next member starts
edition: 2
variants:
  protocol: [classic, kip848]
topics: { t: {} }
steps:
  - consumer.open: { as: c, protocol: $protocol, topics: t }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 1 }
  - broker.write: { as: batch, topic: t, records: [{ as: done }, { as: held }] }
  - receive: { on: c, records: batch }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 1 } }
  - consumer.release: { on: c }
  - close: { on: c }
  - consumer.open: { as: successor, protocol: $protocol, topics: t }
  - receive: { on: successor, records: held }
