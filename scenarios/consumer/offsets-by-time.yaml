# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer finds the first record at or after a timestamp, or says that there is none
edition: 2
topics: { t: { partitions: 2 } }
steps:
  - broker.write:
      as: r
      topic: t
      records: [{ timestamp: 1700000001000 }, { timestamp: 1700000005000 }, { timestamp: 1700000009000 }]
  - consumer.open: { as: c, topics: t }
  - receive: { on: c, records: r }
  - consumer.list_offsets: { on: c, partitions: { topic: t, partition: 0 }, at: 1700000005000 }
  - consumer.list_offsets: { on: c, partitions: { topic: t, partition: 0 }, at: 1700000005001 }
  - consumer.list_offsets: { on: c, partitions: { topic: t, partition: 0 }, at: 1700000009001 }
  - consumer.list_offsets: { on: c, partitions: [{ topic: t, partition: 1 }, { topic: t, partition: 0 }], at: 0 }
