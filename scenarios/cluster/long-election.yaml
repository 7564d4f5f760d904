# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A send whose leader has really moved is refused for longer than a round of retries, and spoils no later one
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: true, impatient: true }
  - producer.send: { on: p, as: before, topic: t }
    expect: { may_fail_first: any }
  - adversary.arm: { as: f, api: Produce, fault: prolong, times: all }
  - broker.move: { role: leader, topic: t }
  - producer.send: { on: p, as: during, topic: t, wait: false }
    expect: { may_fail: any }
  - fault.await: { fault: f }
  - await: { operation: during, may_pend: true, within: 12s }
  - adversary.release: { fault: f }
  - await: { operation: during }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any }
