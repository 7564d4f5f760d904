# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member whose handler keeps a rebalance waiting for longer than a session keeps its place, and commits as it is revoked
edition: 2
requires: group.background_heartbeats
topics: { t: {} }
steps:
  - consumer.open: { as: a, topics: t, session_timeout: 4s, commit_on_revoke: true }
  - group.settle: { on: a }
  - consumer.hold: { on: a, topic: t, partition: 0, offset: 0 }
  - broker.write: { as: slow, topic: t }
  - receive: { on: a, records: slow }
  - consumer.open: { as: b, topics: t }
  - rest: { for: 6s }
  - consumer.release: { on: a }
  - group.settle: { on: [a, b] }
  - broker.write: { as: next, topic: t }
  - receive: { on: [a, b], records: next }
    expect: { no_repeats: true }
