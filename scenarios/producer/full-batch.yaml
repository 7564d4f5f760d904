# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A batch that is full is sent at once, and does not wait for its linger to end
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, batch_size: 2000, linger: 8s }
  - producer.send: { on: p, as: first, topic: t, partition: 0, count: 20, value: { size: 300 }, wait: false }
  # These fill the batch that the last of the first ones is in.
  - producer.send: { on: p, as: later, topic: t, partition: 0, count: 20, value: { size: 300 }, wait: false }
  - await: { operation: first, within: 6s }
  - await: { operation: later }
