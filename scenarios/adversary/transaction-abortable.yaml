# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A transaction that the broker says must be aborted can be, and the next one commits
edition: 2
requires: transactions.kip890
topics: { t: {} }
steps:
  - producer.open: { as: p, transactional_id: tx }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f, api: Produce, fault: error, code: 120 }
  - producer.send: { on: p, as: hit, topic: t }
    expect: { terminal: failed }
  - adversary.release: { fault: f }
  - transaction.abort: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: next, topic: t }
  - transaction.commit: { on: p }
