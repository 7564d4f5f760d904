# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Transactions work on a new broker that has the feature levels of 3.9, and go on working when those are raised inside one
edition: 2
cluster: { feature_levels: "3.9" }
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: c, topics: t, isolation: read_committed }
    expect: { may_report: network }
  - producer.open: { as: p, transactional_id: tx }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: old, topic: t, partition: 0 }
  - transaction.commit: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: begun, topic: t, partition: 0 }
  - broker.finalize: {}
  - producer.send: { on: p, as: ended, topic: t, partition: 1 }
  - transaction.commit: { on: p }
  # A client learns of the new levels only from a new connection.
  - network.cut: {}
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: dropped, topic: t, partition: 0 }
    expect: { may_fail: any }
  - transaction.abort: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: new, topic: t, partition: [0, 1], count: 2 }
  - transaction.commit: { on: p }
  - consumer.open: { as: reader, group: other, topics: t, isolation: read_committed }
  - receive: { on: reader, records: [old, begun, ended, new] }
