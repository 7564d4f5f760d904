# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Records that wait together are split into batches of the configured size
edition: 2
proves: WIRE-101
topics: { t: {} }
steps:
  - producer.open: { as: p, batch_size: 2000, linger: 200ms }
  - producer.send: { on: p, as: r, topic: t, count: 40, value: { size: 300 } }
