# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer tells where partitions begin and end, and under read-committed the end stops at an open transaction
edition: 2
variants:
  isolation:
    read_uncommitted: { isolation: read_uncommitted }
    read_committed: { isolation: read_committed }
topics: { t: { partitions: 2 } }
steps:
  - broker.write: { as: plain, topic: t, count: 3 }
  - broker.delete_records: { topic: t, partition: 0, offset: 1 }
  - broker.write: { as: open, topic: t, count: 2, transaction: tx }
  - consumer.open: { as: c, topics: t, isolation: $isolation }
  - group.settle: { on: c }
  - consumer.list_offsets:
      { on: c, partitions: &both [{ topic: t, partition: 0 }, { topic: t, partition: 1 }], at: earliest }
  - consumer.list_offsets: { on: c, partitions: *both, at: latest }
  - broker.end: { transaction: tx, outcome: commit }
  - consumer.list_offsets: { on: c, partitions: *both, at: latest }
