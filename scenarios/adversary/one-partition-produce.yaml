# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: When one partition of a request fails for a moment, each record of it is stored once or reported, and so are later ones
edition: 2
variants:
  answer: { refused: { code: 19 }, appended: { code: 20 } }
topics: { t: { partitions: 3 } }
steps:
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t, partition: [0, 1, 2], count: 3 }
  - adversary.arm: { as: f, api: Produce, fault: error, code: $code, partition: 1, times: all }
  - producer.send: { on: p, as: mixed, topic: t, partition: [0, 1, 2], count: 3, wait: false }
    expect: { may_fail: any, if_promised: { producer.outlasts_refusals: {} } }
  - adversary.release: { fault: f }
  - await: { operation: mixed }
  - producer.send: { on: p, as: after, topic: t, partition: [0, 1, 2], count: 3 }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
