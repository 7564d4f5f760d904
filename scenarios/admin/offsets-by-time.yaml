# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: An admin handle finds each partition's first record at or after a timestamp, or says that there is none
topics: { t: { partitions: 3 } }
steps:
  - broker.write:
      as: r
      topic: t
      records:
        - { partition: 0, timestamp: 1700000001000 }
        - { partition: 0, timestamp: 1700000005000 }
        - { partition: 0, timestamp: 1700000009000 }
        - { partition: 1, timestamp: 1700000006000 }
  - admin.open: { as: a }
  - admin.offsets_by_time:
      on: a
      timestamp: 1700000005000
      partitions: &all [{ topic: t, partition: 0 }, { topic: t, partition: 1 }, { topic: t, partition: 2 }]
  - admin.offsets_by_time: { on: a, timestamp: 1700000006001, partitions: *all }
  - admin.offsets_by_time: { on: a, timestamp: 0, partitions: *all }
