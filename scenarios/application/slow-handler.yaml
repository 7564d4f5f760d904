# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member whose handler takes several heartbeats keeps its place, and goes on with the next record
edition: 2
variants:
  protocol: [classic, kip848]
topics: { t: {} }
steps:
  - consumer.open: { as: c, protocol: $protocol, topics: t }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 1 }
  - broker.write: { as: first, topic: t, count: 2 }
  - receive: { on: c, records: first }
  - broker.write: { as: meanwhile, topic: t, count: 2 }
  - rest: { for: 1s }
  - consumer.release: { on: c }
  - receive: { on: c, records: meanwhile }
  - group.settle: { on: c }
