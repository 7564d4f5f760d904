# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer outlasts more separate faults than it has retries, as each send has retries of its own
edition: 2
variants:
  answer:
    refused: { aim: { api: Produce, fault: error, code: 19 }, requires: [] }
    cut: { aim: { api: Produce, fault: disconnect_before_request }, requires: [producer.retries_by_itself] }
requires: $requires
topics: { t: {} }
steps:
  - producer.open: { as: p, retries: 3 }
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
