# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer whose fetches are refused for a moment goes on from its position
edition: 2
variants:
  answer:
    fenced-epoch: { code: 74, requires: [consumer.detects_truncation] }
    unknown-topic: { code: 3, requires: [] }
    session-gone: { code: 70, requires: [consumer.fetch_sessions] }
    session-epoch: { code: 71, requires: [consumer.fetch_sessions] }
requires: $requires
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t, count: 2 }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: true }
  - adversary.arm: { as: f, api: Fetch, fault: error, code: $code }
  - adversary.release: { fault: f }
  - broker.write: { as: after, topic: t, count: 2 }
  - receive: { on: c, records: after }
