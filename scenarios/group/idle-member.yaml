# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member with nothing to read keeps its place for longer than a session, and uses little of the CPU
edition: 2
proves: [WIRE-102, WIRE-103]
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: c, topics: t, session_timeout: 4s, metadata_max_age: 1s }
  - group.settle: { on: c }
  - rest: { for: 7s }
  - broker.write: { as: r, topic: t }
  - receive: { on: c, records: r }
