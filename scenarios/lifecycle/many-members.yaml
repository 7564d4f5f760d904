# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Members that are opened, used and closed one after another leave nothing behind
edition: 2
variants:
  protocol: [classic, kip848]
topics: { t: {} }
steps:
  - broker.write: { as: r1, topic: t }
  - consumer.open: { as: c1, protocol: $protocol, topics: t, auto_commit: 100ms }
  - receive: { on: c1, records: r1 }
  - close: { on: c1 }
  - broker.write: { as: r2, topic: t }
  - consumer.open: { as: c2, protocol: $protocol, topics: t, auto_commit: 100ms }
  - receive: { on: c2, records: r2 }
  - close: { on: c2 }
  - broker.write: { as: r3, topic: t }
  - consumer.open: { as: c3, protocol: $protocol, topics: t, auto_commit: 100ms }
  - receive: { on: c3, records: r3 }
  - close: { on: c3 }
  - broker.write: { as: r4, topic: t }
  - consumer.open: { as: c4, protocol: $protocol, topics: t, auto_commit: 100ms }
  - receive: { on: c4, records: r4 }
  - close: { on: c4 }
  - broker.write: { as: r5, topic: t }
  - consumer.open: { as: c5, protocol: $protocol, topics: t, auto_commit: 100ms }
  - receive: { on: c5, records: r5 }
  - close: { on: c5 }
