# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: While a reply is held back, a producer sends no more requests than it may have in flight
edition: 2
variants:
  limit: { one: { limit: 1 }, two: { limit: 2 } }
proves: WIRE-101
topics: { t: {} }
steps:
  - producer.open: { as: p, max_in_flight: $limit }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f, api: Produce, fault: stall }
  - producer.send: { on: p, as: r, topic: t, repeat: 6, every: 100ms, wait: false }
  - adversary.release: { fault: f }
  - await: { operation: r }
