# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An idempotent producer stores a retried send at most once, though an earlier send to another topic times out meanwhile
edition: 2
topics: { t: {}, u: {} }
steps:
  - producer.open: { as: p, idempotent: true, impatient: true }
  - adversary.arm: { as: f, api: Produce, fault: error, code: 6, forward: true, times: all }
  - producer.send: { on: p, as: early, topic: t, wait: false }
    expect: { may_fail: any }
  - fault.await: { fault: f }
  - rest: { for: 1500ms }
  - producer.send: { on: p, as: late, topic: u, wait: false }
    expect: { may_fail: any }
  - rest: { for: 6s }
  - adversary.release: { fault: f }
  - await: { operation: [early, late] }
  - producer.open: { as: fresh, idempotent: true }
  - producer.send: { on: fresh, as: last, topic: t }
