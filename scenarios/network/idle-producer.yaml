# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer whose connections are closed for being idle sends again, with no error if it retries by itself
edition: 2
variants:
  producer: { plain: { idempotent: false }, idempotent: { idempotent: true } }
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: $idempotent }
  - producer.send: { on: p, as: before, topic: t }
  - network.close_idle: { as: idle, after: 1s }
  - fault.await: { fault: idle }
  - rest: { for: 1s }
  - network.heal: { fault: idle }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
