# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer tells its group's committed offsets, with zero apart from none
edition: 2
topics: { t: { partitions: 3 } }
steps:
  - broker.write: { as: read, topic: t, count: 2 }
  - broker.commit: { offsets: [{ topic: t, partition: 0, offset: 2 }, { topic: t, partition: 2, offset: 0 }] }
  - consumer.open: { as: c, topics: t }
  - group.settle: { on: c }
  - consumer.committed:
      on: c
      partitions: [{ topic: t, partition: 2 }, { topic: t, partition: 1 }, { topic: t, partition: 0 }]
