# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A paused member whose other connections are closed for being idle keeps its partitions, and fetches again
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: network }
  - receive: { on: c, records: before }
  - consumer.pause: { on: c, partitions: { topic: t, partition: 0 } }
  - network.close_idle: { as: idle, after: 1s }
  - fault.await: { fault: idle }
  - rest: { for: 1s }
  - network.heal: { fault: idle }
  - consumer.resume: { on: c, partitions: { topic: t, partition: 0 } }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after, commit: true }
