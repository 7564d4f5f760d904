# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that is told it is throttled goes on fetching and committing afterwards
edition: 2
variants:
  api:
    fetch: { api: Fetch, requires: [] }
    commit: { api: OffsetCommit, requires: client.newer_commits }
requires: $requires
topics: { t: {} }
steps:
  - adversary.arm: { as: f, api: $api, fault: throttle, time: 1s }
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t }
  - receive: { on: c, records: before }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 1 } }
  - adversary.release: { fault: f }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 2 } }
