# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member with transactions of its own does not commit one during which its partitions were taken away
edition: 2
topics: { in: {}, out: {} }
steps:
  - broker.write: { as: input, topic: in }
  - consumer.open: { as: c, topics: in, isolation: read_committed, transactional_id: tx }
  - producer.open: { as: p, transactional_id: tx }
  - receive: { on: c, records: input }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: dropped, topic: out }
  - consumer.open: { as: other, topics: in, isolation: read_committed }
  - group.settle: { on: [c, other] }
  - transaction.commit: { on: p }
    expect: { fails: any }
  - transaction.abort: { on: p }
  - close: { on: c }
  - close: { on: other }
  - consumer.open: { as: successor, topics: in, isolation: read_committed }
  - receive: { on: successor, records: input }
