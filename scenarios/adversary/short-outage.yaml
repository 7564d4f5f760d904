# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: With its default retries, a send outlasts a refusal of two seconds, and does not hammer the broker meanwhile
edition: 2
variants:
  code: { not-leader: { code: 6 }, too-few-replicas: { code: 20 } }
requires: producer.outlasts_refusals
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f, api: Produce, fault: error, code: $code, times: all }
  - producer.send: { on: p, as: refused, topic: t, wait: false }
  - fault.await: { fault: f }
  - rest: { for: 2s }
  - adversary.release: { fault: f }
  - await: { operation: refused }
