# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Producers that are opened, used and closed one after another leave nothing behind
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p1 }
  - producer.send: { on: p1, as: r1, topic: t }
  - close: { on: p1 }
  - producer.open: { as: p2 }
  - producer.send: { on: p2, as: r2, topic: t }
  - close: { on: p2 }
  - producer.open: { as: p3 }
  - producer.send: { on: p3, as: r3, topic: t }
  - close: { on: p3 }
  - producer.open: { as: p4 }
  - producer.send: { on: p4, as: r4, topic: t }
  - close: { on: p4 }
  - producer.open: { as: p5 }
  - producer.send: { on: p5, as: r5, topic: t }
  - close: { on: p5 }
