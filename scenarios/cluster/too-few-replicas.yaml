# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A send that waits for all replicas is not acknowledged while too few are in sync, and sends work again afterwards
edition: 2
variants:
  producer: { plain: { idempotent: false }, idempotent: { idempotent: true } }
proves: FAULT-102
topics: { t: { placement: [1, 2], settings: { min.insync.replicas: 2 } }, other: { placement: [1] } }
steps:
  - producer.open: { as: p, idempotent: $idempotent, impatient: true }
  - producer.send: { on: p, as: before, topic: t }
    expect: { may_fail_first: any }
  - broker.stop: { as: outage, node: 2 }
  - producer.send: { on: p, as: elsewhere, topic: other }
    expect: { may_fail_first: any }
  - producer.send: { on: p, as: refused, topic: t, wait: false }
    expect: { may_fail: any }
  - await: { operation: refused, may_pend: true, within: 7s }
  - broker.start: { fault: outage }
  - await: { operation: refused, within: 60s }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any }
