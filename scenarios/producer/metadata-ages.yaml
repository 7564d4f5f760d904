# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer learns of new partitions once a topic's metadata is too old, each time, whatever it has asked about other topics
edition: 2
topics: { t: {}, u: {}, v: {} }
steps:
  - producer.open: { as: p, metadata_max_age: 1s }
  - producer.send: { on: p, as: before, topic: t, partition: 0 }
  - broker.add_partitions: { topic: t, partitions: 2 }
  - rest: { for: 3s }
  - producer.send: { on: p, as: to-u, topic: u }
  - producer.send: { on: p, as: second, topic: t, partition: 1 }
  - broker.add_partitions: { topic: t, partitions: 3 }
  - rest: { for: 3s }
  - producer.send: { on: p, as: to-v, topic: v }
  - producer.send: { on: p, as: third, topic: t, partition: 2 }
