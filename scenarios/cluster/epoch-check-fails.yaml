# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer whose question to its new leader goes wrong asks again, and goes on from its position
edition: 2
variants:
  answer:
    lost: { fault: { fault: disconnect_after_request } }
    unknown-epoch: { fault: { fault: error, code: 75 } }
requires: consumer.detects_truncation
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t, count: 3 }
  - consumer.open: { as: c, protocol: direct, topics: t }
    expect: { may_report: any }
  - receive: { on: c, records: before }
  - adversary.arm: { as: f, api: OffsetForLeaderEpoch, $fault }
  - broker.move: { role: leader, topic: t }
  - adversary.release: { fault: f }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after }
