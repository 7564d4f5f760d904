# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A paused member whose other connections are closed for being idle fetches again once it is resumed
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: network }
  - receive: { on: c, records: before, commit: true }
  - consumer.pause: { on: c, partitions: { topic: t, partition: 0 } }
  - network.close_idle: { as: idle, after: 1s }
  - fault.await: { fault: idle }
  # The first to be closed is often the bootstrap connection. This leaves time for the one that fetched.
  - rest: { for: 2500ms }
  - network.heal: { fault: idle }
  # Java bootstraps again when it loses its only broker, and then rebalances.
  - consumer.resume: { on: c, partitions: { topic: t, partition: 0 } }
    expect: { may_fail_first: invalid_state }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after, commit: true }
