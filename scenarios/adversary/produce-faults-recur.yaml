# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer outlasts each of many separate faults, as none uses up the retries or the requests in flight of the next
edition: 2
variants:
  answer:
    refused: { aim: { api: Produce, fault: error, code: 19 } }
    cut: { aim: { api: Produce, fault: disconnect_before_request } }
requires: producer.retries_by_itself
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f1, $aim }
  - producer.send: { on: p, as: hit-1, topic: t }
  - adversary.release: { fault: f1 }
  - adversary.arm: { as: f2, $aim }
  - producer.send: { on: p, as: hit-2, topic: t }
  - adversary.release: { fault: f2 }
  - adversary.arm: { as: f3, $aim }
  - producer.send: { on: p, as: hit-3, topic: t }
  - adversary.release: { fault: f3 }
  - adversary.arm: { as: f4, $aim }
  - producer.send: { on: p, as: hit-4, topic: t }
  - adversary.release: { fault: f4 }
  - adversary.arm: { as: f5, $aim }
  - producer.send: { on: p, as: hit-5, topic: t }
  - adversary.release: { fault: f5 }
  - adversary.arm: { as: f6, $aim }
  - producer.send: { on: p, as: hit-6, topic: t }
  - adversary.release: { fault: f6 }
  - adversary.arm: { as: f7, $aim }
  - producer.send: { on: p, as: hit-7, topic: t }
  - adversary.release: { fault: f7 }
