# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client doesn't rely on the order of the topics, partitions and APIs in a reply
edition: 2
topics: { a: { partitions: 3 }, b: { partitions: 2 } }
steps:
  - broker.write: { as: skipped, topic: a, partition: [0, 0, 1], count: 3 }
  - broker.commit:
      offsets: [{ topic: a, partition: 0, offset: 2 }, { topic: a, partition: 1, offset: 1 }]
  - adversary.arm:
      {
        as: f,
        api: [ApiVersions, Metadata, Produce, Fetch, ListOffsets, OffsetFetch, OffsetCommit],
        fault: reorder,
        times: all,
      }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: placed, topic: a, partition: [0, 1, 2], count: 6 }
  - producer.send: { on: p, as: keyed, topic: b, key: { numbered: key- }, count: 6 }
  - consumer.open: { as: c, topics: [a, b] }
  - receive: { on: c, records: [placed, keyed], commit: true }
  - adversary.release: { fault: f }
