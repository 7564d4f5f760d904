# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: After a member is killed, its successor delivers exactly what the member had not committed
edition: 2
topics: { t: { partitions: 2 } }
steps:
  - broker.write: { as: committed, topic: t, partition: [0, 1], count: 4 }
  - client.open: { as: doomed, process: app }
  - consumer.open: { as: a, client: doomed, topics: t, session_timeout: 4s }
  - receive: { on: a, records: committed, commit: true }
  - broker.write: { as: uncommitted, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: a, records: uncommitted }
  - process.kill: { process: app }
  - consumer.open: { as: b, topics: t }
  - receive: { on: b, records: uncommitted, commit: true }
