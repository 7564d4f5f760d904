# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that heartbeats in the background keeps its place while its handler takes longer than a session
edition: 2
requires: group.background_heartbeats
proves: [WIRE-102, WIRE-103]
topics: { t: {} }
steps:
  - consumer.open: { as: c, topics: t, session_timeout: 4s }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 0 }
  - broker.write: { as: slow, topic: t }
  - receive: { on: c, records: slow }
  - rest: { for: 5s }
  - group.settle: { on: c }
  - consumer.release: { on: c }
  - broker.write: { as: next, topic: t }
  - receive: { on: c, records: next }
