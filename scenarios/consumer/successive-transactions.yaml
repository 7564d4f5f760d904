# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Read-committed delivers what a producer commits after its own abort, and not what it aborts after its commit
edition: 2
variants:
  protocol: [direct, classic]
  fetch: { whole: { options: {} }, batch-by-batch: { options: { partition_max_bytes: 1 } } }
topics: { t: {} }
steps:
  # The environment's transactions each have a producer ID of their own, so the client writes these.
  - producer.open: { as: p, transactional_id: tx }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: lost, topic: t }
  - transaction.abort: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: won, topic: t }
  - transaction.commit: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: lost-too, topic: t }
  - transaction.abort: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: won-too, topic: t }
  - transaction.commit: { on: p }
  - broker.write: { as: last, topic: t }
  - consumer.open: { as: c, protocol: $protocol, topics: t, isolation: read_committed, $options }
  - receive: { on: c, records: [won, won-too, last] }
