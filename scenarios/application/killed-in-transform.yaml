# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: After a kill in the middle of consume-transform-produce, each input is in the output once
edition: 2
variants:
  after:
    sending: { last: [] }
    adding-offsets: { last: [transaction.offsets: { on: p, consumer: c }] }
topics: { in: {}, out: {} }
steps:
  - broker.write: { as: first, topic: in, count: 2 }
  - client.open: { as: doomed, process: app }
  - consumer.open: { as: c, client: doomed, topics: in, isolation: read_committed, session_timeout: 4s }
  - producer.open: { as: p, client: doomed, transactional_id: tx }
  - receive: { on: c, records: first }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: from-first, topic: out, count: 2 }
  - transaction.offsets: { on: p, consumer: c }
  - transaction.commit: { on: p }
  - broker.write: { as: second, topic: in, count: 2 }
  - receive: { on: c, records: second }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: cut-short, topic: out, count: 2 }
  - $last
  - process.kill: { process: app }

  - producer.open: { as: new-p, transactional_id: tx }
  - transaction.begin: { on: new-p }
  - consumer.open: { as: new-c, topics: in, isolation: read_committed }
  - receive: { on: new-c, records: second }
  - producer.send: { on: new-p, as: from-second, topic: out, count: 2 }
  - transaction.offsets: { on: new-p, consumer: new-c }
  - transaction.commit: { on: new-p }
  - consumer.open: { as: reader, group: readers, topics: out, isolation: read_committed }
  - receive: { on: reader, records: [from-first, from-second] }
