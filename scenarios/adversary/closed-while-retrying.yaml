# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A send that is being retried when its producer is closed comes to an end, as does the close, and a new producer goes on
edition: 2
variants:
  when:
    at-once: { delay: [] }
    # This lets the refusal arrive, so the close most likely meets the send while it waits for its next try.
    in-back-off: { delay: [rest: { for: 400ms }] }
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f, api: Produce, fault: error, code: 19, times: all }
  - producer.send: { on: p, as: hit, topic: t, wait: false }
    expect: { may_fail: any }
  - fault.await: { fault: f }
  - $delay
  - close: { on: p, as: closing, wait: false }
    expect: { may_fail: any }
  # A close may wait for the send, so the fault must end. It lasts until the close has surely begun.
  - rest: { for: 1s }
  - adversary.release: { fault: f }
  - await: { operation: [hit, closing] }
  - producer.open: { as: fresh, idempotent: true }
  - producer.send: { on: fresh, as: last, topic: t }
