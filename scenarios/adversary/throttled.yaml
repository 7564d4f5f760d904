# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer that is told it is throttled waits before its next request
edition: 2
requires: throttle.waits
proves: WIRE-107
topics: { t: {} }
steps:
  - producer.open: { as: p }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f, api: Produce, fault: throttle, time: 2s }
  - producer.send: { on: p, as: throttled, topic: t }
  - adversary.release: { fault: f }
  - producer.send: { on: p, as: after, topic: t }
