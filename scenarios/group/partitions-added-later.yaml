# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member goes on refreshing its metadata, and takes up a partition that is added after several refreshes
edition: 2
topics: { t: {} }
steps:
  - consumer.open: { as: c, topics: t, metadata_max_age: 300ms }
  - group.settle: { on: c }
  - rest: { for: 2s }
  - broker.add_partitions: { topic: t, partitions: 2 }
  - broker.write: { as: r, topic: t, partition: 1 }
  - receive: { on: c, records: r }
