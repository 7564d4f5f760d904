# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Automatic commits never pass the record that a handler is at, so the successor of a killed member gets it
edition: 2
requires: group.commits_only_handled
topics: { t: {} }
steps:
  - client.open: { as: doomed, process: app }
  - consumer.open: { as: a, client: doomed, topics: t, auto_commit: 100ms, session_timeout: 4s }
  - group.settle: { on: a }
  - consumer.hold: { on: a, topic: t, partition: 0, offset: 1 }
  - broker.write: { as: r, topic: t, count: 2 }
  - receive: { on: a, records: r }
  - broker.write: { as: waiting, topic: t }
  - rest: { for: 1s }
  - process.kill: { process: app }
  - consumer.open: { as: b, topics: t }
  - receive: { on: b, records: [r2, waiting], also: r1 }
