# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A batch whose count and offsets need more than one byte is stored whole and in order, and so is the next
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: s, topic: t, partition: 0, count: 300, repeat: 2 }
