# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Sends that wait together and are too large for one request, or for a socket's buffer, are all stored
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p }
  - producer.send: { on: p, as: warm-up, topic: t, partition: 0 }
  - producer.send:
      { on: p, as: s, topic: t, partition: 0, value: { size: 200KiB, fill: random }, repeat: 16, wait: false }
  - await: { operation: s }
  - producer.send: { on: p, as: after, topic: t, partition: 0 }
