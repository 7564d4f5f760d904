# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member with transactions of its own reads again the input of one whose offsets were refused
edition: 2
topics: { in: {}, out: {} }
steps:
  - broker.write: { as: input, topic: in, count: 2 }
  - consumer.open: { as: c, topics: in, isolation: read_committed, transactional_id: tx }
    expect: { may_report: any }
  - producer.open: { as: p, transactional_id: tx }
  - receive: { on: c, records: input }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: dropped, topic: out }
  - adversary.arm: { as: f, api: TxnOffsetCommit, fault: error, code: 22, times: all }
  - transaction.commit: { on: p }
    expect: { fails: any }
  - adversary.release: { fault: f }
  - transaction.abort: { on: p }
  - receive: { on: c, records: input }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: output, topic: out }
  - transaction.commit: { on: p }
