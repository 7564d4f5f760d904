# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A send in a transaction that has failed is rejected or fails, once, and a new producer goes on
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, transactional_id: tx }
  - transaction.begin: { on: p }
  - adversary.arm: { as: f, api: Produce, fault: error, code: 29 }
  - producer.send: { on: p, as: denied, topic: t }
    expect: { may_fail: any }
  - adversary.release: { fault: f }
  - producer.send: { on: p, as: late, topic: t }
    expect: { may_fail: any }
  - transaction.abort: { on: p }
    expect: { may_fail: any }
  - producer.open: { as: next, transactional_id: tx }
  - transaction.begin: { on: next }
  - producer.send: { on: next, as: after, topic: t }
  - transaction.commit: { on: next }
