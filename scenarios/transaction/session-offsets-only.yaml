# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member with transactions of its own commits its position with one in which it sends nothing
edition: 2
topics: { in: {} }
steps:
  - broker.write: { as: filtered, topic: in, count: 2 }
  - consumer.open: { as: c, topics: in, isolation: read_committed, transactional_id: tx }
  - producer.open: { as: p, transactional_id: tx }
  - receive: { on: c, records: filtered }
  - transaction.begin: { on: p }
  - transaction.commit: { on: p }
  - close: { on: c }
  - broker.write: { as: next, topic: in }
  - consumer.open: { as: successor, topics: in, isolation: read_committed }
  - receive: { on: successor, records: next }
    expect: { no_repeats: true }
