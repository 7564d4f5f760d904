# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A record whose linger ends while an earlier request is unanswered is sent with no later one to push it
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, linger: 20ms }
  - producer.send: { on: p, as: before, topic: t }
  - network.delay: { as: lag, by: 400ms }
  - producer.send: { on: p, as: s, topic: t, repeat: 3, every: 100ms, wait: false }
  - await: { operation: s }
  - network.heal: { fault: lag }
