# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer that is throttled as it commits a transaction can commit another
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, transactional_id: tx }
  - adversary.arm: { as: f, api: EndTxn, fault: throttle, time: 1s }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: before, topic: t }
  - transaction.commit: { on: p }
  - adversary.release: { fault: f }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: after, topic: t }
  - transaction.commit: { on: p }
