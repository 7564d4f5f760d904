# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member keeps its place through a batch that takes longer than a session, as each record is quick
edition: 2
variants:
  style: { first-style: { style: 1 }, second-style: { style: 2 } }
style: $style
proves: [WIRE-102, WIRE-103]
topics: { t: {} }
steps:
  - consumer.open: { as: c, topics: t, session_timeout: 4s, handler_time: 300ms }
  - group.settle: { on: c }
  - broker.write: { as: batch, topic: t, count: 20 }
  - receive: { on: c, records: batch }
  - broker.write: { as: next, topic: t }
  - receive: { on: c, records: next }
  - group.settle: { on: c }
