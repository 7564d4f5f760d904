# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A send that is refused is retried no sooner than the producer's back-off allows
edition: 2
variants:
  code: { not-leader: { code: 6 }, too-few-replicas: { code: 20 } }
proves: WIRE-104
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: true, retry_backoff: 300ms }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f, api: Produce, fault: error, code: $code, times: all }
  - producer.send: { on: p, as: refused, topic: t, wait: false }
    expect: { terminal: [acknowledged, failed] }
  # Clients differ in how often they retry by default, so the fault lasts for a time.
  - await: { operation: refused, may_pend: true, within: 10s }
  - adversary.release: { fault: f }
  - await: { operation: refused }
  # What a producer does after it has given a send up is the subject of `produce-given-up`.
  - producer.open: { as: next }
  - producer.send: { on: next, as: after, topic: t }
