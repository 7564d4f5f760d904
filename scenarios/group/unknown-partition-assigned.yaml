# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member reads a new partition that it is given before its own metadata shows it
edition: 2
variants:
  protocol: [classic, kip848]
topics: { t: { partitions: 2 } }
steps:
  # The first member of a classic group is its leader, which must notice that the topic has grown.
  - consumer.open: { as: alert, protocol: $protocol, topics: t, metadata_max_age: 300ms }
  - group.settle: { on: alert }
  - consumer.open: { as: stale, protocol: $protocol, topics: t, metadata_max_age: 5m }
  - group.settle: { on: [alert, stale] }
  # With six partitions, any even split gives each member a new one.
  - broker.add_partitions: { topic: t, partitions: 6 }
  - group.settle: { on: [alert, stale] }
  - broker.write: { as: r, topic: t, partition: [0, 1, 2, 3, 4, 5], count: 6 }
  - receive: { on: [alert, stale], records: r, commit: true }
