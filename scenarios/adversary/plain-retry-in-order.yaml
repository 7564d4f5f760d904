# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer that is not idempotent, and has one request in flight, keeps its order when it retries
edition: 2
variants:
  answer:
    lost: { fault: { fault: disconnect_before_request } }
    not-leader: { fault: { fault: error, code: 6, forward: false } }
requires: producer.orders_retries
proves: PROD-011
topics: { t: { partitions: 2 } }
steps:
  - producer.open: { as: p, max_in_flight: 1, retries: 10 }
  - producer.send: { on: p, as: before, topic: t }
  # Slow replies and a dense stream let later batches queue up behind the one that fails.
  - network.delay: { as: lag, by: 30ms }
  - adversary.arm: { as: f, api: Produce, nth: 2, times: 4, $fault }
  - producer.send: { on: p, as: s, topic: t, partition: [0, 1], count: 4, repeat: 100, every: 10ms, wait: false }
    expect: { may_fail: any }
  - await: { operation: s }
  - adversary.release: { fault: f }
  - network.heal: { fault: lag }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any }
