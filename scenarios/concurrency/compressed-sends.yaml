# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Overlapping sends that take very different times to compress are all stored, each once
edition: 2
variants:
  mode: { plain: { idempotent: false }, idempotent: { idempotent: true } }
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: $idempotent, compression: gzip }
  - producer.send: { on: p, as: before, topic: t }
  - actors.start:
      as: senders
      actors:
        large: [producer.send: { on: p, as: large, topic: t, value: { size: 400KiB, fill: random }, repeat: 3 }]
        medium: [producer.send: { on: p, as: medium, topic: t, value: { size: 40KiB, fill: random }, repeat: 5 }]
        small: [producer.send: { on: p, as: small, topic: t, repeat: 10 }]
  - actors.join: { actors: senders }
