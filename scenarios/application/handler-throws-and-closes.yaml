# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that closes after its handler has thrown does not commit past the record that failed
edition: 2
variants:
  style: { first-style: { style: 1 }, second-style: { style: 2 } }
style: $style
proves: CONS-106
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: c, topics: t, auto_commit: 100ms }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 1 }
  - broker.write: { as: batch, topic: t, records: [{ as: good }, { as: bad }, { as: after }] }
  - receive: { on: c, records: [good, bad] }
  - consumer.pause: { on: c, partitions: { topic: t, partition: 0 } }
  - consumer.release: { on: c, throws: true }
  - broker.write: { as: elsewhere, topic: t, partition: 1 }
  - receive: { on: c, records: elsewhere }
  - close: { on: c }
  - consumer.open: { as: successor, topics: t }
  - receive: { on: successor, records: [bad, after] }
