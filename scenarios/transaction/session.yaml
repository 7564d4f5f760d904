# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member with transactions of its own reads the input of an aborted one again, and commits its position with the next
edition: 2
variants:
  protocol: [classic, kip848]
topics: { in: { partitions: 2 }, out: {} }
steps:
  - broker.write: { as: done, topic: in }
  - consumer.open: { as: c, protocol: $protocol, topics: in, isolation: read_committed, transactional_id: tx }
  - producer.open: { as: p, transactional_id: tx }
  - receive: { on: c, records: done }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: from-done, topic: out }
  - transaction.commit: { on: p }
  - broker.write: { as: input, topic: in, partition: [0, 1], count: 2 }
  - receive: { on: c, records: input }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: dropped, topic: out }
  - transaction.abort: { on: p }
  - receive: { on: c, records: input }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: output, topic: out }
  - transaction.commit: { on: p }
  - close: { on: c }
  - broker.write: { as: next, topic: in, partition: [0, 1], count: 2 }
  - consumer.open: { as: successor, protocol: $protocol, topics: in, isolation: read_committed }
  - receive: { on: successor, records: next }
    expect: { no_repeats: true }
